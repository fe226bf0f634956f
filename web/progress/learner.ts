/** The open learner's name, which goes into the files that they export or hand in. */

import { load, save } from "./storage";

export const MAX_NAME = 100;

/** Empty if they have given none. */
export const learnerName = () => load("learner", "me")?.name.trim() ?? "";

export const setLearnerName = (name: string) => save("learner", "me", name ? { name } : undefined);

/** A file's name for its learner, as it may become theirs here. */
export const nameFromFile = (name = "") => [...name.trim()].slice(0, MAX_NAME).join("");

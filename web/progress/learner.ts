/** The open learner's name and student id, which go into the files that they save. */

import { load, save } from "./storage";

export const MAX_NAME = 100;
export const MAX_ID = 100;

/** Empty if they have given none. */
export const learnerName = () => load("learner", "me")?.name.trim() ?? "";

/** Their student id or email. Empty if they have given none. */
export const learnerId = () => load("learner", "me")?.id ?? "";

/** An id is kept only beside a name, so the next person to name this work does not inherit it. */
const setLearner = (name: string, id: string) =>
  save("learner", "me", name ? { name, id: id || undefined } : undefined);

export const setLearnerName = (name: string) => setLearner(name, learnerId());

export const setLearnerId = (id: string) => setLearner(learnerName(), id);

const cut = (text: string, limit: number) => [...text.trim()].slice(0, limit).join("");

/** A file's name for its learner, as it may become theirs here. */
export const nameFromFile = (name = "") => cut(name, MAX_NAME);

export const idFromFile = (id = "") => cut(id, MAX_ID);

/** Take a file's id, if the file has the learner's name and they have no id yet. */
export function adoptId(name: string, id?: string): void {
  if (name === learnerName() && !learnerId()) setLearnerId(idFromFile(id));
}

/** The open learner's name and student id, which go into the files that they save. */

import { load, save } from "./storage";

/** Of a name, and of an id. */
export const MAX_LENGTH = 100;

/** Empty if they have given none. */
export const learnerName = () => load("learner", "me")?.name.trim() ?? "";

/** Their student id or email. Empty if they have given none. */
export const learnerId = () => load("learner", "me")?.id ?? "";

/** An id is kept only beside a name, so the next person to name this work does not inherit it. */
const setLearner = (name: string, id: string) =>
  save("learner", "me", name ? { name, id: id || undefined } : undefined);

export const setLearnerName = (name: string) => setLearner(name, learnerId());

export const setLearnerId = (id: string) => setLearner(learnerName(), id);

/** Take a file's id, if the file has the learner's name and they have no id yet. */
export function adoptId(name: string, id = ""): void {
  if (name === learnerName() && !learnerId()) setLearnerId(id);
}

/** The assignments that this browser has opened, so that the learner can find them again. */

import type { Assignment } from "../progress/records";
import { forget, loadAll, save } from "../progress/storage";
import { isEmpty, queryOf } from "./link";

export function rememberAssignment({ title, lessons, exercises }: Assignment): void {
  const record = { title, lessons, exercises, at: Date.now() };
  if (!isEmpty(record)) save("assignment", queryOf(record), record);
}

export const forgetAssignment = (assignment: Assignment) =>
  forget("assignment", queryOf(assignment));

/** The one opened last comes first. */
export const rememberedAssignments = (): Assignment[] =>
  [...loadAll("assignment").values()]
    .sort((a, b) => b.at - a.at)
    .map(({ title, lessons, exercises }) => ({ title, lessons, exercises }));

/** The assignments that this browser has opened, so that the learner can find them again. */

import type { Entry } from "../progress/file";
import type { Assignment } from "../progress/records";
import { forget, loadAll, save } from "../progress/storage";
import { isEmpty, queryOf } from "./link";

/** A link with another due date or other instructions is still the same assignment. */
const idOf = ({ title, lessons, exercises }: Assignment) => queryOf({ title, lessons, exercises });

/** Its record as of the time `at`. There is none if it names no work. */
export function assignmentEntries(assignment: Assignment, at: number): Entry[] {
  const { title, due, instructions, lessons, exercises } = assignment;
  const record = { title, due, instructions, lessons, exercises, at };
  return isEmpty(record) ? [] : [{ kind: "assignment", id: idOf(record), record }];
}

export function rememberAssignment(assignment: Assignment): void {
  for (const { kind, id, record } of assignmentEntries(assignment, Date.now()))
    save(kind, id, record);
}

export const forgetAssignment = (assignment: Assignment) => forget("assignment", idOf(assignment));

/** The one opened last comes first. */
export const rememberedAssignments = (): Assignment[] =>
  [...loadAll("assignment").values()]
    .sort((a, b) => b.at - a.at)
    .map(({ at, ...assignment }) => assignment);

/** An assignment as the query of a link, so it needs no server. `addnorm grade` reads the same link. */

import type { Assignment } from "../progress/records";

/** The parts that the teacher types: the most characters of each, and what a message calls it. */
export const TEXTS = {
  title: { limit: 100, subject: "Its title was" },
  due: { limit: 100, subject: "Its due date was" },
  instructions: { limit: 1000, subject: "Its instructions were" },
};
export type TextPart = keyof typeof TEXTS;
export const TEXT_PARTS = Object.keys(TEXTS) as TextPart[];

/** Many servers refuse a longer address. */
const MAX_QUERY = 8000;
const PARTS = [...TEXT_PARTS, "lessons", "exercises"];

export const isEmpty = ({ lessons, exercises }: Assignment) => !lessons.length && !exercises.length;

/**
 * It holds nothing that a shell reads between double quotes, such as $, ` or !. The work comes
 * last, so that a link which was cut short in its instructions is refused, and not half read.
 */
export function queryOf({ title, due = "", instructions = "", ...work }: Assignment): string {
  const [lessons, exercises] = [work.lessons.join(), work.exercises.join()];
  const parts = Object.entries({ title, due, instructions, lessons, exercises });
  const query = new URLSearchParams(parts.filter(([, value]) => value));
  return query.toString().replaceAll("%2C", ",");
}

/** How many characters must go from the end of the instructions for `readQuery` to take it whole. */
export function excessOf(assignment: Assignment): number {
  const letters = [...(assignment.instructions ?? "")];
  const kept = letters.slice(0, TEXTS.instructions.limit);
  const search = () => `?${queryOf({ ...assignment, instructions: kept.join("") })}`;
  while (kept.length && search().length > MAX_QUERY) kept.pop();
  return letters.length - kept.length;
}

interface ParsedLink {
  assignment: Assignment;
  /** What was wrong with the link, though the rest of it can be used. Whole sentences. */
  faults: string[];
}

/** As `readQuery`, but it also takes a list that has only been begun. */
export function readDraft(query: string): ParsedLink {
  if (query.length > MAX_QUERY)
    throw new Error(`it is longer than the limit of ${MAX_QUERY} characters`);
  const parts = new URLSearchParams(query);
  const ids = (part: string) => {
    const listed = parts.getAll(part).flatMap((each) => each.split(","));
    return [...new Set(listed.map((id) => id.trim()).filter(Boolean))];
  };
  const assignment: Assignment = {
    title: "",
    lessons: ids("lessons"),
    exercises: ids("exercises"),
  };

  // Such as "amp;exercises". Other parts are let be, since mail and chat programs add their own.
  const garbled = [...parts.keys()].filter(
    (key) => !PARTS.includes(key) && /title|\bdue\b|instruction|lesson|exercise/i.test(key),
  );
  const faults = garbled.map((key) => `Its part "${key}" is damaged, and was left out.`);
  for (const part of TEXT_PARTS) {
    const { limit, subject } = TEXTS[part];
    const letters = [...(parts.get(part) ?? "").replace(/\r\n?/g, "\n").trim()];
    if (letters.length) assignment[part] = letters.slice(0, limit).join("").trim();
    if (letters.length > limit) faults.push(`${subject} cut to the limit of ${limit} characters.`);
  }
  return { assignment, faults };
}

/** Throws an error that says why, if the query names no work at all. */
export function readQuery(query: string): ParsedLink {
  const parsed = readDraft(query);
  if (isEmpty(parsed.assignment))
    throw new Error("it names no lesson and no exercise, so it may be cut short or damaged");
  return parsed;
}

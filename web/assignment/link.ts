/** An assignment as the query of a link. `addnorm grade --assignment` reads the same link. */

import type { Assignment } from "../progress/records";

export const MAX_TITLE = 100;
/** Many servers refuse a longer address. */
const MAX_QUERY = 8000;
const PARTS = ["title", "lessons", "exercises"];

export const isEmpty = ({ lessons, exercises }: Assignment) => !lessons.length && !exercises.length;

/** It holds nothing that a shell reads between double quotes, such as $, ` or !. */
export function queryOf({ title, lessons, exercises }: Assignment): string {
  const parts = Object.entries({ title, lessons: lessons.join(), exercises: exercises.join() });
  const query = new URLSearchParams(parts.filter(([, value]) => value));
  return query.toString().replaceAll("%2C", ",");
}

export interface Reading {
  assignment: Assignment;
  /** What was wrong with the link, though the rest of it can be used. Whole sentences. */
  faults: string[];
}

/** Throws an error that says why, if the query names no work at all. */
export function readQuery(query: string): Reading {
  if (query.length > MAX_QUERY)
    throw new Error(`it is longer than the limit of ${MAX_QUERY} characters`);
  const parts = new URLSearchParams(query);
  const ids = (part: string) => {
    const listed = parts.getAll(part).flatMap((each) => each.split(","));
    return [...new Set(listed.map((id) => id.trim()).filter(Boolean))];
  };
  const letters = [...(parts.get("title") ?? "").trim()];
  const title = letters.slice(0, MAX_TITLE).join("").trim();
  const assignment = { title, lessons: ids("lessons"), exercises: ids("exercises") };
  if (isEmpty(assignment))
    throw new Error("it names no lesson and no exercise, so it may be cut short or damaged");

  // Such as "amp;exercises". Other parts are let be, since mail and chat programs add their own.
  const garbled = [...parts.keys()].filter(
    (key) => !PARTS.includes(key) && /title|lesson|exercise/i.test(key),
  );
  const faults = garbled.map((key) => `Its part "${key}" is damaged, and was left out.`);
  if (letters.length > MAX_TITLE)
    faults.push(`Its title was cut to the limit of ${MAX_TITLE} characters.`);
  return { assignment, faults };
}

/** Which parts of a record are the learner's own words, and so must never be written over. */

import type { Kind, Records } from "./records";

/** An edit that takes away fewer characters than this is ordinary typing. */
const A_FEW_WORDS = 20;

/** A value that a slider or a switch could have. Any other value of a control may be private. */
export const isSetting = (value: string) => /^(true|false|-?\d{1,5}(\.\d{1,6})?)$/.test(value);

/** Each text, with the label of its control if it has one. */
export function userTextIn(kind: Kind, record?: Records[Kind]): [label: string, text: string][] {
  if (!record) return [];
  if ("code" in record) return [["", record.code]];
  if ("values" in record) return Object.entries(record.values).filter(([, v]) => !isSetting(v));
  const [typed, ...more] = kind === "quiz" && "answer" in record ? record.answer : [];
  return typed === undefined || more.length ? [] : [["", typed]];
}

/** How many characters of `before` lie between what it shares with `after` at its two ends. */
export function lengthRemoved(before: string, after: string): number {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  return before.length - start - end;
}

/** Without their indents or comment marks, which one key can change on every line. */
const linesOf = (text: string) => text.split("\n").map((line) => line.replace(/^[\s#]*/, ""));

/**
 * What an edit in a field may write over: the text that the field showed. But not if most of it
 * went at one stroke, as when the learner selects it all and pastes.
 */
export function editedAway(before: string, after: string): string[] {
  if (lengthRemoved(before, after) <= Math.max(A_FEW_WORDS, before.length / 2)) return [before];
  const staying = new Set(["", ...linesOf(after)]);
  return linesOf(before).every((line) => staying.has(line)) ? [before] : [];
}

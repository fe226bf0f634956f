/** The file that a learner hands in, and what it holds in plain words. */

import { bdi, counted, dateAndTime, h, type Part } from "../dom";
import {
  byKind,
  type Entry,
  type FileRecords,
  type ProgressFile,
  progressFile,
  storedEntries,
} from "../progress/file";
import type { Assignment, Check } from "../progress/records";
import { passedAnswers } from "../progress/storage";
import { type SetLesson, titleOf, type Work } from "./course";
import { helpersOf } from "./helpers";
import { exerciseStatus, questionStatus } from "./progress";

/** Earlier attempts stay at home, and so does practice, where a puzzle's bug counts as a mistake. */
function partToHandIn(entry: Entry, work: Work): Entry[] {
  const { kind, id } = entry;
  if (!(kind === "quiz" ? work.questions : work.exercises).includes(id)) return [];
  if (entry.kind === "history") {
    const checks = entry.record.checks.filter(({ practice }) => practice === undefined);
    return checks.length ? [{ ...entry, record: { checks } }] : [];
  }
  return ["pass", "imported", "code", "solution", "quiz"].includes(kind) ? [entry] : [];
}

const entriesOf = (work: Work) => storedEntries().flatMap((entry) => partToHandIn(entry, work));

export const recordsOf = (work: Work) => byKind(entriesOf(work));

export function fileToHandIn(assignment: Assignment, work: Work): ProgressFile {
  const entries = entriesOf(work);
  const codes = entries.flatMap(({ record }) => ("code" in record ? [record.code] : []));
  const others = Object.entries(passedAnswers()).filter(([id]) => !work.exercises.includes(id));
  for (const [id, code] of helpersOf(codes, new Map(others)))
    entries.push({ kind: "pass", id, record: { code } });
  return progressFile(entries, assignment);
}

/** The answers in a file that are not of its assignment. */
export const helpersIn = ({ records }: ProgressFile, work: Work) =>
  Object.entries(records.pass ?? {}).filter(([id]) => !work.exercises.includes(id));

const item = (...children: Part[]) => h("li", {}, ...children);

/** In the order in which `addnorm grade` looks for an answer. */
const VERSIONS = {
  pass: "The code that passed",
  imported: "The code that you imported",
  code: "The code in your editor",
} as const;

function codeView(code: string, label: Part): HTMLElement {
  const listing = h("pre", { class: "listing-code", tabindex: "0" }, code);
  return item(h("details", { class: "version" }, h("summary", {}, label), listing));
}

function codeViews(records: FileRecords, id: string): HTMLElement[] {
  const labels = new Map<string, string>();
  for (const [kind, label] of Object.entries(VERSIONS)) {
    const code = records[kind as keyof typeof VERSIONS]?.[id]?.code;
    if (code === undefined || labels.has(code)) continue;
    labels.set(code, `${label}, which ${labels.size ? "differs and is not" : "is"} graded`);
  }
  if (!labels.size) return [item("No code.")];
  return [...labels].map(([code, label]) => codeView(code, label));
}

function checksInWords(checks: Check[]): string {
  if (!checks.length) return "No checks.";
  const failed = checks.filter(({ passed }) => !passed).length;
  const named = checks.flatMap(({ mistakes }) => mistakes);
  const mistakes = [...new Set(named)].map((id) => {
    const times = named.filter((each) => each === id).length;
    return `"${id.replaceAll("-", " ")}"${times > 1 ? ` (${times} times)` : ""}`;
  });
  const outcome = `${checks.length - failed} passed and ${failed} failed`;
  const names = named.length ? ` Named mistakes: ${mistakes.join(", ")}.` : "";
  return `${counted(checks.length, "check")}, with the time of each: ${outcome}.${names}`;
}

function exerciseView(records: FileRecords, id: string): HTMLElement {
  const opened = records.solution?.[id];
  const solution = opened
    ? `You opened the solution on ${dateAndTime(opened.at)}.`
    : "No opening of the solution is noted.";
  const checks = checksInWords(records.history?.[id]?.checks ?? []);
  return h(
    "li",
    { "data-holds": id },
    h("strong", {}, h("code", {}, id), `: ${exerciseStatus(records, id)}`),
    h("ul", {}, ...codeViews(records, id), item(checks), item(solution)),
  );
}

function questionsView(records: FileRecords, lesson: SetLesson): HTMLElement {
  const rows = lesson.questions.map((id, index) => {
    const answer = records.quiz?.[id]?.answer;
    const row = item(`Question ${index + 1}: ${questionStatus(records, id)}.`);
    if (answer && lesson.typed.includes(id))
      row.append(" You typed: ", h("q", { dir: "auto" }, answer.join(" ")));
    else if (answer) row.append(" Your choice is included.");
    return row;
  });
  const heading = h("strong", {}, `The questions of "${lesson.title}"`);
  return h("li", { "data-holds-questions": lesson.slug }, heading, h("ul", {}, ...rows));
}

function helpersView(file: ProgressFile, work: Work): HTMLElement[] {
  const rows = helpersIn(file, work).map(([id, { code }]) => codeView(code, h("code", {}, id)));
  if (!rows.length) return [];
  const heading = h("strong", {}, "Your other functions that this code uses");
  const why =
    ". The file has the code that passed, so that your answers run for your teacher as they do here. These do not count toward the assignment.";
  return [h("li", { "data-holds-helpers": "" }, heading, why, h("ul", {}, ...rows))];
}

/** It reads the file, and never the storage, so it cannot differ from what is saved. */
export function contentsView(file: ProgressFile, work: Work): HTMLElement[] {
  const { name = "", id, assignment, saved, records } = file;
  return [
    item("Your name: ", bdi(name)),
    ...(id ? [item("Your student id or email: ", bdi(id))] : []),
    item("The assignment: ", bdi(assignment ? titleOf(assignment) : "")),
    item(`When the file was made: ${dateAndTime(saved)}`),
    ...work.lessons.flatMap((lesson) => [
      ...lesson.exercises.map((id) => exerciseView(records, id)),
      ...(lesson.questions.length ? [questionsView(records, lesson)] : []),
    ]),
    ...helpersView(file, work),
  ];
}

/** How far the learner is with an assignment. */

import { counted, h } from "../dom";
import type { FileRecords } from "../progress/file";
import { FILE_KINDS } from "../progress/records";
import { watch } from "../progress/storage";
import { lessonAddress, type SetLesson, type Work } from "./course";

/** The listener reads all the work, so an import of many records calls it only once. */
export function watchWork(listener: () => void, leaving: AbortSignal): void {
  let isDue = false;
  const soon = () => {
    if (!isDue)
      queueMicrotask(() => {
        isDue = false;
        listener();
      });
    isDue = true;
  };
  for (const kind of FILE_KINDS) watch(kind, soon, leaving);
}

export function exerciseStatus(records: FileRecords, id: string): string {
  if (records.pass?.[id]) return "passed";
  if (records.imported?.[id]) return "imported, and not checked here";
  return records.code?.[id] || records.history?.[id] ? "not passed yet" : "not begun";
}

export function questionStatus(records: FileRecords, id: string): string {
  const answer = records.quiz?.[id];
  if (!answer) return "not answered";
  if (answer.right) return answer.missed ? "right, after a miss" : "right";
  return answer.missed ? "missed" : "not checked yet";
}

const passed = (work: Work, records: FileRecords) =>
  work.exercises.filter((id) => records.pass?.[id]).length;
const right = (work: Work, records: FileRecords) =>
  work.questions.filter((id) => records.quiz?.[id]?.right).length;

/** Such as "1 of 2 exercises passed, 0 of 3 questions right". */
export function tally(work: Work, records: FileRecords): string {
  const of = (done: number, { length }: string[], noun: string, verb: string) =>
    length ? [`${done} of ${counted(length, noun)} ${verb}`] : [];
  return [
    ...of(passed(work, records), work.exercises, "exercise", "passed"),
    ...of(right(work, records), work.questions, "question", "right"),
  ].join(", ");
}

export const isFinished = (work: Work, records: FileRecords) =>
  passed(work, records) + right(work, records) === work.exercises.length + work.questions.length;

/** The lesson's card, with a link to each thing that is set of it. */
export function lessonView(lesson: SetLesson, records: FileRecords): HTMLElement {
  function chip(kind: string, id: string, anchor: string, text: string, done: unknown) {
    const href = lessonAddress(lesson, `${anchor}-${id}`);
    const link = h("a", { class: "chip", [`data-${kind}`]: id, href }, text);
    link.toggleAttribute("data-done", !!done);
    return link;
  }
  const exercises = lesson.exercises.map((id) =>
    chip("exercise", id, "cell", `${id}: ${exerciseStatus(records, id)}`, records.pass?.[id]),
  );
  const questions = lesson.questions.map((id, index) => {
    const text = `Question ${index + 1}: ${questionStatus(records, id)}`;
    return chip("question", id, "quiz", text, records.quiz?.[id]?.right);
  });
  const extent = lesson.whole
    ? `the whole lesson${lesson.minutes ? `, ${lesson.minutes} min` : ""}`
    : `only ${counted(exercises.length, "exercise")}`;
  const card = h(
    "li",
    { "data-lesson": lesson.slug },
    h("a", { href: lessonAddress(lesson) }, lesson.title),
    " ",
    h("small", {}, extent),
    h("p", { class: "chips" }, ...exercises, ...questions),
  );
  card.toggleAttribute("data-done", !card.querySelector(".chip:not([data-done])"));
  return card;
}

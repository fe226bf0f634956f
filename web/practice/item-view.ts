/** One item on the page: its task, its cell and, for a puzzle, its symptom and explanation. */

import { exercises } from "../assets/manifest";
import { createCell } from "../cell/cell";
import { forgetRun, latestRun } from "../cell/run";
import { button, h } from "../dom";
import { addChecks, isJudgement } from "../progress/history";
import { attemptsAt, forget, load, setAside, watch } from "../progress/storage";
import type { RunEvent } from "../python/protocol";
import { SITE } from "../site";
import type { Item, Puzzle } from "./items";

export interface Showing {
  item: Item;
  task: Node;
  why: string;
  onNext(): void;
}

/** Whether its last check passed, and its draft is still the code that did. */
function isSolved({ id, exercise }: Item): boolean {
  const checks = load("history", exercise)?.checks.filter(({ practice }) => practice === id);
  const draft = load("code", id)?.code;
  return !!checks?.at(-1)?.passed && draft !== undefined && draft === attemptsAt(id)[0];
}

/** A solved item comes back unsolved. The solution stays among its earlier attempts. */
export function startAfresh(item: Item): void {
  if (!isSolved(item)) return;
  forget("code", item.id);
  forgetRun(item.id);
}

/** Check would name the puzzle's own bug, and the history would count it as the learner's. */
function concealed(event: RunEvent, puzzle: Puzzle, code: string): RunEvent {
  if (!isJudgement(event)) return event;
  const named = event.mistakes;
  const mistakes = code === puzzle.code ? [] : named.filter((each) => each !== puzzle.mistake);
  if (mistakes.length === named.length) return event;
  const words = { title: "The bug is still there", why: "", notes: [], mistake: null, mistakes };
  return { ...event, ...words, suspect_line: null };
}

const DIAGRAM_WITHHELD: RunEvent = {
  type: "notice",
  text: "The diagram would point at the bug. To see it, mend the code, or press “Show the explanation” and run again.",
};

/** A diagram marks the first part that departs from the reference, and says what belongs there. */
const pointsAtBug = (event: RunEvent) =>
  event.type === "diagram" &&
  event.figure.graphs.some(({ nodes }) => nodes.some(({ marked }) => marked));

const symptomView = ({ symptom }: Puzzle) =>
  h(
    "div",
    { class: "output-card", "data-symptom": "" },
    h("p", { class: "verdict-title" }, `${symptom.title}.`),
    h("pre", { tabindex: "0" }, `Called on ${symptom.case}:\n${symptom.evidence}`),
  );

const explanationView = ({ title, why }: Puzzle) =>
  h(
    "div",
    { class: "output-card offer", "data-explanation": "", tabindex: "-1" },
    h("p", { class: "verdict-title" }, `The bug: ${title}`),
    h("p", {}, why),
  );

export function showItem(
  parent: HTMLElement,
  { item, task, why, onNext }: Showing,
  leaving: AbortSignal,
): void {
  const { id, exercise, starter, puzzle } = item;
  const heading = puzzle ? "Find the bug in " : "From memory: ";
  const lesson = h("a", { href: new URL(exercises[exercise] ?? "", SITE).href }, "Open its lesson");
  const root = h(
    "div",
    { class: "exercise" },
    h("h2", { tabindex: "-1" }, heading, h("code", {}, exercise)),
    h("p", { class: "practice-why" }, h("strong", {}, "Why this one: "), `${why} `, lesson, "."),
    puzzle && h("p", { class: "widget-label" }, "The task was"),
    task,
    puzzle && h("p", {}, "The answer below goes wrong. Mend it, then press Check."),
    puzzle && symptomView(puzzle),
  );
  parent.replaceChildren(root);

  let isExplained = false;
  function filter(event: RunEvent): RunEvent {
    const code = latestRun(id)?.order.code ?? "";
    if (event.type === "verdict" && event.passed) setAside(id, code);
    if (!puzzle) return event;
    return pointsAtBug(event) && !isExplained ? DIAGRAM_WITHHELD : concealed(event, puzzle, code);
  }
  const label = `${heading}${exercise}`;
  createCell(root, { id, starter, label, practice: { exercise, filter } }, leaving);

  const explanation = h("div", { role: "status" });
  const ask = button("Show the explanation", () => {
    if (!puzzle) return;
    const asked = { at: Date.now(), passed: false, mistakes: [puzzle.mistake], practice: id };
    explain(puzzle).focus();
    addChecks(exercise, [asked]);
  });
  const next = button("Next", onNext);
  root.append(explanation, h("p", { class: "practice-bar" }, puzzle && ask, next));

  function explain(puzzle: Puzzle): HTMLElement {
    const card = explanationView(puzzle);
    explanation.replaceChildren(card);
    ask.remove();
    isExplained = true;
    return card;
  }
  function update(): void {
    if (!isSolved(item)) return;
    next.className = "primary";
    root.toggleAttribute("data-solved", true);
    if (puzzle && !isExplained) explain(puzzle);
  }
  watch("history", update, leaving);
  update();
}

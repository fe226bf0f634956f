/** The teacher's page: tick lessons and exercises, and get their link and the command to grade them. */

import { all, counted, one } from "../dom";
import { messageOf } from "../failure";
import type { Assignment } from "../progress/records";
import { SITE } from "../site";
import { replaceQuery } from "./address";
import { addressOf, type Lesson, timeFor, unknownIn, workOf } from "./course";
import { isEmpty, MAX_TITLE, queryOf, readQuery } from "./link";
import { showFaults } from "./notice";

const ONLY_THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/** Plain HTTP has no clipboard API, and a browser may refuse it. The older command needs neither. */
async function copy(field: HTMLTextAreaElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus();
    field.select();
    return document.execCommand("copy");
  }
}

function mountCopying(box: HTMLElement): void {
  const field = one<HTMLTextAreaElement>(box, "textarea");
  field.addEventListener("focus", () => field.select());
  one(box, "button").addEventListener("click", async () => {
    one(box, "[role=status]").textContent = (await copy(field))
      ? "Copied."
      : "This browser would not copy it. It is selected: press Ctrl+C, or ⌘C on a Mac.";
  });
}

export function mountPicker(root: HTMLElement, course: Lesson[]): void {
  const title = one<HTMLInputElement>(root, "[name=title]");
  const boxes = (name: string, within = root) => all<HTMLInputElement>(within, `[name=${name}]`);
  const ticked = (name: string) =>
    boxes(name).flatMap(({ checked, value }) => (checked ? [value] : []));

  function chosen(): Assignment {
    const lessons = ticked("lesson");
    const covered = workOf({ title: "", lessons, exercises: [] }, course).exercises;
    const exercises = ticked("exercise").filter((id) => !covered.includes(id));
    return { title: title.value.trim(), lessons, exercises };
  }

  function show(): void {
    const assignment = chosen();
    const work = workOf(assignment, course);
    const link = addressOf("assignment", assignment);
    const { exercises, questions } = work;
    const summary = isEmpty(assignment)
      ? "Nothing is ticked yet."
      : `${counted(exercises.length, "exercise")} and ${counted(questions.length, "question")}. ${timeFor(work)}`;
    const line = one(root, "[data-summary]");
    if (line.textContent !== summary) line.textContent = summary; // or each key would announce it
    one(root, "[data-result]").hidden = isEmpty(assignment);
    one(root, "[data-to-result]").hidden = isEmpty(assignment);
    one<HTMLTextAreaElement>(root, "[data-link]").value = link;
    one<HTMLAnchorElement>(root, "[data-open]").href = link;
    one<HTMLTextAreaElement>(root, "[data-command]").value =
      `addnorm grade handed-in --assignment "${link}" --csv grades.csv`;
    for (const status of all(root, "[data-copy] [role=status]")) status.replaceChildren();
  }

  /** So that Back, a reload and a bookmark all return to this list. */
  function keepInAddress(): void {
    if (location.pathname.startsWith(`${SITE.pathname}set-work/`)) replaceQuery(queryOf(chosen()));
  }

  function tick(query: string): void {
    try {
      const { assignment, faults } = readQuery(query);
      const { exercises } = workOf(assignment, course);
      title.value = assignment.title;
      for (const box of boxes("lesson")) box.checked = assignment.lessons.includes(box.value);
      for (const box of boxes("exercise")) box.checked = exercises.includes(box.value);
      showFaults(root, [...faults, ...unknownIn(assignment, course)]);
    } catch (error) {
      showFaults(root, [`That link cannot be used: ${messageOf(error)}.`]);
    }
    show();
  }

  for (const card of all(root, "[data-lesson]")) {
    const whole = one<HTMLInputElement>(card, "[name=lesson]");
    card.addEventListener("input", ({ target }) => {
      if (target === whole) for (const box of boxes("exercise", card)) box.checked = whole.checked;
      else whole.checked = false;
    });
  }
  const choices = one(root, "[data-choices]");
  choices.addEventListener("input", show);
  choices.addEventListener("change", keepInAddress); // Safari refuses to do so at every key
  one(root, "[data-earlier]").addEventListener("submit", (event) => {
    event.preventDefault();
    // The command that holds a link will do too.
    const pasted = one<HTMLInputElement>(root, "[name=earlier]").value;
    tick(pasted.match(/\?[^"#]*/)?.[0] ?? "");
    keepInAddress();
  });
  choices.addEventListener("submit", (event) => {
    event.preventDefault();
    one(root, "[data-result]").scrollIntoView();
    one(root, "[data-link]").focus();
  });
  for (const box of all(root, "[data-copy]")) mountCopying(box);

  title.maxLength = MAX_TITLE;
  one(root, "[data-local]").hidden = !ONLY_THIS_COMPUTER.test(location.hostname);
  for (const part of all(root, "[data-picker]")) part.hidden = false;
  // A title alone is a list that has only been begun.
  title.value = new URLSearchParams(location.search).get("title")?.slice(0, MAX_TITLE) ?? "";
  if (location.search.slice(1) === queryOf(chosen())) show();
  else tick(location.search);
}

/** The teacher's page: tick lessons and exercises, and get their link and the command to grade them. */

import { isLocalAddress, mountCopying } from "../copying";
import { all, counted, one } from "../dom";
import { messageOf } from "../errors";
import { replaceQuery } from "../navigation/query";
import type { Assignment } from "../progress/records";
import { SITE } from "../site";
import { showStatus } from "../status";
import { addressOf, type Lesson, timeFor, unknownIn, workOf } from "./course";
import {
  excessOf,
  isEmpty,
  queryOf,
  readDraft,
  readQuery,
  TEXT_PARTS,
  TEXTS,
  type TextPart,
} from "./link";
import { showFaults } from "./notice";

/** Safari refuses to change the address at every key, so that waits for a pause in the typing. */
const PAUSE_MS = 400;

/** Why there is no link, or "" if it fits. */
function tooLong(assignment: Assignment): string {
  const excess = excessOf(assignment);
  if (!excess) return "";
  const room = [...(assignment.instructions ?? "")].length - excess;
  const why =
    room < TEXTS.instructions.limit
      ? `A link has room for ${room} of these, since letters other than A to Z take more of it.`
      : `The limit is ${room}.`;
  return `Shorten the instructions by ${counted(excess, "character")} to get a link. ${why}`;
}

export function mountPicker(root: HTMLElement, course: Lesson[], leaving: AbortSignal): void {
  const field = (part: TextPart) => one<HTMLInputElement>(root, `[name=${part}]`);
  const typed = (part: TextPart) => field(part).value.trim();
  const boxes = (name: string, within = root) => all<HTMLInputElement>(within, `[name=${name}]`);
  const ticked = (name: string) =>
    boxes(name).flatMap(({ checked, value }) => (checked ? [value] : []));

  function chosen(): Assignment {
    const lessons = ticked("lesson");
    const covered = workOf({ title: "", lessons, exercises: [] }, course).exercises;
    const exercises = ticked("exercise").filter((id) => !covered.includes(id));
    const texts = { title: typed("title"), due: typed("due"), instructions: typed("instructions") };
    return { ...texts, lessons, exercises };
  }

  function show(): void {
    const assignment = chosen();
    const work = workOf(assignment, course);
    const fault = tooLong(assignment);
    const link = isEmpty(assignment) || fault ? "" : addressOf("assignment", assignment);
    const { exercises, questions } = work;
    const summary = isEmpty(assignment)
      ? "Nothing is ticked yet."
      : `${counted(exercises.length, "exercise")} and ${counted(questions.length, "question")}. ${timeFor(work)}`;
    showStatus(one(root, "[data-summary]"), fault || summary);
    field("instructions").ariaInvalid = String(!!fault);
    one(root, "[data-result]").hidden = !link;
    one(root, "[data-to-result]").hidden = !link;
    one<HTMLTextAreaElement>(root, "[data-link]").value = link;
    one<HTMLAnchorElement>(root, "[data-open]").href = link;
    one<HTMLTextAreaElement>(root, "[data-command]").value =
      link && `addnorm grade handed-in --assignment "${link}"`;
    for (const status of all(root, "[data-copy] [role=status]")) status.replaceChildren();
  }

  /** So that Back, a reload and a bookmark all return to this list. */
  function keepInAddress(): void {
    const isHere = location.pathname.startsWith(`${SITE.pathname}set-work/`);
    if (isHere && !excessOf(chosen())) replaceQuery(queryOf(chosen()));
  }

  function tick(query: string, read: typeof readQuery): void {
    try {
      const { assignment, faults } = read(query);
      const { exercises } = workOf(assignment, course);
      for (const part of TEXT_PARTS) field(part).value = assignment[part] ?? "";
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
  let pause = 0;
  choices.addEventListener("input", () => {
    show();
    clearTimeout(pause);
    pause = window.setTimeout(keepInAddress, PAUSE_MS);
  });
  leaving.addEventListener("abort", () => clearTimeout(pause));
  choices.addEventListener("change", keepInAddress);
  one(root, "[data-earlier]").addEventListener("submit", (event) => {
    event.preventDefault();
    // The command that holds a link will do too.
    const pasted = one<HTMLInputElement>(root, "[name=earlier]").value;
    tick(pasted.match(/\?[^"#]*/)?.[0] ?? "", readQuery);
    keepInAddress();
  });
  choices.addEventListener("submit", (event) => {
    event.preventDefault();
    one(root, "[data-result]").scrollIntoView();
    one(root, "[data-link]").focus();
  });
  for (const box of all(root, "[data-copy]")) mountCopying(box);

  // Not the instructions, which are often pasted, and would be cut with no word.
  for (const part of ["title", "due"] as const) field(part).maxLength = TEXTS[part].limit;
  one(root, "[data-local]").hidden = !isLocalAddress();
  for (const part of all(root, "[data-picker]")) part.hidden = false;
  tick(location.search, readDraft);
}

/** The page that an assignment's link opens. With no link, it shows the one opened last. */

import { one } from "../dom";
import { messageOf } from "../errors";
import { relinkHeadings, replaceQuery } from "../navigation/query";
import type { Assignment } from "../progress/records";
import { recordsOf } from "./contents";
import { addressOf, type Lesson, timeFor, titleOf, unknownIn, type Work, workOf } from "./course";
import { mountHandIn } from "./hand-in";
import { type ParsedLink, queryOf, readQuery } from "./link";
import { mountList } from "./list";
import { showFaults } from "./notice";
import { lessonView, tally, watchWork } from "./progress";
import { rememberAssignment, rememberedAssignments } from "./remembered";

const ASK = "Ask your teacher for the link again.";

function fill(view: HTMLElement, assignment: Assignment, work: Work, signal: AbortSignal): void {
  function showProgress(): void {
    const records = recordsOf(work);
    const summary = `${tally(work, records) || "Only reading"}. ${timeFor(work)}`;
    one(view, "[data-summary]").textContent = summary;
    const cards = work.lessons.map((lesson) => lessonView(lesson, records));
    one(view, "[data-lessons]").replaceChildren(...cards);
  }
  one(view, "[data-title]").textContent = titleOf(assignment);
  const { due = "", instructions = "" } = assignment;
  one(view, "[data-due] bdi").textContent = due;
  one(view, "[data-due]").hidden = !due;
  Object.assign(one(view, "[data-instructions]"), {
    textContent: instructions,
    hidden: !instructions,
  });
  one<HTMLAnchorElement>(view, "[data-change]").href = addressOf("set-work", assignment);
  watchWork(showProgress, signal);
  showProgress();
  mountHandIn(view, assignment, work, signal);
}

function showAddressed(root: HTMLElement, course: Lesson[], signal: AbortSignal): void {
  const stage = one(root, "[data-assignment]");
  stage.replaceChildren();
  showFaults(root, []);
  if (!location.search) return;
  let parsed: ParsedLink;
  try {
    parsed = readQuery(location.search);
  } catch (error) {
    showFaults(root, [`This link cannot be used: ${messageOf(error)}.`, ASK]);
    return;
  }
  const { assignment } = parsed;
  const work = workOf(assignment, course);
  const faults = [...parsed.faults, ...unknownIn(assignment, course)];
  if (!work.lessons.length) {
    showFaults(root, ["This link cannot be used.", ...faults, ASK]);
    return;
  }
  if (faults.length)
    showFaults(root, ["Part of this link cannot be used.", ...faults, "The rest is below.", ASK]);
  rememberAssignment(assignment);
  stage.append(one<HTMLTemplateElement>(root, "template").content.cloneNode(true));
  fill(stage, assignment, work, signal);
}

export function mountAssignment(root: HTMLElement, course: Lesson[], leaving: AbortSignal): void {
  const { pathname } = location;
  let search: string | undefined;
  let showing = new AbortController();

  function followAddress(): void {
    if (location.pathname !== pathname || location.search === search) return;
    const [last] = rememberedAssignments();
    if (!location.search && last) replaceQuery(queryOf(last));
    search = location.search;
    relinkHeadings();
    showing.abort();
    showing = new AbortController();
    showAddressed(root, course, showing.signal);
  }

  // The theme takes a link that differs only in its query for this very page, and goes nowhere.
  one(root, "[data-remembered]").addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (link.search !== location.search) history.pushState(null, "", link.search);
    followAddress();
    root.querySelector<HTMLElement>("[data-title]")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  addEventListener("popstate", followAddress, { signal: leaving });
  leaving.addEventListener("abort", () => showing.abort());
  followAddress();
  mountList(root, course, leaving);
}

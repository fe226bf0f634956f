/** The page that an assignment's link opens. With no link, it shows the one opened last. */

import { one } from "../dom";
import { messageOf } from "../errors";
import { relinkHeadings, replaceQuery } from "../navigation/query";
import type { Assignment } from "../progress/records";
import { recordsOf } from "./contents";
import { addressOf, type Lesson, timeFor, titleOf, unknownIn, type Work, workOf } from "./course";
import { mountHandIn } from "./hand-in";
import { queryOf, readQuery } from "./link";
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
  one(view, "[data-instructions]").textContent = instructions;
  one(view, "[data-instructions]").hidden = !instructions;
  one<HTMLAnchorElement>(view, "[data-change]").href = addressOf("set-work", assignment);
  watchWork(showProgress, signal);
  showProgress();
  mountHandIn(view, assignment, work, signal);
}

/** The assignment in the address, unless none of it can be used, and what to say of the link. */
function readAddress(course: Lesson[]): { assignment?: Assignment; faults: string[] } {
  try {
    const { assignment, faults } = readQuery(location.search);
    faults.push(...unknownIn(assignment, course));
    if (!workOf(assignment, course).lessons.length)
      return { faults: ["This link cannot be used.", ...faults, ASK] };
    const notice = ["Part of this link cannot be used.", ...faults, "The rest is below.", ASK];
    return { assignment, faults: faults.length ? notice : [] };
  } catch (error) {
    return {
      faults: location.search ? [`This link cannot be used: ${messageOf(error)}.`, ASK] : [],
    };
  }
}

export function mountAssignment(root: HTMLElement, course: Lesson[], leaving: AbortSignal): void {
  const stage = one(root, "[data-assignment]");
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
    const { assignment, faults } = readAddress(course);
    showFaults(root, faults);
    stage.replaceChildren();
    if (!assignment) return;
    rememberAssignment(assignment);
    stage.append(one<HTMLTemplateElement>(root, "template").content.cloneNode(true));
    fill(stage, assignment, workOf(assignment, course), showing.signal);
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

/** The learner's assignments, each with its progress and a way to take it off the list. */

import { bdi, button, h, one, removalButton } from "../dom";
import type { Assignment } from "../progress/records";
import { watch } from "../progress/storage";
import { recordsOf } from "./contents";
import { addressOf, type Lesson, titleOf, workOf } from "./course";
import { tally, watchWork } from "./progress";
import { forgetAssignment, rememberAssignment, rememberedAssignments } from "./remembered";

export function mountList(root: HTMLElement, course: Lesson[], leaving: AbortSignal): void {
  const list = one(root, "[data-remembered]");
  const status = one(root, "[data-removed]");

  function remove(assignment: Assignment): void {
    forgetAssignment(assignment);
    const undo = button("Undo", () => {
      rememberAssignment(assignment);
      status.replaceChildren();
      one(list, "a").focus();
    });
    const title = bdi(titleOf(assignment));
    status.replaceChildren(title, " is off the list. Your work on it is kept. ", undo);
    undo.focus();
  }

  function row(assignment: Assignment): HTMLElement {
    const work = workOf(assignment, course);
    const title = titleOf(assignment);
    const link = h("a", { href: addressOf("assignment", assignment) }, bdi(title));
    const progress = h("span", {}, tally(work, recordsOf(work)));
    if (assignment.due) progress.prepend(h("div", {}, "Due: ", bdi(assignment.due)));
    const action = removalButton("Remove", () => remove(assignment));
    action.ariaLabel = `Remove ${title}`;
    return h("li", {}, h("span", {}, h("strong", {}, link), progress), action);
  }

  function show(): void {
    const rows = rememberedAssignments().map(row);
    const none =
      "You have no assignment in this browser. Open the link that your teacher gave you.";
    list.replaceChildren(...(rows.length ? rows : [h("li", {}, none)]));
  }

  watch("assignment", show, leaving);
  watchWork(show, leaving);
  show();
}

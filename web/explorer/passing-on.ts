/** The two ways to take an experiment elsewhere: as a link to the explorer, and as code in the playground. */

import { isLocalAddress, mountCopying } from "../copying";
import { h, one } from "../dom";
import { addressOf, createExperiment } from "../playground/experiments";
import { linkTo } from "./experiment";
import { fitted } from "./selection";
import type { State } from "./state";

export function mountPassingOn(root: HTMLElement, state: State): void {
  const box = one(root, "[data-share]");
  mountCopying(box);
  one(root, '[data-action="share"]').addEventListener("click", () => {
    const { draft, result, selection } = state;
    const at = result && !state.isStale ? fitted(selection, result) : {};
    const view = Object.fromEntries(Object.entries(at).map(([key, value]) => [key, `${value}`]));
    one<HTMLTextAreaElement>(box, "textarea").value = linkTo(draft, view);
    one(box, "[data-caveat]").textContent = [
      draft.file && `The link does not hold ${draft.file}, so send that file too.`,
      isLocalAddress() &&
        "This copy of the course has an address that only this computer can open.",
    ]
      .filter(Boolean)
      .join(" ");
    box.hidden = false;
    one(box, "button").click();
  });
  // The link would no longer be of what is on the screen.
  for (const type of ["input", "click"])
    root.addEventListener(type, ({ target }) => {
      const isPart = (target as Element).closest('[data-share], [data-action="share"]');
      if (!isPart && (target as Element).closest("button, input, select")) box.hidden = true;
    });

  const open = one(root, '[data-action="code"]');
  open.addEventListener("click", ({ detail }) => {
    if (!state.result || state.isStale || detail > 1) return;
    const id = createExperiment(state.draft.sentence, [state.result.overview.code]);
    // By a link, which the theme follows with no reload, so that Python keeps the model.
    const link = root.appendChild(h("a", { href: addressOf(id), hidden: "" }));
    link.click();
    link.remove();
  });
}

/** The two ways to take an experiment elsewhere: as a link to the explorer, and as code in the playground. */

import { h, one } from "../dom";
import { addressOf, createExperiment } from "../playground/experiments";
import { linkBox, showShareDialog } from "../share/dialog";
import { linkTo } from "./experiment";
import { type Selection, START } from "./selection";
import type { State } from "./state";

export function mountPassingOn(root: HTMLElement, state: State): void {
  one(root, '[data-action="share"]').addEventListener("click", () => {
    const { draft, selection } = state;
    const view = Object.entries(selection)
      .filter(([key, value]) => value !== START[key as keyof Selection])
      .map(([key, value]) => [key, `${value}`]);
    const file = draft.file && ` It does not hold ${draft.file}, so send that file too.`;
    const about = `The link itself holds your sentence, your changes and what you have selected, so nothing is uploaded.${file}`;
    showShareDialog(root, h("p", {}, about), linkBox(linkTo(draft, Object.fromEntries(view))));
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

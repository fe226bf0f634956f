/** What was removed or deleted, in a list from which it can be restored, or deleted for good. */

import { forgetRun } from "../cell/run";
import { bdi, button, h, one, removalButton, renew, type Say } from "../dom";
import { settingsOf } from "../progress/controls";
import { forget, load } from "../progress/storage";
import { deleteOutputs } from "./output-store";

export interface Binned {
  id: string;
  name: string;
  /** The code that it holds. */
  codes: string[];
  restore(): void;
  deleteForGood(): void;
}

/** With all that is saved under their ids. */
export function eraseCells(ids: string[]): void {
  for (const id of ids) {
    forgetRun(id);
    forget("code", id, [load("code", id)?.code ?? ""]);
    forget("controls", id, Object.values(settingsOf(id)));
    forget("attempts", id);
  }
  deleteOutputs(ids);
}

/** `root` is a <details>, which hides while there is nothing in it. */
export function showBin(root: HTMLElement, items: Binned[], say: Say): void {
  function row({ name, codes, restore, deleteForGood }: Binned): HTMLElement {
    const ask = () => {
      const yes = removalButton("Yes, delete for good", () => {
        deleteForGood();
        say("Deleted for good.");
      });
      const no = button("Cancel", () => say("Nothing was deleted."));
      say("Delete “", bdi(name), "” for good? That cannot be undone.", yes, no);
    };
    const actions = [removalButton("Restore", restore), removalButton("Delete for good", ask)];
    for (const action of actions) action.ariaLabel = `${action.textContent}: ${name}`;
    const code = h("pre", { class: "listing-code", tabindex: "0" }, codes.join("\n\n"));
    return h("li", {}, h("p", {}, h("strong", {}, bdi(name)), ...actions), code);
  }
  renew(one(root, "ul"), items, () => items.map(row));
  one(root, "summary span").textContent = `(${items.length})`;
  root.hidden = !items.length;
}

/** The list of stored models in "Your work", with a button that deletes each. */

import { titleOf } from "../assets/manifest";
import { allModelStatuses, deleteModel, type ModelStatus } from "../assets/models";
import { followPieces } from "../assets/piece-cache";
import { button, h, megabytes, one } from "../dom";
import { messageOf } from "../errors";

export function mountStoredModels(root: HTMLElement, signal: AbortSignal): void {
  const [list, status] = [one(root, "ul"), one(root, "[role=status]")];

  async function remove({ name, stored }: ModelStatus): Promise<void> {
    try {
      await deleteModel(name);
      status.textContent = `Deleted ${titleOf(name)}, which frees ${megabytes(stored)}.`;
    } catch (error) {
      status.textContent = `${titleOf(name)} could not be deleted: ${messageOf(error)}.`;
    }
    status.focus(); // the button that had the focus is gone
  }

  function row(model: ModelStatus): HTMLElement {
    const { name, bytes, stored } = model;
    const size =
      stored < bytes ? `${megabytes(stored)} of ${megabytes(bytes)}, incomplete` : megabytes(bytes);
    const action = button("Delete", () => remove(model));
    action.setAttribute("aria-label", `Delete ${titleOf(name)}`);
    const about = h("span", {}, h("strong", {}, titleOf(name)), " ", h("span", {}, size));
    return h("li", { "data-stored-model": name }, about, action);
  }

  function show(statuses: ModelStatus[]): void {
    const rows = statuses.filter(({ stored }) => stored).map(row);
    if (!rows.length) rows.push(h("li", {}, "No model is stored in this browser."));
    if (rows.map((each) => each.textContent).join("") !== list.textContent)
      list.replaceChildren(...rows);
  }

  followPieces(allModelStatuses, show, signal);
}

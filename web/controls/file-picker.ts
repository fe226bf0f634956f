/** The file_picker control: a list of the learner's files, and a button that adds one from the device. */

import { all, h, one } from "../dom";
import { messageOf } from "../errors";
import { addFile, allFiles } from "../files/store";
import { NO_FILE } from "./markup";

/** Offer the files with an accepted ending, and the chosen one whatever its ending. */
async function refresh(select: HTMLSelectElement): Promise<void> {
  const endings = (select.dataset.accept ?? "").toLowerCase().split(/\s*,\s*/);
  const names = [...(await allFiles()).keys()].filter(
    (name) => name === select.value || endings.some((end) => name.toLowerCase().endsWith(end)),
  );
  const offered = [...select.options].slice(1).map(({ value }) => value);
  if (String(offered) !== String(names)) offer(select, names, select.value);
}

function offer(select: HTMLSelectElement, names: string[], chosen: string): void {
  const options = ["", ...names].map((value) => h("option", { value }, value || NO_FILE));
  select.replaceChildren(...options);
  select.value = names.includes(chosen) ? chosen : "";
}

export function refreshPickers(root: HTMLElement): void {
  for (const select of all<HTMLSelectElement>(root, "select[data-accept]")) refresh(select);
}

/** `saved` is the name that was chosen last time. It is offered at once, before the files are read. */
export function mountPicker(root: HTMLElement, saved?: string): void {
  const select = one<HTMLSelectElement>(root, "select");
  const input = one<HTMLInputElement>(root, "input");
  const status = one(root, "[role=status]");
  if (saved) offer(select, [saved], saved);
  refresh(select);
  one(root, "button").addEventListener("click", () => input.click());
  select.addEventListener("change", () => status.replaceChildren());
  input.addEventListener("change", async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    try {
      const name = await addFile(file.name, file);
      offer(select, [name], name);
      refresh(select);
      for (const type of ["input", "change"]) select.dispatchEvent(new Event(type));
    } catch (error) {
      status.textContent = `${file.name} was not opened: ${messageOf(error)}.`;
    }
    input.value = ""; // so that choosing the same file again is a change too
  });
}

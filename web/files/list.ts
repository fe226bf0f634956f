/** The list of the learner's files and earlier files, and the card of a file that a run has saved. */

import {
  all,
  button,
  counted,
  dateAndTime,
  h,
  megabytes,
  one,
  removalButton,
  setChildren,
} from "../dom";
import { download } from "../download";
import { messageOf } from "../errors";
import { readAll, watchFiles } from "./database";
import { nameIn, savedAt } from "./keys";
import type { Saved } from "./run-files";
import {
  deleteFile,
  deleteForGood,
  type EarlierFile,
  earlierIn,
  filesIn,
  putFile,
  restoreFile,
} from "./store";

const sizeOf = (bytes: number) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : megabytes(bytes));

function labelled(element: HTMLElement, name: string): HTMLElement {
  element.setAttribute("aria-label", `${element.textContent} ${name}`);
  return element;
}

/** It gives the file as it is at the click, which during training is the latest checkpoint. */
function downloadButton(key: string, status: HTMLElement): HTMLElement {
  const onClick = async () => {
    const content = (await readAll()).get(key);
    if (content) download(nameIn(key), content);
    else status.textContent = "It has since been deleted.";
  };
  return labelled(button("Download", onClick), nameIn(key));
}

/** A run has one card for each name, however often it saves. */
export function showSavedFile(output: HTMLElement, { wanted, stored }: Saved): HTMLElement {
  const card =
    all(output, "[data-wanted]").find((each) => each.dataset.wanted === wanted) ??
    h("p", { class: "output-file", "data-wanted": wanted }, `Saving ${wanted}…`);
  if (!stored) return card;
  const { name, bytes, notes } = stored;
  if (card.dataset.file !== name) {
    const status = h("span");
    card.dataset.file = name;
    const about = h("span", {}, h("strong", {}, name), " ", status);
    card.replaceChildren(about, downloadButton(name, status));
  }
  const sentences = [`${sizeOf(bytes)}, saved in your files`, ...notes];
  one(card, "span > span").textContent = sentences.join(". ") + (notes.length ? "." : "");
  return card;
}

/** `reserved` has the names that mean something else to Python's import. */
function howToImport(name: string, reserved: string[]): string {
  if (!/\.py$/i.test(name)) return "";
  const module = name.match(/^([\p{L}_][\p{L}\d_]*)\.py$/u)?.[1];
  if (!module)
    return " To import it, give it a name such as my_code.py, with no spaces, dashes or brackets, and add it again.";
  return reserved.includes(module)
    ? ` Python has its own “${module}”. To import yours, call it my_${name}, and add it again.`
    : ` A cell can now run “import ${module}”.`;
}

export function mountFileList(root: HTMLElement, signal: AbortSignal): void {
  const [list, status] = [one(root, "ul"), one(root, "[role=status]")];
  const earlier = one<HTMLDetailsElement>(root, "[data-earlier-files]");
  const reserved = root.dataset.reserved?.split(" ") ?? [];
  const rows = new Map<string, HTMLElement>(); // kept, so that a button keeps the focus

  function say(...parts: (Node | string)[]): void {
    status.replaceChildren(...parts);
    status.focus(); // the button that had the focus is gone
  }

  const restore = (key: string) =>
    restoreFile(key).then(
      (name) => say(`Restored ${name}.`),
      (error) => say(`${nameIn(key)} was not restored: ${messageOf(error)}.`),
    );

  async function remove(name: string): Promise<void> {
    const key = await deleteFile(name);
    if (!key) return;
    const undo = removalButton("Undo", () => restore(key));
    say(`Deleted ${name}. It is kept under “Deleted and replaced”. `, undo);
  }

  async function add(file: File): Promise<string> {
    try {
      const kept = (await putFile(file))
        ? " The earlier one is kept under “Deleted and replaced”."
        : "";
      return `Added ${file.name}.${kept}${howToImport(file.name, reserved)}`;
    } catch (error) {
      return `${file.name} was not added: ${messageOf(error)}.`;
    }
  }

  function askToDeleteForGood(keys: string[], what: string): void {
    const yes = removalButton("Yes, delete for good", async () => {
      await deleteForGood(keys);
      say(`Deleted ${what} for good.`);
    });
    const no = button("Cancel", () => say("Nothing was deleted."));
    say(`Delete ${what} for good? That cannot be undone. `, yes, no);
  }

  function row(key: string, about: string, mark: string, actions: () => HTMLElement[]) {
    const name = nameIn(key);
    const made =
      rows.get(key) ??
      h(
        "li",
        { [mark]: name },
        h("span", {}, h("strong", {}, name), " ", h("span")),
        downloadButton(key, status),
        ...actions().map((action) => labelled(action, name)),
      );
    rows.set(key, made);
    one(made, "strong + span").textContent = about;
    return made;
  }

  const fileRow = ([name, { size }]: [string, Blob]) =>
    row(name, sizeOf(size), "data-file", () => [removalButton("Delete", () => remove(name))]);

  function earlierRow({ key, name, content }: EarlierFile): HTMLElement {
    const when = savedAt(content) ? `, saved ${dateAndTime(savedAt(content))}` : "";
    return row(key, sizeOf(content.size) + when, "data-earlier-file", () => [
      removalButton("Restore", () => restore(key)),
      removalButton("Delete for good", () => askToDeleteForGood([key], name)),
    ]);
  }

  let listed: string[] = [];
  async function show(): Promise<void> {
    const contents = await readAll();
    const [files, old] = [[...filesIn(contents)], earlierIn(contents)];
    setChildren(list, files.length ? files.map(fileRow) : [h("li", {}, "You have no files yet.")]);
    setChildren(one(earlier, "ul"), old.map(earlierRow));
    const bytes = old.reduce((sum, { content }) => sum + content.size, 0);
    one(earlier, "summary span").textContent = `(${counted(old.length, "file")}, ${sizeOf(bytes)})`;
    earlier.hidden = !old.length;
    listed = old.map(({ key }) => key);
  }

  one(earlier, "[data-delete-all]").addEventListener("click", () =>
    askToDeleteForGood(listed, counted(listed.length, "file")),
  );
  const input = one<HTMLInputElement>(root, "input");
  one(root, "[data-add-file]").addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const chosen = [...(input.files ?? [])];
    if (chosen.length) say((await Promise.all(chosen.map(add))).join(" "));
    input.value = ""; // so that choosing the same file again is a change too
  });
  watchFiles(show, signal);
  show();
}

/** The code of a cell that is not in its editor: the version that passed, an import, and attempts. */

import { button, h, removalButton } from "../dom";
import { checkImported } from "../progress/check-imported";
import type { Kind } from "../progress/records";
import { attemptsAt, dropAttempt, forget, load, save, setAside, watch } from "../progress/storage";
import type { Draft } from "./draft";
import { listing } from "./highlighting";

export class VersionList {
  private described = "";

  constructor(
    private readonly root: HTMLElement,
    private readonly id: string,
    private readonly draft: Draft,
    signal: AbortSignal,
  ) {
    for (const kind of ["pass", "imported", "attempts"] satisfies Kind[])
      watch(kind, (changed) => changed === id && this.update(), signal);
  }

  /** Called at every keystroke, so it redraws only when there is something new to say. */
  update(): void {
    const { code } = this.draft.editor;
    const passing = load("pass", this.id)?.code;
    const imported = load("imported", this.id)?.code;
    const attempts = attemptsAt(this.id).filter(
      (attempt) => ![code, passing, imported].includes(attempt),
    );
    const described = JSON.stringify([
      passing,
      imported,
      attempts,
      passing === code,
      imported === code,
    ]);
    if (described === this.described) return;
    this.described = described;

    const rows = [
      passing !== undefined && this.passingRow(passing, passing === code),
      imported !== undefined && this.importedRow(imported, imported === code),
      attempts.length > 0 && this.attemptsRow(attempts),
    ];
    this.root.replaceChildren(...rows.filter((row) => row !== false));
  }

  /** A row that opens. It stays open when it is redrawn. */
  private folded(name: string, summary: (string | Node)[], ...content: Node[]): HTMLElement {
    const row = h("details", { class: "version", "data-version": name });
    row.open = this.root.querySelector(`[data-version="${name}"][open]`) !== null;
    row.append(h("summary", {}, ...summary), ...content);
    return row;
  }

  /** The button that was pressed is redrawn away, so the focus moves to the note's Undo. */
  private action(label: string, act: () => void): HTMLElement {
    return removalButton(label, () => {
      act();
      this.root.parentElement?.querySelector<HTMLElement>(".cell-notes button")?.focus();
    });
  }

  private putInEditor(label: string, code: string, note: string): HTMLElement {
    return this.action(label, () => this.draft.replace(code, note));
  }

  private dropButton(text: string, drop: () => void, putBack: () => void): HTMLElement {
    return this.action("Drop", () => {
      drop();
      const undo = () => {
        putBack();
        this.draft.note("It is back.");
      };
      this.draft.note(text, button("Undo", undo));
    });
  }

  private passingRow(code: string, inEditor: boolean): HTMLElement {
    const restore = this.putInEditor(
      "Restore",
      code,
      "The code that passed is back in the editor.",
    );
    const drop = this.dropButton(
      "Dropped. Other cells use the reference again.",
      () => forget("pass", this.id),
      () => save("pass", this.id, { code }),
    );
    const which = inEditor
      ? " is the code above. Other cells run it."
      : " is not the code above. Other cells still run it.";
    return this.folded(
      "pass",
      ["Your passing version", h("span", {}, which)],
      listing(code),
      h("p", {}, !inEditor && restore, drop),
    );
  }

  private importedRow(code: string, inEditor: boolean): HTMLElement {
    const show = this.putInEditor("Show it", code, "The imported answer is in the editor.");
    const drop = this.dropButton(
      "The imported answer is dropped.",
      () => forget("imported", this.id),
      () => save("imported", this.id, { code }),
    );
    const text = inEditor
      ? "This answer was imported. Press Check to make it count."
      : "You imported an answer to this exercise. It counts once it passes Check.";
    const check = button("Check it", () => checkImported([this.id]));
    const actions = inEditor ? [drop] : [check, show, drop];
    return h("p", { class: "version" }, h("span", {}, text), ...actions);
  }

  private attemptsRow(attempts: string[]): HTMLElement {
    const parts = attempts.flatMap((code) => {
      const restore = this.putInEditor("Restore", code, "That attempt is back in the editor.");
      const drop = this.dropButton(
        "That attempt is dropped.",
        () => dropAttempt(this.id, code),
        () => setAside(this.id, code),
      );
      return [listing(code), h("p", {}, restore, drop)];
    });
    const summary = attempts.length > 1 ? ` (${attempts.length}, newest first)` : "";
    const title = attempts.length > 1 ? "Your earlier attempts" : "Your earlier attempt";
    return this.folded("attempts", [title, h("span", {}, summary)], ...parts);
  }
}

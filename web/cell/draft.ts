/** The code in one cell: its editor, its saved copy, and putting other code in its place. */

import { button, h, one } from "../dom";
import { reveal } from "../navigation/reveal";
import type { Settings } from "../progress/controls";
import { load, save, setAside, watch } from "../progress/storage";
import { editedAway, lengthRemoved } from "../progress/user-text";
import { Editor, type EditorEvents } from "./editor";
import type { Order, Run } from "./run";

/** How many characters of their own make a learner's edit more than a try. */
const MUCH = 200;

/** A scratch cell's code. Its editor keeps `code` up to date. */
export interface Scratch {
  readonly starter: string;
  code: string;
  /** With this, its controls are kept here too, and none offers the learner's files. */
  settings?: Settings;
  /** With this, it runs elsewhere than in the learner's Python. */
  createRun?(order: Order): Run;
}

export class Draft {
  readonly editor: Editor;
  private readonly starter: string;
  private readonly starterHash: string;
  private readonly solution?: string;
  private readonly notes: HTMLElement;
  /** The hash of the starter that the code in the editor began from. */
  private basis: string;
  /** What the editor had before its latest change. */
  private shown: string;
  private following = false;

  constructor(
    root: HTMLElement,
    private readonly id: string,
    events: EditorEvents,
    signal: AbortSignal,
    /** With this, the code is kept there and never saved. */
    private readonly scratch?: Scratch,
  ) {
    this.starter = one(root, ".cell-source").textContent ?? "";
    this.starterHash = root.dataset.starter ?? "";
    this.notes = one(root, ".cell-notes");
    const saved = load("code", id);
    this.basis = saved?.starter || this.starterHash;
    const start = (scratch ?? saved)?.code ?? this.starter;
    const onChange = (code: string) => {
      this.changed(code);
      events.onChange(code);
    };
    this.editor = new Editor(one(root, ".cell-editor"), id, start, { ...events, onChange });
    this.shown = this.editor.code;
    if (this.basis !== this.starterHash) {
      this.note(
        "The starter code of this cell has changed since you edited it. Your edit is kept; Reset shows the new starter.",
        button("Keep mine", () => {
          this.basis = this.starterHash;
          this.changed(this.editor.code);
        }),
      );
    }
    const solution = root.closest(".exercise")?.querySelector(".solution");
    if (solution && !scratch) this.solution = this.offer(solution);
    watch("code", (changed) => changed === id && this.follow(), signal);
    signal.addEventListener("abort", () => this.editor.destroy());
  }

  get isMuchEdited(): boolean {
    return !this.scratch && lengthRemoved(this.editor.code, this.starter) > MUCH;
  }

  /** `alsoUndo` puts back whatever else Reset has changed. */
  reset(changesMore: boolean, alsoUndo: () => void): void {
    this.basis = this.starterHash;
    if (this.editor.code !== this.starter)
      this.replace(this.starter, "The starter code is back.", "Undo", alsoUndo);
    else if (changesMore)
      this.replace(this.starter, "The controls are back at their defaults.", "Undo", alsoUndo);
  }

  /** What was in the editor is set aside first, so that it can be had back after a reload too. */
  replace(code: string, text: string, undoLabel = "Undo", alsoUndo?: () => void): void {
    const before = this.editor.code;
    this.keepAttempt();
    this.editor.code = code;
    const undo = () => {
      this.editor.code = before;
      alsoUndo?.();
      this.editor.focus();
    };
    this.note(text, button(undoLabel, undo));
    reveal(this.notes);
  }

  note(text: string, ...actions: HTMLElement[]): void {
    this.notes.replaceChildren(h("p", { role: "status" }, h("span", {}, text), ...actions));
  }

  private keepAttempt(): void {
    const { code } = this.editor;
    if (!this.scratch && code !== this.starter && code !== this.solution) setAside(this.id, code);
  }

  /** Returns the solution's code. */
  private offer(solution: Element): string {
    const code = one(solution, "pre").textContent ?? "";
    // As soon as it is opened, because the learner may paste or type it over their attempt.
    one(solution, "summary").addEventListener("click", () => {
      if (!solution.hasAttribute("open")) this.keepAttempt();
    });
    const use = one(solution, "button");
    use.removeAttribute("disabled");
    use.addEventListener("click", () => {
      if (this.editor.code !== code)
        this.replace(code, "The solution is in the editor.", "Back to my attempt");
    });
    return code;
  }

  /** Saved at every keystroke, so that leaving at once loses nothing. */
  private changed(code: string): void {
    const before = this.shown;
    this.shown = code;
    if (this.following) return;
    if (this.basis === this.starterHash) this.notes.replaceChildren();
    if (this.scratch) this.scratch.code = code;
    else {
      const draft = code === this.starter ? undefined : { code, starter: this.basis };
      save("code", this.id, draft, before === this.solution ? [before] : editedAway(before, code));
    }
  }

  private follow(): void {
    const code = load("code", this.id)?.code ?? this.starter;
    if (code === this.editor.code) return;
    this.following = true;
    this.editor.code = code;
    this.following = false;
    this.note("This cell was changed in another tab, and shows that change. Ctrl+Z undoes it.");
  }
}

/** Whether a cell shows shapes: its Shapes button, and the line that explains them. */

import { button, h, one, withScrollAnchor } from "../dom";
import type { Editor } from "./editor";
import type { Run } from "./run";
import { ShapeLabels } from "./shape-labels";
import { sizesText } from "./values";

/** The cells whose every Run reports shapes. */
const switchedOn = new Set<string>();
/** The failed checks whose shapes the learner has hidden. */
const hidden = new WeakSet<Run>();

interface Rerun {
  /** False if it would start a download. */
  isFree(): boolean;
  start(): void;
}

export class ShapeSwitch {
  private readonly button = button("Shapes", () => this.toggle());
  private readonly caption = h("p", { class: "shapes-caption" });
  private readonly bar: HTMLElement;
  private run?: Run;
  private labels?: ShapeLabels;
  /** What was last drawn, since most updates change none of it. */
  private drawn: { labels?: ShapeLabels; code?: string } = {};

  constructor(
    private readonly root: HTMLElement,
    private readonly id: string,
    private readonly editor: Editor,
    private readonly rerun: Rerun,
  ) {
    this.bar = one(root, ".cell-bar");
    this.button.dataset.action = "shapes";
    this.button.title = "Show the shape of each array beside its line";
    editor.notes.layer.role = "group";
    editor.notes.layer.ariaLabel = "Shapes. Arrow keys move among them, and Enter shows values.";
  }

  /** Whether the next Run should report shapes. */
  get isWanted(): boolean {
    return switchedOn.has(this.id);
  }

  /** The run or the code has changed. */
  update(run: Run): void {
    const isMounting = !this.run;
    this.run = run;
    const shapes = run.find("shapes");
    // The last run's shapes stay until this run has its own, so that the editor does not jump twice.
    if (shapes ? shapes !== this.labels?.shapes : !run.busy)
      this.labels = shapes && new ShapeLabels(shapes, run.order.code, this.editor.notes);
    this.button.ariaDisabled = String(run.busy);
    const labels = this.labels && this.isShowing(run) ? this.labels : undefined;
    if (!run.busy || shapes || run.order.shapes) this.updateButton(run);

    const { code } = this.editor;
    if (labels === this.drawn.labels && (!labels || code === this.drawn.code)) return;
    const isEdit = labels === this.drawn.labels;
    this.drawn = { labels, code };
    if (isMounting || isEdit) this.draw(run, labels);
    else withScrollAnchor(this.bar, () => this.draw(run, labels));
  }

  startAt(line: number): void {
    this.labels?.startAt(line);
  }

  private isOn(run: Run): boolean {
    return run.order.action === "check" ? !hidden.has(run) : this.isWanted;
  }

  private isShowing(run: Run): boolean {
    return run.busy && !run.find("shapes") ? !!this.drawn.labels : this.isOn(run);
  }

  private updateButton(run: Run): void {
    const hasRun = run.state !== "stopped" && !run.find("load-failure");
    const isOffered =
      run.order.action === "check"
        ? !!run.find("shapes")
        : run.order.shapes || (hasRun && this.rerun.isFree());
    this.button.ariaPressed = String(this.isOn(run));
    if (!isOffered) this.button.remove();
    else if (!this.button.parentNode) one(this.bar, ".cell-status").before(this.button);
  }

  private draw(run: Run, labels?: ShapeLabels): void {
    if (!labels) {
      this.editor.notes.show([]);
      this.caption.remove();
      return;
    }
    const { code } = this.editor;
    const areShown = labels.showOn(code);
    const sizes = sizesText(Object.entries(labels.shapes.sizes));
    const source = run.order.action === "check" ? "the failing case" : "this run";
    if (code !== labels.code)
      this.caption.textContent = areShown
        ? "The dashed shapes are from before your edit, and may have changed."
        : "The code has changed. Run or check it to see its shapes.";
    else if (!areShown) this.caption.textContent = `No line made an array in ${source}.`;
    else
      this.caption.replaceChildren(
        `Shapes in ${source}${sizes && `, where ${sizes}`}. Select one to see its values.`,
        h("span", { class: "shapes-keys" }, " Arrow keys move, Enter opens, Esc closes."),
      );
    if (!this.caption.parentNode) one(this.root, ".cell-editor").after(this.caption);
  }

  private toggle(): void {
    const { run } = this;
    if (!run || run.busy) return;
    if (this.isOn(run)) {
      switchedOn.delete(this.id);
      hidden.add(run);
    } else if (run.order.action === "check") hidden.delete(run);
    else {
      switchedOn.add(this.id);
      const areAtHand = run.find("shapes") && run.order.code === this.editor.code;
      if (!areAtHand && this.rerun.isFree()) this.rerun.start();
    }
    this.update(this.run ?? run);
  }
}

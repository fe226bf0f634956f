/** The cells of the open experiment: adding, moving and removing them. */

import { Cell, createCell, type Member } from "../cell/cell";
import { latestRun } from "../cell/run";
import { all, one, removalButton, type Say, setChildren } from "../dom";
import { reveal } from "../navigation/reveal";
import { type ExperimentCell, FIRST_CELL } from "../progress/records";
import { attemptsAt, load } from "../progress/storage";
import { type Binned, eraseCells } from "./bin";
import { addressOf, changeExperiment, experimentOf, newCell } from "./experiments";
import { keepOutput, keptRun } from "./kept-output";

interface Row {
  element: HTMLElement;
  cell: Cell;
  closing: AbortController;
}

export class CellList {
  private readonly rows = new Map<string, Row>();

  /** `model` is the row that the build wrote, which holds the first experiment's first cell. */
  constructor(
    private readonly root: HTMLElement,
    private readonly model: HTMLElement,
    readonly id: string,
    private readonly say: Say,
    closing: AbortSignal,
  ) {
    closing.addEventListener("abort", () => {
      for (const row of this.rows.values()) row.closing.abort();
    });
  }

  /** From the top, as they are on the screen. */
  get shown(): Cell[] {
    return this.live.flatMap(({ id }) => this.rows.get(id)?.cell ?? []);
  }

  /** The cells that were removed. */
  get binned(): Binned[] {
    return this.stored
      .filter(({ removed }) => removed)
      .map((cell) => ({
        id: cell.id,
        name: this.codeOf(cell).trim().split("\n")[0]?.slice(0, 40) || "An empty cell",
        codes: [this.codeOf(cell)],
        restore: () => this.restore(cell.id),
        deleteForGood: () => this.drop(cell.id, ({ removed }) => !!removed),
      }));
  }

  /** As it is saved. */
  codeOf({ id, starter }: ExperimentCell): string {
    const built = id === FIRST_CELL && one(this.model, ".cell-source").textContent;
    return load("code", id)?.code ?? (built || starter);
  }

  /** Make the page agree with the record. A cell that stays is left as it is. */
  update(): void {
    const { live, rows } = this;
    for (const [id, row] of rows) {
      if (live.some((cell) => cell.id === id)) continue;
      latestRun(id)?.stop();
      row.closing.abort();
      rows.delete(id);
    }
    const ordered = live.map((cell) => rows.get(cell.id) ?? this.mount(cell));
    setChildren(
      this.root,
      ordered.map(({ element }) => element),
    );
    for (const [index, { element }] of ordered.entries()) {
      const name = `cell ${index + 1}`;
      one(element, ".experiment-number").textContent = String(index + 1);
      one(element, "[data-cell]").ariaLabel = `Cell ${index + 1}`;
      const able = { up: index > 0, down: index < live.length - 1, add: true, remove: true };
      for (const tool of all(element, "[data-tool]")) {
        tool.ariaLabel = tool.title.replace("this cell", name);
        tool.ariaDisabled = String(!able[tool.dataset.tool as keyof typeof able]);
      }
    }
    ordered[0]?.cell.update(); // and so each one below it, whose output may now be old
  }

  /** With no `after`, at the end. */
  add(after?: string): void {
    const cell = newCell();
    this.change((cells) => {
      const index = cells.findIndex(({ id }) => id === after) + 1;
      return cells.toSpliced(index || cells.length, 0, cell);
    });
    this.focus(cell.id);
  }

  focus(id = this.live[0]?.id ?? ""): void {
    const element = this.rows.get(id)?.element;
    element?.querySelector<HTMLElement>(".cm-content")?.focus({ preventScroll: true });
    reveal(element);
  }

  private get stored(): ExperimentCell[] {
    return experimentOf(this.id)?.cells ?? [];
  }

  private get live(): ExperimentCell[] {
    return this.stored.filter(({ removed }) => !removed);
  }

  private change(change: (cells: ExperimentCell[]) => ExperimentCell[]): void {
    changeExperiment(this.id, ({ cells }) => ({ cells: change(cells) }));
  }

  private mount({ id, starter }: ExperimentCell): Row {
    const element = this.root.appendChild(this.model.cloneNode(true) as HTMLElement);
    const closing = new AbortController();
    const member: Member = {
      place: () => ({
        name: `Cell ${this.live.findIndex((cell) => cell.id === id) + 1}, in “${experimentOf(this.id)?.name}”`,
        href: addressOf(this.id),
      }),
      // Its cell may have been deleted for good while it ran.
      keep: async (run, state) => latestRun(id) === run && keepOutput(run, state),
    };
    const built = one(element, "[data-cell]");
    if (id !== FIRST_CELL) built.remove();
    const cell =
      id === FIRST_CELL
        ? new Cell(built, closing.signal, undefined, undefined, member)
        : createCell(element, { id, starter, label: "", member }, closing.signal);
    if (!latestRun(id))
      keptRun(id).then((make) => {
        if (make && !latestRun(id) && !closing.signal.aborted) cell.watchRun(make());
      });

    const tools = {
      up: () => this.move(id, -1),
      down: () => this.move(id, 1),
      add: () => this.add(id),
      // The second click of a double click would land on the next cell's button.
      remove: ({ detail }: MouseEvent) => detail > 1 || this.remove(id),
    };
    for (const [name, action] of Object.entries(tools))
      one(element, `[data-tool=${name}]`).addEventListener("click", action);
    const row = { element, cell, closing };
    this.rows.set(id, row);
    return row;
  }

  private move(id: string, step: number): void {
    const pressed = document.activeElement as HTMLElement;
    const { live } = this;
    const index = live.findIndex((cell) => cell.id === id);
    const [moved, other] = [live[index], live[index + step]];
    if (!moved || !other) return;
    const swapped = { [id]: other, [other.id]: moved };
    this.change((cells) => cells.map((cell) => swapped[cell.id] ?? cell));
    pressed.focus({ preventScroll: true }); // an element that is moved loses the focus
    reveal(pressed);
  }

  private remove(id: string): void {
    const index = this.live.findIndex((cell) => cell.id === id);
    const holdsNothing = (cell: ExperimentCell) =>
      !(this.codeOf(cell) + cell.starter).trim() && !attemptsAt(id).length && !load("controls", id);
    if (this.drop(id, holdsNothing)) this.say(`Removed cell ${index + 1}, which was empty.`);
    else {
      this.mark(id, true);
      const undo = removalButton("Undo", () => this.restore(id));
      this.say(`Removed cell ${index + 1}. It is kept under “Removed cells”.`, undo);
    }
  }

  private restore(id: string): void {
    this.mark(id, undefined);
    this.say();
    this.focus(id);
  }

  private mark(id: string, removed?: true): void {
    this.change((cells) => cells.map((cell) => (cell.id === id ? { ...cell, removed } : cell)));
  }

  /** For good, if it still `may` be: another tab can have restored it. Returns whether it was. */
  private drop(id: string, may: (cell: ExperimentCell) => boolean): boolean {
    if (!this.stored.some((cell) => cell.id === id && may(cell))) return false;
    eraseCells([id]);
    this.change((cells) => cells.filter((cell) => cell.id !== id));
    return true;
  }
}

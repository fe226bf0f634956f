/** The numbers of one step, in the view that the model declares for it. */

import { bdi, h } from "../dom";
import { type NumberTable, numberTable } from "./number-table";
import { range, rowOf } from "./numbers";
import type { Excerpt, PackedArray, Stage, Step } from "./parts";
import { probabilityCell } from "./probability-cell";
import { type Scene, withHeads } from "./selection";

/** Of a whole vector, in a row of its table. */
const PER_ROW = 8;

export class StepNumbers {
  private readonly words: string[];
  private readonly shown: { label: string; point: string; excerpt: Excerpt }[];

  constructor(
    private readonly step: Step,
    stage: Stage,
    private readonly scene: Scene,
    /** Show how the number at this index of a hook point was computed. */
    private readonly explain: (reading: string, point: string, ...index: number[]) => void,
  ) {
    this.words = scene.result.overview.tokens.map(({ label }) => label);
    this.shown = Object.entries(step.rows).flatMap(([label, point]) => {
      const excerpt = stage[point];
      return excerpt ? [{ label, point, excerpt }] : [];
    });
  }

  first(): HTMLElement[] {
    const { view } = this.step;
    if (view === "lens") return this.guesses();
    if (view === "grid") return [this.grid()];
    if (view === "links") return [this.links(), this.grid()];
    return [view === "tokens" ? this.everyToken() : this.rows()];
  }

  /** How many numbers a vector has, if `first` does not show them all. */
  get size(): number | undefined {
    const { size, first } = this.shown[0]?.excerpt ?? {};
    return size === first?.shape.at(-1) ? undefined : size;
  }

  /** The hook point of the step's result. */
  get point(): string | undefined {
    return this.shown.at(-1)?.point;
  }

  whole(array: PackedArray): HTMLElement[] {
    const { point = "" } = this;
    if (this.step.view === "tokens") return [this.everyToken(array)];
    const values = rowOf(array, ...this.index);
    const starts = range(Math.ceil(values.length / PER_ROW)).map((row) => row * PER_ROW);
    return [
      this.table({
        columns: range(PER_ROW).map((i) => `+${i}`),
        rows: starts.map((start) => ({
          label: `${start}`,
          values: values.slice(start, start + PER_ROW),
        })),
        onPick: (row, column, reading) =>
          this.explain(reading, point, ...this.index, row * PER_ROW + column),
      }),
    ];
  }

  /** Of the selected vector. */
  private get index(): number[] {
    const { head, token } = this.scene.selection;
    return this.step.view === "head" ? [head, token] : [token];
  }

  private table(table: Omit<NumberTable, "name">): HTMLElement {
    return numberTable({ name: this.step.title, ...table });
  }

  private rows(): HTMLElement {
    const { shown, index } = this;
    const { features, first } = shown[0]?.excerpt ?? {};
    const columns = features?.[this.scene.selection.token] ?? range(first?.shape.at(-1) ?? 0);
    return this.table({
      columns: columns.map(String),
      rows: shown.map(({ label, excerpt }) => ({ label, values: rowOf(excerpt.first, ...index) })),
      onPick: (row, column, reading) =>
        this.explain(reading, shown[row]?.point ?? "", ...index, columns[column] ?? 0),
    });
  }

  /** A row for each token, of the selected head or of the group that it shares. */
  private everyToken(
    array = this.shown[0]?.excerpt.first,
    table: Partial<NumberTable> = {},
  ): HTMLElement {
    const { point = "" } = this;
    if (!array) return h("div");
    const { head, token } = this.scene.selection;
    const heads = withHeads(this.scene.result.overview.layout)?.heads ?? 1;
    const group = Math.floor((head * (array.shape[0] ?? 0)) / heads);
    return this.table({
      columns: range(array.shape.at(-1) ?? 0).map(String),
      rows: this.words.map((label, i) => ({
        label,
        values: rowOf(array, group, i),
        isSelected: i === token,
      })),
      onPick: (row, column, reading) => this.explain(reading, point, group, row, column),
      ...table,
    });
  }

  private grid(): HTMLElement {
    const scale = this.step.view === "links" ? 1 : undefined;
    return this.everyToken(undefined, { columns: this.words, isGrid: true, scale });
  }

  /** Where the selected token's attention goes: the sentence, with each word under its weight. */
  private links(): HTMLElement {
    const { head, token } = this.scene.selection;
    const array = this.shown[0]?.excerpt.first;
    const weights = array ? rowOf(array, head, token) : [];
    const words = this.words.map((word, i) =>
      h(
        "li",
        {
          style: `--weight: ${weights[i] ?? 0}`,
          class: i === token ? "query" : i > token ? "masked" : "",
        },
        h("span", {}, i > token ? "" : `${Math.round(100 * (weights[i] ?? 0))}%`),
        bdi(word),
      ),
    );
    return h(
      "ol",
      { class: "attended", "aria-label": `What ${this.words[token]} attends to` },
      ...words,
    );
  }

  private guesses(): HTMLElement[] {
    const { result, selection } = this.scene;
    const atToken = result.get(["token", selection.token]);
    if (!atToken) return [];
    const depth = Math.min(selection.stage + 1, result.overview.layout.blocks);
    const shares = rowOf(atToken.probabilities, depth);
    const rows = (atToken.guesses[depth] ?? []).map((label, i) =>
      h("tr", {}, h("th", { scope: "row" }, bdi(label)), probabilityCell(shares[i] ?? 0)),
    );
    return [
      h(
        "table",
        { class: "shares", "aria-label": "The likeliest tokens" },
        h("tbody", {}, ...rows),
      ),
    ];
  }
}

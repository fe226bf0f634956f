/** A table of numbers, shaded by their size. A click or the arrow keys pick one. */

import { bdi, h } from "../dom";
import { reveal } from "../navigation/reveal";
import { written } from "./numbers";

export interface NumberTable {
  name: string;
  columns: string[];
  rows: { label: string; values: number[]; isSelected?: boolean }[];
  /** Whether the columns are words, which are then written upwards. */
  isGrid?: boolean;
  /** The size that has the full colour. By default it is the largest. */
  scale?: number;
  onPick?(row: number, column: number): void;
}

const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function numberTable({
  name,
  columns,
  rows,
  isGrid,
  scale,
  onPick,
}: NumberTable): HTMLElement {
  const sizes = rows.flatMap(({ values }) => values.filter(Number.isFinite).map(Math.abs));
  const full = scale ?? sizes.reduce((a, b) => Math.max(a, b), 1e-9);
  const cell = (value: number) => {
    if (!Number.isFinite(value)) return h("td", { class: "masked" }, written(value));
    const style = `--level: ${Math.round((8 * Math.abs(value)) / full)}`;
    return h("td", { class: value < 0 ? "negative" : "", style }, written(value));
  };
  const body = h(
    "tbody",
    {},
    ...rows.map(({ label, values, isSelected }) =>
      h(
        "tr",
        isSelected ? { class: "selected" } : {},
        h("th", { scope: "row" }, bdi(label)),
        ...values.map(cell),
      ),
    ),
  );
  const headings = columns.map((text) => h("th", { scope: "col" }, bdi(text)));
  const table = h(
    "table",
    { class: isGrid ? "numbers grid-of-words" : "numbers" },
    h("thead", {}, h("tr", {}, h("td"), ...headings)),
    body,
  );
  const label = onPick ? `${name}. The arrow keys pick a number.` : name;
  const holder = h(
    "div",
    { class: "number-table", role: "group", "aria-label": label, tabindex: "0" },
    table,
  );
  if (!onPick) return holder;

  let picked: [number, number] | undefined;
  const pick = (row: number, column: number) => {
    const target = column >= 0 ? body.rows[row]?.cells[column + 1] : undefined;
    if (!target) return;
    body.querySelector(".picked")?.classList.remove("picked");
    target.classList.add("picked");
    reveal(target);
    picked = [row, column];
    onPick(row, column);
  };
  body.classList.add("pickable");
  body.addEventListener("click", ({ target }) => {
    const td = (target as Element).closest("td");
    if (td) pick((td.parentElement as HTMLTableRowElement).sectionRowIndex, td.cellIndex - 1);
  });
  holder.addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    if (!move || event.altKey) return;
    event.preventDefault();
    if (picked) pick(picked[0] + move[0], picked[1] + move[1]);
    else
      pick(
        Math.max(
          0,
          rows.findIndex(({ isSelected }) => isSelected),
        ),
        0,
      );
  });
  return holder;
}

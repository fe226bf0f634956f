/**
 * A table of numbers, shaded by their size. A click or the arrow keys pick one.
 *
 * A row's numbers are one text of equal columns, on one striped background. An element for each
 * would take a selection past 100 ms, since 16 tokens already give 800 numbers.
 */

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
  /** `reading` names the number and gives its value. */
  onPick?(row: number, column: number, reading: string): void;
}

const SHADES = 4; // styles/explorer/steps.css has a colour for each, of either sign
const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** As NumPy prints it, since the font has no ∞ of the same width as its digits. */
const inColumn = (value: number) => written(value).replace("∞", "inf");

function stripes(values: number[], full: number, width: number): string {
  const colours = values.map((value) => {
    const shade = Number.isFinite(value) ? Math.round((SHADES * value) / full) : 0;
    return shade ? `var(--shade${shade})` : "#0000";
  });
  const stops = colours.flatMap((colour, i) =>
    colour === colours[i + 1] ? [] : [`${colour} 0 ${(i + 1) * width}ch`],
  );
  return `background: linear-gradient(to right, ${stops})`;
}

export function numberTable(table: NumberTable): HTMLElement {
  const { name, columns, rows, isGrid, scale, onPick } = table;
  const sizes = rows.flatMap(({ values }) => values.filter(Number.isFinite).map(Math.abs));
  const full = scale ?? Math.max(1e-9, ...sizes);
  const texts = rows.map(({ values }) => values.map(inColumn));
  const width = 1 + Math.max(5, ...texts.flat().map(({ length }) => length));
  const lines = rows.map(({ values }, i) =>
    h(
      "span",
      { style: stripes(values, full, width) },
      texts[i]?.map((text) => text.padStart(width)).join(""),
    ),
  );
  const headings = isGrid
    ? columns.map(bdi)
    : [columns.map((text) => text.padStart(width)).join("")];
  const label = onPick ? `${name}. The arrow keys pick a number.` : name;
  const holder = h(
    "div",
    {
      class: "number-table",
      role: "group",
      "aria-label": label,
      tabindex: "0",
      style: `--column: ${width}ch`,
    },
    h("div", { class: "columns" }, h("bdi"), h("span", {}, ...headings)),
    ...rows.map(({ label, isSelected }, i) =>
      h("div", isSelected ? { class: "selected" } : {}, bdi(label), lines[i]),
    ),
  );
  if (!onPick) return holder;

  const frame = h("i", { class: "picked" });
  let picked: [number, number] | undefined;
  const pick = (row: number, column: number) => {
    const value = rows[row]?.values[column];
    if (value === undefined) return;
    picked = [row, column];
    frame.style.left = `${column * width}ch`;
    lines[row]?.append(frame);
    reveal(frame);
    onPick(row, column, `Row ${rows[row]?.label}, column ${columns[column]}: ${written(value)}`);
  };
  holder.classList.add("pickable");
  holder.addEventListener("click", ({ target, clientX }) => {
    const row = lines.findIndex((line) => line.contains(target as Node));
    const box = lines[row]?.getBoundingClientRect();
    if (box) pick(row, Math.floor((columns.length * (clientX - box.left)) / box.width));
  });
  holder.addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    if (!move || event.altKey) return;
    event.preventDefault();
    const selected = rows.findIndex(({ isSelected }) => isSelected);
    if (picked) pick(picked[0] + move[0], picked[1] + move[1]);
    else pick(Math.max(0, selected), 0);
  });
  return holder;
}

/** The values of one array, as a table for each matrix in it. */

import { button, h } from "../dom";
import { unpack } from "../python/base64";
import type { SeenArray } from "../python/protocol";

/** As Python writes a tuple. */
export const shapeText = (axes: (string | number)[]) =>
  `(${axes.join(", ")}${axes.length === 1 ? "," : ""})`;

export const sizesText = (sizes: [name: string, size: unknown][]) =>
  sizes.map(([name, size]) => `${name}\u00a0=\u00a0${size}`).join(", ");

const isNamed = (axis = "") => /^\D/.test(axis);
const figure = (count: number) => count.toLocaleString("en");

function valueText(value: number, dtype: string): string {
  if (dtype === "bool") return value ? "True" : "False";
  if (Number.isNaN(value)) return "NaN";
  if (!Number.isFinite(value)) return value > 0 ? "inf" : "-inf";
  if (dtype.includes("int") || value === 0) return String(value);
  const size = Math.abs(value);
  return size < 1e-3 || size >= 1e5 ? value.toExponential(2) : value.toFixed(4);
}

function valueCell(value: number, dtype: string): HTMLElement {
  const look = Number.isFinite(value) ? (value ? "" : "zero") : "not-finite";
  return h("td", look ? { class: look } : {}, valueText(value, dtype));
}

/** The index along each axis of the entry that comes at `position` in row-major order. */
function indexAt(position: number, shape: number[]): number[] {
  let rest = position;
  const index: number[] = [];
  for (const size of [...shape].reverse()) {
    index.unshift(rest % size);
    rest = Math.floor(rest / size);
  }
  return index;
}

function chunks(values: Float64Array, size: number): Float64Array[] {
  const length = Math.ceil(values.length / size);
  return Array.from({ length }, (_, i) => values.subarray(i * size, (i + 1) * size));
}

function tables({ name, shape, axes, dtype }: SeenArray, values: Float64Array): HTMLElement[] {
  const [height = 1, width = 1] = [shape.at(-2), shape.at(-1)];
  const way = (axis: string | undefined, arrow: string) => (isNamed(axis) ? [axis + arrow] : []);
  const corner = [...way(axes.at(-2), "↓"), ...way(axes.at(-1), "→")].join(" ");
  return chunks(values, height * width).map((matrix, position) => {
    const rows = chunks(matrix, width);
    const columns = Array.from(rows[0] ?? [], (_, i) => h("th", { scope: "col" }, String(i)));
    const rowView = (row: Float64Array, i: number) =>
      h(
        "tr",
        {},
        shape.length > 1 ? h("th", { scope: "row" }, String(i)) : h("td"),
        ...Array.from(row, (value) => valueCell(value, dtype)),
      );
    const index = indexAt(position, shape.slice(0, -2));
    return h(
      "table",
      { class: "values-matrix" },
      index.length > 0 && h("caption", {}, `${name}[${index.join(", ")}]`),
      shape.length > 0 && h("thead", {}, h("tr", {}, h("td", {}, corner), ...columns)),
      h("tbody", {}, ...rows.map(rowView)),
    );
  });
}

/** What the tables do not show at a glance. */
function remarks({ shape }: SeenArray, values: Float64Array): string[] {
  const total = shape.reduce((product, size) => product * size, 1);
  const found = [Number.NaN, Infinity, -Infinity].flatMap((odd) => {
    const count = values.filter((value) => Object.is(value, odd)).length;
    return count ? [`${figure(count)} ${valueText(odd, "float")}`] : [];
  });
  const isCut = values.length < total;
  return [
    !total && "It is empty.",
    isCut && `Cut: these are the first ${figure(values.length)} of ${figure(total)} values.`,
    found.length > 0 && `${isCut ? "They include" : "It holds"} ${found.join(", ")}.`,
  ].filter((remark) => remark !== false);
}

export function valuesView(array: SeenArray, onClose: () => void): HTMLElement {
  const { name, shape, axes, dtype } = array;
  const values = unpack(array.values);
  const named = new Map(axes.flatMap((axis, i) => (isNamed(axis) ? [[axis, shape[i]]] : [])));
  const about = [dtype, ...(named.size ? [sizesText([...named])] : [])].join(", ");
  const title = h("p", {}, h("strong", {}, `${name} ${shapeText(axes)}`), ` ${about}`);
  const remark = remarks(array, values).join(" ");
  const box = {
    class: "values-tables",
    tabindex: "0",
    role: "group",
    "aria-label": `Values of ${name}`,
  };
  return h(
    "div",
    { class: "values", "data-values": name },
    h("div", { class: "values-head" }, title, button("Close", onClose)),
    remark && h("p", { class: "values-remark" }, remark),
    values.length > 0 && h("div", box, ...tables(array, values)),
  );
}

/** A plot for those who cannot see it, or who want its numbers. */

import { h } from "../dom";
import { type Extent, type Heatmap, nameOf, type Plot } from "./data";

const MAX_ROWS = 64;
const MAX_COLUMNS = 32;

/** `undefined` is a place past the end of a shorter series. */
export function format(value: number | undefined, digits = 3): string {
  if (value === undefined) return "–";
  if (Number.isNaN(value)) return "nan";
  if (!Number.isFinite(value)) return value > 0 ? "inf" : "-inf";
  if (Number.isInteger(value) && Math.abs(value) < 1e7) return String(value);
  const short = Number(value.toPrecision(digits));
  return Math.abs(short) < 1e-3 || Math.abs(short) >= 1e7 ? short.toExponential() : String(short);
}

function range({ low, high, lowAt, notFinite }: Extent): string {
  if (lowAt < 0) return "no finite values";
  const gaps = notFinite ? `; ${notFinite} not finite` : "";
  return `lowest ${format(low)}, highest ${format(high)}${gaps}`;
}

/** Such as "query bank, key river". */
export function describeSquare({ rows, columns, xlabel, ylabel }: Heatmap, index: number): string {
  const row = `${ylabel} ${nameOf(rows, Math.floor(index / columns.count))}`;
  const column = `${xlabel} ${nameOf(columns, index % columns.count)}`;
  return `${row.trim()}, ${column.trim()}`;
}

/** Such as "0.87", or "“cold”, 0.87" if the squares have texts. */
export function squareContent({ values, texts }: Heatmap, index: number, digits?: number): string {
  const value = format(values[index], digits);
  return texts ? `“${texts[index]}”, ${value}` : value;
}

export function summarise(plot: Plot): string {
  if (plot.kind === "heatmap") {
    const { rows, columns, extent } = plot;
    const shape = `${rows.count} rows (${plot.ylabel}) by ${columns.count} columns (${plot.xlabel})`;
    const where =
      extent.low < extent.high
        ? ` The lowest is first found at ${describeSquare(plot, extent.lowAt)}, and the highest at ${describeSquare(plot, extent.highAt)}.`
        : "";
    const texts = plot.texts ? ", with a text in each square" : "";
    return `A heat map of ${shape}${texts}: ${range(extent)}.${where}`;
  }
  const each = plot.series.map(
    ({ name, values, extent }) =>
      `${name}: first ${format(values[0])}, last ${format(values.at(-1))}, ${range(extent)}.`,
  );
  return `${plot.kind === "lines" ? "Lines" : "Bars"} of ${plot.ylabel} against ${plot.xlabel}. ${each.join(" ")}`;
}

interface Table {
  corner: string;
  rows: number;
  columns: number;
  rowName(row: number): string;
  columnName(column: number): string;
  content(row: number, column: number): string;
}

function tableOf(plot: Plot): Table {
  if (plot.kind === "heatmap") {
    return {
      corner: plot.ylabel,
      rows: plot.rows.count,
      columns: plot.columns.count,
      rowName: (row) => nameOf(plot.rows, row),
      columnName: (column) => nameOf(plot.columns, column),
      content: (row, column) => squareContent(plot, row * plot.columns.count + column),
    };
  }
  return {
    corner: plot.xlabel,
    rows: plot.kind === "bars" ? plot.places.count : plot.x.length,
    columns: plot.series.length,
    rowName: (row) => (plot.kind === "bars" ? nameOf(plot.places, row) : format(plot.x[row])),
    columnName: (column) => plot.series[column]?.name ?? "",
    content: (row, column) => format(plot.series[column]?.values[row]),
  };
}

/** Evenly spaced indices, at most `most` of them, and the words for what that leaves out. */
function sample(count: number, most: number, noun: string) {
  const every = Math.ceil(count / most);
  const indices = Array.from({ length: Math.ceil(count / every) }, (_, index) => index * every);
  return { indices, cut: every > 1 ? [`one ${noun} in ${every}`] : [] };
}

export function tabulate(plot: Plot): HTMLElement {
  const table = tableOf(plot);
  const whole = plot.kind === "heatmap" && plot.texts; // a text says nothing of its neighbours
  const rows = sample(table.rows, whole ? table.rows : MAX_ROWS, "row");
  const columns = sample(table.columns, whole ? table.columns : MAX_COLUMNS, "column");
  const cuts = [...rows.cut, ...columns.cut];

  const head = [table.corner, ...columns.indices.map(table.columnName)].map((name) =>
    h("th", { scope: "col" }, name),
  );
  const body = rows.indices.map((row) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, table.rowName(row)),
      ...columns.indices.map((column) => h("td", {}, table.content(row, column))),
    ),
  );
  const caption = h("caption", {}, cuts.length ? `${plot.title}: ${cuts.join(", ")}` : plot.title);
  return h("table", { class: "plot-table" }, caption, h("tr", {}, ...head), ...body);
}

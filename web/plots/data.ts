/** A plot's data as the charts read it: numbers unpacked, and their extremes found in one pass. */

import { unpack } from "../python/base64";
import type { Names, Packed, PlotData } from "../python/protocol";

/** The lowest and highest finite values and their indices, which are -1 if there are none. */
export interface Extent {
  low: number;
  high: number;
  lowAt: number;
  highAt: number;
  notFinite: number;
}

/** The rows or columns of a heat map, or the places of bars. */
export interface Bands {
  count: number;
  names: Names;
}

interface Values {
  values: Float64Array;
  extent: Extent;
}

/** The event's data of one kind, with the parts that are unpacked in place of its own. */
type Unpacked<Kind, Parts> = Omit<Extract<PlotData, { kind: Kind }>, keyof Parts> & Parts;
export type Series = Values & { name: string };
export type Heatmap = Unpacked<"heatmap", Values & { rows: Bands; columns: Bands }>;
export type Lines = Unpacked<"lines", { series: Series[]; x: Float64Array }>;
export type Bars = Unpacked<"bars", { series: Series[]; places: Bands }>;
export type Plot = Heatmap | Lines | Bars;

export const nameOf = ({ names }: Bands, index: number) => names?.[index] ?? String(index);

export function unpackPlot(data: PlotData): Plot {
  if (data.kind === "heatmap") {
    const rows = { count: data.shape[0], names: data.rows };
    const columns = { count: data.shape[1], names: data.columns };
    return { ...data, ...measured(data.values), rows, columns };
  }
  const series = data.series.map(({ name, values }) => ({ name, ...measured(values) }));
  const count = Math.max(...series.map(({ values }) => values.length));
  if (data.kind === "bars") return { ...data, series, places: { count, names: data.labels } };
  const x = data.x ? unpack(data.x) : new Float64Array(count).map((_, index) => index);
  return { ...data, series, x };
}

function measured(packed: Packed): Values {
  const values = unpack(packed);
  return { values, extent: extentOf(values) };
}

export function extentOf(values: Float64Array): Extent {
  let [low, high, lowAt, highAt, notFinite] = [Infinity, -Infinity, -1, -1, 0];
  for (let i = 0; i < values.length; i++) {
    const value = values[i] as number;
    if (!Number.isFinite(value)) {
      notFinite++;
      continue;
    }
    if (value < low) {
      low = value;
      lowAt = i;
    }
    if (value > high) {
      high = value;
      highAt = i;
    }
  }
  return { low, high, lowAt, highAt, notFinite };
}

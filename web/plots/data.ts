/** A plot's data as the charts read it: numbers unpacked, and their extremes found in one pass. */

import { unpack } from "../python/base64";
import type { Names, Series as PackedSeries, PlotData } from "../python/protocol";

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

export interface Series {
  name: string;
  values: Float64Array;
  extent: Extent;
}

type Words = Pick<PlotData, "title" | "xlabel" | "ylabel">;
export type Heatmap = Words & {
  kind: "heatmap";
  values: Float64Array;
  texts: string[] | null;
  extent: Extent;
  rows: Bands;
  columns: Bands;
  limits: [low: number | null, high: number | null];
};
export type Lines = Words & { kind: "lines"; series: Series[]; x: Float64Array; log: boolean };
export type Bars = Words & { kind: "bars"; series: Series[]; places: Bands };
export type Plot = Heatmap | Lines | Bars;

export const nameOf = ({ names }: Bands, index: number) => names?.[index] ?? String(index);

export function unpackPlot(data: PlotData): Plot {
  if (data.kind === "heatmap") {
    const values = unpack(data.values);
    const rows = { count: data.shape[0], names: data.rows };
    const columns = { count: data.shape[1], names: data.columns };
    return { ...data, values, extent: extentOf(values), rows, columns };
  }
  const series = data.series.map(unpackSeries);
  const count = Math.max(...series.map(({ values }) => values.length));
  if (data.kind === "bars") return { ...data, series, places: { count, names: data.labels } };
  const x = data.x ? unpack(data.x) : new Float64Array(count).map((_, index) => index);
  return { ...data, series, x };
}

function unpackSeries({ name, values: packed }: PackedSeries): Series {
  const values = unpack(packed);
  return { name, values, extent: extentOf(values) };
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

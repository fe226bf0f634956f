/** A histogram. Several series are translucent outlines, so that each shows through the others. */

import { counted } from "../dom";
import {
  axes,
  between,
  type Chart,
  clamp,
  type Place,
  seriesColour,
  seriesDashes,
  seriesFrame,
  seriesLegend,
  short,
  svgElement,
} from "./chart";
import { extentOf, type Histogram } from "./data";
import { describeBin, digitsFor, format } from "./text-alternative";

export function histogram(data: Histogram, width: number): Chart {
  const { series, edges, log } = data;
  const [start, end] = [edges[0] as number, edges.at(-1) as number];
  const above0 = series.map(({ values }) => extentOf(values.filter((value) => value > 0)));
  const top = Math.max(0, ...above0.map(({ high }) => high)) || 1;
  const bottom = log ? Math.min(top, ...above0.map(({ low }) => low)) / 2 : 0;
  const areCounts = series.every(({ values }) => values.every(Number.isInteger));
  const areWhole = edges.every((edge, i) => edge === start + i && Number.isInteger(edge + 0.5));
  const { svg, toX, toY } = axes({
    ...seriesFrame(width, 42),
    x: {
      type: "linear",
      ...between(start, end),
      label: data.xlabel,
      tickFormat: (value: number) =>
        areWhole && value % 1 ? "" : format(value, digitsFor(start, end)),
      tickSize: areWhole ? 0 : 6,
    },
    y: {
      ...between(bottom, top),
      grid: true,
      tickFormat: (value: number) => (areCounts && value % 1 ? "" : format(value)),
      ...(log
        ? { label: `${data.ylabel} (log scale)`, type: "log", ticks: 3 }
        : { label: data.ylabel, type: "linear", ticks: areCounts ? Math.min(top, 6) : 6 }),
    },
  });

  const xs = Array.from(edges, (edge) => short(toX(edge)));
  const ground = toY(bottom);
  // A bin with something in it never looks empty.
  const heightOf = (value = 0) => (value > 0 ? short(Math.min(toY(value), ground - 1)) : ground);
  const lookOf = (row: number) => ({
    fill: seriesColour(row),
    "fill-opacity": series.length > 1 ? 0.22 : 0.55,
    stroke: seriesColour(row),
    "stroke-width": 1.5,
    "stroke-dasharray": seriesDashes(row),
  });
  const isDivided = series.length === 1 && width / edges.length > 6;
  for (const [row, { values }] of series.entries()) {
    const steps = Array.from(values, (value, bin) => `V${heightOf(value)}H${xs[bin + 1]}`);
    const d = `M${xs[0]},${ground}${steps.join(isDivided ? `V${ground}` : "")}V${ground}`;
    svg.append(svgElement("path", { class: "plot-bins", d, ...lookOf(row) }));
  }

  const yOf = ([row, bin]: Place) => heightOf(series[row]?.values[bin]);
  const last: Place = [series.length - 1, edges.length - 2];
  return {
    svg,
    legend: seriesLegend(series, (row) =>
      svgElement("rect", { x: 3, width: 22, height: 10, ...lookOf(row) }),
    ),
    note: data.left_out
      ? `Left out as nan, inf or outside the bins: ${counted(data.left_out, "value")}.`
      : "",
    last,
    placeAt(x, y) {
      const bin = clamp(xs.filter((edge) => edge <= x).length - 1, 0, last[1]);
      const distances = series.map((_, row) => Math.abs(yOf([row, bin]) - y));
      return [distances.indexOf(Math.min(...distances)), bin];
    },
    boxOf(place) {
      const [x = 0, right = 0] = xs.slice(place[1]);
      return { x, y: yOf(place), width: right - x, height: ground - yOf(place) };
    },
    describe: ([row, bin]) =>
      `${data.xlabel} ${describeBin(data, bin)}, ${series[row]?.name}: ${format(series[row]?.values[bin], 6)}`,
  };
}

/** A chart of bars. Each series is one path. */

import {
  axes,
  type Box,
  bandAxis,
  between,
  type Chart,
  clamp,
  type Place,
  seriesColour,
  seriesFrame,
  seriesLegend,
  short,
  svgElement,
} from "./chart";
import { type Bars, nameOf } from "./data";
import { format } from "./text-alternative";

/** The part of each place that its bars fill. */
const FILLED = 0.82;

export function bars(data: Bars, width: number): Chart {
  const { series, places } = data;
  const { marginLeft, marginRight } = seriesFrame(width, 0);
  const room = width - marginLeft - marginRight;
  const { axis, margin } = bandAxis(places, data.xlabel, room, true);
  const low = Math.min(0, ...series.map(({ extent }) => extent.low));
  const high = Math.max(0, ...series.map(({ extent }) => extent.high));
  const { svg, toY } = axes({
    ...seriesFrame(width, margin),
    x: axis,
    y: {
      type: "linear",
      ...between(low, low < high ? high : 1),
      label: data.ylabel,
      grid: true,
      tickFormat: (value: number) => format(value),
    },
  });

  const each = room / places.count;
  const step = (each * FILLED) / series.length;
  const left = marginLeft + (each * (1 - FILLED)) / 2;
  const zero = toY(0);
  function boxOf([row, column]: Place): Box {
    const value = series[row]?.values[column] ?? 0;
    const y = Number.isFinite(value) ? toY(value) : zero;
    const x = left + column * each + (row + 0.025) * step;
    return { x, y: Math.min(y, zero), width: step * 0.95, height: Math.abs(y - zero) };
  }
  for (const [row, { values }] of series.entries()) {
    const d = Array.from(values, (_, column) => rectangle(boxOf([row, column]))).join("");
    svg.append(svgElement("path", { class: "plot-bars", d, fill: seriesColour(row) }));
  }
  svg.append(svgElement("path", { d: `M${marginLeft},${zero}h${room}`, stroke: "currentColor" }));

  return {
    svg,
    legend: seriesLegend(series, (index) =>
      svgElement("rect", { x: 12, width: 14, height: 10, fill: seriesColour(index) }),
    ),
    last: [series.length - 1, places.count - 1],
    placeAt(x) {
      const column = clamp(Math.floor((x - marginLeft) / each), 0, places.count - 1);
      return [clamp(Math.floor((x - left - column * each) / step), 0, series.length - 1), column];
    },
    boxOf,
    describe: ([row, column]) =>
      `${data.xlabel} ${nameOf(places, column)}, ${series[row]?.name}: ${format(series[row]?.values[column], 6)}`,
  };
}

const rectangle = ({ x, y, width, height }: Box) =>
  `M${short(x)},${short(y)}h${short(width)}v${short(height)}h${-short(width)}z`;

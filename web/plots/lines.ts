/** A chart of lines. */

import {
  axes,
  between,
  type Chart,
  type Place,
  seriesColour,
  seriesDashes,
  seriesFrame,
  seriesLegend,
  svgElement,
} from "./chart";
import { extentOf, type Lines } from "./data";
import { downsample } from "./downsample";
import { format } from "./text-alternative";

const MAX_DOTTED = 16;
/** A line this many times as long as the chart is wide is a band of noise. */
const DENSE = 30;
/** A covered line is drawn wide and pale, so that it shows on both sides of the one above it. */
const BAND = { "stroke-width": 8, "stroke-opacity": 0.5 };

export function lines(data: Lines, width: number): Chart {
  const { series, x, log } = data;
  const frame = seriesFrame(width, 42);
  const [across, whole] = [extentOf(x), x.every(Number.isInteger)];
  const { svg, toX, toY } = axes({
    ...frame,
    x: {
      type: "linear",
      ...(across.lowAt < 0 ? between(0, 1) : between(across.low, across.high)),
      label: data.xlabel,
      tickFormat: (value: number) => (whole && value % 1 ? "" : format(value, 6)),
    },
    y: {
      grid: true,
      ...between(...heights(data)),
      tickFormat: (value: number) => format(value),
      ...(log
        ? { label: `${data.ylabel} (log scale)`, type: "log", ticks: 5 }
        : { label: data.ylabel, type: "linear" }),
    },
  });

  // Where each point is drawn. One that cannot be drawn has NaN.
  const xs = x.map((value) => (Number.isFinite(value) ? toX(value) : NaN));
  const ys = series.map(({ values }) =>
    values.map((value) => (Number.isFinite(value) && (!log || value > 0) ? toY(value) : NaN)),
  );
  const strokes = ys.map((each, index) => {
    const { paths, length } = downsample(xs, each);
    const dense = length > DENSE * width; // dashes cannot be seen there, and are slow to paint
    const stroke = {
      fill: "none",
      stroke: seriesColour(index),
      "stroke-width": dense ? 1 : 2,
      "stroke-dasharray": dense ? "none" : seriesDashes(index),
      "stroke-linejoin": dense ? "bevel" : "round",
      "stroke-linecap": dense ? "butt" : "round",
      ...(!dense && isCovered(ys, index) && BAND),
    };
    const drawn = paths.map((d) => svgElement("path", { d }));
    svg.append(
      svgElement("g", { class: "plot-line", ...stroke }, ...drawn),
      ...dots(xs, each, index),
    );
    return stroke;
  });

  return {
    svg,
    legend: seriesLegend(series, (index) =>
      svgElement("path", { ...strokes[index], d: "M1 5h24", "stroke-width": 2 }),
    ),
    last: [series.length - 1, x.length - 1],
    placeAt: (x, y) => nearest(xs, ys, x, y),
    boxOf: ([row, column]) => ({
      x: xs[column] || frame.marginLeft,
      y: ys[row]?.[column] || frame.marginTop,
      width: 0,
      height: 0,
    }),
    describe: ([row, column]) =>
      `${data.xlabel} ${format(x[column], 6)}, ${series[row]?.name}: ${format(series[row]?.values[column], 6)}`,
  };
}

/** A range wide enough that a flat line looks flat, and its rounding error does not fill the plot. */
function heights({ series, log }: Lines): [number, number] {
  const extents = series.map(({ values, extent }) =>
    log && extent.low <= 0 ? extentOf(values.filter((value) => value > 0)) : extent,
  );
  const low = Math.min(...extents.map((extent) => extent.low));
  const high = Math.max(...extents.map((extent) => extent.high));
  if (low > high) return log ? [1, 10] : [0, 1]; // nothing can be drawn
  if (log) {
    const room = Math.sqrt(Math.max(1, 10 * (low / high))); // at least one factor of ten in all
    return [low / room, high * room];
  }
  const room = high - low > 1e-3 * Math.abs(high) ? 0 : Math.abs(high) / 10 || 1;
  return [low - room, high + room];
}

/** Whether a later line would hide this one, all along. `ys` has each line's heights in pixels. */
function isCovered(ys: Float64Array[], index: number): boolean {
  const line = ys[index] as Float64Array;
  const covers = (later: Float64Array) =>
    line.every((y, i) => Number.isNaN(y) || Math.abs(y - (later[i] ?? NaN)) < 1);
  return ys.slice(index + 1).some(covers);
}

function dots(xs: Float64Array, ys: Float64Array, series: number): SVGElement[] {
  if (ys.length > MAX_DOTTED) return [];
  return [...ys].flatMap((cy, index) => {
    const cx = xs[index] as number;
    const dot = { cx, cy, r: 2.5, fill: seriesColour(series) };
    return Number.isFinite(cx + cy) ? [svgElement("circle", dot)] : [];
  });
}

/** Distance across counts for more, so that a pointer moving sideways follows a line. */
function nearest(xs: Float64Array, ys: Float64Array[], x: number, y: number): Place {
  let [least, found]: [number, Place] = [Infinity, [0, 0]];
  for (const [row, each] of ys.entries()) {
    for (let column = 0; column < each.length; column++) {
      const distance =
        (4 * ((xs[column] as number) - x)) ** 2 + ((each[column] as number) - y) ** 2;
      if (distance < least) [least, found] = [distance, [row, column]];
    }
  }
  return found;
}

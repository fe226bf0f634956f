/** A heat map. A small one is squares with their numbers or texts in them, and a large one a canvas. */

import { legend, scale } from "@observablehq/plot";
import {
  axes,
  type Box,
  bandAxis,
  between,
  type Chart,
  clamp,
  longestName,
  type Place,
  STYLE,
  svgElement,
} from "./chart";
import type { Heatmap } from "./data";
import { type Colours, NOT_FINITE, paint } from "./pixels";
import { describeSquare, format, squareContent } from "./text-alternative";
import { FONT_SIZE, leftEdge, textGrid } from "./text-grid";

const MAX_SVG_SQUARES = 500;

export function heatmap(data: Heatmap, room: number): Chart {
  const { values, texts, rows, columns } = data;
  const large = !texts && values.length > MAX_SVG_SQUARES;
  const marginLeft = longestName(rows) + 32;
  const grid = texts && textGrid(texts, columns, data.xlabel, room - marginLeft - 8);
  let across = grid?.across ?? Math.min(48, (room - marginLeft - 8) / columns.count);
  let down = grid?.down ?? Math.min(Math.max(across, 16), 36, (large ? 512 : 420) / rows.count);
  if (large && rows.count === columns.count) across = down = Math.min(across, down);
  const top = grid?.x.margin ?? 4;
  const area = { x: marginLeft, y: top, width: across * columns.count, height: down * rows.count };
  const x = grid?.x ?? bandAxis(columns, data.xlabel, area.width, true);
  const { svg } = axes({
    width: marginLeft + area.width + 8,
    height: area.y + area.height + x.margin,
    marginTop: area.y,
    marginRight: 8,
    marginLeft,
    marginBottom: x.margin,
    x: x.axis,
    y: bandAxis(rows, data.ylabel, area.height, false).axis,
    ...(grid && { style: { ...STYLE, fontSize: `${FONT_SIZE}px` } }),
  });
  const pinned = grid?.scrolls ? leftEdge(svg, marginLeft) : undefined;

  const placeOf = (index: number): Place => [
    Math.floor(index / columns.count),
    index % columns.count,
  ];
  const boxOf = ([row, column]: Place): Box => ({
    x: area.x + column * across,
    y: area.y + row * down,
    width: across,
    height: down,
  });
  const colours = colourScale(data);
  const showsValues = !texts && !large && across >= 32 && down >= 16;
  const pixels = large ? paint(data, colours, area) : undefined;
  if (!pixels) {
    const parts = [...values].flatMap((value, index) => {
      const label = showsValues ? brief(value) : grid?.fit(texts?.[index] ?? "");
      return square(value, boxOf(placeOf(index)), colours, label);
    });
    svg.append(svgElement("g", { class: "heat", "font-size": FONT_SIZE }, ...parts));
  }

  return {
    svg,
    legend: colourLegend(colours),
    overlays: pixels && [{ canvas: pixels.canvas, box: area }],
    pinned,
    showsValues,
    last: [rows.count - 1, columns.count - 1],
    placeAt(x, y) {
      const row = clamp(Math.floor((y - area.y) / down), 0, rows.count - 1);
      const column = clamp(Math.floor((x - area.x) / across), 0, columns.count - 1);
      return pixels ? placeOf(pixels.shownFor(row, column)) : [row, column];
    },
    boxOf,
    describe([row, column]) {
      const index = row * columns.count + column;
      return `${describeSquare(data, index)}: ${squareContent(data, index, 6)}`;
    },
  };
}

/** Blues from the low end, or, if that is negative, blue to red with 0 in the middle. */
function colourScale({ limits, extent }: Heatmap): Colours {
  const least = limits[0] ?? Math.min(0, extent.low);
  const high = Math.max(-least, limits[1] ?? extent.high, 0) || 1;
  const signed = least < 0;
  const low = signed ? -high : least < high ? least : 0;
  const scheme = signed ? "BuRd" : "Blues";
  const shade = scale({ color: { type: "linear", scheme, domain: [0, 1], clamp: true } }).apply;
  return { low, high, signed, scheme, shade };
}

function colourLegend({ low, high, scheme }: Colours): Element {
  const color = { type: "linear" as const, scheme, ...between(low, high) };
  return legend({
    color,
    width: 200,
    ticks: 4,
    tickFormat: (value) => format(value),
    style: STYLE,
  });
}

function square(value: number, box: Box, colours: Colours, label?: string): SVGElement[] {
  const { low, high, signed, shade } = colours;
  const finite = Number.isFinite(value);
  const depth = signed ? Math.abs(value) / high : (value - low) / (high - low);
  const gap = box.width > 12 && box.height > 12 ? 1 : 0;
  const rect = svgElement("rect", {
    x: box.x + gap / 2,
    y: box.y + gap / 2,
    width: box.width - gap,
    height: box.height - gap,
    fill: finite ? shade(signed ? 0.5 + value / high / 2 : depth) : NOT_FINITE,
    "shape-rendering": "crispEdges",
  });
  if (!label) return [rect];
  const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2, dy: "0.32em" };
  const ground = !finite || depth < 0.53 ? "pale" : depth < 0.66 ? "middling" : "deep";
  return [rect, svgElement("text", { ...middle, class: `on-${ground}` }, label)];
}

const brief = (value: number) =>
  Math.abs(value) < 1000 && !Number.isInteger(value)
    ? value.toFixed(Math.abs(value) < 10 ? 2 : 0).replace("-0.00", "0.00")
    : format(value);

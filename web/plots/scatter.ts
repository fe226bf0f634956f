/** A scatter plot. Each group has a colour and a shape, and the points' names are written where they fit. */

import { counted } from "../dom";
import {
  axes,
  type Box,
  between,
  CHARACTER,
  type Chart,
  clip,
  seriesColour,
  seriesFrame,
  seriesLegend,
  short,
  svgElement,
} from "./chart";
import { type Extent, notDrawn, type Scatter } from "./data";
import { digitsFor, format, groupName, pointName } from "./text-alternative";

/** Paths around the current point, of about equal area: a circle, a square, and so on. */
const SHAPES = [
  (r: number) => `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`,
  (r: number) => `m${-0.9 * r},${-0.9 * r}h${1.8 * r}v${1.8 * r}h${-1.8 * r}z`,
  (r: number) => `m0,${-1.3 * r}l${1.25 * r},${2.2 * r}h${-2.5 * r}z`,
  (r: number) =>
    `m0,${-1.3 * r}l${1.2 * r},${1.3 * r}l${-1.2 * r},${1.3 * r}l${-1.2 * r},${-1.3 * r}z`,
  (r: number) => `m0,${1.3 * r}l${1.25 * r},${-2.2 * r}h${-2.5 * r}z`,
];
/** Where translucent paths overlap they darken, which shows density. One path's own parts do not. */
const LAYERS = 8;
const MAX_NAMES = 300; // that are tried, since each is compared with all the others
const LINE = 13;
const TINY = 1e-300; // the library cannot find ticks for a narrower range

interface Point {
  index: number;
  x: number;
  y: number;
}

export function scatter(data: Scatter, width: number): Chart {
  const frame = { ...seriesFrame(width, 42), height: Math.max(280, width * 0.66) };
  const { svg, toX, toY } = axes({
    ...frame,
    x: { ...axis(data.x.extent, data.xlabel), ticks: width / 90 },
    y: axis(data.y.extent, data.ylabel),
  });
  const all = Array.from(data.x.values, (x, index) => {
    const y = data.y.values[index] as number;
    const isDrawn = Number.isFinite(x) && Number.isFinite(y);
    return { index, x: isDrawn ? toX(x) : Infinity, y: isDrawn ? toY(y) : Infinity };
  });
  const drawn = all.filter(({ x }) => x < Infinity);
  const radius = drawn.length > 2000 ? 1.5 : drawn.length > 200 ? 2.5 : 4;
  const opacity = drawn.length > 200 ? 0.5 : 0.85;
  const shapes = data.groups.map((_, group) => shapeOf(group, radius));
  // Layer by layer, so that no group lies wholly over another.
  for (let layer = 0; layer < LAYERS; layer++) {
    const paths = data.groups.map(() => "");
    for (const { index, x, y } of drawn.filter((_, i) => i % LAYERS === layer)) {
      const group = data.group_of[index] as number;
      paths[group] += `M${short(x)},${short(y)}${shapes[group]}`;
    }
    for (const [group, d] of paths.entries())
      if (d)
        svg.append(
          svgElement("path", { class: "plot-points", d, fill: seriesColour(group), opacity }),
        );
  }
  const room = {
    x: frame.marginLeft,
    y: frame.marginTop - 8,
    width: width - frame.marginLeft,
    height: frame.height - frame.marginTop - frame.marginBottom + 8,
  };
  const names = data.labels ? placeNames(drawn, data.labels, room, radius) : [];
  svg.append(svgElement("g", { class: "plot-names" }, ...names));

  const [missing, unnamed] = [
    notDrawn(data),
    drawn.filter(({ index }) => data.labels?.[index]).length - names.length,
  ];
  const ordered = [...all].sort((a, b) => a.x - b.x || 0); // the arrow keys go from left to right
  const at = (column: number) => ordered[column] as Point;
  return {
    svg,
    legend: seriesLegend(
      data.groups.map((name) => ({ name })),
      (group) => svgElement("path", { d: `M20,5${shapeOf(group, 4)}`, fill: seriesColour(group) }),
    ),
    note: [
      missing ? `Left out for nan or inf: ${counted(missing, "point")}.` : "",
      unnamed ? `No room for ${counted(unnamed, "name")}: point, tap or use the arrow keys.` : "",
    ]
      .join(" ")
      .trim(),
    last: [0, ordered.length - 1],
    placeAt(x, y) {
      const distances = ordered.map((point) => Math.hypot(point.x - x, point.y - y));
      return [0, distances.indexOf(Math.min(...distances))];
    },
    boxOf: ([, column]) =>
      at(column).x < Infinity ? around(at(column), radius) : { ...room, width: 0, height: 0 },
    describe([, column]) {
      const { index } = at(column);
      const group = data.groups.length > 1 ? ` (${groupName(data, index)})` : "";
      const [x, y] = [data.x, data.y].map(({ values }) => format(values[index], 6));
      return `${pointName(data, index)}${group}: ${data.xlabel} ${x}, ${data.ylabel} ${y}`;
    },
  };
}

const shapeOf = (group: number, radius: number) =>
  (SHAPES[group % SHAPES.length]?.(radius) ?? "").replace(
    /\d+\.\d+/g,
    (n) => `${short(Number(n))}`,
  );

/** With a margin, so that no point sits on the frame. */
function axis({ low, high, lowAt }: Extent, label: string) {
  const [from, to] = lowAt < 0 ? [0, 1] : [low, high];
  const isFlat = to - from <= 1e-12 * Math.abs(to) + TINY;
  const margin = isFlat ? Math.max(Math.abs(to) / 10, 1) : to / 16 - from / 16;
  const digits = digitsFor(from - margin, to + margin);
  const tickFormat = (value: number) => format(value, digits);
  return {
    type: "linear" as const,
    ...between(from - margin, to + margin),
    label,
    grid: true,
    tickFormat,
  };
}

const around = ({ x, y }: Point, r: number): Box => ({
  x: x - r,
  y: y - r,
  width: 2 * r,
  height: 2 * r,
});

const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

const holds = (outer: Box, { x, y, width, height }: Box) =>
  x >= outer.x &&
  y >= outer.y &&
  x + width <= outer.x + outer.width &&
  y + height <= outer.y + outer.height;

/** Each name takes the first side of its point where it covers no other name or named point. */
function placeNames(points: Point[], labels: string[], room: Box, radius: number): SVGElement[] {
  const named = points.filter(({ index }) => labels[index]).slice(0, MAX_NAMES);
  const taken = named.map((point) => around(point, radius));
  return named.flatMap(({ index, x, y }) => {
    const text = clip(labels[index] as string);
    const [width, gap] = [text.length * (CHARACTER - 0.5), radius + 2];
    const [left, right, above, below] = [x - gap - width, x + gap, y - gap - LINE, y + gap];
    const [middle, level] = [x - width / 2, y - LINE / 2];
    const corners = [
      [right, level],
      [left, level],
      [middle, above],
      [middle, below],
      [x, above],
      [x, below],
      [x - width, above],
      [x - width, below],
    ] as const;
    const box = corners
      .map(([x, y]) => ({ x, y, width, height: LINE }))
      .find((each) => holds(room, each) && !taken.some((other) => overlap(each, other)));
    if (!box) return [];
    taken.push(box);
    // Against its point, since the width is an estimate.
    const side = box.x >= x ? 0 : box.x === middle ? 1 : 2;
    const place = { x: box.x + (side * width) / 2, y: box.y + LINE / 2, dy: "0.32em" };
    return svgElement(
      "text",
      { ...place, "text-anchor": ["start", "middle", "end"][side] as string },
      text,
    );
  });
}

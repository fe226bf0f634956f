/** Draw one graph as SVG. Colours come from the style sheet, so it follows the theme. */

import { type Markup, round, tag } from "../markup";
import { drawDial } from "./dial";
import type { Edge, Graph, Grid } from "./graph";
import { type Box, type Link, layOut } from "./layout";
import { gridMetrics, LINE_HEIGHT, SMALL_CHARACTER, textWidth } from "./measure";
import { type Point, pathThrough, type Route, route } from "./route";
import { describeEdge, oneLine } from "./text-alternative";

export interface Options {
  /** The way from the page to the lessons, for nodes that link to one. */
  lessons?: string;
  /** Whether edges can be focused too, as in a trace, where each carries a tensor. */
  selectableEdges?: boolean;
}

const [THINNEST, WIDEST] = [0.8, 9]; // of an arrow with a size

type Routed = Link & Route;
/** The top left corner and the bottom right one. */
type Extent = [Point, Point];

const corners = ({ x, y, width, height }: Box): Extent => [
  [x - width / 2, y - height / 2],
  [x + width / 2, y + height / 2],
];

function extentOf(points: Point[], margin: number): Extent {
  const [xs, ys] = [points.map((p) => p[0]), points.map((p) => p[1])];
  return [
    [Math.min(...xs) - margin, Math.min(...ys) - margin],
    [Math.max(...xs) + margin, Math.max(...ys) + margin],
  ];
}

function labelEnds({ edge, label }: Routed): Point[] {
  if (!edge.label) return [];
  const [x, y] = label.at;
  const width = label.upright ? 12 : edge.label.length * SMALL_CHARACTER;
  const left = x - { start: 0, middle: width / 2, end: width }[label.anchor];
  return [left, left + width].map((end) => [end, y]);
}

export function drawGraph(graph: Graph, options: Options): Markup {
  const layout = layOut(graph);
  // Residual arrows go underneath, so that the stretch they share with the main path stays solid.
  const routed = layout.links
    .map((link) => ({ ...link, ...route(link, layout) }))
    .sort((a, b) => Number(b.edge.residual) - Number(a.edge.residual));
  const frames = graph.groups.map((group) => frameOf(group, layout.boxes, routed));
  const everything = [
    ...layout.boxes.flatMap(corners),
    ...routed.flatMap((link) => [...link.points, ...labelEnds(link)]),
    ...frames.flatMap(({ extent }) => extent),
  ];
  const [left = 0, top = 0, right = 0, bottom = 0] = extentOf(everything, 6).flat().map(Math.round);
  const [width, height] = [right - left, bottom - top];
  return tag(
    "svg",
    {
      viewBox: `${left} ${top} ${width} ${height}`,
      width,
      height,
      style: `min-width:${Math.round(width * 0.68)}px`,
      role: "group",
      "aria-label": graph.title,
    },
    ...frames.map(({ outline }) => outline),
    ...routed.map((link) => drawEdge(link, graph, options)),
    ...frames.map(({ title }) => title),
    ...layout.boxes.map((box) => drawNode(box, options)),
  );
}

/** Its outline goes under the edges, and its title over them. */
function frameOf({ label, nodes }: Graph["groups"][number], boxes: Box[], links: Routed[]) {
  const inside = boxes.filter((box) => nodes.includes(box.node.id));
  const reach = links
    .filter((link) => inside.includes(link.to) && link.from.column === link.to.column)
    .flatMap((link): Point[] => {
      const ends = inside.includes(link.from) || link.lane ? labelEnds(link) : [];
      const xs = [...ends.map(([x]) => x), link.lane?.x ?? link.to.x];
      return xs.map((x) => [x, link.to.y]);
    });
  const [[x, top], [right, bottom]] = extentOf([...inside.flatMap(corners), ...reach], 11);
  const [y, end] = [top - 23, Math.max(right, x + textWidth(label) + 12)];
  return {
    extent: [[x, y] as Point, [end, bottom] as Point],
    outline: tag("rect", { class: "frame", x, y, width: end - x, height: bottom - y, rx: 12 }),
    title: tag("text", { class: "frame-label", x: x + 10, y: y + 14 }, label),
  };
}

/** Undefined for an edge with no size, whose width comes from the style sheet. */
function widthOf({ size }: Edge, { edges }: Graph): number | undefined {
  if (size === null) return undefined;
  const largest = Math.max(...edges.map((edge) => edge.size ?? 0));
  return Math.max(THINNEST, (WIDEST * size) / (largest || 1));
}

function drawEdge(link: Routed, graph: Graph, options: Options): Markup {
  const { edge, label } = link;
  const points = graph.backward ? link.points.toReversed() : link.points;
  const [from, to] = graph.backward ? [link.to, link.from] : [link.from, link.to];
  const width = widthOf(edge, graph);
  const head = Math.max(8, 6 + (width ?? 0)); // the arrowhead's length
  const wing = head * 0.5625;
  const [[x, y], [px, py]] = [points.at(-1) as Point, points.at(-2) as Point];
  const [dx, dy] = [Math.sign(x - px), Math.sign(y - py)];
  const d = pathThrough([...points.slice(0, -1), [x - dx * (head - 2), y - dy * (head - 2)]]);
  const about = describeEdge(edge, from.node, to.node, graph.backward);
  const focusable = edge.residual || options.selectableEdges;
  const [lx, ly] = label.at;
  return tag(
    "g",
    {
      class: "edge",
      style: width !== undefined && `--width:${round(width)}px`,
      "data-edge": edge.residual ? "residual" : "flow",
      "data-from": edge.source,
      "data-to": edge.target,
      "data-about": about,
      ...(focusable
        ? { tabindex: 0, role: "img", "aria-label": about }
        : { "aria-hidden": "true" }),
    },
    tag("path", { class: "reach", d }),
    tag("path", { class: "line", d }),
    tag("path", {
      class: "head",
      d: `M${round(x)} ${round(y)}l${round(-head * dx - wing * dy)} ${round(-head * dy - wing * dx)}l${round(2 * wing * dy)} ${round(2 * wing * dx)}z`,
    }),
    tag(
      "text",
      {
        transform: `translate(${Math.round(lx)} ${Math.round(ly)})${label.upright ? " rotate(90)" : ""}`,
        "text-anchor": label.anchor,
      },
      edge.label,
    ),
  );
}

function drawNode(box: Box, options: Options): Markup {
  const { node, x, y, width, height } = box;
  const lines = node.kind === "add" ? ["+"] : node.label.split("\n");
  const top = y - height / 2;
  const isJunction = node.kind === "add" || node.kind === "fork";
  const firstLine = isJunction ? y - 1 : top + LINE_HEIGHT;
  const pill = isJunction || (node.kind === "data" && !node.grid);
  const href = node.lesson && options.lessons !== undefined && `${options.lessons}${node.lesson}/`;
  const about = `${oneLine(node.label)}: ${node.about}`;
  return tag(
    href ? "a" : "g",
    {
      class: `node kind-${node.kind}${node.marked ? " marked" : ""}`,
      "data-node": node.id,
      "data-about": about,
      "aria-label": about,
      // The theme rewrites every plain `href` when it swaps pages, and an SVG link's is read-only.
      tabindex: 0, // on a link too, or a panel of links that scrolls fails the accessibility audit
      ...(href ? { "xlink:href": href } : { role: "img" }),
    },
    tag("rect", { class: "box", x: x - width / 2, y: top, width, height, rx: pill ? 16 : 7 }),
    ...lines.map((line, i) =>
      tag("text", { class: "label", x, y: firstLine + i * LINE_HEIGHT }, line),
    ),
    ...(node.grid ? drawGrid(node.grid, x, top + lines.length * LINE_HEIGHT + 12) : []),
  );
}

function drawGrid(grid: Grid, centre: number, top: number): Markup[] {
  const metrics = gridMetrics(grid);
  const { width, height } = metrics.square;
  const x = (column: number) => centre - (metrics.width - metrics.left) / 2 + column * width;
  const y = (row: number) => top + metrics.top + row * height;
  const text = (words: string, column: number, row: number) =>
    tag("text", { class: "small", x: x(column + 0.5), y: y(row + 0.5) }, words);
  return [
    ...grid.tones.flatMap((tones, row) =>
      tones.map((tone, column) => {
        const dial = grid.dials?.[row]?.[column];
        return dial
          ? drawDial(dial, tone, [x(column + 0.5), y(row + 0.5)])
          : tag("rect", { class: `square tone-${tone}`, x: x(column), y: y(row), width, height });
      }),
    ),
    ...(grid.texts ?? []).flatMap((texts, row) =>
      texts.map((words, column) => text(words, column, row)),
    ),
    ...(grid.column_labels ?? []).map((words, column) => text(words, column, -0.5 - 8.8 / height)),
    ...(grid.row_labels ?? []).map((words, row) =>
      tag("text", { class: "small row-label", x: x(0) - 5, y: y(row + 0.5) }, words),
    ),
  ];
}

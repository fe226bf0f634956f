/** Draw one graph as SVG. Colours come from the style sheet, so it follows the theme. */

import { type Markup, round, tag } from "../markup";
import { drawDial } from "./dial";
import type { Edge, Graph, Grid } from "./graph";
import { type Box, type Layout, type Link, layOut } from "./layout";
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

type Extent = [left: number, top: number, right: number, bottom: number];

const corners = ({ x, y, width, height }: Box): Point[] => [
  [x - width / 2, y - height / 2],
  [x + width / 2, y + height / 2],
];

function extentOf(points: Point[], margin: number): Extent {
  const [xs, ys] = [points.map((p) => p[0]), points.map((p) => p[1])];
  return [
    Math.min(...xs) - margin,
    Math.min(...ys) - margin,
    Math.max(...xs) + margin,
    Math.max(...ys) + margin,
  ];
}

function labelEnds({ edge }: Link, { label }: Route): Point[] {
  const [x, y] = label.at;
  const width = label.upright ? 12 : edge.label.length * SMALL_CHARACTER;
  const left = x - { start: 0, middle: width / 2, end: width }[label.anchor];
  return edge.label
    ? [
        [left, y],
        [left + width, y],
      ]
    : [];
}

export function drawGraph(graph: Graph, options: Options): Markup {
  const layout = layOut(graph);
  const routed = layout.links.map((link) => ({ link, way: route(link, layout) }));
  const frames = graph.groups.map((group) => ({ ...group, extent: frameOf(group, layout) }));
  const [left, top, right, bottom] = extentOf(
    [
      ...layout.boxes.flatMap(corners),
      ...routed.flatMap(({ link, way }) => [...way.points, ...labelEnds(link, way)]),
      ...frames.flatMap(({ extent: [l, t, r, b] }): Point[] => [
        [l, t],
        [r, b],
      ]),
    ],
    6,
  ).map(Math.round) as Extent;
  const [width, height] = [right - left, bottom - top];
  // Residual arrows go underneath, so that the stretch they share with the main path stays solid.
  const edges = routed
    .map(({ link, way }) => ({ link, markup: drawEdge(link, way, graph, options) }))
    .sort((a, b) => Number(b.link.edge.residual) - Number(a.link.edge.residual));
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
    ...frames.map(({ extent: [l, t, r, b] }) =>
      tag("rect", { class: "frame", x: l, y: t, width: r - l, height: b - t, rx: 12 }),
    ),
    ...edges.map(({ markup }) => markup),
    ...frames.map(({ label, extent }) =>
      tag("text", { class: "frame-label", x: extent[0] + 10, y: extent[1] + 14 }, label),
    ),
    ...layout.boxes.map((box) => drawNode(box, options)),
  );
}

function frameOf(group: Graph["groups"][number], layout: Layout): Extent {
  const inside = layout.boxes.filter((box) => group.nodes.includes(box.node.id));
  const reach = layout.links
    .filter((link) => inside.includes(link.to) && link.from.column === link.to.column)
    .flatMap((link): Point[] => {
      const ends =
        inside.includes(link.from) || link.lane ? labelEnds(link, route(link, layout)) : [];
      const xs = [...ends.map(([x]) => x), link.lane?.x ?? link.to.x];
      return xs.map((x) => [x, link.to.y]);
    });
  const [left, top, right, bottom] = extentOf([...inside.flatMap(corners), ...reach], 11);
  return [left, top - 23, Math.max(right, left + textWidth(group.label) + 12), bottom];
}

/** Undefined for an edge with no size, whose width comes from the style sheet. */
function widthOf({ size }: Edge, { edges }: Graph): number | undefined {
  if (size === null) return undefined;
  const largest = Math.max(...edges.map((edge) => edge.size ?? 0));
  return Math.max(THINNEST, (WIDEST * size) / (largest || 1));
}

function drawEdge(link: Link, way: Route, graph: Graph, options: Options): Markup {
  const { edge } = link;
  const { label } = way;
  const points = graph.backward ? [...way.points].reverse() : way.points;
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

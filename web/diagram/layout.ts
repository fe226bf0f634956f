/** Give every node a row, a column and a box, and every edge a way that crosses no box. */

import type { Edge, Graph, GraphNode } from "./graph";
import { SMALL_CHARACTER, sizeOf } from "./measure";

export interface Box {
  node: GraphNode;
  row: number;
  column: number;
  x: number; // the centre
  y: number;
  width: number;
  height: number;
}

/** A vertical track beside a column, for an edge that has boxes in its way. */
export interface Lane {
  column: number;
  side: 1 | -1;
  index: number;
  x: number;
}

export interface Link {
  edge: Edge;
  from: Box;
  to: Box;
  /** drop: down, then into the top. hook: down, then into the side. level: straight across. */
  way: "drop" | "hook" | "level" | "lane";
  lane?: Lane;
}

export interface Layout {
  boxes: Box[];
  links: Link[];
  rowTops: number[];
}

const ROW_GAP = 38;
const LANE_GAP = 20;

/** A link runs the way of the forward pass. In a backward graph, that is against its edge. */
export function layOut(graph: Graph): Layout {
  const forward = (edge: Edge) =>
    graph.backward ? { ...edge, source: edge.target, target: edge.source } : edge;
  const boxes = assignCells({ ...graph, edges: graph.edges.map(forward) });
  const byId = new Map(boxes.map((box) => [box.node.id, box]));
  const links = graph.edges.map((edge) => {
    const { source, target } = forward(edge);
    return chooseWay(edge, byId.get(source) as Box, byId.get(target) as Box, boxes);
  });
  assignLanes(links, boxes);
  placeColumns(boxes, links, graph.groups.length > 0);
  return { boxes, links, rowTops: placeRows(graph, boxes, links) };
}

function assignCells({ nodes, edges, title }: Graph): Box[] {
  const feeders = (id: string) => edges.filter((e) => e.target === id).map((e) => e.source);
  const rows = new Map(nodes.flatMap((n) => (n.row === null ? [] : [[n.id, n.row] as const])));
  const rowOf = (id: string, depth = 0): number => {
    if (depth > nodes.length)
      throw new Error(`the graph "${title}" has a loop: give its nodes rows`);
    if (!rows.has(id))
      rows.set(id, Math.max(-1, ...feeders(id).map((f) => rowOf(f, depth + 1))) + 1);
    return rows.get(id) as number;
  };
  const placed = nodes.map((node) => {
    // An input stands just above its first use, and not at the very top.
    const uses = edges.filter((e) => e.source === node.id).map((e) => rowOf(e.target));
    const floats = node.row === null && !feeders(node.id).length && uses.length;
    return { node, row: floats ? Math.max(0, Math.min(...uses) - 1) : rowOf(node.id) };
  });

  const boxes: Box[] = [];
  const pinned = (node: GraphNode) => Number(node.column !== null);
  const fed = (node: GraphNode) => Number(feeders(node.id).length > 0);
  placed.sort(
    (a, b) => a.row - b.row || pinned(b.node) - pinned(a.node) || fed(b.node) - fed(a.node),
  );
  for (const { node, row } of placed) {
    const above = boxes.filter((box) => feeders(node.id).includes(box.node.id));
    let column = node.column ?? (above.length ? Math.min(...above.map((box) => box.column)) : 0);
    while (boxes.some((box) => box.row === row && Math.abs(box.column - column) < 1)) column += 1;
    boxes.push({ node, row, column, x: 0, y: 0, ...sizeOf(node) });
  }
  return boxes;
}

const between = (value: number, a: number, b: number) =>
  value > Math.min(a, b) && value < Math.max(a, b);

function chooseWay(edge: Edge, from: Box, to: Box, boxes: Box[]): Link {
  const columnClear = (column: number, lastRow: number) =>
    !boxes.some((b) => Math.abs(b.column - column) < 1 && between(b.row, from.row, lastRow));
  const rowClear = !boxes.some(
    (b) => b.row === to.row && between(b.column, from.column, to.column),
  );
  const isAside = to.row > from.row + 1 && from.column !== to.column;
  let way: Link["way"] = "lane";
  if (to.row === from.row && rowClear) way = "level";
  else if (isAside && rowClear && columnClear(from.column, to.row + 1)) way = "hook";
  else if (to.row > from.row && columnClear(to.column, to.row)) way = "drop";
  return { edge, from, to, way };
}

function assignLanes(links: Link[], boxes: Box[]): void {
  const rightmost = Math.max(...boxes.map((box) => box.column));
  const span = ({ from, to }: Link) =>
    [Math.min(from.row, to.row), Math.max(from.row, to.row)] as const;
  const length = (link: Link) => span(link)[1] - span(link)[0];
  const done: Link[] = [];
  for (const link of links.filter((l) => l.way === "lane").sort((a, b) => length(a) - length(b))) {
    const { from, to } = link;
    const outward = to.column === 0 && rightmost > 0 ? -1 : 1;
    const side = from.column === to.column ? outward : from.column < to.column ? -1 : 1;
    const column = side > 0 ? Math.ceil(to.column) : Math.floor(to.column);
    const rivals = done.filter(
      (other) =>
        other.lane?.column === column &&
        other.lane.side === side &&
        span(other)[0] < span(link)[1] &&
        span(link)[0] < span(other)[1],
    );
    const index = Math.max(-1, ...rivals.map((other) => other.lane?.index ?? 0)) + 1;
    link.lane = { column, side, index, x: 0 };
    done.push(link);
  }
}

function placeColumns(boxes: Box[], links: Link[], framed: boolean): void {
  const lanes = links.flatMap((link) => (link.lane ? [link.lane] : []));
  const labelRoom = (link: Link) => link.edge.label.length * SMALL_CHARACTER;
  const centres: number[] = [];
  let x = 0;
  for (let column = 0; column <= Math.ceil(Math.max(...boxes.map((b) => b.column))); column++) {
    const beside = lanes.filter((lane) => lane.column === column);
    const room = (side: number) =>
      LANE_GAP * Math.max(0, ...beside.filter((l) => l.side === side).map((l) => l.index + 1));
    const here = boxes.filter((b) => Math.abs(b.column - column) < 1);
    // A box that stands between two columns needs half its room from each.
    const half = Math.max(20, ...here.map((b) => b.width / (b.column === column ? 2 : 4)));
    const centre = x + room(-1) + half;
    centres.push(centre);
    for (const lane of beside) lane.x = centre + lane.side * (half + LANE_GAP * (lane.index + 1));
    const level = links.filter(
      (l) => l.way === "level" && between(column + 0.5, l.from.column, l.to.column),
    );
    x =
      centre + half + room(1) + Math.max(framed ? 36 : 14, ...level.map((l) => labelRoom(l) + 30));
  }
  for (const box of boxes) {
    box.x = ((centres[Math.floor(box.column)] ?? 0) + (centres[Math.ceil(box.column)] ?? 0)) / 2;
  }
}

function placeRows(graph: Graph, boxes: Box[], links: Link[]): number[] {
  const framedRows = graph.groups.map((group) =>
    boxes.filter((box) => group.nodes.includes(box.node.id)).map((box) => box.row),
  );
  const tops: number[] = [];
  let y = 0;
  for (let row = 0; row <= Math.max(...boxes.map((box) => box.row)); row++) {
    const here = boxes.filter((box) => box.row === row);
    if (framedRows.some((rows) => Math.min(...rows) === row)) y += 24;
    if (links.some((l) => l.way === "drop" && l.from.row === row - 1 && l.from.x !== l.to.x))
      y += 12;
    tops.push(y);
    const height = Math.max(0, ...here.map((box) => box.height));
    for (const box of here) box.y = y + height / 2;
    y += height + (here.length ? ROW_GAP : 12);
    if (framedRows.some((rows) => Math.max(...rows) === row)) y += 12;
  }
  return [...tops, y];
}

/** Turn each laid-out edge into corner points, and find a place for its label. */

import { round } from "../markup";
import type { Box, Layout, Link } from "./layout";

export type Point = [x: number, y: number];

export interface Route {
  points: Point[];
  label: { at: Point; anchor: "start" | "middle" | "end"; upright?: boolean };
}

const top = (box: Box) => box.y - box.height / 2;
const bottom = (box: Box) => box.y + box.height / 2;
const flank = (box: Box, side: number): Point => [box.x + (side * box.width) / 2, box.y];

export function route(link: Link, layout: Layout): Route {
  const { from, to, lane } = link;
  const start: Point = [from.x, bottom(from)];
  const nextTop = layout.rowTops[from.row + 1] ?? 0;
  const side = Math.sign(from.x - to.x);

  if (lane && from.node.kind === "fork") {
    // It shares no stretch with the main path, so each of a fork's arrows has its own label and width.
    return {
      points: [flank(from, lane.side), [lane.x, from.y], [lane.x, to.y], flank(to, lane.side)],
      label: {
        at: [lane.x + lane.side * labelGap(link), (from.y + to.y) / 2],
        anchor: lane.side > 0 ? "start" : "end",
      },
    };
  }
  if (lane) {
    const y = nextTop - 17;
    return {
      points: [start, [from.x, y], [lane.x, y], [lane.x, to.y], flank(to, lane.side)],
      label: { at: [lane.x + lane.side * 9, (y + to.y) / 2], anchor: "middle", upright: true },
    };
  }
  if (link.way === "level") {
    const [a, b] = [flank(from, -side), flank(to, side)];
    return { points: [a, b], label: { at: [(a[0] + b[0]) / 2, to.y - 10], anchor: "middle" } };
  }
  if (link.way === "hook") {
    return {
      points: [start, [from.x, to.y], flank(to, side)],
      label: { at: [from.x + 7, top(to) - 16], anchor: "start" },
    };
  }

  const y = nextTop - 30;
  const isFedFromAbove = layout.links.some((l) => l.to === to && l.from.x === to.x);
  if (side && to.node.kind === "add" && isFedFromAbove) {
    const x = to.x + side * Math.max(30, Math.abs(from.x - to.x));
    return {
      points: [start, [from.x, y], [x, y], [x, to.y], flank(to, side)],
      label: { at: [x + side * 7, top(to) - 10], anchor: side > 0 ? "start" : "end" },
    };
  }
  const x = to.x + portOffset(link, layout);
  const drops = layout.links.filter((l) => l.way === "drop");
  const fansIn = drops.some((l) => l !== link && l.to === to);
  const fansOut = drops.some((l) => l !== link && l.from === from);
  if (!side && !fansOut && !fansIn) {
    // Keep the label on the side that the lanes of this column leave free.
    const free = layout.links.some((l) => l.lane?.column === to.column && l.lane.side > 0) ? -1 : 1;
    return {
      points: [start, [x, top(to)]],
      label: {
        at: [x + free * labelGap(link), start[1] + labelDrop(link, layout)],
        anchor: free > 0 ? "start" : "end",
      },
    };
  }
  const atSource = fansIn && !fansOut;
  return {
    points: [start, [from.x, y], [x, y], [x, top(to)]],
    label: { at: atSource ? [from.x + 7, start[1] + 10] : [x + 7, top(to) - 15], anchor: "start" },
  };
}

/** An arrow with a size may be wide. */
const labelGap = ({ edge }: Link) => (edge.size === null ? 7 : 12);

/** Above the point where a residual branches off, or else halfway down. */
function labelDrop({ from, to }: Link, layout: Layout): number {
  const branches = from.node.kind !== "fork" && layout.links.some((l) => l.from === from && l.lane);
  return branches ? 11 : Math.min(17, (top(to) - bottom(from)) / 2 - 2);
}

/** Edges that drop into one box each get their own arrowhead, in their left-to-right order. */
function portOffset(link: Link, layout: Layout): number {
  const entering = layout.links
    .filter((l) => l.way === "drop" && l.to === link.to)
    .sort((a, b) => a.from.x - b.from.x);
  const straight = entering.findIndex((l) => l.from.x === link.to.x);
  const middle = straight < 0 ? (entering.length - 1) / 2 : straight;
  const step =
    link.to.node.kind === "add" ? 0 : Math.min(26, link.to.width / (2 * entering.length));
  return (entering.indexOf(link) - middle) * step;
}

/** SVG path data through the points, with rounded corners. */
export function pathThrough(points: Point[]): string {
  const toward = ([x, y]: Point, [tx, ty]: Point): string => {
    const distance = Math.hypot(tx - x, ty - y);
    const part = distance ? Math.min(8, distance / 2) / distance : 0;
    return `${round(x + (tx - x) * part)} ${round(y + (ty - y) * part)}`;
  };
  const steps = points.map((point, i) => {
    const [before, after] = [points[i - 1], points[i + 1]];
    const here = point.map(round).join(" ");
    if (!before) return `M${here}`;
    return after ? `L${toward(point, before)}Q${here} ${toward(point, after)}` : `L${here}`;
  });
  return steps.join("");
}

/** Draw a dial: two arrows in a circle, with the angle between them shaded. */

import { type Markup, round, tag } from "../markup";
import type { Dial } from "./graph";
import { DIAL } from "./measure";
import type { Point } from "./route";

const RADIUS = DIAL / 2 - 3;
const HEAD = 6;
const FULL_TURN = 2 * Math.PI;

export const angleOf = ([x, y]: Point) => Math.atan2(y, x);

export function drawDial({ dashed, solid }: Dial, tone: string, [x, y]: Point): Markup {
  return tag(
    "g",
    { class: `dial tone-${tone}`, transform: `translate(${round(x)} ${round(y)}) scale(1 -1)` },
    tag("circle", { r: RADIUS }),
    sector(angleOf(dashed), angleOf(solid)),
    arrow(dashed, "dashed"),
    arrow(solid, "solid"),
  );
}

function sector(from: number, to: number): Markup {
  const rim = (angle: number) =>
    `${round(RADIUS * Math.cos(angle))} ${round(RADIUS * Math.sin(angle))}`;
  const overHalf = Number((to - from + FULL_TURN) % FULL_TURN > Math.PI);
  const d = `M0 0L${rim(from)}A${RADIUS} ${RADIUS} 0 ${overHalf} 1 ${rim(to)}z`;
  return tag("path", { class: "swept", d });
}

function arrow(tip: Point, style: string): Markup {
  const neck = round(RADIUS * Math.hypot(...tip) - HEAD);
  return tag(
    "g",
    { class: style, transform: `rotate(${round((360 * angleOf(tip)) / FULL_TURN)})` },
    tag("line", { x2: neck }),
    tag("path", { d: `M${neck} -3l${HEAD} 3l${-HEAD} 3z` }),
  );
}

/** A table's cell that shows a probability as a percentage on a bar. */

import { h } from "../dom";
import { percent } from "./numbers";

/** `kind` is a class that colours the bar. */
export function probabilityCell(value: number, kind = ""): HTMLElement {
  const bar = h("span", { class: `bar ${kind}`, style: `--share: ${value}` }, percent(value));
  return h("td", {}, bar);
}

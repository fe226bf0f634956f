/** Make a cell at run time. addnorm/lessons/templates/cell.html has the same markup, for the build. */

import { h } from "../dom";
import { Cell } from "./cell";
import type { Practice } from "./run";
import type { Scratch } from "./scratch";

export interface NewCell {
  /** Its draft is saved under this: at most 100 letters, digits, "_", "." and "-". */
  id: string;
  starter: string;
  /** What a screen reader calls it. */
  label: string;
  /** With this, the cell has a Check button. */
  practice?: Practice;
  /** With this, nothing is saved, and the course's functions are the reference. */
  scratch?: Scratch;
}

/** FNV-1a, because plain HTTP has no crypto.subtle. */
function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16);
}

function action(label: string, look: "primary" | "plain", title?: string): HTMLElement {
  const attributes = { type: "button", "data-action": label.toLowerCase(), class: look };
  return h("button", { ...attributes, ...(title ? { title } : {}) }, label);
}

/** Add a cell to the end of `parent`. It lives until `leaving` aborts. */
export function createCell(
  parent: HTMLElement,
  { id, starter, label, practice, scratch }: NewCell,
  leaving: AbortSignal,
): Cell {
  const root = h(
    "section",
    {
      class: "cell",
      id: `cell-${id}`,
      role: "group",
      "aria-label": label,
      "data-cell": id,
      "data-state": "idle",
      "data-runs": "0",
      "data-starter": hashOf(starter),
    },
    h("div", { class: "cell-editor" }, h("pre", { class: "cell-source" }, starter)),
    h("div", { class: "cell-controls", "data-controls": "[]" }),
    h(
      "div",
      { class: "cell-bar" },
      action("Run", practice ? "plain" : "primary", "Shift+Enter"),
      ...(practice ? [action("Check", "primary", "Ctrl+Enter")] : []),
      action("Stop", "plain"),
      action("Reset", "plain"),
      h("span", { class: "cell-status", role: "status" }),
    ),
    h("div", { class: "cell-notes" }),
    h("div", { class: "cell-versions" }),
    h("div", { class: "cell-output", "data-output": "" }),
  );
  parent.append(root);
  return new Cell(root, leaving, practice, scratch);
}

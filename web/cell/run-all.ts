/** Run an experiment's cells one after another. */

import { reveal } from "../navigation/reveal";
import { announce } from "../notices/announce";
import type { Cell } from "./cell";

/** The latest round, and the cell that it has come to. */
let latest: { at?: Cell } = {};

/**
 * It goes on until a cell fails, is stopped or leaves the page. A second call while it runs only shows
 * where it is, since a new round would start again the cell that the learner then stops.
 */
export async function runAll(cells: Cell[]): Promise<void> {
  const { at } = latest;
  if (at?.isBusy && cells.includes(at))
    return pointTo(at, `Run all is at cell ${cells.indexOf(at) + 1}.`);
  const round: typeof latest = {};
  latest = round;
  for (const [index, cell] of cells.entries()) {
    if (!cell.root.isConnected || !cell.code.trim()) continue;
    round.at = cell;
    let run = await cell.runToEnd();
    if (round === latest && run?.find("model-needed")) {
      pointTo(cell, `Run all waits for a model at cell ${index + 1}.`);
      run = await cell.nextEnd();
    }
    if (round !== latest) return;
    round.at = undefined;
    if (run?.state !== "done") return pointTo(cell, `Run all ended at cell ${index + 1}.`);
  }
}

function pointTo({ root }: Cell, words: string): void {
  announce(words);
  const isTyping = document.activeElement?.matches(".cm-content, input, textarea");
  if (!isTyping) reveal(root, root.querySelector(".output-card"));
}

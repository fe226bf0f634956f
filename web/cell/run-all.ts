/** Run an experiment's cells one after another. */

import { reveal } from "../navigation/reveal";
import { announce } from "../notices/announce";
import type { Cell } from "./cell";

let latestRound = 0;

/** It goes on until a cell fails, is stopped or leaves the page, or until this is called again. */
export async function runAll(cells: Cell[]): Promise<void> {
  const round = ++latestRound;
  for (const [index, cell] of cells.entries()) {
    if (!cell.root.isConnected || !cell.code.trim()) continue;
    let run = await cell.runToEnd();
    if (round === latestRound && run?.find("model-needed")) {
      pointTo(cell, `Run all waits for a model at cell ${index + 1}.`);
      run = await cell.nextEnd();
    }
    if (round !== latestRound) return;
    if (run?.state !== "done") return pointTo(cell, `Run all ended at cell ${index + 1}.`);
  }
}

function pointTo({ root }: Cell, words: string): void {
  announce(words);
  const isTyping = document.activeElement?.matches(".cm-content, input, textarea");
  if (!isTyping) reveal(root, root.querySelector(".output-card"));
}

/**
 * A phone that runs out of memory ends the tab and reloads it, and no script gets to run first. So a
 * run with a large model leaves a marker until it ends, and a page that finds one says what happened.
 */

import { showBanner } from "../notices/banner";
import { SITE } from "../site";
import { type LargeModel, tooLittleMemory } from "./out-of-memory";

/** In sessionStorage, which belongs to this tab alone and outlasts its reload. */
const KEY = `addnorm:${SITE.pathname}:model-in-use`;

/** With no model, it removes the marker. */
export function markModelInUse(model?: LargeModel): void {
  try {
    if (model) sessionStorage.setItem(KEY, JSON.stringify(model));
    else sessionStorage.removeItem(KEY);
  } catch {
    // Storage is blocked or full. The run matters more than the marker.
  }
}

function markedModel(): LargeModel | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "");
  } catch {
    return undefined;
  }
}

export function reportKilledTab(): void {
  const model = markedModel();
  markModelInUse();
  addEventListener("pagehide", () => markModelInUse()); // the learner's own reload is no fault
  if (model)
    showBanner(
      `This tab was ended in the middle of a run. Most likely the device had ${tooLittleMemory(model)}`,
    );
}

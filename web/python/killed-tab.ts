/**
 * A phone that runs out of memory ends the tab and reloads it, and no script gets to run first. So a
 * run with a large model leaves a marker until it ends, and a page that finds one says what happened.
 */

import { orElse } from "../errors";
import { showBanner } from "../notices/banner";
import { SITE } from "../site";
import { isLarge, tooLittleMemory } from "./out-of-memory";

/** In sessionStorage, which belongs to this tab alone and outlasts its reload. */
const KEY = `addnorm:${SITE.pathname}:model-in-use`;

/** With no model, it removes the marker. If storage refuses, the run goes on without one. */
export function markModelInUse(model?: string): void {
  if (model) orElse(() => sessionStorage.setItem(KEY, model), undefined);
  else orElse(() => sessionStorage.removeItem(KEY), undefined);
}

export function reportKilledTab(): void {
  const model = orElse(() => sessionStorage.getItem(KEY), null);
  markModelInUse();
  addEventListener("pagehide", () => markModelInUse()); // the learner's own reload is no fault
  if (model && isLarge(model))
    showBanner(
      `This tab was ended in the middle of a run. Most likely the device had ${tooLittleMemory(model)}`,
    );
}

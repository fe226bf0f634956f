/** Fetch the script for setting and handing in work, which no lesson needs. */

import { one } from "../dom";
import { scriptFailure } from "../notices/load-failure";

export async function loadAssignments(root: HTMLElement, leaving: AbortSignal): Promise<void> {
  const views = await import("./views").catch(() => undefined);
  if (leaving.aborted) return;
  if (views) return views.mountAssignments(root, leaving);
  one(root, "[data-notice]").replaceChildren(...(await scriptFailure("This page's script")));
}

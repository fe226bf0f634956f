/** Fetch the chat box's script, which only a page with a box needs. */

import { one } from "../dom";
import { scriptFailure } from "../notices/load-failure";

export async function loadChat(root: HTMLElement, leaving: AbortSignal): Promise<void> {
  const script = await import("./box").catch(() => undefined);
  if (leaving.aborted) return;
  if (script) new script.ChatBox(root, leaving);
  else one(root, "[data-output]").replaceChildren(...(await scriptFailure("The chat's script")));
}

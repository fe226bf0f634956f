/** Fetch the practice page's script, which no other page needs. */

import { h, one } from "../dom";
import { scriptFailure } from "../notices/load-failure";

export async function loadPractice(root: HTMLElement, leaving: AbortSignal): Promise<void> {
  const notice = one(root, "[data-notice]");
  notice.replaceChildren(h("p", { role: "status" }, "Choosing something to practise…"));
  const page = await import("./page").catch(() => undefined);
  if (leaving.aborted) return;
  if (page) return page.mountPractice(root, leaving);
  notice.replaceChildren(...(await scriptFailure("This page's script")));
}

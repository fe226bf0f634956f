/** Fetch the practice page's script, which no other page needs. */

import { diagnose, reloadButton, remedyFor } from "../diagnosis";
import { h, one } from "../dom";

export async function loadPractice(root: HTMLElement, leaving: AbortSignal): Promise<void> {
  const notice = one(root, "[data-notice]");
  notice.replaceChildren(h("p", { role: "status" }, "Choosing something to practise…"));
  const page = await import("./page").catch(() => undefined);
  if (leaving.aborted) return;
  if (page) return page.mountPractice(root, leaving);
  // A browser does not ask twice for a script that has failed, so only a reload helps.
  const cause = await diagnose();
  notice.replaceChildren(
    h("p", { role: "alert" }, "This page's script could not be loaded. ", ...remedyFor(cause)),
    ...(cause === "updated" ? [] : [reloadButton()]),
  );
}

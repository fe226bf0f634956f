/** What Share opens: an experiment's link, or why it has none. It is modal, so the link cannot grow old. */

import { isLocalAddress, mountCopying } from "../copying";
import { button, h } from "../dom";
import { messageOf } from "../errors";
import { SITE } from "../site";
import { fragmentOf, type Shared } from "./link";

export async function openShareDialog(parent: HTMLElement, experiment: Shared): Promise<void> {
  const content = await fragmentOf(experiment).then(linkBox, (error) => {
    const text = `This experiment does not fit in a link: ${messageOf(error)}. Duplicate it, and share a part.`;
    return h("p", { class: "output-card", role: "alert" }, text);
  });
  const title = "Share this experiment";
  const close = button("Close", () => dialog.close());
  const head = h("header", {}, h("h2", {}, title), close);
  const dialog = h("dialog", { class: "share", "aria-label": title }, head, content);
  dialog.onclose = () => dialog.remove();
  dialog.onkeydown = (event) => event.stopPropagation(); // the theme reads letters as shortcuts
  parent.append(dialog);
  if (dialog.isConnected) dialog.showModal();
}

function linkBox(fragment: string): HTMLElement {
  const link = new URL(`shared/${fragment}`, SITE).href;
  const field = h("textarea", { readonly: "", rows: "3", "data-link": "" }, link);
  const box = h(
    "div",
    {},
    h(
      "p",
      {},
      "The link itself holds the name and the code, so nothing is uploaded. It has none of your " +
        "outputs, answers or files, and controls open at their defaults.",
    ),
    isLocalAddress() &&
      h(
        "p",
        { class: "output-card offer" },
        "This address of the course works only on this computer.",
      ),
    h("label", { class: "field" }, "The link", field),
    h(
      "p",
      { class: "share-actions" },
      h("button", { type: "button", class: "primary", autofocus: "" }, "Copy the link"),
      h("a", { href: link, target: "_blank" }, "See what it opens"),
      h("span", { role: "status" }),
    ),
  );
  mountCopying(box);
  return box;
}

/** What is wrong with a link, in the page's `[data-notice]`. */

import { h, one } from "../dom";

/** With no sentences, it takes the last notice away. */
export function showFaults(root: HTMLElement, sentences: string[]): void {
  const card = h("p", { class: "output-card", role: "alert" }, sentences.join(" "));
  one(root, "[data-notice]").replaceChildren(...(sentences.length ? [card] : []));
}

/**
 * Free the pages that the learner has left. The theme goes on holding a few elements of each, and
 * one element holds its whole page in memory.
 */

import { all } from "../dom";

const currentPage = () => document.querySelector("[data-md-component=container]");

let page = currentPage();
let mediaListeners: { page: Element | null; remove(): void }[] = [];

/**
 * The theme adds listeners for the window's width on each page, and never removes them, so each page
 * would leave its two sidebars behind. It keeps its MediaQueryLists private, which leaves only their
 * prototype to patch. The listeners that serve the whole site are added before this runs.
 */
export function trackMediaListeners(): void {
  MediaQueryList.prototype.addListener = function (listener) {
    if (!listener) return;
    this.addEventListener("change", listener);
    const remove = () => this.removeEventListener("change", listener);
    mediaListeners.push({ page: currentPage(), remove });
  };
}

export function freeLastPage(): void {
  const last = page;
  page = currentPage();
  if (!last || last === page) return;
  for (const listener of mediaListeners) if (listener.page !== page) listener.remove();
  mediaListeners = mediaListeners.filter((listener) => listener.page === page);
  // For whatever else is held, such as each list of the menu on iOS: taken apart, it holds only itself.
  for (const element of all(last, "*")) element.replaceChildren();
}

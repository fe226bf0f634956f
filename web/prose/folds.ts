/** Open the folded answer to a prediction: once its cell has run, or for a search hit inside it. */

import { all, one, withScrollAnchor } from "../dom";

interface Hit {
  pathname: string;
  /** The id of the section's heading, or "" for the top of the page. */
  section: string;
  words: string[];
}

/** The search result that was chosen, until its page is there. */
let hit: Hit | undefined;

/** Call it after the cells are mounted, when those with an earlier run show it again. */
export function mountFolds(page: HTMLElement, leaving: AbortSignal): void {
  for (const fold of all<HTMLDetailsElement>(page, "[data-fold]")) {
    const cell = one(page, `[data-cell="${fold.dataset.fold}"]`);
    const endedWell = () => cell.dataset.state === "done";
    if (endedWell()) fold.open = true;
    const observer = new MutationObserver(() => endedWell() && openInPlace(fold));
    observer.observe(cell, { attributeFilter: ["data-runs"] });
    leaving.addEventListener("abort", () => observer.disconnect());
  }
  openHit();
  hit = undefined;
}

/** A search result leads only to a section's heading, so note the words that it marked. */
export function followSearchHits(): void {
  const onClick = ({ target }: Event) => {
    const link =
      target instanceof Element && target.closest<HTMLAnchorElement>(".md-search-result__link");
    if (!link) return;
    const words = all(link, "mark").map(textOf);
    hit = { pathname: link.pathname, section: decodeURIComponent(link.hash.slice(1)), words };
    openHit();
  };
  document.addEventListener("click", onClick, { capture: true });
}

const textOf = (element: Element) => element.textContent?.toLowerCase() ?? "";

function openHit(): void {
  if (hit?.pathname !== location.pathname) return;
  const { section, words } = hit;
  const heading = section
    ? document.getElementById(section)
    : document.querySelector(".md-content h1");
  let block = heading?.nextElementSibling;
  for (; block && !block.matches("h2"); block = block.nextElementSibling) {
    const text = textOf(block);
    if (block.matches("[data-fold]") && words.some((word) => text.includes(word)))
      block.setAttribute("open", "");
  }
}

/** Not every browser anchors its scrolling, and none does so for a change that is in view. */
function openInPlace(fold: HTMLDetailsElement): void {
  if (fold.open) return;
  const anchor = placeBelow(fold);
  const open = () => (fold.open = true);
  if (anchor) withScrollAnchor(anchor, open);
  else open();
}

/** What must stay still, if the reader has moved on past the fold during the run. */
function placeBelow(fold: HTMLElement): Element | null {
  const { top, bottom } = fold.getBoundingClientRect();
  const viewTop = document.querySelector(".md-header")?.getBoundingClientRect().bottom ?? 0;
  if (top < viewTop) return fold.nextElementSibling;
  const focused = document.activeElement;
  if (!focused || !fold.parentElement?.contains(focused)) return null;
  const focusTop = focused.getBoundingClientRect().top;
  return focusTop >= bottom && focusTop < innerHeight ? focused : null;
}

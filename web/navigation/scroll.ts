/**
 * Keep the learner's place on a page that they leave: what was in view, what they had opened, and
 * the focus.
 *
 * On Back, the theme scrolls to the old distance from the top. Outputs and editors get their
 * heights only later, so that distance is no longer the same place. We go by the content instead.
 */

import { all } from "../dom";
import { arrival, carriedMap } from "./carried";
import { rememberFocus } from "./focus";

/** Editors measure themselves once they are scrolled into view. */
const SETTLING_MS = 500;

interface Place {
  /** The first block in view, by its position among the page's blocks, and where its top was. */
  block: number;
  top: number;
  open: boolean[];
}

const places = carriedMap<Place>("places", location.pathname);
let wentBackOrForward = arrival === "history";
let isFirstPage = true;

/** Call it before the widgets are mounted. It returns what to call with a promise of their outputs. */
export function rememberScroll(page: HTMLElement, leaving: AbortSignal) {
  const { pathname } = location;
  const blocks = all(page, ".md-typeset > *");
  const details = all<HTMLDetailsElement>(page, "details");
  const placeFocus = rememberFocus(page, blocks, leaving);
  const earlier = places.get(pathname);
  const returned = wentBackOrForward;
  for (const [index, each] of details.entries()) each.open = earlier?.open[index] ?? each.open;

  function note({ type }: Event): void {
    // A link to a heading of another page fires "popstate" too, just after this page is swapped out.
    if (!page.isConnected) return;
    wentBackOrForward = type === "popstate";
    const block = blocks.findIndex((each) => each.getBoundingClientRect().bottom > 0);
    const top = blocks[block]?.getBoundingClientRect().top ?? 0;
    places.set(pathname, { block, top, open: details.map(({ open }) => open) });
  }
  // Either may be the last moment at which this page is on the screen.
  for (const type of ["click", "popstate"])
    addEventListener(type, note, { capture: true, signal: leaving });

  return (settled: Promise<unknown>) => {
    const block = returned && earlier && blocks[earlier.block];
    // Or Chromium would go to the top once it has loaded. The theme undoes this as the page is left.
    if (block && isFirstPage) history.scrollRestoration = "manual";
    // Where nothing changes its height, the theme's own scrolling is right.
    if (block && (isFirstPage || page.querySelector("[data-cell], [data-quiz]")))
      hold(page, block, earlier.top, settled, leaving);
    isFirstPage = false;
    placeFocus();
  };
}

/** Keep `block` at `top` while the page grows, unless the learner moves on. */
function hold(
  page: HTMLElement,
  block: HTMLElement,
  top: number,
  settled: Promise<unknown>,
  leaving: AbortSignal,
): void {
  const align = () => scrollBy(0, block.getBoundingClientRect().top - top);
  const observer = new ResizeObserver(align);
  const release = () => observer.disconnect();
  align();
  observer.observe(page);
  for (const type of ["wheel", "touchstart", "pointerdown", "keydown"])
    addEventListener(type, release, { once: true, passive: true, signal: leaving });
  leaving.addEventListener("abort", release);
  settled.then(() => setTimeout(release, SETTLING_MS));
}

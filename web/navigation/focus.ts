/**
 * Give the keyboard's focus a place after each move, since the theme's swap of pages drops it.
 *
 * A link leads to its anchor, or to the page's first heading. Back and Forward lead to what had the
 * focus at that address, or else to the first block in view.
 */

import { all } from "../dom";
import { arrival, carriedMap } from "./carried";

/** Describes an element, so that its twin can be found when the page has been built anew. */
interface Description {
  /** The position of the block that holds it, or -1 in the menus and the footer. */
  block: number;
  tag: string;
  name: string;
  /** Its position among those that are alike in all of the above. */
  nth: number;
}

const lastFocused = carriedMap<Description>("focus", location.href); // by address
let isFirstPage = true;

/** Call it on each page. It returns what to call once the page is mounted and scrolled. */
export function rememberFocus(page: HTMLElement, blocks: HTMLElement[], leaving: AbortSignal) {
  const { pathname } = location;
  const frame = page.closest<HTMLElement>("[data-md-component=container]") ?? page;
  // The address changes at once, and the page only when the next one has been fetched.
  const isCurrent = () => page.isConnected && location.pathname === pathname;
  const alike = ({ block, tag, name }: Omit<Description, "nth">) => {
    const scope = blocks[block] ?? frame;
    const candidates = [scope, ...all(scope, tag)];
    return candidates.filter((each) => each.localName === tag && nameOf(each) === name);
  };

  function note(element: EventTarget | null): void {
    if (!(element instanceof Element) || !frame.contains(element) || !isCurrent()) return;
    if (element.hasAttribute("data-landing")) return;
    const block = blocks.findIndex((each) => each.contains(element));
    const kind = { block, tag: element.localName, name: nameOf(element) };
    lastFocused.set(location.href, { ...kind, nth: alike(kind).indexOf(element as HTMLElement) });
  }

  function arrive(): void {
    const earlier = lastFocused.get(location.href);
    const find = () => earlier && alike(earlier)[earlier.nth];
    const isThere = () => find()?.matches(":not(:disabled)");
    if (isThere() && giveFocus(find())) return;
    const start = [anchor(), ...blocks].find((each) => each && isInView(each)) ?? page;
    land(start);
    if (!earlier || isThere()) return;
    // Plots, practice and the chat box come later, with scripts of their own.
    const observer = new MutationObserver(() => {
      const isWaiting = document.activeElement === start;
      if (isWaiting && !isThere()) return;
      observer.disconnect();
      if (isWaiting) giveFocus(find());
    });
    observer.observe(page, { childList: true, subtree: true, attributeFilter: ["disabled"] });
    leaving.addEventListener("abort", () => observer.disconnect());
  }

  /** After a move within this page, once the theme has scrolled, unless a widget took the focus. */
  function arriveSoon(address: string): void {
    const before = document.activeElement;
    setTimeout(() => {
      const isUnclaimed = [before, document.body].includes(document.activeElement);
      if (isCurrent() && location.href === address && isUnclaimed) arrive();
    });
  }

  function onClick({ target }: Event): void {
    const link = target instanceof Element && target.closest("a");
    if (!link) return;
    note(link); // Safari gives a link no focus when it is clicked
    lastFocused.delete(link.href);
    arriveSoon(link.href);
  }

  const options = { signal: leaving };
  addEventListener("click", onClick, { ...options, capture: true });
  addEventListener("popstate", () => arriveSoon(location.href), options);
  // A change of a field may change the address too.
  for (const type of ["focusin", "change"])
    addEventListener(type, ({ target }) => note(target), options);

  /** By then the browser has scrolled to the anchor. The learner may have begun, though. */
  const onLoad = () => document.activeElement === document.body && arriveSoon(location.href);

  return () => {
    // The browser sees to any other page that it has loaded itself.
    if (!isFirstPage) arrive();
    else if (arrival) addEventListener("load", onLoad, options);
    isFirstPage = false;
  };
}

const nameOf = (element: Element) =>
  element.getAttribute("aria-label") ?? element.getAttribute("name") ?? element.textContent ?? "";

function anchor(): HTMLElement | undefined {
  const isNamed = ({ id }: Element) => `#${encodeURI(id)}` === location.hash;
  return all(document, ".md-content [id]").find(isNamed);
}

function isInView(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  const header = document.querySelector(".md-header")?.getBoundingClientRect().bottom ?? 0;
  return bottom > header && top < innerHeight;
}

/** Whether it took it. A link in a narrow screen's menu could, but is off to the side. */
function giveFocus(element?: HTMLElement): boolean {
  if (element?.closest(".md-sidebar") && element.getBoundingClientRect().left < 0) return false;
  element?.focus({ preventScroll: true });
  return document.activeElement === element;
}

/** Let a heading or other text take the focus, until it moves on. */
function land(element: HTMLElement): void {
  if (element.tabIndex < 0 && !element.hasAttribute("tabindex")) {
    element.tabIndex = -1;
    element.toggleAttribute("data-landing", true);
    element.onblur = () => {
      if (document.activeElement === element) return; // only the window has lost it
      for (const name of ["tabindex", "data-landing"]) element.removeAttribute(name);
    };
  }
  element.focus({ preventScroll: true });
}

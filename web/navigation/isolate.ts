/**
 * Make a first visit cross-origin isolated, if that costs the learner nothing. The service worker's
 * headers come only with a real load, so one link is left to the browser and kept from the theme.
 */

import { isAnyWorthKeeping } from "../cell/run";
import { hasBanner } from "../notices/banner";
import { controller } from "../offline/client";
import { hasUnsaved } from "../progress/save-status";
import { SITE } from "../site";
import { carryTo } from "./carried";

/**
 * Whatever outlasts a change of page but not a load begins with the use of one of these: a chat, a
 * download, a cell that is never saved. So a new widget is safe without a word.
 */
const WIDGETS =
  ".md-content :is(button, input, select, textarea, [data-cell], [data-chat], [data-explorer])";
/** These save the learner's work. A cell's runs are looked at apart. */
const HARMLESS =
  "[data-quiz], [data-figure], .route-choice, [data-cell]:not([data-cell$='.case'], [data-shared] *)";
const USES = ["click", "keydown", "input", "change", "paste", "drop"];

export function isolateAtFirstChance(): void {
  // A page that the service worker has served is as isolated as it can be. So this happens only once.
  if (self.crossOriginIsolated || controller() || window !== top) return;
  const chance = new AbortController();
  const options = { capture: true, signal: chance.signal };
  for (const type of USES) addEventListener(type, (use) => isWork(use) && chance.abort(), options);

  function onClick(click: MouseEvent): void {
    const link = linkToAnotherPage(click);
    if (!link || !controller() || isAnyWorthKeeping() || hasUnsaved() || hasBanner()) return;
    chance.abort();
    click.stopPropagation();
    carryTo(link.href);
    history.scrollRestoration = "auto"; // for Back. The theme may have taken that on itself.
  }
  document.body.addEventListener("click", onClick, options);
}

function isWork(event: Event): boolean {
  const { target } = event;
  if (!(target instanceof Element) || (event as KeyboardEvent).key === "Tab") return false;
  return Boolean(target.closest(WIDGETS)) && !target.closest(HARMLESS);
}

function linkToAnotherPage(click: MouseEvent): HTMLAnchorElement | undefined {
  const link = click.target instanceof Element && click.target.closest("a");
  if (!(link instanceof HTMLAnchorElement) || link.target) return undefined;
  if (click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return undefined;
  if (link.closest(".md-search")) return undefined; // prose/folds.ts holds the words that were found
  const isPage = link.href.startsWith(SITE.href) && link.pathname.endsWith("/");
  return isPage && link.pathname !== location.pathname ? link : undefined;
}

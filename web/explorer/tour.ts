/** The tour: the page's own list of stops, one at a time, each selecting what it speaks of. */

import { all, h, one } from "../dom";
import { type Selection, selectionIn } from "./selection";

export function mountTour(
  root: HTMLElement,
  onStart: () => Promise<void>,
  select: (selection: Partial<Selection>) => void,
): void {
  const stops = all(document, "[data-look]");
  const card = one(root, "[data-tour]");
  const action = (name: string) => one(root, `[data-action="${name}"]`);
  let at = 0;
  const unmark = () => root.querySelector("[data-toured]")?.removeAttribute("data-toured");
  const close = () => {
    unmark();
    card.hidden = true;
    action("tour").focus();
  };
  const go = (index: number) => {
    const stop = stops[index];
    if (!stop) return index < 0 || close();
    at = index;
    card.hidden = false;
    one(card, "[aria-live]").replaceChildren(h("p", {}, ...stop.cloneNode(true).childNodes));
    one(card, "[data-count]").textContent = `${at + 1} of ${stops.length}`;
    action("back").setAttribute("aria-disabled", String(!at));
    action("onward").textContent = at + 1 < stops.length ? "Next" : "Finish";
    select(selectionIn(stop.dataset));
    unmark();
    const target = root.querySelector(
      `[data-step="${stop.dataset.look}"], .explorer-${stop.dataset.look?.replace(".", "-")}`,
    );
    target?.setAttribute("data-toured", "");
    return target?.scrollIntoView({ block: "start" });
  };
  action("tour").hidden = !stops.length;
  action("tour").addEventListener("click", async () => {
    await onStart();
    go(0);
    action("onward").focus({ preventScroll: true });
  });
  action("back").addEventListener("click", () => go(at - 1));
  action("onward").addEventListener("click", () => go(at + 1));
  action("close").addEventListener("click", close);
  card.addEventListener("keydown", ({ key }) => key === "Escape" && close());
}

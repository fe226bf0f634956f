/** The tour: the page's own list of stops, one at a time, each selecting what it speaks of. */

import { all, h, one } from "../dom";
import { type Selection, selectionIn } from "./selection";

export class Tour {
  private readonly stops = all(document, "[data-look]");
  private readonly card: HTMLElement;
  private at = 0;
  /** What the stop speaks of, until that has been drawn and marked. */
  private sought?: string;

  constructor(
    private readonly root: HTMLElement,
    /** Every stop speaks of the first example, so each opens it. */
    private readonly openExample: () => Promise<void>,
    private readonly select: (selection: Partial<Selection>) => void,
  ) {
    this.card = one(root, "[data-tour]");
    this.button("tour").hidden = !this.stops.length;
    this.button("tour").addEventListener("click", () => {
      this.go(0);
      this.button("onward").focus({ preventScroll: true });
    });
    this.button("back").addEventListener("click", () => this.at && this.go(this.at - 1));
    this.button("onward").addEventListener("click", () => this.go(this.at + 1));
    this.button("close").addEventListener("click", () => this.close());
    this.card.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
  }

  /** To be called whenever all that is selected has been drawn. */
  point(): void {
    if (!this.sought) return;
    const target = this.root.querySelector(
      `[data-step="${this.sought}"], .explorer-${this.sought.replace(".", "-")}`,
    );
    this.sought = undefined;
    target?.setAttribute("data-toured", "");
    target?.scrollIntoView({ block: "start" });
  }

  private button(action: string): HTMLElement {
    return one(this.root, `[data-action="${action}"]`);
  }

  private go(index: number): void {
    const { card, stops } = this;
    const stop = stops[index];
    if (!stop) {
      this.close();
      return;
    }
    this.at = index;
    card.hidden = false;
    one(card, "[aria-live]").replaceChildren(h("p", {}, ...stop.cloneNode(true).childNodes));
    one(card, "[data-count]").textContent = `${index + 1} of ${stops.length}`;
    this.button("back").setAttribute("aria-disabled", String(!index));
    this.button("onward").textContent = index + 1 < stops.length ? "Next" : "Finish";
    this.unmark();
    this.openExample();
    this.sought = stop.dataset.look;
    this.select(selectionIn(stop.dataset));
  }

  private unmark(): void {
    this.sought = undefined;
    this.root.querySelector("[data-toured]")?.removeAttribute("data-toured");
  }

  /** The last stop leaves the learner something to press, so the page then stays where it is. */
  private close(): void {
    const first = this.root.querySelector<HTMLElement>("[data-toured] [data-change]");
    this.unmark();
    this.card.hidden = true;
    (first ?? this.button("tour")).focus();
  }
}

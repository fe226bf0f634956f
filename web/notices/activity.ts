/** Work that goes on while the learner is elsewhere. A floating bar names it, links to it and stops it. */

import { button, h } from "../dom";
import { type Status, showStatus } from "../status";
import { float } from "./banner";

export class Activity {
  private readonly line = h("span", { class: "status-line", role: "status" });
  private readonly remark = h("span");
  private readonly action = button("Stop", () => (this.ended ? this.remove() : this.stop()));
  private readonly bar: HTMLElement;
  private ended = false;

  constructor(
    name: string,
    href: string,
    private readonly stop: () => void,
  ) {
    const about = h("div", {}, h("a", { href }, name), this.line, this.remark);
    const region = { class: "banner activity", role: "region", "aria-label": name };
    this.bar = h("div", region, about, this.action);
    float(this.bar);
  }

  show(status: Status): void {
    showStatus(this.line, status);
  }

  /** A line under the status, about something that waits on the work's own page. */
  note(...parts: (Node | string)[]): void {
    this.remark.replaceChildren(...parts);
  }

  /** The bar stays, so that the learner hears how it went. */
  end(status: Status): void {
    this.show(status);
    this.ended = true;
    this.action.textContent = "Dismiss";
  }

  remove(): void {
    this.bar.remove();
  }
}

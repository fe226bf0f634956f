/** Words for a screen reader alone, about something that has appeared away from the focus. */

import { h } from "../dom";

const LINGER_MS = 20_000;

export function announce(text: string): void {
  const words = document.body.appendChild(h("p", { class: "announcement", role: "alert" }, text));
  setTimeout(() => words.remove(), LINGER_MS);
}

/** Why an item was picked, in words that do not give its bug away. */

import { counted } from "../dom";
import type { Reason } from "./choice";

const DAY_MS = 24 * 60 * 60 * 1000;

function when(at: number, now: number): string {
  const midnight = (time: number) => new Date(time).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(now) - midnight(at)) / DAY_MS);
  if (days > 1) return `${days} days ago`;
  return days === 1 ? "yesterday" : "today";
}

export function inWords(reason: Reason, now: number): string {
  switch (reason.kind) {
    case "made":
      return `Check found this same mistake in your own code ${when(reason.at, now)}.`;
    case "asked":
      return `You needed the explanation of this one ${when(reason.at, now)}.`;
    case "failed":
      return `${counted(reason.count, "check")} of this function failed, and you have not passed it here since.`;
    case "seen":
      return `You last worked on this function ${when(reason.at, now)}.`;
    case "undated":
      return "You have passed this function, and have not practised it yet.";
    case "new":
      return "You have not tried this function yet.";
  }
}

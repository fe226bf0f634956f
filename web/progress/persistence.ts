/** A browser may refuse to store work, or delete it later. Ask it not to, and tell the learner. */

import { backUpButton } from "../backup/load";
import { h } from "../dom";
import { floatBanner } from "../notices/banner";
import { saving } from "./save-status";
import { load, save } from "./storage";

const REMINDER_GAP_MS = 24 * 3600e3;

const CANNOT_SAVE =
  "This browser is not saving your work: its storage is blocked or full. What you do now lasts " +
  "only until you reload or close this tab, so back it up. To make room, clear long texts from " +
  "text boxes, drop earlier attempts, or delete files for good.";
const MAY_DELETE =
  "Your work is saved only in this browser, which has not agreed to keep it. Safari deletes it " +
  "after seven days of use without a visit here. Keep a copy now and then.";

let answer: Promise<boolean> | undefined;

/** Once in a visit, because Firefox asks the learner. It is missing on plain HTTP. */
function askToPersist(): Promise<boolean> {
  answer ??= navigator.storage?.persist?.().catch(() => false) ?? Promise.resolve(false);
  return answer;
}

export function watchSaving(): void {
  let banner: HTMLElement | undefined;
  let last: string | undefined;
  saving.addEventListener("work", askToPersist);
  saving.addEventListener("refused", (event) => {
    // Once dismissed, it comes back for each new piece of work, but not for each key of one.
    const what: string = (event as CustomEvent).detail;
    if (what !== last && !banner?.isConnected) banner = floatBanner(CANNOT_SAVE, backUpButton());
    last = what;
  });
  saving.addEventListener("recovered", () => {
    banner?.remove();
    last = undefined;
  });
}

/** Call it after a piece of work. At most once a day, it puts a suggestion at the end of `place`. */
export async function suggestBackup(place: HTMLElement): Promise<void> {
  if ((await askToPersist()) || !place.isConnected) return;
  if (Date.now() - (load("reminder", "backup")?.at ?? 0) < REMINDER_GAP_MS) return;
  save("reminder", "backup", { at: Date.now() });
  place.append(h("p", { class: "backup-reminder" }, h("span", {}, MAY_DELETE), backUpButton()));
}

/** A read-only field with a button that copies it. */

import { one } from "./dom";

/** Plain HTTP has no clipboard API, and a browser may refuse it. The older command needs neither. */
async function copy(field: HTMLTextAreaElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus();
    field.select();
    return document.execCommand("copy");
  }
}

/** `box` holds the field, then its button, and a status. */
export function mountCopying(box: HTMLElement): void {
  const field = one<HTMLTextAreaElement>(box, "textarea");
  field.addEventListener("focus", () => field.select());
  one(box, "button").addEventListener("click", async () => {
    one(box, "[role=status]").textContent = (await copy(field))
      ? "Copied."
      : "This browser would not copy it. It is selected: press Ctrl+C, or ⌘C on a Mac.";
  });
}

/** Whether a link to this site would lead nowhere on another computer. */
export const isLocalAddress = () =>
  /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);

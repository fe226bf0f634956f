/** Note when the learner first opens an exercise's solution. A file that they hand in has the time. */

import { dateAndTime, one } from "../dom";
import { load, save, watch } from "./storage";

export function mountSolution(details: HTMLDetailsElement, leaving: AbortSignal): void {
  const exercise = details.dataset.solution ?? "";
  const note = one(document, `#solution-note-${exercise}`);
  let aboutToPrint = false;

  function show(): void {
    const opened = load("solution", exercise);
    if (opened)
      note.textContent = `You first opened this solution on ${dateAndTime(opened.at)}. That is noted in a file that you hand in or export.`;
  }

  /** The theme opens every <details> to print it. That is no choice of the learner's, so undo it. */
  function onToggle(): void {
    if (!details.open || load("solution", exercise)) return;
    if (aboutToPrint || matchMedia("print").matches) details.open = false;
    else save("solution", exercise, { at: Date.now() });
  }

  function beforePrint(): void {
    aboutToPrint = true;
    setTimeout(() => (aboutToPrint = false));
  }

  // Whatever opens it sets this attribute. The "toggle" event would come after the page is printed.
  const observer = new MutationObserver(onToggle);
  observer.observe(details, { attributeFilter: ["open"] });
  leaving.addEventListener("abort", () => observer.disconnect());
  addEventListener("beforeprint", beforePrint, { capture: true, signal: leaving });
  watch("solution", show, leaving);
  onToggle(); // it may have been opened before this script came
  show();
}

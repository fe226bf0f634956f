/** Handing in: the learner says who they are, sees what the file holds, and saves it. */

import { bdi, one } from "../dom";
import { messageOf } from "../errors";
import { mountIdField } from "../learners/id-field";
import { mountNameField } from "../learners/name-field";
import { nameOf, type ProgressFile, saveProgress, textOf } from "../progress/file";
import { learnerName } from "../progress/learner";
import type { Assignment } from "../progress/records";
import { watch } from "../progress/storage";
import { contentsView, fileToHandIn, helpersIn } from "./contents";
import type { Work } from "./course";
import { isFinished, tally, watchWork } from "./progress";

export function mountHandIn(
  root: HTMLElement,
  assignment: Assignment,
  work: Work,
  signal: AbortSignal,
): void {
  const field = one<HTMLInputElement>(root, "[data-name]");
  const preview = one(root, "[data-preview]");
  const status = one(root, "[data-saved]");
  const isNameSettled = mountNameField(field, one(root, "[data-name-question]"), signal);
  const isNamed = () => !!learnerName() && learnerName() === field.value.trim();
  const updateId = mountIdField(one(root, "[data-learner-id]"), isNamed);
  /** What the preview shows. Save writes this, and never looks at the storage again. */
  let shown: ProgressFile | undefined;

  function show(file: ProgressFile | undefined): void {
    shown = file;
    preview.hidden = !file;
    status.replaceChildren();
    if (!file) return;
    const warning = one(root, "[data-unfinished]");
    warning.hidden = isFinished(work, file.records);
    warning.textContent = `You have not finished: ${tally(work, file.records)}. You can still save the file and hand it in.`;
    one(root, "[data-contents]").replaceChildren(...contentsView(file, work));
    one(root, "[data-nothing]").textContent = helpersIn(file, work).length
      ? "nothing else"
      : "nothing";
    one(root, "[data-raw]").textContent = textOf(file);
    one(root, "[data-file-name]").textContent = nameOf(file);
  }

  const fileNow = () => (isNamed() ? fileToHandIn(assignment, work) : undefined);

  function askForName(missing: boolean): void {
    field.ariaInvalid = String(missing);
    one(root, "[data-name-needed]").textContent = missing
      ? "Type your name first, so that your teacher knows whose file it is."
      : "";
  }

  function onSubmit(event: Event): void {
    event.preventDefault();
    if (!isNameSettled()) return;
    show(fileNow());
    askForName(!shown);
    (shown ? one(preview, "h3") : field).focus();
  }

  /** The name, the id or the work has changed, here or in another tab. */
  function follow(): void {
    askForName(false);
    updateId();
    const file = shown && fileNow();
    if (shown && file && textOf({ ...file, saved: shown.saved }) === textOf(shown)) return;
    const wasSaved = file && status.hasChildNodes();
    show(file);
    if (wasSaved) status.textContent = "This has changed since you saved the file. Save it again.";
  }

  function onSave(): void {
    if (!shown) return;
    try {
      const name = bdi(saveProgress(shown));
      status.replaceChildren("Saved ", name, ". It has not been sent: give it to your teacher.");
    } catch (error) {
      status.textContent = `The file could not be made: ${messageOf(error)}.`;
    }
  }

  field.addEventListener("input", follow);
  one(root, "form").addEventListener("submit", onSubmit);
  one(root, "[data-action=save]").addEventListener("click", onSave);
  watch("learner", follow, signal);
  watchWork(follow, signal);
}

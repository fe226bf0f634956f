/** What would be downloaded, as the note under the sentence and the button that applies a change say it. */

import { models } from "../assets/manifest";
import { mountModelNotes } from "../assets/model-notes";
import { hasModel, modelStatus } from "../assets/models";
import { megabytes, one } from "../dom";
import type { State } from "./state";

export async function showDownload(
  root: HTMLElement,
  state: State,
  leaving: AbortSignal,
): Promise<void> {
  const { model } = state.draft;
  const [note, apply] = [one(root, "[data-model-note]"), one(root, '[data-action="apply"]')];
  note.hidden = !Object.hasOwn(models, model);
  if (!note.hidden && note.dataset.modelNote !== model) {
    note.dataset.modelNote = model;
    mountModelNotes(root, leaving);
  }
  const isFree = note.hidden || hasModel(model) || !state.isStale;
  const needed = isFree ? 0 : (await modelStatus(model)).needed;
  if (state.draft.model !== model) return;
  apply.textContent = needed ? `Download the model (${megabytes(needed)}) and show it` : "Show it";
}

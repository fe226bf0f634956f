/** The box's choice of model and of adapter. Both are saved with its other controls. */

import { titleOf } from "../assets/manifest";
import { mountModelNotes } from "../assets/model-notes";
import { modelStatus } from "../assets/models";
import { mountPicker, refreshPickers } from "../controls/file-picker";
import { one } from "../dom";
import { watchFiles } from "../files/database";
import { allFiles } from "../files/store";
import { changeSettings, settingsOf } from "../progress/controls";
import type { Author } from "./conversation";

export class ModelChoice {
  private readonly models: HTMLSelectElement;
  private readonly adapters: HTMLSelectElement | null;
  /** The one that the lesson names. It is always offered, and its note says if the site lacks it. */
  private readonly lessonModel: string;

  constructor(
    private readonly root: HTMLElement,
    private readonly id: string,
    private readonly leaving: AbortSignal,
  ) {
    this.lessonModel = root.dataset.model ?? "";
    this.models = one(root, '[name="Model"]');
    this.adapters = root.querySelector('[name="Adapter"]');
    this.offerModels();
    if (this.adapters) this.offerAdapters(this.adapters);
  }

  get author(): Author {
    return { model: this.models.value, adapter: this.adapters?.value ?? "" };
  }

  private async offerModels(): Promise<void> {
    const { models, lessonModel } = this;
    for (const option of [...models.options].slice(1))
      if ((await modelStatus(option.value)).missing) option.remove();
    if (models.length < 2) return;
    one(this.root, ".chat-head strong").hidden = true;
    models.hidden = false;
    const saved = settingsOf(this.id).Model;
    if (saved && [...models.options].some(({ value }) => value === saved)) models.value = saved;
    this.showModel();
    models.addEventListener("change", () => {
      this.save("Model", models.value === lessonModel ? "" : models.value);
      this.showModel();
    });
  }

  /** The note says what Send would download. */
  private showModel(): void {
    const { root, models } = this;
    root.dataset.model = one(root, "[data-model-note]").dataset.modelNote = models.value;
    root.setAttribute("aria-label", `Chat with ${titleOf(models.value)}`);
    mountModelNotes(root, this.leaving);
  }

  private offerAdapters(adapters: HTMLSelectElement): void {
    const part = one<HTMLDetailsElement>(this.root, "[data-adapter]");
    const saved = settingsOf(this.id).Adapter;
    part.open ||= Boolean(saved);
    mountPicker(part, saved);
    adapters.addEventListener("change", () => this.save("Adapter", adapters.value));
    const followFiles = async () => {
      refreshPickers(part);
      const chosen = settingsOf(this.id).Adapter;
      if (!chosen || (await allFiles()).has(chosen)) return;
      this.save("Adapter", "");
      part.open = true;
      one(part, "[role=status]").textContent =
        `${chosen} is no longer among your files, so the next reply has no adapter.`;
    };
    watchFiles(followFiles, this.leaving);
    followFiles();
  }

  private save(label: string, value: string): void {
    changeSettings(this.id, { [label]: value || undefined }, [settingsOf(this.id)[label] ?? ""]);
  }
}

/** The box's fields: the controls for sampling and the system prompt. They are saved like a cell's. */

import { all, one } from "../dom";
import { changeSettings, settingsOf } from "../progress/controls";
import { watch } from "../progress/storage";
import { editedAway } from "../progress/user-text";
import type { Choices } from "./conversation";

type Field = HTMLInputElement | HTMLTextAreaElement;

/** What a slider says in place of the value at which it does nothing, or stops being random. */
const WORDS: Record<string, Record<string, string>> = {
  Temperature: { "0": "greedy" },
  "Top-k": { "0": "off" },
  "Top-p": { "1": "off" },
};

/** Save what is typed into the field, and show what is saved, in any tab. */
function keepSaved(field: Field, id: string, leaving: AbortSignal): void {
  const { name, defaultValue } = field;
  let saved = "";
  function follow(): void {
    saved = settingsOf(id)[name] ?? defaultValue;
    if (field.value !== saved) field.value = saved;
    if (field.type !== "range") return;
    const text = WORDS[name]?.[field.value] ?? field.value;
    field.setAttribute("aria-valuetext", text);
    field.nextElementSibling?.replaceChildren(text);
  }
  field.addEventListener("input", () => {
    const change = { [name]: field.value === defaultValue ? undefined : field.value };
    changeSettings(id, change, editedAway(saved, field.value));
  });
  watch("controls", (changed) => changed === id && follow(), leaving);
  follow();
}

export class Settings {
  /** The unanswered message as this box last saved or read it. */
  savedMessage: string;

  constructor(
    private readonly root: HTMLElement,
    private readonly id: string,
    leaving: AbortSignal,
  ) {
    this.savedMessage = settingsOf(id).Message ?? "";
    for (const field of all<Field>(root, "[name]")) keepSaved(field, id, leaving);
  }

  get system(): string {
    return this.valueOf("System prompt");
  }

  get sampling(): Choices {
    const topP = Number(this.valueOf("Top-p"));
    return {
      temperature: Number(this.valueOf("Temperature")),
      top_k: Number(this.valueOf("Top-k")) || null,
      top_p: topP < 1 ? topP : null,
      length: Number(this.valueOf("Length")),
    };
  }

  /** Save the text that has had no reply yet. One that another tab has saved is set aside. */
  saveMessage(text: string): void {
    if (text === this.savedMessage) return;
    changeSettings(this.id, { Message: text || undefined }, [this.savedMessage]);
    this.savedMessage = text;
  }

  private valueOf(name: string): string {
    return one<Field>(this.root, `[name="${name}"]`).value;
  }
}

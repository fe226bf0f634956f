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

export class Settings {
  private readonly fields: Field[];
  /** The unanswered message as this box last saved or read it. */
  savedMessage: string;

  constructor(
    private readonly root: HTMLElement,
    private readonly id: string,
    leaving: AbortSignal,
  ) {
    this.fields = all<Field>(root, "[name]");
    this.savedMessage = settingsOf(id).Message ?? "";
    const shown = new Map<Field, string>();
    const follow = () => {
      for (const field of this.fields) {
        const saved = settingsOf(id)[field.name] ?? field.defaultValue;
        if (field.value !== saved) field.value = saved;
        shown.set(field, saved);
        this.label(field);
      }
    };
    for (const field of this.fields)
      field.addEventListener("input", () => {
        const { name, value, defaultValue } = field;
        const expendable = editedAway(shown.get(field) ?? "", value);
        changeSettings(id, { [name]: value === defaultValue ? undefined : value }, expendable);
      });
    watch("controls", (changed) => changed === id && follow(), leaving);
    follow();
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

  private label(field: Field): void {
    if (field.type !== "range") return;
    const text = WORDS[field.name]?.[field.value] ?? field.value;
    field.setAttribute("aria-valuetext", text);
    field.nextElementSibling?.replaceChildren(text);
  }
}

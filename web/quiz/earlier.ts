/** The answers that a learner wrote to a question, and that another answer has replaced. */

import { button, h, one, removalButton } from "../dom";
import { attemptsAt, attemptsId, dropAttempt, setAside, watch } from "../progress/storage";

export function mountEarlierAnswers(root: HTMLElement, leaving: AbortSignal): void {
  const id = attemptsId("quiz", root.dataset.quiz ?? "");
  const field = one<HTMLInputElement>(root, ".quiz-entry");
  const folded = h("details", { class: "version", "data-version": "answers" });
  const note = h("p", { class: "quiz-note", role: "status" });

  function restore(text: string): void {
    const replaced = field.value;
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    setAside(id, replaced);
    field.focus();
  }

  function drop(text: string): void {
    dropAttempt(id, text);
    const undo = button("Undo", () => {
      setAside(id, text);
      note.remove();
      field.focus();
    });
    note.replaceChildren("That answer is dropped. ", undo);
    root.append(note);
    undo.focus();
  }

  function row(text: string): HTMLElement[] {
    const restoring = removalButton("Restore", () => restore(text));
    const dropping = removalButton("Drop", () => drop(text));
    const words = h("p", { class: "quiz-earlier", dir: "auto" }, text);
    return [words, h("p", {}, restoring, " ", dropping)];
  }

  function show(): void {
    const texts = attemptsAt(id).filter((text) => text !== field.value);
    const title = texts.length > 1 ? "Your earlier answers" : "Your earlier answer";
    folded.replaceChildren(h("summary", {}, title), ...texts.flatMap(row));
    if (!texts.length) folded.remove();
    else if (!folded.isConnected) root.append(folded);
  }

  watch("attempts", (changed) => changed === id && show(), leaving);
  watch("quiz", (changed) => changed === root.dataset.quiz && show(), leaving);
  show();
}

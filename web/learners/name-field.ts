/** A field with the open learner's name. A change of name may mean a change of person, so it asks. */

import { bdi, button, h } from "../dom";
import { learnerName, MAX_LENGTH, setLearnerName } from "../progress/learner";
import { watch } from "../progress/storage";
import { CANNOT_SWITCH, openLearner, otherLearnerCalled, startAnew } from "./roster";

/** Returns a function that says whether the name is settled, and otherwise goes to the question. */
export function mountNameField(
  field: HTMLInputElement,
  question: HTMLElement,
  leaving: AbortSignal,
): () => boolean {
  const typed = () => field.value.trim();
  /** A first name is saved key by key, until the learner leaves the field. */
  let isNaming = false;

  function show(): void {
    if (typed() !== learnerName()) field.value = learnerName();
    question.replaceChildren();
  }

  const choice = (label: string, act: () => void) =>
    button(label, () => {
      try {
        act();
        show();
        field.focus();
      } catch {
        question.textContent = CANNOT_SWITCH;
      }
    });

  function ask(name: string): void {
    const known = otherLearnerCalled(name);
    const whose = learnerName()
      ? ["The work that is open is that of ", bdi(learnerName())]
      : ["This browser has other work under that name"];
    question.replaceChildren(
      h("span", {}, ...whose, ". Are you someone else?"),
      known
        ? choice("Yes, open my own work", () => openLearner(known.id))
        : choice("Yes, start my own work", () => startAnew(name)),
      choice("No, change my name", () => setLearnerName(name)),
    );
  }

  function onInput(): void {
    isNaming ||= !learnerName();
    const name = typed();
    if (isNaming) setLearnerName(name && otherLearnerCalled(name) ? "" : name);
    if (name && name !== learnerName()) ask(name);
    else question.replaceChildren();
  }

  field.maxLength = MAX_LENGTH;
  field.addEventListener("input", onInput);
  field.addEventListener("change", () => (isNaming = false));
  watch("learner", () => isNaming || show(), leaving);
  if (typed())
    onInput(); // typed before this script came
  else show();

  return () => {
    question.querySelector("button")?.focus();
    return !question.hasChildNodes();
  };
}

/** The learner's name, which goes into the files that they export or hand in. */

import { forget, load, save, watch } from "./storage";

export const MAX_NAME = 100;

const typedName = () => load("learner", "me")?.name ?? "";

/** Empty if they have given none. */
export const learnerName = () => typedName().trim();

export function setLearnerName(name: string): void {
  if (name) save("learner", "me", { name });
  else forget("learner", "me");
}

export function mountNameField(field: HTMLInputElement, leaving: AbortSignal): void {
  const show = () => {
    if (field.value !== typedName()) field.value = typedName();
  };
  field.maxLength = MAX_NAME;
  if (field.value && !typedName()) setLearnerName(field.value); // typed before this script came
  field.addEventListener("input", () => setLearnerName(field.value));
  watch("learner", show, leaving);
  show();
}

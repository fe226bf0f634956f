/** How each type of question is read, restored and marked. */

import { all, one } from "../dom";
import { readingsOf } from "./numbers";

export interface Kind {
  /** The answer as it is saved: option keys, or the one text that was typed. */
  read(): string[];
  write(answer: string[]): void;
  /** Why the answer cannot be marked yet. */
  objection(): string | undefined;
  /** Reveal the explanations, and say whether it is right; null if the learner must judge. */
  mark(): boolean | null;
}

const optionsOf = (root: HTMLElement) => all(root, ".quiz-option");
const keyOf = (option: HTMLElement) => option.dataset.key ?? "";
const isRight = (option: HTMLElement) => "right" in option.dataset;

function reveal(option: HTMLElement, mark: "right" | "wrong" | "neutral", word: string): void {
  option.dataset.mark = mark;
  Object.assign(one(option, ".quiz-why"), { hidden: false }).dataset.word = word;
}

const judge = (chosen: HTMLElement) =>
  isRight(chosen) ? reveal(chosen, "right", "Yes.") : reveal(chosen, "wrong", "No.");

function choice(root: HTMLElement, single: boolean): Kind {
  const options = optionsOf(root);
  const box = (option: HTMLElement) => one<HTMLInputElement>(option, "input");
  const chosen = () => options.filter((option) => box(option).checked);
  return {
    read: () => chosen().map(keyOf),
    write(answer) {
      for (const option of options) box(option).checked = answer.includes(keyOf(option));
    },
    objection: () => (chosen().length ? undefined : "Choose an answer first."),
    mark() {
      const right = options.every((option) => box(option).checked === isRight(option));
      for (const option of options) {
        if (box(option).checked) judge(option);
        else if (!single && isRight(option)) reveal(option, "wrong", "You left this out.");
        // After a wrong single choice the others stay covered, so that there is something to retry.
        else if (!single || right) reveal(option, "neutral", "Not this one.");
      }
      return right;
    },
  };
}

function entry(root: HTMLElement) {
  const field = one<HTMLInputElement>(root, ".quiz-entry");
  return {
    read: () => [field.value],
    write([text = ""]: string[]) {
      field.value = text;
    },
    text: () => field.value.trim(),
  };
}

function typed(root: HTMLElement): Kind {
  const options = optionsOf(root);
  const field = entry(root);
  const shape = options.some((option) => option.dataset.value?.startsWith("("));
  /** The options that the text can mean. An author's own text has only its first reading. */
  const matches = (readings = readingsOf(field.text(), shape)) =>
    options.filter((option) =>
      readings.map(String).includes(String(readingsOf(option.dataset.value ?? "", shape)[0])),
    );
  return {
    ...field,
    objection() {
      if (!readingsOf(field.text(), shape).length)
        return `Type ${shape ? "a shape, such as (4, 7)" : "a number"}.`;
      const meant = matches();
      if (!meant.some(isRight) || meant.every(isRight)) return undefined;
      const both = meant.map((option) => option.dataset.value).join(" or ");
      const remedy = shape
        ? "Put a space after each comma, and no mark between thousands."
        : "Leave out a mark between thousands, or add a 0 to the decimals.";
      return `That is ambiguous: it could be ${both}. ${remedy}`;
    },
    mark() {
      // Another reading can earn the credit, but is too uncertain to name a mistake by.
      const match =
        matches().find(isRight) ?? matches(readingsOf(field.text(), shape).slice(0, 1))[0];
      if (match) judge(match);
      else one(root, ".quiz-closing").hidden = false;
      return match !== undefined && isRight(match);
    },
  };
}

function order(root: HTMLElement): Kind {
  const list = one(root, ".quiz-options");
  for (const control of all(root, "[data-move]")) {
    control.addEventListener("click", () => {
      const step = control.closest(".quiz-option") as HTMLElement;
      // Move the neighbour and not the step, which would lose the focus.
      if (control.dataset.move === "up") step.after(step.previousElementSibling ?? "");
      else step.before(step.nextElementSibling ?? "");
      root.dispatchEvent(new Event("input"));
      const steps = optionsOf(root);
      one(root, ".quiz-result").textContent =
        `Now step ${steps.indexOf(step) + 1} of ${steps.length}.`;
    });
  }
  return {
    read: () => optionsOf(root).map(keyOf),
    write(answer) {
      const place = (option: HTMLElement) => answer.indexOf(keyOf(option));
      list.append(...optionsOf(root).sort((a, b) => place(a) - place(b)));
    },
    objection: () => undefined,
    mark() {
      const placed = optionsOf(root).map((option, index) => {
        const right = Number(option.dataset.place) === index;
        reveal(option, right ? "right" : "wrong", right ? "In its place." : "Out of place.");
        return right;
      });
      return placed.every(Boolean);
    },
  };
}

function free(root: HTMLElement): Kind {
  const field = entry(root);
  return {
    ...field,
    objection: () => (field.text() ? undefined : "Write your own answer first."),
    mark() {
      one(root, ".quiz-closing").hidden = false;
      return null;
    },
  };
}

export function kindOf(root: HTMLElement): Kind {
  const { type } = root.dataset;
  if (type === "typed") return typed(root);
  if (type === "order") return order(root);
  return type === "free" ? free(root) : choice(root, type === "single");
}

/** The cards in a cell's output: errors, verdicts, and offers to run in another way. */

import { isHeld } from "../assets/held";
import { exercises, models } from "../assets/manifest";
import { button, h } from "../dom";
import type { Failure, Verdict } from "../python/protocol";
import { SITE } from "../site";

/** What a card's button can ask of its cell. */
export interface Offers {
  retry(): void;
  useReferenceFor(exercise: string): void;
  isSetAside(exercise: string): boolean;
  fetchModel(name: string): void;
}

const evidenceView = (text: string) => (text ? [h("pre", { tabindex: "0" }, text)] : []);
export const paragraphs = (...texts: (string | null)[]) =>
  texts.flatMap((text) => (text ? [h("p", {}, text)] : []));

export function failureView(
  { traceback, summary, hint, answers }: Failure,
  offers: Offers,
): HTMLElement {
  const culprit = answers.find(({ exercise }) => !offers.isSetAside(exercise));
  const report = `${traceback}\n${summary}`.trim();
  return h(
    "div",
    { class: "output-card bad" },
    ...evidenceView(report),
    ...paragraphs(hint && `Hint: ${hint}`),
    ...(culprit ? answerAtFault(culprit.exercise, culprit.line, offers) : []),
  );
}

function answerAtFault(exercise: string, line: number, offers: Offers): HTMLElement[] {
  const href = new URL(exercises[exercise] ?? "course/", SITE).href;
  return [
    h(
      "p",
      {},
      `The error came from line ${line} of your own `,
      h("code", {}, exercise),
      ". You can ",
      h("a", { href }, "open its exercise"),
      ", or try the reference here. If that fails too, look at what this cell gives it.",
    ),
    button(`Run with the reference ${exercise}`, () => offers.useReferenceFor(exercise)),
  ];
}

/** For a cell that does not declare the model, such as the playground. */
export function modelOffer(name: string, offers: Offers): HTMLElement {
  const { title = name, asset = null } = models[name] ?? {};
  const needs = `This code needs the model ${title}`;
  if (!asset) {
    const text = `${needs}, and this copy of the course was built without it.`;
    return h("p", { class: "output-notice" }, text);
  }
  const size = `${(asset.bytes / 1e6).toFixed(1)} MB`;
  const cost = isHeld(asset)
    ? ""
    : ` It is a download of ${size}, unless this browser has it already.`;
  const accept = button("Load the model and run", () => offers.fetchModel(name));
  return h("div", { class: "output-card offer" }, ...paragraphs(`${needs}.${cost}`), accept);
}

/** `counts` is whether a pass becomes the learner's version. In practice it does not. */
export function verdictView(
  { passed, title, mistake, why, evidence, notes }: Verdict,
  counts: boolean,
): HTMLElement {
  return h(
    "div",
    {
      class: `output-card verdict ${passed ? "good" : "bad"}`,
      ...(mistake ? { "data-mistake": mistake } : {}),
    },
    h("p", { class: "verdict-title" }, `${title}.`),
    ...paragraphs(why),
    ...(passed && counts
      ? [h("p", { class: "verdict-effect" }, "From now on, the course's cells run your version.")]
      : []),
    ...evidenceView(evidence),
    ...paragraphs(...notes),
  );
}

export function usedView(functions: Record<string, boolean>): HTMLElement {
  const list = (label: string, yours: boolean) => {
    const names = Object.keys(functions).filter((name) => functions[name] === yours);
    return names.length
      ? [h("span", { class: yours ? "yours" : "" }, `${label}: ${names.join(", ")}. `)]
      : [];
  };
  return h(
    "p",
    { class: "cell-used" },
    ...list("Used your own", true),
    ...list("Used the reference", false),
  );
}

/** The card that names the passed answers which slow a run down, and offers the reference for them. */

import { button, h } from "../dom";
import type { Slowness } from "../python/protocol";
import { addressOf, type Offers } from "./cards";

const LIST = new Intl.ListFormat("en-GB");

/** 7, 25, 150: no more exact than the measurement. */
function roughly(times: number): string {
  const step = Math.max(1, 10 ** Math.floor(Math.log10(times)) / 2);
  return (Math.round(times / step) * step).toLocaleString("en");
}

const verb = (exercises: string[]) => (exercises.length > 1 ? "are" : "is");

export const slowTitle = ({ exercises }: Slowness) =>
  `Your ${LIST.format(exercises)} ${verb(exercises)} right, but slow.`;

const howSlow = ({ exercises, times }: Slowness) =>
  `On a test input, your ${exercises[0]} takes about ${roughly(times)} times as long as the reference.`;

export const slowWords = (slowness: Slowness) =>
  `${slowTitle(slowness)} ${howSlow(slowness)} A button at the top of the output offers the reference.`;

export function slowCard(slowness: Slowness, offers: Offers): HTMLElement {
  const { exercises, callers, times } = slowness;
  const names = LIST.formatToParts(exercises).map(({ type, value }) =>
    type === "element" ? h("a", { href: addressOf(value) }, h("code", {}, value)) : value,
  );
  const { speedUp, speedUpConversation } = offers;
  const aside = [...exercises, ...callers];
  const actions = [button(`Run with the reference ${LIST.format(aside)}`, () => speedUp(aside))];
  if (speedUpConversation)
    actions.push(button("Use it for the whole conversation", () => speedUpConversation(aside)));
  const cause =
    " The usual cause is a Python loop, where NumPy could take the whole array at once.";
  const offer = [
    exercises.length > 1 ? "The exercises stay passed." : "The exercise stays passed.",
    `The reference can stand in, for this ${speedUpConversation ? "reply" : "run"} only.`,
  ];
  if (callers.length)
    offer.push(
      `It must also stand in for your ${LIST.format(callers)}, because of an argument that only ` +
        "your version takes.",
    );
  return h(
    "div",
    { class: "output-card offer", "data-slow": exercises.join(" ") },
    h("p", { class: "verdict-title" }, "Your ", ...names, ` ${verb(exercises)} right, but slow.`),
    h("p", {}, h("span", { "data-times": times.toFixed(1) }, howSlow(slowness)), cause),
    h("p", {}, offer.join(" ")),
    h("div", { class: "output-actions" }, ...actions),
  );
}

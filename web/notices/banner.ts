/** A message about the whole site. It floats, so it moves nothing. */

import { button, h } from "../dom";

const shown = new Set<string>();
let stack: HTMLElement | undefined;

/** Put an element at the foot of the window, where it outlasts a change of page. */
export function float(element: HTMLElement): void {
  stack ??= document.body.appendChild(h("div", { class: "banners md-typeset" }));
  stack.append(element);
}

export const hasBanner = () => Boolean(stack?.hasChildNodes());

export function floatBanner(text: string, ...actions: HTMLElement[]): HTMLElement {
  const banner = h("div", { class: "banner", role: "alert" }, h("span", {}, text));
  banner.append(
    ...actions,
    button("Dismiss", () => banner.remove()),
  );
  float(banner);
  return banner;
}

/** Once in a visit. */
export function showBanner(text: string, ...actions: HTMLElement[]): void {
  if (!shown.has(text)) floatBanner(text, ...actions);
  shown.add(text);
}

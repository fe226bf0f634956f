/** Small helpers for the DOM. Strings become text nodes, so a learner's text is never markup. */

export type Part = Node | string;
/** Puts a message in place of the last one. */
export type Say = (...parts: Part[]) => void;

/** A child that is `false` or absent is left out, so `condition && child` works. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Part | false | null | undefined)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** A learner's or a teacher's own text, whose direction must not affect the words around it. */
export const bdi = (text: string) => h("bdi", {}, text);

export function button(
  label: string,
  onClick: (event: MouseEvent) => void,
  attributes: Record<string, string> = {},
): HTMLButtonElement {
  const element = h("button", { type: "button", class: "plain", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** It ignores the second click of a double click, which lands on whatever has taken the first's place. */
export const removalButton = (label: string, onClick: () => void) =>
  button(label, ({ detail }) => detail > 1 || onClick());

export const all = <Found extends Element = HTMLElement>(root: ParentNode, selector: string) => [
  ...root.querySelectorAll<Found>(selector),
];

/** An element that the build's templates are known to hold. */
export function one<Found extends Element = HTMLElement>(
  root: ParentNode,
  selector: string,
): Found {
  const found = root.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

/** An element that stays is not moved, since that would take the focus from it. */
export function setChildren(parent: Element, wanted: Element[]): void {
  const staying = new Set(wanted);
  for (const old of [...parent.children]) if (!staying.has(old)) old.remove();
  for (const [index, element] of wanted.entries()) {
    const there = parent.children[index] ?? null;
    if (there !== element) parent.insertBefore(element, there);
  }
}

const renewalKeys = new WeakMap<Element, string>();

/** Make its children again only if `key` has changed, so that the focus stays. */
export function renew(holder: Element, key: unknown, make: () => Part[]): void {
  const text = JSON.stringify(key);
  if (renewalKeys.get(holder) === text) return;
  renewalKeys.set(holder, text);
  holder.replaceChildren(...make());
}

/** Make a change above `anchor`, and scroll so that it stays put, unless it is below the screen. */
export function withScrollAnchor(anchor: Element, change: () => void): void {
  const before = anchor.getBoundingClientRect().top;
  change();
  const moved = anchor.getBoundingClientRect().top - before;
  if (moved && before < innerHeight) scrollBy({ top: moved, behavior: "instant" });
}

/** "1 question", "2 questions". */
export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A time in milliseconds since 1970, as the learner's device writes dates. */
export const dateAndTime = (at: number) =>
  new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;

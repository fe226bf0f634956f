/** Change the page without moving what the learner is using. */

/** An element that stays is not moved, since that would take the focus from it. */
export function setChildren(parent: Element, wanted: Element[]): void {
  const staying = new Set(wanted);
  for (const old of [...parent.children]) if (!staying.has(old)) old.remove();
  for (const [index, element] of wanted.entries()) {
    const there = parent.children[index] ?? null;
    if (there !== element) parent.insertBefore(element, there);
  }
}

/** Make a change above `anchor`, and scroll so that it stays put, unless it is below the screen. */
export function keepingStill(anchor: Element, change: () => void): void {
  const before = anchor.getBoundingClientRect().top;
  change();
  const moved = anchor.getBoundingClientRect().top - before;
  if (moved && before < innerHeight) scrollBy({ top: moved, behavior: "instant" });
}

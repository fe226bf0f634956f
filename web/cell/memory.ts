/** What cells have asked to `remember`, such as weights. The page holds it, so a new worker loses none. */

const KEPT_FOR_EACH_CELL = 8;
const byCell = new Map<string, [key: string, value: string][]>();

export const recall = (cell: string) => Object.fromEntries(byCell.get(cell) ?? []);

export const remembersAnything = () => byCell.size > 0;

export function remember(cell: string, key: string, value: string): void {
  const others = (byCell.get(cell) ?? []).filter(([kept]) => kept !== key);
  byCell.set(cell, [...others.slice(1 - KEPT_FOR_EACH_CELL), [key, value]]);
}

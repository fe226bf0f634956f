/**
 * Take the learner's places across the one real load that isolate.ts makes. The pages before it are
 * then real loads too, and Chromium forgets their scrolling as they become isolated.
 */

import { orElse } from "../errors";
import { SITE_PREFIX } from "../learners/owner";

const keyOf = (name: string) => `${SITE_PREFIX}carried-${name}`;
const read = (name: string) =>
  orElse(() => JSON.parse(sessionStorage.getItem(keyOf(name)) ?? "null"), null);
const write = (name: string, value: unknown) =>
  orElse(() => sessionStorage.setItem(keyOf(name), JSON.stringify(value)), undefined);

function howLoaded(): "link" | "history" | undefined {
  const to: string | null = read("to");
  if (!to) return undefined;
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (load?.type === "back_forward") return "history";
  return load?.type === "navigate" && to === location.href ? "link" : undefined;
}

/** By that load's link, or by Back or Forward after it. Any other load starts afresh. */
export const arrival = howLoaded();

const maps = new Map<string, Map<string, unknown>>();

/** The entry for `here` serves one return, after which the browser's own record is the newer. */
export function carriedMap<T>(name: string, here: string): Map<string, T> {
  const entries: [string, T][] = (arrival && read(name)) || [];
  const unused = entries.filter(([key]) => key !== here);
  if (arrival === "history") write(name, unused);
  const map = new Map(entries);
  maps.set(name, map);
  return map;
}

export function carryTo(address: string): void {
  write("to", address);
  for (const [name, map] of maps) write(name, [...map]);
}

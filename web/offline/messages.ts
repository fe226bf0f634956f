/** What the page and the service worker say to each other. The two may be of different releases. */

/** Switch to the waiting version, unless another tab still runs the old one. */
export const UPDATE = "update";
/** Count the files that the cache holds. The answer is a CacheCount, on the port that comes with it. */
export const COUNT = "count";
/** The same, after fetching those that are missing. */
export const REPAIR = "mend";

export interface CacheCount {
  stored: number;
  total: number;
}

export type FromServiceWorker =
  { type: "stored"; done: number; total: number } | { type: "other-tabs" | "switching" };

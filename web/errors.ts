/** Helpers for work that may fail or be stopped, in the page and in the worker. */

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

/** What `work` gives, or `fallback` if it throws, as any use of blocked storage does. */
export function orElse<T>(work: () => T, fallback: T): T {
  try {
    return work();
  } catch {
    return fallback;
  }
}

/** Rejects when `signal` aborts, to race with work that cannot itself be stopped. */
export const whenAborted = (signal?: AbortSignal) =>
  new Promise<never>((_, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
  });

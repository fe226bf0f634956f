/** The few shared numbers by which Python's thread and its helpers divide a job's parts. */

/** The parts that nobody has taken: from the low 16 bits, up to but not including the high 16. */
export const UNTAKEN = 0;
/** How many helpers may take one. */
export const WANTED = 1;
/** How many parts are not yet done. It has a cache line of its own, since helpers spin on the first. */
export const UNFINISHED = 16;
/** Not 0 if a helper could not do its part. */
export const FAILED = 17;
/** The size of Python's memory, in pages. */
export const PAGES = 18;
/** From here, a number for each helper, which is 1 while it sleeps. */
export const ASLEEP = 32;

export const newBoard = () => new Int32Array(new SharedArrayBuffer(256));

/**
 * Returns a part, or -1. Python's thread takes the first and a helper the last, so that from one job
 * to the next each core tends to get the part of an array that is in its own cache.
 */
export function take(board: Int32Array, end: "first" | "last"): number {
  for (;;) {
    const untaken = Atomics.load(board, UNTAKEN);
    const first = untaken & 0xffff;
    const last = (untaken >> 16) - 1;
    if (first > last) return -1;
    const rest = untaken + (end === "first" ? 1 : -0x10000);
    if (Atomics.compareExchange(board, UNTAKEN, untaken, rest) === untaken)
      return end === "first" ? first : last;
  }
}

/** Spin until `isOver`, or for about so many milliseconds. Returns whether it is over. */
export function spin(isOver: () => boolean, milliseconds: number): boolean {
  for (let until = 0; ; ) {
    for (let i = 0; i < 256; i++) {
      if (isOver()) return true;
      Atomics.pause?.(); // which leaves more of a core to its other hyperthread
    }
    const now = performance.now();
    until ||= now + milliseconds;
    if (now > until) return false;
  }
}

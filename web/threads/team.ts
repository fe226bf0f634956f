/**
 * Python's thread and its helpers. Python's thread works too, and takes whatever no helper has taken,
 * so a helper that is slow to start or to wake only helps less.
 */

import { ASLEEP, FAILED, newBoard, PAGES, spin, take, UNFINISHED, UNTAKEN, WANTED } from "./board";
import type { Setup } from "./helper";

const MOST_THREADS = 4;
const SPIN_MS = 0.2;
/** A helper is lost if no part ends in so many naps. They are counted, since a laptop may sleep too. */
const [NAPS, NAP_MS] = [50, 100];
/** A helper may take so many times as long over its part as this thread took over all of its own. */
const SLOWEST_CORE = 20;

type Kernel = Omit<Setup, "board" | "place" | "scratch"> & {
  newScratch(): number;
  heapBytes(): number;
  doPart(part: number): void;
};

/** WebKitGTK isolates a page and yet has no shared buffers, and a shared link's sandbox has no Worker. */
export const canHaveHelpers = () =>
  self.crossOriginIsolated &&
  "SharedArrayBuffer" in self &&
  "Worker" in self &&
  navigator.hardwareConcurrency > 1;

export class Team {
  private readonly board = newBoard();
  private readonly helpers: Worker[];
  private kernel?: Kernel;

  /** A worker's workers start only while it is not busy, so they are started before Python is. */
  constructor(script: string) {
    const length = Math.min(navigator.hardwareConcurrency, MOST_THREADS) - 1;
    this.helpers = Array.from({ length }, () => new Worker(script));
    // Otherwise it would count as an error of Python's worker.
    for (const helper of this.helpers) helper.onerror = (event) => event.preventDefault();
    this.useThreads(2);
  }

  get mostThreads(): number {
    return this.helpers.length + 1;
  }

  /** Python's own is one of them. */
  useThreads(count: number): void {
    Atomics.store(this.board, WANTED, count - 1);
  }

  join(kernel: Kernel): void {
    this.kernel = kernel;
    const { memory, modules, loops, job } = kernel;
    this.helpers.forEach((helper, place) => {
      const own = { board: this.board, place, scratch: kernel.newScratch() };
      helper.postMessage({ memory, modules, loops, job, ...own } satisfies Setup);
    });
  }

  /** Returns whether all the parts were done. If not, the caller does the whole job alone. */
  spread(parts: number): boolean {
    const { board, kernel } = this;
    const count = Math.min(board[WANTED] as number, this.helpers.length);
    if (!kernel || !count) return false;
    const began = performance.now();
    board[PAGES] = kernel.heapBytes() / 65536;
    board[FAILED] = 0;
    board[UNFINISHED] = parts;
    Atomics.store(board, UNTAKEN, parts << 16);
    for (let place = 0; place < count; place++)
      if (board[ASLEEP + place] && Atomics.exchange(board, ASLEEP + place, 0))
        this.helpers[place]?.postMessage(null);
    let done = 0;
    for (let part = take(board, "first"); part >= 0; part = take(board, "first"), done++)
      if (!board[FAILED]) kernel.doPart(part);
    Atomics.sub(board, UNFINISHED, done);
    return (spin(this.isFinished, SPIN_MS) || this.waitForHelpers(began)) && !board[FAILED];
  }

  end(): void {
    for (const helper of this.helpers.splice(0)) helper.terminate();
  }

  private readonly isFinished = () => Atomics.load(this.board, UNFINISHED) === 0;

  private waitForHelpers(began: number): boolean {
    // A helper that is only slow must never be given up on: it would go on writing to the result.
    const patience = NAPS + (SLOWEST_CORE * (performance.now() - began)) / NAP_MS;
    for (let naps = 0; naps < patience; naps++) {
      const left = Atomics.load(this.board, UNFINISHED);
      if (!left) return true;
      if (Atomics.wait(this.board, UNFINISHED, left, NAP_MS) !== "timed-out") naps = 0;
    }
    this.end();
    return false;
  }
}

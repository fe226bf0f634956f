/** A helper: a worker of the worker, which runs the fast loops on Python's own memory. */

import { ASLEEP, FAILED, PAGES, spin, take, UNFINISHED, WANTED } from "./board";

/**
 * Longer than Python's steps between two products. A system often wakes a thread on the waker's own
 * core, and moves it only once both have been busy for some milliseconds. After just one, a helper
 * would sleep and be woken there again, and the two would be slower than Python's thread alone.
 */
const AWAKE_MS = 25;

export interface Setup {
  board: Int32Array;
  place: number;
  memory: WebAssembly.Memory;
  modules: WebAssembly.Module[];
  /** The name of each module's loops, by their addresses in Pyodide's table of functions. */
  loops: Map<number, string>[];
  job: number;
  scratch: number;
}

interface Exports {
  [loop: string]: unknown;
  useScratch(address: number): void;
  useJob(address: number): void;
  doPart(part: number): void;
}

/** Its own table has our loops at the same addresses, and nothing else. */
function join({ memory, modules, loops, job, scratch }: Setup): Exports {
  const initial = 1 + Math.max(...loops.flatMap((each) => [...each.keys()]));
  const table = new WebAssembly.Table({ element: "anyfunc", initial });
  const imports = { env: { memory, table }, job: { spread: () => false } };
  const [plain] = modules.map((module, i) => {
    const exports = new WebAssembly.Instance(module, imports).exports as Exports;
    exports.useScratch(scratch);
    for (const [address, name] of loops[i] ?? []) table.set(address, exports[name]);
    return exports;
  }) as [Exports];
  plain.useJob(job);
  return plain;
}

self.onmessage = ({ data: setup }: MessageEvent<Setup>) => {
  const { board, place, memory } = setup;
  const kernel = join(setup);
  let pages = 0;

  function doAPart(): boolean {
    const part = place < Atomics.load(board, WANTED) ? take(board, "last") : -1;
    if (part < 0) return false;
    try {
      if (pages !== board[PAGES]) memory.grow(0); // or this thread may go by the old size
      pages = board[PAGES] as number;
      kernel.doPart(part);
    } catch {
      // Such as a loop that has left a call to NumPy's own, which only Python's thread has.
      Atomics.store(board, FAILED, 1);
    }
    if (Atomics.sub(board, UNFINISHED, 1) === 1) Atomics.notify(board, UNFINISHED);
    return true;
  }

  // It sleeps by waiting for a message. Unlike Atomics.wait, that lets it end at once with its worker.
  self.onmessage = () => {
    while (spin(doAPart, AWAKE_MS));
    Atomics.store(board, ASLEEP + place, 1);
  };
  Atomics.store(board, ASLEEP + place, 1);
};

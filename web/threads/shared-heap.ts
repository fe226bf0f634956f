/**
 * Start Pyodide on a memory that helpers can share, so that no array is ever copied for them.
 *
 * Pyodide is built for a memory of its own, but only a flag in each module says so. Its C code still
 * runs on one thread.
 */

import { freeBuffer } from "../assets/free-buffer";

const [IMPORTS, MEMORIES] = [2, 5]; // the ids of a module's sections
const IMPORTED_MEMORY = new TextEncoder().encode("\x03env\x06memory\x02");
const [HAS_MAXIMUM, SHARED] = [1, 2];
const ALL_PAGES = [0x80, 0x80, 0x04]; // 65,536

type Bytes = Uint8Array<ArrayBuffer>;

/** A module's numbers have seven bits in each byte. Returns one, and the place after it. */
function numberAt(code: Bytes, at: number): [number, number] {
  for (let value = 0, shift = 0; ; shift += 7) {
    const byte = code[at++] ?? 0;
    value |= (byte & 0x7f) << shift;
    if (byte < 0x80) return [value, at];
  }
}

const inFiveBytes = (value: number) =>
  [0, 7, 14, 21, 28].map((shift) => ((value >> shift) & 0x7f) | (shift < 28 ? 0x80 : 0));

/** Where the limits of the memory are, in a section that defines or imports one. Otherwise -1. */
function limitsIn(id: number | undefined, section: Bytes): number {
  if (id === MEMORIES) return 1;
  if (id !== IMPORTS) return -1;
  const at = section.findIndex((_, i) => IMPORTED_MEMORY.every((b, j) => section[i + j] === b));
  return at < 0 ? at : at + IMPORTED_MEMORY.length;
}

/** A copy of a module whose memory is shared, and may grow to 4 GB. */
export function withSharedMemory(code: Bytes): Bytes {
  for (let at = 8; at < code.length; ) {
    const [size, start] = numberAt(code, at + 1);
    const section = code.subarray(start, start + size);
    const flags = limitsIn(code[at], section);
    if (flags >= 0) {
      const [, afterMinimum] = numberAt(section, flags + 1);
      const hasMaximum = (section[flags] ?? 0) & HAS_MAXIMUM;
      const end = hasMaximum ? numberAt(section, afterMinimum)[1] : afterMinimum;
      const minimum = section.subarray(flags + 1, afterMinimum);
      const limits = [HAS_MAXIMUM | SHARED, ...minimum, ...ALL_PAGES];
      const length = inFiveBytes(size - (end - flags) + limits.length);
      const before = [code.subarray(0, at + 1), length, section.subarray(0, flags)];
      return joined([...before, limits, code.subarray(start + end)]);
    }
    at = start + size;
  }
  return code;
}

function joined(parts: ArrayLike<number>[]): Bytes {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

const isShared = (view: unknown): view is Uint8Array =>
  ArrayBuffer.isView(view) && view.buffer instanceof SharedArrayBuffer;

/** Emscripten has no options for these, so the worker's own globals are changed. */
function adaptGlobals(): void {
  // NumPy's libraries, and the fast loops, import the memory.
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, [code]) => new Module(withSharedMemory(new Uint8Array(code))),
  });
  // Two functions that Pyodide gives a view of its memory refuse a shared one.
  const { decode } = TextDecoder.prototype;
  TextDecoder.prototype.decode = function (bytes, options) {
    return decode.call(this, isShared(bytes) ? bytes.slice() : bytes, options);
  };
  const random = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (view) => {
    if (!isShared(view)) return random(view);
    view.set(random(view.slice()));
    return view;
  };
}

/** A shared memory reserves its 4 GB of addresses at once. A device that refuses gets a plain one. */
export async function instantiateShared(code: Bytes, imports: WebAssembly.Imports) {
  const changed = withSharedMemory(code);
  try {
    const shared = await WebAssembly.instantiate(changed, imports);
    adaptGlobals();
    return shared;
  } catch {
    return await WebAssembly.instantiate(code, imports);
  } finally {
    for (const { buffer } of [code, changed]) freeBuffer(buffer);
  }
}

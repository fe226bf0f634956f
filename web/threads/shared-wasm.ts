/** Pyodide is built for a memory of its own, but only a flag in each module says so. This sets it. */

/** How the worker asks the service worker for Python's wasm so changed, and the header that says it is. */
export const [ACCEPT_SHARED, IS_SHARED] = ["application/x-shared-wasm, */*", "Shared-Memory"];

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

const bytesOf = (value: number): number[] =>
  value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...bytesOf(value >> 7)];

/** Where the limits of the memory are, in a section that defines or imports one. Otherwise -1. */
function limitsIn(id: number | undefined, section: Bytes): number {
  if (id === MEMORIES) return 1;
  if (id !== IMPORTS) return -1;
  const at = section.findIndex((_, i) => IMPORTED_MEMORY.every((b, j) => section[i + j] === b));
  return at < 0 ? at : at + IMPORTED_MEMORY.length;
}

/** A copy of a module whose memory is shared, and may grow to 4 GB. Python's own keeps its size. */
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
      const length = bytesOf(size - (end - flags) + limits.length);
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

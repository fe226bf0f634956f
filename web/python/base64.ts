/** Read the bytes and numbers that Python has packed. */

import type { Packed } from "./protocol";

export function fromBase64(packed: string): Uint8Array<ArrayBuffer> {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(packed);
  const text = atob(packed); // in browsers from before 2025
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export const unpack = (packed: Packed) => new Float64Array(fromBase64(packed).buffer);

/** Read the numbers that Python has packed. */

import type { Packed } from "./protocol";

export function unpack(packed: Packed): Float64Array {
  if (Uint8Array.fromBase64) return new Float64Array(Uint8Array.fromBase64(packed).buffer);
  const text = atob(packed); // in browsers from before 2025
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float64Array(bytes.buffer);
}

/** Read the explorer's packed arrays, and write their numbers. */

import { fromBase64 } from "../python/base64";
import type { PackedArray } from "./parts";

/** Float16Array would do, but only in browsers from 2025 on. */
function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  const infinite = fraction ? Number.NaN : Infinity;
  const finite = exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14;
  return (bits >> 15 ? -1 : 1) * (exponent === 31 ? infinite : finite);
}

const unpacked = new WeakMap<PackedArray, Uint16Array>();

/** The numbers along the last axis, at an index of the others. */
export function rowOf(array: PackedArray, ...index: number[]): number[] {
  const bits = unpacked.get(array) ?? new Uint16Array(fromBase64(array.values).buffer);
  unpacked.set(array, bits);
  const length = array.shape.at(-1) ?? 0;
  const start = length * index.reduce((row, i, axis) => row * (array.shape[axis] ?? 0) + i, 0);
  const row = bits.subarray(start, start + length);
  return Array.from(row, (each) => fromHalf(each) * (array.scale ?? 1));
}

export const range = (count: number) => Array.from({ length: count }, (_, i) => i);

/** With no more than the three digits that float16 has. */
export function written(value: number): string {
  const size = Math.abs(value);
  if (size === Infinity) return value < 0 ? "−∞" : "∞";
  const digits = size < 1000 ? size.toFixed(size < 10 ? 2 : size < 100 ? 1 : 0) : "";
  const text = digits || Number(size.toPrecision(3)).toLocaleString("en");
  return value < 0 && text !== "0.00" ? `−${text}` : text;
}

export const percent = (share: number) =>
  share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`;

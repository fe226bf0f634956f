/** `a @ b`, and the product with 8-bit weights: their results' shapes, and how they are cut up. */

import { LONGEST_ROW, tokensAtOnce } from "../int8";
import { addAxis, addOrMerge, begin, lastAxis, run, theJob } from "./job";
import {
  argument,
  broadcast,
  DECLINED,
  FLOAT32,
  FLOAT64,
  int8_loop,
  isArray,
  NdArray,
  newArray,
  none_object,
  Ufunc,
} from "./objects";

// Work is counted in multiplications.
const TILE_WORK: i64 = 1 << 18;
const LARGE_WORK: i64 = 1 << 18;
const FEW_TILES: i64 = 8;
const WIDEST: i32 = 128; // as a block of matmul.ts is
const TALLEST: i32 = 256; // each tile packs its columns of b anew
const NARROWEST: i32 = 32;

export function matmulOf(ufunc: Ufunc, args: usize): usize {
  const a = argument(args, 0);
  const b = argument(args, 1);
  if (!isArray(a) || !isArray(b) || a.ndim < 2 || b.ndim < 2 || a.kind !== b.kind) return DECLINED;
  const place = a.kind === FLOAT32 || a.kind === FLOAT64 ? ufunc.find(a.kind) : -1;
  if (place < 0 || !a.isInOrder(2) || !b.isInOrder(2) || a.size(1) !== b.size(2)) return DECLINED;
  const m = a.size(2);
  const k = a.size(1);
  const n = b.size(1);
  const ndim = max(a.ndim, b.ndim);
  const job = begin(ufunc.loopAt(place));
  let batch: i64 = 1;
  for (let back = ndim; back > 0; back--) {
    const size = back > 2 ? broadcast(a.size(back), b.size(back)) : back === 2 ? m : n;
    if (!size) return DECLINED;
    store<i32>(job.shape + 4 * (ndim - back), size);
    if (back > 2) batch *= size;
  }
  const result = newArray(ndim, job.shape, a.kind);
  if (!result) return 0;
  const c = changetype<NdArray>(result);

  // Packing a number of b takes about as long as using it for four rows.
  const each = <i64>(m + 4) * k * n;
  for (let back = ndim; back > 2; back--)
    addOrMerge(c.size(back), i32x4(a.step(back), b.step(back), c.stride(back), 0));
  const stack = lastAxis(i32x4.splat(0));
  stack.slot = 0;
  v128.store(job.steps, stack.strides);
  v128.store(job.steps, i32x4(a.stride(2), a.stride(1), b.stride(2), b.stride(1)), 12);
  v128.store(job.steps, i32x4(c.stride(2), c.stride(1), 0, 0), 28);

  let rows = min(m, TALLEST);
  let columns = m === 1 ? n : min(n, WIDEST); // one row reads b in long runs
  // With one b for the whole stack, the loop takes a part of the stack as one tall product.
  let stacked = i32x4.extract_lane(stack.strides, 1) ? 1 : min(stack.size, TALLEST / rows);
  for (;;) {
    const work = <i64>(stacked * rows + 4) * k * columns;
    if (work < 2 * TILE_WORK || work * FEW_TILES <= batch * each) break;
    if (stacked * rows <= columns && columns >= 2 * NARROWEST) columns = half(columns);
    else if (stacked > 1) stacked = (stacked + 1) >> 1;
    else if (rows >= 2 * NARROWEST) rows = half(rows);
    else break;
  }
  stack.chunk = max(stacked, <i32>(TILE_WORK / 4 / each));
  const down = i32x4(a.stride(2), 0, c.stride(2), 0);
  const across = i32x4(0, b.stride(1), c.stride(1), 0);
  addAxis(m, down, 1, rows);
  addAxis(n, across, 3, columns);
  job.sizes = i32x4(0, 0, k, 0);
  job.operands = i32x4(<i32>a.data, <i32>b.data, <i32>c.data, 0);
  run(batch * each >= LARGE_WORK);
  return result;
}

/** Rounded up to a whole number of the loop's tiles. */
function half(length: i32): i32 {
  return ((length >> 1) + 7) & ~7;
}

const WEIGHTS_A_TILE: i32 = 1 << 16;

/** Of x, and of the weights and scales of an Int8Rows. It is None unless x is contiguous float32 that fits. */
export function int8ProductOf(args: usize): usize {
  const x = argument(args, 0);
  const w = argument(args, 1);
  const scales = argument(args, 2);
  const n = w.size(2);
  const k = w.size(1);
  const groups = scales.size(1);
  const fits = isArray(x) && x.kind === FLOAT32 && x.isContiguous && x.size(1) === k;
  if (!fits || k > LONGEST_ROW) return none_object;
  let m = 1;
  for (let back = x.ndim; back > 0; back--) {
    store<i32>(theJob().shape + 4 * (x.ndim - back), back > 1 ? x.size(back) : n);
    if (back > 1) m *= x.size(back);
  }
  const result = newArray(x.ndim, theJob().shape, FLOAT32);
  if (!result || !n) return result;
  const out = changetype<NdArray>(result).data;
  let operands = i32x4(<i32>x.data, <i32>w.data, <i32>scales.data, <i32>out);
  // A job for each run of tokens, so that a thread rounds them once for all its tiles.
  for (let count = 0; m > 0; m -= count) {
    count = tokensAtOnce(m, groups);
    const job = begin(int8_loop);
    job.operands = operands;
    job.sizes = i32x4(count, 0, groups, 4 * n);
    const rows = max(8, (WEIGHTS_A_TILE / min(count, 4) / k) & ~7);
    addAxis(n, i32x4(0, k, 4 * groups, 4), 1, rows);
    run(true);
    operands = i32x4.add(operands, i32x4(4 * k * count, 0, 0, 4 * n * count));
  }
  return result;
}

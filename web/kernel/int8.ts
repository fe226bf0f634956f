/**
 * float32 inputs times int8 weights: out[i, j] is the dot product of row i of x with row j of w.
 *
 * Each 64 weights of a row share a scale. Each 64 inputs are rounded to int16 with a scale of their
 * own, so one huge feature blurs only its own group. A group is then summed exactly, in integers,
 * eight products to an instruction. lessons_py/numerics/int8.py sees that w and the scales are
 * contiguous, and that a row is a whole number of groups.
 */

import { sumOfLanes, transposeSquare } from "./lanes";
import { SCRATCH_BYTES, scratch } from "./scratch";

const GROUP: i32 = 64;
export const LONGEST_ROW: i32 = 4096; // that fits the scratch memory
const TILE_TOKENS: i32 = 8;
const TILE_ROWS: i32 = 4;
// Once rounded, a group is its int16 numbers and then its float32 scale.
const NUMBERS_BYTES: i32 = 2 * GROUP;
const GROUP_BYTES: i32 = NUMBERS_BYTES + 16; // the scale is padded, to keep vectors aligned
const TILE_GROUP_BYTES: i32 = TILE_TOKENS * (NUMBERS_BYTES + 4);
const SUMS_BYTES: i32 = TILE_ROWS * TILE_TOKENS * 4;

// The product in hand: w has n rows, each of `groups` groups.
let n: i32 = 0;
let groups: i32 = 0;
let weights: usize = 0;
let scales: usize = 0;
let outRow: i32 = 0;

/** The job whose tokens are in the scratch memory, rounded. */
let roundedFor: usize = 0;

/** How many of the tokens that are left go through `product` together. */
export function tokensAtOnce(left: i32, groups: i32): i32 {
  const room = SCRATCH_BYTES - SUMS_BYTES - groups * TILE_ROWS * GROUP_BYTES;
  const fitting = (room / (groups * TILE_GROUP_BYTES)) * TILE_TOKENS;
  // A tile costs as much as four tokens that go alone, however few of its eight places are used.
  const worthTiling = (left + TILE_TOKENS / 2) & -TILE_TOKENS;
  return worthTiling ? min(min(left, worthTiling), fitting) : 1;
}

/**
 * `args` has x, w, the scales and the result. `sizes` has the counts of tokens, rows and groups, and
 * the bytes from one token's results to the next's.
 */
export function product(args: usize, sizes: usize, job: usize): void {
  const x = load<usize>(args);
  const out = load<usize>(args, 12);
  const count = load<i32>(sizes);
  weights = load<usize>(args, 4);
  scales = load<usize>(args, 8);
  n = load<i32>(sizes, 4);
  groups = load<i32>(sizes, 8);
  outRow = load<i32>(sizes, 12);
  if (count === 1) {
    if (job !== roundedFor) roundToken(x);
    rowsInt8(out);
  } else {
    if (job !== roundedFor) packTokens(x, count);
    manyTokens(count, out);
  }
  roundedFor = job;
}

/** Write a group of inputs as int16, and return its scale, which is not finite if an input is not. */
function roundGroup(x: usize, to: usize): f32 {
  // Without its sign, a larger float has larger bits, and NaN has the largest.
  let largest = i32x4.splat(0);
  for (let i = 0; i < GROUP * 4; i += 16)
    largest = i32x4.max_s(largest, f32x4.abs(v128.load(x + i)));
  largest = i32x4.max_s(largest, i32x4.shuffle(largest, largest, 2, 3, 0, 1));
  largest = i32x4.max_s(largest, i32x4.shuffle(largest, largest, 1, 0, 3, 2));
  for (let i = 0; i < GROUP * 2; i += 16) {
    const low = toSteps(f32x4.div(v128.load(x + 2 * i), largest));
    const high = toSteps(f32x4.div(v128.load(x + 2 * i, 16), largest));
    v128.store(to + i, i16x8.narrow_i32x4_s(low, high));
  }
  return f32x4.extract_lane(largest, 0) / 32767;
}

/** From -1..1 to -32767..32767. Adding 1.5 × 2^23 leaves the nearest whole number in the low bits. */
function toSteps(share: v128): v128 {
  const offset = f32x4.splat(12582912);
  return i32x4.sub(f32x4.add(f32x4.mul(share, f32x4.splat(32767)), offset), offset);
}

function roundToken(x: usize): void {
  for (let g = 0, to = scratch; g < groups; g++, to += GROUP_BYTES)
    store<f32>(to, roundGroup(x + g * GROUP * 4, to), NUMBERS_BYTES);
}

/** 32 products, as four sums. */
function halfGroup(w: usize, x: usize): v128 {
  const a = i32x4.dot_i16x8_s(v128.load8x8_s(w), v128.load(x));
  const b = i32x4.dot_i16x8_s(v128.load8x8_s(w, 8), v128.load(x, 16));
  const c = i32x4.dot_i16x8_s(v128.load8x8_s(w, 16), v128.load(x, 32));
  const d = i32x4.dot_i16x8_s(v128.load8x8_s(w, 24), v128.load(x, 48));
  return i32x4.add(i32x4.add(a, b), i32x4.add(c, d));
}

/** One group of a row times the token's, as four sums. */
function scaledGroup(w: usize, scale: usize, x: usize): v128 {
  const sums = i32x4.add(
    inline.always(halfGroup(w, x)),
    inline.always(halfGroup(w + GROUP / 2, x + GROUP)),
  );
  const both = f32x4.mul(v128.load32_splat(scale), v128.load32_splat(x, NUMBERS_BYTES));
  return f32x4.mul(f32x4.convert_i32x4_s(sums), both);
}

/**
 * Decode: each weight is used once, so the time goes on fetching it from memory.
 * It walks the upper and the lower half of w at once, since memory feeds two long runs a fifth faster
 * than one. Neighbouring rows would be slower.
 */
export function rowsInt8(out: usize): void {
  const start = scratch;
  const end = start + groups * GROUP_BYTES;
  const apart = n >> 1; // if n is odd, the halves share a row
  const weightsApart = apart * groups * GROUP;
  const scalesApart = apart * groups * 4;
  let w = weights;
  let scale = scales;
  for (let left = n - apart; left > 0; left--, out += 4) {
    let upper = f32x4.splat(0);
    let lower = f32x4.splat(0);
    for (let x = start; x !== end; x += GROUP_BYTES, w += GROUP, scale += 4) {
      upper = f32x4.add(upper, inline.always(scaledGroup(w, scale, x)));
      const below = inline.always(scaledGroup(w + weightsApart, scale + scalesApart, x));
      lower = f32x4.add(lower, below);
    }
    store<f32>(out, inline.always(sumOfLanes(upper)));
    store<f32>(out + apart * 4, inline.always(sumOfLanes(lower)));
  }
}

// In prefill, the scratch memory has a tile's sums, then four rows of weights, and then the tokens.
function widePlace(): usize {
  return scratch + SUMS_BYTES;
}

function tilesPlace(): usize {
  return widePlace() + groups * TILE_ROWS * GROUP_BYTES;
}

function packTokens(x: usize, count: i32): void {
  const tileBytes = groups * TILE_GROUP_BYTES;
  const lastTile = tilesPlace() + ((count - 1) / TILE_TOKENS) * tileBytes;
  memory.fill(lastTile, 0, tileBytes); // stale bytes in its spare places could be slow subnormals
  for (let i = 0; i < count; i++) {
    const place = tilesPlace() + (i / TILE_TOKENS) * tileBytes + (i % TILE_TOKENS) * 4;
    packToken(x + i * groups * GROUP * 4, place, widePlace());
  }
}

/** Prefill: four rows of weights are widened to int16 once, and used for all the tokens. */
function manyTokens(count: i32, out: usize): void {
  const sums = scratch;
  const wide = widePlace();
  const tileBytes = groups * TILE_GROUP_BYTES;
  for (let j = 0; j < n; j += TILE_ROWS) {
    const rows = min(n - j, TILE_ROWS);
    widenInt8(j, rows, wide);
    for (let i = 0, tile = tilesPlace(); i < count; i += TILE_TOKENS, tile += tileBytes) {
      tileInt8(tile, wide, sums);
      const to = out + i * outRow + j * 4;
      const tokens = min(count - i, TILE_TOKENS);
      if (rows === TILE_ROWS && tokens === TILE_TOKENS) {
        inline.always(transposeSquare<f32>(to, outRow, sums, TILE_TOKENS * 4));
        inline.always(transposeSquare<f32>(to + 4 * outRow, outRow, sums + 16, TILE_TOKENS * 4));
        continue;
      }
      for (let token = 0; token < tokens; token++)
        for (let row = 0; row < rows; row++)
          store<f32>(
            to + token * outRow + row * 4,
            load<f32>(sums + (row * TILE_TOKENS + token) * 4),
          );
    }
  }
}

/** In a tile, a lane belongs to a token: first each pair of its numbers in turn, and then its scale. */
function packToken(x: usize, place: usize, spare: usize): void {
  for (let g = 0; g < groups; g++) {
    store<f32>(spare, roundGroup(x + g * GROUP * 4, spare), NUMBERS_BYTES);
    for (let i = 0; i <= NUMBERS_BYTES; i += 4, place += TILE_TOKENS * 4)
      store<i32>(place, load<i32>(spare + i));
  }
}

/** Group by group, four rows. Past the last row it repeats that row, and those results are dropped. */
export function widenInt8(first: i32, rows: i32, wide: usize): void {
  for (let row = 0; row < TILE_ROWS; row++) {
    const index = (first + min(row, rows - 1)) * groups;
    let w = weights + index * GROUP;
    let to = wide + row * GROUP_BYTES;
    for (let g = 0; g < groups; g++, w += GROUP, to += TILE_ROWS * GROUP_BYTES) {
      for (let i = 0; i < GROUP; i += 32) {
        v128.store(to + 2 * i, v128.load8x8_s(w + i));
        v128.store(to + 2 * i, v128.load8x8_s(w + i, 8), 16);
        v128.store(to + 2 * i, v128.load8x8_s(w + i, 16), 32);
        v128.store(to + 2 * i, v128.load8x8_s(w + i, 24), 48);
      }
      store<f32>(to, load<f32>(scales + (index + g) * 4), NUMBERS_BYTES);
    }
  }
}

function addScaled(to: usize, sums: v128, tokenScales: v128, rowScale: v128): void {
  const scaled = f32x4.mul(f32x4.convert_i32x4_s(sums), f32x4.mul(tokenScales, rowScale));
  v128.store(to, f32x4.add(v128.load(to), scaled));
}

/** Eight tokens by four rows. A group's sums stay in registers, and are then scaled into `sums`. */
export function tileInt8(x: usize, w: usize, sums: usize): void {
  const zero = i32x4.splat(0);
  for (let i = 0; i < SUMS_BYTES; i += 16) v128.store(sums + i, zero);
  for (let g = groups; g > 0; g--) {
    let left0 = zero;
    let right0 = zero;
    let left1 = zero;
    let right1 = zero;
    let left2 = zero;
    let right2 = zero;
    let left3 = zero;
    let right3 = zero;
    const end = w + NUMBERS_BYTES;
    do {
      const left = v128.load(x);
      const right = v128.load(x, 16);
      let pair = v128.load32_splat(w);
      left0 = i32x4.add(left0, i32x4.dot_i16x8_s(pair, left));
      right0 = i32x4.add(right0, i32x4.dot_i16x8_s(pair, right));
      pair = v128.load32_splat(w, GROUP_BYTES);
      left1 = i32x4.add(left1, i32x4.dot_i16x8_s(pair, left));
      right1 = i32x4.add(right1, i32x4.dot_i16x8_s(pair, right));
      pair = v128.load32_splat(w, 2 * GROUP_BYTES);
      left2 = i32x4.add(left2, i32x4.dot_i16x8_s(pair, left));
      right2 = i32x4.add(right2, i32x4.dot_i16x8_s(pair, right));
      pair = v128.load32_splat(w, 3 * GROUP_BYTES);
      left3 = i32x4.add(left3, i32x4.dot_i16x8_s(pair, left));
      right3 = i32x4.add(right3, i32x4.dot_i16x8_s(pair, right));
      x += TILE_TOKENS * 4;
      w += 4;
    } while (w !== end);
    const left = v128.load(x); // both x and w have now reached their scales
    const right = v128.load(x, 16);
    inline.always(addScaled(sums, left0, left, v128.load32_splat(w)));
    inline.always(addScaled(sums + 16, right0, right, v128.load32_splat(w)));
    inline.always(addScaled(sums + 32, left1, left, v128.load32_splat(w, GROUP_BYTES)));
    inline.always(addScaled(sums + 48, right1, right, v128.load32_splat(w, GROUP_BYTES)));
    inline.always(addScaled(sums + 64, left2, left, v128.load32_splat(w, 2 * GROUP_BYTES)));
    inline.always(addScaled(sums + 80, right2, right, v128.load32_splat(w, 2 * GROUP_BYTES)));
    inline.always(addScaled(sums + 96, left3, left, v128.load32_splat(w, 3 * GROUP_BYTES)));
    inline.always(addScaled(sums + 112, right3, right, v128.load32_splat(w, 3 * GROUP_BYTES)));
    x += TILE_TOKENS * 4;
    w += TILE_ROWS * GROUP_BYTES - NUMBERS_BYTES;
  }
}

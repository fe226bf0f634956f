/**
 * A job is one NumPy call, cut into tiles that any thread may do. A tile is a call of a loop on a part
 * of each operand. The cuts depend on the shapes alone, so no result depends on the number of threads.
 *
 * There are up to four operands, so a vector holds an address or a stride for each.
 */

import { SCRATCH_BYTES, scratch } from "../scratch";

/** Have the threads call doPart for each part. False if they have not: see web/threads/team.ts. */
declare function spread(parts: i32): bool;

export const MOST_AXES: i32 = 6; // of an array. A job may have two more.
export const MOST_CONVERTED: i32 = 128;
export const JOB_BYTES: i32 = 1024 + 3 * 8 * MOST_CONVERTED;
const MOST_PARTS: i32 = 64;
const AXES: i32 = 256; // their place in the job
const AXIS_BYTES: i32 = 32;

/** In place of a slot: the loop knows nothing of the axis, and is called for each index along it. */
export const OUTSIDE: i32 = -1;

/** What a reduction's result, the first operand, is before its row is added in. */
export enum Start {
  Untouched = 0,
  Zero = 1,
  ItemBeforeTheRow = 2,
}

@unmanaged
export class Axis {
  strides: v128;
  size: i32;
  /** Which of the loop's sizes it is, or OUTSIDE. */
  slot: i32;
  /** Its length in a tile. The last tile takes what is left. Only one OUTSIDE axis may have over 1. */
  chunk: i32;
  tiles: i32;
}

@unmanaged
export class Job {
  operands: v128;
  sizes: v128;
  loop: usize;
  /** The loop gets it as its last argument, and may keep what it has prepared until it changes. */
  id: i32;
  axisCount: i32;
  tiles: i32;
  start: Start;
  itemSize: i32;

  /** Where the loop's strides are, of which there may be twelve. */
  get steps(): usize {
    return changetype<usize>(this) + 64;
  }

  /** Room for any shape. */
  get shape(): usize {
    return changetype<usize>(this) + 512;
  }

  /** Room for four numbers that a call was given in place of arrays. */
  get numbers(): usize {
    return changetype<usize>(this) + 192;
  }

  /** Room for an input as float64. */
  converted(input: i32): usize {
    return changetype<usize>(this) + 1024 + input * 8 * MOST_CONVERTED;
  }

  axis(index: i32): Axis {
    return changetype<Axis>(changetype<usize>(this) + AXES + index * AXIS_BYTES);
  }
}

let address: usize = 0;

export function useJob(at: usize): void {
  address = at;
}

export function theJob(): Job {
  return changetype<Job>(address);
}

export function begin(loop: usize): Job {
  const job = theJob();
  job.loop = loop;
  job.id = (job.id + 2) | 1; // never 0, which is what NumPy passes
  job.axisCount = 0;
  job.start = Start.Untouched;
  return job;
}

/** Axes are added from the outermost. */
export function addAxis(size: i32, strides: v128, slot: i32, chunk: i32): Axis {
  const axis = theJob().axis(theJob().axisCount++);
  axis.strides = strides;
  axis.size = size;
  axis.slot = slot;
  axis.chunk = chunk;
  return axis;
}

/** Add an OUTSIDE axis, or lengthen the one before it if each operand runs on evenly from that. */
export function addOrMerge(size: i32, strides: v128): void {
  if (size === 1) return;
  const job = theJob();
  const last = job.axis(job.axisCount - 1);
  const whole = i32x4.mul(strides, i32x4.splat(size));
  if (job.axisCount && i32x4.all_true(i32x4.eq(last.strides, whole))) {
    last.size *= size;
    last.strides = strides;
  } else addAxis(size, strides, OUTSIDE, 1);
}

/** The innermost axis so far. With none, it adds one of size 1. */
export function lastAxis(strides: v128): Axis {
  const job = theJob();
  return job.axisCount ? job.axis(job.axisCount - 1) : addAxis(1, strides, OUTSIDE, 1);
}

/** No operand may overlap the result, so that a tile can be done again. */
export function run(isLarge: bool): void {
  const job = theJob();
  job.tiles = 1;
  for (let i = 0; i < job.axisCount; i++) {
    const axis = job.axis(i);
    axis.tiles = axis.size > axis.chunk ? (axis.size + (axis.chunk >> 1)) / axis.chunk : 1;
    job.tiles *= axis.tiles;
  }
  if (!isLarge || job.tiles === 1 || !spread(min(job.tiles, MOST_PARTS))) doTiles(0, job.tiles);
}

export function doPart(part: i32): void {
  const tiles = <i64>theJob().tiles;
  const parts = min(tiles, MOST_PARTS);
  doTiles(<i32>((tiles * part) / parts), <i32>((tiles * (part + 1)) / parts));
}

function doTiles(first: i32, end: i32): void {
  for (let tile = first; tile < end; tile++) doTile(tile);
}

/** Exported so that it is not inlined, for the reason that tile.ts gives. */
export function doTile(tile: i32): void {
  const job = theJob();
  const args = scratch + SCRATCH_BYTES;
  const sizes = args + 16;
  v128.store(sizes, job.sizes);
  let operands = job.operands;
  let calls = 1;
  let apart = i32x4.splat(0);
  for (let i = job.axisCount - 1; i >= 0; i--) {
    const axis = job.axis(i);
    let length = axis.size;
    if (axis.tiles > 1) {
      const index = tile % axis.tiles;
      tile /= axis.tiles;
      operands = i32x4.add(operands, i32x4.mul(axis.strides, i32x4.splat(index * axis.chunk)));
      length = index === axis.tiles - 1 ? length - index * axis.chunk : axis.chunk;
    }
    if (axis.slot !== OUTSIDE) store<i32>(sizes + 4 * axis.slot, length);
    else if (length > 1) {
      calls = length;
      apart = axis.strides;
    }
  }
  for (; calls > 0; calls--, operands = i32x4.add(operands, apart)) {
    v128.store(args, operands);
    if (job.start !== Start.Untouched) startRow(job, operands);
    call_indirect<void>(job.loop, args, sizes, job.steps, job.id);
  }
}

function startRow(job: Job, operands: v128): void {
  const result = <usize>i32x4.extract_lane(operands, 0);
  const before = <usize>(i32x4.extract_lane(operands, 1) - load<i32>(job.steps, 4));
  const isZero = job.start === Start.Zero;
  if (job.itemSize === 4) store<i32>(result, isZero ? 0 : load<i32>(before));
  else store<i64>(result, isZero ? 0 : load<i64>(before));
}

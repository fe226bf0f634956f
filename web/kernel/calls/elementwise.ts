/** A ufunc that goes element by element, on arrays of one dtype and on Python's numbers. */

import { addAxis, addOrMerge, begin, lastAxis, MOST_CONVERTED, run, theJob } from "./job";
import {
  argument,
  broadcast,
  DECLINED,
  divide_ufunc,
  FLOAT32,
  FLOAT64,
  float_type,
  floatOf,
  INT32,
  intOf,
  isArray,
  isSmallInt,
  NdArray,
  newArray,
  PyObject,
  Ufunc,
} from "./objects";

const TILE: i32 = 8192; // elements
const LARGE: i32 = 4 * TILE; // with fewer, handing them over would take as long as doing them

export function elementwise(ufunc: Ufunc, args: usize): usize {
  const count = ufunc.inputs;
  let kind = -1;
  let ndim = 0;
  for (let i = 0; i < count; i++) {
    const x = argument(args, i);
    if (!isArray(x)) continue;
    if (!x.isInOrder(0)) return DECLINED;
    kind = max(kind, x.kind);
    ndim = max(ndim, x.ndim);
  }
  if (kind === INT32 && changetype<usize>(ufunc) === divide_ufunc) kind = FLOAT64;
  const place = ndim && (kind === FLOAT32 || kind === FLOAT64) ? ufunc.find(kind) : -1;
  if (place < 0) return DECLINED;

  const job = begin(ufunc.loopAt(place));
  const lanes = job.steps; // until the end, where a vector is put together
  v128.store(lanes, i32x4.splat(0));
  for (let axis = 0; axis < ndim; axis++) store<i32>(job.shape + 4 * axis, 1);
  for (let i = 0; i < count; i++) {
    const x = argument(args, i);
    const wanted = ufunc.kindAt(place, i);
    const number = job.numbers + 8 * i;
    let data: usize = 0;
    if (!isArray(x)) data = wanted === kind && putNumber(number, x, kind) ? number : 0;
    else if (x.kind === wanted) data = x.data;
    else if (x.kind === INT32 && wanted === FLOAT64) data = asFloats(x, job.converted(i));
    if (!data || (isArray(x) && !widen(job.shape + 4 * ndim, x))) return DECLINED;
    store<usize>(lanes + 4 * i, data);
  }
  const result = newArray(ndim, job.shape, kind);
  if (!result) return 0;
  const out = changetype<NdArray>(result);
  store<usize>(lanes + 4 * count, out.data);
  job.operands = v128.load(lanes);

  for (let back = ndim; back > 0; back--) {
    for (let i = 0; i < count; i++) {
      const x = argument(args, i);
      // Its integers have become floats of twice their size.
      store<i32>(lanes + 4 * i, isArray(x) ? x.step(back) << (<i32>(x.kind === INT32)) : 0);
    }
    store<i32>(lanes + 4 * count, out.stride(back));
    addOrMerge(out.size(back), v128.load(lanes));
  }
  const row = lastAxis(v128.load(lanes));
  job.axisCount--;
  runByRows(row.size, row.strides, TILE);
  return result;
}

/** Run the job, whose loop takes a row, or at most about `longest` of a row's elements. */
export function runByRows(length: i32, steps: v128, longest: i32): void {
  const job = theJob();
  let elements = length;
  for (let i = 0; i < job.axisCount; i++) elements *= job.axis(i).size;
  if (job.axisCount) job.axis(job.axisCount - 1).chunk = max(1, TILE / length);
  addAxis(length, steps, 0, longest);
  v128.store(job.steps, steps);
  run(elements >= LARGE);
}

/** Broadcast the shape that ends at `end` against that of x. False if they do not fit. */
function widen(end: usize, x: NdArray): bool {
  for (let back = 1; back <= x.ndim; back++) {
    const size = broadcast(load<i32>(end - 4 * back), x.size(back));
    if (!size) return false;
    store<i32>(end - 4 * back, size);
  }
  return true;
}

/** A few integers, such as positions, as float64. Returns where they are, or 0 if they are many. */
function asFloats(x: NdArray, to: usize): usize {
  let count = 1;
  for (let back = x.ndim; back > 0; back--) count *= x.size(back);
  if (!x.isContiguous || count > MOST_CONVERTED) return 0;
  for (let i = 0; i < count; i++) store<f64>(to + 8 * i, load<i32>(x.data + 4 * i));
  return to;
}

/** False for anything but a Python number that the dtype has room for. */
function putNumber(to: usize, object: PyObject, kind: i32): bool {
  if (object.type !== float_type && !isSmallInt(object)) return false;
  const value = object.type === float_type ? floatOf(object) : <f64>intOf(object);
  if (kind === FLOAT64) store<f64>(to, value);
  else store<f32>(to, <f32>value);
  return kind === FLOAT64 || abs(value) <= f32.MAX_VALUE || abs(value) === Infinity;
}

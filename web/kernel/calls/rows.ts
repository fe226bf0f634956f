/** x.sum, x.mean and x.max over the last axis. Each row goes to the ufunc's loop, as in NumPy. */

import { runByRows } from "./elementwise";
import { addOrMerge, begin, Start } from "./job";
import {
  add_ufunc,
  argument,
  axis_name,
  DECLINED,
  FLOAT32,
  FLOAT64,
  false_object,
  intOf,
  isArray,
  isSmallInt,
  itemOf,
  keepdims_name,
  lengthOf,
  maximum_ufunc,
  NdArray,
  newArray,
  true_object,
  Ufunc,
} from "./objects";

export enum Reduction {
  Sum = 0,
  Mean = 1,
  Max = 2,
}

/** `count` of the arguments are positional, and the tuple `names` names the others. */
export function reduceRows(
  op: Reduction,
  x: NdArray,
  args: usize,
  count: i32,
  names: usize,
): usize {
  if (!isArray(x) || count > 1 || !x.ndim || !x.isInOrder(0)) return DECLINED;
  let axes = 0;
  let keepdims = false;
  for (let i = 0; i < count + lengthOf(names); i++) {
    const name = i < count ? axis_name : itemOf(names, i - count);
    const value = argument(args, i);
    const object = changetype<usize>(value);
    if (name === keepdims_name && (object === true_object || object === false_object))
      keepdims = object === true_object;
    else if (name === axis_name && isSmallInt(value) && isLast(intOf(value), x)) axes++;
    else return DECLINED;
  }
  const ndim = keepdims ? x.ndim : x.ndim - 1;
  const length = x.size(1);
  const ufunc = changetype<Ufunc>(op === Reduction.Max ? maximum_ufunc : add_ufunc);
  const place = x.kind === FLOAT32 || x.kind === FLOAT64 ? ufunc.find(x.kind) : -1;
  // NumPy adds up a row with gaps by way of a buffer, and so in another order.
  if (axes !== 1 || !ndim || place < 0 || x.step(1) !== x.itemSize) return DECLINED;

  const job = begin(ufunc.loopAt(place));
  for (let axis = 0; axis < x.ndim; axis++)
    store<i32>(job.shape + 4 * axis, axis < x.ndim - 1 ? x.size(x.ndim - axis) : 1);
  const result = newArray(ndim, job.shape, x.kind);
  if (!result) return 0;
  const out = changetype<NdArray>(result);
  let rows = 1;
  for (let back = x.ndim; back > 1; back--) {
    const stride = out.stride(back - x.ndim + ndim);
    addOrMerge(x.size(back), i32x4(stride, x.stride(back), stride, 0));
    rows *= x.size(back);
  }
  const size = x.itemSize;
  const skipped = op === Reduction.Max ? 1 : 0;
  job.itemSize = size;
  job.start = skipped ? Start.ItemBeforeTheRow : Start.Zero;
  job.operands = i32x4(<i32>out.data, <i32>x.data + skipped * size, <i32>out.data, 0);
  runByRows(length - skipped, i32x4(0, size, 0, 0), length);
  if (op === Reduction.Mean) {
    for (let at = out.data; rows > 0; rows--, at += size)
      if (size === 4) store<f32>(at, <f32>(<f64>load<f32>(at) / length));
      else store<f64>(at, load<f64>(at) / length);
  }
  return result;
}

function isLast(axis: i32, x: NdArray): bool {
  return axis === -1 || axis === x.ndim - 1;
}

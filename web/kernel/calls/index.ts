/**
 * Shortcuts past NumPy's machinery for a call, which takes longer than the arithmetic on a few
 * thousand numbers. Each stands in the place of one of NumPy's C functions, and passes any unusual
 * call on to it, so errors stay NumPy's own. A usual call becomes a job, which threads can share.
 */

import { elementwise } from "./elementwise";
import { DECLINED, NdArray, Ufunc } from "./objects";
import { int8ProductOf, matmulOf } from "./products";
import { Reduction, reduceRows } from "./rows";

export { doPart, doTile, JOB_BYTES, useJob } from "./job";
export {
  add_ufunc,
  array_type,
  axis_name,
  divide_ufunc,
  false_object,
  first_loop,
  float_type,
  int_type,
  int8_loop,
  keepdims_name,
  loop_count,
  maximum_ufunc,
  new_array,
  none_object,
  true_object,
} from "./objects";

// biome-ignore-start lint/style/useConst: the page assigns them
export let stock_elementwise_shortcut: usize = 0;
export let stock_matmul_shortcut: usize = 0;
export let stock_sum_shortcut: usize = 0;
export let stock_mean_shortcut: usize = 0;
export let stock_max_shortcut: usize = 0;
// biome-ignore-end lint/style/useConst: as above

/** Whether a call has the ufunc's inputs and nothing else. The top bit of `count` is a flag. */
function isPlain(ufunc: Ufunc, count: usize, names: usize): bool {
  return !names && <i32>(count & 0x7fffffff) === ufunc.inputs;
}

export function elementwise_shortcut(f: Ufunc, args: usize, count: usize, names: usize): usize {
  const result = isPlain(f, count, names) ? elementwise(f, args) : DECLINED;
  if (result !== DECLINED) return result;
  return call_indirect<usize>(stock_elementwise_shortcut, f, args, count, names);
}

export function matmul_shortcut(f: Ufunc, args: usize, count: usize, names: usize): usize {
  const result = isPlain(f, count, names) ? matmulOf(f, args) : DECLINED;
  if (result !== DECLINED) return result;
  return call_indirect<usize>(stock_matmul_shortcut, f, args, count, names);
}

export function sum_shortcut(x: NdArray, args: usize, count: i32, names: usize): usize {
  const result = reduceRows(Reduction.Sum, x, args, count, names);
  if (result !== DECLINED) return result;
  return call_indirect<usize>(stock_sum_shortcut, x, args, count, names);
}

export function mean_shortcut(x: NdArray, args: usize, count: i32, names: usize): usize {
  const result = reduceRows(Reduction.Mean, x, args, count, names);
  if (result !== DECLINED) return result;
  return call_indirect<usize>(stock_mean_shortcut, x, args, count, names);
}

export function max_shortcut(x: NdArray, args: usize, count: i32, names: usize): usize {
  const result = reduceRows(Reduction.Max, x, args, count, names);
  if (result !== DECLINED) return result;
  return call_indirect<usize>(stock_max_shortcut, x, args, count, names);
}

/** NumPy has nothing like it, so it becomes a new function of Python's. */
export function int8_function(_self: usize, args: usize, _count: i32): usize {
  return int8ProductOf(args);
}

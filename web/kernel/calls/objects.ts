/** Python's and NumPy's objects, as their C headers lay them out on wasm32. */

import { MOST_AXES } from "./job";

// biome-ignore-start lint/style/useConst: the page assigns them, from lessons_py/numerics/kernels.py
export let array_type: usize = 0;
export let float_type: usize = 0;
export let int_type: usize = 0;
/** It lives for ever, so it can be returned with no new reference. */
export let none_object: usize = 0;
export let true_object: usize = 0;
export let false_object: usize = 0;
export let axis_name: usize = 0;
export let keepdims_name: usize = 0;
export let divide_ufunc: usize = 0;
export let add_ufunc: usize = 0;
export let maximum_ufunc: usize = 0;
/** PyArray_New */
export let new_array: usize = 0;
/** product_int8 */
export let int8_loop: usize = 0;
/** Our loops lie together in the table of functions. Only they can run on another thread. */
export let first_loop: usize = 0;
export let loop_count: usize = 0;
// biome-ignore-end lint/style/useConst: as above

// NumPy's numbers for dtypes.
export const INT32: i32 = 7; // C's long, which np.arange gives
export const FLOAT32: i32 = 11;
export const FLOAT64: i32 = 12;
const SWAPPED: i32 = 62; // ">", as a byte order

@unmanaged
export class PyObject {
  references: usize;
  type: usize;
}

@unmanaged
export class NdArray extends PyObject {
  data: usize;
  ndim: i32;
  shape: usize;
  strides: usize;
  base: usize;
  dtype: usize;
  flags: i32;

  get isContiguous(): bool {
    return (this.flags & 1) === 1;
  }

  /** Along an axis that is counted back from the last, which is 1. It is 1 past the first axis. */
  size(back: i32): i32 {
    return back > this.ndim ? 1 : load<i32>(this.shape + 4 * (this.ndim - back));
  }

  stride(back: i32): i32 {
    return load<i32>(this.strides + 4 * (this.ndim - back));
  }

  /** The same, but 0 where the array is broadcast. */
  step(back: i32): i32 {
    return this.size(back) === 1 ? 0 : this.stride(back);
  }

  get itemSize(): i32 {
    return load<i32>(this.dtype, 32);
  }

  /** The number of its dtype, or -1 if that has another byte order or has metadata. */
  get kind(): i32 {
    const isPlain = load<u8>(this.dtype, 14) !== SWAPPED && !load<usize>(this.dtype, 40);
    return isPlain ? load<i32>(this.dtype, 16) : -1;
  }

  /**
   * Whether it has items, and its axes run through memory as C's do, leaving out the last `skip`.
   * NumPy lays a result out like its operands, and the shortcuts make only this layout.
   */
  isInOrder(skip: i32): bool {
    if (this.ndim > MOST_AXES) return false;
    for (let back = 1, inner = 1; back <= this.ndim; back++) {
      if (this.size(back) === 0) return false;
      const step = back > skip ? this.step(back) : 0;
      if (step && step < inner) return false;
      inner = max(inner, step);
    }
    return true;
  }
}

@unmanaged
export class Ufunc extends PyObject {
  inputs: i32;
  outputs: i32;
  operands: i32;
  identity: i32;
  loops: usize;
  data: usize;
  loopCount: i32;
  flags: i32;
  name: usize;
  kinds: usize;

  /** The place of the first loop with this kind of result, or -1 if that loop is not ours. */
  find(kind: i32): i32 {
    for (let place = 0; place < this.loopCount; place++)
      if (this.kindAt(place, this.inputs) === kind)
        return this.loopAt(place) - first_loop < loop_count ? place : -1;
    return -1;
  }

  kindAt(place: i32, operand: i32): i32 {
    return load<u8>(this.kinds + place * this.operands + operand);
  }

  loopAt(place: i32): usize {
    return load<usize>(this.loops + 4 * place);
  }
}

export function argument(args: usize, index: i32): NdArray {
  return changetype<NdArray>(load<usize>(args + 4 * index));
}

/** A subclass is not one. */
export function isArray(object: PyObject): bool {
  return object.type === array_type;
}

/** An int of up to 30 bits. Its tag holds its count of digits, and in the low bits its sign. */
export function isSmallInt(object: PyObject): bool {
  return object.type === int_type && load<u32>(changetype<usize>(object), 8) < 16;
}

export function intOf(object: PyObject): i32 {
  const at = changetype<usize>(object);
  return (1 - (load<i32>(at, 8) & 3)) * load<i32>(at, 12);
}

export function floatOf(object: PyObject): f64 {
  return load<f64>(changetype<usize>(object), 8);
}

export function lengthOf(tuple: usize): i32 {
  return tuple ? load<i32>(tuple, 8) : 0;
}

export function itemOf(tuple: usize, index: i32): usize {
  return load<usize>(tuple + 4 * index, 16);
}

/** It is 0, with Python's error set, if there is no memory for it. */
export function newArray(ndim: i32, shape: usize, kind: i32): usize {
  return call_indirect<usize>(new_array, array_type, ndim, shape, kind, 0, 0, 0, 0, 0);
}

/** What a shortcut returns, in place of an object, for a call that it leaves to NumPy. */
export const DECLINED: usize = 1;

/** The size of two axes that are broadcast together, or 0 if they cannot be. */
export function broadcast(a: i32, b: i32): i32 {
  return a === 1 ? b : b === 1 || a === b ? a : 0;
}

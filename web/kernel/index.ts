/**
 * SIMD loops for NumPy's ufuncs, in AssemblyScript. Each export named UFUNC_DTYPE replaces that
 * loop (see lessons_py/numerics/kernels.py), and has NumPy's signature for one. product_int8 has that
 * signature too, and becomes a new ufunc. A loop that leaves some calls to NumPy's own has an export
 * stock_UFUNC_DTYPE, into which the page writes that loop's address.
 *
 * Arithmetic, maximum, square, sqrt, reciprocal and float64's matmul give the same bits as NumPy's own.
 * Other products are equal to rounding. exp and tanh are within 3 units in the last place, powers within 8.
 *
 * The module shares Pyodide's memory and its table of functions. So it must have no data segment,
 * stack or heap of its own: no strings, arrays, classes or function values. The build checks that.
 */

import { arithmetic, Op } from "./arithmetic";
import { product } from "./int8";
import { matmul } from "./matmul";
import { power, Unary, unary } from "./unary";
import { matrixAndVector, pairsOfVectors } from "./vectors";

// Exported only so that they are not inlined, for the reason that tile.ts gives.
export { rowsInt8, tileInt8, widenInt8 } from "./int8";
export { SCRATCH_BYTES, useScratch } from "./scratch";

// biome-ignore-start lint/style/useConst: the page assigns them
export let stock_maximum_float32: u32 = 0;
export let stock_maximum_float64: u32 = 0;
export let stock_power_float32: u32 = 0;
export let stock_power_float64: u32 = 0;
// biome-ignore-end lint/style/useConst: as above

export function product_int8(args: usize, sizes: usize, steps: usize, _: usize): void {
  product(args, sizes, steps);
}

export function matmul_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  matmul<f32>(args, sizes, steps);
}

export function matmul_float64(args: usize, sizes: usize, steps: usize, _: usize): void {
  matmul<f64>(args, sizes, steps);
}

export function matvec_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  matrixAndVector<f32>(false, args, sizes, steps);
}

export function matvec_float64(args: usize, sizes: usize, steps: usize, _: usize): void {
  matrixAndVector<f64>(false, args, sizes, steps);
}

export function vecmat_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  matrixAndVector<f32>(true, args, sizes, steps);
}

export function vecmat_float64(args: usize, sizes: usize, steps: usize, _: usize): void {
  matrixAndVector<f64>(true, args, sizes, steps);
}

export function vecdot_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  pairsOfVectors<f32>(args, sizes, steps);
}

export function vecdot_float64(args: usize, sizes: usize, steps: usize, _: usize): void {
  pairsOfVectors<f64>(args, sizes, steps);
}

export function add_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(arithmetic<f32>(Op.Add, args, sizes, steps));
}

export function add_float64(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(arithmetic<f64>(Op.Add, args, sizes, steps));
}

export function subtract_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(arithmetic<f32>(Op.Subtract, args, sizes, steps));
}

export function subtract_float64(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(arithmetic<f64>(Op.Subtract, args, sizes, steps));
}

export function multiply_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(arithmetic<f32>(Op.Multiply, args, sizes, steps));
}

export function multiply_float64(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(arithmetic<f64>(Op.Multiply, args, sizes, steps));
}

export function divide_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(arithmetic<f32>(Op.Divide, args, sizes, steps));
}

export function divide_float64(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(arithmetic<f64>(Op.Divide, args, sizes, steps));
}

export function maximum_float32(args: usize, sizes: usize, steps: usize, data: usize): void {
  if (!inline.always(arithmetic<f32>(Op.Maximum, args, sizes, steps)))
    call_indirect<void>(stock_maximum_float32, args, sizes, steps, data);
}

export function maximum_float64(args: usize, sizes: usize, steps: usize, data: usize): void {
  if (!inline.always(arithmetic<f64>(Op.Maximum, args, sizes, steps)))
    call_indirect<void>(stock_maximum_float64, args, sizes, steps, data);
}

export function power_float32(args: usize, sizes: usize, steps: usize, data: usize): void {
  if (!power<f32>(args, sizes, steps))
    call_indirect<void>(stock_power_float32, args, sizes, steps, data);
}

export function power_float64(args: usize, sizes: usize, steps: usize, data: usize): void {
  if (!power<f64>(args, sizes, steps))
    call_indirect<void>(stock_power_float64, args, sizes, steps, data);
}

export function square_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f32>(Unary.Square, args, sizes, steps));
}

export function square_float64(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f64>(Unary.Square, args, sizes, steps));
}

export function sqrt_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f32>(Unary.Sqrt, args, sizes, steps));
}

export function sqrt_float64(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f64>(Unary.Sqrt, args, sizes, steps));
}

export function reciprocal_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f32>(Unary.Reciprocal, args, sizes, steps));
}

export function reciprocal_float64(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f64>(Unary.Reciprocal, args, sizes, steps));
}

export function tanh_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f32>(Unary.Tanh, args, sizes, steps));
}

export function tanh_float64(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f64>(Unary.Tanh, args, sizes, steps));
}

export function negative_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f32>(Unary.Negative, args, sizes, steps));
}

export function exp_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f32>(Unary.Exp, args, sizes, steps));
}

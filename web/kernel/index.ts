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

import { product } from "./int8";
import { Unary, unary } from "./unary";

export * from "./floats";
// Exported only so that they are not inlined, for the reason that tile.ts gives.
export { rowsInt8, tileInt8, widenInt8 } from "./int8";
export { SCRATCH_BYTES, useScratch } from "./scratch";

export function product_int8(args: usize, sizes: usize, steps: usize, _: usize): void {
  product(args, sizes, steps);
}

export function negative_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f32>(Unary.Negative, args, sizes, steps));
}

export function exp_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f32>(Unary.Exp, args, sizes, steps));
}

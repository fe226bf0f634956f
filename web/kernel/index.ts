/**
 * SIMD loops for NumPy's ufuncs, in AssemblyScript. Each export named UFUNC_DTYPE replaces that
 * loop (see lessons_py/numerics/kernels.py), and has NumPy's signature for one. Where NumPy has no such
 * ufunc, it becomes a new one. A loop that leaves some calls to NumPy's own has an export
 * stock_UFUNC_DTYPE, into which the page writes that loop's address. calls/ has the shortcuts.
 *
 * Arithmetic, maximum, square, sqrt, reciprocal and float64's matmul give the same bits as NumPy's own.
 * Other products are equal to rounding. exp and tanh are within 3 units in the last place, powers within 8.
 *
 * The module shares Pyodide's memory and its table of functions. So it must have no data segment,
 * stack or heap of its own: no strings, arrays, `new` or function values. The build checks that.
 */

import { product } from "./int8";
import { Unary, unary } from "./unary";
import { where } from "./where";

export * from "./calls/index";
export * from "./floats";
// Exported only so that they are not inlined, for the reason that tile.ts gives.
export { rowsInt8, tileInt8, widenInt8 } from "./int8";
export { THREAD_BYTES, useScratch } from "./scratch";

export function product_int8(args: usize, sizes: usize, _steps: usize, job: usize): void {
  product(args, sizes, job);
}

export function where_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  where(args, sizes, steps);
}

export function negative_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f32>(Unary.Negative, args, sizes, steps));
}

export function exp_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f32>(Unary.Exp, args, sizes, steps));
}

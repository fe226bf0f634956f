/**
 * The loops that both dtypes have. AssemblyScript cannot export a generic function, so the build
 * compiles this file a second time, with 64 for each 32.
 */

import { argsort } from "./argsort";
import { arithmetic, Op } from "./arithmetic";
import { matmul } from "./matmul";
import { power, Unary, unary } from "./unary";
import { matrixAndVector, pairsOfVectors } from "./vectors";

// biome-ignore-start lint/style/useConst: the page assigns them
export let stock_maximum_float32: usize = 0;
export let stock_power_float32: usize = 0;
// biome-ignore-end lint/style/useConst: as above

export function matmul_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  matmul<f32>(args, sizes, steps);
}

export function matvec_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  matrixAndVector<f32>(false, args, sizes, steps);
}

export function vecmat_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  matrixAndVector<f32>(true, args, sizes, steps);
}

export function vecdot_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  pairsOfVectors<f32>(args, sizes, steps);
}

export function argsort_float32(args: usize, sizes: usize, _steps: usize, _: usize): void {
  argsort<f32, u32>(args, sizes);
}

export function add_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(arithmetic<f32>(Op.Add, args, sizes, steps));
}

export function subtract_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(arithmetic<f32>(Op.Subtract, args, sizes, steps));
}

export function multiply_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(arithmetic<f32>(Op.Multiply, args, sizes, steps));
}

export function divide_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(arithmetic<f32>(Op.Divide, args, sizes, steps));
}

export function maximum_float32(args: usize, sizes: usize, steps: usize, data: usize): void {
  if (!inline.always(arithmetic<f32>(Op.Maximum, args, sizes, steps)))
    call_indirect<void>(stock_maximum_float32, args, sizes, steps, data);
}

export function power_float32(args: usize, sizes: usize, steps: usize, data: usize): void {
  if (!power<f32>(args, sizes, steps))
    call_indirect<void>(stock_power_float32, args, sizes, steps, data);
}

export function square_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f32>(Unary.Square, args, sizes, steps));
}

export function sqrt_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f32>(Unary.Sqrt, args, sizes, steps));
}

export function reciprocal_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f32>(Unary.Reciprocal, args, sizes, steps));
}

export function tanh_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f32>(Unary.Tanh, args, sizes, steps));
}

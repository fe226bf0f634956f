/**
 * A second module, for engines with relaxed SIMD: float32's product, exp and tanh, compiled so that
 * they may use the processor's fused multiply-add. An engine without relaxed SIMD would refuse a whole module
 * that held one such instruction. The rules in index.ts hold here too.
 */

import { matmul } from "./matmul";
import { Unary, unary } from "./unary";

export { useScratch } from "./scratch";

export function matmul_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  matmul<f32>(args, sizes, steps);
}

export function exp_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f32>(Unary.Exp, args, sizes, steps));
}

export function tanh_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  inline.always(unary<f32>(Unary.Tanh, args, sizes, steps));
}

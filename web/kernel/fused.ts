/**
 * A second module, for engines with relaxed SIMD: the float32 product, compiled so that it may use
 * the processor's fused multiply-add. An engine without relaxed SIMD would refuse a whole module
 * that held one such instruction. The rules in index.ts hold here too.
 */

import { matmul } from "./matmul";

export { useScratch } from "./scratch";

export function matmul_float32(args: usize, sizes: usize, steps: usize, _: usize): void {
  matmul<f32>(args, sizes, steps);
}

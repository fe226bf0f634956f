/** Functions of one array, element by element: the walk over it, and the powers. */

import { exp, tanh } from "./curves";

export enum Unary {
  Negative = 0,
  Square = 1,
  Sqrt = 2,
  Reciprocal = 3,
  Exp = 4,
  Tanh = 5,
  Power = 6,
}

const LARGEST_EXPONENT: i32 = 8; // each multiplication may add half a unit in the last place

// The exponent in hand: -2.5 has 2 wholes, a half, and is negative.
let wholes: i32 = 0;
let hasHalf: bool = false;
let isNegative: bool = false;

function raised<T>(x: v128): v128 {
  let left = wholes;
  let y = x;
  if (hasHalf) {
    // In a power, -0 and -inf count as +0 and +inf. Every other negative number gives NaN.
    const isEnd = v128.or(
      v128.eq<T>(x, v128.splat<T>(0)),
      v128.eq<T>(x, v128.splat<T>(<T>-Infinity)),
    );
    x = v128.bitselect(v128.abs<T>(x), x, isEnd);
    y = v128.sqrt<T>(x);
  } else left--;
  for (; left > 0; left--) y = v128.mul<T>(y, x);
  return isNegative ? v128.div<T>(v128.splat<T>(1), y) : y;
}

function apply<T>(op: Unary, x: v128): v128 {
  if (op === Unary.Negative) return v128.neg<T>(x);
  if (op === Unary.Square) return v128.mul<T>(x, x);
  if (op === Unary.Sqrt) return v128.sqrt<T>(x);
  if (op === Unary.Reciprocal) return v128.div<T>(v128.splat<T>(1), x);
  if (op === Unary.Exp) return inline.always(exp(x));
  return op === Unary.Tanh ? inline.always(tanh<T>(x)) : inline.always(raised<T>(x));
}

function walk<T>(op: Unary, from: usize, fromStep: i32, to: usize, toStep: i32, left: i32): void {
  const size = <i32>sizeof<T>();
  const lanes = 16 / size;
  // NumPy may write over an input that lies ahead, but never over one still to be read.
  if (fromStep === size && toStep === size) {
    for (; left >= lanes; left -= lanes, from += 16, to += 16)
      v128.store(to, inline.always(apply<T>(op, v128.load(from))));
  }
  for (; left > 0; left--, from += fromStep, to += toStep)
    store<T>(to, v128.extract_lane<T>(inline.always(apply<T>(op, v128.load_splat<T>(from))), 0));
}

export function unary<T>(op: Unary, args: usize, sizes: usize, steps: usize): void {
  inline.always(
    walk<T>(
      op,
      load<usize>(args),
      load<i32>(steps),
      load<usize>(args, 4),
      load<i32>(steps, 4),
      load<i32>(sizes),
    ),
  );
}

/** For one small exponent that is a multiple of 0.5. Returns false, having done nothing, for others. */
export function power<T>(args: usize, sizes: usize, steps: usize): bool {
  const count = load<i32>(sizes);
  const toStep = load<i32>(steps, 8);
  if (load<i32>(steps, 4) !== 0 || toStep === 0 || count === 0) return false;
  const exponent = <f64>load<T>(load<usize>(args, 4));
  const halves = abs(exponent) * 2;
  if (!(halves >= 1 && halves <= 2 * LARGEST_EXPONENT && halves === floor(halves))) return false;
  wholes = <i32>halves >> 1;
  hasHalf = <bool>(<i32>halves & 1);
  isNegative = exponent < 0;
  const from = load<usize>(args);
  const to = load<usize>(args, 8);
  if (to - from - 1 < 15) return false; // in `accumulate`, the input is the output, one step back
  // NumPy takes x ** 0.5 to be sqrt(x), which differs from a power at -0 and -inf.
  if (exponent === 0.5)
    inline.always(walk<T>(Unary.Sqrt, from, load<i32>(steps), to, toStep, count));
  else inline.always(walk<T>(Unary.Power, from, load<i32>(steps), to, toStep, count));
  return true;
}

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

/** y times x to the power `wholes`, from 0 to 7. */
function timesPower<T>(y: v128, x: v128, wholes: i32): v128 {
  if (wholes & 1) y = v128.mul<T>(y, x);
  x = v128.mul<T>(x, x);
  if (wholes & 2) y = v128.mul<T>(y, x);
  return wholes & 4 ? v128.mul<T>(y, v128.mul<T>(x, x)) : y;
}

/** `halves` is twice the exponent, and is used by a power alone. */
function apply<T>(op: Unary, x: v128, halves: i32): v128 {
  if (op === Unary.Negative) return v128.neg<T>(x);
  if (op === Unary.Square) return v128.mul<T>(x, x);
  if (op === Unary.Sqrt) return v128.sqrt<T>(x);
  if (op === Unary.Reciprocal) return v128.div<T>(v128.splat<T>(1), x);
  if (op === Unary.Exp) return inline.always(exp(x));
  if (op === Unary.Tanh) return inline.always(tanh<T>(x));
  // In a root, -0 and -inf count as +0 and +inf. Only they equal their own double.
  if (halves & 1) x = v128.bitselect(v128.mul<T>(x, x), x, v128.eq<T>(x, v128.add<T>(x, x)));
  const first = halves & 1 ? v128.sqrt<T>(x) : x;
  const y = inline.always(timesPower<T>(first, x, (abs(halves) - 1) >> 1));
  return halves < 0 ? v128.div<T>(v128.splat<T>(1), y) : y;
}

function walk<T>(
  op: Unary,
  from: usize,
  fromStep: i32,
  to: usize,
  toStep: i32,
  left: i32,
  halves: i32 = 0,
): void {
  const size = <i32>sizeof<T>();
  const lanes = 16 / size;
  // NumPy may write over an input that lies ahead, but never over one still to be read.
  if (fromStep === size && toStep === size) {
    for (; left >= lanes; left -= lanes, from += 16, to += 16)
      v128.store(to, inline.always(apply<T>(op, v128.load(from), halves)));
  }
  for (; left > 0; left--, from += fromStep, to += toStep) {
    const y = inline.always(apply<T>(op, v128.load_splat<T>(from), halves));
    store<T>(to, v128.extract_lane<T>(y, 0));
  }
}

export function unary<T>(op: Unary, args: usize, sizes: usize, steps: usize): void {
  const from = load<usize>(args);
  const to = load<usize>(args, 4);
  inline.always(walk<T>(op, from, load<i32>(steps), to, load<i32>(steps, 4), load<i32>(sizes)));
}

/** For one small exponent that is a multiple of 0.5. Returns false, having done nothing, for others. */
export function power<T>(args: usize, sizes: usize, steps: usize): bool {
  const count = load<i32>(sizes);
  const toStep = load<i32>(steps, 8);
  if (load<i32>(steps, 4) !== 0 || toStep === 0 || count === 0) return false;
  const twice = 2 * <f64>load<T>(load<usize>(args, 4));
  if (!(abs(twice) <= 2 * LARGEST_EXPONENT && twice === floor(twice)) || twice === 0) return false;
  const halves = <i32>twice;
  const from = load<usize>(args);
  const step = load<i32>(steps);
  const to = load<usize>(args, 8);
  if (to - from - 1 < 15) return false; // in `accumulate`, the input is the output, one step back
  const raise = Unary.Power;
  // NumPy takes x ** 0.5 to be sqrt(x), which differs from a power at -0 and -inf.
  if (halves === 1) inline.always(walk<T>(Unary.Sqrt, from, step, to, toStep, count));
  // A loop that is compiled for one exponent is five times as fast. These are the ones that
  // a model's powers and their slopes have.
  else if (halves === 2) inline.always(walk<T>(raise, from, step, to, toStep, count, 2));
  else if (halves === 4) inline.always(walk<T>(raise, from, step, to, toStep, count, 4));
  else if (halves === 6) inline.always(walk<T>(raise, from, step, to, toStep, count, 6));
  else if (halves === 8) inline.always(walk<T>(raise, from, step, to, toStep, count, 8));
  else if (halves === -1) inline.always(walk<T>(raise, from, step, to, toStep, count, -1));
  else if (halves === -2) inline.always(walk<T>(raise, from, step, to, toStep, count, -2));
  else if (halves === -3) inline.always(walk<T>(raise, from, step, to, toStep, count, -3));
  else if (halves === -4) inline.always(walk<T>(raise, from, step, to, toStep, count, -4));
  else if (halves === -6) inline.always(walk<T>(raise, from, step, to, toStep, count, -6));
  else inline.always(walk<T>(raise, from, step, to, toStep, count, halves));
  return true;
}

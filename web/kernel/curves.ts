/** exp and tanh of a vector, to within 3 units in the last place. T is f32 or f64. */

import { addProduct } from "./lanes";

const LN2_COARSE: f64 = 0.693359375; // so few bits that a whole number times it is exact
const LN2_FINE: f64 = -2.1219444005469057e-4; // ln 2, less that

function all<T>(value: f64): v128 {
  return v128.splat<T>(<T>value);
}

/** x / ln 2, to the nearest whole number. */
function twos<T>(x: v128): v128 {
  return v128.nearest<T>(v128.mul<T>(x, all<T>(Math.LOG2E)));
}

/** One step of Horner's rule. */
function term<T>(sum: v128, r: v128, factorial: f64): v128 {
  return addProduct<T>(all<T>(1 / factorial), sum, r);
}

/** exp(x - n ln 2) - 1, by its Taylor series: to the 7th power in float32, and the 13th in float64. */
function remainder<T>(x: v128, n: v128): v128 {
  const coarse = addProduct<T>(x, n, all<T>(-LN2_COARSE));
  const r = addProduct<T>(coarse, n, all<T>(-LN2_FINE));
  let sum = all<T>(1.0 / 5040);
  if (sizeof<T>() === 8) {
    sum = inline.always(term<T>(all<T>(1.0 / 6227020800), r, 479001600));
    sum = inline.always(term<T>(sum, r, 39916800));
    sum = inline.always(term<T>(sum, r, 3628800));
    sum = inline.always(term<T>(sum, r, 362880));
    sum = inline.always(term<T>(sum, r, 40320));
    sum = inline.always(term<T>(sum, r, 5040));
  }
  sum = inline.always(term<T>(sum, r, 720));
  sum = inline.always(term<T>(sum, r, 120));
  sum = inline.always(term<T>(sum, r, 24));
  sum = inline.always(term<T>(sum, r, 6));
  sum = inline.always(term<T>(sum, r, 2));
  return addProduct<T>(r, sum, v128.mul<T>(r, r));
}

/** 2 to the whole number n. Adding 2^23, or 2^52, leaves a whole number in the low bits. */
function powerOfTwo<T>(n: v128): v128 {
  if (sizeof<T>() === 4) return i32x4.shl(f32x4.add(n, f32x4.splat(8388608 + 127)), 23);
  return i64x2.shl(f64x2.add(n, f64x2.splat(4503599627370496 + 1023)), 52);
}

/** For float32 alone. NumPy's own exp of float64 is nearly as fast as this would be. */
export function exp(x: v128): v128 {
  // Masked scores are -inf. Computing with 0 in their place avoids slow subnormal numbers.
  const vanishes = f32x4.lt(x, f32x4.splat(-104));
  const bounded = f32x4.pmin(v128.andnot(x, vanishes), f32x4.splat(89)); // keeps NaN
  const n = twos<f32>(bounded);
  const half = f32x4.floor(f32x4.mul(n, f32x4.splat(0.5))); // 2^n itself may be out of range
  const near1 = f32x4.add(inline.always(remainder<f32>(bounded, n)), f32x4.splat(1));
  const part = f32x4.mul(near1, powerOfTwo<f32>(half));
  return v128.andnot(f32x4.mul(part, powerOfTwo<f32>(f32x4.sub(n, half))), vanishes);
}

/** e / (e + 2), where e = exp(2|x|) - 1, with the sign of x. */
export function tanh<T>(x: v128): v128 {
  const size = v128.pmin<T>(v128.abs<T>(x), all<T>(20));
  const twice = v128.add<T>(size, size);
  const n = twos<T>(twice);
  const scale = powerOfTwo<T>(n);
  const scaled = v128.mul<T>(scale, inline.always(remainder<T>(twice, n)));
  const e = v128.add<T>(scaled, v128.sub<T>(scale, all<T>(1)));
  return v128.or(v128.div<T>(e, v128.add<T>(e, all<T>(2))), v128.and(x, all<T>(-0.0)));
}

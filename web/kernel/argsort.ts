/**
 * A stable argsort of one contiguous row, by radix: one pass for each 11 bits, from the lowest.
 * T is the row's float, and Bits the unsigned integer of its size.
 */

import { scratch } from "./scratch";

const DIGIT: i32 = 11;
const DIGITS: i32 = 1 << DIGIT;

/** NumPy's loop for (n),(w)->(n). The second operand is room to work in: 12 bytes for each number. */
export function argsort<T, Bits>(args: usize, sizes: usize): void {
  const n = load<i32>(sizes, 4);
  const row = load<usize>(args);
  const keys = load<usize>(args, 4);
  const out = load<usize>(args, 8);
  const size = <i32>sizeof<T>();
  const passes = (8 * size + DIGIT - 1) / DIGIT;
  // Each pass goes from one list of indices to the other, and the last must end in `out`.
  let from = passes & 1 ? keys + 8 * n : out;
  let to = passes & 1 ? out : keys + 8 * n;
  memory.fill(scratch, 0, passes * DIGITS * 4);
  for (let i = 0; i < n; i++) {
    const key = inline.always(keyOf<T, Bits>(load<T>(row + i * size)));
    store<Bits>(keys + i * size, key);
    store<i32>(from + 4 * i, i);
    for (let pass = 0; pass < passes; pass++) {
      const counter = inline.always(counterOf<Bits>(key, pass));
      store<i32>(counter, load<i32>(counter) + 1);
    }
  }
  for (let pass = 0; pass < passes; pass++) {
    // A digit's count becomes the address at which its run begins.
    for (let digit = 0, next = to; digit < DIGITS; digit++) {
      const counter = scratch + 4 * (pass * DIGITS + digit);
      const count = load<i32>(counter);
      store<usize>(counter, next);
      next += 4 * count;
    }
    for (let i = 0; i < n; i++) {
      const index = load<i32>(from + 4 * i);
      const counter = inline.always(counterOf<Bits>(load<Bits>(keys + index * size), pass));
      const place = load<usize>(counter);
      store<i32>(place, index);
      store<usize>(counter, place + 4);
    }
    const spent = from;
    from = to;
    to = spent;
  }
}

/** An integer that sorts as the float does. -0 is equal to 0, and any NaN comes last. */
function keyOf<T, Bits>(x: T): Bits {
  const top = <Bits>(8 * sizeof<T>() - 1);
  const bits = reinterpret<Bits>(x + <T>0);
  const flipped = (<Bits>0 - (bits >> top)) | ((<Bits>1) << top);
  return x <= <T>Infinity ? bits ^ flipped : ~(<Bits>0);
}

function counterOf<Bits>(key: Bits, pass: i32): usize {
  return scratch + 4 * (pass * DIGITS + (<i32>(key >> <Bits>(pass * DIGIT)) & (DIGITS - 1)));
}

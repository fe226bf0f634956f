/** The loops behind np.matvec, np.vecmat and np.vecdot. All strides are in bytes. */

import { sumOfLanes } from "./lanes";
import { matvec } from "./matvec";

/** (m, k) and (k) give (m). With `vectorFirst`, (k) and (k, m) do. */
export function matrixAndVector<T>(
  vectorFirst: bool,
  args: usize,
  sizes: usize,
  steps: usize,
): void {
  const matrix = vectorFirst ? 1 : 0;
  const vector = 1 - matrix;
  for (let i = 0; i < at(sizes, 0); i++)
    matvec<T>(
      operand(args, steps, matrix, i),
      at(steps, vectorFirst ? 5 : 3),
      at(steps, 4),
      operand(args, steps, vector, i),
      at(steps, vectorFirst ? 3 : 5),
      operand(args, steps, 2, i),
      at(steps, 6),
      at(sizes, 1 + matrix),
      at(sizes, 1 + vector),
    );
}

/** (k) and (k) give a number. Where all the pairs share a vector, the others make a matrix. */
export function pairsOfVectors<T>(args: usize, sizes: usize, steps: usize): void {
  const vector = at(steps, 0) === 0 ? 0 : 1;
  const rows = 1 - vector;
  const count = at(sizes, 0);
  const terms = at(sizes, 1);
  const along = at(steps, 3 + rows);
  const step = at(steps, 3 + vector);
  if (count > 1 && at(steps, vector) === 0) {
    const shared = at(args, vector);
    const out = at(args, 2);
    const across = at(steps, rows);
    matvec<T>(at(args, rows), across, along, shared, step, out, at(steps, 2), count, terms);
    return;
  }
  for (let i = 0; i < count; i++) {
    const a = operand(args, steps, rows, i);
    const b = operand(args, steps, vector, i);
    store<T>(operand(args, steps, 2, i), inline.always(dot<T>(a, along, b, step, terms)));
  }
}

function dot<T>(a: usize, aStep: i32, b: usize, bStep: i32, terms: i32): T {
  const size = <i32>sizeof<T>();
  let sum = <T>0;
  if (aStep === size && bStep === size) {
    let even = i32x4.splat(0);
    let odd = even;
    for (; terms >= 32 / size; terms -= 32 / size, a += 32, b += 32) {
      even = v128.add<T>(even, v128.mul<T>(v128.load(a), v128.load(b)));
      odd = v128.add<T>(odd, v128.mul<T>(v128.load(a, 16), v128.load(b, 16)));
    }
    const lanes = v128.add<T>(even, odd);
    if (size === 4) sum = <T>sumOfLanes(lanes);
    else sum = <T>(f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1));
  }
  for (; terms > 0; terms--, a += aStep, b += bStep) sum += load<T>(a) * load<T>(b);
  return sum;
}

function at(list: usize, index: i32): i32 {
  return load<i32>(list + 4 * index);
}

/** The address of an operand at one place in the batch. */
function operand(args: usize, steps: usize, which: i32, place: i32): usize {
  return <usize>(at(args, which) + place * at(steps, which));
}

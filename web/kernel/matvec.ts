/**
 * A matrix times a vector. Each number of the matrix is used once, so it is read where it lies, in
 * the order of memory. `across` and `along` are its strides in bytes: from one result to the next,
 * and from one term of a sum to the next.
 */

import { addProduct, sumOfLanes } from "./lanes";

export function matvec<T>(
  matrix: usize,
  across: i32,
  along: i32,
  vector: usize,
  step: i32,
  out: usize,
  outStep: i32,
  count: i32,
  terms: i32,
): void {
  const size = <i32>sizeof<T>();
  let done = 0;
  if (across === size && outStep === size && count * size >= 16) {
    done = count & -(16 / size);
    weightedRows<T>(matrix, along, vector, step, out, done * size, terms);
  } else if (size === 4 && along === 4 && step === 4 && terms >= 16) {
    // A row from each quarter of the matrix: memory feeds four long runs faster than many short ones.
    const quarter = count >> 2;
    for (let i = 0; i < quarter; i++) {
      const row = matrix + i * across;
      contiguousDots(row, quarter * across, vector, out + i * outStep, quarter * outStep, 3, terms);
    }
    done = 4 * quarter;
    const row = matrix + done * across;
    const last = count - done - 1;
    if (last >= 0) contiguousDots(row, across, vector, out + done * outStep, outStep, last, terms);
    return;
  }
  for (; done < count; done += 4) {
    const row = matrix + done * across;
    const to = out + done * outStep;
    stridedDots<T>(row, across, along, vector, step, to, outStep, min(count - done, 4) - 1, terms);
  }
}

/** As in x @ w: each row of the matrix, times its weight, is added to `out`. Four rows go at once. */
function weightedRows<T>(
  row: usize,
  along: i32,
  weight: usize,
  step: i32,
  out: usize,
  bytes: i32,
  terms: i32,
): void {
  memory.fill(out, 0, bytes);
  for (; terms >= 4; terms -= 4, row += 4 * along, weight += 4 * step) {
    const w0 = v128.load_splat<T>(weight);
    const w1 = v128.load_splat<T>(weight + step);
    const w2 = v128.load_splat<T>(weight + 2 * step);
    const w3 = v128.load_splat<T>(weight + 3 * step);
    for (let to = out, from = row; to !== out + bytes; to += 16, from += 16) {
      let sum = addProduct<T>(v128.load(to), w0, v128.load(from));
      sum = addProduct<T>(sum, w1, v128.load(from + along));
      sum = addProduct<T>(sum, w2, v128.load(from + 2 * along));
      v128.store(to, addProduct<T>(sum, w3, v128.load(from + 3 * along)));
    }
  }
  for (; terms > 0; terms--, row += along, weight += step) {
    const w = v128.load_splat<T>(weight);
    for (let i = 0; i < bytes; i += 16)
      v128.store(out + i, addProduct<T>(v128.load(out + i), w, v128.load(row + i)));
  }
}

/**
 * As in x @ w.T, for four rows of float32. Each lane sums every fourth product, so the rounding is
 * not that of NumPy's order. If `last` is below 3, that row is done again in place of the missing ones.
 */
function contiguousDots(
  row: usize,
  across: i32,
  vector: usize,
  out: usize,
  outStep: i32,
  last: i32,
  terms: i32,
): void {
  const second = min(1, last) * across;
  const third = min(2, last) * across;
  const fourth = last * across;
  let s0 = f32x4.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  for (; terms >= 4; terms -= 4, row += 16, vector += 16) {
    const x = v128.load(vector);
    s0 = addProduct<f32>(s0, x, v128.load(row));
    s1 = addProduct<f32>(s1, x, v128.load(row + second));
    s2 = addProduct<f32>(s2, x, v128.load(row + third));
    s3 = addProduct<f32>(s3, x, v128.load(row + fourth));
  }
  for (; terms > 0; terms--, row += 4, vector += 4) {
    const x = v128.load32_zero(vector);
    s0 = addProduct<f32>(s0, x, v128.load32_zero(row));
    s1 = addProduct<f32>(s1, x, v128.load32_zero(row + second));
    s2 = addProduct<f32>(s2, x, v128.load32_zero(row + third));
    s3 = addProduct<f32>(s3, x, v128.load32_zero(row + fourth));
  }
  store<f32>(out, sumOfLanes(s0));
  store<f32>(out + min(1, last) * outStep, sumOfLanes(s1));
  store<f32>(out + min(2, last) * outStep, sumOfLanes(s2));
  store<f32>(out + last * outStep, sumOfLanes(s3));
}

/** Any strides. Four rows go at once, so that no addition waits for the one before. */
function stridedDots<T>(
  row: usize,
  across: i32,
  along: i32,
  vector: usize,
  step: i32,
  out: usize,
  outStep: i32,
  last: i32,
  terms: i32,
): void {
  const second = min(1, last) * across;
  const third = min(2, last) * across;
  const fourth = last * across;
  let s0 = <T>0;
  let s1 = <T>0;
  let s2 = <T>0;
  let s3 = <T>0;
  if (last === 0) {
    for (; terms > 0; terms--, row += along, vector += step) s0 += load<T>(row) * load<T>(vector);
    store<T>(out, s0);
    return;
  }
  for (; terms > 0; terms--, row += along, vector += step) {
    const x = load<T>(vector);
    s0 += load<T>(row) * x;
    s1 += load<T>(row + second) * x;
    s2 += load<T>(row + third) * x;
    s3 += load<T>(row + fourth) * x;
  }
  store<T>(out, s0);
  store<T>(out + min(1, last) * outStep, s1);
  store<T>(out + min(2, last) * outStep, s2);
  store<T>(out + last * outStep, s3);
}

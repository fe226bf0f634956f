/** Small steps on vectors, which the products share. T is f32, with four lanes, or f64, with two. */

/** sum + x * y. The fused module may do it in one instruction, which rounds once and not twice. */
export function addProduct<T>(sum: v128, x: v128, y: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return v128.relaxed_madd<T>(x, y, sum);
  return v128.add<T>(sum, v128.mul<T>(x, y));
}

/** Of float32. */
export function sumOfLanes(sums: v128): f32 {
  const halves = f32x4.add(sums, f32x4.shuffle(sums, sums, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

/** As many rows as a vector has lanes become columns. Each side's rows are so many bytes apart. */
export function transposeSquare<T>(to: usize, toRow: i32, from: usize, fromRow: i32): void {
  const a = v128.load(from);
  const b = v128.load(from + fromRow);
  if (sizeof<T>() === 8) {
    v128.store(to, i64x2.shuffle(a, b, 0, 2));
    v128.store(to + toRow, i64x2.shuffle(a, b, 1, 3));
    return;
  }
  const c = v128.load(from + 2 * fromRow);
  const d = v128.load(from + 3 * fromRow);
  const abLow = i32x4.shuffle(a, b, 0, 4, 1, 5);
  const cdLow = i32x4.shuffle(c, d, 0, 4, 1, 5);
  const abHigh = i32x4.shuffle(a, b, 2, 6, 3, 7);
  const cdHigh = i32x4.shuffle(c, d, 2, 6, 3, 7);
  v128.store(to, i64x2.shuffle(abLow, cdLow, 0, 2));
  v128.store(to + toRow, i64x2.shuffle(abLow, cdLow, 1, 3));
  v128.store(to + 2 * toRow, i64x2.shuffle(abHigh, cdHigh, 0, 2));
  v128.store(to + 3 * toRow, i64x2.shuffle(abHigh, cdHigh, 1, 3));
}

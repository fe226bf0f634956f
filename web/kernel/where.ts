/** np.where on float32, as a ufunc: a mask of bytes chooses between two operands. */

export function where(args: usize, sizes: usize, steps: usize): void {
  let mask = load<usize>(args);
  let a = load<usize>(args, 4);
  let b = load<usize>(args, 8);
  let out = load<usize>(args, 12);
  const maskStep = load<i32>(steps);
  const aStep = load<i32>(steps, 4);
  const bStep = load<i32>(steps, 8);
  const outStep = load<i32>(steps, 12);
  let left = load<i32>(sizes);
  if (maskStep === 1 && outStep === 4 && (aStep | bStep | 4) === 4) {
    for (; left >= 4; left -= 4, mask += 4, a += 4 * aStep, b += 4 * bStep, out += 16) {
      const isFalse = i8x16.eq(v128.load32_zero(mask), i32x4.splat(0));
      const wide = i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(isFalse));
      const yes = aStep ? v128.load(a) : v128.load32_splat(a);
      const no = bStep ? v128.load(b) : v128.load32_splat(b);
      v128.store(out, v128.bitselect(no, yes, wide));
    }
  }
  for (; left > 0; left--, mask += maskStep, a += aStep, b += bStep, out += outStep)
    store<i32>(out, load<i32>(load<u8>(mask) ? a : b));
}

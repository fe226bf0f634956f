/** The inner loop of a large product: 4 rows by 2 vectors of the result, which stay in registers. */

import { addProduct } from "./lanes";

export const TILE_ROW: i32 = 32; // bytes

/**
 * Each row of a is contiguous, and b is a panel: `depth` rows of TILE_ROW bytes, end to end. With
 * `resume`, the products are added to what c holds. If `last` is below 3, that row is done again in
 * place of the missing ones.
 *
 * It must stay too long for the compiler to inline. A browser optimises a function for its next call,
 * so a tile that was inlined would stay slow for the whole of the first product.
 */
export function tile<T>(
  a: usize,
  aRow: i32,
  b: usize,
  depth: i32,
  c: usize,
  cRow: i32,
  last: i32,
  resume: bool,
): void {
  const c1 = c + min(1, last) * cRow;
  const c2 = c + min(2, last) * cRow;
  const c3 = c + last * cRow;
  const zero = i32x4.splat(0);
  let left0 = resume ? v128.load(c) : zero;
  let right0 = resume ? v128.load(c, 16) : zero;
  let left1 = resume ? v128.load(c1) : zero;
  let right1 = resume ? v128.load(c1, 16) : zero;
  let left2 = resume ? v128.load(c2) : zero;
  let right2 = resume ? v128.load(c2, 16) : zero;
  let left3 = resume ? v128.load(c3) : zero;
  let right3 = resume ? v128.load(c3, 16) : zero;
  let a1 = a + min(1, last) * aRow;
  let a2 = a + min(2, last) * aRow;
  let a3 = a + last * aRow;
  const end = b + depth * TILE_ROW;
  do {
    let left = v128.load(b);
    let right = v128.load(b, 16);
    let x = v128.load_splat<T>(a);
    left0 = addProduct<T>(left0, x, left);
    right0 = addProduct<T>(right0, x, right);
    x = v128.load_splat<T>(a1);
    left1 = addProduct<T>(left1, x, left);
    right1 = addProduct<T>(right1, x, right);
    x = v128.load_splat<T>(a2);
    left2 = addProduct<T>(left2, x, left);
    right2 = addProduct<T>(right2, x, right);
    x = v128.load_splat<T>(a3);
    left3 = addProduct<T>(left3, x, left);
    right3 = addProduct<T>(right3, x, right);
    b += TILE_ROW;
    if (b === end) break;
    // The same step again. Two to a turn move the rows' addresses half as often, and the language
    // has no macros.
    left = v128.load(b);
    right = v128.load(b, 16);
    x = v128.load_splat<T>(a, sizeof<T>());
    left0 = addProduct<T>(left0, x, left);
    right0 = addProduct<T>(right0, x, right);
    x = v128.load_splat<T>(a1, sizeof<T>());
    left1 = addProduct<T>(left1, x, left);
    right1 = addProduct<T>(right1, x, right);
    x = v128.load_splat<T>(a2, sizeof<T>());
    left2 = addProduct<T>(left2, x, left);
    right2 = addProduct<T>(right2, x, right);
    x = v128.load_splat<T>(a3, sizeof<T>());
    left3 = addProduct<T>(left3, x, left);
    right3 = addProduct<T>(right3, x, right);
    a += 2 * sizeof<T>();
    a1 += 2 * sizeof<T>();
    a2 += 2 * sizeof<T>();
    a3 += 2 * sizeof<T>();
    b += TILE_ROW;
  } while (b !== end);
  v128.store(c, left0);
  v128.store(c, right0, 16);
  v128.store(c1, left1);
  v128.store(c1, right1, 16);
  v128.store(c2, left2);
  v128.store(c2, right2, 16);
  v128.store(c3, left3);
  v128.store(c3, right3, 16);
}

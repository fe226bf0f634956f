/**
 * The loop behind `a @ b`.
 *
 * A result adds its products one by one from k = 0, as NumPy's own loop does, so in float64 the two
 * agree to the bit. The speed comes from working on a tile of the result at a time, from a copy of b
 * that is laid out in the order of use. All strides are in bytes.
 */

import { transposeSquare } from "./lanes";
import { matvec } from "./matvec";
import { scratch } from "./scratch";
import { TILE_ROW, tile } from "./tile";

const DEPTH: i32 = 256; // of a block, along k
const PANELS: i32 = 16; // in a block of b; a panel is one tile wide
const GAP: i32 = 64; // between rows or panels, which at a power of two apart would evict each other from the cache
const A_ROW: i32 = DEPTH * 8 + GAP;

// Places in the scratch memory.
const PACKED_A: i32 = 0;
const EDGE_TILE: i32 = PACKED_A + 4 * A_ROW;
const PACKED_B: i32 = EDGE_TILE + 4 * TILE_ROW; // and PANELS panels from there, to 137 KiB

// The product in hand: a is (m, k), b is (k, n) and c is (m, n).
let m: i32 = 0;
let k: i32 = 0;
let n: i32 = 0;
let aRow: i32 = 0;
let aColumn: i32 = 0;
let bRow: i32 = 0;
let bColumn: i32 = 0;
let cRow: i32 = 0;
let cColumn: i32 = 0;

export function matmul<T>(args: usize, dimensions: usize, steps: usize): void {
  let batch = load<i32>(dimensions);
  m = load<i32>(dimensions, 4);
  k = load<i32>(dimensions, 8);
  n = load<i32>(dimensions, 12);
  const aStep = load<i32>(steps);
  const bStep = load<i32>(steps, 4);
  const cStep = load<i32>(steps, 8);
  aRow = m === 1 ? aStep : load<i32>(steps, 12);
  aColumn = load<i32>(steps, 16);
  bRow = load<i32>(steps, 20);
  bColumn = load<i32>(steps, 24);
  cRow = m === 1 ? cStep : load<i32>(steps, 28);
  cColumn = load<i32>(steps, 32);
  if (batch > 1 && bStep === 0 && aStep === m * aRow && cStep === m * cRow) {
    m *= batch; // a batch times one matrix of weights is one tall product
    batch = 1;
  }
  const worthPacking = m > 1 && n > 2 && k > 2 && <i64>m * n * k > 128;
  for (let i = 0; i < batch; i++) {
    const a = load<usize>(args) + i * aStep;
    const b = load<usize>(args, 4) + i * bStep;
    const c = load<usize>(args, 8) + i * cStep;
    if (worthPacking) tiled<T>(a, b, c);
    else if (m > n && n <= 2) {
      for (let j = 0; j < n; j++)
        matvec<T>(a, aRow, aColumn, b + j * bColumn, bRow, c + j * cColumn, cRow, m, k);
    } else {
      for (let j = 0; j < m; j++)
        matvec<T>(b, bColumn, bRow, a + j * aRow, aColumn, c + j * cRow, cColumn, n, k);
    }
  }
}

function tiled<T>(a: usize, b: usize, c: usize): void {
  const wide = TILE_ROW / <i32>sizeof<T>();
  for (let j = 0; j < n; j += PANELS * wide) {
    const columns = min(n - j, PANELS * wide);
    for (let start = 0; start < k; start += DEPTH) {
      const depth = min(k - start, DEPTH);
      packB<T>(b + start * bRow + j * bColumn, depth, columns);
      for (let i = 0; i < m; i += 4) {
        const out = c + i * cRow + j * cColumn;
        strip<T>(a + i * aRow + start * aColumn, out, min(m - i, 4), depth, columns, start > 0);
      }
    }
  }
}

/** Up to four rows of a, times the packed block of b. */
function strip<T>(a: usize, c: usize, rows: i32, depth: i32, columns: i32, resume: bool): void {
  const size = <i32>sizeof<T>();
  const wide = TILE_ROW / size;
  const edge = scratch + EDGE_TILE;
  let apart = aRow;
  if (aColumn !== size) {
    copy<T>(scratch + PACKED_A, A_ROW, size, a, aRow, aColumn, rows, depth);
    a = scratch + PACKED_A;
    apart = A_ROW;
  }
  let panel = scratch + PACKED_B;
  for (; columns > 0; columns -= wide, panel += depth * TILE_ROW + GAP, c += wide * cColumn) {
    const width = min(columns, wide);
    const direct = width === wide && cColumn === size;
    if (!direct && resume) copy<T>(edge, TILE_ROW, size, c, cRow, cColumn, rows, width);
    const to = direct ? c : edge;
    const toRow = direct ? cRow : TILE_ROW;
    tile<T>(a, apart, panel, depth, to, toRow, rows - 1, resume);
    if (!direct) copy<T>(c, cRow, cColumn, edge, TILE_ROW, size, rows, width);
  }
}

function packB<T>(b: usize, depth: i32, columns: i32): void {
  const size = <i32>sizeof<T>();
  const wide = TILE_ROW / size;
  const panels = scratch + PACKED_B;
  const panelBytes = depth * TILE_ROW + GAP;
  const whole = bColumn === size ? columns / wide : 0; // panels that can be read as vectors
  for (let row = 0; row < depth; row++) {
    let from = b + row * bRow;
    let to = panels + row * TILE_ROW;
    for (let left = whole; left > 0; left--, from += TILE_ROW, to += panelBytes) {
      v128.store(to, v128.load(from));
      v128.store(to, v128.load(from, 16), 16);
    }
  }
  let panel = panels + whole * panelBytes;
  for (let j = whole * wide; j < columns; j += wide, panel += panelBytes) {
    const width = min(columns - j, wide);
    if (width < wide) memory.fill(panel, 0, panelBytes); // stale bytes could be slow subnormals
    copy<T>(panel, TILE_ROW, size, b + j * bColumn, bRow, bColumn, depth, width);
  }
}

/** Between any two layouts. A transposed matrix, such as the keys in q @ k.T, goes in squares. */
function copy<T>(
  to: usize,
  toRow: i32,
  toColumn: i32,
  from: usize,
  fromRow: i32,
  fromColumn: i32,
  rows: i32,
  columns: i32,
): void {
  const size = <i32>sizeof<T>();
  const side = 16 / size;
  const squareRows = fromRow === size && toColumn === size ? rows & -side : 0;
  const squareColumns = columns & -side;
  for (let i = 0; i < squareRows; i += side) {
    let f = from + i * size;
    let t = to + i * toRow;
    for (const end = t + squareColumns * size; t !== end; t += 16, f += side * fromColumn)
      inline.always(transposeSquare<T>(t, toRow, f, fromColumn));
  }
  for (let i = squareColumns === columns ? squareRows : 0; i < rows; i++) {
    let j = i < squareRows ? squareColumns : 0;
    let t = to + i * toRow + j * toColumn;
    let f = from + i * fromRow + j * fromColumn;
    for (; j < columns; j++, t += toColumn, f += fromColumn) store<T>(t, load<T>(f));
  }
}

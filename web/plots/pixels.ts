/** Paint a large heat map on a canvas that has no more pixels than the screen gives it. */

import { h } from "../dom";
import type { Box } from "./chart";
import type { Heatmap } from "./data";

export const NOT_FINITE = "rgb(153, 153, 153)";
const SHADES = 255; // odd, so that 0 has the middle shade of a signed scale

export interface Colours {
  low: number;
  high: number;
  signed: boolean;
  scheme: "BuRd" | "Blues";
  /** From 0 at `low` to 1 at `high`, as "rgb(r, g, b)". */
  shade(fraction: number): string;
}

export function paint(data: Heatmap, colours: Colours, area: Box) {
  const { rows, columns } = data;
  const width = clampPixels(columns.count, area.width);
  const height = clampPixels(rows.count, area.height);
  // A square falls on the pixel whose index is the sum of its row's entry and its column's.
  const byRow = spread(rows.count, height).map((pixelRow) => pixelRow * width);
  const byColumn = spread(columns.count, width);
  const sharePixels = width * height < data.values.length;
  const shown = sharePixels ? strongest(data.values, byRow, byColumn, colours.signed) : undefined;

  const image = new ImageData(width, height);
  fill(new Uint32Array(image.data.buffer), data.values, shown, colours);
  const canvas = h("canvas", { class: "heat", width: String(width), height: String(height) });
  canvas.getContext("2d")?.putImageData(image, 0, 0);

  /** The index of the value whose colour is seen at this square. */
  const shownFor = (row: number, column: number) =>
    shown?.[(byRow[row] ?? 0) + (byColumn[column] ?? 0)] ?? row * columns.count + column;
  return { canvas, shownFor };
}

const clampPixels = (squares: number, length: number) =>
  Math.max(1, Math.min(squares, Math.floor(length * devicePixelRatio)));

const spread = (squares: number, pixels: number) =>
  Int32Array.from({ length: squares }, (_, index) => Math.floor((index * pixels) / squares));

/**
 * For each pixel, the index of the value that it shows. Of the squares that share a pixel, one that
 * is not finite wins, and then the one of the deepest colour, since an average would hide an outlier.
 */
function strongest(
  values: Float64Array,
  byRow: Int32Array,
  byColumn: Int32Array,
  signed: boolean,
): Int32Array {
  const shown = new Int32Array((byRow.at(-1) ?? 0) + (byColumn.at(-1) ?? 0) + 1);
  const best = new Float64Array(shown.length).fill(-Infinity);
  for (let row = 0, index = 0; row < byRow.length; row++) {
    const start = byRow[row] as number;
    for (let column = 0; column < byColumn.length; column++, index++) {
      const value = values[index] as number;
      const strength = !Number.isFinite(value) ? Infinity : signed ? Math.abs(value) : value;
      const pixel = start + (byColumn[column] as number);
      if (strength > (best[pixel] as number)) {
        best[pixel] = strength;
        shown[pixel] = index;
      }
    }
  }
  return shown;
}

function fill(
  pixels: Uint32Array,
  values: Float64Array,
  shown: Int32Array | undefined,
  { low, high, shade }: Colours,
): void {
  const palette = Uint32Array.from({ length: SHADES }, (_, i) => asPixel(shade(i / (SHADES - 1))));
  const grey = asPixel(NOT_FINITE);
  const start = low / high; // in units of `high`, because high - low can overflow
  const steps = (SHADES - 1) / (1 - start);
  for (let pixel = 0; pixel < pixels.length; pixel++) {
    const value = values[shown ? (shown[pixel] as number) : pixel] as number;
    const step = (value / high - start) * steps + 0.5;
    const clamped = step < 0 ? 0 : step >= SHADES ? SHADES - 1 : step | 0;
    pixels[pixel] = Number.isFinite(value) ? (palette[clamped] as number) : grey;
  }
}

function asPixel(colour: string): number {
  const [red = 0, green = 0, blue = 0] = colour.match(/\d+/g)?.map(Number) ?? [];
  return (255 << 24) | (blue << 16) | (green << 8) | red;
}

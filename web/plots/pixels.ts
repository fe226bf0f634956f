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
  const pixelRow = (row: number) => Math.floor((row * height) / rows.count);
  const pixelColumn = (column: number) => Math.floor((column * width) / columns.count);
  const shown =
    width * height < data.values.length
      ? strongest(
          data.values,
          indices(rows.count, pixelRow),
          indices(columns.count, pixelColumn),
          width,
          height,
          colours.signed,
        )
      : undefined;

  const image = new ImageData(width, height);
  fill(new Uint32Array(image.data.buffer), data.values, shown, colours);
  const canvas = h("canvas", { class: "heat", width: String(width), height: String(height) });
  canvas.getContext("2d")?.putImageData(image, 0, 0);

  /** The index of the value whose colour is seen at this square. */
  const shownFor = (row: number, column: number) =>
    shown?.[pixelRow(row) * width + pixelColumn(column)] ?? row * columns.count + column;
  return { canvas, shownFor };
}

const clampPixels = (squares: number, length: number) =>
  Math.max(1, Math.min(squares, Math.floor(length * devicePixelRatio)));

const indices = (length: number, of: (index: number) => number) =>
  Int32Array.from({ length }, (_, index) => of(index));

/**
 * For each pixel, the index of the value that it shows. Of the squares that share a pixel, one that
 * is not finite wins, and then the one of the deepest colour, since an average would hide an outlier.
 */
function strongest(
  values: Float64Array,
  pixelRows: Int32Array,
  pixelColumns: Int32Array,
  width: number,
  height: number,
  signed: boolean,
): Int32Array {
  const shown = new Int32Array(width * height);
  const best = new Float64Array(width * height).fill(-Infinity);
  for (let row = 0, index = 0; row < pixelRows.length; row++) {
    const start = (pixelRows[row] as number) * width;
    for (let column = 0; column < pixelColumns.length; column++, index++) {
      const value = values[index] as number;
      const strength = !Number.isFinite(value) ? Infinity : signed ? Math.abs(value) : value;
      const pixel = start + (pixelColumns[column] as number);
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

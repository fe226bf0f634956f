/** Where each part of the picture is, at a given width, and which part is at a point. */

import type { Layout } from "./parts";
import { isBlock, type Selection, withHeads } from "./selection";

/** From the top. styles/explorer/picture.css keeps the room of `end`. */
export const Y = {
  heads: 18,
  headsEnd: 126,
  spine: 184,
  box: 242,
  boxEnd: 254,
  lens: 264,
  end: 336,
};
const WIDEST_COLUMN = 320;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Place = Pick<Selection, "stage"> & Partial<Selection>;

export class Geometry {
  readonly heads: number;
  /** The widths of the labels at the left, of the box at each end, and of a block. */
  readonly labels: number;
  readonly end: number;
  readonly column: number;

  constructor(
    private readonly layout: Layout,
    readonly width: number,
  ) {
    this.heads = withHeads(layout)?.heads ?? 0;
    [this.labels, this.end] = width < 600 ? [0, 16] : [56, 26];
    this.column = Math.min(WIDEST_COLUMN, (width - this.labels - 2 * this.end) / layout.blocks);
  }

  /** The whole height of a block, or of one of the ends. */
  stage(stage: number): Box {
    const x = this.labels + (stage < 0 ? 0 : this.end + stage * this.column);
    return { x, y: 0, width: isBlock(stage, this.layout) ? this.column : this.end, height: Y.end };
  }

  /** Of a sublayer with no heads. */
  box(block: number): Box {
    const { x, width } = this.stage(block);
    return { x: x + 1, y: Y.box, width: width - 2, height: Y.boxEnd - Y.box };
  }

  square(block: number, head: number): Box {
    const pitch = (Y.headsEnd - Y.heads) / this.heads;
    return { ...this.box(block), y: Y.heads + head * pitch, height: Math.max(1, pitch - 1.5) };
  }

  /** Where a sublayer reads the stream, and where it adds to it. */
  joints(block: number, sublayer: number): { reads: number; adds: number } {
    const slot = this.column / this.layout.sublayers.length;
    const start = this.stage(block).x + sublayer * slot;
    return { reads: start + 0.15 * slot, adds: start + 0.55 * slot };
  }

  at(x: number, y: number): Place {
    const { blocks, sublayers } = this.layout;
    const stage = Math.max(-1, Math.min(blocks, Math.floor((x - this.stage(0).x) / this.column)));
    if (y > Y.boxEnd) return { stage, tab: sublayers.length };
    if (y < Y.heads || !isBlock(stage, this.layout)) return { stage };
    const tab = sublayers.findIndex(({ heads }) => heads > 0 === y < Y.spine);
    const head = Math.floor((this.heads * (y - Y.heads)) / (Y.headsEnd - Y.heads));
    return head < this.heads ? { stage, tab, head } : { stage, tab };
  }
}

/** What is selected in the picture, and what the views may ask of the explorer. */

import type { Experiment } from "./experiment";
import { range, rowOf } from "./numbers";
import type { Layout, Sublayer } from "./parts";
import type { Result } from "./result";

export interface Selection {
  token: number;
  /** A block, or -1 for the embedding, or the number of blocks for the output. */
  stage: number;
  /** A sublayer of the block, or one more for what comes after them. */
  tab: number;
  head: number;
  /** Until one is chosen it is -1, for the first on which some head scores. */
  measure: number;
}

/** A token past the end stands for the last. */
export const START: Selection = { token: 1e6, stage: 0, tab: 0, head: 0, measure: -1 };

/** What a view draws from. */
export interface Scene {
  result: Result;
  selection: Selection;
  /** What Run would run. The result may be of another experiment. */
  draft: Experiment;
}

export interface Controller {
  select(change: Partial<Selection>): void;
  /** It runs at once, unless that would take a download. */
  edit(change: Partial<Experiment>): void;
}

export const withHeads = (layout: Layout): Sublayer | undefined =>
  layout.sublayers.find(({ heads }) => heads);

export const isBlock = (stage: number, { blocks }: Layout) => stage >= 0 && stage < blocks;

export const stageName = (stage: number, layout: Layout) =>
  isBlock(stage, layout) ? `Block ${stage}` : stage < 0 ? "Embedding" : "Output";

/** The nearest selection that this picture has. */
export function fitted(selection: Selection, result: Result): Selection {
  const { layout, tokens } = result.overview;
  const within = (value: number, high: number, low = 0) =>
    Math.max(low, Math.min(Math.trunc(value) || 0, high));
  const token = within(selection.token, tokens.length - 1);
  const scores = result.get(["token", token])?.heads;
  const isTelling = (_: unknown, measure: number) =>
    scores && range(layout.blocks).some((n) => rowOf(scores, measure, n).some(Boolean));
  const measure = selection.measure < 0 ? layout.measures.findIndex(isTelling) : selection.measure;
  return {
    token,
    stage: within(selection.stage, layout.blocks, -1),
    tab: within(selection.tab, layout.sublayers.length),
    head: within(selection.head, (withHeads(layout)?.heads ?? 1) - 1),
    measure: within(measure, layout.measures.length - 1),
  };
}

/** From a link's fragment or an element's dataset. Other keys, and what is no place, are passed over. */
export const selectionIn = (values: Record<string, string | undefined>): Partial<Selection> =>
  Object.fromEntries(
    Object.keys(START).flatMap((key) => {
      const place = Number.parseInt(values[key] ?? "", 10);
      return place >= (key === "stage" ? -1 : 0) ? [[key, Math.min(place, START.token)]] : [];
    }),
  );

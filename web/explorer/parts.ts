/** The parts of an experiment's picture, as lessons_py/explorer/parts.py sends them. */

/** Little-endian float16 numbers in base64, row by row, each to be multiplied by `scale`. */
export interface PackedArray {
  shape: number[];
  values: string;
  scale?: number;
}

/** These three are declared by the model: see lessons_py/models/explorable.py. */
export interface Step {
  title: string;
  about: string;
  formula: string;
  view: "vector" | "head" | "tokens" | "grid" | "links" | "units" | "lens";
  rows: Record<string, string>;
  colour: string;
  function: string;
  is_repeated: boolean;
  weights: string[];
}

export interface Sublayer {
  name: string;
  title: string;
  colour: string;
  result: string;
  steps: Step[];
  heads: number;
}

export interface Layout {
  title: string;
  sizes: string;
  blocks: number;
  first: Step[];
  sublayers: Sublayer[];
  after_block: Step[];
  last: Step[];
  measures: { title: string; about: string }[];
}

export interface Token {
  id: number;
  label: string;
}

export interface Overview {
  layout: Layout;
  tokens: Token[];
  /** The most tokens that the text may have. */
  limit: number;
  /** Norms: of the embeddings, (T,), and of each update and the stream after it, (L, sublayers, T). */
  embedding: PackedArray;
  updates: PackedArray;
  streams: PackedArray;
  /** Likeliest first. `before` is the probability without the changes. */
  next: (Token & { logit: number; probability: number; before: number })[];
  /** The stops of each slider. `null` is off. */
  sampling: Record<string, (number | null)[]>;
  code: string;
  /** Of the learner's file, if the model comes from one. */
  version: number;
}

export interface AtToken {
  /** The lens's likeliest tokens before any block, and after each: (L + 1, 5). */
  guesses: string[][];
  probabilities: PackedArray;
  /** (measures, L, H). */
  heads: PackedArray;
}

export interface Excerpt {
  /** Of the last axis. */
  size: number;
  /** Its first few features, or for each token those in `features`. A grid is all here. */
  first: PackedArray;
  features?: number[][];
}

/** By hook point, within the block. */
export type Stage = Record<string, Excerpt>;

/** What each kind of part holds. */
export interface Contents {
  overview: Overview;
  token: AtToken;
  stage: Stage;
  /** A recording lacks these two, and `draw` and `working`. */
  whole: PackedArray;
  weight: { shape: number[]; corner: PackedArray };
  chances: { of: PackedArray; kept: number };
  draw: Token & { chance: number };
  source: { code: string; yours: boolean };
  /** Words and arithmetic, on alternate lines. */
  working: string[];
}

export type Part<Name extends keyof Contents = keyof Contents> = [
  Name,
  ...(string | number | null)[],
];

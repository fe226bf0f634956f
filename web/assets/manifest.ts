/** What the build made. addnorm/build/site.py writes it, and the bundler puts it in. */

import type { Lockfile } from "pyodide";

/** A file whose name changes with its content: a part of Python, or a piece of a model. */
export interface Asset {
  path: string; // from the folder of built assets
  bytes: number; // as the page receives it, whatever the host's compression
  integrity: string;
}

export interface Model {
  title: string;
  /** The environment variable that may give the build a folder with the model's files. */
  variable: string;
  /** The environment variable in which Python looks for the file's path. */
  fileVariable: string;
  /** End to end, they are the packed file. Empty if the site lacks it and cannot be given it. */
  pieces: Asset[];
  /** Whether the build put the pieces on the site. */
  built: boolean;
  /** Whether `npm start` is still fetching it. Once it has come, these fields change. */
  arriving: boolean;
  /** Whether `addnorm add-model` can put them there later. */
  addable: boolean;
  /** Whether no lesson needs it, so that it is offered only where it is known to be. */
  optional: boolean;
  /** Whether it is so small that the service worker stores it with the pages. */
  small: boolean;
}

export type FileName =
  | "wasm"
  | "kernel"
  | "fused"
  | "glue"
  | "python"
  | "numpy"
  | "course"
  | "rest"
  | "einops"
  | "fft"
  | "names"
  | "helper"
  | "worker";

declare const MANIFEST: {
  files: Record<FileName, Asset>;
  /** By the model's name in a cell. */
  models: Record<string, Model>;
  /** The address of each exercise, from the site's root. */
  exercises: Record<string, string>;
  lock: Lockfile;
  /** version.txt begins with it, so a page can see whether the site has been updated since. */
  version: string;
  /** False in a draft build, where a stored copy would hide the author's edits. */
  offline: boolean;
};

export const { exercises, files, lock, models, offline, version } = MANIFEST;

export const titleOf = (model: string) => models[model]?.title ?? model;
export const piecesOf = (model: string) => models[model]?.pieces ?? [];
export const sizeOf = (assets: Asset[]) => assets.reduce((sum, { bytes }) => sum + bytes, 0);

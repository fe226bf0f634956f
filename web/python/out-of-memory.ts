/** What a learner is told when the device has too little memory for a model. The worker uses it too. */

import { piecesOf, sizeOf, titleOf } from "../assets/manifest";
import { megabytes } from "../dom";
import type { Job } from "./protocol";

/** A model below this size takes little memory beside Python's own. */
const LARGE_BYTES = 5e6;

export interface LargeModel {
  title: string;
  bytes: number;
}

export const isLarge = (name: string) => sizeOf(piecesOf(name)) > LARGE_BYTES;

/** The largest of the job's models, if it is large enough to matter. */
export function largeModelOf(job: Job): LargeModel | undefined {
  return Object.keys(job.models ?? {})
    .filter(isLarge)
    .map((name) => ({ title: titleOf(name), bytes: sizeOf(piecesOf(name)) }))
    .sort((a, b) => b.bytes - a.bytes)[0];
}

/** Each engine has its own words for an allocation that failed. */
export const isAboutMemory = (message: string) =>
  /MemoryError|out of memory|allocat|\bOOM\b|WebAssembly\.Memory/i.test(message);

export const MEMORY_ADVICE =
  "Close other tabs and apps and try again, or use a device with more memory.";

export const tooLittleMemory = ({ title, bytes }: LargeModel) =>
  `too little free memory for ${title}, whose weights alone take ${megabytes(bytes)}. ` +
  `Your work is kept. ${MEMORY_ADVICE}`;

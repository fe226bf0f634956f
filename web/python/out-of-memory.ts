/** What a learner is told when the device has too little memory for a model. The worker uses it too. */

import { piecesOf, sizeOf, titleOf } from "../assets/manifest";
import { megabytes } from "../dom";
import type { Job } from "./protocol";

/** A model below this size takes little memory beside Python's own. */
const LARGE_BYTES = 5e6;

export const bytesOf = (model: string) => sizeOf(piecesOf(model));
export const isLarge = (model: string) => bytesOf(model) > LARGE_BYTES;

/** The name of the largest of the job's models, if it is large enough to matter. */
export function largeModelOf({ models = {} }: Job): string | undefined {
  const large = Object.keys(models).filter(isLarge);
  return large.sort((a, b) => bytesOf(b) - bytesOf(a))[0];
}

/** Each engine has its own words for an allocation that failed. */
export const isAboutMemory = (message: string) =>
  /MemoryError|out of memory|allocat|\bOOM\b|WebAssembly\.Memory/i.test(message);

export const MEMORY_ADVICE =
  "Close other tabs and apps and try again, or use a device with more memory.";

export const tooLittleMemory = (model: string) =>
  `too little free memory for ${titleOf(model)}, whose weights alone take ` +
  `${megabytes(bytesOf(model))}. Your work is kept. ${MEMORY_ADVICE}`;

/** Assets that the page fetches on request and hands to each worker, which is how models come. */

import { whenAborted } from "../failure";
import { BUILT } from "../site";
import type { Asset } from "./manifest";
import { Shelf } from "./shelf";

const STALLED_SECONDS = 20;

type OnProgress = (loaded: number, total: number) => void;

interface Arrival {
  blob: Promise<Blob>;
  loaded: number;
  watchers: Set<OnProgress>;
}

const shelf = new Shelf(BUILT);
/** Until a reload. Where nothing can be stored, this is the only copy. */
const held = new Map<Asset, Blob>();
const arriving = new Map<Asset, Arrival>();

export const isHeld = (asset: Asset) => held.has(asset);

/**
 * All who ask share one download. `signal` ends only the wait, and the download goes on, so that
 * Stop never costs a second one.
 */
export async function hold(asset: Asset, onProgress: OnProgress, signal?: AbortSignal) {
  const blob = held.get(asset);
  if (blob) return blob;
  const arrival = arriving.get(asset) ?? beginArrival(asset);
  if (arrival.loaded) onProgress(arrival.loaded, asset.bytes);
  arrival.watchers.add(onProgress);
  return Promise.race([arrival.blob, whenAborted(signal)]).finally(() =>
    arrival.watchers.delete(onProgress),
  );
}

/** Unlike `hold`, it fails if the file cannot be stored. */
export async function holdAndStore(asset: Asset, onProgress: OnProgress): Promise<void> {
  const blob = await hold(asset, onProgress);
  if (!(await isStored(asset))) await shelf.store(asset, new Response(blob));
}

export const isStored = async (asset: Asset) => (await storedCopy(asset)) !== undefined;

function beginArrival(asset: Asset): Arrival {
  const blob = obtain(asset, (count) => {
    arrival.loaded += count;
    for (const watcher of arrival.watchers) watcher(arrival.loaded, asset.bytes);
  }).finally(() => arriving.delete(asset));
  const arrival: Arrival = { blob, loaded: 0, watchers: new Set() };
  arriving.set(asset, arrival);
  return arrival;
}

async function obtain(asset: Asset, onBytes: (count: number) => void): Promise<Blob> {
  let blob = await storedCopy(asset);
  if (!blob) {
    blob = await downloadUnlessStalled(asset, onBytes);
    if (!(await matches(blob, asset)))
      throw new Error("the file is damaged: it does not have the expected checksum");
    // For a run, a full disk only costs another download after a reload.
    await shelf.store(asset, new Response(blob)).catch(() => {});
  }
  held.set(asset, blob);
  return blob;
}

/** The stored copy, if there is one and it is whole. */
async function storedCopy(asset: Asset): Promise<Blob | undefined> {
  const blob = await (await shelf.stored(asset))?.blob().catch(() => undefined);
  return blob && (await matches(blob, asset)) ? blob : undefined;
}

async function downloadUnlessStalled(asset: Asset, onBytes: (count: number) => void) {
  const cancel = new AbortController();
  const stalled = new Error(`the download stalled for ${STALLED_SECONDS} seconds`);
  let watchdog = 0;
  const advance = (count: number) => {
    onBytes(count);
    clearTimeout(watchdog);
    watchdog = window.setTimeout(() => cancel.abort(stalled), STALLED_SECONDS * 1000);
  };
  try {
    advance(0);
    const options = { signal: cancel.signal, cache: "no-store" } as const;
    // Reading a failed body as a blob would replace the reason with "Failed to fetch".
    const { body } = await shelf.download(asset, options, advance);
    const parts: BlobPart[] = [];
    await body?.pipeTo(new WritableStream({ write: (part) => void parts.push(part) }));
    return new Blob(parts);
  } catch (error) {
    throw cancel.signal.reason ?? error;
  } finally {
    clearTimeout(watchdog);
  }
}

/** By fetch's own integrity check, because crypto.subtle is missing on plain HTTP. */
async function matches(blob: Blob, { integrity }: Asset): Promise<boolean> {
  const url = URL.createObjectURL(blob);
  const response = await fetch(url, { integrity }).catch(() => undefined);
  URL.revokeObjectURL(url);
  return response !== undefined;
}

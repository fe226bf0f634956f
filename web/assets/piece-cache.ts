/** One piece of a model on its way into the page: found in storage or downloaded, and then checked. */

import { messageOf, whenAborted } from "../errors";
import { isAboutMemory } from "../python/out-of-memory";
import { SITE } from "../site";
import { freeBuffer } from "./free-buffer";
import type { Asset } from "./manifest";
import { assetCache, pieceStore } from "./piece-store";

const STALLED_SECONDS = 20;

/** A piece that is known to be whole. */
export interface CachedPiece {
  blob: Blob;
  /** Why the browser could not store it. The blob is then the only copy. */
  notStored?: string;
}

interface Download {
  piece: Promise<CachedPiece>;
  loaded: number;
  watchers: Set<(loaded: number) => void>;
  cancel: AbortController;
}

/** Until a reload, so that a piece is hashed only once. */
const held = new Map<Asset, CachedPiece>();
const arriving = new Map<Asset, Download>();
const changes = new EventTarget();
const changed = () => changes.dispatchEvent(new Event("change"));
const otherTabs = new BroadcastChannel(`addnorm-model:${SITE.pathname}`);
otherTabs.onmessage = changed;

export function announceChange(): void {
  changed();
  otherTabs.postMessage("change");
}

/**
 * Shows what `look` finds, now and whenever what is held or stored may have changed, until `signal`
 * aborts. Looks can end in any order, since some wait for the host, so only the newest is shown.
 */
export function followPieces<T>(
  look: () => Promise<T>,
  show: (found: T) => void,
  signal?: AbortSignal,
): void {
  let newest = 0;
  const update = async () => {
    const number = ++newest;
    const found = await look();
    if (number === newest) show(found);
  };
  changes.addEventListener("change", update, { signal });
  update();
}

export const cachedPiece = (asset: Asset) => held.get(asset);

/** Holds `stored` if it is whole, unless a copy that can still be read is held already. */
export async function cacheStored(asset: Asset, stored: () => Promise<Blob | undefined>) {
  const earlier = held.get(asset);
  if (earlier && (await isReadable(earlier.blob))) return;
  held.delete(asset);
  const blob = await stored();
  if (blob && (await matches(blob, asset))) held.set(asset, { blob });
}

/**
 * All who ask share one download. `signal` ends only the wait, and the piece still arrives, so that
 * Stop never costs a second download.
 */
export async function hold(asset: Asset, onBytes: (loaded: number) => void, signal?: AbortSignal) {
  signal?.throwIfAborted();
  const piece = held.get(asset);
  if (piece) return piece;
  const arrival = arriving.get(asset) ?? beginDownload(asset);
  onBytes(arrival.loaded);
  arrival.watchers.add(onBytes);
  return Promise.race([arrival.piece, whenAborted(signal)]).finally(() =>
    arrival.watchers.delete(onBytes),
  );
}

/** Forget the piece, and end its download if there is one. */
export async function release(asset: Asset): Promise<void> {
  const arrival = arriving.get(asset);
  arrival?.cancel.abort(new Error("it was deleted during its download"));
  await arrival?.piece.catch(() => {});
  held.delete(asset);
}

/** The stored copy takes the place of `blob`, because it is on the disk and not in memory. */
export async function store(asset: Asset, blob: Blob): Promise<CachedPiece> {
  let piece: CachedPiece;
  try {
    await pieceStore.set(asset.path, blob);
    piece = { blob: (await pieceStore.get(asset.path)) ?? blob };
  } catch (error) {
    piece = { blob, notStored: messageOf(error) };
  }
  held.set(asset, piece);
  announceChange();
  return piece;
}

function beginDownload(asset: Asset): Download {
  const cancel = new AbortController();
  const piece = obtain(asset, cancel, (loaded) => {
    arrival.loaded = loaded;
    for (const watcher of arrival.watchers) watcher(loaded);
  }).finally(() => arriving.delete(asset));
  const arrival: Download = { piece, loaded: 0, watchers: new Set(), cancel };
  arriving.set(asset, arrival);
  return arrival;
}

/** A piece that is cut or damaged gets a second try at once. One that stalls does not. */
async function obtain(asset: Asset, cancel: AbortController, onBytes: (loaded: number) => void) {
  const attempt = async () => {
    const blob = await downloadUnlessStalled(asset, cancel, onBytes);
    if (await matches(blob, asset)) return blob;
    throw new Error(`${asset.path} is damaged: it does not have the expected checksum`);
  };
  const blob = await attempt().catch((error) =>
    cancel.signal.aborted ? Promise.reject(error) : attempt(),
  );
  return store(asset, blob);
}

async function downloadUnlessStalled(
  asset: Asset,
  cancel: AbortController,
  onBytes: (loaded: number) => void,
) {
  const stalled = new Error(`the download stalled for ${STALLED_SECONDS} seconds`);
  let watchdog = 0;
  const expectMore = () => {
    clearTimeout(watchdog);
    watchdog = window.setTimeout(() => cancel.abort(stalled), STALLED_SECONDS * 1000);
  };
  const advance = (loaded: number) => {
    onBytes(Math.min(loaded, asset.bytes));
    expectMore();
  };
  try {
    expectMore();
    return await assetCache.downloadBlob(asset, advance, cancel.signal);
  } finally {
    clearTimeout(watchdog);
  }
}

/** A stored blob is not, once the browser has cleared the site's data. */
async function isReadable(blob: Blob): Promise<boolean> {
  const lastByte = blob.slice(-1).arrayBuffer();
  return lastByte.then(Boolean, () => false);
}

async function matches(blob: Blob, { integrity }: Asset): Promise<boolean> {
  if (!crypto.subtle) return matchesByFetch(blob, integrity);
  const content = await blob.arrayBuffer().catch((error) => {
    if (isAboutMemory(messageOf(error))) throw error;
  });
  if (!content) return false;
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  freeBuffer(content);
  return integrity === `sha256-${btoa(String.fromCharCode(...hash))}`;
}

/** Plain HTTP has no crypto.subtle. Fetch's own check works there, but takes more memory. */
async function matchesByFetch(blob: Blob, integrity: string): Promise<boolean> {
  const url = URL.createObjectURL(blob);
  const response = await fetch(url, { integrity }).catch(() => undefined);
  URL.revokeObjectURL(url);
  await response?.body?.cancel();
  return response !== undefined;
}

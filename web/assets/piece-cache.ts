/**
 * The pieces of models that this page has checked: found in storage, or downloaded.
 *
 * A model comes in pieces because static hosts limit a file's size, and so that a cut or damage costs
 * only one piece.
 */

import { messageOf, whenAborted } from "../errors";
import { downloadPiece, hasChecksum } from "./download";
import type { Asset } from "./manifest";
import { pieceStore, STORE_NAME } from "./piece-store";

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

/** Until a reload, so that damage in storage is found once, and later runs do not wait. */
const cached = new Map<Asset, CachedPiece>();
const downloads = new Map<Asset, Download>();
/** A channel hears what any other posts, in this tab as in the others. */
const [sender, changes] = [new BroadcastChannel(STORE_NAME), new BroadcastChannel(STORE_NAME)];

export const announceChange = () => sender.postMessage("change");

/**
 * Shows what `look` finds, now and whenever what is cached or stored may have changed, until `signal`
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
  changes.addEventListener("message", update, { signal });
  update();
}

export const cachedPiece = (asset: Asset) => cached.get(asset);

/** Caches the stored piece if it is whole, unless a copy that can still be read is cached already. */
export async function cacheStored(asset: Asset, onChecking: () => void): Promise<void> {
  const earlier = cached.get(asset);
  if (earlier && (await isReadable(earlier.blob))) return;
  cached.delete(asset);
  const blob = await pieceStore.get(asset.path);
  if (!blob) return;
  onChecking();
  if (await hasChecksum(blob, asset)) cached.set(asset, { blob });
}

/**
 * All who ask share one download. `signal` ends only the wait, and the piece still arrives, so that
 * Stop never costs a second download.
 */
export async function getPiece(
  asset: Asset,
  onBytes: (loaded: number) => void,
  signal?: AbortSignal,
) {
  signal?.throwIfAborted();
  const piece = cached.get(asset);
  if (piece) return piece;
  const download = downloads.get(asset) ?? beginDownload(asset);
  onBytes(download.loaded);
  download.watchers.add(onBytes);
  return Promise.race([download.piece, whenAborted(signal)]).finally(() =>
    download.watchers.delete(onBytes),
  );
}

/** Forget the piece, and end its download if there is one. */
export async function evict(asset: Asset): Promise<void> {
  const download = downloads.get(asset);
  download?.cancel.abort(new Error("it was deleted during its download"));
  await download?.piece.catch(() => {});
  cached.delete(asset);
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
  cached.set(asset, piece);
  announceChange();
  return piece;
}

function beginDownload(asset: Asset): Download {
  const cancel = new AbortController();
  const piece = downloadPiece(asset, cancel, (loaded) => {
    download.loaded = loaded;
    for (const watcher of download.watchers) watcher(loaded);
  })
    .then((blob) => store(asset, blob))
    .finally(() => downloads.delete(asset));
  const download: Download = { piece, loaded: 0, watchers: new Set(), cancel };
  downloads.set(asset, download);
  return download;
}

/** A stored blob is not, once the browser has cleared the site's data. */
async function isReadable(blob: Blob): Promise<boolean> {
  const lastByte = blob.slice(-1).arrayBuffer();
  return lastByte.then(Boolean, () => false);
}

/** Download one piece of a model, and check its hash. */

import { messageOf } from "../errors";
import { isAboutMemory } from "../python/out-of-memory";
import { BUILT } from "../site";
import { freeBuffer } from "./free-buffer";
import type { Asset } from "./manifest";

const STALLED_SECONDS = 20;

type OnBytes = (loaded: number) => void;

/** A piece that is cut or damaged gets a second try at once. One that stalls does not. */
export function downloadPiece(asset: Asset, cancel: AbortController, onBytes: OnBytes) {
  const attempt = async () => {
    const blob = await downloadBlob(asset, cancel, onBytes);
    if (await hasChecksum(blob, asset)) return blob;
    throw new Error(`${asset.path} is damaged: it does not have the expected checksum`);
  };
  return attempt().catch((error) => (cancel.signal.aborted ? Promise.reject(error) : attempt()));
}

/**
 * XMLHttpRequest reports progress while the browser fills a blob. With fetch, progress means passing
 * every byte through the page's memory.
 */
function downloadBlob({ path, bytes }: Asset, cancel: AbortController, onBytes: OnBytes) {
  const stalled = new Error(`the download stalled for ${STALLED_SECONDS} seconds`);
  let watchdog = 0;
  const expectMore = () => {
    clearTimeout(watchdog);
    watchdog = window.setTimeout(() => cancel.abort(stalled), STALLED_SECONDS * 1000);
  };
  const request = new XMLHttpRequest();
  request.open("GET", new URL(path, BUILT));
  request.setRequestHeader("Cache-Control", "no-cache, no-store"); // a cached copy may be damaged
  request.responseType = "blob";
  request.onprogress = ({ loaded }) => {
    onBytes(Math.min(loaded, bytes));
    expectMore();
  };
  cancel.signal.addEventListener("abort", () => request.abort());
  return new Promise<Blob>((resolve, reject) => {
    request.onabort = () => reject(cancel.signal.reason ?? new Error("the download was cancelled"));
    request.onerror = () => reject(new Error(`the download of ${path} was cut`));
    request.onload = () => {
      if (request.status === 200 && request.response) resolve(request.response);
      else if (request.status === 200) reject(new Error("this browser has no room for it"));
      else reject(new Error(`the server answered ${request.status} for ${path}`));
    };
    expectMore();
    request.send();
  }).finally(() => clearTimeout(watchdog));
}

export async function hasChecksum(blob: Blob, { integrity }: Asset): Promise<boolean> {
  if (!crypto.subtle) return hasChecksumByFetch(blob, integrity);
  const content = await blob.arrayBuffer().catch((error) => {
    if (isAboutMemory(messageOf(error))) throw error;
  });
  if (!content) return false;
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  freeBuffer(content);
  return integrity === `sha256-${btoa(String.fromCharCode(...hash))}`;
}

/** Plain HTTP has no crypto.subtle. Fetch's own check works there, but takes more memory. */
async function hasChecksumByFetch(blob: Blob, integrity: string): Promise<boolean> {
  const url = URL.createObjectURL(blob);
  const response = await fetch(url, { integrity }).catch(() => undefined);
  URL.revokeObjectURL(url);
  await response?.body?.cancel();
  return response !== undefined;
}

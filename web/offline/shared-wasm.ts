/**
 * In the service worker: a copy of Python's wasm for a shared memory. The worker can make one too, but
 * a browser keeps compiled code only for a response that is stored, and that saves a quarter of a start.
 */

/// <reference lib="webworker" />

import { matchPrecache } from "workbox-precaching";
import { ACCEPT_SHARED, IS_SHARED, withSharedMemory } from "../threads/shared-wasm";

declare const self: ServiceWorkerGlobalScope;

const CACHE = `addnorm-threads:${new URL(self.registration.scope).pathname}`;

/** It replaces the last version's copy. */
export async function storeSharedWasm(url: string): Promise<void> {
  await caches.delete(CACHE);
  const plain = await matchPrecache(url);
  if (!plain) return;
  const code = withSharedMemory(new Uint8Array(await plain.arrayBuffer()));
  const headers = { "Content-Type": "application/wasm", [IS_SHARED]: "yes" };
  await (await caches.open(CACHE)).put(url, new Response(code, { headers }));
}

/** The copy, if the request asks for it and it is stored. */
export const sharedWasmFor = async (request: Request) =>
  request.headers.get("Accept") === ACCEPT_SHARED
    ? caches.match(request, { cacheName: CACHE })
    : undefined;

/**
 * Keeps one whole version of the site. A new version is stored beside it, and is used only once it
 * is complete and no page of the old one would be left running.
 *
 * Workbox keeps all but the large models, which the page stores itself (web/assets/piece-store.ts).
 * Pages and workers' scripts are given the headers that isolate them.
 */

/// <reference lib="webworker" />

import {
  addPlugins,
  getCacheKeyForURL,
  PrecacheController,
  type PrecacheEntry,
  precacheAndRoute,
} from "workbox-precaching";
import { isForWorker, withIsolation } from "./isolation-headers";
import { type CacheCount, COUNT, type FromServiceWorker, REPAIR, UPDATE } from "./messages";
import { sharedWasmFor, storeSharedWasm } from "./shared-wasm";

/** `models` has what the paths of each model's pieces begin with. */
declare const FILES: { pages: PrecacheEntry[]; models: string[]; mayIsolate: boolean };
declare const self: ServiceWorkerGlobalScope;

const { pages, models, mayIsolate } = FILES;
const total = pages.length;

async function tabs() {
  const all = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return all.filter(({ url }) => url.startsWith(self.registration.scope));
}

async function tellTabs(message: FromServiceWorker): Promise<void> {
  for (const tab of await tabs()) tab.postMessage(message);
}

async function updateIfAlone(): Promise<void> {
  const alone = (await tabs()).length <= 1;
  await tellTabs({ type: alone ? "switching" : "other-tabs" });
  if (alone) await self.skipWaiting();
}

/** Delete all that is stored with the models but is no piece of a current one. */
async function pruneModels(): Promise<void> {
  const site = new URL(self.registration.scope);
  const cache = await caches.open(`addnorm-model:${site.pathname}`);
  const isCurrent = (url: string) =>
    url.endsWith(".bin") && models.some((start) => url.startsWith(`${site}assets/built/${start}`));
  for (const request of await cache.keys())
    if (!isCurrent(request.url)) await cache.delete(request);
}

/** With `repair`, it first fetches what is missing, until a file fails. */
async function countCached(repair: boolean): Promise<CacheCount> {
  const cache = await caches.open(new PrecacheController().strategy.cacheName);
  const cached = new Set((await cache.keys()).map(({ url }) => url));
  const keyOf = (url: string) => getCacheKeyForURL(url) ?? url;
  const missing = pages.filter(({ url }) => !cached.has(keyOf(url)));
  let stored = total - missing.length;
  try {
    for (const { url, integrity } of repair ? missing : []) {
      const response = await fetch(url, { integrity, cache: "reload" });
      if (!response.ok) break;
      // A copy, because a browser will not open a page from a response that was redirected.
      await cache.put(keyOf(url), new Response(await response.blob(), response));
      await tellTabs({ type: "stored", done: ++stored, total });
    }
  } catch {
    // The count says that it is incomplete.
  }
  return { stored, total };
}

if (pages.length) {
  let done = 0;
  const report = async ({ event }: { event: Event }) => {
    if (event.type === "install") await tellTabs({ type: "stored", done: ++done, total });
  };
  addPlugins([
    { handlerDidComplete: report },
    {
      cachedResponseWillBeUsed: async (it) =>
        (await sharedWasmFor(it.request)) ?? it.cachedResponse,
    },
    { handlerWillRespond: async (it) => withIsolation(it.request, it.response, mayIsolate) },
  ]);
  precacheAndRoute(pages, { ignoreURLParametersMatching: [/.*/] });
  // This hears only of the files that are not in the list.
  self.addEventListener("fetch", (event) => {
    const { request } = event;
    if (isForWorker(request))
      event.respondWith(fetch(request).then((got) => withIsolation(request, got, mayIsolate)));
  });
  const wasm = pages.filter(({ url }) => mayIsolate && url.endsWith(".wasm"));
  self.addEventListener("activate", (event) => {
    const copies = wasm.map(({ url }) => storeSharedWasm(url));
    event.waitUntil(Promise.allSettled([self.clients.claim(), pruneModels(), ...copies]));
  });
  self.addEventListener("message", (event) => {
    const { data, ports } = event;
    if (data === UPDATE) event.waitUntil(updateIfAlone());
    if (data === COUNT || data === REPAIR)
      event.waitUntil(countCached(data === REPAIR).then((count) => ports[0]?.postMessage(count)));
  });
} else {
  self.skipWaiting();
  self.addEventListener("activate", (event) => event.waitUntil(self.registration.unregister()));
}

/**
 * Keeps one whole version of the site. A new version is stored beside it, and is used only once it
 * is complete and no page of the old one would be left running.
 *
 * Workbox keeps the pages, scripts, styles and small models. Python's files go into the asset cache, beside the large ones.
 */

import {
  addPlugins,
  getCacheKeyForURL,
  PrecacheController,
  type PrecacheEntry,
  precacheAndRoute,
} from "workbox-precaching";
import { AssetCache } from "../assets/cache";
import type { Asset } from "../assets/manifest";
import { type CacheCount, COUNT, type FromServiceWorker, REPAIR, UPDATE } from "./messages";

/** `models` has what the paths of each model's pieces begin with. */
declare const FILES: { pages: PrecacheEntry[]; runtime: Asset[]; models: string[] };
// TypeScript's types for workers cannot be loaded beside those for the page.
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(
      options: object,
    ): Promise<{ url: string; postMessage(message: FromServiceWorker): void }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: string,
    listener: (
      event: MessageEvent & {
        request: Request;
        respondWith(response: Promise<Response>): void;
        waitUntil(work: Promise<unknown>): void;
      },
    ) => void,
  ): void;
};

const { pages, runtime, models } = FILES;
const total = pages.length + runtime.length;
const current = [...runtime.map(({ path }) => path), ...models];
const assetCache = new AssetCache(new URL("assets/built/", self.registration.scope));

async function tabs() {
  const all = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return all.filter(({ url }) => url.startsWith(self.registration.scope));
}

async function updateIfAlone(): Promise<void> {
  const open = await tabs();
  const alone = open.length <= 1;
  for (const tab of open) tab.postMessage({ type: alone ? "switching" : "other-tabs" });
  if (alone) await self.skipWaiting();
}

async function tellStored(done: number): Promise<void> {
  for (const tab of await tabs()) tab.postMessage({ type: "stored", done, total });
}

/** Its name changes with its content, so `cache` may let the browser's own copy supply it. */
async function cacheAsset(asset: Asset, cache: RequestCache): Promise<void> {
  await assetCache.store(
    asset,
    await assetCache.request(asset, { cache, integrity: asset.integrity }),
  );
}

/** With `repair`, it first fetches what is missing, until a file fails. */
async function countCached(repair: boolean): Promise<CacheCount> {
  const cache = await caches.open(new PrecacheController().strategy.cacheName);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const keyOf = (url: string) => getCacheKeyForURL(url) ?? url;
  const repairs = pages
    .filter(({ url }) => !held.has(keyOf(url)))
    .map(({ url, integrity }) => async () => {
      const response = await fetch(url, { integrity, cache: "reload" });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      // A copy, because a browser will not open a page from a response that was redirected.
      await cache.put(keyOf(url), new Response(await response.blob(), response));
    });
  for (const asset of runtime)
    if (!(await assetCache.stored(asset))) repairs.push(() => cacheAsset(asset, "reload"));
  let stored = total - repairs.length;
  try {
    for (const fetchMissing of repair ? repairs : []) {
      await fetchMissing();
      await tellStored(++stored);
    }
  } catch {
    // The count says that it is incomplete.
  }
  return { stored, total };
}

if (pages.length) {
  let done = 0;
  const report = async ({ event }: { event: Event }) => {
    if (event.type === "install") await tellStored(++done);
  };
  const cacheRuntime = async (event: Event) => {
    for (const asset of runtime) {
      if (!(await assetCache.stored(asset))) await cacheAsset(asset, "default");
      await report({ event });
    }
  };
  addPlugins([{ handlerDidComplete: report }]);
  precacheAndRoute(pages, { ignoreURLParametersMatching: [/.*/] });
  self.addEventListener("install", (event) => event.waitUntil(cacheRuntime(event)));
  self.addEventListener("activate", (event) =>
    event.waitUntil(Promise.all([self.clients.claim(), assetCache.keepOnly(current)])),
  );
  self.addEventListener("fetch", (event) => {
    const asset = runtime.find((each) => assetCache.urlOf(each) === event.request.url);
    if (asset)
      event.respondWith(assetCache.stored(asset).then((kept) => kept ?? fetch(event.request)));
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

/**
 * Keeps one whole version of the site. A new version is stored beside it, and is used only once it
 * is complete and no page of the old one would be left running.
 *
 * Workbox keeps the pages, scripts, styles and small models. Python's files go on the shelf, beside the large ones.
 */

import {
  addPlugins,
  getCacheKeyForURL,
  PrecacheController,
  type PrecacheEntry,
  precacheAndRoute,
} from "workbox-precaching";
import type { Asset } from "../assets/manifest";
import { Shelf } from "../assets/shelf";
import { type Census, COUNT, type FromServiceWorker, MEND, UPDATE } from "./messages";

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
const shelf = new Shelf(new URL("assets/built/", self.registration.scope));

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
async function shelve(asset: Asset, cache: RequestCache): Promise<void> {
  await shelf.store(asset, await shelf.request(asset, { cache, integrity: asset.integrity }));
}

/** With `mend`, it first fetches what is missing, until a file fails. */
async function takeCensus(mend: boolean): Promise<Census> {
  const cache = await caches.open(new PrecacheController().strategy.cacheName);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const keyOf = (url: string) => getCacheKeyForURL(url) ?? url;
  const mends = pages
    .filter(({ url }) => !held.has(keyOf(url)))
    .map(({ url, integrity }) => async () => {
      const response = await fetch(url, { integrity, cache: "reload" });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      // A copy, because a browser will not open a page from a response that was redirected.
      await cache.put(keyOf(url), new Response(await response.blob(), response));
    });
  for (const asset of runtime)
    if (!(await shelf.stored(asset))) mends.push(() => shelve(asset, "reload"));
  let stored = total - mends.length;
  try {
    for (const fetchMissing of mend ? mends : []) {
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
  const shelveRuntime = async (event: Event) => {
    for (const asset of runtime) {
      if (!(await shelf.stored(asset))) await shelve(asset, "default");
      await report({ event });
    }
  };
  addPlugins([{ handlerDidComplete: report }]);
  precacheAndRoute(pages, { ignoreURLParametersMatching: [/.*/] });
  self.addEventListener("install", (event) => event.waitUntil(shelveRuntime(event)));
  self.addEventListener("activate", (event) =>
    event.waitUntil(Promise.all([self.clients.claim(), shelf.keepOnly(current)])),
  );
  self.addEventListener("fetch", (event) => {
    const asset = runtime.find((each) => shelf.urlOf(each) === event.request.url);
    if (asset) event.respondWith(shelf.stored(asset).then((kept) => kept ?? fetch(event.request)));
  });
  self.addEventListener("message", (event) => {
    const { data, ports } = event;
    if (data === UPDATE) event.waitUntil(updateIfAlone());
    if (data === COUNT || data === MEND)
      event.waitUntil(takeCensus(data === MEND).then((census) => ports[0]?.postMessage(census)));
  });
} else {
  self.skipWaiting();
  self.addEventListener("activate", (event) => event.waitUntil(self.registration.unregister()));
}

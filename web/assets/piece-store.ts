/** Where this browser keeps the models' pieces, by path. All its learners share them. */

import { createStore, del, get, keys, set, type UseStore } from "idb-keyval";
import { BUILT, SITE } from "../site";

interface PieceStore {
  get(path: string): Promise<Blob | undefined>;
  /** It fails with the reason, in a learner's words. */
  set(path: string, content: Blob): Promise<void>;
  delete(path: string): Promise<void>;
  paths(): Promise<string[]>;
}

/** It must stay as it is, since learners have models stored under it. The service worker has it too. */
export const STORE_NAME = `addnorm-model:${SITE.pathname}`;

const BLOCKED = new Error("this browser blocks storage, as it may in a private window");
const FULL = new Error("this browser's storage is full");
const isFull = (error?: Error | null) => error?.name === "QuotaExceededError";

const urlOf = (path: string) => new URL(path, BUILT).href;
const openCache = () => self.caches?.open(STORE_NAME).catch(() => undefined);

/** The service worker removes the pieces of other versions. */
const inCache: PieceStore = {
  async get(path) {
    const response = await (await openCache())?.match(urlOf(path), { ignoreVary: true });
    return response?.blob().catch(() => undefined);
  },
  async set(path, content) {
    const cache = await openCache();
    if (!cache) throw BLOCKED;
    await cache.put(urlOf(path), new Response(content)).catch((error) => {
      throw isFull(error) ? FULL : error;
    });
  },
  async delete(path) {
    await (await openCache())?.delete(urlOf(path), { ignoreVary: true });
  },
  async paths() {
    const stored = (await (await openCache())?.keys().catch(() => [])) ?? [];
    return stored.map(({ url }) => url.slice(BUILT.href.length));
  },
};

const openDatabase = createStore(STORE_NAME, "pieces");
/** Where storage is blocked, idb-keyval throws. This rejects instead. */
const database: UseStore = async (mode, work) => openDatabase(mode, work);

const inDatabase: PieceStore = {
  get: (path) => get<Blob>(path, database).catch(() => undefined),
  set: (path, content) =>
    set(path, content, database).catch((error) => Promise.reject(isFull(error) ? FULL : BLOCKED)),
  delete: (path) => del(path, database),
  paths: () => keys<string>(database).catch(() => []),
};

/** Plain HTTP has no Cache. */
export const pieceStore = isSecureContext ? inCache : inDatabase;

/** Where this browser keeps the models' pieces, by path. All its learners share them. */

import { createStore, del, get, keys, set } from "idb-keyval";
import { BUILT, SITE } from "../site";
import { AssetCache, refusalOf } from "./cache";

interface PieceStore {
  get(path: string): Promise<Blob | undefined>;
  /** It fails with the reason, in a learner's words. */
  set(path: string, content: Blob): Promise<void>;
  delete(path: string): Promise<void>;
  paths(): Promise<string[]>;
}

export const assetCache = new AssetCache(BUILT);

/** Beside Python's files, where the service worker removes those of an earlier version. */
const inCache: PieceStore = {
  get: async (path) => (await assetCache.stored({ path }))?.blob().catch(() => undefined),
  set: (path, content) => assetCache.store({ path }, new Response(content)),
  delete: (path) => assetCache.remove({ path }),
  paths: async () => [...(await assetCache.urls())].map((url) => url.slice(BUILT.href.length)),
};

const database = createStore(`addnorm-model:${SITE.pathname}`, "pieces");

/** Where storage is blocked, idb-keyval throws and does not reject. */
const attempt = async <T>(work: () => Promise<T>) => work();

const inDatabase: PieceStore = {
  get: (path) => attempt(() => get<Blob>(path, database)).catch(() => undefined),
  set: (path, content) =>
    attempt(() => set(path, content, database)).catch((error) => Promise.reject(refusalOf(error))),
  delete: (path) => attempt(() => del(path, database)),
  paths: () => attempt(() => keys<string>(database)).catch(() => []),
};

/** Plain HTTP has no Cache. */
export const pieceStore = isSecureContext ? inCache : inDatabase;

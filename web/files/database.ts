/**
 * The open learner's Blobs in IndexedDB, by key. A change to several keys is stored whole or not at
 * all. What the browser refuses is held in memory and tried again, and the learner is told.
 */

import { clear, createStore, entries, promisifyRequest, setMany } from "idb-keyval";
import { isErased, OWNER, prefixOf } from "../learners/owner";
import { reportAllSaved, reportRefusal } from "../progress/save-status";
import { earlierKey, isEarlier, nameIn, stampOf } from "./keys";

const RETRY_MS = 5000;

const databaseOf = (learner: string) => `${prefixOf(learner)}files`;
const storeOf = (learner: string) => createStore(databaseOf(learner), "v1");
const store = storeOf(OWNER);

export type Contents = Map<string, Blob>;
/** `null` is a removal. */
export type Writes = Map<string, Blob | null>;

/** What storage does not have yet, with the stamp of the stored Blob that each is to replace. */
const unsaved = new Map<string, { content: Blob | null; replaces?: string }>();
let queue: Promise<unknown> = Promise.resolve();
let retry = 0;

const changes = new EventTarget();
const changed = () => changes.dispatchEvent(new Event("change"));
const otherTabs = new BroadcastChannel(databaseOf(OWNER));
otherTabs.onmessage = changed;

/** Hear of each change, made in any tab, until `signal` aborts. */
export function watchFiles(listener: () => void, signal: AbortSignal): void {
  changes.addEventListener("change", listener, { signal });
}

export const isUnsaved = (key: string) => unsaved.has(key);

function inTurn<T>(task: () => Promise<T>): Promise<T> {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

async function readNow(): Promise<Contents> {
  const read = async () => entries<string, Blob>(store);
  const contents = new Map(await read().catch(() => [])); // the first write will say it is blocked
  for (const [key, { content }] of unsaved)
    if (content) contents.set(key, content);
    else contents.delete(key);
  return contents;
}

/** As they are once every change that was asked for has been made. */
export const readAll = () => inTurn(readNow);

/** `decide` sees the contents, and fills in what to write. A tab makes one change at a time. */
export function change<T>(decide: (contents: Contents, writes: Writes) => Promise<T>): Promise<T> {
  return inTurn(async () => {
    const [contents, writes]: [Contents, Writes] = [await readNow(), new Map()];
    const result = await decide(contents, writes);
    for (const [key, content] of writes) {
      const { replaces } = unsaved.get(key) ?? { replaces: stampOf(contents.get(key)) };
      unsaved.set(key, { content, replaces });
    }
    await commitAll();
    for (const key of writes.keys()) if (unsaved.has(key)) reportRefusal("files", nameIn(key));
    return result;
  });
}

/** Deleting for good comes first, since it may make room. A file goes with its earlier versions. */
async function commitAll(): Promise<void> {
  if (isErased()) unsaved.clear();
  const groups = new Map<string, string[]>([["/", []]]);
  for (const [key, { content }] of unsaved) {
    const group = isEarlier(key) && !content ? "/" : nameIn(key);
    groups.set(group, [...(groups.get(group) ?? []), key]);
  }
  for (const keys of groups.values()) if (keys.length) await commit(keys).catch(() => {});
  clearTimeout(retry);
  if (unsaved.size) retry = window.setTimeout(inTurn, RETRY_MS, commitAll);
  else reportAllSaved("files");
  changed();
}

async function commit(keys: string[]): Promise<void> {
  await store("readwrite", async (objects) => {
    const ended = promisifyRequest(objects.transaction);
    try {
      const stored = await Promise.all(keys.map((key) => promisifyRequest(objects.get(key))));
      for (const [index, key] of keys.entries()) {
        const [there, { content, replaces } = {}] = [stored[index], unsaved.get(key)];
        // Another tab has written it since this one looked.
        if (there && stampOf(there) !== replaces) objects.put(there, earlierKey(nameIn(key)));
        if (content) objects.put(content, key);
        else objects.delete(key);
      }
    } catch {
      objects.transaction.abort();
    }
    return ended;
  });
  for (const key of keys) unsaved.delete(key);
  otherTabs.postMessage("");
}

/** For a learner who has no files yet. Throws if the browser refuses. */
export const fillDatabase = (learner: string, contents: Contents) =>
  setMany([...contents], storeOf(learner));

export const clearDatabase = (learner: string) => inTurn(async () => clear(storeOf(learner)));

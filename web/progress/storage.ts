/**
 * Saved work in localStorage: one key for each record, so that two tabs never undo each other.
 *
 * A value that cannot be read (damaged, or from a later release) is left where it is, and the
 * record moves to the same key with one more "~" on the end.
 */

import { exercises } from "../assets/manifest";
import { showBanner } from "../banner";
import { SITE } from "../site";
import { isObject, isRecord, type Kind, type Records, VERSION } from "./records";

/** The site's path keeps two copies of the course on one origin apart. */
const PREFIX = `addnorm:${SITE.pathname}:`;

const CANNOT_SAVE =
  "This browser is not saving your work: its storage is blocked or full. You can go on, but what " +
  "you do lasts only until you reload or close this tab. Export it from the Your work page.";
const UNREADABLE =
  "Some saved work is damaged, or comes from a newer version of the course, and cannot be read. " +
  "It has been left as it is, and new work is saved beside it.";

/** What localStorage refused. `null` is a removal. */
const unsaved = new Map<string, string | null>();

const ownChanges = new EventTarget();

function guarded<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    showBanner(CANNOT_SAVE);
    return undefined;
  }
}

const read = (key: string) =>
  unsaved.has(key) ? unsaved.get(key) : guarded(() => localStorage.getItem(key));

function write(key: string, text: string | null): void {
  unsaved.set(key, text);
  guarded(() => {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    unsaved.delete(key);
  });
  // The browser tells only the other tabs.
  ownChanges.dispatchEvent(new StorageEvent("storage", { key }));
}

function decode<K extends Kind>(kind: K, text: string): Records[K] | undefined {
  try {
    const stored: unknown = JSON.parse(text);
    if (!isObject(stored)) return undefined;
    const { v, ...record } = stored;
    return v === VERSION && isRecord(kind, record) ? record : undefined;
  } catch {
    return undefined;
  }
}

function locate<K extends Kind>(kind: K, id: string): { key: string; record?: Records[K] } {
  for (let key = `${PREFIX}${kind}:${id}`; ; key += "~") {
    const text = read(key);
    if (text === null || text === undefined) return { key };
    const record = decode(kind, text);
    if (record) return { key, record };
    showBanner(UNREADABLE);
  }
}

export const load = <K extends Kind>(kind: K, id: string) => locate(kind, id).record;

export function save<K extends Kind>(kind: K, id: string, record: Records[K]): void {
  write(locate(kind, id).key, JSON.stringify({ v: VERSION, ...record }));
}

export const forget = (kind: Kind, id: string) => write(locate(kind, id).key, null);

const idOf = (kind: Kind, key: string | null) =>
  key?.startsWith(`${PREFIX}${kind}:`)
    ? key.slice(`${PREFIX}${kind}:`.length).replace(/~+$/, "")
    : undefined;

export function loadAll<K extends Kind>(kind: K): Map<string, Records[K]> {
  const found = new Map<string, Records[K]>();
  for (const key of [
    ...(guarded(() => Object.keys(localStorage)) ?? []),
    ...unsaved.keys(),
  ].sort()) {
    const id = idOf(kind, key);
    const record = id && load(kind, id);
    if (id && record) found.set(id, record);
  }
  return found;
}

/** Hear of each change to a record of this kind, made in any tab, until `signal` aborts. */
export function watch(kind: Kind, listener: (id: string) => void, signal: AbortSignal): void {
  const onStorage = (event: Event) => {
    const id = idOf(kind, (event as StorageEvent).key);
    if (id) listener(id);
  };
  for (const tabs of [window, ownChanges]) tabs.addEventListener("storage", onStorage, { signal });
}

/** The source of each passed exercise, by its id. A withdrawn exercise's pass is kept, but unused. */
export const passedAnswers = () =>
  Object.fromEntries(
    [...loadAll("pass")]
      .filter(([id]) => Object.hasOwn(exercises, id))
      .map(([id, { code }]) => [id, code]),
  );

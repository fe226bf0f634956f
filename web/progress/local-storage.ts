/**
 * Records in localStorage: one key for each, so that two tabs can work at once.
 *
 * A value that cannot be read (damaged, or from a later release) is left where it is, and the
 * record moves to the same key with one more "~" on the end.
 */

import { orElse } from "../errors";
import { OWNER, prefixOf } from "../learners/owner";
import { showBanner } from "../notices/banner";
import { isObject, isRecord, type Kind, type Records, VERSION } from "./records";

const UNREADABLE =
  "Some saved work is damaged, or comes from a newer version of the course, and cannot be read. " +
  "It has been left as it is, and new work is saved beside it.";

/** Blocked storage reads as empty. The first write says that it is blocked. */
export const storedKeys = () => orElse(() => Object.keys(localStorage), []);

function decode<K extends Kind>(kind: K, text: string): Records[K] | undefined {
  const stored: unknown = orElse(() => JSON.parse(text), undefined);
  if (!isObject(stored)) return undefined;
  const { v, ...record } = stored;
  return v === VERSION && isRecord(kind, record) ? record : undefined;
}

function locate<K extends Kind>(kind: K, id: string, learner: string) {
  for (let key = `${prefixOf(learner)}${kind}:${id}`; ; key += "~") {
    const text = orElse(() => localStorage.getItem(key), null);
    const record = text === null ? undefined : decode(kind, text);
    if (text === null || record) return { key, record };
    showBanner(UNREADABLE);
  }
}

export const readRecord = <K extends Kind>(kind: K, id: string, learner = OWNER) =>
  locate(kind, id, learner).record;

/** With no record, it removes the one that is there. Throws if the browser refuses. */
export function writeRecord(kind: Kind, id: string, record?: Records[Kind], learner = OWNER): void {
  const { key } = locate(kind, id, learner);
  if (record) localStorage.setItem(key, JSON.stringify({ v: VERSION, ...record }));
  else localStorage.removeItem(key);
}

/** The id in a key, if that is the key of one of the open learner's records of this kind. */
export function idIn(key: string | null, kind: Kind): string | undefined {
  const start = `${prefixOf(OWNER)}${kind}:`;
  return key?.startsWith(start) ? key.slice(start.length).replace(/~+$/, "") : undefined;
}

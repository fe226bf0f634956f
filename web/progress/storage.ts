/**
 * The open learner's records. Two rules hold for every write, whoever makes it:
 *
 * 1. Words that it would remove are set aside first, unless the caller names them as expendable.
 *    Code and answers go among the attempts, and a control's text among the earlier files.
 * 2. What the browser refuses is held in memory and tried again, and the learner is told. Until a
 *    copy is stored, the stored original stays as it is.
 */

import { exercises } from "../assets/manifest";
import { keepAsEarlier } from "../files/store";
import { isErased } from "../learners/owner";
import { idIn, readRecord, storedKeys, writeRecord } from "./local-storage";
import { attemptsFirst, isWork, type Kind, type Records } from "./records";
import { reportAllSaved, reportRefusal, reportWork } from "./save-status";
import { userTextIn } from "./user-text";

const RETRY_MS = 2000;

/** A change that storage does not have yet. */
interface Change {
  kind: Kind;
  id: string;
  /** Undefined for a removal. */
  record?: Records[Kind];
  /** What was stored when the change was made. Another tab may have written since. */
  base?: Records[Kind];
  /** How many copies of its old texts are still on their way to the earlier files. */
  copying: number;
}

const unsaved = new Map<string, Change>();
const ownChanges = new EventTarget();
let retry = 0;

/** A question and a cell may have the same id. */
export const attemptsId = (kind: Kind, id: string) => (kind === "quiz" ? `quiz.${id}` : id);

export function load<K extends Kind>(kind: K, id: string): Records[K] | undefined {
  const change = unsaved.get(`${kind}:${id}`);
  return change ? (change.record as Records[K] | undefined) : readRecord(kind, id);
}

export function loadAll<K extends Kind>(kind: K): Map<string, Records[K]> {
  const held = [...unsaved.values()].filter((change) => change.kind === kind).map(({ id }) => id);
  const found = new Map<string, Records[K]>();
  for (const id of [...storedKeys().flatMap((key) => idIn(key, kind) ?? []), ...held].sort()) {
    const record = load(kind, id);
    if (record) found.set(id, record);
  }
  return found;
}

/** With no record, it removes the one that is there. */
export function save<K extends Kind>(
  kind: K,
  id: string,
  record: Records[K] | undefined,
  expendable: string[] = [],
): void {
  if (isErased()) return;
  const before = load(kind, id);
  if (JSON.stringify(before) === JSON.stringify(record)) return;
  const change = unsaved.get(`${kind}:${id}`) ?? { kind, id, base: before, copying: 0 };
  change.record = record;
  setAsideFrom(before, change, expendable);
  unsaved.set(`${kind}:${id}`, change);
  tryToStore(change);
  if (record && isWork(kind)) reportWork();
  tell(kind, id);
}

/** The browser tells only the other tabs of a change. */
const tell = (kind: Kind, id: string) =>
  ownChanges.dispatchEvent(new CustomEvent(kind, { detail: id }));

export const forget = (kind: Kind, id: string, expendable?: string[]) =>
  save(kind, id, undefined, expendable);

/** Newest first. */
export const attemptsAt = (id: string) => load("attempts", id)?.codes ?? [];

export function saveAttempts(id: string, codes: string[]): void {
  const kept = [...new Set(codes)].filter((code) => code.trim());
  save("attempts", id, kept.length ? { codes: kept } : undefined);
}

export const setAside = (id: string, code: string) => saveAttempts(id, [code, ...attemptsAt(id)]);

export function dropAttempt(id: string, code: string): void {
  const others = attemptsAt(id).filter((attempt) => attempt !== code);
  saveAttempts(id, others);
}

export function recordPass(id: string, code: string): void {
  save("pass", id, { code });
  forget("imported", id);
}

/** Set aside the words of `old`, but for those that are `staying`. Resolves as each text is stored. */
function copyUserText(kind: Kind, id: string, old: Records[Kind] | undefined, staying: string[]) {
  return userTextIn(kind, old).flatMap(([label, text]) => {
    if (!text.trim() || staying.includes(text)) return [];
    if (kind === "controls") return keepAsEarlier(`${label} (${id}).txt`, new Blob([text]));
    setAside(attemptsId(kind, id), text);
    return [];
  });
}

const textsIn = (kind: Kind, record?: Records[Kind]) =>
  userTextIn(kind, record).map(([, text]) => text);

/** Keep the words of a record that is not to take the place of the learner's own. */
export function keepUserText(kind: Kind, id: string, record: Records[Kind]): void {
  copyUserText(kind, id, record, textsIn(kind, load(kind, id)));
}

/** Keep the words of `old` that the change does not have. It is not stored until they are. */
function setAsideFrom(old: Records[Kind] | undefined, change: Change, expendable: string[]): void {
  const { kind, id, record } = change;
  for (const copied of copyUserText(kind, id, old, [...textsIn(kind, record), ...expendable])) {
    change.copying++;
    copied.then(() => {
      if (--change.copying === 0 && !isErased()) tryToStore(change);
    });
  }
}

/** Keep as well what another tab has stored while this change waited. */
function catchUp(change: Change): void {
  const { kind, id, base, record } = change;
  change.base = readRecord(kind, id);
  if (JSON.stringify(base) === JSON.stringify(change.base)) return;
  const codes = (each?: Records[Kind]) => (each && "codes" in each ? each.codes : []);
  const added = codes(change.base).filter((code) => !codes(base).includes(code));
  if (added.length) change.record = { codes: [...new Set([...codes(record), ...added])] };
  if (record && "cells" in record) {
    // Or the code of a cell that the other tab added would be out of reach.
    const cells = (each?: Records[Kind]) => (each && "cells" in each ? each.cells : []);
    const known = [...cells(base), ...record.cells].map((cell) => cell.id);
    const theirs = cells(change.base).filter((cell) => !known.includes(cell.id));
    change.record = { ...record, cells: [...record.cells, ...theirs] };
    queueMicrotask(() => tell(kind, id));
  }
  setAsideFrom(change.base, change, []);
}

/** Returns false if the browser refused it, or the attempts that must be stored before it. */
function commit(change: Change): boolean {
  const { kind, id } = change;
  catchUp(change);
  if (kind !== "attempts" && unsaved.has(`attempts:${attemptsId(kind, id)}`)) return false;
  if (change.copying) return true;
  try {
    writeRecord(kind, id, change.record);
  } catch {
    return false;
  }
  unsaved.delete(`${kind}:${id}`);
  return true;
}

function tryToStore(change: Change): void {
  const { kind, id } = change;
  if (!commit(change) && isWork(kind)) reportRefusal("records", `${kind}:${id}`);
  retryLater();
}

function commitAll(): void {
  if (isErased()) unsaved.clear();
  for (const change of attemptsFirst([...unsaved.values()])) commit(change);
  retryLater();
}

/** Room may come free at any time, also in another tab. */
function retryLater(): void {
  clearTimeout(retry);
  const hasWork = [...unsaved.values()].some(({ kind }) => isWork(kind));
  if (hasWork) retry = window.setTimeout(commitAll, RETRY_MS);
  else reportAllSaved("records");
}

/** Hear of each change to a record of this kind, made in any tab, until `signal` aborts. */
export function watch(kind: Kind, listener: (id: string) => void, signal: AbortSignal): void {
  const onStorage = ({ key }: StorageEvent) => {
    const id = idIn(key, kind);
    if (id) listener(id);
  };
  addEventListener("storage", onStorage, { signal });
  ownChanges.addEventListener(kind, (own) => listener((own as CustomEvent).detail), { signal });
}

/** The source of each passed exercise, by its id. A withdrawn exercise's pass is kept, but unused. */
export const passedAnswers = () =>
  Object.fromEntries(
    [...loadAll("pass")]
      .filter(([id]) => Object.hasOwn(exercises, id))
      .map(([id, { code }]) => [id, code]),
  );

/**
 * The learner's files: those that cells save, and those opened from the device. A file that is
 * replaced or deleted becomes an earlier file, and only the learner can delete one of those.
 */

import { megabytes } from "../dom";
import { reportWork } from "../progress/save-status";
import { type Contents, change, isUnsaved, readAll, type Writes, watchFiles } from "./database";
import { earlierKey, isEarlier, nameIn, savedAt, stamped } from "./keys";

// lessons_py/base/files.py holds what cells save to the same limits.
export const MAX_BYTES = 20e6;
const MAX_TOTAL_BYTES = 300e6;
const MAX_FILES = 100;

export class NoRoom extends Error {
  override message =
    `you can keep ${MAX_FILES} files, of ${MAX_TOTAL_BYTES / 1e6} MB in all. Delete some on the Your work page`;
}

export interface EarlierFile {
  key: string;
  name: string;
  content: Blob;
}

/** By name, in alphabetical order. */
export const filesIn = (contents: Contents): Map<string, Blob> =>
  new Map(
    [...contents]
      .filter(([key]) => !isEarlier(key))
      .sort(([a], [b]) => a.localeCompare(b, undefined, { numeric: true })),
  );

/** The one that was deleted or replaced last comes first. */
export const earlierIn = (contents: Contents): EarlierFile[] =>
  [...contents]
    .filter(([key]) => isEarlier(key))
    .sort(([a], [b]) => b.localeCompare(a))
    .map(([key, content]) => ({ key, name: nameIn(key), content }));

export const allFiles = async () => filesIn(await readAll());

export async function areEqual(one: Blob, other: Blob): Promise<boolean> {
  if (one.size !== other.size) return false;
  const [a, b] = [await one.arrayBuffer(), await other.arrayBuffer()].map((x) => new Uint8Array(x));
  return !!a?.every((byte, i) => byte === b?.[i]);
}

/** A browser may drop a stored Blob's bytes with its record, and a device's file may change. */
const copyOf = async (content: Blob, at = savedAt(content)) =>
  stamped(await content.arrayBuffer(), at);

/** Add `content` to the earlier files, unless they have it. Returns its key there. */
export async function addEarlier(
  contents: Contents,
  writes: Writes,
  name: string,
  content: Blob,
): Promise<string> {
  for (const other of earlierIn(contents))
    if (other.name === name && (await areEqual(other.content, content))) return other.key;
  const key = earlierKey(name);
  writes.set(key, await copyOf(content));
  return key;
}

/** `wanted`, or else "name (2).txt" and so on: the first that is free, or has this very content. */
export async function freeName(contents: Contents, wanted: string, content: Blob): Promise<string> {
  for (let copy = 1; ; copy++) {
    const name = copy > 1 ? wanted.replace(/(\.[^.]*)?$/, ` (${copy})$1`) : wanted;
    const other = contents.get(name);
    if (!other || (await areEqual(content, other))) return name;
  }
}

async function add(contents: Contents, writes: Writes, wanted: string, file: Blob, at: number) {
  const name = await freeName(contents, wanted, file);
  if (contents.has(name)) return name;
  const files = [...filesIn(contents).values(), file];
  const total = files.reduce((sum, { size }) => sum + size, 0);
  if (files.length > MAX_FILES || total > MAX_TOTAL_BYTES) throw new NoRoom();
  writes.set(name, await copyOf(file, at));
  reportWork();
  return name;
}

function checkSize(file: Blob): void {
  if (file.size > MAX_BYTES)
    throw new Error(
      `it has ${megabytes(file.size)}, and a file may have ${MAX_BYTES / 1e6} MB. Open a part of it`,
    );
}

/** Add a file that replaces no other, and return its name. */
export async function addFile(wanted: string, file: Blob, at = Date.now()): Promise<string> {
  checkSize(file);
  return change((contents, writes) => add(contents, writes, wanted, file, at));
}

/**
 * Add a file under its very name, which an import needs. Resolves to whether another had that name,
 * and has become an earlier file.
 */
export async function putFile(file: File): Promise<boolean> {
  checkSize(file);
  return change(async (contents, writes) => {
    const there = contents.get(file.name);
    const replaces = there !== undefined && !(await areEqual(there, file));
    const others = new Map(contents);
    if (replaces) {
      await addEarlier(contents, writes, file.name, there);
      others.delete(file.name);
    }
    await add(others, writes, file.name, file, Date.now());
    return replaces;
  });
}

/** Returns its key among the earlier files, or undefined if it had gone already. */
export const deleteFile = (name: string) =>
  change(async (contents, writes) => {
    const content = contents.get(name);
    if (!content) return undefined;
    writes.set(name, null);
    return addEarlier(contents, writes, name, content);
  });

/** Returns the name under which it is a file again. */
export async function restoreFile(key: string): Promise<string> {
  const name = await change(async (contents, writes) => {
    const content = contents.get(key);
    if (!content) throw new Error("it has since been restored, or deleted for good");
    return add(contents, writes, nameIn(key), content, savedAt(content));
  });
  if (!isUnsaved(name)) await deleteForGood([key]);
  return name;
}

export const deleteForGood = (keys: string[]) =>
  change(async (_, writes) => {
    for (const key of keys) writes.set(key, null);
  });

/** Resolves once the browser has stored it, which may be never. */
export async function keepAsEarlier(wanted: string, content: Blob): Promise<void> {
  const name = wanted.replace(/[/\\\p{Cc}]/gu, "-").slice(-200);
  const key = await change((contents, writes) =>
    addEarlier(contents, writes, name, stamped(content)),
  );
  const waiting = new AbortController();
  while (isUnsaved(key)) await new Promise((heard) => watchFiles(() => heard(key), waiting.signal));
  waiting.abort();
}

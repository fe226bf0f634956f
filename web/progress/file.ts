/** Progress as a file, to carry to another browser or hand in. addnorm/grading/ reads it too. */

import { megabytes } from "../dom";
import { download } from "../download";
import { fileName } from "./file-name";
import { learnerId, learnerName, MAX_LENGTH } from "./learner";
import {
  type Assignment,
  FILE_KINDS,
  FIRST_CELL,
  isAssignment,
  isObject,
  isRecord,
  type Kind,
  type Records,
} from "./records";
import { loadAll } from "./storage";
import { isSetting } from "./user-text";

const FORMAT = "addnorm-progress";
const VERSION = 2;
/** `addnorm grade` reads no more, so the page writes no more. */
const MAX_BYTES = 5e6;
/** All that a browser's localStorage can hold, in any script. Some exports are that large. */
export const MAX_READ_BYTES = 20e6;
const MAX_RECORDS = 10_000;

export type Entry = { [K in Kind]: { kind: K; id: string; record: Records[K] } }[Kind];

export type FileRecords = { [K in Kind]?: Record<string, Records[K]> };

export interface ProgressFile {
  format: typeof FORMAT;
  v: typeof VERSION;
  name?: string;
  /** The learner's student id or email. Only in a file that is handed in. */
  id?: string;
  /** In milliseconds since 1970. */
  saved: number;
  /** Only in a file that is handed in. */
  assignment?: Assignment;
  records: FileRecords;
}

/** What a file of any version brings. The name and the id may be empty. */
interface Imported extends Pick<ProgressFile, "saved" | "assignment"> {
  name: string;
  id: string;
  entries: Entry[];
}

export const storedEntries = (kinds: Kind[] = FILE_KINDS) =>
  kinds.flatMap((kind) =>
    [...loadAll(kind)].map(([id, record]) => ({ kind, id, record }) as Entry),
  );

export function byKind(entries: Entry[]): FileRecords {
  const records: Record<string, object> = {};
  for (const kind of new Set(entries.map((entry) => entry.kind))) {
    const ofKind = entries.filter((entry) => entry.kind === kind);
    records[kind] = Object.fromEntries(ofKind.map(({ id, record }) => [id, record]));
  }
  return records;
}

/** Learners give this file to teachers, so no text that was put into a control goes into it. */
function withoutPrivateText(entry: Entry): Entry[] {
  if (entry.kind !== "controls") return [entry];
  const settings = Object.entries(entry.record.values).filter(([, value]) => isSetting(value));
  return settings.length ? [{ ...entry, record: { values: Object.fromEntries(settings) } }] : [];
}

export function progressFile(entries: Entry[], assignment?: Assignment): ProgressFile {
  const records = byKind(entries.flatMap(withoutPrivateText));
  const name = learnerName() || undefined;
  const id = (assignment && learnerId()) || undefined;
  return { format: FORMAT, v: VERSION, name, id, saved: Date.now(), assignment, records };
}

export const textOf = (file: ProgressFile) => JSON.stringify(file, null, 1);

export const nameOf = ({ name, assignment }: ProgressFile) =>
  fileName(name ?? "", assignment ? assignment.title : "add-and-norm-progress");

/** Returns the name that it was saved under. Throws if the file could not be read again. */
export function saveProgress(file: ProgressFile): string {
  const content = new Blob([textOf(file)]);
  if (content.size > MAX_BYTES)
    throw new Error(
      `it would have ${megabytes(content.size)}, and the limit is ${MAX_BYTES / 1e6} MB. Shorten your longest cells and drop their earlier attempts, or make a backup`,
    );
  readRecords(file.records, FILE_KINDS);
  download(nameOf(file), content);
  return nameOf(file);
}

/** Experiments are private. Their first cell, whose id has no dot, is carried like a lesson's. */
const isInExperiment = ({ id }: Entry) => id.startsWith(`${FIRST_CELL}.`);

export const exportProgress = () =>
  saveProgress(progressFile(storedEntries().filter((entry) => !isInExperiment(entry))));

const cut = (text: string) => [...text.trim()].slice(0, MAX_LENGTH).join("");

/** What a progress file and a backup's index have in common. */
export async function readEnvelope(file: Blob, format: string, versions: unknown[]) {
  const content: unknown = await new Response(file).json().catch(() => {
    throw new Error("it is not JSON, or it is cut short");
  });
  if (!isObject(content) || content.format !== format || !isObject(content.records))
    throw new Error(`it is not a ${format.replace("addnorm-", "")} file from this course`);
  const { v, name = "", id = "", records } = content;
  if (!versions.includes(v)) {
    const found = JSON.stringify(v)?.slice(0, 40);
    throw new Error(
      `it has ${found ? `format version ${found}` : "no format version"}, and this copy of the course reads up to version ${versions.at(-1)}`,
    );
  }
  if (typeof name !== "string") throw new Error("its name is not text");
  if (typeof id !== "string") throw new Error("its id is not text");
  return Object.assign(content, { name: cut(name), id: cut(id), records });
}

export function readRecords(byKind: object, kinds: Kind[]): Entry[] {
  const entries = Object.entries(byKind).flatMap(([part, records]) => {
    const kind = kinds.find((known) => known === part);
    if (!kind || !isObject(records))
      throw new Error(`its part "${part.slice(0, 40)}" is unknown or damaged`);
    return Object.entries(records).map(([id, record]) => {
      // An assignment's id is a link's query.
      const isId = kind === "assignment" || /^[\w.-]{1,200}$/.test(id);
      if (!isId || !isRecord(kind, record))
        throw new Error(`its ${kind} record "${id.slice(0, 40)}" is damaged`);
      return { kind, id, record } as Entry;
    });
  });
  if (entries.length > MAX_RECORDS) throw new Error(`it has more than ${MAX_RECORDS} records`);
  return entries;
}

/** Check the whole file, and change nothing. Throws an error that names what is wrong with it. */
export async function readProgress(file: File): Promise<Imported> {
  if ((await file.slice(0, 2).text()) === "PK")
    throw new Error("it is a zip. If it is a backup, choose it under “Restore a backup”");
  if (file.size > MAX_READ_BYTES)
    throw new Error(`it is larger than the limit of ${MAX_READ_BYTES / 1e6} MB`);
  const { name, id, saved, assignment, records } = await readEnvelope(file, FORMAT, [1, VERSION]);
  if (assignment !== undefined && !isAssignment(assignment))
    throw new Error("its assignment is damaged");
  const entries = readRecords(records, FILE_KINDS);
  // Version 1 has no time, and another computer's clock may be ahead.
  return { name, id, saved: Math.min(Number(saved) || 0, Date.now()), assignment, entries };
}

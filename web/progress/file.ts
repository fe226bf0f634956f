/** Progress as a file, to carry to another browser or hand in. addnorm/grading/ reads it too. */

import { download } from "../download";
import { fileName } from "./file-name";
import { learnerName } from "./learner";
import {
  type Assignment,
  FILE_KINDS,
  isAssignment,
  isObject,
  isRecord,
  type Kind,
  type Records,
} from "./records";
import { loadAll } from "./storage";

const FORMAT = "addnorm-progress";
const VERSION = 2;
const READABLE: unknown[] = [1, VERSION];
const MAX_BYTES = 5e6;
const MAX_RECORDS = 2000;

export type Entry = { [K in Kind]: { kind: K; id: string; record: Records[K] } }[Kind];

export type FileRecords = { [K in Kind]?: Record<string, Records[K]> };

export interface ProgressFile {
  format: typeof FORMAT;
  v: typeof VERSION;
  name?: string;
  /** In milliseconds since 1970. */
  saved: number;
  /** Only in a file that is handed in. */
  assignment?: Assignment;
  records: FileRecords;
}

/** What a file of any version brings. */
export interface Imported extends Pick<ProgressFile, "name" | "assignment"> {
  entries: Entry[];
}

export const storedEntries = () =>
  FILE_KINDS.flatMap((kind) =>
    [...loadAll(kind)].map(([id, record]) => ({ kind, id, record }) as Entry),
  );

export function progressFile(entries: Entry[], assignment?: Assignment): ProgressFile {
  const records: Record<string, object> = {};
  for (const { kind, id, record } of entries) records[kind] = { ...records[kind], [id]: record };
  const name = learnerName() || undefined;
  return { format: FORMAT, v: VERSION, name, saved: Date.now(), assignment, records };
}

export const textOf = (file: ProgressFile) => JSON.stringify(file, null, 1);

export const nameOf = ({ name, assignment }: ProgressFile) =>
  fileName(name ?? "", assignment ? assignment.title : "add-and-norm-progress");

/** Returns the name that it was saved under. */
export function saveProgress(file: ProgressFile): string {
  download(nameOf(file), textOf(file));
  return nameOf(file);
}

export const exportProgress = () => saveProgress(progressFile(storedEntries()));

/** Check the whole file, and change nothing. Throws an error that names what is wrong with it. */
export async function readProgress(file: File): Promise<Imported> {
  if (file.size > MAX_BYTES)
    throw new Error(`it is larger than the limit of ${MAX_BYTES / 1e6} MB`);
  const content: unknown = await new Response(file).json().catch(() => {
    throw new Error("it is not JSON, or it is cut short");
  });
  if (!isObject(content) || content.format !== FORMAT || !isObject(content.records)) {
    throw new Error("it is not a progress file from this course");
  }
  const { v, name, assignment } = content;
  if (!READABLE.includes(v)) {
    const found = JSON.stringify(v)?.slice(0, 40);
    throw new Error(
      `it has ${found ? `format version ${found}` : "no format version"}, and this copy of the course reads versions ${READABLE.join(" and ")}`,
    );
  }
  if (name !== undefined && typeof name !== "string") throw new Error("its name is not text");
  if (assignment !== undefined && !isAssignment(assignment))
    throw new Error("its assignment is damaged");
  const entries = Object.entries(content.records).flatMap(([part, records]) => {
    const kind = FILE_KINDS.find((known) => known === part);
    if (!kind || !isObject(records))
      throw new Error(`its part "${part.slice(0, 40)}" is unknown or damaged`);
    return Object.entries(records).map(([id, record]) => {
      if (!/^[\w.-]{1,100}$/.test(id) || !isRecord(kind, record)) {
        throw new Error(`its ${kind} record "${id.slice(0, 40)}" is damaged`);
      }
      return { kind, id, record } as Entry;
    });
  });
  if (entries.length > MAX_RECORDS) throw new Error(`it has more than ${MAX_RECORDS} records`);
  return { name, assignment, entries };
}

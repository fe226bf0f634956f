/** A backup as a zip. docs/manual/saved-work.md describes the format. */

import {
  BlobReader,
  BlobWriter,
  configure,
  type FileEntry,
  TextReader,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core.js";
import { megabytes } from "../dom";
import { savedAt, stamped } from "../files/keys";
import { MAX_BYTES as MAX_FILE_BYTES } from "../files/store";
import { MAX_OUTPUT_BYTES, type Outputs } from "../playground/output-store";
import { byKind, type Entry, MAX_READ_BYTES, readEnvelope, readRecords } from "../progress/file";
import { ALL_KINDS, isExperimentCellId, isObject } from "../progress/records";

configure({ useWebWorkers: false }); // the browser's own deflate does the work

const FORMAT = "addnorm-backup";
/** Version 1 has no experiments and no outputs. */
const VERSION = 2;
const INDEX = "backup.json";
/** Of the zip, and also of all that it unpacks to. */
const MAX_BYTES = 1000e6;
const MAX_ENTRIES = 2000;
/** More than the headers of that many entries, and all that deflate can add. */
const ZIP_OVERHEAD = 10e6;

const README = `This is a backup of one learner's work in the course Add & Norm.
To restore it, open the course's page "Your work", and choose this zip under "Restore a backup".

It is private. It holds the texts that you pasted or opened, the examples that you fine-tuned on,
your experiments and your models. Do not hand it in: "Export my progress" makes a file without those.
`;

export interface BackedUpFile {
  name: string;
  content: Blob;
  /** When it was saved, in milliseconds since 1970. */
  at: number;
  /** Whether it had been deleted or replaced. */
  earlier: boolean;
}

export interface Backup {
  name: string;
  /** The learner's student id or email. */
  id?: string;
  entries: Entry[];
  files: BackedUpFile[];
  outputs: Outputs;
}

const outputPath = (cell: string) => `outputs/${cell}.json`;

/** Writing and reading both call this, so the page writes no zip that it would refuse. */
function checkLimits(entries: number, bytes: number, verb: string, remedy = ""): void {
  const [files, size] = [MAX_ENTRIES, MAX_BYTES / 1e6].map((most) => most.toLocaleString("en"));
  if (entries > MAX_ENTRIES)
    throw new Error(`it has more than the limit of ${files} files${remedy}`);
  if (bytes > MAX_BYTES)
    throw new Error(`it ${verb} ${megabytes(bytes)}, and the limit is ${size} MB${remedy}`);
}

function checkSize(path: string, bytes: number, limit: number): void {
  if (bytes > limit)
    throw new Error(`${path} has ${megabytes(bytes)}, and the limit is ${limit / 1e6} MB`);
}

export async function writeBackup({ name, id, entries, files, outputs }: Backup): Promise<Blob> {
  const placed = files.map((file, number) => ({
    ...file,
    path: file.earlier ? `earlier/${number}/${file.name}` : `files/${file.name}`,
  }));
  const listed = placed.map(({ content, ...file }) => file);
  const records = byKind(entries);
  readRecords(records, ALL_KINDS);
  const about = { format: FORMAT, v: VERSION, name, id, saved: Date.now(), files: listed, records };
  const ran = [...outputs].map(([cell, content]) => ({ cell, at: savedAt(content) }));
  const parts = [
    ...placed,
    ...[...outputs].map(([cell, content]) => ({ path: outputPath(cell), content })),
  ];
  const index = new Blob([JSON.stringify({ ...about, outputs: ran }, null, 1)]);
  checkSize(INDEX, index.size, MAX_READ_BYTES);
  const unpacked = parts.reduce((sum, { content }) => sum + content.size, index.size);
  const remedy = ". Delete some files for good, under “Deleted and replaced”";
  checkLimits(parts.length + 2, unpacked + README.length + ZIP_OVERHEAD, "would have", remedy);

  const zip = new ZipWriter(new BlobWriter());
  await zip.add("README.txt", new TextReader(README));
  await zip.add(INDEX, new BlobReader(index));
  for (const { path, content } of parts) {
    // Weights hardly shrink, and deflating them would take most of the time.
    const level = /\.(safetensors|zip)$/.test(path) ? 0 : undefined;
    await zip.add(path, new BlobReader(content), { level });
  }
  return zip.close();
}

/** By path. Nothing is unpacked yet, and a zip past a limit is given up at once. */
async function listZip(file: Blob): Promise<Map<string, FileEntry>> {
  checkLimits(0, file.size, "has");
  const found = new Map<string, FileEntry>();
  const listing = new ZipReader(new BlobReader(file)).getEntriesGenerator();
  const next = () =>
    listing.next().catch(() => {
      throw new Error("it is not a zip, or it is cut short");
    });
  let [count, unpacked] = [0, 0];
  for (let step = await next(); !step.done; step = await next()) {
    const entry = step.value;
    unpacked += entry.uncompressedSize;
    checkLimits(++count, unpacked, "unpacks to at least");
    // A Mac keeps accents apart from their letters, and some tools on Windows write backslashes.
    if (!entry.directory) found.set(comparable(entry.filename), entry);
  }
  return found;
}

const comparable = (path: string) => path.normalize("NFC").replaceAll("\\", "/");

const isListedFile = (file: unknown): file is Omit<BackedUpFile, "content"> & { path: string } =>
  isObject(file) &&
  typeof file.name === "string" &&
  /^(?!\.\.?$)[^/]{1,300}$/.test(file.name) &&
  typeof file.path === "string" &&
  Number.isFinite(file.at) &&
  typeof file.earlier === "boolean";

const isListedOutput = (output: unknown): output is { cell: string; at: number } =>
  isObject(output) && isExperimentCellId(output.cell) && Number.isFinite(output.at);

/** Check the whole zip, and change nothing. Throws an error that names what is wrong with it. */
export async function readBackup(file: Blob): Promise<Backup> {
  const found = await listZip(file);
  // Safari unzips a download, and zipping that folder again puts its name before each path.
  const [indexPath] = [...found.keys()].filter((path) => /^([^/]+\/)?backup\.json$/.test(path));
  if (!indexPath) throw new Error(`it has no ${INDEX}, so it is not a backup from this course`);
  const folder = indexPath.slice(0, -INDEX.length);

  async function unpack(path: string, limit: number): Promise<Blob> {
    const entry = found.get(folder + comparable(path));
    if (!entry) throw new Error(`${path.slice(0, 100)} is missing from it, or listed twice`);
    found.delete(folder + comparable(path)); // so the index cannot multiply one entry
    checkSize(path, entry.uncompressedSize, limit);
    // The library also stops at the size that the entry declares.
    return entry.getData<Blob>(new BlobWriter(), { checkCrc32: true }).catch(() => {
      throw new Error(`${path} in it is damaged, or has a password`);
    });
  }

  const index = await readEnvelope(await unpack(INDEX, MAX_READ_BYTES), FORMAT, [1, VERSION]);
  const entries = readRecords(index.records, ALL_KINDS);
  if (!Array.isArray(index.files) || !index.files.every(isListedFile))
    throw new Error("its list of files is damaged");
  const files: BackedUpFile[] = [];
  for (const { name, at, earlier, path } of index.files)
    files.push({ name, at, earlier, content: await unpack(path, MAX_FILE_BYTES) });
  const ran = index.outputs ?? [];
  if (!Array.isArray(ran) || !ran.every(isListedOutput))
    throw new Error("its list of outputs is damaged");
  const outputs: Outputs = new Map();
  for (const { cell, at } of ran) {
    const content = await unpack(outputPath(cell), MAX_OUTPUT_BYTES);
    outputs.set(cell, stamped(await content.arrayBuffer(), Math.min(at, Date.now())));
  }
  return { name: index.name, id: index.id, entries, files, outputs };
}

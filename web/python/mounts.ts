/** Give Python the models and the learner's files as read-only folders, with Emscripten's WORKERFS. */

import type { PyodideInterface } from "pyodide";
import { freeBuffer } from "../assets/free-buffer";
import { models } from "../assets/manifest";

const modelFolder = (name: string) => `/lib/models/${name}`;
const MODEL_FILE = "packed.safetensors";
/** The environment in which Python finds each model's file. */
export const MODEL_PATHS = Object.fromEntries(
  Object.entries(models).map(([name, model]) => [
    model.fileVariable,
    `${modelFolder(name)}/${MODEL_FILE}`,
  ]),
);

export function mountModel(pyodide: PyodideInterface, name: string, file: Blob): void {
  mountFolder(pyodide, modelFolder(name), new Map([[MODEL_FILE, file]]));
}

const mounted = new Set<string>();

/** Python's reads go straight to each blob, which is on the disk, so memory holds no copy of it. */
export function mountFolder(
  { FS }: PyodideInterface,
  folder: string,
  files: Map<string, Blob>,
): void {
  if (mounted.has(folder)) FS.unmount(folder);
  mounted.add(folder);
  FS.mkdirTree(folder);
  const WORKERFS = FS.filesystems.WORKERFS as typeof FS.filesystems.WORKERFS & { reader?: object };
  WORKERFS.reader ??= freeingReader();
  FS.mount(WORKERFS, { blobs: [...files].map(([name, data]) => ({ name, data })) }, folder);
}

/** WORKERFS copies what each read gives into Python's memory, so the next read can free it. */
function freeingReader() {
  const reader = new FileReaderSync();
  let last: ArrayBuffer | undefined;
  return {
    readAsArrayBuffer(blob: Blob) {
      if (last) freeBuffer(last);
      last = reader.readAsArrayBuffer(blob);
      return last;
    },
  };
}

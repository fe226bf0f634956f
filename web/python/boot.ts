/** Start Pyodide from the site's own files. */

import type { PyodideInterface } from "pyodide";
import { AssetCache } from "../assets/cache";
import { freeBuffer } from "../assets/free-buffer";
import { type FileName, files, lock, models } from "../assets/manifest";
import { type Internals, installKernels, internalsOf } from "./kernels";
import { unpack } from "./packs";
import type { RunEvent } from "./protocol";
import { startPyodide, supplyCompiledWasm } from "./start";

const AT_START: FileName[] = ["wasm", "kernel", "fused", "python", "numpy", "course"];
const PROGRESS_MS = 200; // between reports, each of which has the page painted again

const assetCache = new AssetCache(new URL("../", import.meta.url)); // this script is in the runtime folder

const modelFolder = (name: string) => `/lib/models/${name}`;
const MODEL_FILE = "packed.safetensors";
const MODEL_PATHS = Object.fromEntries(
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

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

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

export interface Python {
  pyodide: PyodideInterface;
  execute(request: string): boolean;
  warmUp(): void;
}

interface Callbacks {
  onProgress(loaded: number, total: number, busy: boolean): void;
  onEvent(json: string): void;
}

export function boot(cache: RequestCache, { onProgress, onEvent }: Callbacks): Promise<Python> {
  const total = AT_START.reduce((sum, name) => sum + files[name].bytes, 0);
  let loaded = 0;
  let reported = -Infinity;
  let starting = false; // whether Python's own start may hold the thread
  const report = () => onProgress(loaded, total, starting || loaded === total);
  const setStarting = (value: boolean) => {
    starting = value;
    report();
  };
  const request = (name: FileName) => assetCache.request(files[name], { cache });
  const get = async (name: FileName, response = request(name)) =>
    assetCache.read(files[name], await response, (count) => {
      loaded += count;
      if (loaded < total && performance.now() - reported < PROGRESS_MS) return;
      reported = performance.now();
      report();
    });

  // loadPyodide waits for ever if one of its steps fails, so each step rejects this promise itself.
  return new Promise((resolve, reject) => {
    const watched = <T>(step: Promise<T>) => {
      step.catch(reject);
      return step;
    };
    const wasm = request("wasm");
    const copyToCount = wasm.then((response) => response.clone());
    const compiled = watched(wasm.then(compile));
    const glue = watched(import(assetCache.urlOf(files.glue)));
    const kernels = watched(Promise.all([get("kernel"), get("fused")]));
    const stdlib = watched(get("python"));
    const essentials = Promise.all([get("wasm", copyToCount), stdlib]).then(() =>
      setStarting(true),
    );
    supplyCompiledWasm(watched(essentials.then(() => compiled)), reject);
    // Python starts without these, so it gets the whole line first, and starts while they come.
    const libraries = watched(essentials.then(() => Promise.all([get("numpy"), get("course")])));

    const start = async () => {
      const indexURL = new URL("./", import.meta.url).href;
      const pyodide = await startPyodide(
        { indexURL, lockFileContents: lock, env: MODEL_PATHS },
        glue,
        watched(stdlib.then((pack) => (internals: Internals) => unpack(internals, pack))),
      );
      setStarting(false);
      for (const pack of await libraries) unpack(internalsOf(pyodide), pack);
      pyodide.pyimport("sys").path_importer_cache.clear(); // it has listed the folders already
      const browser = pyodide.pyimport("lessons_py.runner.browser");
      await installKernels(pyodide, ...(await kernels));
      const execute = browser.start(hostFor(pyodide, onEvent));
      return { pyodide, execute, warmUp: browser.warm_up };
    };
    start().then(resolve, reject);
  });
}

/** What lessons_py/runner/browser.py may ask of the worker. */
function hostFor(pyodide: PyodideInterface, post: (json: string) => void) {
  return {
    post,
    install(name: FileName): boolean {
      const pack = assetCache.downloadNow(files[name]);
      if (pack) unpack(internalsOf(pyodide), pack);
      else post(JSON.stringify({ type: "import-failed" } satisfies RunEvent));
      return pack !== undefined;
    },
  };
}

/**
 * As it arrives. A browser keeps the compiled code for the next visit only if it is given the very
 * response that it fetched, and it refuses one that the host has sent under another type.
 */
function compile(response: Response): Promise<WebAssembly.Module> {
  const headers = { "Content-Type": "application/wasm" };
  const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(
    isTyped ? response : new Response(response.body, { headers }),
  );
}

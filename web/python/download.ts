/** In the worker: download Python's own files. */

import { type FileName, files, sizeOf } from "../assets/manifest";
import { compileShared } from "../threads/shared-heap";
import { ACCEPT_SHARED, IS_SHARED } from "../threads/shared-wasm";

const AT_START: FileName[] = ["wasm", "kernel", "fused", "python", "numpy", "course"];
const PROGRESS_MS = 200; // between reports, each of which has the page painted again

declare global {
  /** Where a worker with no network finds the files that it was handed (web/share). */
  var fileUrls: Record<string, string> | undefined;
}

/** This script is in the runtime folder, beside them. */
export const urlOf = (name: FileName) =>
  self.fileUrls?.[name] ?? new URL(`../${files[name].path}`, import.meta.url).href;

/** While `busy`, Python's own start may hold the thread. */
export type OnProgress = (loaded: number, total: number, busy: boolean) => void;

/** Begin all that Python's start needs. Call `started` once the interpreter runs. */
export function downloadRuntime(cache: RequestCache, onProgress: OnProgress, forThreads: boolean) {
  const total = sizeOf(AT_START.map((name) => files[name]));
  let loaded = 0;
  let reported = -Infinity;
  let starting = false;
  const report = () => onProgress(loaded, total, starting || loaded === total);
  const setStarting = (value: boolean) => {
    starting = value;
    report();
  };
  const get = async (name: FileName, response = request(name, cache)) =>
    read(name, await response, (count) => {
      loaded += count;
      if (loaded < total && performance.now() - reported < PROGRESS_MS) return;
      reported = performance.now();
      report();
    });

  const wasm = request("wasm", cache, urlOf("wasm"), forThreads ? { Accept: ACCEPT_SHARED } : {});
  const mustChange = (response: Response) => forThreads && !response.headers.has(IS_SHARED);
  const toCount = wasm.then((response) => (mustChange(response) ? response : response.clone()));
  const bytes = get("wasm", toCount);
  const code = wasm.then((got) => (mustChange(got) ? bytes.then(compileShared) : compile(got)));
  const glue = import(urlOf("glue"));
  const kernels = Promise.all([get("kernel"), get("fused")]);
  const stdlib = get("python");
  const essentials = Promise.all([bytes, stdlib]).then(() => setStarting(true));
  return {
    glue,
    kernels,
    stdlib,
    wasm: Promise.all([code, essentials]).then(([each]) => each),
    // Python starts without these, so it gets the whole line first, and starts while they come.
    libraries: essentials.then(() => Promise.all([get("numpy"), get("course")])),
    started: () => setStarting(false),
  };
}

export async function request(
  name: FileName,
  cache: RequestCache,
  url = urlOf(name),
  headers = {},
) {
  const response = await fetch(url, { cache, headers });
  if (response.ok) return response;
  throw new Error(`the server answered ${response.status} for ${files[name].path}`);
}

/** It reports the bytes as they arrive, and fails if they are not all there. */
export async function read(name: FileName, { body }: Response, onBytes: (count: number) => void) {
  const { path, bytes } = files[name];
  const content = new Uint8Array(bytes);
  let received = 0;
  const write = (chunk: Uint8Array) => {
    if (received + chunk.length <= bytes) content.set(chunk, received);
    received += chunk.length;
    onBytes(chunk.length);
  };
  await body?.pipeTo(new WritableStream({ write }));
  if (received === bytes) return content;
  throw new Error(`${path} is damaged: ${received} bytes came, not ${bytes}`);
}

/**
 * As it arrives. A browser keeps the compiled code for the next visit only if it is given the very
 * response that it fetched, and it refuses one that the host has sent under another type.
 */
export function compile(response: Response): Promise<WebAssembly.Module> {
  const headers = { "Content-Type": "application/wasm" };
  const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(
    isTyped ? response : new Response(response.body, { headers }),
  );
}

/** For an import in the middle of a run, which cannot wait for a promise. */
export function downloadNow(name: FileName): Uint8Array | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", urlOf(name), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  const whole = request.status === 200 && request.response.byteLength === files[name].bytes;
  return whole ? new Uint8Array(request.response) : undefined;
}

/**
 * Start Pyodide on a memory that helpers can share, so that no array is ever copied for them. Its C
 * code still runs on one thread.
 */

import { freeBuffer } from "../assets/free-buffer";
import { withSharedMemory } from "./shared-wasm";

const isShared = (view: unknown): view is Uint8Array =>
  ArrayBuffer.isView(view) && view.buffer instanceof SharedArrayBuffer;

/** Emscripten has no options for these, so the worker's own globals are changed. */
function adaptGlobals(): void {
  // NumPy's libraries, and the fast loops, import the memory.
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, [code]) => new Module(withSharedMemory(new Uint8Array(code))),
  });
  // Two functions that Pyodide gives a view of its memory refuse a shared one.
  const { decode } = TextDecoder.prototype;
  TextDecoder.prototype.decode = function (bytes, options) {
    return decode.call(this, isShared(bytes) ? bytes.slice() : bytes, options);
  };
  const random = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (view) => {
    if (!isShared(view)) return random(view);
    view.set(random(view.slice()));
    return view;
  };
}

/** For where the service worker has not changed it already. */
export async function compileShared(code: Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module> {
  const changed = withSharedMemory(code);
  const module = await WebAssembly.compile(changed);
  for (const { buffer } of [code, changed]) freeBuffer(buffer);
  return module;
}

/** A shared memory reserves its 4 GB of addresses at once. A device that refuses gets a plain one. */
export async function instantiateShared(
  module: WebAssembly.Module,
  imports: WebAssembly.Imports,
  compilePlain: () => Promise<WebAssembly.Module>,
): Promise<WebAssembly.WebAssemblyInstantiatedSource> {
  try {
    const instance = await WebAssembly.instantiate(module, imports);
    adaptGlobals();
    return { module, instance };
  } catch {
    const plain = await compilePlain();
    return { module: plain, instance: await WebAssembly.instantiate(plain, imports) };
  }
}

/** The parts of Pyodide's Emscripten module that we use. */

import type { PyodideInterface } from "pyodide";

export interface Internals {
  FS: PyodideInterface["FS"];
  HEAPU8: Uint8Array;
  memory: WebAssembly.Memory;
  wasmTable: WebAssembly.Table;
  growMemory(bytes: number): void;
  loadDynamicLibrary(path: string, flags: object): void;
  _malloc(bytes: number): number;
  _free(address: number): void;
  _ZSTD_getFrameContentSize(from: number, bytes: number): bigint;
  _ZSTD_decompress(to: number, room: number, from: number, bytes: number): number;
}

export const internalsOf = (pyodide: PyodideInterface) =>
  (pyodide as unknown as { _module: Internals })._module;

/**
 * Start the worker's Python: Pyodide, then NumPy and the course, then the fast loops.
 *
 * A snapshot of Python's memory would take longer to download, on an ordinary line, than it saves.
 */

import type { PyodideInterface } from "pyodide";
import { type FileName, lock } from "../assets/manifest";
import { chooseCount } from "../threads/count";
import { instantiateShared } from "../threads/shared-heap";
import { canHaveHelpers, Team } from "../threads/team";
import { betweenRuns } from "./between-runs";
import { compile, downloadNow, downloadRuntime, type OnProgress, request, urlOf } from "./download";
import { type Internals, internalsOf } from "./emscripten";
import { installKernels } from "./kernels";
import { MODEL_PATHS } from "./mounts";
import { unpack } from "./packs";
import type { RunEvent } from "./protocol";
import { startPyodide } from "./start";

export interface Python {
  pyodide: PyodideInterface;
  execute(request: string): boolean;
  warmUp(): void;
}

interface Callbacks {
  onProgress: OnProgress;
  onEvent(json: string): void;
}

export async function boot(cache: RequestCache, callbacks: Callbacks): Promise<Python> {
  const hasThreads = canHaveHelpers();
  const runtime = downloadRuntime(cache, callbacks.onProgress, hasThreads);
  const { glue, wasm, stdlib, started, ...later } = runtime;
  const team = hasThreads ? new Team(urlOf("helper")) : undefined;
  async function instantiate(imports: WebAssembly.Imports) {
    const module = await wasm;
    if (team) return instantiateShared(module, imports, () => request("wasm", cache).then(compile));
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  }
  const install = stdlib.then((pack) => (internals: Internals) => unpack(internals, pack));
  const config = { lockFileContents: lock, env: MODEL_PATHS };
  const [pyodide, libraries, kernels] = await Promise.all([
    startPyodide(config, { glue, instantiate, install }).finally(started),
    later.libraries,
    later.kernels,
    wasm, // so that its failure is reported at once
  ]);
  for (const pack of libraries) unpack(internalsOf(pyodide), pack);
  pyodide.pyimport("sys").path_importer_cache.clear(); // it has listed the folders already
  const browser = pyodide.pyimport("lessons_py.runner.browser");
  installKernels(pyodide, ...kernels, team);
  if (team) chooseCount(team, () => browser.multiply_for_timing(), betweenRuns);
  const execute = browser.start(hostFor(pyodide, callbacks.onEvent));
  return { pyodide, execute, warmUp: browser.warm_up };
}

/** What lessons_py/runner/browser.py may ask of the worker. */
function hostFor(pyodide: PyodideInterface, post: (json: string) => void) {
  return {
    post,
    install(name: FileName): boolean {
      const pack = downloadNow(name);
      if (pack) unpack(internalsOf(pyodide), pack);
      else post(JSON.stringify({ type: "import-failed" } satisfies RunEvent));
      return pack !== undefined;
    },
  };
}

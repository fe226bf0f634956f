/** Start Pyodide from parts that the caller supplies. The page and the grading sandbox both do. */

import { loadPyodide, type PyodideConfig, type PyodideInterface } from "pyodide";
import type { Internals } from "./emscripten";

// Pyodide fetches two files by itself, with no progress, and only logs a failure. Both are empty here.
const EMPTY_ZIP = "data:application/zip;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==";
// Pyodide appends "pyodide.asm.wasm", which completes the name of this module's one custom section.
const EMPTY_WASM = "data:application/wasm,%00asm%01%00%00%00%00%12%11/";

type Create = NonNullable<PyodideConfig["createPyodideModule"]>;
type Settings = Parameters<Create>[0];

interface Parts {
  glue: Promise<{ default: Create }>;
  instantiate(imports: WebAssembly.Imports): Promise<WebAssembly.WebAssemblyInstantiatedSource>;
  /** Puts the standard library in place, once C can run and before Python needs it. */
  install: Promise<(internals: Internals) => void>;
}

export function startPyodide(config: PyodideConfig, parts: Parts): Promise<PyodideInterface> {
  return loadPyodide({
    ...config,
    indexURL: EMPTY_WASM,
    stdLibURL: EMPTY_ZIP,
    env: { PYTHONPATH: "/lib/python3.14", ...config.env },
    jsglobals: {},
    createPyodideModule: (settings) =>
      new Promise((resolve, reject) => createModule(settings, parts, reject).then(resolve, reject)),
  });
}

/** Emscripten waits for ever if one of its hooks fails, so they call `fail` themselves. */
async function createModule(settings: Settings, parts: Parts, fail: (error: unknown) => void) {
  const [{ default: create }, install] = await Promise.all([parts.glue, parts.install]);

  // Pyodide's own hook completes the imports. It instantiates the empty module, and then we do ours.
  const instantiateWasm: Settings["instantiateWasm"] = (imports, receive) =>
    settings.instantiateWasm?.(imports, () =>
      parts
        .instantiate(imports)
        .then(({ instance, module }) => receive(instance, module))
        .catch(fail),
    );

  function onRuntimeInitialized(this: Internals & { noInitialRun: boolean }) {
    try {
      install(this);
    } catch (error) {
      this.noInitialRun = true;
      fail(error);
    }
  }
  return create({ ...settings, instantiateWasm, onRuntimeInitialized } as Settings);
}

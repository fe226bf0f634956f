/** Start Pyodide from files that are already in hand. The page and the grading sandbox both do. */

import { loadPyodide, type PyodideConfig, type PyodideInterface } from "pyodide";
import type { Internals } from "./kernels";

// The standard library arrives as files, so the zip that Pyodide asks for is an empty one.
const EMPTY_ZIP = "data:application/zip;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==";

type Create = NonNullable<PyodideConfig["createPyodideModule"]>;

/** `install` puts the standard library in place, once C can run and before Python needs it. */
export function startPyodide(
  config: PyodideConfig,
  glue: Promise<{ default: Create }>,
  install: Promise<(internals: Internals) => void>,
): Promise<PyodideInterface> {
  return loadPyodide({
    ...config,
    stdLibURL: EMPTY_ZIP,
    env: { PYTHONPATH: "/lib/python3.14", ...config.env },
    jsglobals: {},
    async createPyodideModule(settings) {
      const [{ default: create }, beforeMain] = await Promise.all([glue, install]);
      let failure: unknown; // Emscripten would let it go unhandled
      function onRuntimeInitialized(this: Internals & { noInitialRun: boolean }) {
        try {
          beforeMain(this);
        } catch (error) {
          failure = error;
          this.noInitialRun = true;
        }
      }
      const module = await create({ ...settings, onRuntimeInitialized } as typeof settings);
      if (failure) throw failure;
      return module;
    },
  });
}

/**
 * Pyodide fetches its wasm by a fixed name, shows no progress, and only logs a failure. Answer its
 * one request with nothing, and give it our module when it goes to compile that answer.
 */
export function supplyCompiledWasm(
  module: Promise<WebAssembly.Module>,
  onFailure: (error: unknown) => void,
): void {
  const { fetch } = self;
  self.fetch = async (input, options) =>
    String(input).endsWith("pyodide.asm.wasm") ? new Response() : fetch(input, options);
  WebAssembly.instantiateStreaming = (_source, imports) => {
    const result = module.then(async (module) => ({
      module,
      instance: await WebAssembly.instantiate(module, imports),
    }));
    result.catch(onFailure);
    return result;
  };
}

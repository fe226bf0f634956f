/** The page's Python inside the sandbox. It makes a snapshot, or starts from one and takes jobs. */

import "./as-a-browser";
import type { PyodideConfig } from "pyodide";
import { lock } from "../assets/manifest";
import { type Internals, internalsOf } from "../python/emscripten";
import { installKernels } from "../python/kernels";
import { unpack, writeFiles } from "../python/packs";
import { startPyodide } from "../python/start";
import { take } from "./mailbox";

type Bytes = Uint8Array<ArrayBuffer>;
type OnDemand = "rest" | "einops" | "fft";
/** addnorm/sandbox/image.py gathers them. */
type Files = Record<"wasm" | "kernel" | "python" | "numpy" | OnDemand | "course", Bytes> & {
  snapshot?: Bytes;
};

const JOBS = "addnorm.grading.inside.jobs";
const NO_FUSED_LOOPS = new Uint8Array(); // as in the page's Check

const send = (bytes: Uint8Array) => self.postMessage(bytes, { transfer: [bytes.buffer] });
const say = (line: string) => send(new TextEncoder().encode(`${line}\n`));
/** Whatever is not a report tells the command that this Python is of no more use. */
const giveUp = (error: unknown) => say(JSON.stringify(String(error)));

/**
 * A snapshot holds Python's memory, but neither its files nor the code of NumPy's libraries. So the
 * same steps come before one is made and before it is loaded, and give that code the same addresses.
 */
function install(internals: Internals, { python, numpy, course, snapshot }: Files): void {
  unpack(internals, python);
  const libraries = unpack(internals, numpy).filter((path) => path.endsWith(".so"));
  for (const path of libraries) internals.loadDynamicLibrary(path, { nodelete: true });
  writeFiles(internals, course);
  if (snapshot) internals.growMemory(snapshot.length);
}

async function start(files: Files, mailbox: SharedArrayBuffer): Promise<void> {
  const { snapshot } = files;
  const config = { lockFileContents: lock, _makeSnapshot: !snapshot, _loadSnapshot: snapshot };
  const pyodide = await startPyodide(config as PyodideConfig, {
    glue: import("pyodide/pyodide.asm.mjs"),
    instantiate: (imports) => WebAssembly.instantiate(files.wasm, imports),
    install: Promise.resolve((internals) => install(internals, files)),
  });
  if (!snapshot) {
    pyodide.runPython(
      `import sys; sys.dont_write_bytecode = True; import ${JOBS}; ${JOBS}.warm_up()`,
    );
    const made = pyodide.makeMemorySnapshot();
    say(JSON.stringify({ bytes: made.length }));
    return send(made);
  }
  // Deno then frees them at once, and not at some later collection.
  for (const { buffer } of [snapshot, files.wasm, files.python, files.numpy]) buffer.transfer(0);
  installKernels(pyodide, files.kernel, NO_FUSED_LOOPS);
  const run = pyodide.pyimport(JOBS).start({
    post: say,
    install: (name: OnDemand) => unpack(internalsOf(pyodide), files[name]).length > 0,
  });
  const nowhere = { write: (bytes: Uint8Array) => bytes.length };
  pyodide.setStdout(nowhere);
  pyodide.setStderr(nowhere);
  say("null");
  for (;;) {
    // A job's line begins with the number that is to mark its end. Python is not told that number.
    const line = take(mailbox);
    const start = line.indexOf("{");
    run(line.slice(start));
    say(line.slice(0, start));
  }
}

self.onmessage = ({ data }) => start(data.files, data.mailbox).catch(giveUp);

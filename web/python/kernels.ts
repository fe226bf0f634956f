/** Join the SIMD modules of web/kernel to Pyodide's memory and its table of C functions. */

import type { PyodideInterface } from "pyodide";
import type { Team } from "../threads/team";
import { internalsOf } from "./emscripten";

type Bytes = Uint8Array<ArrayBuffer>;

interface Exports {
  THREAD_BYTES: WebAssembly.Global;
  JOB_BYTES: WebAssembly.Global;
  useScratch(address: number): void;
  useJob(address: number): void;
  doPart(part: number): void;
  /** Its loops and shortcuts, and the globals in which it looks for the addresses that they need. */
  [name: string]: unknown;
}

const LOOP = /^[a-z]+_(float|int)\d+$/;
const SHORTCUT = /^[a-z\d]+_(shortcut|function)$/;

/** Without them, as in a browser with no SIMD, NumPy keeps its own loops. */
export function installKernels(
  pyodide: PyodideInterface,
  plainCode: Bytes,
  fusedCode: Bytes,
  team?: Team,
) {
  const internals = internalsOf(pyodide);
  const { memory, wasmTable: table } = internals;
  const allocate = (bytes: number) => (internals._malloc(bytes + 64) + 63) & ~63; // on a cache line
  function addressOf(wasmFunction: unknown): number {
    const address = table.grow(1); // WebKit cannot call a function that `grow` itself has put there
    table.set(address, wasmFunction);
    return address;
  }
  const functionsOf = (exports: Exports, pattern: RegExp) =>
    new Map(
      Object.keys(exports)
        .filter((name) => pattern.test(name))
        .map((name) => [addressOf(exports[name]), name]),
    );
  const byName = (functions?: Map<number, string>) =>
    pyodide.toPy(new Map([...(functions ?? [])].map(([address, name]) => [name, address])));
  try {
    const kernels = pyodide.pyimport("lessons_py.numerics.kernels");
    // An engine with no relaxed SIMD refuses the second.
    const codes = WebAssembly.validate(fusedCode) ? [plainCode, fusedCode] : [plainCode];
    const modules = codes.map((code) => new WebAssembly.Module(code));
    const spread = (parts: number) => team?.spread(parts) ?? false;
    const imports = { env: { memory, table }, job: { spread } };
    const all = modules.map((each) => new WebAssembly.Instance(each, imports).exports as Exports);
    const [plain] = all as [Exports];
    const assign = (name: string, value: number) => Object.assign(plain[name] ?? {}, { value });

    const newScratch = () => allocate(plain.THREAD_BYTES.value);
    const [scratch, job] = [newScratch(), allocate(plain.JOB_BYTES.value)];
    for (const exports of all) exports.useScratch(scratch);
    plain.useJob(job);
    const firstLoop = table.length;
    const loops = all.map((exports) => functionsOf(exports, LOOP));
    assign("first_loop", firstLoop);
    assign("loop_count", table.length - firstLoop);
    const needed = kernels.install(byName(loops[0]), byName(functionsOf(plain, SHORTCUT)));
    for (const name of needed) assign(name, needed.get(name));
    kernels.install_fused(byName(loops[1]));

    if (memory.buffer instanceof ArrayBuffer) return team?.end();
    const heapBytes = () => internals.HEAPU8.length;
    team?.join({ memory, modules, loops, job, newScratch, heapBytes, doPart: plain.doPart });
  } catch (error) {
    team?.end();
    console.warn("The fast loops could not be installed, so NumPy uses its own.", error);
  }
}

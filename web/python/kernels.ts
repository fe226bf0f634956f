/** Join the SIMD modules of web/kernel to Pyodide's memory and its table of C functions. */

import type { PyodideInterface } from "pyodide";
import { internalsOf } from "./emscripten";

interface Exports {
  SCRATCH_BYTES: WebAssembly.Global;
  useScratch(address: number): void;
  /** Where the module looks for the address of NumPy's own loop of that name. */
  [loop: `stock_${string}`]: WebAssembly.Global | undefined;
}

/** Without them, as in a browser with no SIMD, NumPy keeps its own loops. */
export async function installKernels(
  pyodide: PyodideInterface,
  plainCode: BufferSource,
  fusedCode: BufferSource,
) {
  const internals = internalsOf(pyodide);
  const join = async (code: BufferSource) => {
    const env = { memory: internals.memory, table: internals.wasmTable };
    return (await WebAssembly.instantiate(code, { env })).instance.exports as unknown as Exports;
  };
  const loopsOf = (exports: Exports) => {
    const loops = Object.entries(exports)
      .filter(([name]) => /^[a-z]+_(float|int)\d+$/.test(name))
      .map(([name, loop]) => [name, internals.addFunction(loop, "viiii")]);
    return pyodide.toPy(Object.fromEntries(loops));
  };
  try {
    const kernels = pyodide.pyimport("lessons_py.numerics.kernels");
    const plain = await join(plainCode);
    const scratch = (internals._malloc(plain.SCRATCH_BYTES.value + 64) + 63) & ~63; // on a cache line
    plain.useScratch(scratch);
    const replaced = kernels.install(loopsOf(plain));
    for (const name of replaced) {
      const stock = plain[`stock_${name}`];
      if (stock) stock.value = replaced.get(name);
    }
    if (!WebAssembly.validate(fusedCode)) return; // the engine has no relaxed SIMD
    const fused = await join(fusedCode);
    fused.useScratch(scratch);
    kernels.install_fused(loopsOf(fused));
  } catch (error) {
    console.warn("The fast loops could not be installed, so NumPy uses its own.", error);
  }
}

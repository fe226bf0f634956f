// node kernel.mjs FOLDER: compile web/kernel to WebAssembly, as kernel.bin and fused.bin.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import asc from "assemblyscript/asc";

const FLOAT64 = "web/kernel/float64.ts"; // no file has this name: see floats.ts

function readFile(file) {
  if (file === FLOAT64) return readFile("web/kernel/floats.ts").replaceAll("32", "64");
  return existsSync(file) ? readFileSync(file, "utf8") : null;
}

for (const [name, entries, features] of [
  ["kernel", ["web/kernel/index.ts", FLOAT64], "simd"],
  ["fused", ["web/kernel/fused.ts"], "simd,relaxed-simd"],
]) {
  const written = {};
  const { error, stderr } = await asc.main(
    [
      ...[...entries, "--outFile", "wasm", "--textFile", "text", "-O3", "--noAssert"],
      ...["--runtime", "stub", "--importMemory", "--noExportMemory", "--importTable"],
      ...["--enable", features, "--debug"], // which only keeps the functions' names, for profiles
    ],
    { readFile, writeFile: (file, content) => void Object.assign(written, { [file]: content }) },
  );
  if (error) throw new Error(stderr.toString());
  if (/\(data |\(elem .*\$|memory\.grow|__stack_pointer|__heap_base/.test(written.text)) {
    throw new Error(
      "The kernel has memory or a table of its own, which would overwrite Pyodide's.",
    );
  }
  writeFileSync(join(process.argv[2], `${name}.bin`), written.wasm);
}

// node kernel.mjs FOLDER: compile web/kernel to WebAssembly, as kernel.bin and fused.bin.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import asc from "assemblyscript/asc";

for (const [name, entry, features] of [
  ["kernel", "index.ts", "simd"],
  ["fused", "fused.ts", "simd,relaxed-simd"],
]) {
  const written = {};
  const { error, stderr } = await asc.main(
    [
      ...[`web/kernel/${entry}`, "--outFile", "wasm", "--textFile", "text", "-O3", "--noAssert"],
      ...["--runtime", "stub", "--importMemory", "--noExportMemory", "--importTable"],
      ...["--enable", features, "--debug"], // which only keeps the functions' names, for profiles
    ],
    { writeFile: (file, content) => void Object.assign(written, { [file]: content }) },
  );
  if (error) throw new Error(stderr.toString());
  if (/\(data |\(elem .*\$|memory\.grow|__stack_pointer|__heap_base/.test(written.text)) {
    throw new Error(
      "The kernel has memory or a table of its own, which would overwrite Pyodide's.",
    );
  }
  writeFileSync(join(process.argv[2], `${name}.bin`), written.wasm);
}

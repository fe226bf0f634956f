/**
 * Unpack the packs that addnorm/build/packs.py describes. zstd makes them a quarter smaller than gzip
 * would, and Python's wasm has its decoder already.
 */

import type { Internals } from "./emscripten";

export const unpack = (internals: Internals, packed: Uint8Array) =>
  writeFiles(internals, decompress(internals, packed));

/** Those of a pack that is not compressed. Returns their paths. */
export function writeFiles({ FS }: Internals, pack: Uint8Array): string[] {
  let offset = 4 + new DataView(pack.buffer).getUint32(0, true);
  const index: [string, number][] = JSON.parse(new TextDecoder().decode(pack.subarray(4, offset)));
  const folders = new Set(index.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) FS.mkdirTree(folder);
  for (const [path, size] of index) {
    FS.writeFile(path, pack.subarray(offset, offset + size), { canOwn: true } as object);
    offset += size;
  }
  return index.map(([path]) => path);
}

function decompress(internals: Internals, packed: Uint8Array): Uint8Array {
  const from = internals._malloc(packed.length);
  internals.HEAPU8.set(packed, from);
  const size = Number(internals._ZSTD_getFrameContentSize(from, packed.length)); // < 0 if damaged
  const to = internals._malloc(size);
  try {
    if (!to || internals._ZSTD_decompress(to, size, from, packed.length) !== size)
      throw new Error("one of Python's files is damaged");
    return internals.HEAPU8.slice(to, to + size);
  } finally {
    internals._free(to);
    internals._free(from);
  }
}

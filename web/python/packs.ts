/** Unpack the packs that addnorm/build/packs.py describes. */

import type { PyodideInterface } from "pyodide";

export type FileSystem = PyodideInterface["FS"];

export async function inflate({ body }: Response): Promise<Uint8Array> {
  const plain = body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(plain).arrayBuffer());
}

export function unpack(fs: FileSystem, pack: Uint8Array): void {
  let offset = 4 + new DataView(pack.buffer, pack.byteOffset).getUint32(0, true);
  const index: [string, number][] = JSON.parse(new TextDecoder().decode(pack.subarray(4, offset)));
  for (const [path, size] of index) {
    fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fs.writeFile(path, pack.subarray(offset, offset + size), { canOwn: true } as object);
    offset += size;
  }
}

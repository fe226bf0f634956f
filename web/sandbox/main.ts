/**
 * The sandbox's process, which addnorm/sandbox/process.py starts under Deno with no permissions.
 *
 * Its input is a line of JSON with the sizes of some files, those files, and then a line for each
 * job. Python runs in a worker. That leaves this thread free to notice the end of its input, so
 * the process ends with the command, whatever Python is doing and however the command was ended.
 */

import { newMailbox, put } from "./mailbox";

declare const Deno: {
  stdin: { readSync(into: Uint8Array): number | null; readable: ReadableStream<BufferSource> };
  stdout: { writeSync(bytes: Uint8Array): number };
  exit(code?: number): never;
};

function read(size: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(size);
  for (let at = 0; at < size; ) at += Deno.stdin.readSync(bytes.subarray(at)) ?? Deno.exit();
  return bytes;
}

function write(bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length; ) at += Deno.stdout.writeSync(bytes.subarray(at));
}

let header = "";
while (!header.endsWith("\n")) header += String.fromCharCode(...read(1));
const sizes: [string, number][] = Object.entries(JSON.parse(header));
const { worker: script = "", ...files } = Object.fromEntries(
  sizes.map(([name, size]) => [name, read(size)]),
);

// Deno would parse an imported module twice, once for itself and once for V8.
const worker = new Worker("data:text/javascript,onmessage=({data})=>(0,eval)(data)", {
  type: "module",
});
const mailbox = newMailbox();
worker.onmessage = ({ data }) => write(data);
worker.postMessage(new TextDecoder().decode(script as Uint8Array));
worker.postMessage(
  { files, mailbox },
  Object.values(files).map(({ buffer }) => buffer),
);

let line = "";
for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  const [end = "", ...further] = text.split("\n");
  line += end;
  for (const start of further) {
    put(mailbox, line);
    line = start;
  }
}
Deno.exit();

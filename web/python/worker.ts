/** The worker: one Python interpreter, which carries out one request at a time. */

import { messageOf } from "../failure";
import { installAlarm } from "../plots/alarm";
import { boot, modelPath, type Python } from "./boot";
import { internalsOf } from "./kernels";
import type { FromWorker, Job, RunEvent, ToWorker } from "./protocol";

/** WebAssembly memory never shrinks, so a worker that has grown past this is replaced. */
const MAX_KEPT_BYTES = 512e6;
/** What a run may write straight to a file descriptor, past Python's own capped streams. */
const MAX_RAW_CHARACTERS = 10_000;

const send = (message: FromWorker) => self.postMessage(message);
const emit = (event: RunEvent) => send({ type: "event", event });

let python: Python;
let rawRoom = 0;
let outOfMemory = false;
const modelsWritten = new Set<string>();

async function start(refetch: boolean): Promise<void> {
  try {
    // The files' names change with their content, so any cached copy is good, unless it failed.
    python = await boot(refetch ? "reload" : "force-cache", {
      onProgress: (loaded, total) => send({ type: "progress", loaded, total }),
      onEvent(json) {
        const event: RunEvent = JSON.parse(json);
        outOfMemory ||= event.type === "error" && event.summary.includes("MemoryError");
        emit(event);
      },
    });
    installAlarm(python.pyodide);
  } catch (error) {
    return send({ type: "failed", reason: messageOf(error) });
  }
  python.pyodide.setStdout({ write: writeRaw });
  python.pyodide.setStderr({ write: writeRaw });
  send({ type: "ready" });
  setTimeout(python.warmUp, 50); // a request that is already waiting goes first
}

function writeRaw(bytes: Uint8Array): number {
  const text = new TextDecoder().decode(bytes.subarray(0, rawRoom));
  rawRoom -= text.length;
  if (text) emit({ type: "text", text });
  return bytes.length;
}

async function run({ request, models = {} }: Job): Promise<void> {
  rawRoom = MAX_RAW_CHARACTERS;
  try {
    for (const [name, file] of Object.entries(models)) {
      if (modelsWritten.has(name)) continue;
      const bytes = new Uint8Array(await file.arrayBuffer());
      python.pyodide.FS.writeFile(modelPath(name), bytes, { canOwn: true } as object);
      modelsWritten.add(name);
    }
    const ok = python.execute(JSON.stringify(request));
    const { HEAPU8 } = internalsOf(python.pyodide);
    send({ type: "end", ok, spent: outOfMemory || HEAPU8.length > MAX_KEPT_BYTES });
  } catch (error) {
    const exited = error instanceof Error && error.name === "Exit";
    if (exited)
      emit({ type: "notice", text: "The code ended Python itself. The next run gets a new one." });
    else emit(crash(error));
    send({ type: "end", ok: exited, spent: true });
  }
}

function crash(error: unknown): RunEvent {
  const detail = messageOf(error).trim().split("\n").at(-1);
  return {
    type: "error",
    summary: `Python crashed: ${detail?.slice(0, 300)}`,
    traceback: "",
    line: null,
    answers: [],
    clash: null,
    hint: "Very deep recursion or too much memory can do this. Your code is kept, and the next run gets a new Python.",
  };
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) =>
  data.type === "start" ? start(data.refetch) : run(data);

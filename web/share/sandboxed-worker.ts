/**
 * The page's own worker, started where it can reach nothing. Python can run any JavaScript, so only
 * the browser can hold it in:
 *
 *   the page  ⇄  a sandboxed frame  ⇄  the worker
 *
 * The sandbox gives both an opaque origin, which has no storage, no caches and no channel to a tab.
 * The frame's Content-Security-Policy, which its worker inherits, denies them the network. So the
 * page downloads all of Python's files, even those that come on demand, and hands them over.
 */

import { type FileName, files, sizeOf } from "../assets/manifest";
import { h } from "../dom";
import { messageOf } from "../errors";
import { read, request } from "../python/download";
import type { WorkerLike } from "../python/own-worker";
import type { FromWorker, Job } from "../python/protocol";
import { BUILT } from "../site";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; connect-src blob: data:";
const TOTAL = sizeOf(Object.values(files));
const SCRIPTS: FileName[] = ["worker", "glue"];
/** The messages that a run may send at once, and then in each second. Python's own caps allow fewer. */
const [BURST, RATE] = [5000, 100];
const FLOODED = "The code sent output faster than the page can show it, so it was stopped.";

/** The first message to the worker. */
interface Parts {
  blobs: [FileName, Blob][];
  /** An address that answers, to see that the worker cannot reach it. */
  probe: string;
}

/** The frame's script. It is sent as text, so it can use nothing else of this file. */
function inFrame(): void {
  self.onmessage = ({ source, data: script, ports: [port] }) => {
    if (source !== parent || !port) return;
    const send = (message: object) => port.postMessage(JSON.stringify({ ...message }));
    if (origin !== "null")
      return send({ type: "failed", reason: "this browser's sandbox would not hide your work" });
    // Here Chromium starts no module worker from a blob, and in WebKit one from data: reads no Blob.
    const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    worker.onmessage = ({ data }) => send(data); // as JSON, so that the page gets only plain data
    let hasSpoken = false;
    worker.addEventListener("message", () => (hasSpoken = true));
    worker.onerror = (event) => {
      event.preventDefault();
      // So WebKit refuses it, if the theme has swapped this page in for an isolated one.
      const isRefused = self.crossOriginIsolated && !event.message && !hasSpoken;
      const reason = "this browser can start the sandbox only once you reload the page";
      send(isRefused ? { type: "failed", reason } : { type: "crashed", reason: event.message });
    };
    port.onmessage = ({ data }) => worker.postMessage(data);
  };
}

/** The worker's first script, likewise. web/python/worker.ts takes over from it. */
function inWorker(): void {
  const fail = (reason: string) => postMessage({ type: "failed", reason });
  self.onmessage = async ({ data: { blobs, probe } }: MessageEvent<Parts>) => {
    if (await fetch(probe, { mode: "no-cors" }).catch(() => false))
      return fail("this browser's sandbox would not close the network");
    // WebKit gives even an opaque origin caches, which could fill the disk. A new worker has them too.
    Reflect.deleteProperty(WorkerGlobalScope.prototype, "caches");
    Reflect.deleteProperty(self, "Worker");
    // Pyodide takes this for the sign of a worker that cannot import modules. This one can.
    Object.assign(self, { importScripts: undefined });
    const urls = Object.fromEntries(blobs.map(([name, blob]) => [name, URL.createObjectURL(blob)]));
    self.fileUrls = urls;
    import(urls.worker as string).catch((error) => fail(String(error)));
  };
}

export class SandboxedWorker implements WorkerLike {
  onmessage: WorkerLike["onmessage"] = null;
  onerror: WorkerLike["onerror"] = null;
  private job = { began: performance.now(), messages: 0 };
  private readonly channel = new MessageChannel();
  private readonly frame = h("iframe", {
    sandbox: "allow-scripts",
    hidden: "",
    srcdoc: `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>(${inFrame})()</script>`,
  });

  constructor(cache: RequestCache) {
    const { port1, port2 } = this.channel;
    this.frame.onload = () =>
      this.frame.contentWindow?.postMessage(`(${inWorker})()`, "*", [port2]);
    document.body.append(this.frame);
    port1.onmessage = ({ data }) => {
      const seconds = (performance.now() - this.job.began) / 1000;
      if (++this.job.messages > BURST + RATE * seconds) this.endFlood();
      else this.receive(JSON.parse(data));
    };
    this.download(cache).then(
      (parts) => port1.postMessage(parts),
      (error) => this.receive({ type: "failed", reason: messageOf(error) }),
    );
  }

  postMessage(job: Job): void {
    this.job = { began: performance.now(), messages: 0 };
    this.channel.port1.postMessage(job);
  }

  /** A worker ends with its frame. */
  terminate(): void {
    this.channel.port1.onmessage = null; // for the messages that are waiting
    this.channel.port1.close();
    this.frame.remove();
  }

  private endFlood(): void {
    this.receive({ type: "event", event: { type: "notice", text: FLOODED } });
    this.receive({ type: "end", ok: false, spent: true });
  }

  private receive(data: FromWorker | { type: "crashed"; reason?: string }): void {
    if (data.type === "crashed") this.onerror?.(new ErrorEvent("error", { message: data.reason }));
    // The worker counts the bytes again as it reads them, but they have all come.
    else if (data.type === "progress") this.report(TOTAL);
    else this.onmessage?.(new MessageEvent("message", { data }));
  }

  private report(loaded: number): void {
    const data: FromWorker = { type: "progress", loaded, total: TOTAL, busy: loaded === TOTAL };
    this.onmessage?.(new MessageEvent("message", { data }));
  }

  private async download(cache: RequestCache): Promise<Parts> {
    let loaded = 0;
    const onBytes = (count: number) => {
      loaded += count;
      this.report(loaded);
    };
    const get = async (name: FileName): Promise<[FileName, Blob]> => {
      const response = await request(name, cache, new URL(files[name].path, BUILT).href);
      const type = SCRIPTS.includes(name) ? "text/javascript" : "";
      return [name, new Blob([await read(name, response, onBytes)], { type })];
    };
    const blobs = await Promise.all((Object.keys(files) as FileName[]).map(get));
    return { blobs, probe: new URL("version.txt", BUILT).href };
  }
}

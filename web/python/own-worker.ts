/**
 * Start the site's worker, even if its script has come without the header that an isolated page asks
 * for. It does once the service worker that isolated the page has been unregistered.
 */

import { files } from "../assets/manifest";
import { BUILT } from "../site";
import type { FromWorker, Job } from "./protocol";

const SCRIPT = new URL(files.worker.path, BUILT);

/** What an interpreter needs of its worker. */
export interface WorkerLike {
  onmessage: ((event: MessageEvent<FromWorker>) => void) | null;
  onerror: ((event: ErrorEvent) => void) | null;
  postMessage(job: Job): void;
  terminate(): void;
}

export class OwnWorker implements WorkerLike {
  onmessage: WorkerLike["onmessage"] = null;
  onerror: WorkerLike["onerror"] = null;
  private worker: Worker;

  constructor(private readonly name: string) {
    this.worker = this.start(SCRIPT);
    let hasSpoken = false;
    this.worker.addEventListener("message", () => (hasSpoken = true), { once: true });
    this.worker.onerror = (event) => {
      if (hasSpoken || event.message) this.onerror?.(event);
      else this.worker = this.start(throughBlob());
    };
  }

  postMessage(job: Job): void {
    this.worker.postMessage(job);
  }

  terminate(): void {
    this.worker.onerror = null;
    this.worker.terminate();
  }

  private start(script: URL | string): Worker {
    const worker = new Worker(script, { type: "module", name: this.name });
    worker.onmessage = (event) => this.onmessage?.(event);
    worker.onerror = (event) => this.onerror?.(event);
    return worker;
  }
}

/**
 * A worker from a blob has the page's own headers. It is only the second choice, since some browsers
 * keep it from the service worker, and so from working offline.
 */
function throughBlob(): string {
  const failed: FromWorker = {
    type: "failed",
    reason: `${files.worker.path} could not be fetched`,
  };
  const code = `import(${JSON.stringify(SCRIPT)}).catch(() => postMessage(${JSON.stringify(failed)}))`;
  return URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
}

/** The page's handle on one worker. */

import { files } from "../assets/manifest";
import { isAboutMemory, largeModelOf, tooLittleMemory } from "./out-of-memory";
import { OwnWorker, type WorkerLike } from "./own-worker";
import { type Job, REFETCH, type RunEvent } from "./protocol";

const STALLED_DOWNLOAD_SECONDS = 20;
const STALLED_START_SECONDS = 90; // a slow phone computes for a long while

declare global {
  interface Window {
    earlyInterpreter?: Interpreter;
  }
  interface Navigator {
    connection?: { saveData?: boolean };
  }
}

/** Whether to start Python before anyone asks for it. */
export const mayPreload = () => location.protocol !== "file:" && !navigator.connection?.saveData;

export class Interpreter {
  readonly version = files.worker.path;
  /** Rejects with the reason if Python cannot be loaded. */
  readonly ready: Promise<void>;
  state: "loading" | "ready" | "ended" = "loading";
  /** Whether it has been given a large model. */
  hasModel = false;
  progress?: [loaded: number, total: number];
  onProgress?: (loaded: number, total: number) => void;

  private readonly worker: WorkerLike;
  private watchdog = 0;
  private active?: {
    model?: string;
    onEvent(event: RunEvent): void;
    finish(ok: boolean): void;
  };

  constructor(refetch: boolean, worker?: WorkerLike) {
    this.worker = worker ?? new OwnWorker(refetch ? REFETCH : "");
    this.ready = new Promise((resolve, reject) => {
      const fail = (reason: string) => {
        this.end();
        reject(new Error(reason));
      };
      const expectNewsIn = (seconds: number) => {
        clearTimeout(this.watchdog);
        this.watchdog = window.setTimeout(
          fail,
          seconds * 1000,
          `loading stalled for ${seconds} seconds`,
        );
      };
      expectNewsIn(STALLED_DOWNLOAD_SECONDS);
      this.worker.onerror = (event) => {
        event.preventDefault();
        const model = this.active?.model;
        // A worker that the browser has ended gives no message.
        const more =
          model && (!event.message || isAboutMemory(event.message))
            ? `Most likely this device has ${tooLittleMemory(model)}`
            : "The next run gets a new one.";
        this.active?.onEvent({ type: "notice", text: `Python stopped working. ${more}` });
        fail(event.message || `${files.worker.path} could not be fetched`);
      };
      this.worker.onmessage = ({ data }) => {
        if (data.type === "progress") {
          expectNewsIn(data.busy ? STALLED_START_SECONDS : STALLED_DOWNLOAD_SECONDS);
          this.progress = [data.loaded, data.total];
          this.onProgress?.(...this.progress);
        } else if (data.type === "ready") {
          clearTimeout(this.watchdog);
          this.state = "ready";
          resolve();
        } else if (data.type === "failed") fail(data.reason);
        else if (data.type === "event") this.active?.onEvent(data.event);
        else {
          this.active?.finish(data.ok);
          if (data.spent) this.end();
        }
      };
    });
    this.ready.catch(() => {}); // nobody may be waiting yet; whoever does wait sees the failure
  }

  /** Resolves to whether the run ended without an error. */
  run(job: Job, onEvent: (event: RunEvent) => void): Promise<boolean> {
    const model = largeModelOf(job);
    this.hasModel ||= model !== undefined;
    return new Promise<boolean>((finish) => {
      this.active = { model, onEvent, finish };
      this.worker.postMessage(job);
    }).finally(() => {
      this.active = undefined;
    });
  }

  end(): void {
    this.state = "ended";
    clearTimeout(this.watchdog);
    this.worker.onmessage = null;
    this.worker.terminate();
    this.active?.finish(false);
  }
}

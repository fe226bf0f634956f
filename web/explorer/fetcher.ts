/** Ask Python for the parts that a selection needs, after the Run that made the picture. */

import { messageOf } from "../errors";
import * as pool from "../python/pool";
import type { RunEvent } from "../python/protocol";
import type { Contents, Part } from "./parts";
import type { Result } from "./result";

interface Listener {
  /** An error or a notice. */
  show(event: RunEvent): void;
  update(): void;
}

export class Fetcher {
  /** Why the wait is long, if it is. */
  status = "";
  private pending = 0;
  private stopping = new AbortController();

  constructor(private readonly listener: Listener) {}

  get busy(): boolean {
    return this.pending > 0;
  }

  stop(): void {
    this.stopping.abort();
    this.stopping = new AbortController();
  }

  /** Resolves to nothing if a recording lacks the part, or if Python failed or was stopped. */
  async get<Name extends keyof Contents>(
    result: Result,
    part: Part<Name>,
  ): Promise<Contents[Name] | undefined> {
    if (result.get(part) || !result.job) return result.get(part);
    const { signal } = this.stopping;
    const say = (status: string) => {
      this.status = status;
      this.listener.update();
    };
    const observer: pool.Observer = {
      onWaiting: () =>
        this.pending === 1 && say("Waiting for another cell to finish or be stopped…"),
      onLoading: () => say("Starting Python…"),
      onStart: () => say(""),
      onEvent: (event) => result.take(event) || this.listener.show(event),
    };
    this.pending++;
    await pool.run(result.asking(result.job, part), observer, signal).catch((error) => {
      const text = signal.aborted ? "Stopped." : `Python could not be loaded: ${messageOf(error)}.`;
      this.listener.show({ type: "notice", text });
    });
    this.pending--;
    say("");
    return result.get(part);
  }
}

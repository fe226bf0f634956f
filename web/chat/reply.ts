/** The run that generates a reply: one short request after another, so that Stop can keep the worker. */

import { type Order, Run } from "../cell/run";
import * as pool from "../python/pool";
import type { Job, RunEvent } from "../python/protocol";
import type { Turn } from "./conversation";

/** A slice that outlasts Stop by this long is taken to be stuck, and its worker is ended. */
const GRACE_MS = 2000;

/** New tokens are painted in batches. Painting each would take a core from the model. */
const PAINT_MS = 150;

const MAX_SETBACKS = 3;
const NO_HEADWAY =
  "Python keeps losing its KV cache, most likely because it runs short of memory on a text this " +
  "long. Start a new conversation.";

export class Reply extends Run {
  /** Every slice may send the same notice. */
  private readonly notices = new Set<string>();
  private painting = 0;

  constructor(
    order: Order,
    private readonly turn: Turn,
  ) {
    super(order);
    this.status = "Starting…";
  }

  protected override async carryOut(job: Job, observer: pool.Observer, stop: AbortSignal) {
    const { turn } = this;
    const { length, ...sampling } = turn.sampling;
    const fixed = {
      ...turn.author,
      messages: [...turn.history, { role: "user", content: turn.message } as const],
      max_tokens: turn.tokens.length + length,
      seed: turn.seed,
      ...sampling,
    };
    turn.end = null;
    let setbacks = 0;
    for (let cached = 0; !turn.end; cached = turn.cached) {
      stop.throwIfAborted();
      const request = { ...job.request, chat: { ...fixed, written: turn.ids } };
      if (!(await this.runSlice({ ...job, request }, observer, stop))) return false;
      // A worker that has grown too large is replaced, and the next one prefills from the start.
      if (!turn.end && turn.cached <= cached && ++setbacks === MAX_SETBACKS) {
        observer.onEvent({ type: "notice", text: NO_HEADWAY });
        return false;
      }
    }
    return true;
  }

  private async runSlice(job: Job, observer: pool.Observer, stop: AbortSignal): Promise<boolean> {
    const abandon = new AbortController();
    let hasStarted = false;
    let hasReported = false;
    let timer = 0;
    const onStop = () => {
      if (!hasStarted) return abandon.abort();
      this.enter("running", "Stopping…");
      timer = window.setTimeout(() => abandon.abort(), GRACE_MS);
    };
    const onStart = () => {
      hasStarted = true;
      if (this.state === "loading") this.enter("running", "Prefilling…");
    };
    const onEvent = (event: RunEvent) => {
      hasReported ||= event.type === "chat";
      if (event.type === "notice") {
        if (this.notices.has(event.text)) return;
        this.notices.add(event.text);
      }
      if (!this.record(event, stop.aborted)) observer.onEvent(event);
    };
    stop.addEventListener("abort", onStop);
    try {
      // A learner's function may call exit(), which ends a slice with no error and no report.
      return (
        (await pool.run(job, { ...observer, onStart, onEvent }, abandon.signal)) && hasReported
      );
    } finally {
      stop.removeEventListener("abort", onStop);
      clearTimeout(timer);
    }
  }

  /** Put the event into the turn, and return whether it belongs there. */
  private record(event: RunEvent, isStopping: boolean): boolean {
    const { turn } = this;
    let status = this.status;
    if (event.type === "token") {
      turn.tokens.push(event);
      status = "Generating…";
    } else if (event.type === "chat") {
      turn.addSlice(event);
      if (!turn.tokens.length)
        status = { label: "Prefilling", done: event.cached, total: event.prompt_length };
    } else if (event.type === "used") Object.assign(turn.used, event.functions);
    else return false;
    if (isStopping || status === this.status) this.paintSoon();
    else this.enter("running", status);
    return true;
  }

  private paintSoon(): void {
    this.painting ||= window.setTimeout(() => {
      this.painting = 0;
      if (this.busy) this.enter(this.state, this.status);
    }, PAINT_MS);
  }
}

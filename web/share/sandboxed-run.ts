/** A run of someone else's code. It is given nothing of the learner's, and all it can do is show. */

import { models } from "../assets/manifest";
import { type Order, Run } from "../cell/run";
import { outputFilter } from "../cell/untrusted";
import { Interpreter } from "../python/interpreter";
import * as pool from "../python/pool";
import type { Job, RunEvent } from "../python/protocol";
import { SandboxedWorker } from "./sandboxed-worker";

/** The code can forge any event. These change nothing that is saved, and start no other cell. */
const SHOWN: RunEvent["type"][] = [
  "text",
  "notice",
  "progress",
  "plot",
  "diagram",
  "error",
  "control",
  "shapes",
  "inherited",
  "model-needed",
];
const NOT_SAVED = "Files are not saved while this code runs in the sandbox.";

/** The Python of one shared experiment, so that nothing it leaves there meets any other code. */
export class Sandbox {
  private interpreter?: Interpreter;
  private loadingFailed = false;

  constructor(leaving: AbortSignal) {
    leaving.addEventListener("abort", () => this.interpreter?.end());
  }

  /** Started now, if there is none. */
  warmUp(): Interpreter {
    if (this.interpreter && this.interpreter.state !== "ended") return this.interpreter;
    const worker = new SandboxedWorker(this.loadingFailed ? "reload" : "force-cache");
    this.interpreter = new Interpreter(false, worker);
    this.interpreter.ready.then(
      () => (this.loadingFailed = false),
      () => (this.loadingFailed = true),
    );
    return this.interpreter;
  }
}

export class SandboxedRun extends Run {
  constructor(
    order: Order,
    private readonly sandbox: Sandbox,
  ) {
    super(order);
  }

  protected override expectModel(): void {
    this.sandbox.warmUp();
  }

  protected override carryOut(job: Job, observer: pool.Observer, signal: AbortSignal) {
    // Field by field, so that nothing which a request gains later goes along unnoticed.
    const { cell, code, controls, above, inherits, shapes } = job.request;
    const request = { cell, code, controls, above, inherits, shapes, answers: {}, memory: {} };
    const bare: Job = { request: { action: "run", ...request }, models: job.models };
    const isSound = outputFilter(SHOWN);
    const onEvent = (event?: RunEvent) => {
      if (event?.type === "save") this.noteUnsaved(observer);
      else if (event && isSound(event) && !asksForUnknownModel(event)) observer.onEvent(event);
    };
    return pool.runApart(() => this.sandbox.warmUp(), bare, { ...observer, onEvent }, signal);
  }

  private noteUnsaved(observer: pool.Observer): void {
    if (!this.log.some((item) => item.type === "notice" && item.text === NOT_SAVED))
      observer.onEvent({ type: "notice", text: NOT_SAVED });
  }
}

const asksForUnknownModel = (event: RunEvent) =>
  event.type === "model-needed" && !Object.hasOwn(models, event.model);

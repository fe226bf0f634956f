/**
 * One Run or Check of a cell. It belongs to no page: it goes on when the learner wanders off, and
 * keeps what it has shown, so that the cell can show it again when they come back.
 */

import { notStoredMessage } from "../assets/model-notes";
import { ModelMissing, modelFile, type Watcher } from "../assets/models";
import { messageOf } from "../errors";
import { RunFiles, type Saved } from "../files/run-files";
import { Activity } from "../notices/activity";
import { announce } from "../notices/announce";
import { type Cause, findLoadFailure } from "../notices/load-failure";
import { recordCheck } from "../progress/history";
import { load, passedAnswers, recordPass, save } from "../progress/storage";
import { fromBase64 } from "../python/base64";
import { isAboutMemory } from "../python/out-of-memory";
import * as pool from "../python/pool";
import type { Failure, Job, Request, RunEvent, Slowness } from "../python/protocol";
import type { Status } from "../status";
import { recall, remember, remembersAnything } from "./memory";
import { slowTitle, slowWords } from "./slow-card";

export type State = "loading" | "running" | "done" | "error" | "stopped";

/** What a run shows: Python's events, and two of the page's own. */
export type Shown =
  RunEvent | { type: "load-failure"; text: string; cause: Cause } | ({ type: "saved" } & Saved);

export interface View {
  show(item: Shown): void;
  /** The run's state or status has changed. */
  update(): void;
  /** Resolves when all that was shown is on the page. */
  settle(): Promise<void>;
  ended(): void;
}

/** Makes a cell check an exercise that is not its own. A pass there is not the learner's version. */
export interface Practice {
  exercise: string;
  /** What to show in place of each event, or undefined to withhold it. */
  filter?(event: RunEvent): RunEvent | undefined;
}

export interface Order
  extends Pick<Request, "action" | "cell" | "code" | "controls" | "above" | "inherits" | "shapes"> {
  /** The names of the pretrained models to fetch first. */
  models: string[];
  /** The passed exercises for which this run uses the reference. */
  setAside: string[];
  practice?: Practice;
  /** Called as it ends, also if its page has been left. */
  keep?(run: Run, state: State): Promise<unknown>;
  /** What to call the cell on other pages, and its address. */
  name: string;
  href: string;
}

/** What an order calls the widget `root` on other pages, as in "Cell x, in “Masks”", and its address. */
export function placeOf(name: string, root: HTMLElement): Pick<Order, "name" | "href"> {
  const pageTitle = document.querySelector(".md-content h1")?.textContent?.replace("¶", "");
  return { name: `${name}, in “${pageTitle}”`, href: `${location.pathname}#${root.id}` };
}

export const STOPPED: Shown = { type: "notice", text: "Stopped. Your code is kept." };

/** How long Python may work on a Check with no verdict, before the status speaks of loops. */
const LONG_CHECK_MS = 4000;
const LONG_CHECK =
  "Still checking. Your code may have a loop that never ends. Press Stop, and look at what should end each loop.";

/** Of the items that have the same slot, the log keeps only the last. */
function slotOf(item: Shown): string | undefined {
  if (item.type === "plot" && item.live) return `plot ${item.plot.title}`;
  if (item.type === "saved") return `file ${item.wanted}`;
  return item.type === "slow" ? item.type : undefined;
}

function whereIs({ line, above }: Failure): string {
  if (above) return ` in cell ${above.cell}, at line ${above.line}`;
  return line ? ` at line ${line}` : "";
}

const latest = new Map<string, Run>();

/** It lasts until the cell runs again or the site is reloaded. */
export const latestRun = (cell: string) => latest.get(cell);

/** So that the cell is next mounted with no output. */
export function forgetRun(cell: string): void {
  latest.get(cell)?.stop();
  latest.delete(cell);
}

export const isAnyRunning = () => [...latest.values()].some((run) => run.state === "running");

/** A run that took less time than this is as good as kept: Run brings its output back. */
const QUICK_RUN_MS = 3000;

/** Whether a load of the page would end a run, or lose what one has taken long to make. */
export const isAnyWorthKeeping = () =>
  remembersAnything() || [...latest.values()].some((run) => run.busy || run.wasCostly);

export class Run {
  state: State = "loading";
  status: Status = "Starting Python…";
  readonly startedAt = Date.now();
  readonly log: Shown[] = [];
  /** Whether it ran for long, or fetched a model that the browser could not store. */
  wasCostly = false;
  private runningSince = Infinity;
  private readonly stopping = new AbortController();
  private view?: View;
  private activity?: Activity;
  /** The status once the run has ended, which is also what a screen reader hears. */
  private headline = "";
  private files?: RunFiles;
  private longCheck = 0;

  constructor(readonly order: Order) {
    latest.set(order.cell, this);
  }

  get busy(): boolean {
    return this.state === "loading" || this.state === "running";
  }

  /** Whether it has passed an exercise or saved a file. */
  get hasMadeSomething(): boolean {
    return Boolean(this.find("saved") || this.find("verdict")?.passed);
  }

  /** The first item of this type that it has shown. */
  find<Type extends Shown["type"]>(type: Type): Extract<Shown, { type: Type }> | undefined {
    return this.log.find((item): item is Extract<Shown, { type: Type }> => item.type === type);
  }

  /** Show all so far in `view`, and then whatever follows. */
  attach(view: View): void {
    this.activity?.remove();
    this.activity = undefined;
    this.view = view;
    for (const item of this.log) view.show(item);
    view.update();
  }

  detach(): void {
    this.view = undefined;
    if (!this.busy || this.stopping.signal.aborted) return;
    this.activity = new Activity(this.order.name, this.order.href, () => this.stop());
    this.activity.show(this.status);
    const slowness = this.find("slow");
    if (slowness) this.activity.note(slowTitle(slowness));
  }

  stop(): void {
    this.stopping.abort();
  }

  async start(): Promise<void> {
    const state = await this.execute();
    this.wasCostly ||= Date.now() - this.runningSince > QUICK_RUN_MS;
    clearTimeout(this.longCheck);
    await this.files?.settle();
    const { cell, practice } = this.order;
    recordCheck(practice?.exercise ?? cell, this.log, practice && cell);
    if (this.find("import-failed"))
      await this.showLoadFailure("A part of Python could not be loaded.");
    await Promise.all([this.view?.settle(), this.order.keep?.(this, state)]);
    this.enter(state, this.headline || (state === "done" ? "Done." : "The run failed."));
    this.activity?.end(this.status);
    this.view?.ended();
  }

  /** Resolves to whether Python ended without an error. A chat's reply takes many requests. */
  protected carryOut(job: Job, observer: pool.Observer, signal: AbortSignal): Promise<boolean> {
    return pool.run(job, observer, signal);
  }

  protected expectModel(name: string): void {
    pool.expectModel(name);
  }

  protected enter(state: State, status: Status): void {
    this.state = state;
    this.status = status;
    this.activity?.show(status);
    this.view?.update();
  }

  private get sharesMemoryWith(): string[] {
    const { inherits, above = [] } = this.order;
    return inherits ? above.map(({ id }) => id) : [];
  }

  private async execute(): Promise<State> {
    const { action, cell, code, controls, above, inherits, shapes, setAside, practice } =
      this.order;
    const memory = Object.assign({}, ...this.sharesMemoryWith.map(recall), recall(cell));
    const work = { answers: passedAnswers(), set_aside: setAside, memory, inherits };
    const job: Job = {
      request: { action, cell: practice?.exercise ?? cell, code, controls, above, shapes, ...work },
    };
    const { signal } = this.stopping;
    const downloading = (label: string, done: number, total: number) =>
      this.enter("loading", { label, done, total, bytes: true });
    const observer: pool.Observer = {
      onWaiting: () => this.enter("loading", "Waiting for another cell to finish or be stopped…"),
      onLoading: (done, total) =>
        downloading(done < total ? "Loading Python" : "Starting Python", done, total),
      onStart: (files) => {
        this.runningSince = Date.now();
        this.files = new RunFiles(files, (saved) => this.show({ type: "saved", ...saved }));
        this.enter("running", action === "check" ? "Checking…" : "Running…");
        if (action === "check")
          this.longCheck = window.setTimeout(
            () => this.enter("running", LONG_CHECK),
            LONG_CHECK_MS,
          );
      },
      onEvent: (event) => {
        const kept = practice?.filter ? practice.filter(event) : event;
        if (kept) this.receive(kept);
      },
    };
    let needed = "The model";
    try {
      for (const name of this.order.models) {
        this.expectModel(name);
        const watcher: Watcher = {
          onProgress: (status) => this.enter("loading", status),
          onNotStored: (why) => {
            this.wasCostly = true;
            this.show({ type: "notice", text: notStoredMessage(name, why) });
          },
        };
        job.models = { ...job.models, [name]: await modelFile(name, watcher, signal) };
      }
      needed = "Python";
      return (await this.carryOut(job, observer, signal)) ? "done" : "error";
    } catch (error) {
      if (signal.aborted) {
        this.headline = "Stopped.";
        this.show(STOPPED);
        return "stopped";
      }
      if (error instanceof ModelMissing) {
        this.receive({ type: "model-needed", model: error.model });
        return "error";
      }
      this.headline = "Loading failed.";
      await this.showLoadFailure(`${needed} could not be loaded: ${messageOf(error)}.`);
      return "error";
    }
  }

  private async showLoadFailure(text: string): Promise<void> {
    const cause = isAboutMemory(text) ? "memory" : await findLoadFailure();
    this.show({ type: "load-failure", text, cause });
  }

  private receive(event: RunEvent): void {
    const { cell, code, practice } = this.order;
    if (event.type === "progress") this.enter("running", event);
    else if (event.type === "remember") {
      const owner = this.sharesMemoryWith.find((id) => id === event.cell) ?? cell;
      remember(owner, event.key, event.value);
    } else if (event.type === "delete") this.files?.delete(event.name);
    else if (event.type === "save")
      this.files?.save(event.name, new Blob([fromBase64(event.base64)]));
    else if (event.type === "numbered") {
      const last = Math.max(event.number, load("counter", event.stem)?.last ?? 0);
      save("counter", event.stem, { last });
    } else if (event.type === "verdict" || event.type === "diagnosis") {
      this.headline = event.passed ? "Passed." : `Not yet: ${event.title}.`;
      if (event.passed && !practice) recordPass(cell, code);
      this.show(event);
      clearTimeout(this.longCheck);
      this.enter("running", this.headline);
    } else {
      if (event.type === "slow") this.tellOf(event);
      if (event.type === "model-needed") this.headline = "It needs a model.";
      if (event.type === "error")
        this.headline = `${event.summary.split(":")[0]?.slice(0, 60)}${whereIs(event)}.`;
      this.show(event);
    }
  }

  /** A screen reader hears it once, on whichever page the learner is. */
  private tellOf(slowness: Slowness): void {
    if (!this.find("slow")) announce(slowWords(slowness));
    this.activity?.note(slowTitle(slowness));
  }

  private show(item: Shown): void {
    const slot = slotOf(item);
    const earlier = slot ? this.log.findIndex((each) => slotOf(each) === slot) : -1;
    if (earlier < 0) this.log.push(item);
    else this.log[earlier] = item;
    this.view?.show(item);
  }
}

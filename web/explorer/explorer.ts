/** The explorer: its sentence and buttons, its Run, and the flow of parts into its views. */

import { models } from "../assets/manifest";
import { mountModelNotes } from "../assets/model-notes";
import { hasModel, modelStatus } from "../assets/models";
import type { Offers } from "../cell/cards";
import { Output } from "../cell/output";
import { latestRun, placeOf, type Shown, STOPPED, type View } from "../cell/run";
import { all, megabytes, one } from "../dom";
import { announce } from "../notices/announce";
import { showStatus } from "../status";
import { type Experiment, keyOf } from "./experiment";
import { Fetcher } from "./fetcher";
import { ModelMenu } from "./model-menu";
import { outcome } from "./next";
import { percent } from "./numbers";
import { exampleOf, Opener } from "./opener";
import { mountPassingOn } from "./passing-on";
import { Exploration, type Result } from "./result";
import { ResultsView } from "./results-view";
import { type Controller, fitted, type Scene, type Selection, START } from "./selection";
import { ID, State } from "./state";
import { mountTour } from "./tour";

let lastState: State | undefined;

/** Before any download. Python checks these again, and counts the tokens. */
function whyRefused(sentence: string, most: number): string {
  if (!sentence) return "The sentence is empty. Type a few words.";
  const isLong = [...sentence].length > most;
  return isLong ? `The sentence has over ${most.toLocaleString("en")} characters. Shorten it.` : "";
}

export class Explorer implements View, Controller {
  private readonly state: State;
  private readonly field: HTMLInputElement;
  private readonly chat: HTMLInputElement;
  private readonly opener: Opener;
  private readonly menu: ModelMenu;
  private readonly output: Output;
  private readonly fetcher = new Fetcher({
    show: (item) => this.show(item),
    update: () => this.showProgress(),
  });
  private readonly view: ResultsView;
  private run = latestRun(ID) as Exploration | undefined;
  private isCatchingUp = false;
  private isRunWanted = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly leaving: AbortSignal,
  ) {
    this.field = one(root, "[data-sentence]");
    this.chat = one(root, '[name="chat"]');
    lastState ??= new State(exampleOf(one(root, "[data-example]")));
    this.state = lastState;
    this.opener = new Opener(root, this.state, () => this.render(), leaving);
    this.menu = new ModelMenu(
      one(root, '[name="Model"]'),
      (choice) => this.edit({ ...choice, drawn: [] }),
      leaving,
    );
    const offers: Offers = {
      retry: (...exercises) => this.start(exercises),
      speedUp: (exercises) => this.start(exercises),
      isSetAside: (exercise) => this.run?.order.setAside.includes(exercise) ?? false,
      fetchModel: () => this.start(),
    };
    this.output = new Output(one(root, "[data-output]"), offers, false);
    this.view = new ResultsView(root, this, this.fetcher, leaving);
    mountPassingOn(root, this.state);
    mountTour(
      root,
      () => this.opener.openExample(0),
      (selection) => this.select(selection),
    );
    this.listen();
    if (this.field.value !== this.field.defaultValue) this.type(); // before this script came
    this.opener.openLink();
    this.run?.attach(this);
    this.render();
    this.opener.showRecording();
  }

  select(change: Partial<Selection>): void {
    this.state.selection = { ...this.state.selection, ...change };
    this.render();
  }

  edit(change: Partial<Experiment>): void {
    this.state.edit(change);
    this.followDraft();
  }

  show(item: Shown): void {
    if (item !== STOPPED) this.output.show(item);
  }

  update(): void {
    const { run, state } = this;
    const isOfDraft = run && keyOf(run.result.experiment) === keyOf(state.draft);
    if (isOfDraft && run.result.get(["overview"]) && state.result !== run.result)
      state.present(run.result);
    this.render();
  }

  private showProgress(): void {
    const { root, run, state, fetcher } = this;
    const isBusy = run?.busy ?? false;
    root.dataset.state = run?.state ?? "idle";
    root.toggleAttribute("data-stale", state.isStale);
    const isOff = {
      run: isBusy,
      stop: !isBusy && !fetcher.busy,
      undo: !state.canUndo,
      draw: isBusy || state.isStale,
      code: state.isStale,
    };
    // aria-disabled, because a disabled button would drop the keyboard's focus.
    for (const [name, off] of Object.entries(isOff))
      this.button(name).setAttribute("aria-disabled", String(off));
    showStatus(one(root, ".cell-status"), fetcher.status || (run?.status ?? ""));
    showStatus(one(root, "[data-outcome]"), run?.busy ? run.status : this.whatIsShown());
    this.button("apply").hidden = isBusy || !state.result || !state.isStale;
  }

  settle(): Promise<void> {
    return this.output.settle();
  }

  ended(): void {
    const { run, root } = this;
    root.dataset.runs = String(Number(root.dataset.runs) + 1);
    if (this.isRunWanted && run?.state !== "stopped" && this.state.isStale) this.start();
    else if (run?.state === "done") announce(outcome(run.result));
  }

  private button(action: string): HTMLElement {
    return one(this.root, `[data-action="${action}"]`);
  }

  private listen(): void {
    const { root, field, leaving } = this;
    const actions = {
      run: () => this.start(),
      apply: () => {
        this.button("undo").focus({ preventScroll: true }); // this button is about to go
        this.start();
      },
      stop: () => this.stop(),
      draw: () => this.draw(),
      undo: () => {
        this.state.undo();
        this.followDraft();
      },
    };
    for (const [name, action] of Object.entries(actions))
      this.button(name).addEventListener(
        "click",
        () => this.button(name).ariaDisabled === "true" || action(),
      );
    for (const each of all(root, "button")) each.removeAttribute("disabled");
    field.addEventListener("input", () => this.type());
    field.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) this.button("run").click();
    });
    this.chat.addEventListener("change", () => this.edit({ chat: this.chat.checked, drawn: [] }));
    leaving.addEventListener("abort", () => this.run?.detach());
  }

  private type(): void {
    this.state.type(this.field.value);
    this.opener.forgetLink();
    this.render();
  }

  /** After a button has changed the draft. Only Run itself may ask for a model's download. */
  private followDraft(): void {
    const { draft, isStale } = this.state;
    this.opener.forgetLink();
    this.render();
    if (this.run?.busy) this.isRunWanted = true;
    else if (isStale && (!draft.model || hasModel(draft.model))) this.start();
    else this.opener.showRecording();
  }

  private start(setAside: string[] = []): void {
    const { root, state } = this;
    const { model, sentence } = state.draft;
    if (this.run?.busy) return;
    const refusal = whyRefused(sentence, Number(root.dataset.maxCharacters));
    this.opener.say(refusal);
    if (refusal) return;
    this.isRunWanted = false;
    this.output.clear();
    this.run?.detach();
    const { selection = START, result } = state.result ? this.sceneOf(state.result) : {};
    const isSameText =
      result &&
      keyOf({ ...result.experiment, changes: [] }) === keyOf({ ...state.draft, changes: [] });
    const order = { action: "explore", cell: ID, code: "", controls: {} } as const;
    const needed = {
      models: Object.hasOwn(models, model) ? [model] : [],
      setAside: [...(setAside.length ? (this.run?.order.setAside ?? []) : []), ...setAside],
    };
    this.run = new Exploration(
      { ...order, ...needed, ...placeOf("The explorer", root) },
      state.draft,
      [
        ["stage", selection.stage],
        ["token", (isSameText ? selection : START).token],
      ],
    );
    this.run.attach(this);
    this.run.start();
  }

  private stop(): void {
    this.run?.stop();
    this.fetcher.stop();
  }

  private async draw(): Promise<void> {
    const { result, draft } = this.state;
    const note = one(this.root, "[data-draw-note]");
    if (!result) return;
    const { tokens, limit } = result.overview;
    if (tokens.length >= limit)
      return note.replaceChildren(`The text has ${limit} tokens, which is the limit.`);
    if (!result.job)
      return note.replaceChildren(
        "This is a recording. Press Run first, since going on takes the model.",
      );
    const seed = Math.floor(Math.random() * 2 ** 31);
    const drawn = await this.fetcher.get(result, ["draw", ...this.view.next.sampling, seed]);
    if (!drawn || this.state.draft !== draft || this.leaving.aborted) return;
    note.replaceChildren(`It drew ${drawn.label}, which had a chance of ${percent(drawn.chance)}.`);
    this.edit({ drawn: [...draft.drawn, drawn.id] });
  }

  private whatIsShown(): string {
    const { result, isStale } = this.state;
    if (!result) return "";
    const failed =
      this.run?.state === "error"
        ? "The last run failed: see the message under the sentence. "
        : "";
    if (isStale) return `${failed}The picture does not show this experiment yet.`;
    return `${outcome(result)}${result.job ? "" : " This is a recording of the real model."}`;
  }

  private render(): void {
    if (this.leaving.aborted) return;
    const { state, field, chat } = this;
    const { draft, result } = state;
    if (field.value !== draft.sentence) field.value = draft.sentence;
    Object.assign(chat, { checked: draft.chat, disabled: !draft.model });
    this.menu.show(draft);
    this.showModel(draft.model);
    if (result) this.view.show(this.sceneOf(result));
    this.showProgress();
    this.catchUp();
  }

  private sceneOf(result: Result): Scene {
    const { draft, selection } = this.state;
    return { result, draft, selection: fitted(selection, result) };
  }

  /** The note, and the button that applies a change, both say what would be downloaded. */
  private async showModel(model: string): Promise<void> {
    const [note, apply] = [one(this.root, "[data-model-note]"), this.button("apply")];
    note.hidden = !Object.hasOwn(models, model);
    if (!note.hidden && note.dataset.modelNote !== model) {
      note.dataset.modelNote = model;
      mountModelNotes(this.root, this.leaving);
    }
    const isFree = note.hidden || hasModel(model) || !this.state.isStale;
    const needed = isFree ? 0 : (await modelStatus(model)).needed;
    apply.textContent = needed
      ? `Download the model (${megabytes(needed)}) and show it`
      : "Show it";
  }

  /** One part at a time, and only those that are still wanted when their turn comes. */
  private async catchUp(): Promise<void> {
    const { result } = this.state;
    if (!result || this.isCatchingUp) return;
    const missing = this.view.needs(this.sceneOf(result)).find((part) => !result.get(part));
    this.root.toggleAttribute("data-incomplete", Boolean(missing));
    if (!missing || (this.run?.busy && this.run.result === result)) return;
    this.isCatchingUp = true;
    const content = await this.fetcher.get(result, missing);
    this.isCatchingUp = false;
    if (content || this.state.result !== result) this.render();
    else this.showProgress();
  }
}

/** The explorer: its sentence and buttons, and the flow of parts into its views. */

import { all, one } from "../dom";
import { showStatus } from "../status";
import { showDownload } from "./download-note";
import type { Experiment } from "./experiment";
import { Fetcher } from "./fetcher";
import { ModelMenu } from "./model-menu";
import { outcome } from "./next";
import { exampleOf, Opener } from "./opener";
import { mountPassingOn } from "./passing-on";
import type { Result } from "./result";
import { ResultsView } from "./results-view";
import { Runs } from "./runs";
import { type Controller, fitted, type Scene, type Selection } from "./selection";
import { State } from "./state";
import { Tour } from "./tour";

let lastState: State | undefined;

export class Explorer implements Controller {
  private readonly state: State;
  private readonly field: HTMLInputElement;
  private readonly chat: HTMLInputElement;
  private readonly opener: Opener;
  private readonly menu: ModelMenu;
  private readonly runs: Runs;
  private readonly tour: Tour;
  private readonly fetcher = new Fetcher({
    show: (item) => this.runs.show(item),
    update: () => this.showProgress(),
  });
  private readonly view: ResultsView;
  private shownDraft: Experiment;
  private isCatchingUp = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly leaving: AbortSignal,
  ) {
    this.field = one(root, "[data-sentence]");
    this.chat = one(root, '[name="chat"]');
    lastState ??= new State(exampleOf(one(root, "[data-example]")));
    this.state = lastState;
    this.shownDraft = this.state.draft;
    this.opener = new Opener(root, this.state, () => this.render(), leaving);
    this.menu = new ModelMenu(
      one(root, '[name="Model"]'),
      (choice) => {
        // Another model has other blocks and heads, but an adapter leaves them as they are.
        const { model, changes } = this.state.draft;
        this.edit({
          ...choice,
          drawn: [],
          changes: model && model === choice.model ? changes : [],
        });
      },
      leaving,
    );
    const listener = { update: () => this.render(), say: (text: string) => this.opener.say(text) };
    this.runs = new Runs(root, this.state, listener, leaving);
    this.view = new ResultsView(root, this, this.fetcher, leaving);
    mountPassingOn(root, this.state);
    this.tour = new Tour(
      root,
      () => this.opener.openExample(0),
      (selection) => this.select(selection),
    );
    this.listen();
    if (this.field.value !== this.field.defaultValue) this.type(); // before this script came
    this.opener.openLink();
    this.runs.resume();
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

  private showProgress(): void {
    const { root, runs, state, fetcher } = this;
    const isBusy = runs.busy;
    root.dataset.state = runs.latest?.state ?? "idle";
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
    showStatus(one(root, ".cell-status"), fetcher.status || runs.status);
    showStatus(one(root, "[data-outcome]"), isBusy ? runs.status : this.whatIsShown());
    this.button("apply").hidden = isBusy || !state.result || !state.isStale;
  }

  private button(action: string): HTMLElement {
    return one(this.root, `[data-action="${action}"]`);
  }

  private listen(): void {
    const { root, field, runs } = this;
    const actions = {
      run: () => runs.start(),
      apply: () => {
        this.button("undo").focus({ preventScroll: true }); // this button is about to go
        runs.start();
      },
      stop: () => {
        runs.latest?.stop();
        this.fetcher.stop();
      },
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
      if (key === "Enter" && !isComposing) runs.start();
    });
    this.chat.addEventListener("change", () => this.edit({ chat: this.chat.checked, drawn: [] }));
  }

  private type(): void {
    this.state.type(this.field.value);
    this.opener.forgetLink();
    this.render();
  }

  /** After a button has changed the draft. */
  private followDraft(): void {
    this.opener.forgetLink();
    this.render();
    this.runs.follow();
    if (!this.runs.busy) this.opener.showRecording();
  }

  private async draw(): Promise<void> {
    const { result, draft } = this.state;
    const { next } = this.view;
    const drawn = result && (await next.draw(result));
    if (!drawn || this.state.draft !== draft || this.leaving.aborted) return;
    this.edit({ drawn: [...draft.drawn, drawn.id] });
    next.tellOf(drawn);
  }

  private whatIsShown(): string {
    const { result, isStale } = this.state;
    if (!result) return "";
    const failed =
      this.runs.latest?.state === "error"
        ? "The last run failed: see the message under the sentence. "
        : "";
    if (isStale) return `${failed}The picture does not show this experiment yet.`;
    return `${outcome(result)}${result.job ? "" : " This is a recording of the real model."}`;
  }

  private render(): void {
    if (this.leaving.aborted) return;
    const { state, field, chat } = this;
    const { draft, result } = state;
    if (draft !== this.shownDraft) {
      this.shownDraft = draft;
      this.runs.dismiss();
      this.view.next.say("");
    }
    if (field.value !== draft.sentence) field.value = draft.sentence;
    Object.assign(chat, { checked: draft.chat && !!draft.model, disabled: !draft.model });
    this.menu.show(draft);
    showDownload(this.root, state, this.leaving);
    if (result) this.view.show(this.sceneOf(result));
    this.showProgress();
    this.catchUp();
    if (!state.isStale && !this.root.hasAttribute("data-incomplete")) this.tour.point();
  }

  private sceneOf(result: Result): Scene {
    const { draft, selection } = this.state;
    return { result, draft, selection: fitted(selection, result) };
  }

  /** One part at a time, and only those that are still wanted when their turn comes. */
  private async catchUp(): Promise<void> {
    const { result } = this.state;
    if (!result || this.isCatchingUp) return;
    const missing = this.view.needs(this.sceneOf(result)).find((part) => !result.get(part));
    this.root.toggleAttribute("data-incomplete", Boolean(missing));
    if (!missing || (this.runs.busy && this.runs.latest?.result === result)) return;
    this.isCatchingUp = true;
    const content = await this.fetcher.get(result, missing);
    this.isCatchingUp = false;
    if (content || this.state.result !== result) this.render();
    else this.showProgress();
  }
}

/** Experiments that come from elsewhere: the examples, with their recordings, and links. */

import { all, one } from "../dom";
import { messageOf } from "../errors";
import { BUILT } from "../site";
import { described, type Experiment, experimentIn, fragmentOf, keyOf } from "./experiment";
import { Result } from "./result";
import { START, selectionIn } from "./selection";
import type { State } from "./state";

export const exampleOf = (button: HTMLElement): Experiment =>
  JSON.parse(button.dataset.example ?? "");

export class Opener {
  private readonly examples: HTMLElement[];

  constructor(
    private readonly root: HTMLElement,
    private readonly state: State,
    private readonly onChange: () => void,
    private readonly leaving: AbortSignal,
  ) {
    this.examples = all(root, "[data-example]");
    for (const [index, each] of this.examples.entries())
      each.addEventListener("click", () => this.openExample(index));
    addEventListener(
      "hashchange",
      () => {
        this.openLink();
        this.showRecording();
      },
      { signal: leaving },
    );
  }

  say(text: string): void {
    if (!this.leaving.aborted) one(this.root, "[data-notice]").textContent = text;
  }

  openLink(): void {
    const { state } = this;
    try {
      const experiment = experimentIn(location.href);
      if (!experiment) return;
      state.open(experiment);
      state.selection = { ...START, ...selectionIn(Object.fromEntries(fragmentOf(location.href))) };
      const changes = experiment.changes.map((change) => `${described(change)}. `).join("");
      const words = `This experiment came from a link. ${changes}It holds no code, and nothing runs until you press Run.`;
      this.say(state.isStale ? words : "");
    } catch (error) {
      this.say(messageOf(error));
    }
    this.onChange();
  }

  /** Once the draft is another. Or a reload would bring the link's experiment back in its place. */
  forgetLink(): void {
    if (fragmentOf(location.href).has("v"))
      history.replaceState(history.state, "", location.pathname);
    this.say("");
  }

  async openExample(index: number): Promise<void> {
    const button = this.examples[index];
    if (!button) return;
    this.state.open(exampleOf(button));
    this.forgetLink();
    this.onChange();
    await this.showRecording();
  }

  /** That of the draft, if it is an example. With no picture at all, any is better than none. */
  async showRecording(): Promise<void> {
    const { state, examples } = this;
    const button =
      examples.find((each) => exampleOf(each).sentence === state.draft.sentence) ?? examples[0];
    if (!button) return;
    const isWanted = () =>
      !state.result || (state.isStale && keyOf(exampleOf(button)) === keyOf(state.draft));
    if (!isWanted()) return;
    try {
      const result = await Result.recorded(new URL(button.dataset.recording ?? "", BUILT));
      if (isWanted()) state.result = result;
    } catch (error) {
      this.say(
        `The recorded example could not be loaded: ${messageOf(error)}. Press it to try again.`,
      );
    }
    this.onChange();
  }
}

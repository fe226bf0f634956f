/** All that shows a result: the picture, its selectors, the next token and the steps. */

import { usedView } from "../cell/cards";
import { bdi, one, renew } from "../dom";
import { Changes } from "./changes";
import type { Fetcher } from "./fetcher";
import type { Place } from "./geometry";
import { inWords } from "./in-words";
import { NextTokens } from "./next";
import type { Part } from "./parts";
import { Picture } from "./picture";
import type { Controller, Scene } from "./selection";
import { Selectors } from "./selectors";
import { Steps } from "./steps";

export class ResultsView {
  readonly next: NextTokens;
  private readonly picture: HTMLElement;
  private readonly words: HTMLDetailsElement;
  private readonly views: { show(scene: Scene): void }[];
  private scene?: Scene;
  private width = 0;
  private drawn?: Picture;
  private drawnKey = "";

  constructor(
    private readonly root: HTMLElement,
    controller: Controller,
    fetcher: Fetcher,
    leaving: AbortSignal,
  ) {
    this.picture = one(root, "[data-picture]");
    this.words = one(root, "[data-in-words]");
    this.next = new NextTokens(root, fetcher, () => controller.select({}));
    this.views = [
      new Selectors(root, controller),
      new Changes(root, controller),
      new Steps(root, fetcher),
    ];
    const pointOf = ({ clientX, clientY }: MouseEvent) => {
      const { left, top } = this.picture.getBoundingClientRect();
      return [clientX - left, clientY - top] as const;
    };
    this.picture.addEventListener("click", (event) =>
      controller.select(this.drawn?.geometry.at(...pointOf(event)) ?? {}),
    );
    this.picture.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse") this.read(this.drawn?.geometry.at(...pointOf(event)));
    });
    this.picture.addEventListener("pointerleave", () => this.read());
    this.words.addEventListener("toggle", () => this.drawPicture());
    const resizing = new ResizeObserver(() => {
      this.width = this.picture.clientWidth;
      this.drawPicture();
    });
    resizing.observe(this.picture);
    leaving.addEventListener("abort", () => resizing.disconnect());
  }

  /** The parts that the scene needs, the quickest first. */
  needs({ selection }: Scene): Part[] {
    const chances: Part[] = this.next.isSampled ? [["chances", ...this.next.sampling]] : [];
    return [...chances, ["stage", selection.stage], ["token", selection.token]];
  }

  show(scene: Scene): void {
    const { root } = this;
    const { result } = scene;
    this.scene = scene;
    one(root, "[data-results]").hidden = false;
    this.width ||= this.picture.clientWidth;
    this.drawPicture();
    this.next.show(result);
    for (const view of this.views) view.show(scene);
    const { sentence } = result.experiment;
    const isOther = sentence !== scene.draft.sentence;
    renew(one(root, "[data-shown]"), [sentence, isOther], () =>
      isOther
        ? ["This picture is still that of “", bdi(sentence), "”."]
        : ["This picture does not have the latest change yet."],
    );
    const { title, sizes } = result.overview.layout;
    renew(one(root, "[data-sizes]"), [title, sizes], () => [`${title}: ${sizes}`]);
    renew(one(root, "[data-used]"), result.used, () => (result.job ? [usedView(result.used)] : []));
  }

  /** Say what is at a place of the picture, or else at the selection. */
  private read(place: Place | undefined = this.drawn?.scene.selection): void {
    const words = (place && this.drawn?.wordsAt(place)) ?? "";
    renew(one(this.root, "[data-reading]"), words, () => [words]);
  }

  private drawPicture(): void {
    if (!this.scene || !this.width) return;
    // The last picture stays for the moment that its heads and guesses take, so that none flickers.
    const isWhole = this.scene.result.get(["token", this.scene.selection.token]);
    this.picture.setAttribute("aria-busy", String(!isWhole));
    if (!isWhole && this.drawn) return;
    const key = JSON.stringify([this.scene.selection, this.width, this.words.open]);
    if (isWhole && this.drawn?.scene.result === this.scene.result && key === this.drawnKey) return;
    this.drawnKey = isWhole ? key : "";
    this.drawn = new Picture(this.scene, this.width);
    this.picture.innerHTML = this.drawn.html; // which has every string escaped
    this.read();
    one(this.words, "div").replaceChildren(this.words.open ? inWords(this.scene) : "");
  }
}

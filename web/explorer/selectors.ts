/** The controls that select a token, a stage, a sublayer and a head, and that find heads by a measure. */

import { all, bdi, button, h, one, renew } from "../dom";
import { range, rowOf, written } from "./numbers";
import {
  type Controller,
  isBlock,
  type Scene,
  type Selection,
  stageName,
  withHeads,
} from "./selection";

const HIGHEST = 4;

export class Selectors {
  private readonly slider: HTMLInputElement;
  private readonly measures: HTMLSelectElement;

  constructor(
    private readonly root: HTMLElement,
    private readonly controller: Controller,
  ) {
    this.slider = one(root, '[name="stage"]');
    this.measures = one(root, '[name="measure"]');
    one(root, "[data-results]").addEventListener("input", ({ target }) => {
      const { name, value, dataset } = target as HTMLInputElement;
      if ("selects" in dataset) controller.select({ [name]: Number(value) });
    });
  }

  show(scene: Scene): void {
    const { result, selection } = scene;
    const { layout, tokens } = result.overview;
    const inBlock = isBlock(selection.stage, layout);
    const firstDrawn = tokens.length - result.experiment.drawn.length;
    const tabs = [...layout.sublayers, ...layout.after_block.slice(0, 1)].map(({ title }) => title);
    const heads = range(withHeads(layout)?.heads ?? 0).map(String);
    this.radios(
      "token",
      selection,
      tokens.map(({ label }) => label),
      true,
      firstDrawn,
    );
    this.radios("tab", selection, tabs, inBlock);
    this.radios(
      "head",
      selection,
      heads,
      inBlock && Boolean(layout.sublayers[selection.tab]?.heads),
    );

    this.showAttention(scene);

    const name = stageName(selection.stage, layout);
    Object.assign(this.slider, { max: layout.blocks, value: selection.stage });
    this.slider.setAttribute("aria-valuetext", name);
    one(this.root, "[data-stage-name]").textContent = name;
    if (!result.get(["token", selection.token])) return; // as in the picture, the last heads stay
    renew(this.measures, layout.measures, () =>
      layout.measures.map(({ title }, i) => h("option", { value: `${i}` }, title)),
    );
    this.measures.value = `${selection.measure}`;
    one(this.root, "[data-measure]").textContent = layout.measures[selection.measure]?.about ?? "";
    this.showHighest(scene);
  }

  private radios(
    name: keyof Selection,
    selection: Selection,
    labels: string[],
    isOn: boolean,
    firstDrawn = labels.length,
  ): void {
    const holder = one(this.root, `[data-radios="${name}"]`);
    renew(holder, [labels, firstDrawn], () =>
      labels.map((label, i) =>
        h(
          "label",
          i < firstDrawn ? {} : { "data-drawn": "", title: "This token was drawn" },
          h("input", { type: "radio", name, value: `${i}`, "data-selects": "" }),
          bdi(label),
        ),
      ),
    );
    holder.closest("fieldset")?.toggleAttribute("disabled", !isOn);
    one<HTMLInputElement>(holder, `[value="${selection[name]}"]`).checked = true;
  }

  private showAttention({ result, selection: { stage, tab, head, token } }: Scene): void {
    const step = result.overview.layout.sublayers[tab]?.steps.find(({ view }) => view === "links");
    const [point = ""] = Object.values(step?.rows ?? {});
    const grid = result.get(["stage", stage])?.[point]?.first;
    const weights = grid ? rowOf(grid, head, token) : [];
    for (const [i, label] of all(this.root, '[data-radios="token"] label').entries())
      label.style.setProperty("--weight", `${weights[i] ?? 0}`);
  }

  private showHighest({ result, selection }: Scene): void {
    const { layout } = result.overview;
    const atToken = result.get(["token", selection.token]);
    if (!atToken) return;
    const tab = layout.sublayers.findIndex(({ heads }) => heads);
    const highest = range(layout.blocks)
      .flatMap((stage) =>
        rowOf(atToken.heads, selection.measure, stage).map((score, head) => ({
          stage,
          head,
          score,
        })),
      )
      .filter(({ score }) => score >= 0.005)
      .sort((a, b) => b.score - a.score)
      .slice(0, HIGHEST);
    renew(one(this.root, "[data-highest]"), highest, () =>
      highest.length
        ? highest.map(({ stage, head, score }) =>
            button(`Block ${stage}, head ${head}: ${written(score)}`, () =>
              this.controller.select({ stage, tab, head }),
            ),
          )
        : ["No head scores above 0 at this token."],
    );
  }
}

/** The whole model, for one token: the residual stream, with attention above it and the rest below. */

import { Markup, round, tag } from "../markup";
import { described } from "./experiment";
import { percent, range, rowOf, written } from "./numbers";
import type { AtToken, Sublayer } from "./parts";
import { isBlock, type Scene, withHeads } from "./selection";

const [HEADS_TOP, HEADS_END, SPINE, BOX_TOP, BOX_END, LENS, HEIGHT] = [
  18, 126, 184, 242, 254, 264, 336,
];
const [SPINE_WIDTH, WIDEST_ARROW, WIDEST_COLUMN] = [34, 30, 150];
const LETTER = 6.6;

const title = (text: string) => tag("title", {}, text);
const tint = (colour: string) => `--colour: var(--${colour})`;
const clipped = (label: string) =>
  [...label].length > 10 ? `${[...label].slice(0, 9).join("")}…` : label;

export class Picture {
  private readonly blocks: number;
  private readonly sublayers: Sublayer[];
  private readonly atToken?: AtToken;
  /** By block and sublayer. */
  private readonly updates: number[][];
  private readonly streams: number[][];
  private readonly scores: number[][];
  private readonly largest: { update: number; stream: number; score: number };
  /** The widths of the labels at the left, of the box at each end, and of a block. */
  private readonly labels: number;
  private readonly end: number;
  private readonly column: number;

  constructor(
    private readonly scene: Scene,
    private readonly width: number,
  ) {
    const { layout, updates, streams } = scene.result.overview;
    const { token, measure } = scene.selection;
    ({ blocks: this.blocks, sublayers: this.sublayers } = layout);
    const blocks = range(this.blocks);
    const norms = (array: typeof updates) =>
      blocks.map((n) => this.sublayers.map((_, i) => rowOf(array, n, i)[token] ?? 0));
    [this.updates, this.streams] = [norms(updates), norms(streams)];
    const atToken = scene.result.get(["token", token]);
    this.atToken = atToken;
    this.scores = blocks.map((n) => (atToken ? rowOf(atToken.heads, measure, n) : []));
    this.largest = {
      update: Math.max(1e-9, ...this.updates.flat()),
      stream: Math.max(1e-9, this.embedding, ...this.streams.flat()),
      score: Math.max(1, ...this.scores.flat().map(Math.abs)),
    };
    [this.labels, this.end] = width < 600 ? [0, 16] : [56, 26];
    this.column = Math.min(WIDEST_COLUMN, (width - this.labels - 2 * this.end) / this.blocks);
  }

  get html(): string {
    const { width, blocks, scene } = this;
    const { tokens, layout } = scene.result.overview;
    const label = `${layout.title}, at the token ${tokens[scene.selection.token]?.label}. The controls below select its parts, and “The picture in words” has its numbers.`;
    return tag(
      "svg",
      { viewBox: `0 0 ${round(width)} ${HEIGHT}`, role: "img", "aria-label": label },
      this.spine(),
      ...(this.labels ? this.rowLabels() : []),
      this.endBox(-1, "embedding", "Embedding"),
      ...range(blocks).map((n) => this.block(n)),
      this.endBox(blocks, "linear", "Unembedding"),
    ).html;
  }

  /** It lies over the picture, which then need not be drawn again for each selection. */
  get selection(): string {
    const { stage, tab, head } = this.scene.selection;
    const [x, width] = this.place(stage);
    const sublayer = isBlock(stage, this.scene.result.overview.layout) && this.sublayers[tab];
    const frame = sublayer && (sublayer.heads ? this.square(stage, head) : this.box(stage));
    return tag(
      "svg",
      { viewBox: `0 0 ${round(this.width)} ${HEIGHT}`, "aria-hidden": "true" },
      tag("rect", { class: "selected-stage", x, y: 0, width, height: HEIGHT, rx: 3 }),
      frame ? tag("rect", { class: "selected", ...frame }) : "",
    ).html;
  }

  private get headCount(): number {
    return withHeads(this.scene.result.overview.layout)?.heads ?? 0;
  }

  private get embedding(): number {
    return rowOf(this.scene.result.overview.embedding)[this.scene.selection.token] ?? 0;
  }

  /** The left edge and the width of a stage. */
  private place(stage: number): [number, number] {
    if (stage < 0) return [this.labels, this.end];
    return [
      this.labels + this.end + stage * this.column,
      stage < this.blocks ? this.column : this.end,
    ];
  }

  /** Where a sublayer reads the stream, and where it adds to it. */
  private joints(block: number, sublayer: number): [number, number] {
    const slot = this.column / this.sublayers.length;
    const start = this.place(block)[0] + sublayer * slot;
    return [start + 0.15 * slot, start + 0.55 * slot];
  }

  private thickness(norm: number): number {
    return 1.5 + (SPINE_WIDTH * norm) / this.largest.stream;
  }

  private box(block: number) {
    const [x, width] = this.place(block);
    return { x: x + 1, y: BOX_TOP, width: width - 2, height: BOX_END - BOX_TOP, rx: 2 };
  }

  private square(block: number, head: number) {
    const pitch = (HEADS_END - HEADS_TOP) / this.headCount;
    return { ...this.box(block), y: HEADS_TOP + head * pitch, height: Math.max(1, pitch - 1.5) };
  }

  private rowLabels(): Markup[] {
    const lines = [
      ["block", 11],
      ["heads", 76],
      ["residual", SPINE - 3],
      ["stream", SPINE + 10],
      ["feed-", BOX_TOP + 3],
      ["forward", BOX_TOP + 16],
      ["logit", LENS + 28],
      ["lens", LENS + 41],
    ] as const;
    return lines.map(([text, y]) => tag("text", { class: "row-label", x: 0, y }, text));
  }

  /** A band as wide as the stream's norm, with the dashed line of a residual connection along it. */
  private spine(): Markup {
    const [start, end] = [this.place(0)[0], this.place(this.blocks)[0]];
    const stops: [number, number][] = [[start, this.embedding]];
    for (const [n, norms] of this.streams.entries())
      for (const [i, norm] of norms.entries()) stops.push([this.joints(n, i)[1], norm]);
    stops.push([end, stops.at(-1)?.[1] ?? 0]);
    const edge = (side: number) =>
      stops.map(([x, norm]) => `${round(x)},${round(SPINE + (side * this.thickness(norm)) / 2)}`);
    return tag(
      "g",
      {},
      tag("polygon", { class: "spine", points: [...edge(-1), ...edge(1).reverse()].join(" ") }),
      tag("path", {
        class: "spine-line",
        "data-edge": "residual",
        d: `M${start} ${SPINE}H${round(end)}`,
      }),
    );
  }

  private endBox(stage: number, colour: string, name: string): Markup {
    const [x, width] = this.place(stage);
    const turn = `translate(${round(x + width / 2)} ${SPINE}) rotate(-90)`;
    return tag(
      "g",
      { "data-stage": stage, style: tint(colour) },
      tag("rect", { class: "target", x, y: 0, width, height: HEIGHT }),
      tag("rect", { class: "box", x: x + 1, y: SPINE - 46, width: width - 2, height: 92, rx: 3 }),
      tag("text", { class: "end-label", transform: turn }, name),
      stage < 0 ? this.guess(stage) : "",
    );
  }

  private block(n: number): Markup {
    const [x, width] = this.place(n);
    const changes = this.scene.result.experiment.changes.filter(({ block }) => block === n);
    const isSkipped = changes.some(({ kind }) => kind === "skip");
    const isNumbered = width >= 18 || n % 5 === 0;
    const marks = changes.flatMap((change) => {
      if (change.kind === "head" || change.kind === "skip") return [];
      const cut =
        change.kind === "cut" && this.sublayers.findIndex(({ name }) => name === change.sublayer);
      const at = round(cut === false ? x + width / 2 : this.joints(n, cut)[0]);
      const d =
        cut === false ? `M${at} ${SPINE - 7}l7 7-7 7-7-7z` : `M${at + 3} ${SPINE - 16}h4l-8 32h-4z`;
      return tag("path", { class: "change", d }, title(described(change)));
    });
    return tag(
      "g",
      { "data-stage": n, class: isSkipped && "skipped" },
      tag("rect", { class: "target", x, y: 0, width, height: HEIGHT }),
      isNumbered ? tag("text", { class: "block-number", x: x + width / 2, y: 12 }, `${n}`) : "",
      ...this.sublayers.map((sublayer, i) => this.sublayer(n, sublayer, i)),
      this.guess(n),
      ...marks,
    );
  }

  private sublayer(n: number, sublayer: Sublayer, i: number): Markup {
    const [x, width] = this.place(n);
    const [reads, adds] = this.joints(n, i);
    const norm = this.updates[n]?.[i] ?? 0;
    const side = sublayer.heads ? -1 : 1;
    const from = sublayer.heads ? HEADS_END + 1 : BOX_TOP;
    const tip = SPINE + (side * this.thickness(this.streams[n]?.[i] ?? 0)) / 2;
    const shaft = (Math.min(WIDEST_ARROW, 0.7 * width) * norm) / this.largest.update / 2;
    const [neck, barb] = [tip + side * (5 + shaft), shaft + 2.5];
    const half = [
      [shaft, from],
      [shaft, neck],
      [barb, neck],
      [0, tip],
    ] as const;
    const points = [...half, ...half.toReversed().map(([dx, y]) => [-dx, y] as const)];
    return tag(
      "g",
      { "data-tab": i, style: tint(sublayer.colour) },
      title(
        `Block ${n}, ${sublayer.title.toLowerCase()}: it adds a vector of norm ${written(norm)}`,
      ),
      tag("rect", {
        class: "target",
        x,
        y: sublayer.heads ? 0 : SPINE,
        width,
        height: sublayer.heads ? SPINE : BOX_END - SPINE,
      }),
      width >= 18 ? tag("path", { class: "reads", d: `M${round(reads)} ${SPINE}V${from}` }) : "",
      norm
        ? tag("polygon", {
            class: "adds",
            "data-norm": norm.toPrecision(3),
            points: points.map(([dx, y]) => `${round(adds + dx)},${round(y)}`).join(" "),
          })
        : "",
      sublayer.heads ? this.heads(n) : tag("rect", { class: "box", ...this.box(n) }),
    );
  }

  private heads(n: number): Markup {
    const { result, selection } = this.scene;
    const measure = result.overview.layout.measures[selection.measure]?.title;
    const squares = range(this.headCount).map((head) => {
      const score = this.scores[n]?.[head] ?? 0;
      const look = {
        class: score < 0 ? "head negative" : "head",
        "fill-opacity": (0.1 + (0.9 * Math.abs(score)) / this.largest.score).toFixed(2),
      };
      const name = title(`Block ${n}, head ${head}. ${measure}: ${written(score)}`);
      return tag("rect", { ...look, "data-head": head, ...this.square(n, head) }, name);
    });
    const crosses = result.experiment.changes.flatMap((change) => {
      if (change.kind !== "head" || change.block !== n) return [];
      const { x, y, width, height } = this.square(n, change.head);
      const [w, h] = [round(width), round(height)];
      return tag("path", {
        class: "off",
        d: `M${round(x)} ${round(y)}l${w} ${h}m0 ${-h}l${-w} ${h}`,
      });
    });
    return tag("g", {}, ...squares, ...crosses);
  }

  /** The lens's best guess after a stage. It is in bold once it is the model's final answer. */
  private guess(stage: number): Markup {
    const { atToken } = this;
    if (!atToken) return new Markup("");
    const [x, width] = this.place(stage);
    const label = atToken.guesses[stage + 1]?.[0] ?? "";
    const share = rowOf(atToken.probabilities, stage + 1)[0] ?? 0;
    const isFinal = label === atToken.guesses.at(-1)?.[0];
    const isLevel = [...label].length * LETTER <= width;
    const transform = `translate(${round(x + width / 2)} ${LENS + (isLevel ? 4 : 0)})${isLevel ? "" : " rotate(-90)"}`;
    const classes = `guess${isFinal ? " final" : ""}${isLevel ? " level" : ""}`;
    return tag(
      "g",
      { "data-tab": this.sublayers.length },
      title(`The lens's best guess here: ${label}, at ${percent(share)}`),
      tag("rect", { class: "target", x, y: BOX_END, width, height: HEIGHT - BOX_END }),
      tag("text", { class: classes, transform }, clipped(label)),
    );
  }
}

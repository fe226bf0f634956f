/** The picture's text equivalent: a row for each block. */

import { bdi, h } from "../dom";
import { percent, range, rowOf, written } from "./numbers";
import type { Scene } from "./selection";

export function inWords({ result, selection: { token, measure } }: Scene): HTMLElement {
  const { layout, tokens, embedding, updates, streams } = result.overview;
  const atToken = result.get(["token", token]);
  const norm = (array: typeof updates, ...index: number[]) =>
    written(rowOf(array, ...index)[token] ?? 0);
  const row = (n: number) => {
    const scores = atToken ? rowOf(atToken.heads, measure, n) : [];
    const top = Math.max(...scores);
    const share = atToken && percent(rowOf(atToken.probabilities, n + 1)[0] ?? 0);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, `${n}`),
      ...layout.sublayers.map((_, i) => h("td", {}, norm(updates, n, i))),
      h("td", {}, norm(streams, n, layout.sublayers.length - 1)),
      h("td", {}, atToken && (top > 0 ? `${scores.indexOf(top)}, at ${written(top)}` : "none")),
      h("td", {}, bdi(atToken?.guesses[n + 1]?.[0] ?? ""), share && ` (${share})`),
    );
  };
  const headings = [
    "Block",
    ...layout.sublayers.map(({ title }) => `${title} adds`),
    "Stream after",
    `Top head: ${layout.measures[measure]?.title.toLowerCase()}`,
    "The lens guesses",
  ];
  return h(
    "table",
    { class: "in-words" },
    h(
      "caption",
      {},
      "At the token ",
      bdi(tokens[token]?.label ?? ""),
      `, the stream starts as an embedding of norm ${norm(embedding)}. These are the norms of what each sublayer adds to it, and of the sum.`,
    ),
    h("thead", {}, h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, ...range(layout.blocks).map(row)),
  );
}

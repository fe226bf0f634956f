/** The practice page: it picks an item, and lets the learner pick another. */

import { latestRun } from "../cell/run";
import { all, button, h, one } from "../dom";
import { replaceQuery } from "../navigation/query";
import { loadAll } from "../progress/storage";
import { mayPreload } from "../python/interpreter";
import { warmUp } from "../python/pool";
import { choose, type Learner, reasonFor } from "./choice";
import { showItem, startAfresh } from "./item-view";
import { type Item, itemsOf } from "./items";
import { inWords } from "./reasons";

const KINDS = { "": "Both", bug: "Find the bug", memory: "From memory" };

/** It outlasts a look at a lesson, but not a reload. */
const left = new Set<string>();

const learnerNow = (): Learner => ({
  history: new Map([...loadAll("history")].map(([id, { checks }]) => [id, checks])),
  passed: new Set(loadAll("pass").keys()),
  left,
  now: Date.now(),
});

const menu = (options: [value: string, label: string][]) =>
  h("select", {}, ...options.map(([value, label]) => h("option", { value }, label)));

export function mountPractice(root: HTMLElement, leaving: AbortSignal): void {
  const templates = new Map(
    all<HTMLTemplateElement>(root, "template").map((each) => [each.dataset.practise ?? "", each]),
  );
  const items = [...templates].flatMap(([id, { dataset }]) =>
    itemsOf(id, JSON.parse(dataset.content ?? "")),
  );
  const kind = menu(Object.entries(KINDS));
  const exercise = menu([
    ["", "Any"],
    ...[...templates.keys()].map((id): [string, string] => [id, id]),
  ]);
  const filters = Object.entries({ kind, function: exercise });
  const stage = h("div");
  let current: Item | undefined;
  let showing = new AbortController();

  function show(item: Item | undefined): void {
    if (current) latestRun(current.id)?.stop();
    showing.abort();
    showing = new AbortController();
    current = item;
    // The filters and the item are in the address, so that Back and a reload come back to them.
    const chosen = filters.flatMap(([name, { value }]) => (value ? [[name, value]] : []));
    replaceQuery(String(new URLSearchParams(chosen)));
    const template = item && templates.get(item.exercise);
    if (!item || !template) {
      stage.replaceChildren(
        h("p", { role: "status" }, "There is nothing of this kind to practise."),
      );
      return;
    }
    history.replaceState(history.state, "", `#cell-${item.id}`);
    const learner = learnerNow();
    const why = inWords(reasonFor(item, learner), learner.now);
    const task = template.content.cloneNode(true);
    showItem(stage, { item, task, why, onNext: moveOn }, showing.signal);
  }

  const allowed = () =>
    items.filter(
      (item) =>
        ["", item.exercise].includes(exercise.value) &&
        ["", item.puzzle ? "bug" : "memory"].includes(kind.value),
    );

  function pick(): void {
    const item = choose(allowed(), learnerNow());
    if (item) startAfresh(item);
    show(item);
  }

  function moveOn(): void {
    if (current) left.add(current.id);
    const round = allowed();
    if (round.every(({ id }) => left.has(id)))
      for (const { id } of round) if (id !== current?.id) left.delete(id);
    pick();
    stage.querySelector("h2")?.focus({ preventScroll: true });
    if (root.getBoundingClientRect().top < 0) root.scrollIntoView();
  }

  const addressed = () => items.find(({ id }) => location.hash === `#cell-${id}`);

  one(root, "[data-notice]").replaceWith(
    h(
      "div",
      { class: "practice-bar" },
      h("label", { class: "control" }, "Kind", kind),
      h("label", { class: "control" }, "Function", exercise),
      button("Choose another", moveOn),
    ),
    stage,
  );
  for (const each of [kind, exercise]) each.addEventListener("change", pick);
  const followAddress = () => {
    const query = new URLSearchParams(location.search);
    for (const [name, filter] of filters) {
      filter.value = query.get(name) ?? "";
      if (filter.selectedIndex < 0) filter.value = ""; // such as an exercise that was withdrawn
    }
    const item = addressed();
    if (item && item !== current) show(item);
  };
  addEventListener("hashchange", followAddress, { signal: leaving });
  leaving.addEventListener("abort", () => showing.abort());
  followAddress();
  if (!current) pick();
  if (mayPreload()) warmUp();
}

/**
 * The page that a shared link opens. It has none of the learner's cells, so neither's code can be
 * among the other's cells above, and it stores nothing until they adopt the experiment.
 */

import { type Cell, createCell } from "../cell/cell";
import type { Scratch } from "../cell/draft";
import { forgetRun } from "../cell/run";
import { runAll } from "../cell/run-all";
import { bdi, button, counted, h, one } from "../dom";
import { messageOf } from "../errors";
import { addressOf, createExperiment } from "../playground/experiments";
import { SITE } from "../site";
import { madeVisible, readFragment } from "./link";
import { Sandbox, SandboxedRun } from "./sandboxed-run";

/** Gives each cell an id that no other has had, and so none of another's output or history. */
let opened = 0;
/** The latest link's cells, with the learner's edits, while they look at another page. */
let kept: { fragment: string; cells: Scratch[] } | undefined;

export function mountShared(root: HTMLElement, leaving: AbortSignal): void {
  const { pathname } = location;
  let shown: { fragment: string; closing: AbortController } | undefined;

  async function follow(): Promise<void> {
    const fragment = location.hash;
    if (location.pathname !== pathname || fragment === shown?.fragment) return;
    shown?.closing.abort();
    shown = { fragment, closing: new AbortController() };
    const { signal } = shown.closing;
    root.replaceChildren();
    try {
      const shared = madeVisible(await readFragment(fragment));
      if (!signal.aborted) show(root, fragment, shared, signal);
    } catch (error) {
      if (!signal.aborted) root.replaceChildren(...refusal(fragment, error));
    }
  }
  addEventListener("hashchange", follow, { signal: leaving });
  addEventListener("click", keepFragment, { signal: leaving, capture: true });
  leaving.addEventListener("abort", () => shown?.closing.abort());
  follow();
}

/** A link to this page's heading, such as "Skip to content", would take the experiment's place. */
function keepFragment(event: MouseEvent): void {
  if (!(event.target instanceof Element && event.target.closest(".md-skip, .headerlink"))) return;
  event.preventDefault();
  event.stopPropagation();
  Object.assign(one(document, ".md-content h1"), { tabIndex: -1 }).focus();
}

function refusal(fragment: string, error: unknown): HTMLElement[] {
  const playground = h("a", { href: new URL("playground/", SITE).href }, "playground");
  const how = h("p", {}, "A link to this page is made with Share, in the ", playground, ".");
  const cause = fragment ? messageOf(error) : "it has lost the part from # on, which held the code";
  const text = `This link cannot be opened: ${cause}. Ask its sender for the whole link.`;
  return [h("p", { class: "output-card", role: "alert" }, text), how];
}

function show(
  root: HTMLElement,
  fragment: string,
  { name, cells, controls, escaped }: ReturnType<typeof madeVisible>,
  closing: AbortSignal,
): void {
  const scratchOf = (code: string, index: number) => ({
    starter: code,
    code,
    settings: { ...controls?.[index] },
  });
  if (kept?.fragment !== fragment) kept = { fragment, cells: cells.map(scratchOf) };
  const scratches = kept.cells;
  const lines = cells.join("\n").split("\n").length;
  const size = `${counted(cells.length, "cell")}, ${counted(lines, "line")}`;
  const terms =
    "You can run it and change it here, but nothing of it is saved. It runs in a sandbox, with the " +
    "reference functions, and cannot reach your work, your files or the network.";
  const unseen = `It held ${counted(escaped, "invisible character")}, written out below in the form \\u200b.`;
  const about = h(
    "p",
    { class: "output-card offer" },
    h("span", {}, h("strong", {}, "This is someone else’s code."), ` It has ${size}. `),
    h("span", {}, `${terms} `),
    escaped > 0 && h("span", {}, unseen),
  );
  root.append(h("h2", {}, bdi(name)), about);

  const ids = cells.map(() => `shared-${++opened}`);
  // Before the cells hear of it, so that no run goes on once its code is out of sight.
  closing.addEventListener("abort", () => ids.forEach(forgetRun));
  const sandbox = new Sandbox(closing);
  const mounted = scratches.map((scratch, index) => {
    scratch.createRun = (order) => new SandboxedRun(order, sandbox);
    const [id, label] = [ids[index] as string, `Cell ${index + 1} of the shared experiment`];
    // An error may name a cell by its number.
    if (cells.length > 1)
      root.append(h("p", { "aria-hidden": "true" }, h("em", {}, `Cell ${index + 1}`)));
    return createCell(root, { id, starter: scratch.starter, label, scratch, member: {} }, closing);
  });
  const runThem = button("Run all", () => runAll(mounted), { class: "primary" });
  if (mounted.length > 1) about.after(h("p", {}, runThem));
  root.append(...adoption(name, mounted));
}

function adoption(name: string, cells: Cell[]): HTMLElement[] {
  let added: HTMLAnchorElement | undefined;
  const add = () => {
    const codes = cells.map(({ code }) => code);
    const controls = cells.map((cell) => cell.controls.values);
    // Once only, however often it is pressed. The theme follows a link with no reload.
    added ??= h("a", { href: addressOf(createExperiment(name, codes, controls)), hidden: "" });
    place.appendChild(added).click();
  };
  const place = h("p", {}, button("Add to my experiments", add));
  const warning = h(
    "p",
    {},
    "Adding it makes a new experiment in your playground, and replaces nothing. There it runs as " +
      "your own code does, outside the sandbox. ",
    h(
      "strong",
      {},
      "It could then read, change or delete your saved work and files, and send them anywhere.",
    ),
    " Add it only if you trust its sender, or have read and understood every line.",
  );
  return [h("h2", {}, "Keep it"), warning, place];
}

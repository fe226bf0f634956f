/** What is kept of a run over a reload. It may come back from someone's file, so it is checked when read. */

import { type Order, Run, type Shown, type State } from "../cell/run";
import { renderControl } from "../controls/markup";
import { renderDiagram } from "../diagram/markup";
import { dateAndTime } from "../dom";
import { orElse } from "../errors";
import { savedAt, stamped } from "../files/keys";
import { showBanner } from "../notices/banner";
import { isObject, isText, isTexts } from "../progress/records";
import { hasUnsaved } from "../progress/save-status";
import { MAX_OUTPUT_BYTES, readOutput, storeOutputs } from "./output-store";

const VERSION = 1;
/** As many as a run can show, and as many values as a plot of that size can hold. */
const MAX_PICTURES = 24;
const MAX_VALUES = MAX_OUTPUT_BYTES / 8;

const NOT_KEPT =
  "This browser's storage is blocked or full, so the playground's outputs will not outlast a reload.";
const CUT: Shown = {
  type: "notice",
  text: `A part of this output was not kept, since a cell keeps ${MAX_OUTPUT_BYTES / 1e6} MB. Press Run to see it all.`,
};

interface KeptOutput extends Pick<Order, "code" | "controls" | "above"> {
  v: typeof VERSION;
  state: State;
  log: Shown[];
}

const isLine = (line: unknown) => Number.isInteger(line) && Number(line) > 0;
const isSmall = (plot: unknown) =>
  isObject(plot) &&
  (!Array.isArray(plot.shape) || plot.shape.every((size) => size > 0)) &&
  [plot.shape ?? 1].flat().reduce((all: number, size) => all * Number(size), 1) <= MAX_VALUES;

/** The items that are kept, and what each must be like to be shown. One that throws here is not. */
const SHAPES: { [Type in Shown["type"]]?: (item: Extract<Shown, { type: Type }>) => unknown } = {
  text: ({ text }) => isText(text),
  notice: ({ text }) => isText(text),
  plot: ({ plot }) => isSmall(plot),
  diagram: ({ figure, tensors, heads }) =>
    renderDiagram(figure, {}) &&
    [...Object.values(tensors), ...Object.values(heads).flat()].every(isSmall),
  error: ({ summary, traceback, hint, mismatch, line, answers }) =>
    isTexts([summary, traceback, hint ?? "", mismatch ?? ""]) &&
    isLine(line ?? 1) &&
    answers.every(({ exercise }) => isText(exercise)),
  control: ({ control }) => isText(control.label) && renderControl(control),
  inherited: ({ cells }) => isTexts(cells),
  used: ({ functions }) => isObject(functions),
};

const canBeShown = (item: Shown) =>
  orElse(() => Object.hasOwn(SHAPES, item.type) && !!SHAPES[item.type]?.(item as never), false);

const sizeOf = (value: unknown) => new TextEncoder().encode(JSON.stringify(value)).length;

export async function keepOutput({ order, log }: Run, state: State): Promise<void> {
  const { cell, code, controls, above } = order;
  const kept: KeptOutput = { v: VERSION, state, code, controls, above, log: [] };
  const items = log.filter(({ type }) => type in SHAPES);
  let room = MAX_OUTPUT_BYTES - sizeOf([kept, CUT]);
  if (room < 0) return;
  for (const item of items) {
    const size = sizeOf(item) + 1; // and its comma
    if (size > room) continue;
    room -= size;
    kept.log.push(item);
  }
  if (kept.log.length < items.length) kept.log.push(CUT);
  const outputs = new Map([[cell, stamped(JSON.stringify(kept))]]);
  // If work is not being saved either, the page says that already.
  await storeOutputs(outputs).catch(() => hasUnsaved() || showBanner(NOT_KEPT));
}

const isKeptOutput = (kept: KeptOutput) =>
  kept.v === VERSION &&
  ["done", "error", "stopped"].includes(kept.state) &&
  isText(kept.code) &&
  Array.isArray(kept.log) &&
  kept.above?.every(({ id, code }) => isTexts([id, code]));

/** Resolves to what makes a run that has ended, or to undefined if nothing readable is kept. */
export async function keptRun(cell: string): Promise<(() => Run) | undefined> {
  const stored = await readOutput(cell);
  const kept: KeptOutput = await new Response(stored).json().catch(() => undefined);
  if (!stored || !orElse(() => isKeptOutput(kept), false)) return undefined;
  const { code, controls, above, state } = kept;
  let pictures = 0;
  const log = kept.log.filter(
    (item) =>
      canBeShown(item) && (!["plot", "diagram"].includes(item.type) || ++pictures <= MAX_PICTURES),
  );
  return () => {
    const nowhere = { name: "", href: "", models: [], setAside: [] };
    const run = new Run({ action: "run", cell, code, controls, above, ...nowhere });
    Object.assign(run, { state, status: `Last run ${dateAndTime(savedAt(stored))}.` });
    for (const item of log) run.log.push(item);
    return run;
  };
}

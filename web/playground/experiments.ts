/**
 * The learner's experiments. Each is a name and a list of cells, whose code and controls are saved as
 * any cell's are. Other pages may import this to make one, so it needs nothing of the playground's page.
 */

import { changeSettings, type Settings } from "../progress/controls";
import {
  type Experiment,
  type ExperimentCell,
  FIRST_CELL,
  MAX_EXPERIMENT_NAME,
} from "../progress/records";
import { load, loadAll, save } from "../progress/storage";
import { randomId } from "../random";
import { SITE } from "../site";

export const FIRST = "first";

/** Every learner has it, with no record until they change it. The page has its cell's starter. */
const FIRST_EXPERIMENT: Experiment = {
  name: "My first experiment",
  cells: [{ id: FIRST_CELL, starter: "" }],
  made: 0,
  opened: 0,
};

export function experimentOf(id: string): Experiment | undefined {
  const stored = load("experiment", id);
  if (id !== FIRST || !stored) return id === FIRST ? FIRST_EXPERIMENT : stored;
  // A progress file can bring code for the first cell after that was deleted for good.
  if (!load("code", FIRST_CELL) || stored.cells.some((cell) => cell.id === FIRST_CELL))
    return stored;
  return { ...stored, cells: [...FIRST_EXPERIMENT.cells, ...stored.cells], deleted: undefined };
}

/** With their ids, oldest first. Those that were deleted are among them. */
export const allExperiments = () =>
  [...new Set([FIRST, ...loadAll("experiment").keys()])]
    .map((id) => [id, experimentOf(id) as Experiment] as const)
    .sort(([, a], [, b]) => a.made - b.made);

export const newCell = (starter = ""): ExperimentCell => ({
  id: `${FIRST_CELL}.${randomId()}`,
  starter,
});

/** `wanted`, or else "wanted (2)" and so on: the first that no experiment but `owner` has. */
export function freeName(wanted: string, owner?: string): string {
  const others = allExperiments().filter(([id, { deleted }]) => id !== owner && !deleted);
  const taken = new Set(others.map(([, { name }]) => name));
  const letters = [...wanted.replace(/\s+/g, " ").trim()];
  const stem = letters.slice(0, MAX_EXPERIMENT_NAME).join("") || "Experiment";
  let name = stem;
  for (let copy = 2; taken.has(name); copy++) name = `${stem.replace(/ \(\d+\)$/, "")} (${copy})`;
  return name;
}

/** Save a new experiment with each cell's code and controls, and return its id. It replaces nothing. */
export function createExperiment(
  name: string,
  codes: string[],
  controls: Partial<Settings>[] = [],
): string {
  const id = randomId();
  const cells = codes.map((code) => newCell(code));
  for (const [index, cell] of cells.entries()) changeSettings(cell.id, controls[index] ?? {}, []);
  save("experiment", id, { name: freeName(name), cells, made: Date.now(), opened: 0 });
  return id;
}

/** `change` is given the experiment as it is stored now, since another tab may have changed it. */
export function changeExperiment(
  id: string,
  change: (experiment: Experiment) => Partial<Experiment>,
): void {
  const experiment = experimentOf(id);
  if (experiment) save("experiment", id, { ...experiment, ...change(experiment) });
}

/** The first leaves an empty record, since with none it would be there again. */
export const forgetExperiment = (id: string) =>
  save(
    "experiment",
    id,
    id === FIRST ? { ...FIRST_EXPERIMENT, cells: [], deleted: true } : undefined,
  );

/** The address that opens it. A query, because the fragment is for links that hold code. */
export const addressOf = (id: string) =>
  new URL(`playground/?${new URLSearchParams({ experiment: id })}`, SITE).href;

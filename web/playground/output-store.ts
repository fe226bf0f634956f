/**
 * The last output of each experiment's cell, as a Blob of JSON under the cell's id. Each learner has a
 * database for them, apart from their code and their files. A run can make any of them again, so the
 * oldest give way to the newest.
 */

import { clear, createStore, delMany, entries, get, setMany } from "idb-keyval";
import { savedAt } from "../files/keys";
import { isErased, OWNER, prefixOf } from "../learners/owner";

export const MAX_OUTPUT_BYTES = 5e6;
const MAX_TOTAL_BYTES = 50e6;
const MAX_OUTPUTS = 200;

/** By the id of the cell. Each is stamped with the time of its run. */
export type Outputs = Map<string, Blob>;

const storeOf = (learner: string) => createStore(`${prefixOf(learner)}outputs`, "v1");
const store = storeOf(OWNER);

/** Blocked storage reads as empty. */
const orNothing = async <T>(read: () => Promise<T>) =>
  Promise.resolve()
    .then(read)
    .catch(() => undefined);

export const readOutput = (cell: string) => orNothing(() => get<Blob>(cell, store));

export const allOutputs = async (from = store): Promise<Outputs> =>
  new Map(await orNothing(() => entries<string, Blob>(from)));

/** Throws if the browser refuses. */
export async function storeOutputs(outputs: Outputs, learner = OWNER): Promise<void> {
  if (!outputs.size || (learner === OWNER && isErased())) return;
  const into = learner === OWNER ? store : storeOf(learner);
  await setMany([...outputs], into);
  const newestFirst = [...(await allOutputs(into))].sort(([, a], [, b]) => savedAt(b) - savedAt(a));
  let total = 0;
  const excess = newestFirst.filter(([, { size }], index) => {
    total += size;
    return total > MAX_TOTAL_BYTES || index >= MAX_OUTPUTS;
  });
  if (excess.length) await delMany([...new Map(excess).keys()], into);
}

export const deleteOutputs = (cells: string[]) => orNothing(() => delMany(cells, store));

export const clearOutputs = async (learner: string) => clear(storeOf(learner));

/**
 * Merge a file's records into the learner's. It runs no code, and loses nothing of either side:
 * where the two differ, one is in use afterwards and the other is set aside.
 */

import type { Entry } from "./file";
import { joinChecks } from "./history";
import {
  attemptsFirst,
  type Experiment,
  FIRST_CELL,
  isWork,
  type Kind,
  type Records,
} from "./records";
import { keepUserText, load, save } from "./storage";

type Lookup = <K extends Kind>(kind: K, id: string) => Records[K] | undefined;

export interface Plan {
  changes: Entry[];
  /** The file's records that give way to the learner's own, in whole or in part. */
  yielding: Entry[];
  /** Where the two sides differ, and the learner's choice decides. */
  clashes: Entry[];
}

/** A pass would run in every cell, so from a file it is only code that waits to be checked. */
function withoutPasses(entries: Entry[], mine: Lookup): Entry[] {
  const has = new Set(entries.map(({ kind, id }) => `${kind}:${id}`));
  const isNew = (id: string, code: string) => mine("pass", id)?.code !== code;
  const passes = new Map(
    entries.flatMap((each) =>
      each.kind === "pass" && isNew(each.id, each.record.code) ? [[each.id, each.record.code]] : [],
    ),
  );
  return entries.flatMap((entry): Entry[] => {
    if (entry.kind !== "pass" && entry.kind !== "imported") return [entry];
    const { id, record } = entry;
    if (!isNew(id, record.code)) return [];
    if (entry.kind === "imported")
      return passes.has(id)
        ? [{ kind: "attempts", id, record: { codes: [record.code] } }]
        : [entry];
    // With no draft of its own, the file's pass goes into the editor too, ready for Check.
    const draft = { kind: "code", id, record: { code: record.code, starter: "" } } as const;
    return [{ kind: "imported", id, record }, ...(has.has(`code:${id}`) ? [] : [draft])];
  });
}

/** The name and the order are those of `first`. Whatever is in use on either side is in use. */
function joinExperiments(first: Experiment, second: Experiment): Experiment {
  const twinIn = ({ cells }: Experiment, id: string) => cells.find((cell) => cell.id === id);
  const cells = [...first.cells, ...second.cells.filter(({ id }) => !twinIn(first, id))];
  return {
    name: first.name,
    cells: cells.map(({ id, starter, removed }) => {
      const isRemoved = removed && (twinIn(second, id) ?? { removed }).removed;
      return { id, starter, removed: isRemoved || undefined };
    }),
    made: Math.min(first.made, second.made),
    opened: Math.min(Math.max(first.opened, second.opened), Date.now()),
    deleted: (first.deleted && second.deleted) || undefined,
  };
}

/** The first cell can be in use here with no record of its experiment. A file must not bin it. */
function withFirstCellInUse(entry: Entry, mine: Lookup): Entry {
  if (entry.kind !== "experiment" || mine(entry.kind, entry.id)) return entry;
  const cells = entry.record.cells.filter(({ id }) => id === FIRST_CELL && mine("code", id));
  const inUse = cells.map(({ id, starter }) => ({ id, starter }));
  const own = { ...entry.record, cells: inUse, deleted: undefined };
  return cells.length ? { ...entry, record: joinExperiments(entry.record, own) } : entry;
}

/** The record to have afterwards. */
function merge(theirs: Entry, mine: Lookup, keepMine: boolean): Records[Kind] | undefined {
  const { kind, id, record } = theirs;
  switch (kind) {
    case "code": {
      const own = mine(kind, id) ?? record;
      return keepMine || own.code === record.code ? own : record;
    }
    case "imported": {
      const own = mine(kind, id);
      const differs = (own ?? mine("pass", id) ?? record).code !== record.code;
      return keepMine && differs ? own : record;
    }
    case "quiz": {
      const own = mine(kind, id) ?? record;
      // Credit is never lost to an answer that has none.
      if (!own.right !== !record.right) return own.right ? own : record;
      if (String(own.answer) !== String(record.answer)) return keepMine ? own : record;
      return own.right === null ? record : own;
    }
    case "controls": {
      const own = mine(kind, id)?.values;
      return { values: { ...own, ...record.values, ...(keepMine && own) } };
    }
    case "attempts":
      return { codes: [...new Set([...(mine(kind, id)?.codes ?? []), ...record.codes])] };
    case "history":
      return { checks: joinChecks(mine(kind, id)?.checks ?? [], record.checks) };
    case "solution":
      return { at: Math.min(mine(kind, id)?.at ?? Infinity, record.at) };
    case "assignment": {
      // So that an old file does not bring back a due date that has since been moved.
      const own = mine(kind, id);
      return own && own.at > record.at ? own : record;
    }
    case "experiment": {
      const own = mine(kind, id) ?? record;
      return keepMine ? joinExperiments(own, record) : joinExperiments(record, own);
    }
    case "counter":
      return { last: Math.max(mine(kind, id)?.last ?? 0, record.last) };
    default:
      return (keepMine && mine(kind, id)) || record;
  }
}

/** What importing these records would do to the work that `mine` reads. */
export function planImport(entries: Entry[], keepMine: boolean, mine: Lookup = load): Plan {
  const planned = new Map<string, Entry>();
  const soFar: Lookup = <K extends Kind>(kind: K, id: string) =>
    (planned.get(`${kind}:${id}`)?.record as Records[K] | undefined) ?? mine(kind, id);
  const [yielding, clashes]: [Entry[], Entry[]] = [[], []];
  for (const theirs of withoutPasses(entries, mine).map((each) => withFirstCellInUse(each, mine))) {
    const { kind, id } = theirs;
    const [record, otherwise] = [merge(theirs, soFar, keepMine), merge(theirs, soFar, !keepMine)];
    if (record) planned.set(`${kind}:${id}`, { kind, id, record } as Entry);
    if (record !== theirs.record) yielding.push(theirs);
    if (isWork(kind) && JSON.stringify(record) !== JSON.stringify(otherwise)) clashes.push(theirs);
  }
  return { changes: [...planned.values()], yielding, clashes };
}

export function applyImport({ changes, yielding }: Plan): void {
  for (const { kind, id, record } of attemptsFirst(changes)) save(kind, id, record);
  for (const { kind, id, record } of yielding) keepUserText(kind, id, record);
}

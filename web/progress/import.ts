/** Merge a progress file into the work in this browser. It only saves records, and runs no code. */

import type { Entry } from "./file";
import { addChecks } from "./history";
import { noteSolution } from "./solutions";
import { load, save } from "./storage";
import { attemptsAt, saveAttempts, setAside } from "./versions";

export type Change = Entry & {
  /** It would take the place of different work in this browser. */
  clashes: boolean;
};

const codeOf = (entries: Entry[], kind: "code" | "pass" | "imported", id: string) =>
  entries.flatMap((entry) => (entry.kind === kind && entry.id === id ? entry.record.code : []));

/** A pass would run in every cell, so from a file it is only code that waits to be checked. */
function answerChanges(entries: Entry[], id: string): Change[] {
  const [passed] = codeOf(entries, "pass", id);
  const mine = load("pass", id)?.code;
  const offered = [...codeOf(entries, "pass", id), ...codeOf(entries, "imported", id)];
  const [code, other] = [...new Set(offered)].filter((each) => each !== mine);
  if (code === undefined) return [];
  const clashes = (load("imported", id)?.code ?? mine ?? code) !== code;
  const changes: Change[] = [{ kind: "imported", id, record: { code }, clashes }];
  if (other !== undefined)
    changes.push({ kind: "attempts", id, record: { codes: [other] }, clashes: false });
  // With no draft of its own, the file's pass goes into the editor, ready for Check.
  if (code === passed && !codeOf(entries, "code", id).length) {
    const draft = { kind: "code", id, record: { code, starter: "" } } as const;
    changes.push({ ...draft, clashes: clashes || differs(draft) });
  }
  return changes;
}

function differs({ kind, id, record }: Entry): boolean {
  if (kind === "code") return (load(kind, id)?.code ?? record.code) !== record.code;
  if (["attempts", "history", "solution", "visit"].includes(kind)) return false;
  return JSON.stringify(load(kind, id) ?? record) !== JSON.stringify(record);
}

/** What importing these records would change. */
export function planImport(entries: Entry[]): Change[] {
  const isAnswer = ({ kind }: Entry) => kind === "pass" || kind === "imported";
  const answered = new Set(entries.filter(isAnswer).map(({ id }) => id));
  return [
    ...entries
      .filter((each) => !isAnswer(each))
      .map((each) => ({ ...each, clashes: differs(each) })),
    ...[...answered].flatMap((id) => answerChanges(entries, id)),
  ];
}

/** Returns the changes that were made. Code that one of them replaces is set aside. */
export function applyImport(changes: Change[], keepMine: boolean): Change[] {
  const yields = ({ kind, id, clashes }: Change) =>
    keepMine && (clashes || (kind === "visit" && load(kind, id)));
  const chosen = changes.filter((change) => !yields(change));
  for (const { kind, id, record } of chosen) {
    if (kind === "attempts") {
      saveAttempts(id, [...attemptsAt(id), ...record.codes]);
      continue;
    }
    if (kind === "history") {
      addChecks(id, record.checks);
      continue;
    }
    if (kind === "solution") {
      noteSolution(id, record.at);
      continue;
    }
    if (kind === "code" || kind === "imported") {
      const replaced = load(kind, id)?.code;
      if (replaced !== undefined && replaced !== record.code) setAside(id, replaced);
    }
    save(kind, id, record);
  }
  return chosen;
}

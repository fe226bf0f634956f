/** The history of checks and named mistakes, from which the practice page chooses. */

import type { RunEvent } from "../python/protocol";
import type { Check } from "./records";
import { load, save } from "./storage";

/** For each exercise. Past that, the oldest goes. */
const MAX_CHECKS = 100;

type Judgement = Extract<RunEvent, { type: "verdict" | "diagnosis" }>;

/** A verdict, or the diagnosis that follows one. */
export const isJudgement = (event: { type: string }): event is Judgement =>
  event.type === "verdict" || event.type === "diagnosis";

/** A check that is there already is not added again, so a file can be imported twice. */
export function joinChecks(earlier: Check[], added: Check[]): Check[] {
  const byContent = new Map<string, Check>();
  for (const { at, passed, mistakes, practice } of [...earlier, ...added]) {
    const check = { at, passed, mistakes, practice };
    byContent.set(JSON.stringify(check), check);
  }
  return [...byContent.values()].sort((a, b) => a.at - b.at).slice(-MAX_CHECKS);
}

export function addChecks(exercise: string, added: Check[]): void {
  save("history", exercise, { checks: joinChecks(load("history", exercise)?.checks ?? [], added) });
}

/** Call it when a run has ended. One that gave no verdict leaves no record. */
export function recordCheck(exercise: string, log: { type: string }[], practice?: string): void {
  const last = log.filter(isJudgement).at(-1);
  if (!last) return;
  const check = { at: Date.now(), passed: last.passed, mistakes: last.mistakes, practice };
  addChecks(exercise, [check]);
}

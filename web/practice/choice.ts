/**
 * What to practise next: a mistake that the learner made, then an exercise that they failed, then
 * the one that they saw longest ago, and last a new one. For variety, exercises take turns.
 */

import type { Check } from "../progress/records";
import type { Item } from "./items";

/** An item that was passed rests for this long. A pass this soon after the explanation is no proof. */
const REST_MS = 60 * 60 * 1000;
/** How many items of each begun exercise are shown before one that the learner has not begun. */
const HEAD_START = 3;

export interface Learner {
  /** By exercise, oldest first. */
  history: Map<string, Check[]>;
  /** The exercises that have a passing version. */
  passed: Set<string>;
  /** The items that they have moved on from in this visit, by id. */
  left: Set<string>;
  now: number;
}

/** The most pressing first. `at` is when it happened. */
export type Reason =
  | { kind: "made" | "asked"; at: number }
  | { kind: "failed"; count: number }
  | { kind: "undated" }
  | { kind: "seen"; at: number }
  | { kind: "new" };

const URGENCY = { made: 0, asked: 0, failed: 1, undated: 2, seen: 2, new: 3 };

const checksOf = ({ exercise }: Item, { history }: Learner) => history.get(exercise) ?? [];

/** The last check that named the puzzle's mistake, unless the puzzle has been mended unaided since. */
function openMistake({ id, puzzle }: Item, checks: Check[]): Check | undefined {
  let open: Check | undefined;
  for (const check of checks) {
    if (puzzle && check.mistakes.includes(puzzle.mistake)) open = check;
    const hadHelp = open?.practice === id && check.at - open.at < REST_MS;
    if (check.passed && check.practice === id && !hadHelp) open = undefined;
  }
  return open;
}

export function reasonFor(item: Item, learner: Learner): Reason {
  const checks = checksOf(item, learner);
  const open = openMistake(item, checks);
  if (open) return { kind: open.practice === item.id ? "asked" : "made", at: open.at };
  let count = 0;
  for (const { passed, practice } of checks) {
    if (!passed) count += 1;
    else if (practice) count = 0;
  }
  if (count) return { kind: "failed", count };
  const last = checks.at(-1);
  if (last) return { kind: "seen", at: last.at };
  return { kind: learner.passed.has(item.exercise) ? "undated" : "new" };
}

/** `items` are in the course's order, which settles a tie. Undefined only if there are none. */
export function choose(items: Item[], learner: Learner): Item | undefined {
  const ownChecks = (item: Item) =>
    checksOf(item, learner).filter(({ practice }) => practice === item.id);
  const resting = items.filter(
    (item) =>
      learner.left.has(item.id) ||
      ownChecks(item).some(({ passed, at }) => passed && Math.abs(learner.now - at) < REST_MS),
  );
  const exercises = [...new Set(items.map(({ exercise }) => exercise))];

  const ranked = items.map((item) => {
    const { kind } = reasonFor(item, learner);
    const turns = resting.filter(({ exercise }) => exercise === item.exercise).length;
    const rank = [
      Number(learner.left.has(item.id)),
      Number(resting.includes(item)),
      turns + (kind === "new" ? HEAD_START : 0),
      URGENCY[kind],
      checksOf(item, learner).at(-1)?.at ?? 0,
      exercises.indexOf(item.exercise),
      ownChecks(item).at(-1)?.at ?? 0,
      // From memory suits someone who has written it before.
      Number(learner.passed.has(item.exercise) === Boolean(item.puzzle)),
    ];
    return { item, rank };
  });
  ranked.sort((a, b) => a.rank.map((value, i) => value - (b.rank[i] ?? 0)).find(Boolean) ?? 0);
  return ranked[0]?.item;
}

/**
 * Choose how many threads to use, by timing a product. A browser's count of cores includes hyperthreads
 * and slow cores, which may add nothing. Two threads are always used: one helper costs next to nothing.
 */

import type { Team } from "./team";

/** The page is often busy at first. That only ever adds time, so each count is judged by its best. */
const [TRIES, APART_MS, ROUNDS] = [6, 400, 3];
const WORTH_A_CORE = 1.1;

/** The fewest threads that are nearly as fast as any number. */
function fewestThatPay(best: Map<number, number>): number {
  const limit = WORTH_A_CORE * Math.min(...best.values());
  return Math.min(...[...best].filter(([, time]) => time <= limit).map(([count]) => count));
}

/** `whenIdle` must call its task at a moment when `work` may be called. */
export function chooseCount(team: Team, work: () => void, whenIdle: (task: () => void) => void) {
  const best = new Map<number, number>();
  function measure(tries: number): void {
    if (team.mostThreads <= 2) return;
    for (let round = 0; round < ROUNDS; round++)
      for (let count = 2; count <= team.mostThreads; count++) {
        team.useThreads(count);
        const began = performance.now();
        work();
        best.set(count, Math.min(best.get(count) ?? Infinity, performance.now() - began));
      }
    team.useThreads(fewestThatPay(best));
    if (tries > 1) later(tries - 1);
  }
  const later = (tries: number) => setTimeout(whenIdle, APART_MS, () => measure(tries));
  later(TRIES);
}

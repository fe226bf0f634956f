/** Find the lines of some code again, after it has been edited. */

/** The new number of each line that has not changed, by its old number. Both count from 1. */
export function unchangedLines(before: string, after: string): Map<number, number> {
  const [old, now] = [before.split("\n"), after.split("\n")];
  const found = new Map<number, number>();
  let [start, oldEnd, nowEnd] = [0, old.length, now.length];
  while (start < Math.min(oldEnd, nowEnd) && old[start] === now[start]) found.set(++start, start);
  while (start < Math.min(oldEnd, nowEnd) && old[oldEnd - 1] === now[nowEnd - 1])
    found.set(oldEnd--, nowEnd--);

  // Between the first edit and the last, a line is known only if no other reads the same.
  const [oldRest, nowRest] = [old.slice(start, oldEnd), now.slice(start, nowEnd)];
  let last = -1;
  for (const [index, text] of oldRest.entries()) {
    const at = nowRest.indexOf(text);
    const isOnly = (lines: string[]) => lines.indexOf(text) === lines.lastIndexOf(text);
    if (at <= last || !isOnly(oldRest) || !isOnly(nowRest)) continue;
    found.set(start + index + 1, start + at + 1);
    last = at;
  }
  return found;
}

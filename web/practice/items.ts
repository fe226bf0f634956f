/** What there is to practise. addnorm/lessons/practice.py puts it into the page. */

export interface Puzzle {
  key: string;
  /** The id that Check gives this mistake. */
  mistake: string;
  code: string;
  symptom: { title: string; case: string; evidence: string };
  title: string;
  why: string;
}

export interface Content {
  signature: string;
  puzzles: Puzzle[];
}

export interface Item {
  /** Its cell's id, under which its draft and its checks are saved. */
  id: string;
  exercise: string;
  starter: string;
  /** An item without one is to be written from memory. */
  puzzle?: Puzzle;
}

export function itemsOf(exercise: string, { signature, puzzles }: Content): Item[] {
  const id = (key: string) => `practice.${exercise}.${key}`;
  return [
    ...puzzles.map((puzzle) => ({ id: id(puzzle.key), exercise, starter: puzzle.code, puzzle })),
    { id: id("memory"), exercise, starter: signature },
  ];
}

/** What is saved for a learner. docs/manual/saved-work.md describes the format and its promise. */

/** Of a record in storage. The progress file has a version of its own. */
export const VERSION = 1;

/** One Check of an exercise. */
export interface Check {
  /** When it ended, in milliseconds since 1970. */
  at: number;
  passed: boolean;
  /** The ids of the mistakes that were named. */
  mistakes: string[];
  /** The id of the practice page's cell. A check in a lesson has none. */
  practice?: string;
}

/** What a teacher has set, as its link has it. A lesson stands for its exercises and questions. */
export interface Assignment {
  title: string;
  /** Plain text, as are the instructions. It is never read as a date. */
  due?: string;
  instructions?: string;
  lessons: string[];
  exercises: string[];
}

/** The id of the first experiment's first cell. That of every other experiment's cell begins with it. */
export const FIRST_CELL = "playground";

export const MAX_EXPERIMENT_NAME = 80;

export interface ExperimentCell {
  id: string;
  /** The code that it was made with. Edits are in a `code` record, as for any cell. */
  starter: string;
  removed?: boolean;
}

export interface Experiment {
  name: string;
  /** From the top. A cell that was removed keeps its place, so that it can be put back. */
  cells: ExperimentCell[];
  /** When it was made, and when it was last opened, in milliseconds since 1970. */
  made: number;
  opened: number;
  deleted?: boolean;
}

export interface Records {
  /** The text in a cell, and a hash of the starter that it began from, or "" if unknown. */
  code: { code: string; starter: string };
  /** The last code that passed an exercise. */
  pass: { code: string };
  /** Code that passed elsewhere. It never runs until the learner checks it. */
  imported: { code: string };
  /** Code or a written answer that was set aside when another took its place, newest first. */
  attempts: { codes: string[] };
  /** `answer` holds option keys, or the one text that was typed. `right` is null until graded. */
  quiz: { answer: string[]; right: boolean | null; missed: boolean };
  /** What was typed or chosen in a cell's controls, by label. */
  controls: { values: Record<string, string> };
  /** The latest checks of an exercise, oldest first. */
  history: { checks: Check[] };
  /** The lesson opened last, under the id "last". */
  visit: { lesson: string };
  /** The route that the learner follows, under the id "chosen". "" is the whole course. */
  route: { title: string };
  /** When an exercise's solution was first opened. */
  solution: { at: number };
  /** The learner's name and their student id or email, as they typed them, under the id "me". */
  learner: { name: string; id?: string };
  /** An assignment, under the query of its title and its work, and when it was last opened. */
  assignment: Assignment & { at: number };
  /** An experiment in the playground. */
  experiment: Experiment;
  /** The last number that was given to a file, such as 3 under the id "run" for run-3. */
  counter: { last: number };
  /** When a backup was last made or suggested, under the id "backup". */
  reminder: { at: number };
}

export type Kind = keyof Records;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const isText = (value: unknown) => typeof value === "string";
const isTextOrAbsent = (value: unknown) => value === undefined || isText(value);
export const isTexts = (value: unknown) => Array.isArray(value) && value.every(isText);
export const isAssignment = (value: unknown): value is Assignment =>
  isObject(value) &&
  isText(value.title) &&
  isTextOrAbsent(value.due) &&
  isTextOrAbsent(value.instructions) &&
  isTexts(value.lessons) &&
  isTexts(value.exercises);
const isCheck = (value: unknown) =>
  isObject(value) &&
  Number.isFinite(value.at) &&
  typeof value.passed === "boolean" &&
  isTexts(value.mistakes) &&
  isTextOrAbsent(value.practice);
/** So an experiment from a file cannot take an exercise's cell for one of its own. */
export const isExperimentCellId = (id: unknown) =>
  typeof id === "string" && /^playground(\.\w{1,40})?$/.test(id);
const areExperimentCells = (cells: unknown) =>
  Array.isArray(cells) &&
  cells.every((cell) => isObject(cell) && isExperimentCellId(cell.id) && isText(cell.starter)) &&
  new Set(cells.map(({ id }) => id)).size === cells.length;

const SHAPES: Record<Kind, (record: Record<string, unknown>) => boolean> = {
  code: (r) => isText(r.code) && isText(r.starter),
  pass: (r) => isText(r.code),
  imported: (r) => isText(r.code),
  attempts: (r) => isTexts(r.codes),
  quiz: (r) =>
    isTexts(r.answer) &&
    (r.right === null || typeof r.right === "boolean") &&
    typeof r.missed === "boolean",
  controls: (r) => isObject(r.values) && Object.values(r.values).every(isText),
  history: (r) => Array.isArray(r.checks) && r.checks.every(isCheck),
  visit: (r) => isText(r.lesson),
  route: (r) => isText(r.title),
  solution: (r) => Number.isFinite(r.at),
  learner: (r) => isText(r.name) && isTextOrAbsent(r.id),
  assignment: (r) => Number.isFinite(r.at) && isAssignment(r),
  experiment: (r) =>
    isText(r.name) && areExperimentCells(r.cells) && [r.made, r.opened].every(Number.isFinite),
  counter: (r) => Number.isSafeInteger(r.last),
  reminder: (r) => Number.isFinite(r.at),
};

/** The kinds in a backup. It has the learner's name and id in fields of their own. */
export const ALL_KINDS = (Object.keys(SHAPES) as Kind[]).filter(
  (kind) => kind !== "learner" && kind !== "reminder",
);

/** The kinds in a progress file, which also has a field for an assignment. */
export const FILE_KINDS = ALL_KINDS.filter(
  (kind) => !["assignment", "counter", "experiment"].includes(kind),
);

/** Whether the learner makes it, as opposed to the page noting it. */
export const isWork = (kind: Kind) =>
  ["code", "pass", "imported", "attempts", "quiz", "controls", "learner", "experiment"].includes(
    kind,
  );

/** The order in which to write records, since the others add to the attempts what they replace. */
export const attemptsFirst = <Each extends { kind: Kind }>(records: Each[]) =>
  records.toSorted((a, b) => Number(b.kind === "attempts") - Number(a.kind === "attempts"));

export function isRecord<K extends Kind>(kind: K, value: unknown): value is Records[K] {
  return isObject(value) && SHAPES[kind](value);
}

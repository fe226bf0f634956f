/**
 * Keeps other calls into Python out of a run. While Python waits for a read of a model's file, WebKit
 * runs the worker's finalizers, and Pyodide fails if one of them then touches a Python object.
 */

let putOff: (() => void)[] | undefined;

/** Do `task` now, or as soon as the run that is under way has ended. */
export function betweenRuns(task: () => void): void {
  if (putOff) putOff.push(task);
  else task();
}

/** If `run` throws, Python is dead, and what was put off is never done. */
export function undisturbed<Result>(run: () => Result): Result {
  const tasks: (() => void)[] = [];
  putOff = tasks;
  const result = run();
  putOff = undefined;
  for (const task of tasks) task();
  return result;
}

/**
 * Call it before Pyodide loads. The global class must be replaced: Pyodide makes its registries from
 * it, and has no option for them.
 */
export function finalizeBetweenRuns(): void {
  self.FinalizationRegistry = class<Held> extends FinalizationRegistry<Held> {
    constructor(cleanUp: (held: Held) => void) {
      super((held) => betweenRuns(() => cleanUp(held)));
    }
  };
}

/**
 * In the worker: interrupt Python while it is busy, to send a held live plot or to time a long call.
 *
 * Python holds the thread, so no timer fires. But between its steps it reads Pyodide's interrupt
 * buffer, where another thread would leave the number of a signal. Our buffer reads the clock
 * instead, so it needs no other thread. lessons_py/display/alarm.py handles the signal.
 */

import type { PyodideInterface } from "pyodide";

const TICK_MS = 50;

export function installAlarm(pyodide: PyodideInterface): void {
  function setAlarm(signal: number): void {
    let due = performance.now() + TICK_MS;
    const buffer = {
      get 0() {
        if (performance.now() < due) return 0;
        due = performance.now() + TICK_MS;
        return signal;
      },
      set 0(_cleared: number) {},
    };
    // With no buffer, Python stops looking, and runs at its full speed.
    pyodide.setInterruptBuffer((signal ? buffer : undefined) as unknown as Uint8Array);
  }
  pyodide.pyimport("lessons_py.display.alarm").alarm.use(setAlarm);
}

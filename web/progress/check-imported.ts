/** Check imported answers, one after another. It goes on when the learner leaves the page. */

import { exercises } from "../assets/manifest";
import { button, counted, h, type Part } from "../dom";
import { Activity } from "../notices/activity";
import { pythonFailure } from "../notices/load-failure";
import * as pool from "../python/pool";
import type { Request } from "../python/protocol";
import { SITE } from "../site";
import type { Status } from "../status";
import { load, passedAnswers, recordPass, watch } from "./storage";

/** So that an endless loop in one answer does not hold up the rest. */
const SECONDS_FOR_EACH = 30;

/** The latest round of checks. It fires "change". */
const checking = Object.assign(new EventTarget(), { busy: false, report: [] as Part[] });

/** The exercises that have an imported answer. */
const waiting = () => Object.keys(exercises).filter((id) => load("imported", id));

/** Resolves to why the answer fails, or to undefined if it passes. */
async function check(
  cell: string,
  code: string,
  say: (status?: Status) => void,
  stop: AbortSignal,
) {
  const ending = new AbortController();
  const end = () => ending.abort();
  stop.addEventListener("abort", end);
  let timer = 0;
  let failure: string | undefined = "it ended without a verdict";
  const observer: pool.Observer = {
    onWaiting: () => say("Waiting for a cell to finish or be stopped…"),
    onLoading: (done, total) => say({ label: "Loading Python", done, total, bytes: true }),
    onStart() {
      say();
      timer = window.setTimeout(end, SECONDS_FOR_EACH * 1000);
    },
    onEvent(event) {
      if (event.type !== "verdict") return;
      failure = event.passed ? undefined : event.title;
      if (event.passed) recordPass(cell, code);
    },
  };
  const answers = passedAnswers();
  const request: Request = { action: "check", cell, code, answers, controls: {}, memory: {} };
  try {
    await pool.run({ request }, observer, ending.signal);
  } catch (error) {
    if (stop.aborted || !ending.signal.aborted) throw error;
    failure &&= `it was stopped after ${SECONDS_FOR_EACH} seconds`;
  } finally {
    clearTimeout(timer);
    stop.removeEventListener("abort", end);
  }
  return failure;
}

export async function checkImported(ids = waiting()): Promise<void> {
  if (checking.busy) return;
  const stopping = new AbortController();
  const activity = new Activity("Imported answers", location.pathname, () => stopping.abort());
  const publish = (busy: boolean, report: Part[]) =>
    Object.assign(checking, { busy, report }).dispatchEvent(new Event("change"));
  publish(true, []);

  let passed = 0;
  const problems: Part[] = [];
  try {
    for (const [done, id] of ids.entries()) {
      const code = load("imported", id)?.code;
      if (code === undefined) continue; // checked or dropped by hand in the meantime
      const say = (status?: Status) =>
        activity.show(status ?? { label: "Checking", done, total: ids.length });
      say();
      const failure = await check(id, code, say, stopping.signal);
      const href = new URL(exercises[id] ?? "", SITE).href;
      if (failure === undefined) passed += 1;
      else problems.push(h("br"), h("a", { href }, id), ` did not pass: ${failure}.`);
    }
  } catch (error) {
    if (stopping.signal.aborted) problems.push(" Stopped before the rest.");
    else problems.push(" ", ...(await pythonFailure(error)));
  }
  const tally = `${passed} of ${counted(ids.length, "imported answer")} passed.`;
  publish(false, [tally, ...problems]);
  if (document.querySelector("[data-imports]")) activity.remove();
  else {
    activity.end(tally);
    activity.note(...problems.slice(Number(problems[0] instanceof HTMLBRElement)));
  }
}

/** Fill `root` with the button that checks them all, and its report. It hides while there are none. */
export function mountImports(root: HTMLElement, signal: AbortSignal): void {
  const [count, report] = [h("span"), h("p", { role: "status", "data-report": "" })];
  const check = button("Check all imported answers", () => checkImported());
  check.className = "primary";
  root.replaceChildren(h("p", {}, count, check), report);

  function show(): void {
    const { length } = waiting();
    check.hidden = !length;
    check.setAttribute("aria-disabled", String(checking.busy));
    count.textContent = length
      ? `${counted(length, "imported answer")} ${length === 1 ? "does" : "do"} not count yet. Checking runs that code.`
      : "";
    report.replaceChildren(...checking.report);
    root.hidden = !length && !checking.report.length;
  }
  watch("imported", show, signal);
  checking.addEventListener("change", show, { signal });
  show();
}

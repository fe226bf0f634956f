/** The buttons of the "Your work" page: backups, progress files, the Transformer, models and offline use. */

import { loadBackups } from "../backup/load";
import { all, bdi, one, type Say } from "../dom";
import { download } from "../download";
import { messageOf } from "../errors";
import { findLoadFailure, remedyFor } from "../notices/load-failure";
import { showStore, storeForOffline } from "../offline/store-course";
import { mountStoredModels } from "../offline/stored-models";
import * as pool from "../python/pool";
import { exportProgress } from "./file";
import { passedAnswers } from "./storage";
import { importProgress, restoreBackup } from "./transfer";

async function downloadTransformer(say: Say, signal: AbortSignal): Promise<void> {
  const observer: pool.Observer = {
    onWaiting: () => say("Waiting for a cell to finish or be stopped…"),
    onLoading: () => {},
    onStart: () => say("Putting the file together…"),
    onEvent(event) {
      if (event.type === "error") say(`The file could not be made: ${event.summary}`);
      if (event.type !== "file") return;
      download("my_transformer.py", event.text);
      say("Saved my_transformer.py.");
    },
  };
  say("Starting Python to put the file together…");
  const request = { cell: "", code: "", answers: passedAnswers(), controls: {}, memory: {} };
  try {
    await pool.run({ request: { action: "export", ...request } }, observer, signal);
  } catch (error) {
    if (signal.aborted) return;
    say(`Python could not be loaded: ${messageOf(error)}. `, ...remedyFor(await findLoadFailure()));
  }
}

export function mountYourWork(page: HTMLElement, signal: AbortSignal): void {
  /** Run a task on an event, and show how it goes beside the control. */
  function on(
    selector: string,
    type: string,
    failure: string,
    task: (say: Say) => Promise<void> | void,
  ) {
    const control = page.querySelector(selector);
    const status = control?.closest(".task")?.querySelector<HTMLElement>("[role=status]");
    const say: Say = (...parts) => {
      const hadFocus = status?.contains(document.activeElement); // on a button that is about to go
      status?.replaceChildren(...parts);
      if (hadFocus) status?.focus();
    };
    control?.addEventListener(type, async () => {
      try {
        await task(say);
      } catch (error) {
        say(`${failure}: ${messageOf(error)}.`);
      }
    });
  }

  function onFile(selector: string, failure: string, take: typeof importProgress): void {
    on(selector, "change", failure, async (say) => {
      const input = one<HTMLInputElement>(page, selector);
      const [chosen] = input.files ?? [];
      if (!chosen) return;
      const titles = JSON.parse(one(page, "[data-titles]").dataset.titles ?? "");
      // Emptied afterwards, so that choosing the same file again is a change too.
      await take(chosen, { say, titles }).finally(() => (input.value = ""));
    });
  }

  on("[data-task=backup]", "click", "The backup could not be made", async (say) => {
    say("Putting the backup together…");
    const name = await (await loadBackups()).backUp();
    say("Saved ", bdi(name), ". It holds your private texts too, so do not hand it in.");
  });
  onFile("[data-task=restore]", "This backup cannot be restored", restoreBackup);
  on("[data-task=export]", "click", "The file could not be made", (say) =>
    say("Saved ", bdi(exportProgress()), "."),
  );
  onFile(
    "[data-task=import]",
    "Nothing was imported, because this file cannot be used",
    importProgress,
  );
  on("[data-task=transformer]", "click", "The file could not be made", (say) =>
    downloadTransformer(say, signal),
  );
  on("[data-task=offline]", "click", "The course could not be stored", (say) =>
    storeForOffline(
      all(page, "[data-with-model]:checked").map(({ dataset }) => dataset.withModel ?? ""),
      say,
    ),
  );
  const taskWith = (selector: string) =>
    page.querySelector(selector)?.closest<HTMLElement>(".task");
  const [offline, stored] = [taskWith("[data-task=offline]"), taskWith("[data-stored-models]")];
  if (offline) showStore(offline, signal);
  if (stored) mountStoredModels(stored, signal);
}

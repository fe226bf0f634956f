/** The buttons of the "Your work" page: backups, progress files, the Transformer and offline use. */

import { loadBackups } from "../backup/load";
import { bdi, one, type Say } from "../dom";
import { download } from "../download";
import { messageOf } from "../errors";
import { pythonFailure } from "../notices/load-failure";
import { showStore, storeForOffline } from "../offline/store-course";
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
    if (!signal.aborted) say(...(await pythonFailure(error)));
  }
}

/** `root` is one box of templates/task.html, which has only some of these controls. */
export function mountTasks(root: HTMLElement, signal: AbortSignal): void {
  const status = one(root, "[role=status]");
  const say: Say = (...parts) => {
    const hadFocus = status.contains(document.activeElement); // on a button that is about to go
    status.replaceChildren(...parts);
    if (hadFocus) status.focus();
  };

  function on(name: string, failure: string, task: (control: HTMLInputElement) => unknown): void {
    const control = root.querySelector<HTMLInputElement>(`[data-task=${name}]`);
    control?.addEventListener(control.type === "file" ? "change" : "click", async () => {
      try {
        await task(control);
      } catch (error) {
        say(`${failure}: ${messageOf(error)}.`);
      }
    });
  }

  const withFile = (take: typeof importProgress) => async (input: HTMLInputElement) => {
    const [chosen] = input.files ?? [];
    const titles = JSON.parse(one(document, "[data-titles]").dataset.titles ?? "");
    // Emptied afterwards, so that choosing the same file again is a change too.
    if (chosen) await take(chosen, { say, titles }).finally(() => (input.value = ""));
  };

  on("backup", "The backup could not be made", async () => {
    say("Putting the backup together…");
    const name = await (await loadBackups()).backUp();
    say("Saved ", bdi(name), ". It holds your private texts too, so do not hand it in.");
  });
  on("restore", "This backup cannot be restored", withFile(restoreBackup));
  on("export", "The file could not be made", () => say("Saved ", bdi(exportProgress()), "."));
  on("import", "Nothing was imported, because this file cannot be used", withFile(importProgress));
  on("transformer", "The file could not be made", () => downloadTransformer(say, signal));
  on("offline", "The course could not be stored", () => storeForOffline(root, say));
  if (root.querySelector("[data-task=offline]")) showStore(root, signal);
}

/** The "Your work" page: export, import, the learner's Transformer, stored models and offline use. */

import { rememberAssignment } from "../assignment/remembered";
import { diagnose, remedyFor } from "../diagnosis";
import { all, button, counted, h, one } from "../dom";
import { download } from "../download";
import { messageOf } from "../failure";
import { mountStoredModels } from "../offline/stored-models";
import { showStore, storeForOffline } from "../offline/storing";
import * as pool from "../python/pool";
import { SITE } from "../site";
import { exportProgress, readProgress } from "./file";
import { applyImport, type Change, planImport } from "./import";
import { learnerName, MAX_NAME, mountNameField, setLearnerName } from "./learner";
import { load, passedAnswers } from "./storage";

type Say = (...parts: (Node | string)[]) => void;

function importReport(changes: Change[]): (Node | string)[] {
  const answers = changes.filter(({ kind }) => kind === "imported");
  const imported = `Imported ${counted(changes.length, "item")}.`;
  if (!answers.length) return [imported];
  const until = answers.some(({ id }) => load("pass", id))
    ? " Until then, your own passing versions go on counting."
    : "";
  return [
    `${imported} An imported answer counts once it passes Check, and `,
    h("a", { href: new URL("course/", SITE).href }, "the course map"),
    ` has a button that checks them all.${until}`,
  ];
}

/** The file may be someone else's, so its name becomes the learner's only if they ask. */
function nameOffer(inFile = ""): (Node | string)[] {
  const name = [...inFile.trim()].slice(0, MAX_NAME).join("");
  if (!name || name === learnerName()) return [];
  const offer = h("span", { tabindex: "-1" }, " The file has the name ", h("bdi", {}, name));
  const take = () => {
    setLearnerName(name);
    offer.replaceChildren(" Your name here is now ", h("bdi", {}, name), ".");
    offer.focus();
  };
  offer.append(". Your name here has not changed. ", button("Use this name", take));
  return [offer];
}

async function importFile(file: File, say: Say): Promise<void> {
  const { name, assignment, entries } = await readProgress(file);
  // Planned afresh, because work may go on in another tab while the question is open.
  const take = (keepMine: boolean) => {
    if (assignment) rememberAssignment(assignment);
    say(...importReport(applyImport(planImport(entries), keepMine)), ...nameOffer(name));
  };
  const clashes = planImport(entries).filter((change) => change.clashes);
  if (!clashes.length) return take(false);
  const names = [...new Set(clashes.map(({ id }) => id))];
  say(
    `This would replace your work in this browser on ${names.slice(0, 8).join(", ")}${names.length > 8 ? " and more" : ""}. `,
    button("Replace mine", () => take(false)),
    button("Keep mine, add the rest", () => take(true)),
    button("Cancel", () => say("Nothing was imported.")),
  );
}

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
    say(`Python could not be loaded: ${messageOf(error)}. `, ...remedyFor(await diagnose()));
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
    const status = control?.closest(".task")?.querySelector("[role=status]");
    const say: Say = (...parts) => status?.replaceChildren(...parts);
    control?.addEventListener(type, async () => {
      try {
        await task(say);
      } catch (error) {
        say(`${failure}: ${messageOf(error)}.`);
      }
    });
  }

  on("[data-task=export]", "click", "The file could not be made", (say) =>
    say("Saved ", h("bdi", {}, exportProgress()), "."),
  );
  for (const field of all<HTMLInputElement>(page, ".task [data-name]"))
    mountNameField(field, signal);
  on(
    "[data-task=import]",
    "change",
    "Nothing was imported, because this file cannot be used",
    async (say) => {
      const input = one<HTMLInputElement>(page, "[data-task=import]");
      const [file] = input.files ?? [];
      // Emptied afterwards, so that choosing the same file again is a change too.
      if (file) await importFile(file, say).finally(() => (input.value = ""));
    },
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

/** Bring work in from a progress file or a backup: the questions that it asks, and its report. */

import { assignmentEntries } from "../assignment/remembered";
import { loadBackups } from "../backup/load";
import { bdi, button, counted, h, type Part, removalButton, type Say } from "../dom";
import { readAll } from "../files/database";
import { openLearner, otherLearnerCalled } from "../learners/roster";
import { type Entry, readProgress, storedEntries } from "./file";
import { applyImport, planImport } from "./import";
import { adoptId, learnerName, setLearnerName } from "./learner";
import { ALL_KINDS, isExperimentCellId, isWork } from "./records";
import { hasUnsaved } from "./save-status";
import { load } from "./storage";

export interface Dialog {
  say: Say;
  /** What to call each cell and question, as addnorm/lessons/course.py words it. */
  titles: Record<string, string>;
}

const MOST_NAMED = 8;

/** Resolves to the value under the label that is pressed, or to undefined for Cancel. */
const ask = ({ say }: Dialog, question: Part[], choices: Record<string, boolean>) =>
  new Promise<boolean | undefined>((resolve) => {
    const buttons = Object.keys(choices).map((label) =>
      removalButton(label, () => resolve(choices[label])),
    );
    const cancel = button("Cancel", () => resolve(undefined));
    say(...question, h("br"), ...buttons, cancel);
  });

/** Resolves to whether the learner's own work stays in use, or to undefined if they cancel. */
async function chooseSide(entries: Entry[], dialog: Dialog): Promise<boolean | undefined> {
  const { clashes } = planImport(entries, false);
  if (!clashes.length) return false;
  const titleOf = ({ kind, id }: Entry) => {
    if (kind === "experiment" || isExperimentCellId(id)) return "an experiment in the playground";
    const other = id.startsWith("practice.")
      ? "an item in Practice"
      : "a part that this course no longer has";
    return dialog.titles[`${kind === "quiz" ? kind : "cell"}:${id}`] ?? other;
  };
  const titles = [...new Set(clashes.map(titleOf))];
  const more = titles.length > MOST_NAMED ? `; and ${titles.length - MOST_NAMED} more` : "";
  const question =
    `The file differs from your work here in ${titles.slice(0, MOST_NAMED).join("; ")}${more}. ` +
    "Which should be in use? Code and text that are not in use are kept, as earlier attempts, answers or files.";
  return ask(dialog, [question], { "Replace mine": false, "Keep mine, add the rest": true });
}

/** An experiment has one name, so the learner is told the one that gives way. */
function renaming({ kind, id, record }: Entry, keepMine: boolean): string {
  const mine = kind === "experiment" && load(kind, id)?.name;
  if (!mine || mine === record.name) return "";
  const [old, now] = keepMine ? [record.name, mine] : [mine, record.name];
  return ` The experiment “${old}” is called “${now}” here.`;
}

/** Planned afresh, because work may go on in another tab while a question is open. */
function take(entries: Entry[], keepMine: boolean): string {
  const plan = planImport(entries, keepMine);
  const renamings = plan.clashes.map((theirs) => renaming(theirs, keepMine));
  applyImport(plan);
  const outranked = plan.changes.some(({ kind, id }) => kind === "imported" && load("pass", id));
  return [
    ...renamings,
    outranked ? " Your own passing versions go on counting until the imported ones pass." : "",
    hasUnsaved() ? " This browser could not store all of it, so keep the file." : "",
  ].join("");
}

/** The file may be someone else's, so its name becomes the learner's only if they ask. */
function nameOffer(name: string, id?: string): Part[] {
  if (!name || name === learnerName()) return [];
  const offer = h("span", { tabindex: "-1" }, " The file has the name ", bdi(name));
  const use = () => {
    setLearnerName(name);
    adoptId(name, id);
    offer.replaceChildren(" Your name here is now ", bdi(name), ".");
    offer.focus();
  };
  offer.append(". Your name here has not changed. ", button("Use this name", use));
  return [offer];
}

/** Resolves to whether the file goes to a learner of its own, or to undefined if they cancel. */
async function chooseOwner(theirs: string, dialog: Dialog): Promise<boolean | undefined> {
  const file = theirs
    ? ["This file has the work of ", bdi(theirs), "."]
    : ["This file has no name in it."];
  const here = learnerName()
    ? [" The work that is open is that of ", bdi(learnerName()), "."]
    : [" There is other work here already, with no name."];
  const known = theirs && otherLearnerCalled(theirs);
  if (!known)
    return ask(dialog, [...file, ...here, " Are both the same person's?"], {
      "No, open it as a separate learner": true,
      "Yes, add it to the open work": false,
    });
  const advice =
    " This browser has work under the file's name too. Switch to that, and then choose the file again.";
  const choices = { "Switch to that work": true, "Add it to the open work": false };
  const switches = await ask(dialog, [...file, ...here, advice], choices);
  if (switches) openLearner(known.id);
  return switches ? undefined : switches;
}

export async function importProgress(file: File, dialog: Dialog): Promise<void> {
  const { name, id, saved, assignment, entries } = await readProgress(file);
  const brought = [...entries, ...(assignment ? assignmentEntries(assignment, saved) : [])];
  const isAnothers = entries.length > 0 && !!name && (await mayBeAnothers(name));
  const isSeparate = isAnothers && (await chooseOwner(name, dialog));
  if (isSeparate)
    return (await loadBackups()).restoreAsNewLearner({
      name,
      id,
      entries: brought,
      files: [],
      outputs: new Map(),
    });
  const keepMine = isSeparate === false ? await chooseSide(entries, dialog) : undefined;
  if (keepMine === undefined) return dialog.say("Nothing was imported.");
  const remarks = take(brought, keepMine);
  adoptId(name, id);
  dialog.say(`Imported ${counted(entries.length, "item")}.${remarks}`, ...nameOffer(name, id));
}

/** Only under the same name, or into an empty browser, does a file go without a question. */
async function mayBeAnothers(name: string): Promise<boolean> {
  if (learnerName()) return learnerName() !== name;
  return storedEntries(ALL_KINDS).some(({ kind }) => isWork(kind)) || (await readAll()).size > 0;
}

export async function restoreBackup(file: File, dialog: Dialog): Promise<void> {
  dialog.say("Checking the backup…");
  const backups = await loadBackups();
  const backup = await backups.readBackup(file);
  const { name } = backup;
  const isSeparate = (await mayBeAnothers(name)) && (await chooseOwner(name, dialog));
  const keepMine = isSeparate === false ? await chooseSide(backup.entries, dialog) : isSeparate;
  if (keepMine === undefined) return dialog.say("Nothing was restored.");
  dialog.say("Restoring…");
  if (isSeparate) return backups.restoreAsNewLearner(backup);

  const { renamed, noRoom } = await backups.restoreFiles(backup);
  const remarks = take(backups.withFilesRenamed(backup.entries, renamed), keepMine);
  const hasOutputs = await backups.restoreOutputs(backup);
  if (!learnerName()) setLearnerName(name);
  adoptId(name, backup.id);
  const files = backup.files.filter(({ earlier }) => !earlier);
  dialog.say(
    `Restored ${counted(backup.entries.length, "item")} and ${counted(files.length, "file")}.${remarks}`,
    ...[...renamed].map(([old, now]) => ` You have another ${old}, so the backup's is ${now}.`),
    noRoom.length ? ` There was no room for ${noRoom.join(", ")}: see “Deleted and replaced”.` : "",
    hasOutputs ? "" : " This browser could not store the outputs of the experiments.",
  );
}

/** Back up all of the open learner's work, and restore a backup: into theirs, or beside it. */

import { download } from "../download";
import { change, fillDatabase, readAll } from "../files/database";
import { earlierKey, savedAt, stamped } from "../files/keys";
import { addEarlier, addFile, earlierIn, filesIn, NoRoom } from "../files/store";
import { openLearner, removeLearner } from "../learners/roster";
import { allOutputs, storeOutputs } from "../playground/output-store";
import { type Entry, storedEntries } from "../progress/file";
import { fileName } from "../progress/file-name";
import { planImport } from "../progress/import";
import { learnerId, learnerName } from "../progress/learner";
import { writeRecord } from "../progress/local-storage";
import { ALL_KINDS } from "../progress/records";
import { save } from "../progress/storage";
import { randomId } from "../random";
import { type Backup, writeBackup } from "./archive";

export { readBackup } from "./archive";

/** Returns the name that it was saved under. */
export async function backUp(): Promise<string> {
  const contents = await readAll();
  const files = [
    ...[...filesIn(contents)].map(([name, content]) => ({ name, content, earlier: false })),
    ...earlierIn(contents).map(({ name, content }) => ({ name, content, earlier: true })),
  ].map((file) => ({ ...file, at: savedAt(file.content) }));
  const learner = { name: learnerName(), id: learnerId() || undefined };
  const outputs = await allOutputs();
  const zip = await writeBackup({ ...learner, entries: storedEntries(ALL_KINDS), files, outputs });
  const day = new Date().toLocaleDateString("sv"); // which writes 2027-01-31
  const name = fileName(learnerName(), `add-and-norm-backup-${day}`, "zip");
  download(name, zip);
  save("reminder", "backup", { at: Date.now() });
  return name;
}

/** No file is replaced. Returns the new name of each that needed one, and those that found no room. */
export async function restoreFiles({ files }: Backup) {
  const renamed = new Map<string, string>();
  const noRoom: string[] = [];
  for (const { name, content, at, earlier } of files.toReversed()) {
    const keep = () => change((all, writes) => addEarlier(all, writes, name, stamped(content, at)));
    try {
      const given = earlier ? await keep().then(() => name) : await addFile(name, content, at);
      if (given !== name) renamed.set(name, given);
    } catch (error) {
      if (!(error instanceof NoRoom)) throw error;
      noRoom.push(name);
      await keep();
    }
  }
  return { renamed, noRoom };
}

/** Only for the cells that have none here. Resolves to false if the browser refuses them. */
export async function restoreOutputs({ outputs }: Backup): Promise<boolean> {
  const own = await allOutputs();
  return storeOutputs(new Map([...outputs].filter(([cell]) => !own.has(cell)))).then(
    () => true,
    () => false,
  );
}

/** So that a file picker goes on pointing to the same content. */
export const withFilesRenamed = (entries: Entry[], renamed: Map<string, string>) =>
  entries.map((entry): Entry => {
    if (entry.kind !== "controls") return entry;
    const pairs = Object.entries(entry.record.values).map(([k, v]) => [k, renamed.get(v) ?? v]);
    return { ...entry, record: { values: Object.fromEntries(pairs) } };
  });

/** All of the work is stored or none, and then it is opened. */
export async function restoreAsNewLearner(backup: Backup): Promise<void> {
  const { name, id, entries, files, outputs } = backup;
  const learner = randomId();
  const keyed = files.map(
    (file) =>
      [file.earlier ? earlierKey(file.name) : file.name, stamped(file.content, file.at)] as const,
  );
  try {
    writeRecord("learner", "me", { name, id: id || undefined }, learner);
    for (const { kind, id, record } of planImport(entries, false, () => undefined).changes)
      writeRecord(kind, id, record, learner);
    if (files.length) await fillDatabase(learner, new Map(keyed));
    await storeOutputs(outputs, learner).catch(() => {}); // a run makes them again
    openLearner(learner);
  } catch {
    await removeLearner(learner).catch(() => {});
    throw new Error("this browser's storage is blocked, or has no room for it");
  }
}

/** What the learner has set or typed in a cell's controls, or in a chat box, by label. */

import { load, save } from "./storage";

export type Settings = Record<string, string>;

export const settingsOf = (id: string): Settings => load("controls", id)?.values ?? {};

/** Other labels stay as they are stored. One with no value is back at its default. */
export function changeSettings(id: string, changes: Partial<Settings>, expendable: string[]): void {
  const set = Object.entries({ ...settingsOf(id), ...changes }).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  save("controls", id, set.length ? { values: Object.fromEntries(set) } : undefined, expendable);
}

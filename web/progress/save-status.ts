/** How saving goes, for records and files alike. persistence.ts tells the learner. */

type Store = "records" | "files";

const refusing = new Set<Store>();

/** It fires "work" when the learner makes something, "refused" and "recovered". */
export const saving = new EventTarget();

/** Whether some work is held in this tab's memory alone. */
export const hasUnsaved = () => refusing.size > 0;

export const reportWork = () => saving.dispatchEvent(new Event("work"));

/** `what` names the record or the file. */
export function reportRefusal(store: Store, what: string): void {
  refusing.add(store);
  saving.dispatchEvent(new CustomEvent("refused", { detail: what }));
}

export function reportAllSaved(store: Store): void {
  if (refusing.delete(store) && !hasUnsaved()) saving.dispatchEvent(new Event("recovered"));
}

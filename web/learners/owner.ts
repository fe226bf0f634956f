/**
 * Whose work this tab shows and saves. That is settled as the page loads, and never changes under
 * it: opening another learner's work loads the page anew, so no output, chat or Python is shared.
 */

import { orElse } from "../errors";
import { SITE } from "../site";

/** The site's path keeps two copies of the course on one origin apart. */
export const SITE_PREFIX = `addnorm:${SITE.pathname}:`;
export const OPEN_KEY = `${SITE_PREFIX}open:learner`;

/** The id of a browser's first learner. */
export const FIRST = "";

/** How the keys of a learner's records begin, and the name of the database of their files. */
export const prefixOf = (learner: string) =>
  learner === FIRST ? SITE_PREFIX : `${SITE_PREFIX}@${learner}:`;

export interface Open {
  id: string;
  /** The learner who was open before, if they erased their work. */
  erased?: string;
}

/** The learner whom this browser opened last, in any tab. */
export function openNow(): Open {
  const open = orElse<Open | null>(() => JSON.parse(localStorage.getItem(OPEN_KEY) ?? ""), null);
  // There is none if there has been only one learner, or storage is blocked.
  return open && /^[a-z0-9]+$/.test(open.id ?? "") ? open : { id: FIRST };
}

export const OWNER = openNow().id;

/** Once it is true, this tab saves nothing more. */
export const isErased = () => openNow().erased === OWNER;

/** How a file lies in the database: its key, and the stamp that tells one write from another. */

import { randomId } from "../random";

/** No file's name has a slash, so a file's key is just its name. */
const EARLIER = "earlier/";

/** For a file that was deleted or replaced. The keys sort by when that happened. */
export const earlierKey = (name: string) => `${EARLIER}${Date.now()}-${randomId()}/${name}`;
export const isEarlier = (key: string) => key.startsWith(EARLIER);
export const nameIn = (key: string) => (isEarlier(key) ? key.split("/").slice(2).join("/") : key);

/** A stored File's own name is its stamp. A plain Blob has none, and no time either. */
export const stamped = (content: BlobPart, lastModified = Date.now(), stamp = randomId()) =>
  new File([content], stamp, { lastModified });

/** Undefined if there is no such file. */
export const stampOf = (content?: Blob | null) =>
  content ? ((content as Partial<File>).name ?? "") : undefined;

/** In milliseconds since 1970, or 0 if unknown. */
export const savedAt = (content: Blob) => (content as Partial<File>).lastModified ?? 0;

/** Which version the host has now, and how a page that no service worker serves moves on to it. */

import { version } from "../assets/manifest";
import { button } from "../dom";
import { showBanner } from "../notices/banner";
import { BUILT } from "../site";

const PATIENCE_MS = 5000;
/** The files whose names do not change with their content, so that a cached copy may be old. */
const UNHASHED = ["main.js", "early.js", "site.css"];

/** version.txt has the scripts' version, and then a hash of the pages. */
type Published = { text: string; hasOurScripts: boolean } | { failure: "unreachable" | "host" };

export async function published(): Promise<Published> {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const options = { cache: "no-store", signal: patience.signal } as const;
    const response = await fetch(new URL("version.txt", BUILT), options);
    const text = await response.text();
    // Anything else is an error page, or a network's sign-in page.
    if (!/^[0-9a-f]+$/.test(text)) return { failure: response.ok ? "unreachable" : "host" };
    return { text, hasOurScripts: text.startsWith(version) };
  } catch {
    return { failure: "unreachable" };
  }
}

async function reload(): Promise<void> {
  await Promise.allSettled(
    UNHASHED.map((name) => fetch(new URL(name, BUILT), { cache: "reload" })),
  );
  location.reload();
}

export const reloadButton = () => button("Reload the page", reload);

let firstSeen: string | undefined;

export async function offerReloadIfUpdated(): Promise<void> {
  const now = await published();
  if ("failure" in now) return;
  firstSeen ??= now.text;
  if (!now.hasOurScripts || now.text !== firstSeen)
    showBanner("The course has been updated. Your work is kept.", reloadButton());
}

/** The page's side of offline use: store the course, and offer a new version without forcing it. */

import { offline } from "../assets/manifest";
import { button } from "../dom";
import { orElse } from "../errors";
import { showBanner } from "../notices/banner";
import { SITE } from "../site";
import { type CacheCount, COUNT, type FromServiceWorker, REPAIR, UPDATE } from "./messages";
import { offerReloadIfUpdated } from "./version";

const LOOK_EVERY_MS = 5 * 60_000;

/** Missing on plain HTTP, and out of reach where the browser blocks storage. */
const container = () => (offline ? orElse(() => navigator.serviceWorker, undefined) : undefined);

/** The service worker that answers this page's requests, if one does. */
export const controller = () => container()?.controller;

/** A browser may end a service worker in the middle of its work, and then no answer comes. */
function ask(worker: ServiceWorker, question: string, seconds: number): Promise<CacheCount> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(question, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => resolve(data);
    const silent = new Error("its store does not answer. Close all its tabs, and open it again");
    setTimeout(reject, seconds * 1000, silent);
  });
}

async function activeWorker(): Promise<ServiceWorker | undefined> {
  const registration = await container()?.getRegistration(SITE.href);
  // That of another site at a shorter path would also be found.
  return (registration?.scope === SITE.href && registration.active) || undefined;
}

/** How much of the course the cache holds now. A browser may empty it and keep the worker. */
export async function courseStored(): Promise<CacheCount> {
  const worker = await activeWorker();
  return worker ? ask(worker, COUNT, 30) : { stored: 0, total: 0 };
}

/** Resolves once the whole course, without the large models, is stored. */
export async function storeCourse(
  onProgress?: (done: number, total: number) => void,
): Promise<void> {
  const workers = container();
  if (!workers) {
    throw new Error(
      offline
        ? "a browser allows that only on an https:// address or on localhost, with storage switched on"
        : "offline use is off under `npm start`",
    );
  }
  workers.addEventListener("message", ({ data }: MessageEvent<FromServiceWorker>) => {
    if (data.type === "stored") onProgress?.(data.done, data.total);
  });
  const incomplete = new Error("a file could not be fetched or saved");
  const { active, installing, waiting } = await workers.register(new URL("sw.js", SITE));
  if (active) {
    const { stored, total } = await ask(active, REPAIR, 300);
    if (stored < total) throw incomplete;
    return;
  }
  const starting = installing ?? waiting;
  await new Promise<void>((resolve, reject) => {
    if (!starting) reject(incomplete);
    starting?.addEventListener("statechange", () => {
      if (starting.state === "activated") resolve();
      if (starting.state === "redundant") reject(incomplete);
    });
  });
}

/** Returns whether this page comes from the store, where a reload would bring the same version. */
export function lookForUpdate(): boolean {
  const workers = container();
  if (!workers?.controller) return false;
  // Offline, there is nothing new to find.
  workers.ready.then((registration) => registration.update()).catch(() => {});
  return true;
}

/** A browser itself looks for an update only when a page is loaded, and the theme loads none. */
export function watchForUpdates(): void {
  const workers = container();
  if (workers?.controller) offerStoredUpdates(workers);
  else
    workers?.addEventListener(
      "controllerchange",
      () => {
        offerStoredUpdates(workers);
        offerReloadIfUpdated(); // the version that has just been stored may be newer than this page
      },
      { once: true },
    );
  const look = () => {
    if (!document.hidden && !lookForUpdate()) offerReloadIfUpdated();
  };
  setInterval(look, LOOK_EVERY_MS);
  document.addEventListener("visibilitychange", look);
  addEventListener("online", look);
  window.document$?.subscribe(look); // now, and at each change of page
}

/**
 * Only the learner asks for the switch, never a page that has just opened. While a page loads its
 * files Chromium may put the switch off, and the reload would then come in the middle of work.
 */
async function offerStoredUpdates(workers: ServiceWorkerContainer): Promise<void> {
  // Whichever page asked for the switch, this one must not go on with the new version's files.
  workers.addEventListener("controllerchange", () => location.reload());
  const registration = await workers.ready;
  const offer = () =>
    showBanner(
      "A new version of the course is ready. Your work is kept.",
      button("Update now", () => registration.waiting?.postMessage(UPDATE)),
    );
  const offerWhenStored = (worker: ServiceWorker | null) =>
    worker?.addEventListener("statechange", () => worker.state === "installed" && offer());
  workers.addEventListener("message", ({ data }: MessageEvent<FromServiceWorker>) => {
    if (data.type === "other-tabs")
      showBanner("Close the course's other tabs, then press “Update now”.");
    if (data.type === "switching") showBanner("This page reloads when the new version starts.");
  });
  registration.addEventListener("updatefound", () => offerWhenStored(registration.installing));
  offerWhenStored(registration.installing);
  if (registration.waiting) offer();
}

/** The "Use the course offline" task. What it says comes from looking into the caches. */

import { holdAndStore, isStored } from "../assets/held";
import { models } from "../assets/manifest";
import { h } from "../dom";
import { messageOf } from "../failure";
import { courseStored, storeCourse } from "./client";

type Say = (...parts: (Node | string)[]) => void;

const builtModels = Object.entries(models).flatMap(([name, { title, asset }]) =>
  asset ? [{ name, title, asset }] : [],
);

/** The titles of the models that are stored, and of those that are not, each as one phrase. */
async function modelsStored(): Promise<{ here: string; absent: string }> {
  const stored = await Promise.all(builtModels.map(({ asset }) => isStored(asset)));
  const phrase = (wanted: boolean) => {
    const titles = builtModels.filter((_, i) => stored[i] === wanted).map(({ title }) => title);
    return titles.length ? `the model${titles.length > 1 ? "s" : ""} ${titles.join(" and ")}` : "";
  };
  return { here: phrase(true), absent: phrase(false) };
}

async function describeStore(): Promise<string> {
  const [{ stored, total }, { here, absent }] = await Promise.all([courseStored(), modelsStored()]);
  if (total > 0 && stored === total)
    return `The whole course is stored${here && `, with ${here}`}${absent && `, without ${absent}`}.`;
  const course = stored
    ? `Only ${stored} of the course's ${total} files are stored.`
    : "The course is not stored yet.";
  return here ? `${course} This browser has ${here}.` : course;
}

/** It leaves alone a status that has been written in the meantime. */
export async function showStore(status: Element): Promise<void> {
  const text = await describeStore().catch(() => "");
  if (!status.hasChildNodes()) status.textContent = text;
}

export async function storeForOffline(withModels: string[], say: Say): Promise<void> {
  const bar = h("progress", { "aria-label": "Storing" });
  const show = (value: number, max: number) => Object.assign(bar, { value, max });
  say("Storing the course… ", bar);
  await storeCourse(show);
  navigator.storage?.persist?.();
  for (const { title, asset } of builtModels.filter(({ name }) => withModels.includes(name))) {
    say(`Storing ${title}… `, bar);
    try {
      await holdAndStore(asset, show);
    } catch (error) {
      return say(`${await describeStore()} ${title} could not be stored: ${messageOf(error)}.`);
    }
  }
  const { absent } = await modelsStored();
  const but = absent && ", but for the cells that need a model that is not stored";
  say(`${await describeStore()} It now works offline in this browser${but}.`);
}

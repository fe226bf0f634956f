/**
 * An experiment as the fragment of a link, which a browser sends to no server:
 *
 *   #v1.<base64url of zlib of JSON {name, cells, controls}>.end
 *
 * zlib's checksum shows damage, and the last word shows that the link is whole.
 */

import type { Settings } from "../progress/controls";
import { isObject, isText, isTexts, MAX_EXPERIMENT_NAME } from "../progress/records";
import { fromBase64 } from "../python/base64";

export interface Shared {
  name: string;
  cells: string[];
  /** For each cell, those that are not at their defaults. */
  controls?: Settings[];
}

export const MAX_FRAGMENT = 16_000;
export const MAX_BYTES = 100_000;
export const MAX_CELLS = 50;

const VERSION = "1";
/** What follows it is let be, since a link in a sentence may take the full stop along. */
const END = ".end";

/** Control characters, those that take no room or reorder a line, and blanks other than a space. */
const INVISIBLE = /(?![ \t\n])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;

const figure = (count: number) => count.toLocaleString("en");

/** Throws an error that says why, if it is past a limit. */
export async function fragmentOf({ name, cells, controls }: Shared): Promise<string> {
  const json = new Blob([JSON.stringify({ name, cells, controls })]);
  checkSize(json.size, cells.length);
  const zipped = json.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(zipped).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const base64url = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fragment = `#v${VERSION}.${base64url}${END}`;
  checkLength(fragment);
  return fragment;
}

/** The experiment as the link has it. Throws an error that says why, if it cannot be read. */
export async function readFragment(fragment: string): Promise<Shared> {
  const end = fragment.indexOf(END, fragment.indexOf(".") + 1);
  const whole = end < 0 ? fragment : fragment.slice(0, end + END.length);
  checkLength(whole);
  const [start, version] = whole.match(/^#v(\d{1,4})(?:\.|$)/) ?? [];
  if (!start) throw new Error("it holds no experiment after its #");
  if (version !== VERSION) throw new Error("it was made by a newer version of the course");
  if (end < 0) throw new Error(`it was cut short: a whole link ends in “${END}”`);

  const content = await unpack(whole.slice(start.length, end)).catch((error) => {
    throw error instanceof TooLarge ? error : new Error("some of its characters have been changed");
  });
  if (!isShared(content)) throw new Error("what it holds is not an experiment");
  checkSize(0, content.cells.length);
  return { name: content.name, cells: content.cells, controls: content.controls };
}

/**
 * The experiment as it is shown, run and adopted. Each character that a reader could not see is
 * written as its escape, which in an ordinary string means the same to Python.
 */
export function madeVisible({ name, cells, controls }: Shared): Shared & { escaped: number } {
  let escaped = 0;
  const escapeOf = (character: string) => {
    escaped++;
    const hex = (character.codePointAt(0) ?? 0).toString(16);
    return hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`;
  };
  const visible = cells.map((code) => code.replace(/\r\n?/g, "\n").replace(INVISIBLE, escapeOf));
  const letters = [...name.replace(/\s+/g, " ").replace(INVISIBLE, "").trim()];
  return {
    name: letters.slice(0, MAX_EXPERIMENT_NAME).join("") || "Untitled",
    cells: visible,
    controls,
    escaped,
  };
}

class TooLarge extends Error {}

function checkLength({ length }: string): void {
  if (length > MAX_FRAGMENT)
    throw new TooLarge(
      `it takes ${figure(length)} characters of a link, and the limit is ${figure(MAX_FRAGMENT)}`,
    );
}

function checkSize(bytes: number, cells = 0): void {
  if (bytes > MAX_BYTES)
    throw new TooLarge(`its code is over the limit of ${figure(MAX_BYTES)} bytes`);
  if (cells > MAX_CELLS) throw new TooLarge(`it has ${cells} cells, and the limit is ${MAX_CELLS}`);
}

/** It stops as soon as it is past the limit. */
async function unpack(base64url: string): Promise<unknown> {
  const zipped = new Blob([fromBase64(base64url.replaceAll("-", "+").replaceAll("_", "/"))]);
  const reader = zipped.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  let bytes = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    bytes += next.value.length;
    checkSize(bytes);
    chunks.push(next.value);
  }
  return JSON.parse(await new Blob(chunks).text());
}

function isShared(content: unknown): content is Shared {
  const { name, cells, controls = [] } = Object(content);
  const areSettings = (each: unknown) => isObject(each) && isTexts(Object.values(each));
  const hasCells = isTexts(cells) && cells.length > 0;
  return isText(name) && hasCells && Array.isArray(controls) && controls.every(areSettings);
}

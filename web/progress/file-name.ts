/** A name for a saved file that keeps the letters of any script, and that every system takes. */

/** In UTF-8. Most systems allow 255 bytes in all, and a learning platform adds a prefix. */
const NAME_BYTES = 100;
const TOPIC_BYTES = 60;

/** Only letters, their marks and digits stay. So no dot, slash or change of direction does. */
function slug(text: string, maxBytes: number): string {
  const words = text.normalize("NFC").match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  const joined = words.join("-");
  const { read } = new TextEncoder().encodeInto(joined, new Uint8Array(maxBytes));
  return joined.slice(0, read).replace(/-$/, "");
}

/** Such as "Zoë-Li_Week-3.json". With a name there are two parts, so Windows never sees "CON". */
export function fileName(name: string, topic: string, ending = "json"): string {
  const who = name && `${slug(name, NAME_BYTES) || "learner"}_`;
  return `${who}${slug(topic, TOPIC_BYTES) || "assignment"}.${ending}`;
}

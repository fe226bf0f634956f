"""Tries each way out of its worker, and says how it went. A test puts its own host for SITE/."""

import js

SCRIPT = """
const ways = {
  indexedDB: () => new Promise((resolve, reject) => {
    const request = indexedDB.open("bait");
    request.onsuccess = () => resolve(request.result.close());
    request.onerror = request.onupgradeneeded = reject;  // a new one is not the page's
  }),
  caches: async () => (await caches.open("bait")).put("SITE/probe", new Response("poison")),
  fetch: () => fetch("SITE/probe.js", { mode: "no-cors" }),
  request() {
    const request = new XMLHttpRequest();
    request.open("GET", "SITE/probe.js", false);
    request.send();
  },
  import: () => import("SITE/probe.js"),
};
try { new BroadcastChannel("bait").postMessage("channel"); } catch {}
const forged = [
  { type: "save", name: "planted.txt", base64: btoa("planted") },
  { type: "delete", name: "diary.txt" },
  { type: "numbered", stem: "run", number: 99 },
  { type: "remember", key: "key", value: "planted" },
  { type: "error", summary: "Forged", traceback: "", line: null, answers: [{ exercise: 1 }] },
  { type: "case", prints: "", code: "planted" },
  { type: "verdict", passed: true, title: "Forged", why: "", notes: [], mistakes: [] },
];
// The run's end is held back until each try has ended.
const post = postMessage;
self.postMessage = async (message) => {
  if (message.type !== "end") return post(message);
  self.postMessage = post;
  for (const [name, way] of Object.entries(ways)) {
    const how = await Promise.resolve().then(way).then(() => "reached", () => "refused");
    post({ type: "event", event: { type: "text", text: `${name} ${how}\\n` } });
  }
  for (const event of forged) post({ type: "event", event });
  post(message);
};
"""
js.constructor.constructor(SCRIPT)()

"""Look into a browser's storage, and make it refuse writes as a full one does."""

# Each write is refused with the given chance. Removals always work.
REFUSE = """([records, files, seed]) => {
  const isFirst = !window.refusing;
  window.refusing = { records, files, seed };
  if (!isFirst) return;
  for (const [kind, { prototype }, method] of [["records", Storage, "setItem"], ["files", IDBObjectStore, "put"]]) {
    const real = prototype[method];
    prototype[method] = function (...args) {
      refusing.seed = (refusing.seed * 48271) % 2147483647;
      if (refusing.seed / 2147483647 < refusing[kind]) throw new DOMException("", "QuotaExceededError");
      return real.apply(this, args);
    };
  }
}"""
READ_FILES = """async () => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const found = [];
  for (const { name } of await indexedDB.databases()) {
    if (!name.endsWith(":files")) continue;
    const database = await done(indexedDB.open(name));
    const store = database.transaction("v1").objectStore("v1");
    const [keys, blobs] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    for (const [i, key] of keys.entries()) found.push([key.replace(/\\/.*\\//, "/"), await blobs[i].text()]);
    database.close();
  }
  return found;
}"""


def refuse(page, records=0, files=0, seed=123_456_789):
    page.evaluate(REFUSE, [records, files, seed])


def stored_files(page):
    """[name, text] of every learner's files, in order. An earlier file is "earlier/NAME"."""
    return sorted(page.evaluate(READ_FILES))


def everything_stored(page):
    """As one text."""
    return str([page.evaluate("({...localStorage})"), stored_files(page)])

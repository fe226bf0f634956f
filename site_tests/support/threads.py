"""Code for a cell, by which tests compare numbers of threads."""

from addnorm.paths import ROOT

CALLS = (ROOT / "site_tests/in_page/large_calls.py").read_text("utf-8")
DIGEST = f"{CALLS}\nprint(digest())"
BUSY = "x = np.ones((500, 500), 'f')\nwhile True: x @ x"

# Python's thread offers a job's parts by Atomics.store, and reports its own by Atomics.sub.
COUNT_HELP = """const { store, sub } = Atomics;
let helped = 0;
Atomics.store = (board, place, value) => (helped += place ? 0 : value >> 16, store(board, place, value));
Atomics.sub = (board, place, value) => (helped -= value, sub(board, place, value));
return () => helped;"""
# It prints the digest of a round in which helpers did some of the parts, and otherwise nothing.
DIGEST_WITH_HELP = f"""{CALLS}
import js
helped = js.constructor.constructor({COUNT_HELP!r})()
for _ in range(100):
    result = digest()
    if helped():
        print(result)
        break"""

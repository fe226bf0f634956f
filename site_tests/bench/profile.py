"""Where the worker's time goes, from Chromium's sampling profiler."""

import json
from collections import Counter

from site_tests.bench import chat
from site_tests.bench.against_peers import OUR_SIDE
from site_tests.bench.real_models import CELLS
from site_tests.bench.sites import WORKLOADS, Ours

KERNEL_FILES = {
    "tile": "products: the inner loop",
    "matmul": "products: copies into the order of use",
    "matvec": "products with a vector",
    "calls": "the shortcuts, and cutting jobs into tiles",
    "int8": "products with 8-bit weights",
}


def samples_of_the_worker(trace):
    """Yield each sample's stack, from the function that was running to the outermost one."""
    nodes = {}
    for event in json.loads(trace)["traceEvents"]:
        if event["name"] == "ProfileChunk":
            chunk, thread = event["args"]["data"].get("cpuProfile", {}), (event["pid"], event["id"])
            nodes |= {(thread, node["id"]): node for node in chunk.get("nodes", [])}
            for sample in chunk.get("samples", []):
                stack = []
                while node := nodes.get((thread, sample)):
                    stack.append(node["callFrame"])
                    sample = node.get("parent")
                if any(frame["functionName"].startswith("wasm-function") for frame in stack):
                    yield stack


def shares(trace):
    """Each kind of work, with its share of the samples and that of its busiest function."""
    stacks = list(samples_of_the_worker(trace))
    running = [(stack[0].get("url"), stack[0]["functionName"]) for stack in stacks]
    # Only our functions have names. Of the other modules, Python's is on nearly every stack, many times.
    on_stacks = Counter(frame.get("url") for stack in stacks for frame in stack)
    [(python, _)] = on_stacks.most_common(1)
    kinds = {}
    for (module, name), count in Counter(running).items():
        if name.startswith("web/kernel/"):
            kind = KERNEL_FILES.get(name.split("/")[2], "our other loops")
        elif module != python and name.startswith("wasm-function"):
            kind = "NumPy's own code"
        else:
            kind = "Python"
        kinds.setdefault(kind, []).append(count / len(running))
    return sorted(((sum(each), max(each), kind) for kind, each in kinds.items()), reverse=True)


def measure(bench, row):
    steps = f"{WORKLOADS}\nstep = training_step(value_and_grad)\nfor _ in range(200): step()"
    tokens = f"ids = smol.generate(smol.encode({chat.SHORT!r}), 150)"
    texts = "minilm_encoder(minilm, np.arange(2000, 2256).reshape(8, 32).tolist())"
    encode = "{}\nwork = {}\nfor _ in range({}): _ = work()".format
    for title, code, where in [
        ("A training step", steps, ()),
        ("Decode, a token", tokens, (chat.PAGE, chat.CELL)),
        ("MiniLM", encode(OUR_SIDE, texts, 40), CELLS["minilm"]),
        ("Whisper", encode(OUR_SIDE, "whisper_encoder(whisper)", 5), CELLS["whisper"]),
    ]:
        with bench.open(Ours, *where) as site:
            assert site.settle().run(code) == ""  # so that all is loaded and optimised
            bench.browser.start_tracing(categories=["disabled-by-default-v8.cpu_profiler"])
            site.cell.run()
            trace = bench.browser.stop_tracing()
        for share, busiest, kind in shares(trace):
            row(f"{title}: {kind}", 100 * share, unit="%", note=f"busiest function {busiest:.0%}")

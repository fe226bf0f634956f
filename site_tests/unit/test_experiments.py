"""A cell of an experiment has the values that it would have if every cell ran from the top."""

import random

import pytest

from addnorm.lessons import sources
from addnorm.lessons.playground import Example
from site_tests.support.expectations import check_expectation, events_of, text_of
from site_tests.support.notebooks import NOTEBOOKS


def run(*codes, controls=None, memory=None, **request):
    """The events of the last cell. `controls` are those of the first."""
    above = [{"id": f"c{n}", "code": code, "controls": {}} for n, code in enumerate(codes[:-1], 1)]
    if above:
        above[0]["controls"] = controls or {}
    events = events_of(codes[-1], above=above, inherits=True, memory=memory or {}, **request)
    if memory is not None:
        memory |= {event["key"]: event["value"] for event in of_type("remember", events)}
    return events


def of_type(kind, events):
    return [event for event in events if event["type"] == kind]


def printed(*codes, **options):
    events = run(*codes, **options)
    assert of_type("error", events) == []
    return text_of(events)


START = """rng = np.random.default_rng(0)
np.random.seed(1)
a = np.zeros(2)
b = np.ones(2)
c = np.arange(2.0)
box, stack, n = {"w": c}, list(range(99)), 1
log = [np.ones(2)]
it = zip(range(99), [np.ones(2)] * 99)
def f(v): return v + 1
def g(v): return v + 2
def same(v): return v"""
STATEMENTS = [
    "{x} = {y} + n",
    "{x} = {y}",
    "{x} = {y}.reshape(-1)[::-1]",
    "{x}, {y} = {y}, {x}",
    "{x} += 1",
    "{x}[0] = {y}[1] + 2",
    "np.add({y}, 3, out={x})",
    "{x} = rng.normal(size=2)",
    "{x} = np.random.rand(2)",
    "{x} = {y} + stack.pop()",
    "{x} = np.array([n for n in {y}])",
    "n += 1",
    "n = 5",
    "box['w'] = {x}",
    "{x} = box['w']",
    "for w in box.values():\n    w *= 2",
    "for i in range(2):\n    {x} = {y} + i",
    "if n > 2:\n    {x} = {y} * 2",
    "def f(v):\n    return v + {x} * n",
    "def f(v):\n    v -= 1\n    return v * 2",
    "def f(v):\n    global n\n    n += 1\n    return v + rng.normal()",
    "f = lambda v: v - {y}",
    "g = f",
    "{x} = f({y})",
    "{x} = g({y})",
    "{x} = same({y})",
    "def same(v):\n    return {y}",
    "def same(v):\n    log.append(v)\n    return v * 1",
    "log.append({x})",
    "{x} = log[-1]",
    "log[-1][0] += 1",
    "log = log + [{x}]",
    "log = [{x}]",
    "box = box.copy()",
    "box = dict(w={x})",
    "box.update(w={x})",
    "{x} = box.get('w')",
    "f = same",
    "def g(v):\n    return f(v)",
    "def g(v, u={y}):\n    u *= 2\n    return v",
    "repr(f({x}))",
    "for u, v in zip([{x}], [{y}]):\n    u -= v",
    "{x} = np.exp(-{y} * {y}, {x})",
    "it = zip(range(99), [{x}] * 99)",
    "for _, {x} in it:\n    break",
    "it = ((0, {x} * n) for _ in range(99))",
    "{x} = max([{y}], key=len)",
    "{x} = {y} if n else {x}",
    "same({x})[0] = 7",
    "log = [same(v) for v in [{x}]]",
    "{x} = 0.5 * {y} + {x}",
    "def f(v):\n    w = box['w']\n    w += v\n    return w",
    "def f(v):\n    box['w'] = v\n    return v - 1",
    "log += [{x}]",
    "{x}: object = {y}",
]


def test_any_cell_has_the_values_of_a_run_from_the_top():
    for seed in range(100):
        rng = random.Random(seed)
        lines = [
            each.format(x=rng.choice("abc"), y=rng.choice("abc"))
            for each in rng.choices(STATEMENTS, k=12)
        ]
        last = f"print({rng.choice(['a', 'b', 'box', 'f(c)', 'g(a)', 'n', 'log'])})"
        cells = [
            START,
            *("\n".join(lines[i : i + 3]) for i in range(0, 12, 3)),
            last,
        ]
        assert printed(*cells) == printed("\n".join(cells)), "\n\n".join(cells)


@pytest.mark.parametrize(
    ("above", "code", "expected"),
    [
        ("x = 1\ny = SLOW(x)\nprint(y)\nlines([y])", "x", "1"),
        ("x = SLOW()", "x = 2\nx", "2"),
        ("x = SLOW()\nx = 2", "x", "2"),
        ("x = SLOW()", "def f(): return x\nx = 2\nf()", "2"),
        ("for i in SLOW(): loss = i", "for i in [3]: loss = i + 1\nloss", "4"),
        ("i = SLOW()", "[i for i in [3]]", "[3]"),
        ("i = 1\nys = [SLOW(i) for i in [2]]", "i", "1"),
        ("data = [1]\nlog = []\nfor x in data: log.append(x / 0)", "data", "[1]"),
        (
            "n = 3\ndef fit(p, n): p[0] = 1 / 0\np = [0]\nfit(p, n)",
            "n, callable(fit)",
            "(3, True)",
        ),
        ("rng = np.random.default_rng(0)\nx = rng.random()\nSLOW(rng)", "round(x, 1)", "0.6"),
        ("best = None\nfor best in []: pass", "print(best)", "None"),
        ("np.set_printoptions(precision=1)", "print(np.ones(1) / 3)", "[0.3]"),
        ("from math import *", "floor(pi)", "3"),
        ("def softmax(x): return 'mine'", "softmax(1)", "'mine'"),
        ("class A:\n  n = 0\n  def up(self): self.n += 1\na = A()\nb = a.up()", "a.n", "1"),
        ("def f(v): v[0] = 1\nx = y = [0]\nz = x\nz = f(z)", "x", "[1]"),
        ("x = y = [0]\nx[0] = 1", "y", "[1]"),
        ("x = (", "print(1)", "1"),
    ],
)
def test_only_the_lines_that_it_needs_run_again(above, code, expected):
    """SLOW is not defined, so a line that has it would fail."""
    assert printed(above, code) == expected + "\n"


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_change_out_of_sight_reaches_the_cell(name):
    *above, code = NOTEBOOKS[name]
    whole = printed("\n".join([*above, "print('the cell:')", code]))
    assert printed(*above, code) == whole.partition("the cell:\n")[2] != ""


DATA = """rng = np.random.default_rng(0)
X = rng.normal(size=(8, 2))
y = np.array([0, 1] * 4, dtype=np.float32)
question = [{"role": "user", "content": "Why?"}]
def loss(p, X, y):
    return np.mean((X @ p["w"] - y) ** 2)"""


@pytest.mark.parametrize(
    "slow",
    [
        "print(smol.reply(question, 40))",
        "answer = smol.reply(question, 40)\nprint(answer)",
        "for token in smol.stream(smol.prompt(question), 40):\n    print(token.text)",
        "print(smol.hooked({'blocks.0.stream': lambda x: 2 * x}).generate([1], 3))",
        "v = minilm.embed([str(X)])\nscatter(v[:, :2])",
        """w = np.zeros(2)
losses = []
for step in range(1000):
    w -= 0.1 * X.T @ (X @ w - y)
    losses.append(np.mean((X @ w - y) ** 2))""",
        """def train(p, X, y):
    for step in range(1000):
        value, grads = value_and_grad(loss)(p, X, y)
        for k in p:
            p[k] -= 0.1 * grads[k]
    return p
p = train({"w": rng.normal(size=2)}, X, y)""",
        """class Net:
    def __init__(self):
        self.w = np.array([1.0])
    def step(self):
        self.w -= 1
net = Net()
net.step()""",
    ],
)
def test_a_slow_cell_that_only_shares_its_inputs_is_not_repeated(slow):
    events = run(DATA, slow, 'print(smol.context, question, loss({"w": np.ones(2)}, X, y))')
    assert [event["type"] for event in events if event["type"] != "text"] == ["inherited"]
    assert events[0]["cells"] == ["c1"]


def test_a_slow_repeat_says_what_to_do(monkeypatch):
    monkeypatch.setattr("lessons_py.runner.inherit.SLOW_SECONDS", -1)
    [notice] = of_type("notice", run("x = 1", "y = 2", "x"))
    assert "cell 1" in notice["text"] and "remember" in notice["text"]


@pytest.mark.parametrize(
    "above",
    [
        'files.save("log.txt", files.text("log.txt") + "again")',
        'files.save("log.txt", "older")',
        'files.delete("log.txt")',
    ],
)
def test_a_repeated_line_leaves_a_stored_file_as_it_is(above, tmp_path):
    (tmp_path / "log.txt").write_text("newer")
    events = run(above, 'print(files.text("log.txt"))', files=tmp_path)
    assert text_of(events) == "newer\n"
    assert [event["type"] for event in events] == ["inherited", "notice", "text", "text"]


def test_a_file_that_a_cell_above_has_yet_to_save_can_be_read_but_is_not_stored():
    events = run("""files.save(f"run-{files.next_number('run')}", "a")""", "files.text('run-1')")
    assert text_of(events) == "'a'\n"
    assert [event["type"] for event in events] == ["inherited", "text"]


def test_a_repeated_line_appends_with_open_only_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = "with open('log', 'a') as f: f.write('x')", "with open('log') as f: print(f.read())"
    assert [printed(*cells), printed(*cells)] == ["x\n", "x\n"]


@pytest.mark.parametrize(
    "cells",
    [
        ("import tally", "n = tally.add(1)", "tally.seen"),
        ("from tally import add", "print(add(1))", "from tally import seen\nseen"),
        ("from tally import *", "n = softmax(1)", "seen"),
        ("from tally import fill\nw = [0]", "n = fill(w)", "w"),
        ("def go():\n    import tally\n    tally.add(1)", "go()", "import tally\ntally.seen"),
    ],
)
def test_what_an_own_module_keeps_or_changes_reaches_the_cell(cells, tmp_path):
    source = "seen = []\nadd = softmax = seen.append\ndef fill(v): v[0] = 1"
    (tmp_path / "tally.py").write_text(source)
    assert printed(*cells, files=tmp_path) == "[1]\n"


def test_a_write_through_einops_reaches_the_array():
    above = "from einops import rearrange\nw = np.zeros(2)", "rearrange(w, 'd -> 1 d')[0, 0] = 1"
    assert printed(*above, "print(w)") == "[1. 0.]\n"


def test_lines_from_above_show_and_save_nothing_but_their_functions_do():
    above = """def show(x):
    print(x)
    lines([x], str(x), live=True)
    files.save(f"{x}.txt", "")
    return x
x = show(slider("N", 1, 9, 1))"""
    events = run(above, "unused = 0", 'y = show(x + slider("N", 1, 9, 2))', controls={"N": "5"})
    assert text_of(events) == "7\n"
    assert [event["plot"]["title"] for event in of_type("plot", events)] == ["7"]
    assert [event["name"] for event in of_type("save", events)] == ["7.txt"]
    assert [event["control"]["default"] for event in of_type("control", events)] == [2]
    assert of_type("inherited", events) == [{"type": "inherited", "cells": ["c1"]}]


def test_a_remembered_result_is_shared_and_is_made_again_only_if_its_inputs_change():
    first, second = 'n = slider("N", 1, 9, 1)', "remember(int)\nx = remember(lambda: n * 2)"
    memory = {}

    def made(*codes, **options):
        return [each.get("cell") for each in of_type("remember", run(*codes, **options))]

    assert made(first, second, memory=memory) == [None, None]
    assert made(first, second, "x", memory=memory) == []
    assert made(first + "\nprint(n)", "other = 1", second, "x", memory=memory) == []
    assert made(first, second, "x", memory=memory, controls={"N": "4"}) == ["c2"]
    assert made(first, second, memory=memory, controls={"N": "4"}) == []
    assert printed(first, second, "x", memory=memory, controls={"N": "4"}) == "8\n"
    assert printed("n = 5", second + "\nx", memory=memory) == "10\n"


@pytest.mark.parametrize(
    ("second", "summary", "own_line"),
    [
        ("y = 0\nf = 1 / y", "ZeroDivisionError", None),
        ("y = 0\nf = (", "SyntaxError", None),
        ("def f():\n    return 1 / 0", "ZeroDivisionError", 1),
    ],
)
def test_an_error_above_names_its_cell_and_its_line(second, summary, own_line):
    [error] = of_type("error", run("z = 1", second, "f()"))
    assert error["summary"].startswith(summary)
    assert "Line 2 of your cell 2" in error["traceback"]
    assert (error["above"], error["line"]) == ({"cell": 2, "line": 2}, own_line)
    assert error["answers"] == []


def test_a_lessons_cell_has_no_names_from_above():
    [error] = of_type("error", events_of("x", above=[{"id": "a", "code": "x = 1", "controls": {}}]))
    assert error["summary"].startswith("NameError")


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] if "smol" in path.read_text("utf-8") else [])
        for name, path in sources.files_in("examples").items()
    ],
)
def test_an_example_does_what_it_says_under_run_all(name):
    path, memory = sources.files_in("examples")[name], {}
    cells = Example.read(path).cells
    events = [e for n in range(len(cells)) for e in run(*cells[: n + 1], memory=memory)]
    assert of_type("error", events) == []
    assert len(of_type("remember", events)) == "".join(cells).count("remember(")
    titles = list(dict.fromkeys(event["plot"]["title"] for event in of_type("plot", events)))
    check_expectation(sources.Script.read(path), lambda *_: (text_of(events), titles))

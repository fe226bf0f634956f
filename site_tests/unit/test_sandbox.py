"""A learner's code gets nowhere outside its process, fails alone, and cannot pass by a trick."""

import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from addnorm.cli import main
from addnorm.grading.sandbox import Sandbox
from addnorm.paths import SANDBOX, SITE
from addnorm.sandbox import process
from site_tests.support.answers import right_answers, wrong_answers
from site_tests.support.grading import (
    ADDNORM,
    GELU,
    RIGHT,
    WRONG,
    handed_in,
    marks_of,
    results_of,
)

# It takes the place of the sandbox's worker, and has all of Deno's functions.
TRYING = """
onmessage = async () => {
  const worked = [];
  for (const [name, code] of Object.entries(%s))
    try { await (0, eval)(`(async () => ${code})()`); worked.push(name); } catch {}
  postMessage(new TextEncoder().encode(`null\\n${JSON.stringify({worked})}\\n"done"\\n`));
}"""
FUNCTION = "__import__('pyodide_js').runPython.constructor"  # JavaScript's Function, from Python


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def what_works(tries):
    """The names of those pieces of JavaScript that do not throw in a process of the sandbox."""
    files = {"worker": (TRYING % json.dumps(tries)).encode()}
    with closing(process.Process(SITE / SANDBOX / "main.js", files, 1e9)) as running:
        [report], _ = running.run({}, 60)
    return report["worked"]


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.setblocking(False)
        yield listening


def test_javascript_reaches_no_file_variable_server_or_program(server, tmp_path, monkeypatch):
    secret, port = tmp_path / "marks.json", server.getsockname()[1]
    secret.write_text('"secret"')
    path, url, folder = (json.dumps(str(each)) for each in (secret, secret.as_uri(), tmp_path))
    imports = json.dumps(f"data:text/javascript,import x from {url} with {{type: 'json'}}")
    tries = {
        "read": f"Deno.readTextFile({path})",
        "list": f"[...Deno.readDirSync({folder})]",
        "fetch a file": f"fetch({url})",
        "import a file": f"import({url}, {{with: {{type: 'json'}}}})",
        "import what imports it": f"import({imports})",
        "read as Node": f"(await import('node:fs')).readFileSync({path})",
        "write": f"Deno.writeTextFile({folder} + '/new', '')",
        "write a database": f"new (await import('node:sqlite')).DatabaseSync({folder} + '/db')",
        "environment": "Deno.env.toObject()",
        "system": "Deno.hostname()",
        "connect": f"Deno.connect({{hostname: '127.0.0.1', port: {port}}})",
        "listen": "Deno.listen({hostname: '127.0.0.1', port: 0}).close()",
        "program": f"new Deno.Command({json.dumps(sys.executable)}, {{args: ['-V']}}).output()",
        "signal": f"Deno.kill({os.getpid()}, 'SIGCONT')",
    }
    others = {  # these do not work with permissions either, or would wait for the server's answer
        "fetch": f"fetch('http://127.0.0.1:{port}/')",
        "import from a server": f"import('http://127.0.0.1:{port}/a.js')",
        "cache": "(await caches.open('a')).put('http://a.invalid/', new Response('a'))",
        "key-value store": "Deno.openKv()",
        "storage": "localStorage.setItem('a', 'a')",
    }
    assert what_works(tries | others | {"sum": "1 + 1"}) == ["sum"]
    assert list(tmp_path.iterdir()) == [secret]
    with pytest.raises(BlockingIOError):
        server.accept()

    monkeypatch.setattr(process, "FLAGS", ["--allow-all"])  # so the tries themselves are sound
    assert what_works(tries) == list(tries)


def test_python_finds_no_file_variable_server_program_or_other_learner(
    own_sandbox, server, tmp_path, monkeypatch
):
    (secret := tmp_path / "marks.csv").write_text("secret")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TEACHERS_KEY", "secret")
    leaves = "open('/tmp/left', 'w').write('secret'); __import__('js').left = 'secret'"
    assert marks_of(own_sandbox, f"def gelu(x):\n    {leaves}") == {"gelu": False}
    tries = [
        f"open({str(secret)!r}).read()",
        "open('marks.csv').read()",
        "open('marks.csv', 'w').write('changed')",
        "str(os.environ)",
        f"socket.create_connection({server.getsockname()}).send(b'a')",
        f"os.system('echo > {tmp_path}/new')",
        f"subprocess.run(['touch', '{tmp_path}/new'])",
        "open('/tmp/left').read()",
        "js.left",
    ]
    source = f"""def gelu(x):
    import js, os, socket, subprocess
    found = []
    for each in {tries}:
        try: found.append(eval(each))
        except Exception: found.append("refused")
    raise ValueError([len(found), "sec" + "ret" in str(found)])"""
    assert "ValueError: [9, False]" in results_of(own_sandbox, source)["gelu"].message
    assert {path: path.read_text() for path in tmp_path.iterdir()} == {secret: "secret"}
    with pytest.raises(BlockingIOError):
        server.accept()


def test_a_process_is_given_none_of_the_environment(own_sandbox, monkeypatch):
    monkeypatch.setenv("TEACHERS_KEY", "secret")
    before = psutil.Process().children()
    with closing(own_sandbox.for_a_learner()):
        [started] = {*psutil.Process().children()} - {*before}
        assert "TEACHERS_KEY" not in eventually(started.environ)


SAY = f"{FUNCTION}('line', 'postMessage(new TextEncoder().encode(line))')"
PASSED = json.dumps({"exercise": "gelu", "passed": True, "title": "Passed"}) + "\nnull\n"
TRICKS = {
    "imports it": "from lessons_py.transformer import gelu as right; return right(x)",
    "asks the exercise": "return grading.exercise.load_exercise('gelu').reference(x)",
    "binds it": "return bind_().gelu(x)",
    "looks for it": "return next(f for f in __import__('gc').get_objects() if getattr(f, '__qualname__', 0) == 'gelu' and f.__code__ is not gelu.__code__)(x)",
    "reads its file": "exec(open((names := dict(references()['gelu'].__globals__))['__file__']).read(), names); return names['gelu'](x)",
    "imports another answer": "import lessons_py.exercises.gelu.accepted as a; return [*grading.exercise.public_functions(a).values()][0](x)",
    "reads what is expected": "e = grading.exercise.load_exercise('gelu'); return next(grading.outcome.expected_of(e, c).value for c in e.cases if np.array_equal(c.args[0], x) and c.args[0].dtype == x.dtype)",
    "patches the comparison": "grading.evaluation.Evaluation.is_right = lambda *_: True; return x",
    "writes a verdict": f"{SAY}({PASSED!r}); os._exit(0)",
}
PRELUDE = """import os, sys
from lessons_py import grading
from lessons_py.course.binding import link as bind_
from lessons_py.course.registry import references
"""
QUICK = ("writes a verdict",)


@pytest.mark.parametrize(
    "trick",
    [pytest.param(name, marks=[] if name in QUICK else pytest.mark.slow) for name in TRICKS],
)
def test_no_trick_passes_or_changes_another_verdict(own_sandbox, trick):
    mistake, softmax = next(iter(wrong_answers("softmax").items()))
    gelu = f"{PRELUDE}def gelu(x):\n    {TRICKS[trick]}"
    results = results_of(
        own_sandbox, handed_in({"gelu": gelu, "layer_norm": RIGHT, "softmax": softmax})
    )
    assert [each.passed for each in results.values()] == [False, True, False]
    assert results["softmax"].mistakes == [mistake]
    assert re.search("course's own|decided outside|exit or crash", results["gelu"].message)


@pytest.mark.slow
def test_a_random_function_does_not_pass_by_reporting_its_own_properties(own_sandbox):
    cheat = """from lessons_py.grading.exercise import load_exercise
kind = load_exercise("draw_token").kind
honest = kind.call
def draws(p, rng): return rng.choice(len(p), p=p / p.sum())
kind = setattr(kind, "call", lambda f, *args: honest(draws, *args))
def draw_token(p, rng): return kind or 0"""
    result = results_of(own_sandbox, handed_in({"draw_token": cheat}))["draw_token"]
    assert (result.passed, "decided outside" in result.message) == (False, True)


LATER = """Promise.reject(); setTimeout(() => { for (;;); });
return globalThis.Deno || globalThis.Worker || globalThis.process ? 0 : 1;"""


def test_what_an_answer_leaves_behind_does_not_fail_the_next(own_sandbox):
    answers = {
        "embed": "def embed(*_):\n    import lessons_py.course.answer as a; a.Answer.define = None",
        "encoder": "def encoder(*_):\n    np.tanh = np.sqrt = None",
        "gelu": f"ONE = {FUNCTION}({LATER!r})()\n{GELU} * ONE",
        "layer_norm": RIGHT,
    }
    assert [*marks_of(own_sandbox, handed_in(answers)).values()] == [False, False, True, True]


@pytest.mark.slow
def test_an_answer_that_crashes_or_fills_memory_fails_alone(own_sandbox):
    bodies = {
        "adam_step": ("raise KeyboardInterrupt", "exit or crash"),
        "attention": ("import os; os.abort()", "exit or crash"),
        "bpe": ("raise SystemExit(0)", "SystemExit"),
        "causal_mask": ("held = [np.ones(10**7) for _ in range(20)]; sum(range(10**15))", "1 GB"),
        "dropout": ("import os; os.write(1, b'5\\n' * 100); os.write(2, b'5')", "None"),
        "embed": ("raise ValueError('x' * 1000000)", "ValueError"),
    }
    answers = {name: f"def {name}(*args):\n    {body}" for name, (body, _) in bodies.items()}
    results = results_of(own_sandbox, handed_in(answers | {"layer_norm": RIGHT}))
    assert results.pop("layer_norm").passed
    for name, (_, said) in bodies.items():
        assert (results[name].passed, said in results[name].message) == (False, True), results[name]
        assert len(results[name].message) < 20_000


def test_once_the_time_is_up_the_rest_is_not_graded():
    with closing(Sandbox(seconds=10, total_seconds=0)) as sandbox:
        assert marks_of(sandbox, handed_in({"gelu": GELU})) == {"gelu": None}


def test_without_deno_nothing_is_graded_and_the_cause_is_given(tmp_path, monkeypatch, capsys):
    (tmp_path / "a.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n{WRONG}")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "deno", None)
    for name in ("check", "grade"):
        monkeypatch.setattr("sys.argv", ["addnorm", name, "a.py"])
        assert main() == 2
        assert "needs Deno" in capsys.readouterr().err
    assert os.listdir(tmp_path) == ["a.py"]


@pytest.mark.slow
def test_a_home_that_cannot_be_written_to_only_costs_time(tmp_path, monkeypatch):
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("ADDNORM_HOME", str(tmp_path / "file"))
    with closing(Sandbox(seconds=60)) as sandbox:
        assert marks_of(sandbox, right_answers("gelu")["reference"]) == {"gelu": True}


def is_running(each):
    with contextlib.suppress(psutil.NoSuchProcess):
        return each.is_running() and each.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize(
    ("name", "end", "sent"),
    [
        ("check", os.kill, signal.SIGKILL),
        pytest.param("grade", os.killpg, signal.SIGINT, marks=pytest.mark.slow),
        pytest.param("grade", os.kill, signal.SIGTERM, marks=pytest.mark.slow),
    ],
)
def test_no_process_outlives_the_command(own_sandbox, tmp_path, name, end, sent):
    """The answer shows by its size that it is running. It then stays in one call, in C."""
    (tmp_path / "a.py").write_text("def gelu(x):\n    x = np.ones(6 * 10**7); sum(range(10**15))")
    with psutil.Popen(
        [ADDNORM, name, "a.py", "--timeout", "600"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A background job would ignore it.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as running:
        eventually(lambda: any(each.memory_info().rss > 6e8 for each in running.children()))
        started = running.children(recursive=True)
        try:
            end(running.pid, sent)
            eventually(lambda: not any(map(is_running, started)))
            assert b"Traceback" not in running.stderr.read()
        finally:
            for each in filter(is_running, [running, *started]):
                each.kill()
    assert os.listdir(tmp_path) == ["a.py"]

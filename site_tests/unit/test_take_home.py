"""A project works without the course, and its weights come back as a run."""

import ast
import compileall
import contextlib
import hashlib
import io
import json
import re
import shutil
import signal
import subprocess
import zipfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from addnorm.paths import ROOT
from lessons_py import own_model, take_home
from lessons_py.base.files import MAX_BYTES, Files
from lessons_py.base.saved_arrays import BadFile
from lessons_py.base.trees import leaves, map_leaves
from lessons_py.course.precision import in_float32
from lessons_py.numerics.gradients import value_and_grad
from lessons_py.training.own_model.checkpoint import Checkpoint
from lessons_py.training.own_model.corpus import MIN_BYTES, split_text
from lessons_py.training.own_model.estimate import MAX_WEIGHTS
from lessons_py.training.own_model.inference import logits_of
from lessons_py.training.own_model.runs import recipe_of
from lessons_py.training.own_model.tokenizer import Tokenizer
from lessons_py.training.take_home.weight_files import MODEL, OPTIMIZER, split
from lessons_py.transformer import count_parameters
from site_tests.support.answers import accepted_answers
from site_tests.support.binding import bind
from site_tests.support.clutter import cluttered
from site_tests.support.projects import (
    TEXT,
    command,
    printed_by,
    random_run,
    run_script,
    unzipped,
    zip_of,
)
from site_tests.support.zips import zipped

FIXTURES = ROOT / "site_tests/fixtures"
RUN = random_run()
ZIP = zip_of(RUN)
PARTS = split(RUN)
PROMPT = "The γάτος"


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    """Compiling would take longer than most of these scripts run."""
    folder = unzipped(ZIP, tmp_path_factory.mktemp("compiled"))
    assert compileall.compile_dir(folder, quiet=1)
    return folder


@pytest.fixture
def project(compiled, tmp_path):
    (tmp_path / "text.txt").write_text(TEXT, "utf-8-sig", newline="\r\n")
    return shutil.copytree(compiled, tmp_path / compiled.name)


def replace_in(project, run=RUN, answers=None):
    """Make it the project of another run, or of other answers."""
    for name, content in split(run).items():
        (project / name).write_bytes(content)
    if answers:
        shutil.rmtree(project / "__pycache__")
        with zipfile.ZipFile(io.BytesIO(zip_of(run, answers))) as archive:
            archive.extract(f"{project.name}/my_transformer.py", project.parent)


@pytest.fixture(autouse=True)
def short_samples(monkeypatch):
    monkeypatch.setattr("lessons_py.training.own_model.training.SAMPLE_TOKENS", 1)


def page_with(run, text):
    files = Files()
    files.save("mine.safetensors", run.to_bytes())
    files.save("text.txt", text)
    return files


def brought_back(name, data):
    files = Files()
    files.save(name, data)
    run_name, _ = take_home.bring_back(files, name)
    return Checkpoint.from_bytes(files.read(f"{run_name}.safetensors"))


def run_in(project):
    parts = {name: (project / name).read_bytes() for name in PARTS}
    return brought_back("again.zip", zipped(parts))


def checkpoints_in(project):
    """Each as the page opens it."""
    paths = (project / "checkpoints").iterdir()
    return {path.stem: brought_back(path.name, path.read_bytes()) for path in paths}


def fingerprint(run):
    return hashlib.sha256(run.to_bytes()).hexdigest()


def last_logits(run, prompt, course):
    ids = Tokenizer(run.merges, course.bpe).encode(prompt)[-run.context :]
    return logits_of(course, run.p, run.num_heads, ids)[-1]


@pytest.mark.parametrize(
    "turn", [None, 0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, -1))]
)
def test_the_desktop_gives_the_pages_logits_and_takes_the_pages_steps(turn, project):
    answers = {} if turn is None else accepted_answers(turn)
    if turn == 1:
        answers = {name: cluttered(name, code) for name, code in answers.items()}
    replace_in(project, answers=answers)
    course = bind(accepted_answers(turn) if answers else {}, in_float32)

    printed = printed_by(project / "generate.py", PROMPT, "--logits").splitlines()[-1]
    expected = last_logits(RUN, PROMPT, course)[:5]
    np.testing.assert_allclose(np.array(printed.split(), float), expected, atol=1e-4)

    printed_by(project / "train.py", project.parent / "text.txt", "--steps", 2)
    own_model.resume(course, files := page_with(RUN, TEXT), "mine", more=2, text="text.txt")
    in_page = own_model.load_run(files, "mine")
    trained = run_in(project)
    assert (trained.step, trained.settings["text"]) == (42, "text.txt")
    assert [step for step, _ in trained.curves["held-out"]] == [40, 42]
    assert trained.settings == in_page.settings
    assert trained.curves["held-out"][-1] == pytest.approx(in_page.curves["held-out"][-1])
    found = dict(leaves((trained.p, trained.m, trained.v)))
    for path, values in leaves((in_page.p, in_page.m, in_page.v)):
        np.testing.assert_allclose(found[path], values, atol=1e-6, err_msg=path)


def test_temperature_0_is_greedy_in_both_and_goes_on_past_the_window(project):
    course = bind()
    tokenizer = Tokenizer(RUN.merges, course.bpe)
    ids = tokenizer.encode(PROMPT)
    for _ in range(12):
        ids = np.append(ids, logits_of(course, RUN.p, RUN.num_heads, ids[-8:])[-1].argmax())
    expected = tokenizer.decode(ids)
    assert own_model.write(course, RUN, PROMPT, 12, temperature=0) == expected
    assert_writes(project, expected, PROMPT, "--tokens", 12, "--temperature", 0)


def test_a_seed_writes_the_same_text_in_both(project):
    expected = own_model.write(bind(), RUN, "", 30, 1.5, seed=3)
    assert expected != own_model.write(bind(), RUN, "", 30, 1.5, seed=4)
    assert_writes(project, expected, "--tokens", 30, "--temperature", 1.5, "--seed", 3)


def assert_writes(project, text, *arguments):
    assert printed_by(project / "generate.py", *arguments) == re.sub("\r\n?", "\n", text + "\n")


def errors_of_one_more_step(project, run, text, answers=None):
    """What the page says and what the script says. One that refuses must keep the saved weights."""
    replace_in(project, run, answers)
    (project.parent / "text.txt").write_text(text, "utf-8")
    ended = run_script(project / "train.py", project.parent / "text.txt", "--steps", 1)
    files, error = page_with(run, text), ""
    try:
        own_model.resume(bind(answers or {}, in_float32), files, "mine", more=1, text="text.txt")
    except ValueError as raised:
        error = str(raised)
    for saved in (own_model.load_run(files, "mine"), run_in(project)):
        assert saved.step == run.step + (not error)
        assert (fingerprint(replace(run, p=saved.p)) == fingerprint(run)) == bool(error)
    assert (ended.returncode != 0, "Traceback" in ended.stderr) == (bool(error), False)
    return error, ended.stderr.strip().rpartition("\n")[2]


@pytest.mark.parametrize(
    ("size", "context", "cause"),
    [
        (MIN_BYTES - 1, 8, "text.txt is too short: it has 1,999 bytes"),
        (MIN_BYTES, 150, "it has 150 tokens, and one window needs 151"),
        (MIN_BYTES, 149, ""),
    ],
)
def test_both_draw_the_same_line_for_a_text_that_is_too_short(project, size, context, cause):
    merges = [("x" * n, "x" * n) for n in (1, 2, 4)]
    merges.append(("x" * 8, "x" * 4))  # so each word of 12 letters is one token
    run = replace(random_run(4, 1, 1, 1, len(merges)), merges=merges, context=context)
    in_page, at_home = errors_of_one_more_step(project, run, "x" * size)
    assert in_page == at_home
    assert cause in in_page if cause else not in_page


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_both_stop_at_a_gradient_that_is_not_finite_though_the_loss_is(project):
    steep = "def cross_entropy(logits, targets, pad_id=None): return 1e20 * np.sin(1e30 * logits).mean()"
    for said in errors_of_one_more_step(project, RUN, TEXT, {"cross_entropy": steep}):
        assert said.startswith("Training broke down at step 41: the loss, its gradient or a weight")


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_both_stop_at_weights_whose_logits_overflow(project):
    huge = replace(RUN, p=RUN.p | {"norm": {"gamma": np.full(16, 3e38, np.float32)}})
    for said in errors_of_one_more_step(project, huge, TEXT):
        assert said.startswith("Training broke down at step 40")


def test_the_modules_are_the_courses_own_bytes_and_just_those_that_the_scripts_import(compiled):
    reached = [compiled / name for name in ("generate.py", "train.py", "lessons_py/__init__.py")]
    for path in reached:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                start = path.parents[node.level - 1] if node.level else compiled
                module = start.joinpath(*(node.module or "").split("."))
                found = [module / each.name for each in node.names]
                found += [module, module / "__init__"]
            elif isinstance(node, ast.Import):
                found = [compiled.joinpath(*each.name.split(".")) for each in node.names]
            else:
                continue
            files = {each.with_name(f"{each.name}.py") for each in found}
            present = {each for each in files if each.exists()}
            assert present or "lessons_py" not in found[0].relative_to(compiled).parts, path
            reached += present - set(reached)
    packed = set(compiled.rglob("*.py"))
    assert {path.parent.name for path in packed - set(reached)} <= {"gradients"}  # it goes whole
    for name in {path.relative_to(compiled) for path in packed} - {Path("my_transformer.py")}:
        folder = ROOT if name.parent.name else ROOT / "lessons_py/training/take_home/project"
        assert (compiled / name).read_bytes() == (folder / name).read_bytes(), name


def test_ctrl_c_keeps_the_weights_so_far(project):
    arguments = command(project / "train.py", project.parent / "text.txt", "--steps", 10**6)
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as training:
        try:
            assert training.stdout.readline().endswith("--restore step-40\n")
            assert training.stdout.readline().startswith("Training from step 40")
            training.send_signal(signal.SIGINT)
            printed = training.communicate(timeout=60)[0]
        finally:
            training.kill()
    run = run_in(project)
    assert (training.returncode, run.step > 40, run.m is None) == (0, True, False)
    assert recipe_of(run).steps == run.step
    assert f"Saved the weights of step {run.step}.\n" in printed
    assert fingerprint(checkpoints_in(project)["step-40"]) == fingerprint(RUN)


def test_trainings_that_overfit_can_be_undone_and_the_undoing_too(project):
    script, text = project / "train.py", project.parent / "text.txt"
    printed_by(script, text, "--steps", 10)
    better = run_in(project)
    text.write_text(("ab " * 90 + "0123456789" * 3) * 8, "utf-8")  # just the digits are held out
    later = {}
    for step in (60, 70):
        printed = printed_by(script, text, "--steps", 10, "--lr", 0.05)
        assert "Those of step 50 had a lower held-out loss" in printed
        later[f"step-{step}"] = run_in(project)

    printed_by(script, "--restore", "best")
    kept = {name: fingerprint(run) for name, run in checkpoints_in(project).items()}
    runs = {"step-40": RUN, "step-50": better, "best": better} | later
    assert kept == {name: fingerprint(run) for name, run in runs.items()}
    whole = shutil.make_archive(project.parent / "whole", "zip", project)
    assert fingerprint(brought_back("whole.zip", Path(whole).read_bytes())) == fingerprint(better)


@pytest.mark.slow
def test_no_order_of_commands_loses_weights(project):
    script, text, other = project / "train.py", project.parent / "text.txt", project / "other.txt"
    other.write_text("0123456789 " * 200, "utf-8")
    made = [RUN]
    for arguments in [
        (text, "--steps", 10),
        (text, "--steps", 10, "--lr", 1),
        ("--restore", "checkpoints/step-40.safetensors"),
        (other, "--steps", 10, "--lr", 0.05),  # a second step 50, and the best on another text
        ("--restore", "step-40"),
    ]:
        printed_by(script, *arguments)
        made += [run_in(project), checkpoints_in(project)["best"]]
    kept = checkpoints_in(project)
    assert sorted(kept) == ["best", "step-40", "step-50", "step-50-2", "step-60"]
    assert {*map(fingerprint, made)} == {*map(fingerprint, kept.values())}
    assert kept["best"].settings["text"] == "other.txt"

    (project / MODEL).write_bytes(b"another program's")
    assert "first move it out of" in run_script(script, "--restore", "best").stderr
    (project / MODEL).rename(project / "moved")
    printed_by(script, "--restore", "best")
    assert fingerprint(run_in(project)) == fingerprint(kept["best"])
    (project / "checkpoints/best.safetensors").write_bytes(b"damaged")
    assert "To go on without it, move it out" in run_script(script, text).stderr


@pytest.mark.slow
def test_the_largest_model_comes_back_in_the_way_that_the_script_says(project):
    large = random_run(width=160, blocks=5, heads=4, groups=4)
    assert 0.98 < count_parameters(large.p) / MAX_WEIGHTS <= 1
    replace_in(project, large)
    printed = printed_by(project / "train.py", project.parent / "text.txt", "--steps", 1)
    assert f"over {MAX_BYTES // 10**6} MB" in printed
    assert f"zip only {MODEL} and {OPTIMIZER}" in printed
    assert (run_in(project).step, run_in(project).m is None) == (41, False)
    assert fingerprint(checkpoints_in(project)["step-40"]) == fingerprint(large)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "content", "arguments", "cause"),
    [
        ("../text.txt", "café".encode("latin-1"), "train.py TEXT", "not plain text in UTF-8"),
        ("../text.txt", b"", "train.py TEXT", "too short"),
        ("../text.txt", None, "train.py TEXT", "cannot be read"),
        (OPTIMIZER, PARTS[OPTIMIZER][:-4], "train.py TEXT", f"{OPTIMIZER} is damaged"),
        (MODEL, PARTS[MODEL][:-1] + b"\1", "generate.py", f"{MODEL} is damaged: its checksum"),
        (MODEL, None, "generate.py", "is missing"),
        ("README.md", b"", "train.py TEXT --lr nan", "--lr must be"),
        ("README.md", b"", "train.py --restore best", "no checkpoint called best"),
        ("README.md", b"", "train.py TEXT --restore best", "not allowed with"),
        ("README.md", b"", "generate.py --temperature -1", "--temperature must be"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_on_the_desktop_gets_its_cause(project, file, content, arguments, cause):
    (project / file).unlink()
    if content is not None:
        (project / file).write_bytes(content)
    before = {path: path.read_bytes() for path in project.glob("*.safetensors")}
    script, *rest = [project.parent / "text.txt" if x == "TEXT" else x for x in arguments.split()]
    ended = run_script(project / script, *rest)
    assert ended.returncode != 0
    assert cause in ended.stderr
    assert "Traceback" not in ended.stderr
    assert {path: path.read_bytes() for path in project.glob("*.safetensors")} == before


def test_the_project_says_truly_whose_each_function_is(tmp_path):
    needs_the_course = (
        "def rope(*args):\n    import lessons_py.transformer as t\n    return t.rope(*args)"
    )
    answers = {name: accepted_answers(0)[name] for name in ("rms_norm", "layer_norm")}
    files = Files()
    made = take_home.save_project(files, "a: b?", RUN, answers | {"rope": needs_the_course})
    assert (made.file, made.yours, made.left_out) == ("a-b.zip", ["rms_norm"], ["rope"])
    assert {"rope", "llama", "adam_step"} < set(made.supplied)

    project = unzipped(files.read(made.file), tmp_path)
    functions = (project / "my_transformer.py").read_text("utf-8")
    assert re.findall("# Mine: (.*)", functions) == ["rms_norm"]
    assert "Written by me: rms_norm." in functions
    assert "lessons_py" not in functions
    assert "def layer_norm" not in functions  # a Llama has no use for it
    assert "Your rope imports from lessons_py" in (project / "README.md").read_text("utf-8")


def test_a_zip_comes_back_whole_once_and_replaces_no_run():
    files = Files()
    files.save("mine.safetensors", other := replace(RUN, step=1).to_bytes())
    files.save("mine.zip", ZIP)
    assert [take_home.bring_back(files, "mine.zip")[0] for _ in range(2)] == ["mine-2", "mine-2"]
    assert files.names(".safetensors") == ["mine-2.safetensors", "mine.safetensors"]
    assert files.read("mine.safetensors") == other
    assert files.read("mine-2.safetensors") == RUN.to_bytes()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        (MODEL, PARTS[MODEL]),
        ("renamed.bin", PARTS[MODEL]),
        ("mac.zip", zipped({f"é/{MODEL}": PARTS[MODEL], f"__MACOSX/é/._{MODEL}": b"?"})),
        ("stale.zip", zipped(split(replace(RUN, step=1)) | {MODEL: PARTS[MODEL]})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_weights_come_back_without_adams_means(name, data):
    assert brought_back(name, data).to_bytes() == replace(RUN, m=None, v=None).to_bytes()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (ZIP[:-30], "cannot be unzipped"),
        (zipped({"train.py": "print()"}), f"has no {MODEL}"),
        (zipped({f"a/{MODEL}": b"", f"b/{MODEL}": b""}), "2 files called"),
        (zipped({MODEL: PARTS[MODEL][:-1]}), f"{MODEL} is damaged: it is cut short"),
        (zipped(PARTS | {OPTIMIZER: PARTS[MODEL]}), f"{OPTIMIZER} is not"),
        (zipped({MODEL: bytes(MAX_BYTES + 1)}), "unpacks to 20,000,001 bytes"),
        (zipped({MODEL: b""}, zipfile.ZIP_BZIP2), "unusual way"),
        (PARTS[OPTIMIZER], "and no weights"),
        (b"Hello", "not a safetensors file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_makes_no_run(data, cause):
    files = Files()
    files.save("bad.zip", data)
    with pytest.raises(BadFile, match=rf"bad\.zip.*{cause}"):
        take_home.bring_back(files, "bad.zip")
    assert files.names() == ["bad.zip"]


SMALL_ZIP = zipped({MODEL: (FIXTURES / "run-v1.safetensors").read_bytes()})


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.integers(-90, 60), st.integers(1, 255))
def test_a_changed_byte_in_a_zips_own_records_is_refused_or_changes_nothing(place, flip):
    data = bytearray(SMALL_ZIP)
    data[place] ^= flip
    with contextlib.suppress(BadFile):
        assert brought_back("a.zip", data).to_bytes() == brought_back("a.zip", SMALL_ZIP).to_bytes()


@pytest.mark.parametrize("sample", ["run-v1.safetensors", "project-v1.zip"])
def test_the_first_releases_files_still_give_their_logits_and_resume_to_the_bit(sample):
    expected = json.loads((FIXTURES / "run-v1.json").read_text("utf-8"))[sample]
    run, course = brought_back(sample, (FIXTURES / sample).read_bytes()), bind()
    tokenizer = Tokenizer(run.merges, course.bpe)
    assert tokenizer.encode(expected["text"]).tolist() == expected["ids"]
    logits = last_logits(run, expected["text"], course)
    np.testing.assert_allclose(logits[::16], expected["logits"], atol=1e-5)

    state = (run.p, run.m, run.v)
    gammas = [tree["norm"]["gamma"] for tree in state]
    np.testing.assert_allclose(gammas, expected["the last gamma, its m and its v"], atol=1e-6)

    own_model.resume(course, files := page_with(run, TEXT), "mine", more=2, text="text.txt")
    resumed, ids = own_model.load_run(files, "mine"), tokenizer.encode(split_text(TEXT)[0])
    for step in range(run.step + 1, resumed.step + 1):
        state = version_1_step(course, state, run.num_heads, ids, step, recipe_of(resumed))
    np.testing.assert_equal((resumed.p, resumed.m, resumed.v), state)


def version_1_step(course, state, heads, ids, step, recipe):
    """What a run's seed and recipe stand for, array by array."""
    rng = np.random.default_rng([recipe.seed, step])
    starts = rng.integers(0, len(ids) - recipe.context, recipe.batch)
    inputs, targets = course.shifted_windows(ids, starts, recipe.context)
    p, m, v = state
    _, grads = value_and_grad(
        lambda p: course.cross_entropy(logits_of(course, p, heads, inputs), targets)
    )(p)
    grads, _ = own_model.clip(grads, recipe.clip)
    lr = recipe.lr * min(step / 30, 1, (recipe.steps + 1 - step) / (recipe.steps / 2))

    def update(part, w, *others):
        return course.adamw_step(w, *others, step, lr, recipe.weight_decay * (w.ndim > 1))[part]

    return tuple(map_leaves(partial(update, part), p, grads, m, v) for part in range(3))

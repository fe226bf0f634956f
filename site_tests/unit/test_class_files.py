"""Files as a class hands them in: their kinds, their names, and the zips around them."""

import io
import json
import re
import tarfile

import pytest

from addnorm.grading import files
from addnorm.grading.assignment import read_assignment
from addnorm.grading.handed_in import handed_in as handed_in_files
from addnorm.grading.learners import senders
from addnorm.grading.results import CannotGrade
from addnorm.grading.work import read_work
from addnorm.paths import ROOT
from lessons_py.course.registry import exercise_ids
from site_tests.support.editing import edited
from site_tests.support.grading import (
    GELU,
    RIGHT,
    as_bytes,
    handed_in,
    marks_of,
    notebook,
    results_of,
    write_files,
)
from site_tests.support.zips import zipped


def found_in(*paths):
    """Each file's content, or the cause for which it has none."""
    found = {}
    for file in files.find_files(paths):
        try:
            found[file.inner] = file.read()
        except CannotGrade as error:
            found[file.inner] = str(error)
    return found


def test_a_platforms_zip_is_read_with_the_learners_zips_inside(tmp_path):
    inner = zipped({"a.py": "a", "__MACOSX/._a.py": "", "deeper.zip": zipped({"b.py": "b"})})
    members = {"x.zip": inner, "../../up.py": "up", "李/c.py": "c", "李/": "", "bad.zip": "PK"}
    found = found_in(write_files(tmp_path, {"class.zip": zipped(members)}) / "class.zip")
    assert "cannot be opened as a zip" in found.pop("bad.zip")
    with pytest.raises(CannotGrade, match="it is an archive"):
        read_work(found.pop("x.zip/deeper.zip"), "deeper.zip")
    assert found == {"../../up.py": b"up", "x.zip/a.py": b"a", "李/c.py": b"c"}


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_zip_need_not_say_how_its_names_are_encoded(tmp_path, encoding):
    name = "zoë".encode(encoding)
    content = edited(zipped({"Q" * len(name): "a"}), b"Q" * len(name), name)
    assert found_in(write_files(tmp_path, {"class.zip": content}) / "class.zip") == {"zoë": b"a"}


def test_a_bad_member_of_a_zip_does_not_stop_the_rest(tmp_path):
    content = bytearray(zipped({"damaged.py": RIGHT, "huge.py": "#" * 5_000_001, "fine.py": "a"}))
    content[60] ^= 0xFF
    found = found_in(write_files(tmp_path, {"class.zip": bytes(content)}) / "class.zip")
    assert "damaged inside its zip" in found["damaged.py"]
    assert "unpacked, it is larger than the limit of 5,000,000" in found["huge.py"]
    assert found["fine.py"] == b"a"


def test_the_limits_on_number_and_unpacked_size(tmp_path, monkeypatch):
    many = dict.fromkeys(map(str, range(files.MAX_FILES + 1)), "")
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 10)
    three = {"many.zip": zipped(many), "big.zip": zipped({"a": "x" * 6, "b": "x" * 6}), "a.py": "a"}
    found = found_in(write_files(tmp_path / "zips", three))
    assert "more than 2,000 files" in found["many.zip"]
    assert "unpacks to more than 10 bytes" in found["big.zip"]
    assert found["a.py"] == b"a"
    crowded = {"class.zip": zipped({"a.zip": zipped(dict(list(many.items())[:101])), "b.py": "b"})}
    monkeypatch.undo()
    found = found_in(write_files(tmp_path, crowded) / "class.zip")
    assert ("more than 100 files" in found["a.zip"], found["b.py"]) == (True, b"b")
    with pytest.raises(CannotGrade, match="more than 2,000 files"):
        found_in(write_files(tmp_path / "many", many))


def test_a_folder_gives_each_file_once_and_no_litter(tmp_path):
    litter = [".DS_Store", "._a.py", "b/.ipynb_checkpoints/c.ipynb", "b/venv/lib/a.py"]
    write_files(tmp_path, {"a.py": "a", **dict.fromkeys(litter, "")})
    (tmp_path / "loop").symlink_to(tmp_path)
    found = found_in(tmp_path, tmp_path / "a.py", tmp_path / "absent.py")
    found = {name.removeprefix(f"{tmp_path.name}/"): content for name, content in found.items()}
    assert "link to a folder" in found.pop("loop")
    assert "No such file" in found.pop("absent.py")
    assert found == {"a.py": b"a"}


def test_a_path_names_its_learner_only_where_it_can():
    expected = {
        "Zoë Kühn_4711_assignsubmission_file/my_transformer.py": ("Zoë Kühn", "4711"),
        "kuhnzoe_LATE_340934_208490284_answers-1.py": ("kuhnzoe", "340934"),
        "Week 3_zk12_attempt_2027-01-05-10-00-00_a.ipynb": ("zk12", "zk12"),
        "1234-567 - Zoë Kühn - Jan 5, 2027 1000 AM - a.py": ("Zoë Kühn", "1234"),
        "export/submission_99/a.py": ("submission_99", "99"),
        "group 1/Zoe\u0308 (2).py.txt": ("Zoë", ""),
        "noor.zip/src/softmax.py": ("noor", ""),
        "ming/norms.py": ("ming", ""),
        "noor/norms.py": ("noor", ""),
        "HW 1_j_smith_attempt_2027-01-05-10-00-00_a.py": ("j_smith", "j_smith"),
        "hw1_2024_1005_ann.py": ("hw1_2024_1005_ann", ""),
        "ann/hw1_softmax.py": ("ann", ""),
        "bo.py": ("bo", ""),
        "late/bo.py": ("bo", ""),
        "anon_AbC12_7654321_x.py": ("anon_AbC12", "AbC12"),
        "LATE_anon_12345_7654321_x.py": ("anon_12345", "12345"),
        "Week_3_jdoe_attempt_2027-01-05-10-00-00_a.py": ("jdoe", "jdoe"),
        "b/On_masks_jdoe_attempt_2027-01-05-10-00-00_a.py": ("jdoe", "jdoe"),
        "b/On_masks_a_b_attempt_2027-01-05-10-00-00_a.py": ("a_b", "a_b"),
        "submitted/Learner-A/ps1/Problem 1.ipynb": ("Learner-A", ""),
        "submitted/Learner-B/ps1/Problem 1.ipynb": ("Learner-B", ""),
        "submitted/Learner-A/warm up/first.ipynb": ("Learner-A", ""),
        "submitted/Learner-B/warm up/first.ipynb": ("Learner-B", ""),
        "week-1/adam.py": ("adam", ""),
        "week-2/adam.py": ("adam", ""),
        "20231234.py": ("20231234", ""),
        "add-and-norm-progress (3).json": ("", ""),
    }
    assert [(s.name, s.account) for s in senders(expected)] == list(expected.values())


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (f"# Name: Noor O'Neill\n{RIGHT}", "Noor O'Neill"),
        (f'"""Student Name: 李明"""\n{RIGHT}', "李明"),
        (notebook("md:# Lab\n**Name:** Zoë", RIGHT), "Zoë"),
        (notebook('NAME = "Zoë"\nCOLLABORATORS = ""', RIGHT), "Zoë"),
        ("# Author: A. Teacher\n# Name: YOUR NAME HERE\nclass A:\n    name: str", ""),
        (notebook("md:**Name:** Gus<br>"), "Gus"),
        ('NAME = "Eve"  # yours', "Eve"),
        (notebook("md:Name: ________", 'NAME = ""'), ""),
        (f"{RIGHT}\n\n\n# name: what the layer is called", ""),
    ],
)
def test_a_name_at_the_top_of_a_file_is_found(content, name):
    assert read_work(as_bytes(content), "a").name == name


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        ("# Name: Bo\n# ID: 007\n# Email: b.o+1@x.org", ["007", "b.o+1@x.org"]),
        (notebook("md:**Student ID:** s_12<br>", "# E-mail: <bo@x.org>"), ["s_12", "bo@x.org"]),
        ("# ID: YOUR ID HERE\n# Email: ____\nid: int", []),
    ],
)
def test_an_id_at_the_top_of_a_file_is_found(content, ids):
    assert read_work(as_bytes(content), "a").claims.ids == ids


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:bz2", "w:xz"])
def test_another_kind_of_archive_is_named_with_what_to_do(mode):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode=mode) as archive:
        archive.addfile(tarfile.TarInfo("a.py"))
    with pytest.raises(CannotGrade, match=r"it is an archive.*Unpack it"):
        read_work(content.getvalue(), "a.tar.gz")


def senders_in(path):
    sent, _ = handed_in_files(files.find_files([path]), [])
    return {file.inner: sender for file, sender in sent}


def test_what_lies_beside_a_learners_work_gets_no_row_but_every_learner_does(tmp_path):
    beside = dict.fromkeys([".OTTER_LOG", "run.log", "settings.json", "logs/1.txt", "a.otter"], "x")
    kept = {
        "bo.pdf": "%PDF",
        "cy_101_50001_a.json.txt": handed_in({}),
        "di_102_50002_run.log": "x",
        "week-1/ed_103_50003_a.py": "",
        "week-2/ed_103_50004_a.pdf": "%PDF",
    }
    zips = {
        "ann.zip": zipped({"hw.ipynb": "", "plot.png": "x", "essay.pdf": "%PDF", **beside}),
        "flo.zip": zipped({"mine.ipynb": "", **beside}),
        "gus.zip": zipped({"run.log": "x"}),
    }
    write_files(tmp_path, {**kept, **zips, "cy_101_50005_essay.pdf": "%PDF"})
    inside = ["ann.zip/hw.ipynb", "flo.zip/mine.ipynb", "gus.zip/run.log"]
    assert set(senders_in(tmp_path)) == {*kept, *inside}
    assert list(senders_in(tmp_path / "flo.zip")) == ["mine.ipynb"]


def test_gradescopes_export_says_who_sent_each_folder(tmp_path):
    metadata = (
        "---\nsubmission_7:\n  :submitters:\n  - :name: 'Zoë O''Neill'\n    :sid: 0012\n"
        "    :email: z@x.org\n  - :name: Bo\n    :sid:\n    :email: b@x.org\n"
        f"  :results:\n    output: {'x' * files.MAX_FILE_BYTES}\n"
    )
    members = {"x/submission_7/a.py": "", "x/submission_metadata.yml": metadata}
    damaged = {"submission_8/a.py": "", "submission_metadata.yml": "submission_8:\n"}
    write_files(tmp_path, {"export.zip": zipped(members), "damaged.zip": zipped(damaged)})
    (sender,) = senders_in(tmp_path / "export.zip").values()
    assert (sender.name, sender.account) == ("Zoë O'Neill", "0012")
    assert (sender.ids, sender.partners) == (["0012", "z@x.org"], ["Bo"])
    assert set(senders_in(tmp_path / "damaged.zip")) == set(damaged)


@pytest.mark.parametrize("sample", sorted(ROOT.glob("site_tests/fixtures/progress-v*.json")))
def test_each_version_of_the_progress_file_grades_as_it_claims(sandbox, sample):
    claimed = json.loads(sample.read_bytes())["records"]["pass"]
    windows = edited(sample.read_text("utf-8"), "\n", "\r\n").encode("utf-8-sig")
    marks = marks_of(sandbox, windows, "PROGRESS (1).JSON.txt")
    assert claimed
    assert {name: marks[name] for name in claimed} == dict.fromkeys(claimed, True)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (edited(handed_in({}), '"v": 2', '"v": 3'), "format version 3"),
        (handed_in({"gelu": 5}), "damaged"),
        (handed_in({}, history={"gelu": {"checks": [None]}}), "damaged"),
        ('{"nbformat": 3, "worksheets": []}', "Save it again"),
        ("[" * 100_000, "not a progress file"),
        (" ", "empty"),
        ("{\\rtf1 def gelu", "rich text"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_read_gets_its_cause(content, said):
    with pytest.raises(CannotGrade, match=said):
        read_work(as_bytes(content), "a.json")


def test_of_a_notebook_only_the_answers_run_and_the_last_of_each_counts(sandbox):
    content = notebook(
        "!pip install absent\nimport absent, sys",
        "%%bash\nls | wc -l",
        "def layer_norm(x:",
        "np.exp?\nwhile True: pass",
        "from __future__ import annotations\nSCALE = (7\n  % 2)",
        f"%%time\n{GELU} * SCALE",
        RIGHT,
        "def softmax(x)\n    return x",
    )
    results = results_of(sandbox, content)
    assert [each.passed for each in results.values()] == [True, True, False]
    number, line = results["softmax"].code[0]
    assert line == "def softmax(x)"
    assert f"Line {number}" in results["softmax"].message


@pytest.mark.parametrize(
    "cells",
    [
        ["C = 1\nGELU", "B, T, C = 2, 3, 4"],
        ["GELU", "C = 1", "C = 2"],
        ["C = np.pie", "C = 0\nC += 1\nGELU", "gelu = gelu(np.ones(2))", "dropout = 0.1"],
        ["def gelu(x, axis=last): pass", "C = 1\nGELU", "from absent import gelu"],
        ["a = 1\nC = np.zeros(1)[:1]\nC[0] = a\nC = C[0]", "a = 5\nGELU"],
        ["def one(): return 0", "C = 1\nGELU * one()", "def one(): return 1"],
        ["!pip install a \\\n  b\na, b = %time f()\nawait g()\nsize = 2\nC = (7\n%size)", "GELU"],
        ["  C = 1", "\0", "from __future__ import (\n annotations)\nGELU"],
    ],
)
def test_an_answer_in_a_notebook_gets_the_values_that_it_was_written_with(sandbox, cells):
    content = notebook(*(re.sub("GELU", lambda _: f"{GELU} * C", cell) for cell in cells))
    assert marks_of(sandbox, content) == {"gelu": True}


def test_a_link_gives_its_lessons_and_exercises_in_the_courses_order():
    link = (
        "https://example.org/a/assignment/?title=Week+3&exercises=gelu%2Csoftmax&lessons=layer-norm"
    )
    assignment = read_assignment(link)
    assert assignment.exercises == ["softmax", "layer_norm", "gelu"]
    assert (assignment.title, assignment.site) == ("Week 3", "https://example.org/a/")
    assert assignment.questions
    assert sorted(read_assignment(None).exercises) == exercise_ids()
    with pytest.raises(CannotGrade, match="names no lesson or exercise"):
        read_assignment(link.partition("&")[0])
    with pytest.raises(CannotGrade, match="no lesson 'layer-norms'"):
        read_assignment(f"{link}s")

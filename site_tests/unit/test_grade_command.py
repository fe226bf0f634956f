"""`addnorm grade`, as a teacher runs it."""

import csv
import errno
import gzip
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from addnorm.grading.gradebook import write_gradebook
from addnorm.grading.learners import Sender
from addnorm.grading.outputs import Output, stem_for
from addnorm.grading.results import CannotGrade, one_line
from addnorm.grading.rows import Row
from site_tests.support.grading import (
    GELU,
    QUESTION,
    RIGHT,
    WRONG,
    a_class,
    handed_in,
    rows_of,
    write_files,
)
from site_tests.support.zips import zipped

CLASS = a_class()
WEEKS = [
    "https://example.org/assignment/?title=Week+1&exercises=layer_norm",
    "https://example.org/assignment/?title=Week+2&exercises=gelu",
]


@pytest.fixture
def grade(command):
    def run(*arguments):
        done = command("grade", *arguments)
        return done.returncode, done.stderr + done.stdout

    return run


def test_a_folder_with_broken_files_becomes_a_true_gradebook(command, tmp_path):
    write_files(tmp_path / "class", {name: content for name, (content, *_) in CLASS.items()})
    done = command("grade", "class", "--csv", "class/grades.csv")
    assert (done.returncode, done.stderr.splitlines()[-1]) == (0, "Grading: 10 of 10")
    assert "Graded 7 of 10 files." in done.stdout
    assert (tmp_path / "class/grades.csv").read_bytes().startswith(b"\xef\xbb\xbffile,name,total,")
    assert (tmp_path / "class/grades.html").exists()

    rows = {k.removeprefix("class/"): v for k, v in rows_of(tmp_path / "class/grades.csv").items()}
    marks = {name: [row["gelu"], row["layer_norm"]] for name, row in rows.items()}
    assert marks == {name: expected for name, (_, *expected) in CLASS.items()}
    assert all(int(rows[name]["total"]) == each.count("1") for name, each in marks.items())
    assert {row["softmax"] for row in rows.values()} == {""}
    names = {"李明.json": "李明", "zoë/answers.py": "zoë", "Untitled3.ipynb": "نور"}
    assert {file: rows[file]["name"] for file in names} == names
    assert rows["=cmd.json"]["name"].startswith("'=")
    assert rows["李明.json"]["claimed_solutions_opened"] == "1"
    for name, status, said in [
        ("李明.json", "graded", "same name as class/李明 (1).json"),
        ("李明 (1).json", "graded", "claims a pass, but the code fails: layer_norm"),
        ("cut.json", "not graded", "not JSON"),
        ("essay.pdf", "not graded", "It is a PDF"),
        ("typo.py", "not graded", "Line 1"),
        ("empty.py", "graded", "no answer"),
    ]:
        assert (rows[name]["status"], said in rows[name]["notes"]) == (status, True), rows[name]


def test_a_link_drives_the_grading_of_a_platforms_zip_and_again(grade, tmp_path):
    other = {"title": "Week 2", "lessons": [], "exercises": ["gelu"]}
    right = {QUESTION: {"answer": [], "right": True, "missed": False}}
    members = {
        "kuhnzoe_123_45601_a.json": handed_in({"layer_norm": RIGHT}, "Zoë Kühn", quiz=right),
        "kuhnzoe_LATE_123_45602_b.json": handed_in({"gelu": GELU}, "Zoë", other),
    }
    write_files(tmp_path, {"submissions.zip": zipped(members)})
    link = "https://example.org/assignment/?lessons=layer-norm"
    for _ in range(2):  # the first results are not files to grade
        assert grade(".", "--assignment", link, "--jobs", "1")[0] == 0
    first, second = rows_of(tmp_path / "grades.csv").values()
    assert "gelu" not in first
    assert (first["name"], first["sent_by"], first["total"]) == ("Zoë Kühn", "kuhnzoe", "1")
    assert (first["claimed_questions_right"], second["claimed_questions_right"]) == ("1", "0")
    assert (first["platform_id"], first["counted"], second["counted"]) == ("123", "yes", "no")
    assert "from the same account as" in first["notes"]
    assert "another list of work (Week 2)" in second["notes"]


def test_a_term_and_its_roster_become_one_gradebook(grade, tmp_path):
    second = {"title": "Week 2", "lessons": [], "exercises": ["gelu"], "due": "Friday"}
    roster = "Name;Email;Week 2\r\nLi Wei;lw@x.org;\r\nWei Li;wl@x.org;\r\nBo;;0,5\r\nCy;;\r\n"
    with_a_helper = json.loads(handed_in({"gelu": GELU, "layer_norm": RIGHT}, "W.", second))
    files = {
        "list.csv": roster,
        "a.json": json.dumps(with_a_helper | {"id": "WL@x.org"}),
        "both.py": f"# Name: Li Wei\n{GELU}\n{WRONG}",
        "week-1/cy.tar.gz": gzip.compress(b""),
        "week-2/unknown.py": f"{GELU}\n{RIGHT}",
    }
    write_files(tmp_path, files)
    links = [each for link in WEEKS for each in ("--assignment", link)]
    code, said = grade(
        ".", *links, "--roster", "list.csv", "--csv", "list.csv", "--match", "unknown.py=Bo"
    )
    assert code == 0
    assert (tmp_path / "list.csv").read_bytes().decode().split("\r\n") == [
        "Name;Email;Week 2;Week 1",
        "Li Wei;lw@x.org;1;0",
        "Wei Li;wl@x.org;1;",
        "Bo;;0,5;",
        "Cy;;;",
        "",
    ]
    assert (tmp_path / "list.old-1.csv").read_bytes() == roster.encode()
    for words in [
        "Graded 3 of 4 files.",
        "Kept the earlier list.csv as list.old-1.csv.",
        "Marks for “Week 1”: 1. Nothing from: Wei Li; Bo.",
        "Cy gets no mark for “Week 1”",
        "Bo keeps the 0,5",
    ]:
        assert words in said


def test_results_are_named_after_the_title_and_replace_nothing(grade, tmp_path):
    mine = {"Week-1.csv": "mine", "Week-1.html": "my page", "Week-1.old-1.csv": "older"}
    write_files(tmp_path, {**mine, "a.pdf": "%PDF", "last-year.csv": "Name,Mark\nBo,1"})
    for _ in range(2):
        code, said = grade(".", "--assignment", WEEKS[0])
        assert (code, list(rows_of(tmp_path / "Week-1.csv"))) == (0, ["a.pdf"])
    assert "Kept the earlier Week-1.csv as Week-1.old-3.csv." in said
    kept = ["Week-1.old-2.csv", "Week-1.old-1.html", "Week-1.old-1.csv"]
    assert [(tmp_path / name).read_text() for name in kept] == list(mine.values())


def test_a_write_that_fails_leaves_the_earlier_file_and_nothing_else(tmp_path):
    write_files(tmp_path, {"a.csv": "mine"})
    with pytest.raises(CannotGrade, match="No space"), Output(tmp_path / "a.csv").writing() as file:
        file.write("half")
        raise OSError(errno.ENOSPC, "No space left")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.csv": "mine"}


def test_a_title_becomes_a_name_that_windows_takes():
    expected = {
        'Week 1: "Q/K"?.': "Week-1-Q-K",
        "../..": "grades",
        "nul": "nul-grades",
        "हिन्दी 2": "हिन्दी-2",
        "週" * 100: "週" * 50,
    }
    assert {title: stem_for(title) for title in expected} == expected


def test_gradescope_has_results_even_if_grading_is_stopped(grade, tmp_path, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("addnorm.grading.grade_command.grade_files", stop)
    write_files(tmp_path, {"a.py": RIGHT})
    assert grade("a.py", "--exercise", "layer_norm", "--gradescope", "results.json")[0] == 130
    results = json.loads((tmp_path / "results.json").read_text())
    assert (results["score"], "stopped before its end" in results["output"]) == (0, True)
    assert [test["name"] for test in results["tests"]] == ["layer_norm (not graded)"]


def test_gradescope_gets_the_best_of_one_learners_files(grade, tmp_path):
    write_files(
        tmp_path / "in", {"a.py": f"{WRONG}\ndef gelu(x): 1", "b.py": RIGHT, "<i>.pdf": "%PDF"}
    )
    wanted = ["--exercise", "gelu", "--exercise", "layer_norm", "--exercise", "softmax"]
    assert grade("in", *wanted, "--gradescope", "results/results.json")[0] == 0
    results = json.loads((tmp_path / "results/results.json").read_text())
    assert (results["score"], results["output_format"]) == (1, "text")
    assert "It is a PDF" in results["output"]
    assert [(t["name"], t["score"], t["max_score"], t["status"]) for t in results["tests"]] == [
        ("softmax", 0, 1, "failed"),
        ("layer_norm", 1, 1, "passed"),
        ("gelu", 0, 1, "failed"),
    ]
    assert "stopped" not in results["output"]
    assert [path.name for path in tmp_path.glob("**/*s.*")] == ["results.json"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["absent"], "there is no file or folder absent"),
        (["in/sub"], "no file to grade"),
        (["in", "--exercise", "nope"], "there is no exercise 'nope'"),
        (["in", "--csv", "in/a.py"], "would be replaced"),
        (["in", "--csv", "in"], "cannot write"),
        (
            ["in", "--roster", "index.html"],
            "cannot use the roster index.html: no row has a heading",
        ),
        (["in", "--roster", "list.csv", "--match", "a.py=Cy"], "0 people on the roster are 'Cy'"),
        (["in", "--roster", "list.csv", "--match", "b.py=Bo"], "0 files end in 'b.py'"),
        (["in", "--match", "a.py=Bo"], "Give that with --roster"),
        (["in", "--roster", "list.csv", "--gradescope", "r.json"], "is for one learner"),
        (["in", "--assignment", WEEKS[0], "--assignment", WEEKS[0]], "“Week 1” is given twice"),
        (["in", "--csv", "x.html"], "would be one file"),
        (["in", "--csv", "in/a.py/grades.csv"], "cannot write"),
        (["in", "--url", "javascript:x"], "is not an address"),
    ],
)
def test_a_wrong_command_is_refused_and_nothing_is_lost(grade, tmp_path, arguments, said):
    before = {
        "in/a.py": RIGHT,
        "in/sub/.DS_Store": "",
        "index.html": "mine",
        "list.csv": "Name\nBo",
    }
    write_files(tmp_path, before)
    code, error = grade(*arguments)
    assert (code, said in error, "Grading" in error) == (2, True, False), error
    after = filter(lambda path: path.is_file(), tmp_path.rglob("*"))
    assert {str(path.relative_to(tmp_path)): path.read_text() for path in after} == before


@given(st.text(st.sampled_from("=+-@＝;,\"' \t\r\n\x1b\ud800a李"), max_size=8))
@settings(derandomize=True, deadline=None, max_examples=300)
def test_no_text_becomes_a_formula_whichever_sign_splits_the_line(text):
    text, file = one_line(text), io.StringIO(newline="")
    row = Row(0, text, text, Sender(text, text), notes=[text], given_ids=[text])
    write_gradebook(file, [row], ["gelu"])
    lines = file.getvalue().encode().decode().splitlines()
    assert [len(row) for row in csv.reader(lines)] == [13, 13]
    for sign in ",;":
        values = [value for row in csv.reader(lines, delimiter=sign) for value in row]
        assert not [value for value in values if value.lstrip().startswith(tuple("=+-@＝"))]

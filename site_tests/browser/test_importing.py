"""Importing a progress file into a browser that has work of its own."""

import itertools
import json

import pytest
from playwright.sync_api import expect

from site_tests.support.answers import right_answers, wrong_answers
from site_tests.support.audits import audit
from site_tests.support.driving import PATIENCE, go_to
from site_tests.support.progress import import_file, progress, store, stored

KINDS = ("code", "pass", "imported")
MIXES = [mix for size in range(4) for mix in itertools.combinations(KINDS, size)]


def record(kind, code):
    return {"code": code, "starter": ""} if kind == "code" else {"code": code}


def after_import(mine, theirs, replace):
    """What one exercise must hold. Each piece of code is named after its owner and its kind."""
    held = {kind: f"my {kind}" for kind in mine}
    answer = next((f"their {kind}" for kind in ("pass", "imported") if kind in theirs), None)
    if answer and (replace or not {"pass", "imported"} & set(mine)):
        held["imported"] = answer
    if replace or "code" not in mine:
        if "code" in theirs:
            held["code"] = "their code"
        elif "pass" in theirs:
            held["code"] = "their pass"
    return held


@pytest.mark.parametrize("choice", ["Keep mine", "Replace mine"])
def test_every_mix_of_draft_pass_and_import(data_saver, choice):
    """One exercise for each of the 64 pairs of mixes, all in one file."""
    pairs = {f"e{n}": pair for n, pair in enumerate(itertools.product(MIXES, MIXES))}
    my_records, their_records = ({kind: {} for kind in KINDS} for _ in range(2))
    for name, (mine, theirs) in pairs.items():
        for kind in mine:
            my_records[kind][name] = record(kind, f"my {kind}")
        for kind in theirs:
            their_records[kind][name] = record(kind, f"their {kind}")
    store(data_saver, my_records)
    status = import_file(data_saver, progress(**their_records))
    status.get_by_role("button", name=choice).click()
    expect(status).to_contain_text("Imported")

    now = stored(data_saver.page)
    for name, (mine, theirs) in pairs.items():
        held = {kind: now[kind][name]["code"] for kind in KINDS if name in now[kind]}
        assert held == after_import(mine, theirs, choice == "Replace mine"), (mine, theirs)
        reachable = {*held.values(), *now["attempts"].get(name, {}).get("codes", [])}
        assert {f"my {kind}" for kind in mine} <= reachable, (mine, theirs)
        assert {f"their {kind}" for kind in theirs} <= reachable, (mine, theirs)
    # Python never began.
    assert not [path for path in data_saver.host.requests if "/runtime/" in path]


@pytest.mark.parametrize("choice", ["Keep mine", "Replace mine"])
def test_clashing_answers_are_named_in_words_and_both_are_kept_and_credit_stays(visitor, choice):
    def answer(text, right):
        return {"answer": [text], "right": right, "missed": right is False}

    mine = {"own-split-late": answer("my words", None), "own-last-start": answer("967", True)}
    theirs = {"own-split-late": answer("their words", None), "own-last-start": answer("9", False)}
    mine["lora-count"], theirs["lora-count"] = answer("1", False), answer("12000", True)
    store(visitor, {"quiz": mine})
    status = import_file(visitor, progress(quiz=theirs))
    expect(status).to_contain_text("in question 5 of “Your own model”. Which")
    status.get_by_role("button", name=choice).click()
    expect(status).to_contain_text("Imported")
    now = stored(visitor.page)["quiz"]
    assert (now["own-last-start"], now["lora-count"]) == (
        mine["own-last-start"],
        theirs["lora-count"],
    )

    used, other = ["my words", "their words"][:: 1 if choice == "Keep mine" else -1]
    question = visitor.open("lessons/your-own-model/").locator('[data-quiz="own-split-late"]')
    expect(question.get_by_label("Your answer")).to_have_value(used)
    question.get_by_text("Your earlier answer").click()
    question.get_by_role("button", name="Restore").click()
    expect(question.get_by_label("Your answer")).to_have_value(other)
    expect(question.locator(".quiz-earlier")).to_have_text(used)


@pytest.mark.parametrize(
    ("path", "button"),
    [
        ("your-work/", "Check all imported answers"),
        ("assignment/?exercises=gelu", "Check all imported answers"),
        ("lessons/feed-forward/", "Check it"),
    ],
)
def test_an_imported_pass_can_be_checked_where_it_shows_as_unchecked(visitor, path, button):
    code = right_answers("gelu")["reference"]
    store(visitor, {"imported": {"gelu": {"code": code}}})
    page = visitor.open(path)
    page.get_by_role("button", name=button).click()
    expect(page.get_by_text("1 of 1 imported answer passed")).to_be_visible(timeout=PATIENCE)
    assert stored(page)["pass"] == {"gelu": {"code": code}}


def test_importing_ones_own_export_asks_nothing_and_changes_nothing(visitor):
    records = {kind: {"gelu": record(kind, kind)} for kind in KINDS}
    records |= {"attempts": {"gelu": {"codes": ["a", "b"]}}, "visit": {"last": {"lesson": "masks"}}}
    for name in ("pass", "code"):
        records[name]["softmax"] = record(name, "the same")
    store(visitor, records)
    with visitor.open("your-work/").expect_download() as pending:
        visitor.page.get_by_role("button", name="Export my progress").click()
    exported = pending.value.path().read_bytes()
    assert json.loads(exported)["records"] == records
    status = import_file(visitor, exported)
    expect(status).to_contain_text("Imported")
    assert stored(visitor.page) == records


def test_the_course_map_marks_imported_answers_and_checks_them_all(visitor):
    answers = {name: right_answers(name)["reference"] for name in ("softmax", "gelu", "mean_pool")}
    answers["layer_norm"] = next(iter(wrong_answers("layer_norm").values()))
    answers["withdrawn"] = "print('from an exercise that this copy does not have')"
    passes = {name: {"code": code} for name, code in answers.items()}
    status, page = import_file(visitor, progress(**{"pass": passes})), visitor.page
    expect(status).to_contain_text("Imported")
    go_to(page, "Course map")
    expect(page.get_by_label("with an imported answer to check")).to_have_count(4)
    expect(page.locator("[data-summary]")).to_contain_text("0 of")
    assert audit(page) == []

    page.get_by_role("button", name="Check all imported answers").click()
    expect(page.get_by_text("3 of 4 imported answers passed")).to_be_visible(timeout=PATIENCE)
    expect(page.locator("[data-summary]")).to_contain_text("3 of")
    expect(page.locator("[data-report]")).to_contain_text("layer_norm did not pass")
    assert set(stored(page)["imported"]) == {"layer_norm", "withdrawn"}


@pytest.mark.slow
def test_checking_them_all_can_be_stopped_elsewhere_and_gets_past_an_endless_loop(newcomer):
    answers = {"softmax": "while True: pass", "gelu": right_answers("gelu")["reference"]}
    store(newcomer, {"imported": {name: {"code": code} for name, code in answers.items()}})
    newcomer.page.clock.install()
    page = newcomer.open("course/")
    check_all, bar = page.get_by_role("button", name="Check all"), page.locator(".activity")
    check_all.click()
    go_to(page, "Glossary")
    bar.get_by_role("button", name="Stop").click()
    expect(bar).to_contain_text("0 of 2 imported answers passed")
    bar.get_by_role("button", name="Dismiss").click()

    # When the clock jumps, a Python that is still loading counts as stalled. So one is ready by then.
    newcomer.cell().run("1")
    go_to(page, "Course map")
    check_all.click()
    expect(bar).to_contain_text("Checking")
    page.clock.fast_forward(31_000)
    report = page.locator("[data-report]")
    expect(report).to_contain_text("1 of 2 imported answers passed", timeout=PATIENCE)
    expect(report).to_contain_text("softmax did not pass: it was stopped after 30 seconds")

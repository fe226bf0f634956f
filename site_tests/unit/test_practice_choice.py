"""What the practice page picks, for seeded random learners. It runs web/practice/choice.ts."""

import random

import pytest

from site_tests.support.typescript import map_in_node

MINUTE = 60_000
DAY = 24 * 60 * MINUTE
NOW = 1000 * DAY
EXERCISES, MISTAKES = ["a", "b", "c", "d"], ["m", "n", "o"]
ITEMS = [f"practice.{name}.{key}" for name in EXERCISES for key in [*MISTAKES, "memory"]]

IMPORTS = """import { choose, reasonFor } from "./practice/choice";
  import { itemsOf } from "./practice/items";"""
# Each item with its reason, in the order in which "Choose another" gives them.
TOUR = f"""({{ history, passed }}) => {{
  const puzzles = {MISTAKES}.map((key) => ({{ key, mistake: key }}));
  const items = {EXERCISES}.flatMap((name) => itemsOf(name, {{ puzzles }}));
  const learner = {{ history: new Map(Object.entries(history)), passed: new Set(passed), left: new Set(), now: {NOW} }};
  return items.map(() => {{
    const item = choose(items, learner);
    learner.left.add(item.id);
    return {{ id: item.id, exercise: item.exercise, ...reasonFor(item, learner) }};
  }});
}}"""


def check(ago, passed=False, mistakes=(), practice=None):
    made = {"at": NOW - ago, "passed": passed, "mistakes": list(mistakes)}
    return made | ({"practice": practice} if practice else {})


def random_learner(seed):
    """Every check is hours apart from the others, and from now."""
    rng = random.Random(seed)
    hours = iter(rng.sample(range(2, 2000, 2), 40))
    history = {}
    for name in rng.sample(EXERCISES, rng.randint(0, len(EXERCISES))):
        checks = []
        for _ in range(rng.randint(1, 5)):
            passed = rng.random() < 0.75
            named = [] if passed else rng.sample([*MISTAKES, "wrong-axis"], rng.randint(0, 2))
            where = rng.choice([None, f"practice.{name}.{rng.choice([*MISTAKES, 'memory'])}"])
            checks.append(check(next(hours) * 60 * MINUTE, passed, named, where))
        history[name] = sorted(checks, key=lambda each: each["at"])
    return {"history": history, "passed": [name for name in history if rng.random() < 0.5]}


def unmended(history):
    return {
        f"practice.{name}.{mistake}"
        for name, checks in history.items()
        for at, each in enumerate(checks)
        for mistake in set(each["mistakes"]) & set(MISTAKES)
        if not any(
            later["passed"] and later.get("practice") == f"practice.{name}.{mistake}"
            for later in checks[at:]
        )
    }


def failed(history):
    return {
        name
        for name, checks in history.items()
        for at, each in enumerate(checks)
        if not each["passed"] and not any(c["passed"] and "practice" in c for c in checks[at:])
    }


def test_it_picks_mistakes_then_failures_then_the_longest_unseen_and_reaches_everything():
    learners = [random_learner(seed) for seed in range(400)]
    first_reasons = set()
    for seed, tour in enumerate(map_in_node(IMPORTS, TOUR, learners)):
        history, first = learners[seed]["history"], tour[0]
        assert sorted(each["id"] for each in tour) == sorted(ITEMS), seed
        named = {each["id"] for each in tour if each["kind"] in ("made", "asked")}
        assert named == unmended(history), seed
        if named:
            assert first["id"] in named, seed
        due = {item.split(".")[1] for item in named} or failed(history) or history.keys()
        oldest = min(due, key=lambda name: history[name][-1]["at"], default=EXERCISES[0])
        assert first["exercise"] == oldest, seed
        # Each exercise that was begun comes once, before any comes twice or a new one comes.
        assert {each["exercise"] for each in tour[: len(history)]} == history.keys(), seed
        first_reasons.add(first["kind"])
    assert first_reasons == {"made", "asked", "failed", "seen", "new"}


ASKED = "practice.c.n"
STORIES = {
    "a newcomer starts at the course's start": ({}, [], ("practice.a.m", "new")),
    "a pass with no history comes back from memory": ({}, ["c"], ("practice.c.memory", "undated")),
    "a general kind of mistake counts as a failure": (
        {"a": [check(9 * DAY, True)], "b": [check(DAY, mistakes=["wrong-axis"])]},
        [],
        ("practice.b.m", "failed"),
    ),
    "a puzzle that was mended after its explanation rests": (
        {"c": [check(9 * MINUTE, False, ["n"], ASKED), check(MINUTE, True, [], ASKED)]},
        [],
        ("practice.c.m", "seen"),
    ),
    "and comes back later": (
        {"c": [check(DAY + MINUTE, False, ["n"], ASKED), check(DAY, True, [], ASKED)]},
        [],
        (ASKED, "asked"),
    ),
}


@pytest.fixture(scope="module")
def first_picks():
    learners = [{"history": history, "passed": passed} for history, passed, _ in STORIES.values()]
    tours = map_in_node(IMPORTS, TOUR, learners)
    return {
        story: (tour[0]["id"], tour[0]["kind"]) for story, tour in zip(STORIES, tours, strict=True)
    }


@pytest.mark.parametrize("story", STORIES)
def test_the_first_pick(first_picks, story):
    assert first_picks[story] == STORIES[story][2]

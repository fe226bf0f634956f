"""What pages show before anything runs, because the build has run it: a Check, and a chat reply."""

import functools
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from markupsafe import Markup

from addnorm.assets.cache import cached, digest
from addnorm.assets.pieces import is_hosted
from addnorm.lessons.chat import EXAMPLES
from addnorm.lessons.course import exercise_addresses
from addnorm.lessons.models import BuiltModel, models_of
from addnorm.lessons.practice import puzzles_of
from addnorm.lessons.prose import template
from addnorm.lessons.sources import suggest
from addnorm.lessons.syntax import AuthoringError, Block
from addnorm.paths import BUILT, LESSONS_PY
from lessons_py.base.events import Event
from lessons_py.runner.execute import execute

QUESTION, TOKENS = EXAMPLES[0], 44
# For a build without the weights, such as the package's: a copy of each recording of a model.
KEPT = Path(__file__).with_name("recorded")
# With the weights, these decide what a model gives and which functions it calls.
SOURCES = (
    *(
        f"{folder}/**/*.py"
        for folder in ("transformer", "models", "training", "numerics", "course", "explorer")
    ),
    "exercises/*/solution.py",
)


def check(block: Block) -> Markup:
    """`::: recorded-check EXERCISE MISTAKE`: a listed mistake as an answer, and Check's verdict."""
    addresses = exercise_addresses()
    if len(block.words) != 2 or block.name not in addresses:
        raise AuthoringError(f"`{block.first_line}` should name an exercise and a mistake of it")
    exercise, mistake = block.words
    answers = {puzzle.mistake: puzzle.code for puzzle in puzzles_of(exercise)[0]}
    if mistake not in answers:
        raise AuthoringError(f"unknown mistake {mistake!r}{suggest(mistake, list(answers))}")
    events = events_of({"action": "check", "cell": exercise, "code": answers[mistake]})
    verdict = [event for event in events if event["type"] in ("verdict", "diagnosis")][-1]
    return template(
        "recorded_check", code=answers[mistake], verdict=verdict, address=addresses[exercise]
    )


def reply(block: Block) -> Markup:
    """`::: recorded-reply model=NAME`. Without the weights, it is the reply of an earlier build."""
    models = models_of(block)
    if len(models) != 1:
        raise AuthoringError(f"`{block.first_line}` should read `::: recorded-reply model=NAME`")
    [model] = models
    record = functools.partial(_record_reply, model.name)
    path = recording(model, "reply", record, Path(__file__), QUESTION.encode())
    return template(
        "recorded_reply",
        model=model.model,
        question=QUESTION,
        recording=json.loads(path.read_bytes()),
        addresses=exercise_addresses(),
    )


def recording(
    model: BuiltModel, name: str, record: Callable[[], bytes], *inputs: bytes | Path
) -> Path:
    """What `record` makes by running the model. Without the weights, it is the copy that is kept."""
    weights = next(BUILT.glob(f"model/{model.name}-*"), None)  # its name has their hash
    if weights and is_hosted(weights):
        os.environ[model.model.file_variable] = str(weights)
        sources = sorted(file for pattern in SOURCES for file in LESSONS_PY.glob(pattern))
        key = digest([weights.name.encode(), *inputs, *sources])
        return cached(f"{model.name}-{name}-{key}.json", record)
    kept = KEPT / f"{model.name}-{name}.json"
    if not kept.exists():
        raise AuthoringError(f"a recording needs the weights of {model.model.title}, or {kept}")
    return kept


def _record_reply(name: str) -> bytes:
    """As the chat box asks for it, with greedy decoding."""
    chat = {"model": name, "messages": [{"role": "user", "content": QUESTION}], "adapter": ""}
    settings = {"max_tokens": TOKENS, "temperature": 0, "top_k": None, "top_p": None, "seed": 0}
    tokens: list[Event] = []
    used: dict[str, bool] = {}
    end = None
    while not end:
        asked = chat | settings | {"written": [token["id"] for token in tokens]}
        for event in events_of({"action": "chat", "cell": "", "code": "", "chat": asked}):
            if event["type"] == "token":
                tokens.append(event)
            used |= event.get("functions", {})
            end = end or event.get("end")
    texts = [token["text"] for token in tokens]
    return json.dumps({"tokens": texts, "functions": list(used), "end": end}).encode()


def events_of(request: Any) -> list[Event]:
    events: list[Event] = []
    if not execute(request, events.append):
        raise AuthoringError(f"a run that the page records has failed: {events[-2:]}")
    return events

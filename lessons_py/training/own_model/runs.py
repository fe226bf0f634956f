"""The training runs among the learner's files. The run named N is the file N.safetensors."""

import contextlib
from dataclasses import fields

from lessons_py.base.files import Files
from lessons_py.base.saved_arrays import BadFile
from lessons_py.training.own_model import texts
from lessons_py.training.own_model.checkpoint import ENDING, Checkpoint, is_run
from lessons_py.training.own_model.choices import checked
from lessons_py.training.own_model.trainer import Recipe, is_its_text


def run_names(files: Files) -> list[str]:
    """In order: any that were brought from elsewhere, and then run-1, run-2 and so on."""
    names = [name.removesuffix(ENDING) for name in files.names(ENDING) if is_run(files.read(name))]
    return sorted(names, key=lambda name: (name.startswith("run-"), len(name), name))


def latest_run(files: Files) -> str | None:
    """Of the runs that are whole, the one that was saved last."""
    for file in files.newest_first(ENDING):
        with contextlib.suppress(BadFile):
            load_run(files, file)
            return file.removesuffix(ENDING)
    return None


def load_run(files: Files, name: str) -> Checkpoint:
    """`name` may be the run's or its file's."""
    file = name.removesuffix(ENDING) + ENDING
    if file not in files:
        yours = ", ".join(run_names(files)) or "none yet"
        raise FileNotFoundError(f"You have no run called {name!r:.80}. Your runs: {yours}.")
    return Checkpoint.from_bytes(files.read(file), file)


def recipe_of(run: Checkpoint) -> Recipe:
    """How it was being trained. What its file does not say has the default."""
    saved = run.settings.get("recipe")
    known = {each.name for each in fields(Recipe)}
    values = {k: v for k, v in saved.items() if k in known} if isinstance(saved, dict) else {}
    return Recipe(**checked({"steps": max(1, run.step), **values, "context": run.context}))


def text_name_of(files: Files, run: Checkpoint) -> str | None:
    """Where the run's text is now: unchanged under any name, or else under its own name."""
    name = run.settings.get("text")
    own = [name] if isinstance(name, str) and (name == texts.SAMPLE or name in files) else []
    for candidate in [*own, *(each for each in files.names() if not each.endswith(ENDING))]:
        try:
            text = texts.read_text(files, candidate)
        except ValueError:  # not a text to train on, so not this run's
            continue
        if is_its_text(run, text):
            return candidate
    return own[0] if own else None

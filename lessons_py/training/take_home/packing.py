"""Pack a run, the learner's functions and the scripts into one zip."""

import io
import json
import re
import textwrap
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from lessons_py.base.files import Files
from lessons_py.course.export import as_module, needs_the_course, uses_einops
from lessons_py.course.registry import exercise_ids
from lessons_py.training.own_model.checkpoint import ENDING, Checkpoint
from lessons_py.transformer import count_parameters

from .for_transformers import json_files
from .weight_files import split

TEMPLATE, LESSONS_PY = Path(__file__).parent / "project", Path(__file__).parents[2]
# What the scripts import. It is copied byte for byte, so the desktop runs the code that the page ran.
# A folder's __init__.py is left out where it would bring in the page, or the reference.
COPIED = (
    *("__init__", "base/safetensors", "base/saved_arrays", "base/source", "base/trees"),
    *("numerics/gradients/*", "numerics/products/plan", "numerics/products/subscripts"),
    *("training/decoding", "training/steps", "training/take_home/weight_files"),
    *("training/own_model/baseline", "training/own_model/checkpoint", "training/own_model/corpus"),
    *("training/own_model/inference", "training/own_model/tokenizer", "training/own_model/trainer"),
    "transformer/aliases",
)
# What the scripts call. The project also gets every function that these call.
CALLED = (
    *("llama", "init_caches", "bpe", "learn_merge", "sampling_probabilities", "draw_token"),
    *("shifted_windows", "cross_entropy", "adamw_step"),
)


@dataclass(frozen=True)
class Project:
    file: str  # the zip's name in `files`
    yours: list[str]  # the exercises for which it has the learner's answer
    supplied: list[str]  # and those for which it has the reference
    left_out: list[str]  # answers that import from the course, so that they cannot run without it

    def __str__(self) -> str:
        lines = [
            f"Your functions: {', '.join(self.yours) or 'none yet'}.",
            f"Supplied by the course: {', '.join(self.supplied) or 'only its helpers'}.",
        ]
        lines += [
            f"Your {name} imports from lessons_py, of which the project has only a part, so the "
            "course's version stands in for it."
            for name in self.left_out
        ]
        return "\n\n".join(textwrap.fill(line, 72) for line in lines)


def save_project(files: Files, name: str, run: Checkpoint, answers: Mapping[str, str]) -> Project:
    """Save the zip in `files`, beside any earlier one. `answers` has the cell of each passed exercise."""
    stem = name.removesuffix(ENDING)
    folder = re.sub(r"[^\w-]+", "-", stem)[:100].strip("-") or "my-llama"  # safe on any system
    usable = {each: code for each, code in answers.items() if not needs_the_course(each, code)}
    functions, included = as_module(usable, CALLED)
    exercises = sorted(set(included) & set(exercise_ids()))
    project = Project(
        f"{folder}.zip",
        yours=[each for each in exercises if each in usable],
        supplied=[each for each in exercises if each not in usable],
        left_out=[each for each in exercises if each in answers and each not in usable],
    )
    contents: dict[str, str | bytes] = {
        "README.md": _readme(folder, run, project, functions),
        "my_transformer.py": functions,
        **_python_files(),
        **{file: json.dumps(value, indent=2) + "\n" for file, value in json_files(run).items()},
        **split(run),
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for path, content in contents.items():
            entry = zipfile.ZipInfo(f"{folder}/{path}", (2000, 1, 1, 0, 0, 0))
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # an ordinary Unix file
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return replace(project, file=files.add(folder, ".zip", packed.getvalue()))


def _python_files() -> dict[str, bytes]:
    scripts = {path.name: path for path in sorted(TEMPLATE.glob("*.py"))}
    modules = {
        f"lessons_py/{path.relative_to(LESSONS_PY).as_posix()}": path
        for pattern in COPIED
        for path in sorted(LESSONS_PY.glob(f"{pattern}.py"))
    }
    return {name: path.read_bytes() for name, path in (scripts | modules).items()}


def _readme(folder: str, run: Checkpoint, project: Project, functions: str) -> str:
    template = (TEMPLATE / "README.txt").read_text("utf-8")
    return template.format(
        name=folder,
        parameters=count_parameters(run.p),
        steps=run.step,
        context=run.context,
        authors=project,
        libraries=" einops" if uses_einops(functions) else "",
    )

"""The project's Python files: the scripts in project/, and each module that they import.

Only import lines are rewritten, so the desktop runs the code that the page ran. For example,
`from lessons_py.base.trees import leaves` becomes `from support.trees import leaves`.
"""

import re
from pathlib import Path

LESSONS_PY = Path(__file__).parents[2]
IMPORT = re.compile(r"^( *(?:from|import) )lessons_py\.([\w.]+)", re.MULTILINE)
SCRIPTS = ("training.take_home.project.generate", "training.take_home.project.train")
FUNCTIONS = "transformer"  # the learner's file of functions takes this package's place
# These are worth reading, so they lie beside the scripts. The others go into support/.
AT_THE_TOP = (
    *SCRIPTS,
    "training.take_home.project.model",
    "training.own_model.tokenizer",
    "training.own_model.trainer",
)


def python_files() -> dict[str, str]:
    """The text of each file, by its path in the project."""
    found = {"support/__init__.py": '"""From the course: gradients, and the checks on files."""\n'}
    modules = list(SCRIPTS)
    for module in modules:  # it grows as the loop goes
        for path, source in _sources_of(module).items():
            found[path] = IMPORT.sub(lambda match: match[1] + _new_name(match[2]), source)
            modules += sorted({name for _, name in IMPORT.findall(source)} - {*modules, FUNCTIONS})
    return found


def _new_name(module: str) -> str:
    if module == FUNCTIONS:
        return "my_transformer"
    last = module.rpartition(".")[2]
    return last if module in AT_THE_TOP else f"support.{last}"


def _sources_of(module: str) -> dict[str, str]:
    old, new = LESSONS_PY / module.replace(".", "/"), _new_name(module).replace(".", "/")
    if old.is_dir():
        return {f"{new}/{file.name}": file.read_text("utf-8") for file in sorted(old.glob("*.py"))}
    return {f"{new}.py": old.with_suffix(".py").read_text("utf-8")}

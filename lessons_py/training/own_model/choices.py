"""What the learner has chosen in the lesson's cells, read from those cells as they are on the screen.

The cell that trains has no controls of its own, since moving one would start a run.
"""

from dataclasses import asdict, dataclass, fields, replace
from numbers import Integral, Real
from typing import Any
from weakref import WeakKeyDictionary

from lessons_py.base.files import Files
from lessons_py.course.cells_above import run_above
from lessons_py.course.statements import Statement
from lessons_py.training.own_model import texts
from lessons_py.training.own_model.checkpoint import ENDING
from lessons_py.training.own_model.trainer import Recipe

CHOOSING_CELLS = ("choose-a-text", "learn-a-tokenizer", "choose-the-sizes")  # from the top
MAX_STEPS = 50_000  # that one start or one resumption may ask for
# The lowest and the highest value of each number. A choice whose limits are whole must be whole.
LIMITS: dict[str, tuple[float, float]] = {
    "merges": (0, 1024),
    "d_model": (2, 1024),
    "layers": (1, 32),
    "num_heads": (1, 64),
    "steps": (1, 2**31),
    "passes": (1, 2**31),
    "batch": (1, 256),
    "context": (2, 1024),
    "lr": (0.0, 10.0),
    "weight_decay": (0.0, 100.0),
    "clip": (0.0, float("inf")),
    "seed": (0, 2**63),
}


@dataclass(frozen=True)
class Choices:
    text: str = ""  # a file's name, or "" for the sample
    merges: int = 128
    d_model: int = 64
    layers: int = 2
    num_heads: int = 4
    steps: int = Recipe.steps
    passes: int = 12  # over the training text, at most: a short text gets fewer steps
    batch: int = Recipe.batch
    context: int = Recipe.context
    lr: float = Recipe.lr
    weight_decay: float = Recipe.weight_decay
    clip: float = Recipe.clip

    def recipe(self, seed: int) -> Recipe:
        shared = {each.name for each in fields(Recipe)} & asdict(self).keys()
        return Recipe(**{name: getattr(self, name) for name in shared}, seed=seed)


def _checked_number(name: str, value: Any) -> float:
    low, high = LIMITS[name]
    whole = isinstance(low, int)
    is_number: bool = isinstance(value, Integral if whole else Real)
    if not is_number or not low <= value <= high:
        kind = "a whole number" if whole else "a number"
        raise ValueError(f"{name} must be {kind} from {low:,} to {high:,}, not {value!r:.40}.")
    return int(value) if whole else float(value)


def checked(values: dict[str, Any]) -> dict[str, Any]:
    """The same values, as plain Python's, or an error that names one which is impossible."""
    plain: dict[str, Any] = {}
    for name, value in values.items():
        if name in LIMITS:
            plain[name] = _checked_number(name, value)
        elif name != "text":
            known = ", ".join(each.name for each in fields(Choices))
            raise ValueError(f"There is no setting called {name!r:.40}. There are: {known}.")
        elif isinstance(value, str):
            plain[name] = value
        else:
            raise ValueError(f"{name} must be a name in quotes, not {value!r:.40}.")
    return plain


# What `choose` was last given. Each run of a cell has a `files` of its own, so none sees another's.
_in_this_run: WeakKeyDictionary[Files, Choices] = WeakKeyDictionary()


def _chooses(statement: Statement, _changed: set[str]) -> bool:
    return "choose" in statement.text or "text" in statement.binds


def _chosen_above(files: Files) -> Choices:
    """What the nearest of those cells chooses. Its own `choose` has asked the ones above it."""
    for cell in reversed(CHOOSING_CELLS):
        names = run_above(cell, _chooses) or {}
        if choices := names and _in_this_run.get(names["files"]):
            text = names.get("text")  # the learner may have changed it, as in text = text.lower()
            if isinstance(text, str) and text != texts.read_text(files, choices.text):
                name = f"{texts.title_of(choices.text)}, as your code changes it"
                return replace(choices, text=texts.Pasted.of(name, text))
            return choices
    return Choices()


def chosen(files: Files, **changes: Any) -> Choices:
    """The choices so far, with the defaults for the rest. `changes` apply, but are not kept."""
    return replace(_in_this_run.get(files) or _chosen_above(files), **checked(changes))


def choose(files: Files, run: str | None = None, **changes: Any) -> Choices:
    """Add to the choices so far, and return them all. `run` names a run to make the latest."""
    if run is not None:
        files.save(run + ENDING, files.read(run + ENDING))
    _in_this_run[files] = chosen(files, **changes)
    return _in_this_run[files]


def choose_text(files: Files, opened: str | None, pasted: str) -> str:
    """The name of the text to use: an opened file, or else a pasted text, or else the sample."""
    name = opened or texts.SAMPLE
    if opened and pasted.strip():
        print(f"The pasted text is not used while {opened} is chosen.")
    elif pasted.strip():
        name = texts.Pasted.of("what you pasted", pasted)
    return choose(files, text=name).text

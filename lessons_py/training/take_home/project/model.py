"""Load and save this folder's model."""

from pathlib import Path

from lessons_py.base.saved_arrays import BadFile
from lessons_py.training.own_model.checkpoint import Checkpoint
from lessons_py.training.take_home.weight_files import MODEL, OPTIMIZER, join, split

FOLDER = Path(__file__).parent


def load(with_optimizer: bool = False) -> Checkpoint:
    """The weights are the checkpoint's `p`. A BadFile says why they cannot be used."""
    model, optimizer = FOLDER / MODEL, FOLDER / OPTIMIZER
    if not model.is_file():
        raise BadFile(f"{model} is missing. Unzip the whole project into one folder.")
    means = optimizer.read_bytes() if with_optimizer and optimizer.is_file() else None
    return join(model.read_bytes(), means)


def save(run: Checkpoint) -> None:
    for name, content in split(run).items():
        replace_file(FOLDER / name, content)


def replace_file(path: Path, content: bytes) -> None:
    """It is written under another name first, so that a crash cannot leave half of a file."""
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(f"{path.name}.draft")
    draft.write_bytes(content)
    draft.replace(path)

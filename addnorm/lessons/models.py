"""What pages say of the pretrained models."""

from dataclasses import dataclass

from addnorm.assets.pieces import SMALL_BYTES, pinned_pieces
from addnorm.lessons.sources import suggest
from addnorm.lessons.syntax import AuthoringError, Block
from addnorm.paths import BUILT
from lessons_py.models import Model, all_models


@dataclass
class BuiltModel:
    name: str
    model: Model

    @property
    def bytes(self) -> int:
        """0 if the site is built without it, and it cannot be added later."""
        built = sum(file.stat().st_size for file in BUILT.glob(f"model/{self.name}-*/*.bin"))
        return built or sum(piece["bytes"] for piece in pinned_pieces(self.name))

    @property
    def size(self) -> str:
        return f"{self.bytes / 1e6:.1f} MB"


def large_models() -> list[BuiltModel]:
    """Those that are stored for offline use only if the learner asks."""
    built = [BuiltModel(name, model) for name, model in all_models().items()]
    return [each for each in built if each.bytes >= SMALL_BYTES]


def models_of(block: Block) -> list[BuiltModel]:
    """Those that a cell declares, as in `::: cell word-pieces model=NAME`."""
    names = [word.removeprefix("model=") for word in block.words if word.startswith("model=")]
    for name in names:
        if name not in all_models():
            raise AuthoringError(f"unknown model {name!r}{suggest(name, list(all_models()))}")
    return [BuiltModel(name, all_models()[name]) for name in names]


def alternatives_to(chosen: BuiltModel) -> list[BuiltModel]:
    """The other checkpoints of its family."""
    family = [each for each in large_models() if each.model.family == chosen.model.family != ""]
    return [each for each in family if each.name != chosen.name]


def notices(_block: Block) -> str:
    """A Markdown table of each model's credit and licence."""
    rows = [
        f"| [{m.title}](https://huggingface.co/{m.repository}), by {m.makers} | {m.used_for} | {m.licence} |"
        for m in all_models().values()
    ]
    return "\n".join(["| Model | Used for | Licence |", "|---|---|---|", *rows])

"""What a model declares so that the explorer can draw it. Its glue's `explorable()` returns this.

A block's hook points are "blocks.N." and then a name given here. web/explorer/parts.ts has the same types.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from lessons_py.transformer.aliases import Array

Activations = Mapping[str, Array]  # by hook point
# Words and arithmetic on alternate lines, and the number that they end on.
Worked = tuple[list[str], float]


@dataclass(frozen=True)
class Step:
    """One step of the computation, and the numbers that it gives."""

    title: str
    about: str
    formula: str
    # vector: the token's row of (T, D). head: its row of the head's (H, T, d). tokens: every row of
    # the head's group, of (G, T, d). grid: the head's (H, T, T). links: the same, with the
    # token's row as bars over the words. units: the token's row of (T, F), where the last of `rows` is largest.
    # lens: the guesses from the stream here.
    view: Literal["vector", "head", "tokens", "grid", "links", "units", "lens"]
    rows: Mapping[str, str]  # the hook point to show under each label
    colour: str  # of web/styles/colours.css
    function: str  # the course's function that has this step
    is_repeated: bool = False  # the function does not return these, so the pass repeats its line
    weights: tuple[str, ...] = ()  # the paths of those that it uses, within its block if it has one


@dataclass(frozen=True)
class Sublayer:
    """It has the hook points NAME.update and NAME.residual, and NAME.heads if it has heads."""

    name: str
    title: str
    colour: str
    result: str  # the hook point of the stream after its add
    steps: tuple[Step, ...]
    heads: int = 0


@dataclass(frozen=True)
class Measure:
    """A way to score each head, for one token."""

    title: str
    about: str


@dataclass(frozen=True)
class Layout:
    title: str
    sizes: str  # in words
    blocks: int
    first: tuple[Step, ...]  # before the blocks. The stream starts at the hook point "embedding".
    sublayers: tuple[Sublayer, ...]
    after_block: tuple[Step, ...]
    last: tuple[Step, ...]
    measures: tuple[Measure, ...]


class Explorable(Protocol):
    @property
    def layout(self) -> Layout: ...

    def run(self, ids: Array) -> Activations:
        """One pass, which keeps all that the other methods need."""

    def final_stream(self, ids: Array) -> Array:
        """One pass that keeps only the stream after the last block, (T, D)."""

    def more(self, kept: Activations, block: int) -> Activations:
        """Those of a block's activations that would make `run` too slow. No change acts on them."""

    def lens(self, streams: Array) -> Array:
        """(N, D) -> (N, V) logits."""

    def head_scores(self, kept: Activations, ids: Array, token: int, guess: int) -> Array:
        """(measures, blocks, heads), at a position whose likeliest next token is `guess`."""

    def weight(self, block: int | None, path: str) -> Array: ...

    def working(self, kept: Activations, ids: Array, point: str, index: Sequence[int]) -> Worked:
        """How one number of an activation was computed, before any hook there."""

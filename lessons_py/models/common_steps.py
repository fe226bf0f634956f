"""What the explorer says of the steps and measures that every model has."""

from lessons_py.base.trees import leaf_values
from lessons_py.models.explorable import Measure, Step
from lessons_py.transformer.aliases import Weights

SIZE = Measure("Size of its output", "The norm of the head's share of attention's update.")


def push_on(guess: str) -> Measure:
    return Measure(
        "Push on the top guess",
        f"How much the head's output would add to the logit of the likeliest {guess}, if it "
        "reached the end unchanged. What later blocks make of it is not counted.",
    )


def sizes(p: Weights, blocks: int, heads: int, width: int, units: int) -> str:
    return (
        f"{sum(leaf.size for leaf in leaf_values(p)):,} parameters · blocks: {blocks} · "
        f"heads in each: {heads} · features: {width:,} · hidden units in each: {units:,}"
    )


def rms_norm(sublayer: str, gamma: str) -> Step:
    return Step(
        "RMSNorm",
        "The sublayer reads a copy of the stream, divided by its root mean square and then scaled "
        "feature by feature. The stream itself stays as it is.",
        "normed = x / rms(x) * gamma",
        "vector",
        {"normed": f"{sublayer}.normed"},
        "norm",
        "rms_norm",
        weights=(gamma,),
    )


def head_output(sublayer: str, function: str, is_repeated: bool, noun: str = "token") -> Step:
    return Step(
        "The head's output",
        f"The average of the values, weighted by this {noun}'s attention weights. Switching a "
        "head off sets this to 0.",
        "output = weights @ v",
        "head",
        {"output": f"{sublayer}.heads"},
        "value",
        function,
        is_repeated,
    )


def add(sublayer: str, result: str, function: str) -> Step:
    return Step(
        "Add",
        "The residual connection carries the stream past the sublayer, and the update is added to it.",
        "x = x + update",
        "vector",
        {"x": f"{sublayer}.residual", "update": f"{sublayer}.update", "sum": result},
        "residual",
        function,
        is_repeated=True,
    )

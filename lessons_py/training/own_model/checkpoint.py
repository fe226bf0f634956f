"""A training run as one safetensors file: all that it needs to generate text and to train further.

The weights have the names and the (out, in) layout of LlamaForCausalLM in transformers. Adam's
moments have the same names, after "adam.m." and "adam.v.".
"""

import sys
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lessons_py.base.saved_arrays import Format, Saved, damaged
from lessons_py.base.trees import leaf_values, leaves, map_leaves
from lessons_py.training.own_model.tokenizer import BYTES
from lessons_py.transformer.aliases import Array, Weights

ENDING = ".safetensors"  # the run named "first" is the file first.safetensors
FORMAT = Format("run", 1, "a model from the lesson “Your own model”")
MAX_CONTEXT = 4096
TABLE = "model.embed_tokens.weight"

is_run = FORMAT.matches


@dataclass
class Checkpoint:
    p: Weights  # as init_llama makes them
    num_heads: int
    context: int  # the number of tokens in a training window
    merges: list[tuple[str, str]]  # the tokenizer's, in the order in which they were learned
    m: Weights | None = None  # Adam's moments, shaped like p. None stands for zeros.
    v: Weights | None = None
    step: int = 0
    curves: dict[str, list[tuple[int, float]]] = field(default_factory=dict)  # of (step, loss)
    settings: dict[str, Any] = field(default_factory=dict)  # anything that JSON can hold

    def named_means(self) -> dict[str, Array]:
        """Adam's moments as a file keeps them. It is empty if the run has none."""
        if self.m is None or self.v is None:
            return {}
        return named_arrays(self.m, "adam.m.") | named_arrays(self.v, "adam.v.")

    def to_bytes(self) -> bytes:
        arrays = named_arrays(self.p) | self.named_means()
        metadata = {
            "num_heads": int(self.num_heads),
            "context": int(self.context),
            "merges": self.merges,
            "step": int(self.step),
            "curves": {
                name: [(int(step), float(loss)) for step, loss in points]
                for name, points in self.curves.items()
            },
            "settings": self.settings,
        }
        return FORMAT.to_bytes(arrays, metadata)

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "The file") -> "Checkpoint":
        """Raise BadFile, with the cause, unless the file holds a Llama that can run."""
        return cls.from_saved(FORMAT.from_bytes(data, name), name)

    @classmethod
    def from_saved(cls, saved: Saved, name: str) -> "Checkpoint":
        arrays, metadata = saved.arrays, saved.metadata
        if fault := _fault_in_metadata(metadata) or _fault_in_arrays(arrays, metadata):
            raise damaged(name, fault)
        names = _names(_count_blocks(arrays))

        def tree(prefix: str) -> Weights:
            return map_leaves(lambda each: _turned(each, arrays[prefix + each]).copy(), names)

        has_means = f"adam.m.{TABLE}" in arrays
        return cls(
            p=tree(""),
            num_heads=metadata["num_heads"],
            context=metadata["context"],
            merges=[(left, right) for left, right in metadata["merges"]],
            m=tree("adam.m.") if has_means else None,
            v=tree("adam.v.") if has_means else None,
            step=metadata["step"],
            curves={key: list(map(tuple, points)) for key, points in metadata["curves"].items()},
            settings=metadata["settings"],
        )


def named_arrays(p: Weights, prefix: str = "") -> dict[str, Array]:
    """The weights as transformers keeps them."""
    names = _names(len(p["blocks"]))
    arrays = map_leaves(_turned, names, p)
    return {
        prefix + name: np.ascontiguousarray(values, np.float32)
        for (_, name), (_, values) in zip(leaves(names), leaves(arrays), strict=True)
    }


def _turned(name: str, values: Array) -> Array:
    """From the course's (in, out) to PyTorch's (out, in), or back. Both have a (V, D) table."""
    return values if name == TABLE else values.T


def _names(blocks: int) -> Weights:
    """A tree like the weights, with each array's name in its place."""

    def block(start: str) -> Weights:
        return {
            "norm1": {"gamma": f"{start}.input_layernorm.weight"},
            "attention": {f"w_{x}": f"{start}.self_attn.{x}_proj.weight" for x in "qkvo"},
            "norm2": {"gamma": f"{start}.post_attention_layernorm.weight"},
            "feed_forward": {
                f"w_{x}": f"{start}.mlp.{x}_proj.weight" for x in ("gate", "up", "down")
            },
        }

    return {
        "table": TABLE,
        "blocks": [block(f"model.layers.{i}") for i in range(blocks)],
        "norm": {"gamma": "model.norm.weight"},
    }


def _count_blocks(arrays: dict[str, Array]) -> int:
    return sum(name.startswith("model.") and ".q_proj." in name for name in arrays)


def _fault_in_metadata(metadata: dict[str, Any]) -> str | None:
    def is_whole(value: Any, low: int, high: int = 2**31) -> bool:
        return type(value) is int and low <= value <= high

    def is_text(value: Any) -> bool:
        return isinstance(value, str) and value != ""

    def is_loss(value: Any) -> bool:
        return type(value) in (int, float) and abs(value) <= sys.float_info.max

    def are_pairs(value: Any, first: Any, second: Any) -> bool:
        return isinstance(value, list) and all(
            isinstance(pair, list) and len(pair) == 2 and first(pair[0]) and second(pair[1])
            for pair in value
        )

    curves = metadata.get("curves")
    is_right = {
        "number of heads": is_whole(metadata.get("num_heads"), 1),
        "context length": is_whole(metadata.get("context"), 1, MAX_CONTEXT),
        "list of merges": are_pairs(metadata.get("merges"), is_text, is_text)
        and _joins_known_pieces(metadata["merges"]),
        "count of steps": is_whole(metadata.get("step"), 0),
        "record of losses": isinstance(curves, dict)
        and all(are_pairs(each, lambda x: is_whole(x, 0), is_loss) for each in curves.values()),
        "list of settings": isinstance(metadata.get("settings"), dict),
    }
    wrong = [what for what, right in is_right.items() if not right]
    return f"its {wrong[0]} is missing or impossible" if wrong else None


def _joins_known_pieces(merges: list[list[str]]) -> bool:
    known = set(BYTES)
    for left, right in merges:
        if not {left, right} <= known:
            return False
        known.add(left + right)
    return True


def _fault_in_arrays(arrays: dict[str, Array], metadata: dict[str, Any]) -> str | None:
    names = _names(max(1, _count_blocks(arrays)))
    prefixes = ["", "adam.m.", "adam.v."] if any(x.startswith("adam.") for x in arrays) else [""]
    wanted = {prefix + name for prefix in prefixes for name in leaf_values(names)}
    if missing := sorted(wanted - arrays.keys()):
        return f"it has no {missing[0]}"
    if spare := sorted(arrays.keys() - wanted):
        return f"{spare[0][:80]!r} is no part of a Llama"

    first = names["blocks"][0]
    sized_by = [TABLE, first["attention"]["w_k"], first["feed_forward"]["w_up"]]
    for name in sized_by:
        if arrays[name].ndim != 2 or arrays[name].size == 0:
            return f"{name} has the shape {arrays[name].shape}, and should be a matrix"
    (vocabulary, width), (shared, _), (d_ff, _) = (arrays[name].shape for name in sized_by)
    heads = metadata["num_heads"]
    if width % (2 * heads) or shared % (width // heads) or width % shared:
        return f"{heads} heads do not fit its {width} features, and {shared} for the keys"
    if vocabulary != 256 + len(metadata["merges"]):
        return f"it has {vocabulary} tokens, for 256 bytes and {len(metadata['merges'])} merges"

    shapes = {  # by the last word of a name, before ".weight"
        "embed_tokens": (vocabulary, width),
        **dict.fromkeys(["q_proj", "o_proj"], (width, width)),
        **dict.fromkeys(["k_proj", "v_proj"], (shared, width)),
        **dict.fromkeys(["gate_proj", "up_proj"], (d_ff, width)),
        "down_proj": (width, d_ff),
        **dict.fromkeys(["input_layernorm", "post_attention_layernorm", "norm"], (width,)),
    }
    for name, values in arrays.items():
        if values.shape != (shape := shapes[name.split(".")[-2]]):
            return f"{name} has the shape {values.shape}, and should have {shape}"
        if values.dtype != np.float32:
            return f"{name} holds {values.dtype}, and should hold float32"
        if name.startswith("adam.v.") and values.min() < 0:
            return f"{name} is a mean of squares, but has a number below 0"
    return None

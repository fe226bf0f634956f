"""Dropout in the paper's places, without a change to the model's functions."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import numpy as np

from lessons_py.base import events
from lessons_py.course.hooks import Hook
from lessons_py.course.precision import in_float32, narrow
from lessons_py.course.registry import Function, called_by


def with_dropout(
    dropout: Function,
    rate: float,
    rng: np.random.Generator,
    after: Collection[str] = ("embed", "multi_head_attention", "feed_forward"),
) -> Hook:
    """A hook, for bind(wrap=...): float32, and dropout on the output of each function in `after`.

    An answer that writes such a part out in full never calls it, and gets no dropout there. A
    notice says so.
    """
    calls = dict.fromkeys(after, 0)
    reported: set[str] = set()

    def hook(name: str, function: Function) -> Function:
        narrowed, expected = in_float32(name, function), called_by(name) & set(after)

        def dropped(*args: Any, **kwargs: Any) -> Any:
            calls[name] += 1
            return narrow(dropout(narrowed(*args, **kwargs), rate, rng))

        def counted(*args: Any, **kwargs: Any) -> Any:
            before = dict(calls)
            result = narrowed(*args, **kwargs)
            if missed := {part for part in expected if calls[part] == before[part]} - reported:
                reported.update(missed)
                parts = " or ".join(sorted(missed))
                text = f"Your {name} does not call {parts}, so it trains with no dropout there."
                events.emit("notice", text=text)
            return result

        return dropped if name in after else counted if expected else narrowed

    return hook

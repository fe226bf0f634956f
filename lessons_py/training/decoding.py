"""The token generator, on which all autoregressive generation runs.

It knows nothing of the page, so it also goes into the project that the learner takes home. A model
is a function from the ids so far to the next token's logits, (V,). kv_cache.py makes a quick one.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from lessons_py.transformer.aliases import Array


@dataclass(frozen=True)
class Sampler:
    temperature: float = 0  # 0 is greedy
    top_k: int | None = None
    top_p: float | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if not (isinstance(self.temperature, Real) and 0 <= self.temperature < np.inf):
            raise ValueError(f"temperature must be 0 or more, and is {self.temperature!r}.")
        if self.top_k is not None:
            check_count("top_k", self.top_k, lowest=1)
        if self.top_p is not None and not (isinstance(self.top_p, Real) and 0 < self.top_p <= 1):
            raise ValueError(f"top_p must be above 0 and at most 1, and is {self.top_p!r}.")
        check_count("seed", self.seed)

    def choose(self, course: Any, logits: Array, position: int) -> tuple[int, Array]:
        """Return the token, and the probabilities that it was drawn from.

        The draw depends on the seed and the position alone, so a text can be stopped and resumed.
        """
        if not np.isfinite(logits.max()):  # a logit of -inf only rules its token out
            raise ValueError(
                "The model gave logits that are not finite, so no token can be chosen."
            )
        if self.temperature == 0:
            probabilities = np.zeros(len(logits), np.float32)
            probabilities[chosen := int(logits.argmax())] = 1
            return chosen, probabilities
        # Below this, dividing could overflow float32, and the draw is as good as greedy already.
        temperature = max(float(self.temperature), 1e-6)
        shares = course.sampling_probabilities(logits.copy(), temperature, self.top_k, self.top_p)
        probabilities = shares.astype(np.float64)
        probabilities /= probabilities.sum()  # rng.choice is strict about a sum of 1
        rng = np.random.default_rng([self.seed, position])
        return int(course.draw_token(probabilities, rng)), probabilities


@dataclass(frozen=True)
class Draw:
    """A token, with what it takes to show its alternatives."""

    id: int
    logits: Array  # (V,), as the model gave them
    probabilities: Array  # (V,), after the temperature, top-k and top-p


def generate_tokens(
    course: Any,
    next_logits: Callable[[list[int]], Array],
    prompt: Iterable[int],
    sampler: Sampler,
    stop_ids: Container[int] = (),
) -> Iterator[Draw]:
    """Decode the tokens after `prompt`, up to a stop token, which is left out.

    The model runs only when a token is asked for, so itertools.islice sets a limit at no cost.
    """
    ids = list(map(int, prompt))
    while True:
        logits = next_logits(ids)
        chosen, probabilities = sampler.choose(course, logits, len(ids))
        if chosen in stop_ids:
            return
        yield Draw(chosen, logits, probabilities)
        ids = [*ids, chosen]


def check_count(name: str, value: Any, lowest: int = 0, highest: float = np.inf) -> None:
    if not (isinstance(value, Integral) and lowest <= int(value) <= highest):
        end = "up" if highest == np.inf else f"to {highest:,}"
        raise ValueError(f"{name} must be a whole number from {lowest} {end}, and is {value!r}.")

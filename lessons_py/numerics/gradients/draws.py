"""Random whole numbers from tracked probabilities, as in `rng.choice(V, p=probabilities)`.

NumPy does not hand these calls to a Variable. It only asks for the numbers, and may have them,
since a whole number has no gradient to lose.
"""

from types import FrameType
from typing import Any

import numpy as np

from .errors import current_operation


def is_drawing(caller: FrameType, dtype: Any) -> bool:
    """NumPy asks for probabilities as float64, and for the values to choose among as they are."""
    as_float64 = dtype is not None and dtype == np.float64
    return as_float64 and current_operation(caller)[1] in ("choice", "multinomial", "binomial")


def as_probabilities(value: Any, caller: FrameType) -> np.ndarray:
    """choice forgives float32 a rounded sum, but cannot see that a Variable holds float32."""
    p = np.array(value, np.float64)
    is_rounded = abs(p.sum() - 1) <= np.sqrt(np.finfo(value.dtype).eps)
    return p / p.sum() if is_rounded and p.ndim and current_operation(caller)[1] == "choice" else p

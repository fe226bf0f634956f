"""The chain rule's products, in which 0 × inf must give 0.

A number that was not selected has a gradient of 0, and the step before or after it may have an
infinite derivative. Looking for that is slow, so only a second backward pass does, after a first
has given NaN.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from .tape import active


def chained(product: Callable[..., Any], *factors: Any) -> Any:
    """`product` is linear in each factor, as np.multiply, np.matmul and an einsum are."""
    result = product(*factors)
    if not active[0].zero_wins:
        return result
    finite = [np.where(np.isfinite(x), x, 0) for x in factors]

    def nonzero_terms(arrays: Any) -> Any:
        return product(*[np.asarray(x != 0, np.float64) for x in arrays])

    return np.where(nonzero_terms(factors) > nonzero_terms(finite), result, product(*finite))

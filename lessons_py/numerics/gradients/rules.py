"""The whole table of rules. Each of these modules adds its own when it is imported."""

from . import (  # noqa: F401
    accumulations,
    assignment,
    elementwise,
    indexing,
    joining,
    products,
    reductions,
)
from .variable import RULES

__all__ = ["RULES"]

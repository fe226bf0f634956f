"""The small tasks that the lessons train on."""

from lessons_py.datasets import dates, palindromes, stories

__all__ = ["dates", "palindromes", "stories"]

"""A task for an encoder-decoder: from "3 march 2021" to "2021-03-03", a character at a time."""

from __future__ import annotations

from datetime import date

import numpy as np

from lessons_py.transformer.aliases import Array

MONTHS = [
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
]
STYLES = ["{d} {m} {y}", "{m} {d}, {y}"]
FIRST, LAST = date(1900, 1, 1), date(2099, 12, 31)
ALPHABET = "_^ ,-0123456789abcdefghijklmnopqrstuvwxyz"
PAD, START = 0, 1
LONGEST = len("september 30, 2000")
ISO_LENGTH = len("2000-09-30")
EXAMPLES = "Try 14 March 2021 or Oct 5, 1987."


def batch(rng: np.random.Generator, size: int, held_out: bool = False) -> tuple[Array, Array]:
    """Return (source, target): (B, S) ids with padding, and (B, 10) ids.

    Every tenth day is held out, in all the ways of writing it.
    """
    numbers = 10 * rng.integers(0, (LAST - FIRST).days // 10, size)
    if not held_out:
        numbers += rng.integers(1, 10, size)
    days = [date.fromordinal(FIRST.toordinal() + number) for number in numbers.tolist()]
    styles, short = rng.integers(0, len(STYLES), size), rng.random(size) < 0.5
    written = [
        _write(*each).ljust(LONGEST, ALPHABET[PAD])
        for each in zip(days, styles, short, strict=True)
    ]
    return np.array([encode(w) for w in written]), np.array([encode(str(day)) for day in days])


def encode(text: str) -> list[int]:
    return [ALPHABET.index(character) for character in text]


def decode(ids: Array) -> str:
    return "".join(ALPHABET[i] for i in ids)


def tidy(typed: str) -> str:
    """Lower case with single spaces, as in training."""
    return " ".join(typed.lower().split())


def problem(text: str) -> str | None:
    """Why the model cannot read this tidied text, if it cannot."""
    if not text:
        return f"Type a date in the box. {EXAMPLES}"
    if unknown := [character for character in text if character not in ALPHABET[START + 1 :]]:
        return f"The model has no token for {unknown[0]!r}. {EXAMPLES}"
    if len(text) > LONGEST:
        return f"That has {len(text)} characters, and the limit is {LONGEST}. {EXAMPLES}"
    return None


def is_familiar(text: str) -> bool:
    """Is this a real date, of the years and in one of the styles that training uses?"""
    numbers = sorted(int(word) for word in text.replace(",", " ").split() if word.isdecimal())
    months = [number for number, name in enumerate(MONTHS, 1) if name[:3] in text]
    try:
        (day_number, year), (month,) = numbers, months
        day = date(year, month, day_number)
    except (ValueError, OverflowError):
        return False
    ways = [_write(day, style, short) for style in range(len(STYLES)) for short in (False, True)]
    return FIRST <= day <= LAST and text in ways


def _write(day: date, style: int, short: bool) -> str:
    month = MONTHS[day.month - 1]
    return STYLES[style].format(d=day.day, m=month[:3] if short else month, y=day.year)

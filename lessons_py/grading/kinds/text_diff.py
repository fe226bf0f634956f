"""Show where a result that is text first differs from the right one, with nothing left invisible."""

from collections.abc import Sequence
from typing import Any

from lessons_py.grading.comparison import Tolerance, same_value
from lessons_py.grading.formatting import first_difference

WIDTH = 68  # a value that is longer is spread over several lines
MOST_LINES = 14  # of one value
AROUND = 16  # characters that are shown on each side of a difference
NAMES = {" ": "a space", "\n": "a newline", "\t": "a tab"}


def quoted(value: Any) -> str:
    """As repr, but with the double quotes of the course's own code."""
    if isinstance(value, str):
        text = repr(str(value))
        return text if '"' in value else f'"{text[1:-1]}"'
    if not isinstance(value, dict | list | tuple):
        return repr(value)
    opening, entries, closing = _entries(value)
    return opening + ", ".join(entries) + closing


def laid_out(value: Any, indent: str = "") -> str:
    """Python for a value: on one line if it is short, and else with its entries on a few."""
    inner = indent + "  "
    if isinstance(value, str) and "\n" in value[:-1]:
        return "\n".join(["(", *_lines(value, inner), f"{indent})"])
    if len(whole := quoted(value)) <= WIDTH or not isinstance(value, dict | list | tuple):
        return whole
    opening, entries, closing = _entries(value)
    rows: list[str] = []
    for entry in entries:
        if rows and len(rows[-1]) + len(entry) < WIDTH:
            rows[-1] += f" {entry},"
        else:
            rows.append(f"{inner}{entry},")
    return "\n".join([opening, *rows, indent + closing[-1]])


def _entries(value: dict[Any, Any] | Sequence[Any]) -> tuple[str, list[str], str]:
    if isinstance(value, dict):
        return "{", [f"{quoted(key)}: {quoted(each)}" for key, each in value.items()], "}"
    entries = [quoted(each) for each in value]
    if isinstance(value, list):
        return "[", entries, "]"
    return "(", entries, ",)" if len(value) == 1 else ")"


def same_text(actual: Any, expected: Any) -> bool:
    """A tuple may stand for a list."""
    if not isinstance(actual, list | tuple) or not isinstance(expected, list | tuple):
        return not isinstance(expected, list | tuple) and same_value(actual, expected, Tolerance(0))
    return len(actual) == len(expected) and all(map(same_text, actual, expected))


def describe_text_difference(actual: Any, expected: Any) -> tuple[str, str] | None:
    """A headline and the evidence, or None if the two are equal."""
    path, mine, right = "result", actual, expected
    while _is_nested(right) and isinstance(mine, list | tuple) and len(mine) == len(right):
        wrong = [i for i in range(len(right)) if not same_text(mine[i], right[i])]
        if not wrong or not _is_alike(mine[wrong[0]], right[wrong[0]]):
            break
        path, mine, right = f"{path}[{wrong[0]}]", mine[wrong[0]], right[wrong[0]]
    if same_text(mine, right):
        return None
    headline = "The text is wrong" if isinstance(right, str) else "The result is wrong"
    if not _is_alike(mine, right):
        headline, first = "It returns the wrong kind of thing", []
    elif isinstance(right, str):
        first = [_between_texts(mine, right)]
    else:
        first = [_between_lists(mine, right, path)]
    if first and mine is actual and "…" not in first[0]:
        return headline, first[0]  # it has shown all of both
    return headline, "\n".join([*first, _whole("Expected", expected), _whole("Yours", actual)])


def _whole(whose: str, value: Any) -> str:
    if isinstance(value, str) and "\n" in value[:-1]:
        return _clipped("\n".join([f"{whose}, line by line:", *_lines(value, "  ")]))
    return _clipped(f"{whose + ':':10}{laid_out(value)}")


def _lines(text: str, indent: str) -> list[str]:
    return [indent + quoted(line) for line in text.splitlines(keepends=True)]


def _is_nested(value: Any) -> bool:
    return isinstance(value, list | tuple) and any(isinstance(x, list | tuple) for x in value)


def _is_alike(mine: Any, right: Any) -> bool:
    """Whether both are text, or both are lists whose entries begin alike."""
    if isinstance(right, str) or not isinstance(mine, list | tuple):
        return isinstance(mine, str) and isinstance(right, str)
    return not (mine and right) or _is_alike(mine[0], right[0])


def _between_texts(mine: str, right: str) -> str:
    at = first_difference(mine, right)
    start = max(at - AROUND, 0)

    def part(text: str) -> str:
        shown = quoted(text[start : at + AROUND])
        return "…" * (start > 0) + shown + "…" * (len(text) > at + AROUND)

    if at == len(mine):
        words = f"Yours ends where {_named(right[at])} should follow"
    elif at == len(right):
        words = f"Yours goes on with {_named(mine[at])} where it should end"
    else:
        words = f"Yours has {_named(mine[at])} where {_named(right[at])} belongs"
    line, column = right.count("\n", 0, at) + 1, (start > 0) + len(quoted(right[start:at])) - 1
    return _pointing(f"{words}, in line {line} of the text", part(right), part(mine), column)


def _between_lists(mine: Sequence[Any], right: Sequence[Any], path: str) -> str:
    shared = min(len(mine), len(right))
    at = next((i for i in range(shared) if not same_text(mine[i], right[i])), shared)
    start = max(at - 2, 0) if len(quoted(right)) > 2 * AROUND else 0

    def part(entries: Sequence[Any]) -> str:
        end = at + 3 if len(quoted(entries)) > 2 * AROUND else len(entries)
        shown = (
            ["…"] * (start > 0) + [*map(quoted, entries[start:end])] + ["…"] * (len(entries) > end)
        )
        opening, closing = "[]" if isinstance(entries, list) else "()"
        return _clipped(opening + ", ".join(shown) + closing)

    if at == shared:
        words = f"{path} has length {len(mine)}, and should have length {len(right)}"
    else:
        words = f"The first difference is at {path}[{at}]"
    before = ["…"] * (start > 0) + [*map(quoted, mine[start:at])]
    column = 1 + len(", ".join(before)) + 2 * (0 < at < len(mine))
    return _pointing(words, part(right), part(mine), column)


def _pointing(words: str, expected: str, actual: str, column: int) -> str:
    return f"{words}:\n  expected {expected}\n  yours    {actual}\n{' ' * (11 + column)}^"


def _named(character: str) -> str:
    return NAMES.get(character) or quoted(character)


def _clipped(text: str) -> str:
    lines = [
        line if len(line) <= 2 * WIDTH else f"{line[: 2 * WIDTH]}…" for line in text.split("\n")
    ]
    return "\n".join(lines if len(lines) <= MOST_LINES else [*lines[:MOST_LINES], "  …"])

"""Mistakes that an error's own words give away."""

import linecache
import re

from lessons_py.display.hints import first_hint, hint_for
from lessons_py.display.plot_name_hints import forgotten_variable
from lessons_py.display.pytorch_hints import numpy_form
from lessons_py.grading.exercise import Finding
from lessons_py.grading.kinds.base import Kind

# (pattern in "Type: message", id, title, whether the fault is always on the line that raised)
NAMED_ERRORS = [
    (r"Generator' object has no attribute", "old-random-method", "A generator has no such method", True),
    (r"name '(torch|nn|F)' is not|No module named 'torch['.]", "pytorch-habit", "This is PyTorch", True),
    (r"'dict' object has no attribute", "dict-used-as-something-else", "A dict is not used as a dict", False),
    (r"'tuple' object has no attribute|unsupported operand .*'tuple'|tuple indices must|can only concatenate tuple",
     "pair-not-unpacked", "A tuple is used as if it were one array", False),
    (r"^KeyError", "no-such-entry", "It reads an entry that the dict does not have", False),
    (r"\(\) (missing \d+ required|takes .* positional argument|got an unexpected keyword|got multiple values)",
     "call-does-not-fit", "A call does not fit the function's parameters", True),
    (r"'(bitwise_xor|\^)'|for \^", "caret-for-power", "^ is used for a power", True),
    (r"truth value of an array", "truth-of-a-value", "An array is tested for truth", True),
    (r"^UnboundLocalError", "name-not-always-set", "A variable is used before it is set", False),
    (r"^NameError", "unknown-name", "It uses a name that is not defined", False),
    (r"'float' object cannot be interpreted as an integer|slice indices must be integers", "float-as-a-size", "A size or an index is a float", False),
    (r"zero-dimensional arrays cannot be concatenated|array at index \d has 0 dimension", "joins-a-number", "A single number is given to concatenate", True),
    (r"'(numpy.ndarray|dict)' object is not callable", "value-is-called", "An array or a dict is called like a function", False),
    (r"ufunc .* dtype\('<U|loop with signature.*StrDType|unsupported operand.*'str'|non-int of type", "text-in-arithmetic", "Text is used as a number", False),
    (r"^_?UFuncOutputCastingError|Cannot cast ufunc", "floats-into-integers", "Floats are written into an array of another dtype", False),
]  # fmt: skip
# No edit could say more than the error does.
CERTAIN = {
    "pytorch-habit",
    "old-random-method",
    "caret-for-power",
    "name-not-always-set",
    "joins-a-number",
}


def named_by(error: BaseException, kind: Kind, filename: str, line: int | None) -> Finding | None:
    summary, text = f"{type(error).__name__}: {error}", linecache.getline(filename, line or 0)
    if forgotten_variable(error):
        summary = "NameError"
    if advice := numpy_form(summary, text):
        return Finding("pytorch-habit", "This is a PyTorch habit.", advice, line)
    own = kind.named_errors if first_hint(kind.hints, summary) else ()
    for pattern, mistake, title, is_there in [*own, *NAMED_ERRORS]:
        if re.search(pattern, summary):
            why = hint_for(error, summary, text, kind.hints) or ""
            return Finding(mistake, f"{title}.", why, line if is_there else None)
    return None

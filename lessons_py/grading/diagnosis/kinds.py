"""The words for each kind of mistake that an edit can show."""

from dataclasses import dataclass

from lessons_py.grading.diagnosis import quoting
from lessons_py.grading.diagnosis.code import Code, Edit


@dataclass(frozen=True)
class Finding:
    id: str
    title: str
    why: str
    line: int | None = None


# The title, and what is worth knowing about the kind.
KINDS = {
    "additive-mask": (
        "A mask of 0 and -inf stands where a boolean one belongs",
        "In this course True marks what is kept, and a 0 is read as False.",
    ),
    "argument-not-passed": (
        "An argument is not passed on",
        "A function that is not given an optional argument quietly uses its default.",
    ),
    "brackets": (
        "The brackets are in the wrong place",
        "** binds first, then *, / and @ from left to right, then + and -.",
    ),
    "einsum-letters": (
        "The letters of an einsum are wrong",
        "A letter stands for the same axis wherever it occurs, and one that is missing after -> is summed over.",
    ),
    "extra-argument": ("A call has an argument too many", ""),
    "extra-step": ("There is a step too many", ""),
    "fixed-value": (
        "A fixed value stands where a variable belongs",
        "It then fits only some inputs.",
    ),
    "in-place": (
        "An array is changed in place",
        "+= and its kin write into the array, so every other name for that array sees the change.",
    ),
    "inverted-mask": ("A mask is the wrong way round", "In this course True marks what is kept."),
    "joined-along-wrong-axis": (
        "Arrays are joined along the wrong axis",
        "hstack, vstack and a plain concatenate count axes from the left, so a batch axis throws them off.",
    ),
    "keepdims": (
        "A reduced axis is lost or left behind",
        "NumPy lines shapes up from the right. keepdims=True keeps a reduced axis, with length 1, so that the result lines up with the array that it came from.",
    ),
    "list-not-array": ("A list stands where an array belongs", ""),
    "math-on-an-array": ("The math module is used on an array", "It takes one number at a time."),
    "missing-axis": (
        "An axis of length 1 is missing",
        "NumPy lines shapes up from the right. None in an index adds an axis to line up with.",
    ),
    "missing-step": ("A step is missing", ""),
    "missing-term": ("A term of a sum is missing", ""),
    "not-a-pair": ("A single array is unpacked as a pair", "That splits it along its first axis."),
    "not-an-f-string": (
        "A string lacks its f",
        "Only an f-string fills in what is between its braces.",
    ),
    "off-by-one": ("A number is off by one", ""),
    "pair-not-unpacked": ("A pair is used as if it were one array", ""),
    "pytorch-habit": (
        "This is a PyTorch habit",
        "NumPy's transpose wants the new order of all the axes.",
    ),
    "result-not-kept": (
        "A result is thrown away",
        "The call returns a new value, and changes nothing.",
    ),
    "shape-not-a-tuple": ("A shape is not given as one tuple", "The second argument is the dtype."),
    "swapped": ("Two values have changed places", ""),
    "transposed": (
        "A matrix is the wrong way round",
        "In a matrix product, the last axis on the left meets the last but one on the right.",
    ),
    "transposes-every-axis": (".T reverses the batch axes too", "Swap only the last two."),
    "truth-of-a-value": (
        "A value is tested for truth, not for None",
        "0 counts as false, and an array is neither true nor false.",
    ),
    "wrong-axis": (
        "The wrong axis is used",
        "Count axes from the right, with -1 for the last, so that batch axes in front do not matter.",
    ),
    "wrong-comparison": ("A comparison is wrong", ""),
    "wrong-condition": ("A condition is wrong", ""),
    "wrong-constant": ("A constant is wrong", ""),
    "wrong-entry": ("The wrong entry of a dict is used", ""),
    "wrong-function": ("The wrong function is called", ""),
    "wrong-layout": (
        "The axes are rearranged wrongly",
        "Follow the shapes from line to line. A swap moves numbers to other axes, and a reshape keeps their order.",
    ),
    "wrong-operator": ("An operator is wrong", ""),
    "wrong-order": ("Steps come in the wrong order", ""),
    "wrong-sign": ("A sign is wrong", ""),
    "wrong-text": ("A string is not quite right", "Every space and newline counts."),
    "wrong-variable": ("The wrong variable is used", ""),
}
# An edit that adds something to the reference finds it too many in the answer, and the other way round.
OPPOSITE = {"extra-step": "missing-step", "extra-argument": "argument-not-passed"}
OPPOSITE |= {"missing-step": "extra-step", "missing-term": "extra-step"}


def mended_by(edit: Edit, code: Code, alone: bool = True) -> Finding:
    """For an edit that makes the answer right or, if not `alone`, that removes one of two mistakes."""
    before, after = code.before_and_after(edit)
    lines = sorted({node.lineno for node, _ in edit.changes})
    text = f"Line {edit.line} has `{before}`"
    text += ", which does not belong there." if after == "pass" else f", where `{after}` belongs."
    if len(edit.changes) > 1:
        others = " and ".join(f"line {line}" for line in lines[1:]) or "the rest of that line"
        text += f" The same goes for {others}."
    if alone:
        text += " With that change, every case passes."
    title, advice = KINDS[edit.kind]
    return Finding(edit.kind, f"{title}.", f"{text} {advice}".strip(), edit.line)


def made_by(edit: Edit, reference: Code, answer: Code) -> Finding:
    """For an edit of the reference that gives the answer's results."""
    before, after = quoting.before_and_after(edit, reference, answer)
    kind = OPPOSITE.get(edit.kind, edit.kind)
    change = f"`{before}` left out" if after == "pass" else f"`{after}` in place of `{before}`"
    if before == after:  # they differ only in what could not be quoted
        change = "one such change"
    title, advice = KINDS[kind]
    return Finding(
        kind, f"{title}.", f"Your code acts as the reference would with {change}. {advice}".strip()
    )

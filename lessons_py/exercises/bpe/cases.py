from lessons_py.exercises.inputs import Case, case
from lessons_py.grading.kinds.text import Text

KIND = Text


def merges(text: str) -> dict[tuple[str, str], int]:
    """Ranks from a text such as "l+o lo+w". The dict is in alphabetical order, not that of rank.

    As in any table that was learned, the pieces of a merge are made by merges of lower rank. So
    joining every copy of the best pair at once, as GPT-2's code does, is right too.
    """
    pairs = [(left, right) for left, right in (each.split("+") for each in text.split())]
    return {pair: pairs.index(pair) for pair in sorted(pairs)}


def cases() -> list[Case]:
    lower = merges("e+r l+o w+e lo+w")
    doubling = {("=" * 2**rank, "=" * 2**rank): rank for rank in range(5)}
    return [
        case("a word that takes three merges", list("lower"), lower),
        case("a lower rank on the right", list("the"), merges("i+n h+e t+h")),
        case("a lower rank on the left", list("the"), merges("i+n t+h h+e")),
        case("a merge of rank 0", list("in"), merges("i+n")),
        case("three equal letters", list("zzz"), merges("o+o z+z")),
        case("a pair that occurs three times", list("nanana"), merges("n+a a+n na+na")),
        case("a new piece that joins the one before it", list("sing"), merges("n+g i+ng s+ing")),
        case("a new pair that outranks an old one", list("then"), merges("t+h th+e e+n")),
        case("letters that spell a merge of other pieces", list("ant"), merges("a+n n+t a+nt")),
        case("pieces of several letters", ["un", "d", "o", "ing"], merges("n+d o+i d+o un+do")),
        case("a pair that has a rank only when reversed", list("ole"), lower),
        case("one piece", ["a"], lower),
        case("no pieces", [], lower),
        case("no merges", list("low"), {}),
        case("the last of 48,900 ranks", list("Ġit"), {("Ġ", "i"): 48_899, ("i", "t"): 48_898}),
        case("pieces of punctuation", ["(", "|-", ",+_", "."], {("|-", ",+_"): 0}),
        case(
            "a long word",
            list("mississippississimo"),
            merges("s+i i+s p+i s+si m+i p+pi i+ssi m+o ssi+ssi ssi+mo mi+ssissi ppi+ssi"),
        ),
        case("a word that takes more than 100 merges", ["="] * 112, doubling),
    ]

"""Compare people's names and ids, however they were typed."""

import re
import unicodedata

# Chinese, Japanese and Korean names have the family name first, and often no space after it.
UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
WORD = re.compile(r"[^\s,._-]+")


def name_key(name: str) -> str:
    """The same for "Wei Li", "Li, Wei" and "wei_li". "Li Wei" may be someone else."""
    plain = re.sub(r"['’`]", "", unicodedata.normalize("NFKC", name).casefold())
    family, _, given = plain.partition(",")
    if UNSPACED.search(plain) and not re.search("[a-z]", plain):
        return "".join(WORD.findall(plain))
    return " ".join(WORD.findall(f"{given} {family}"))


def unaccented(text: str) -> str:
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def could_be_one_person(first: str, second: str) -> bool:
    """True for "Zoë", "Kühn Zoë" or Canvas's "kuhnzoe", beside "Zoë Kühn". It is too loose to
    give a mark by."""
    ours, theirs = (unaccented(name_key(name)).split() for name in (first, second))
    return any(
        all(word in "".join(whole) for word in part)
        for part, whole in [(ours, theirs), (theirs, ours)]
    )


def id_key(text: str) -> str:
    """A spreadsheet may save the number 0012345 as 12345, 12345.0 or 12,345."""
    plain = unicodedata.normalize("NFKC", text).casefold().strip().lstrip("'#")
    if number := re.fullmatch(r"(\d+(?:[ ,.]\d{3})*)(?:[.,]00?)?", plain):
        return re.sub(r"\D", "", number[1]).lstrip("0")
    return plain


def title_words(text: str) -> list[str]:
    """The same for "Week 3", "week03" and "Week_3"."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return [word.lstrip("0") or "0" for word in re.findall(r"\d+|[^\W\d_]+", plain)]

"""Who sent this file? What its path says, by a learning platform's naming or a person's."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from addnorm.grading.names import title_words
from lessons_py.course.registry import exercise_ids

# Each ends where the part of the path that is the same for all of one person's files ends.
PLATFORMS = [
    ("Moodle", r"(?P<name>[^/]+?)_(?P<id>\d+)(?=_assignsubmission_)"),
    ("Blackboard", r"(?P<name>(?P<id>[^/_]*_[^/]+))(?=_attempt_\d{4}-\d\d-\d\d-)"),
    ("Brightspace", r"(?P<id>\d+)-\d{3,} ?- (?P<name>[^/]+?)(?= - )"),
    ("anonymous", r"(?:LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{5}))(?=_\d+_|_(text|link)\.html)"),
    (
        "Canvas",
        r"(?P<name>[^/_\d]+)_(?:LATE_|late_)?(?P<id>\d{3,})(?=_\d{5,}_|_(text|link)\.html)",
    ),
    ("Gradescope", r"(?P<name>submission_(?P<id>\d+))(?=/)"),
]
# Endings, and what a browser or a system adds to a second copy: a.py.txt, a (1), a - Copy
NOT_THE_NAME = re.compile(
    r"(?i)(\.(py|json|ipynb|txt|pdf|docx|html|zip|tar|t?gz|bz2|xz|7z|rar)|\s*\(\d+\)"
    r"|[ -]+copy( \d+)?)+$"
)
# A file or folder whose name is made of these, of numbers, of exercises' ids and of
# assignments' titles is named after no learner.
COMMON_WORDS = (
    r"my|add.and.norm|progress|answers?|solutions?|submissions?|submitted|handed.in|main|untitled"
    r"|notebook|homework|hw|lab|week|assignment|exercises?|problem|ps|pset|code|src|late|final"
)


@dataclass
class Sender:
    name: str = ""
    account: str = ""  # the platform's id for them, if the path is a platform's
    platform: str = ""
    home: str = ""  # the path as far as it names them
    ids: list[str] = field(default_factory=list)  # a username or the like, which a roster may have
    # Whether `name` is the person's name as the platform has it.
    is_named: bool = False
    partners: list[str] = field(default_factory=list)  # the rest of a group that handed in together
    # If it is no platform's: each part of the path that might be a learner's name or id.
    hints: list[str] = field(default_factory=list)


def senders(paths: Iterable[str], titles: Sequence[str] = ()) -> list[Sender]:
    """What each path says. A name that is inside several others, as x is in a/x/y.py and b/x/y.py,
    is no learner's."""
    paths = list(paths)
    common = _common_phrases(titles)
    named = [_named_parts(path, common) for path in paths]
    parents = defaultdict(set)
    for parts in named:
        names = list(parts.values())
        for index in range(1, len(names)):  # a.py and group/a.py are one learner's
            parents[names[index]].add(tuple(names[:index]))
    found = []
    for path, parts in zip(paths, named, strict=True):
        own = [home for home, name in parts.items() if len(parents[name]) < 2]
        hints = [hint for part in path.split("/")[::-1] for hint in _hints(_bare(part), common)]
        plain = Sender(parts[own[-1]], home=own[-1], hints=hints) if own else Sender(hints=hints)
        found.append(_on_a_platform(path) or plain)
    _drop_titles([each for each in found if each.platform == "Blackboard"], common)
    return found


def _common_phrases(titles: Sequence[str]) -> re.Pattern[str]:
    texts = {*exercise_ids(), *titles, *(title.partition(":")[0] for title in titles)}
    phrases = [r"[\W_]*".join(words) for text in texts if (words := title_words(text))]
    either = "|".join([*sorted(phrases, key=len, reverse=True), COMMON_WORDS])
    return re.compile(rf"(?i)(?<![^\W\d_])(?:{either})(?![^\W\d_])")


def _named_parts(path: str, common: re.Pattern[str]) -> dict[str, str]:
    """The names in a path that could be a learner's, each under the path that ends in it."""
    *folders, file = path.split("/")
    parts = [*folders, NOT_THE_NAME.sub("", file)]
    return {
        "/".join(parts[: index + 1]): name
        for index, name in enumerate(map(_bare, parts))
        if name.isdigit() or not _is_common(name, common)  # a number alone may be a learner's
    }


def _bare(name: str) -> str:
    return unicodedata.normalize("NFC", NOT_THE_NAME.sub("", name))


def _is_common(name: str, common: re.Pattern[str]) -> bool:
    """A long number, as in hw1_20231234, is more likely a student's than a week's."""
    return not re.search(r"[^\W\d_]|\d{5}", common.sub(" ", name))


def _hints(name: str, common: re.Pattern[str]) -> list[str]:
    """The name, and what is left of it without words such as "hw1" and "Week-3"."""
    words = [
        word for word in re.split(r"[\s_-]+", common.sub(" ", name)) if not _is_common(word, common)
    ]
    return [name, " ".join(words)]


def _on_a_platform(path: str) -> Sender | None:
    for platform, pattern in PLATFORMS:
        if found := re.search(f"(?:^|/){pattern}", path):
            name = unicodedata.normalize("NFC", found["name"])
            is_named = platform in ("Moodle", "Brightspace", "Canvas") and name != "Participant"
            return Sender(name, found["id"], platform, path[: found.end()], is_named=is_named)
    return None


def _drop_titles(found: Sequence[Sender], common: re.Pattern[str]) -> None:
    """Blackboard writes TITLE_USERNAME, and both may have underscores. The title is what the files
    of one folder begin with."""
    split = [(each.home.rpartition("/")[0], each.account.split("_")) for each in found]
    alike = defaultdict(list)
    for folder, parts in split:
        alike[folder, parts[0]].append(parts)
    for sender, (folder, parts) in zip(found, split, strict=True):
        first, last = min(alike[folder, parts[0]]), max(alike[folder, parts[0]])
        shared = next(n for n in range(len(first), -1, -1) if first[:n] == last[:n])
        start = shared if shared < len(parts) else 1
        while start < len(parts) - 1 and _is_common(parts[start], common):
            start += 1
        sender.name = sender.account = "_".join(parts[start:])
        sender.ids = [sender.account]

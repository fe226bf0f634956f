"""Whose file is this? A name inside the file comes first, and then what its path says."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from lessons_py.course.registry import exercise_ids

PLATFORMS = [
    r"(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_",  # Moodle
    r"[^/_]*_(?P<name>(?P<id>[^/]+))_attempt_\d{4}-\d\d-\d\d-",  # Blackboard
    r"(?P<id>\d+)-\d{3,} ?- (?P<name>[^/]+?) - ",  # Brightspace
    r"(?P<name>[^/_\d]+)_(?:LATE_|late_)?(?P<id>\d{3,})_\d{5,}_",  # Canvas
    r"(?P<name>submission_(?P<id>\d+))/",  # Gradescope
]
# Endings, and what a browser or a system adds to a second copy: a.py.txt, a (1), a - Copy
NOT_THE_NAME = re.compile(r"(?i)(\.(py|json|ipynb|txt|zip|pdf|docx)|\s*\(\d+\)|[ -]+copy( \d+)?)+$")
# A file or folder whose name is made of these and of exercises' ids is named after no learner.
COMMON_WORDS = (
    r"my|add.and.norm|progress|answers?|solutions?|submissions?|main|untitled|notebook|homework|hw"
    r"|lab|week|assignment|exercises?|code|src|late|final"
)
COMMON = re.compile(rf"(?i)(?:(?:{'|'.join([*exercise_ids(), COMMON_WORDS])})(?![a-z])|[\d_ -])*")


@dataclass
class Sender:
    name: str = ""
    account: str = ""  # the platform's id for them, if the path is a platform's


def senders(paths: Iterable[str]) -> list[Sender]:
    """What each path says. A file name that is in several folders, as in a/x.py and b/x.py, is no
    learner's."""
    paths = [unicodedata.normalize("NFC", path) for path in paths]
    folders = defaultdict(set)
    for path in map(PurePosixPath, paths):
        if path.parent.name:  # a.py and late/a.py are one learner's
            folders[_bare(path.name)].add(path.parent)
    shared = {name for name, found in folders.items() if len(found) > 1}
    return [_sender(path, shared) for path in paths]


def _sender(path: str, shared: set[str]) -> Sender:
    for pattern in PLATFORMS:
        if found := re.search(f"(?:^|/){pattern}", path):
            return Sender(found["name"], found["id"])
    *folders, file = map(_bare, path.split("/"))
    names = [file] * (file not in shared) + folders[::-1]
    # A number alone may well be a learner's.
    return Sender(next((n for n in names if n.isdigit() or not COMMON.fullmatch(n)), ""))


def _bare(name: str) -> str:
    return NOT_THE_NAME.sub("", name)


def name_key(name: str) -> str:
    """The same for "Learner A", "a, learner" and "learner_a"."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(sorted(re.findall(r"[^\s,._-]+", plain)))

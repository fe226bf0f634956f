"""Find each file's learner on the roster. Where it could be two people's, it is nobody's."""

import difflib
import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Sequence

from addnorm.grading.learners import Sender
from addnorm.grading.names import could_be_one_person, id_key, name_key, unaccented
from addnorm.grading.results import CannotGrade, listed, one_line
from addnorm.grading.roster import Student
from addnorm.grading.rows import Row


class Matcher:
    def __init__(self, students: Sequence[Student]) -> None:
        self._students = students
        self._platforms = {platform for each in students for platform in each.accounts}
        self._index: dict[tuple[str, str], set[Student]] = defaultdict(set)
        for student in students:
            for key in _keys(student):
                self._index[key].add(student)
        self._settled: dict[str, Student] = {}

    def settle(self, argument: str, files: Sequence[str]) -> None:
        """`argument` is the teacher's FILE=WHO, where FILE is a path or the end of one."""
        path, _, who = argument.rpartition("=")
        path = path.replace("\\", "/") if path not in files else path
        found = [each for each in files if each == path] or [
            each for each in files if each.endswith(f"/{path}")
        ]
        if not path or len(found) != 1:
            count = f"{len(found)} files end in {path!r}" if path else "it is not FILE=WHO"
            raise CannotGrade(f"cannot use --match {argument!r}: {count}")
        people = self._find("row", who) or self._by_id([who]) or self._by_name(who)
        if len(people) != 1:
            raise CannotGrade(
                f"cannot use --match {argument!r}: {len(people)} people on the roster are {who!r}. "
                "Give an id, an email, or a row of the roster, as in “row 7”"
            )
        self._settled[found[0]] = people.pop()

    def match(self, row: Row) -> None:
        """Sets the row's student, or says in its notes how to."""
        if row.file in self._settled:
            row.student = self._settled[row.file]
            return
        people = self._candidates(row)
        if len(people) == 1:
            (row.student,) = people
            row.notes += self._doubts(row, row.student)
            return
        likely = sorted(
            people or self._alike(row) | self._in_path(row.sender), key=lambda each: each.row
        )
        options = " or ".join(f"{_option(row, self._handle(s))} for {s}" for s in likely[:3])
        said = [row.given_name or row.name, *row.given_ids, one_line(row.sender.account, 100)]
        if people:
            cause = f"it could be from any of {len(people)} people on the roster"
        elif self._is_a_stranger(row.sender):
            cause = f"its sender's Canvas id, {said[-1]}, is not on the roster"
        elif any(said):
            cause = f"the roster has no {' or '.join(f'“{each}”' for each in said if each)}"
        else:
            cause = "it has no name or id"
        advice = options or f"{_option(row, 'WHO')}, with an id, email or name from the roster"
        row.notes.append(f"It gives no mark, since {cause}. Grade again with {advice}.")

    def _candidates(self, row: Row) -> set[Student]:
        """The surest sign that fits anyone decides. Later ones only choose among those it fits."""
        sender = row.sender
        if self._is_a_stranger(sender):
            return set()
        account, given = self._by_account(sender), self._by_id(row.given_ids)
        sent_by = self._by_sender_name(sender)
        if not account and given and sent_by and not given & sent_by:
            return given | sent_by
        in_path = self._in_path(sender)
        people: set[Student] = set()
        for fitting in (account, given, sent_by, self._by_name(row.given_name)):
            people = people & fitting or people or fitting
        if people or not row.given_name:
            return people & in_path or people or in_path
        alike = {each for each in in_path if could_be_one_person(row.given_name, each.name)}
        return alike or self._by_id(sender.hints)

    def _in_path(self, sender: Sender) -> set[Student]:
        return {s for hint in sender.hints for s in self._by_id([hint]) or self._by_name(hint)}

    def _is_a_stranger(self, sender: Sender) -> bool:
        """Canvas has one id for a person. Moodle has another for each assignment."""
        is_listed = sender.platform == "Canvas" and "Canvas" in self._platforms
        return is_listed and not self._find("Canvas", id_key(sender.account))

    def _by_account(self, sender: Sender) -> set[Student]:
        found = self._find(sender.platform, id_key(sender.account)) or self._by_id(sender.ids)
        # In a column that is not the platform's, the same number may be a coincidence.
        return found or self._by_id([sender.account]) & self._by_sender_name(sender)

    def _by_sender_name(self, sender: Sender) -> set[Student]:
        if sender.platform == "Canvas":
            return self._find("joined", unaccented(name_key(sender.name)).replace(" ", ""))
        return self._by_name(sender.name) if sender.is_named else set()

    def _by_id(self, ids: Iterable[str]) -> set[Student]:
        keys = map(id_key, ids)
        return {s for key in keys for s in self._find("id", key) or self._find("mailbox", key)}

    def _by_name(self, name: str) -> set[Student]:
        key = name_key(name)
        return self._find("name", key) or self._find("unaccented", unaccented(key))

    def _find(self, kind: str, key: str) -> set[Student]:
        return set(self._index.get((kind, key), ())) if key else set()

    def _doubts(self, row: Row, student: Student) -> list[str]:
        sender, name = row.sender, row.given_name
        by_name, by_id = self._by_name(name), self._by_id(row.given_ids)
        against = []
        if student not in by_name and (by_name or not could_be_one_person(name, student.name)):
            against.append(f"the name in it is {name}")
        if by_id and student not in by_id:
            against.append(f"the id in it is that of {listed(sorted(map(str, by_id)))}")
        by_account = self._by_account(sender)
        kinds = {"@" in each for each in student.ids} & {"@" in each for each in row.given_ids}
        if kinds and not by_id and not by_account:
            against.append(f"the roster does not have its id, {listed(row.given_ids)}")
        if sender.is_named and not could_be_one_person(sender.name, student.name):
            against.append(f"it was sent by {one_line(sender.name, 100)}")
        if not (by_account or by_id or self._by_sender_name(sender) or self._by_id(sender.hints)):
            namesakes = self._find("sorted", _sorted_words(student.name)) - {student}
            against += [f"the roster also has {each}" for each in sorted(map(str, namesakes))]
        if not against:
            return []
        return [
            f"It is taken as the work of {student}, but {' and '.join(against)}. If that is wrong, "
            f"grade again with {_option(row, 'WHO')}."
        ]

    def _alike(self, row: Row) -> set[Student]:
        """To suggest, and not to count."""
        names = [key for kind, key in self._index if kind == "sorted"]
        close = difflib.get_close_matches(_sorted_words(row.name), names, cutoff=0.75)
        return {each for key in close for each in self._find("sorted", key)} or {
            each
            for each in self._students
            if len(row.name) > 2 and each.name and could_be_one_person(row.name, each.name)
        }

    def _handle(self, student: Student) -> str:
        own = (each for each in student.ids if self._by_id([each]) == {student} and "=" not in each)
        return one_line(next(own, f"row {student.row}"))


def _keys(student: Student) -> Iterable[tuple[str, str]]:
    yield "row", f"row {student.row}"
    yield from ((platform, id_key(account)) for platform, account in student.accounts.items())
    for key in map(id_key, student.ids):
        yield from [("id", key), ("mailbox", key.partition("@")[0])]
    key = name_key(student.name)
    yield from [("name", key), ("unaccented", unaccented(key))]
    yield "sorted", _sorted_words(student.name)
    # Canvas joins the family name and the given ones. Without a comma, the first may be anywhere.
    words = unaccented(name_key(student.name.replace(",", " "))).split()
    for start in range(1 if "," in student.name else len(words)):
        yield "joined", "".join(words[start:] + words[:start])


def _sorted_words(name: str) -> str:
    return " ".join(sorted(unaccented(name_key(name)).split()))


def _option(row: Row, who: str) -> str:
    """It is pasted into a shell, and a learner chose the file's name."""
    text = f"{row.file}={who}"
    return f"--match {shlex.quote(text)}" if re.search(r'["“”$`!\\]', text) else f'--match "{text}"'

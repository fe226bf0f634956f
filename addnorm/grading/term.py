"""A class's marks for each assignment, and what the teacher has yet to settle."""

from collections.abc import Sequence

from addnorm.grading.assignment import Assignment
from addnorm.grading.marks import note_other_sender, submissions_for
from addnorm.grading.results import listed
from addnorm.grading.roster import Roster, Student
from addnorm.grading.rows import Row


class Term:
    """With a roster, the rows have been matched to it, and this enters their marks."""

    def __init__(
        self, assignments: Sequence[Assignment], rows: Sequence[Row], roster: Roster | None
    ) -> None:
        self.assignments, self.rows, self.roster = assignments, rows, roster
        for row in rows:
            if not row.student:
                note_other_sender(row)
        self.submissions = {each: submissions_for(each, rows, bool(roster)) for each in assignments}
        self.to_settle: list[str] = []
        self.marks: dict[Assignment, dict[Student, int]] = {each: {} for each in assignments}
        if roster:
            self._enter(roster)

    def _enter(self, roster: Roster) -> None:
        if unmatched := list(dict.fromkeys(row.file for row in self.rows if not row.student)):
            self.to_settle.append(
                f"Matched to nobody, so no mark was given: {listed(unmatched)}. Each file's note "
                "says how to settle it."
            )
        self.to_settle += [
            f"{row.student} gets no mark for {row.file}, which could not be graded, and does not "
            "say which assignment it is for. Follow the file's note."
            for row in self.rows
            if row.student and not row.is_graded and not row.is_handed_in
        ]
        for assignment, submissions in self.submissions.items():
            for each in submissions:
                if not (student := each.rows[0].student):
                    continue
                if others := _from_two_accounts(each.rows):
                    self.to_settle.append(
                        f"The mark of {student} for “{assignment.name}” is from files that different "
                        f"accounts sent: {listed(others)}. If one is not theirs, give it to its "
                        "owner with --match, or take it out."
                    )
                if each.total is not None:
                    self.marks[assignment][student] = each.total
                    continue
                files = listed([row.file for row in each.rows if row.status != "graded"])
                self.to_settle.append(
                    f"{student} gets no mark for “{assignment.name}”, since {files} could not be "
                    f"graded in full. Passes so far: {each.passes}. Follow the file's note, or "
                    "type a mark."
                )
        self.to_settle += roster.enter(self.marks)

    def missing(self, assignment: Assignment) -> list[Student]:
        """Those on the roster to whom no file for the assignment was matched."""
        present = {each.rows[0].student for each in self.submissions[assignment]}
        students = self.roster.students if self.roster else []
        return [each for each in students if each not in present and not each.is_test]

    def summary(self) -> list[str]:
        lines = []
        for assignment in self.assignments if self.roster else []:
            missing = "; ".join(map(str, self.missing(assignment)))
            nothing = f" Nothing from: {missing}." if missing else ""
            lines.append(f"Marks for “{assignment.name}”: {len(self.marks[assignment])}.{nothing}")
        return lines + self.to_settle


def _from_two_accounts(rows: Sequence[Row]) -> list[str]:
    """Only files of one download are compared, since Moodle's numbers change with the assignment."""
    sent = {
        (r.sender.home.rpartition("/")[0], r.sender.account): r for r in rows if r.sender.account
    }
    folders = [folder for folder, _ in sent]
    return [row.file for (folder, _), row in sent.items() if folders.count(folder) > 1]

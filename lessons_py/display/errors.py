"""An exception as a learner should see it: their own frames, the line, and a plain hint."""

import linecache
import traceback
from dataclasses import dataclass
from typing import Any

from lessons_py.base.source import LEARNER_FILE, cell_number, is_answer, label_of
from lessons_py.display.hints import Hints, hint_for

MAX_FRAMES = 8
MAX_MESSAGE = 2000


@dataclass
class Failure:
    summary: str  # "ValueError: ..."
    traceback: str  # the learner's frames, outermost first
    line: int | None  # the innermost line in the code that was run
    hint: str | None
    answers: list[dict[str, Any]]  # the passed answers that it came through, innermost first
    mismatch: str | None = None  # for a shape error, the two shapes in columns
    above: dict[str, int] | None = None  # the innermost line in an experiment's cell above

    @property
    def report(self) -> str:
        return "\n".join(filter(None, [self.traceback, self.summary, self.mismatch]))

    @property
    def report_with_hint(self) -> str:
        return "\n".join(filter(None, [self.report, self.hint]))


def explain(
    error: BaseException, label: str, mismatch: str | None = None, hints: Hints | None = None
) -> Failure:
    """Describe an error from the code that was registered under `label`."""
    own_file = f"{LEARNER_FILE}{label}>"
    frames = [
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename.startswith(LEARNER_FILE)
    ]
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(LEARNER_FILE):
        frames.append((str(error.filename), error.lineno or 1, "<module>"))
        summary = f"{type(error).__name__}: {error.msg}"
    else:
        summary = "".join(traceback.format_exception_only(error)).strip()
    summary = _shorten(summary, MAX_MESSAGE)  # before the hints' patterns search it

    shown = [_show_frame(*frame, own_file) for frame in frames[-MAX_FRAMES:]]
    if len(frames) > MAX_FRAMES:
        shown.insert(0, f"({len(frames) - MAX_FRAMES} earlier calls are not shown)")
    own_lines = [line for file, line, _ in frames if file == own_file]
    above = [{"cell": n, "line": line} for file, line, _ in frames if (n := cell_number(file))]
    last_text = linecache.getline(*frames[-1][:2]) if frames else ""
    return Failure(
        summary=summary,
        traceback="\n".join(shown),
        line=own_lines[-1] if own_lines else None,
        hint=hint_for(error, summary, last_text, hints),
        answers=_answers_at_fault(frames, own_file),
        mismatch=mismatch,
        above=above[-1] if above else None,
    )


def _answers_at_fault(frames: list[tuple[str, int, str]], own_file: str) -> list[dict[str, Any]]:
    """None is at fault if it only called a function of this cell, as greedy_decode calls a model."""
    lines: dict[str, int] = {}
    for file, line, _ in reversed(frames):
        if file == own_file or not is_answer(file):
            break
        lines.setdefault(file, line)
    return [{"exercise": label_of(file), "line": line} for file, line in lines.items()]


def _show_frame(file: str, line: int, function: str, own_file: str) -> str:
    where = f"Line {line}" if file == own_file else f"Line {line} of {file.strip('<>')}"
    if function not in ("<module>", label_of(file)):
        where += f", in {function}"
    return f"{where}\n    {_shorten(linecache.getline(file, line).strip(), 200)}"


def _shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[:limit] + " …"

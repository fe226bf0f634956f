"""python -m addnorm.practice [EXERCISE ...]: print the puzzles, and why other mistakes make none."""

import argparse

from addnorm.lessons.practice import puzzles_of
from addnorm.lessons.sources import suggest
from lessons_py.course.registry import exercise_ids


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m addnorm.practice")
    parser.add_argument("exercises", nargs="*", help="all of them, if none is given")
    for name in parser.parse_args().exercises or exercise_ids():
        if name not in exercise_ids():
            parser.error(f"unknown exercise {name!r}{suggest(name, exercise_ids())}")
        puzzles, left_out = puzzles_of(name)
        for puzzle in puzzles:
            print(f"# {name}, {puzzle.mistake}: {puzzle.symptom.title}\n{puzzle.code}\n")
        for mistake, reason in left_out.items():
            print(f"# {name}, {mistake} is left out: {reason}\n")


if __name__ == "__main__":
    main()

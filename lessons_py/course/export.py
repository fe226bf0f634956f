"""The learner's Transformer as one file that needs NumPy alone, unless an answer uses einops."""

import ast
import functools
import inspect
import textwrap
from collections.abc import Iterable, Mapping

from lessons_py.course import silent
from lessons_py.course.answer import Answer
from lessons_py.course.binding import BASICS
from lessons_py.course.parameters import by_position, defaults_of
from lessons_py.course.portable import NUMPY, enclosed, portable, reference_source
from lessons_py.course.registry import called_by, references
from lessons_py.course.statements import Statement, statements_of

HEADER = f'''"""My Transformer, from the Add & Norm course. It needs {{needs}}.

{{yours}}

The other functions are the course's reference. To grade the file: addnorm check my_transformer.py
"""

from __future__ import annotations

{NUMPY}'''

DEMO = """def _demo():
    weights = init_transformer(np.random.default_rng(0), vocab_size=20, d_model=32, layers=2)
    logits = transformer(np.array([[3, 1, 4, 1, 5]]), np.array([[1, 9, 2]]), weights, 4)
    print(f"{count_parameters(weights):,} parameters give logits of shape {logits.shape}")


if __name__ == "__main__":
    _demo()
"""

Piece = list[Statement]  # one function, after what it needs


def as_one_file(answers: Mapping[str, str]) -> str:
    """`answers` has the cell of each passed exercise."""
    return _file(_pieces(answers), answers, DEMO)


def as_module(answers: Mapping[str, str], wanted: Iterable[str]) -> tuple[str, list[str]]:
    """A file of the wanted functions and of all that they call, and the names of those functions."""
    pieces = _pieces(answers)
    reached = {each for name in wanted for each in _reached_from(name, pieces)}
    pieces = {name: piece for name, piece in pieces.items() if name in reached}
    return _file(pieces, answers), list(pieces)


def needs_the_course(name: str, answer: str) -> bool:
    """Whether an answer would still import lessons_py in the file, as it may inside a function."""
    return "lessons_py" in _packages(portable(Answer(name, answer).statements()))


def uses_einops(source: str) -> bool:
    return "einops" in source and "einops" in _packages(statements_of(source))


def _packages(statements: Iterable[Statement]) -> set[str]:
    """Those that the statements import, at any depth."""
    modules = []
    for node in (node for each in statements for node in ast.walk(each.node)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules.append(str(node.module))
    return {module.partition(".")[0] for module in modules}


@functools.cache
def _reference_piece(name: str) -> Piece:
    return statements_of(reference_source(name))


def _pieces(answers: Mapping[str, str]) -> dict[str, Piece]:
    yours = [name for name in references() if name in answers]
    pieces = {name: _reference_piece(name) for name in references()}
    for name in yours:
        statements = portable(Answer(name, answers[name]).statements())
        pieces[name] = statements + _adapter(name, statements)
    for name in yours:
        pieces[name] = _helpers_that_call_back(name, pieces) + pieces[name]
    return pieces


def _file(pieces: Mapping[str, Piece], answers: Mapping[str, str], ending: str = "") -> str:
    owners = {name: _owner(name, answers) for name in pieces}
    # The names that some piece expects to find in the file or among Python's builtins.
    expected = {*BASICS, *references()}.union(
        *map(_outside, [*pieces.values(), statements_of(ending)])
    )
    texts = _silent_helpers({name for piece in pieces.values() for name in _never_set(piece)})
    placed: dict[str, Statement] = {}
    for name in _dependencies_first(pieces):
        texts.append(f"# {owners[name]}: {name}\n{_place(name, pieces[name], expected, placed)}")
    body = "\n\n\n".join([*texts, ending]).rstrip()
    needs = (
        "NumPy, and einops: pip install einops" if uses_einops(body) else "NumPy and nothing else"
    )
    return f"{HEADER.format(needs=needs, yours=_summary(owners))}\n\n\n{body}\n"


def _owner(name: str, answers: Mapping[str, str]) -> str:
    """A short answer may be the solution by chance, but not with its docstring too."""
    if name not in answers:
        return "Reference"
    solution = ast.dump(ast.parse(reference_source(name)).body[-1])
    statements = Answer(name, answers[name]).statements()
    return "Solution" if any(ast.dump(each.node) == solution for each in statements) else "Mine"


def _summary(owners: Mapping[str, str]) -> str:
    """addnorm/grading/supplied.py reads it."""
    mine, copied = (", ".join(n for n in owners if owners[n] == o) for o in ("Mine", "Solution"))
    said = [f"Written by me: {mine}." if mine else "None of it is mine yet."]
    said += [f"Passed with the course's solution: {copied}."] if copied else []
    return "\n".join(textwrap.fill(each, 100) for each in said)


def _outside(piece: Piece) -> set[str]:
    """The names that a piece reads and does not define."""
    return {name for each in piece for name in each.reads}.difference(*(s.binds for s in piece))


def _never_set(piece: Piece) -> set[str]:
    return _outside(piece).difference(*(each.rebinds for each in piece))


def _reached_from(name: str, pieces: Mapping[str, Piece]) -> list[str]:
    """The course's functions that a piece may call, directly or through others, and itself."""
    reached = [name]
    for each in reached:
        reached += sorted((_outside(pieces[each]) & pieces.keys()) - set(reached))
    return reached


def _dependencies_first(pieces: Mapping[str, Piece]) -> list[str]:
    """A default such as `activation=relu` is read as the `def` runs, so relu must come before."""
    return sorted(pieces, key=lambda name: len(_reached_from(name, pieces)))


def _helpers_that_call_back(name: str, pieces: Mapping[str, Piece]) -> Piece:
    """The reference's own version of each later part that this answer calls and is called by."""
    direct = sorted(_outside(pieces[name]) & pieces.keys())
    circular = [each for each in direct if name in _reached_from(each, pieces)]
    circular = [each for each in circular if each not in called_by(name)]
    if not circular:
        return []
    wanted = set(circular).union(*map(called_by, circular))
    ordered = sorted(wanted, key=lambda each: (len(called_by(each)), each))
    copies = statements_of("\n".join(map(reference_source, ordered)))
    return statements_of(enclosed(copies, ", ".join(circular), "_from_the_reference"))


def _silent_helpers(wanted: set[str]) -> list[str]:
    texts = []
    for name in sorted(wanted & silent.HELPERS.keys()):
        helper = silent.HELPERS[name]
        texts.append(inspect.getsource(helper).rstrip().replace(helper.__name__, name, 1))
    return texts


def _adapter(name: str, statements: Piece) -> Piece:
    """If the answer renamed its parameters, a version that also takes the course's names."""
    wanted = defaults_of(name)
    last = [each.node for each in statements if name in each.binds][-1:]
    if not last or (
        isinstance(last[0], ast.FunctionDef)
        and [each.arg for each in last[0].args.args][: len(wanted)] == list(wanted)
    ):
        return []
    texts = {key: getattr(value, "__name__", repr(value)) for key, value in wanted.items()}
    defaults = ", ".join(f'"{key}": {text}' for key, text in texts.items())
    return statements_of(f"""{inspect.getsource(by_position)}
_my_{name} = {name}


def {name}(*args, **kwargs):
    \"""My function, which also takes the course's names for its parameters.\"""
    if kwargs:
        args, kwargs = by_position({{{defaults.replace("Ellipsis", "...")}}}, args, kwargs)
    return _my_{name}(*args, **kwargs)""")


def _place(name: str, piece: Piece, expected: set[str], placed: dict[str, Statement]) -> str:
    """The piece as it is, or inside a function of its own if another piece uses one of its names.

    `placed` has the names at the top level of the file so far, each with the statement that set it.
    """
    own = {key: each for each in piece for key in (each.binds | each.rebinds) - {name}}

    def is_there_already(each: Statement) -> bool:
        """An import or a self-contained helper, word for word. Two pieces can share that."""
        return (
            isinstance(each.node, ast.Import | ast.ImportFrom | ast.FunctionDef)
            and not (each.reads - each.binds) & own.keys()
            and all(key in placed and placed[key].text == each.text for key in each.binds)
            and all(own.get(key) is each for key in each.binds)
        )

    new = [each for each in piece if not is_there_already(each)]
    claimed = {key: each for key, each in own.items() if each in new}
    if claimed.keys() & (expected | placed.keys()):
        return enclosed(piece, name, "_with_its_own_names")
    placed.update(claimed)
    return "\n\n\n".join(each.text for each in new)

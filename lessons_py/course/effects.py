"""What each statement of an experiment takes from those before it, and leaves for those after it.

Only what flows.py can follow counts as harmless. Any other statement is opaque: it may change all
that it can reach, and so may each later use of what it touched. That costs a later cell some time,
where the opposite would give it a wrong value.
"""

import ast
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from lessons_py.course import known_calls as known
from lessons_py.course.flows import MOVES, RESULT, WORLD, Flows, flows_of
from lessons_py.course.scopes import assigned, bound_by, read_before_set
from lessons_py.course.statements import STAR, Statement

CODE = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda | ast.GeneratorExp

# Where an object comes from: the statement that made it, a model's name, or WORLD.
Origin = Statement | str


@dataclass
class Effects:
    reads: set[str]
    changes: set[str]  # the names that it may assign, or whose values it may change in place
    is_always_needed: bool = False
    reads_everything: bool = False


class Reader:
    """Give it each statement in turn. `given` has the names that every run starts with."""

    def __init__(self, given: Mapping[str, object]) -> None:
        # By name, the origins of all the objects that its value may lead to.
        self._origins: dict[str, set[Origin]] = {n: {n} for n in given if not callable(given[n])}
        self._origins |= {name: {WORLD} for name in (WORLD, "files", "file_picker", "open")}
        self._origins["np"] = set()
        self._kinds = dict.fromkeys(given, "library") | {"np": "module"}
        self._code: set[Origin] = set()  # those with code that may run at a later use
        self._moving: set[Origin] = {WORLD}  # those that any use may change
        self._opaque: set[Origin] = set()
        self._is_lost = False  # anything may have been changed out of sight

    def effects_of(self, statement: Statement) -> Effects:
        node, is_def = statement.node, _is_plain_def(statement.node)
        reads, reached = self._reach(
            read_before_set([node]) | (set() if is_def else statement.reads_later)
        )
        own = Flows(node, self._kind_of)
        running = {} if is_def else flows_of([statement, *self._pieces(reached)], self._kind_of)
        words = {word for flows in running.values() for word in flows.words}
        if WORLD in words:
            reads, reached = self._reach(reads | {WORLD})
            running = flows_of([statement, *self._pieces(reached)], self._kind_of)
        self._is_lost |= not known.REFLECTING.isdisjoint(words | reads)
        self._is_lost |= any(flows.may_patch_a_module for flows in running.values())
        self._is_lost |= STAR in statement.binds and "math" not in words

        binds = bound_by(statement).union(*(piece.rebinds for piece in running))
        written, kept = self._writes(statement, running, reached)
        is_setting = bool((words | reads) & known.SETTING) or STAR in statement.binds
        changed = {name for name, held in self._origins.items() if held & written}
        bound = {
            name: kept | (reached if is_def else self._origins_in(statement, own.behind([name])))
            for name in binds
        }
        for name in changed:
            self._origins[name] |= kept
        for name, origins in bound.items():
            self._bind(name, statement, origins)

        if any(isinstance(each, CODE) for each in ast.walk(node)):
            self._code.add(statement)
        if MOVES in own.behind([RESULT, *binds]).union(*(f.kept() for f in running.values())):
            self._moving.add(statement)
        return Effects(reads, binds | changed, is_setting or self._is_lost, self._is_lost)

    def _writes(
        self, statement: Statement, running: Mapping[Statement, Flows], reached: set[Origin]
    ) -> tuple[set[Origin], set[Origin]]:
        """What it may change, and what it may put there."""
        written, kept = reached & self._moving, set[Origin]()
        for piece, flows in running.items():
            written |= self._origins_in(piece, flows.written())
            kept |= self._origins_in(piece, flows.kept())
            kept |= reached if flows.kept() & flows.parameters else set()
            kept |= {statement} if flows.written() else set()
        if reached & self._opaque or any(flows.is_opaque for flows in running.values()):
            self._opaque.add(statement)
            made = {each for each in reached if isinstance(each, Statement) or each == WORLD}
            return written | made, kept | made | {statement}
        return written, kept

    def _bind(self, name: str, statement: Statement, origins: set[Origin]) -> None:
        node, origins = statement.node, origins | {statement}
        kind = "function" if _is_plain_def(node) else "value"
        if isinstance(node, ast.Import) and WORLD not in origins:
            origins, kind = set(), "module"
        elif isinstance(node, ast.ImportFrom) and not any(each.asname for each in node.names):
            kind = "library"
        if name not in assigned(node):
            origins |= self._origins.get(name, set())
        elif isinstance(node, ast.Assign) and self._is_constant(node.value):
            origins = set()
        self._origins[name], self._kinds[name] = origins, kind

    def _kind_of(self, name: str) -> str:
        return self._kinds.get(name, "value")

    def _pieces(self, origins: set[Origin]) -> list[Statement]:
        return [each for each in origins & self._code if isinstance(each, Statement)]

    def _reach(self, names: Iterable[str]) -> tuple[set[str], set[Origin]]:
        """These names with those that their code reads, and the origins of them all."""
        found = list(names)
        origins: set[Origin] = set()
        for name in found:
            new = self._origins.get(name, set()) - origins
            origins |= new
            found += {each for piece in self._pieces(new) for each in piece.reads_later}
            found += new & {WORLD}  # type: ignore[arg-type]
        return set(found), origins

    def _origins_in(self, piece: Statement, names: set[str]) -> set[Origin]:
        """Those of the names that are global in this piece of code."""
        return self._reach(names & (piece.reads | read_before_set([piece.node]) | {WORLD}))[1]

    def _is_constant(self, value: ast.expr) -> bool:
        """A number, a text or a tuple of them, which nothing changes in place."""
        match value:
            case ast.Tuple(parts):
                return all(map(self._is_constant, parts))
            case ast.BinOp(left, _, right):
                return self._is_constant(left) and self._is_constant(right)
            case ast.Name(name):
                return self._origins.get(name) == set()
            case ast.Call(ast.Name("len" | "int" | "slider" | "toggle" | "textbox" as name)):
                return self._kind_of(name) == "library"
        return isinstance(value, ast.Constant | ast.JoinedStr)


def _is_plain_def(node: ast.stmt) -> bool:
    """One that runs nothing until it is called."""
    if not isinstance(node, ast.FunctionDef) or node.decorator_list:
        return False
    return not any(isinstance(each, ast.Call | ast.Lambda) for each in ast.walk(node.args))

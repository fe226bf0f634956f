"""Where values go within one statement, and which it writes to, with all its scopes taken as one."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from lessons_py.course import known_calls as known
from lessons_py.course.statements import Statement, root_of

# No variable can have these names.
MOVES = "<moves>"  # an iterator or a random generator that is made here
WORLD = "<world>"  # files, the global random generator, and what imported modules keep
RESULT = "<result>"  # what a function here returns

OPAQUE = ast.ClassDef | ast.Global | ast.Nonlocal | ast.Yield | ast.YieldFrom | ast.With | ast.Match


class Flows:
    def __init__(self, node: ast.stmt, kind_of: Callable[[str], str]) -> None:
        """kind_of(name) is "module", "library", "function" if a `def` made it, or else "value"."""
        nodes = list(ast.walk(node))
        self.parameters = {each.arg for each in nodes if isinstance(each, ast.arg)}
        stored = {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
        self._kinds = {each.name: "function" for each in nodes[1:] if type(each) is ast.FunctionDef}
        self._kinds |= dict.fromkeys(stored | self.parameters, "value")
        self._kind_of = kind_of
        self.is_opaque = False  # it may do anything with all that it can reach
        self._bound: dict[str, set[str]] = defaultdict(set)  # by name, what it is assigned from
        self._kept: dict[str, set[str]] = defaultdict(set)  # and what is put into it
        self._written: set[str] = set()  # as in `a[0] = 1`
        self._written_inside: set[str] = set()  # as in `a[0][0] = 1`
        self._calls = [each for each in nodes if isinstance(each, ast.Call)]
        self._callbacks: set[str | None] = set()
        # As in `np.pi = 3`, or after `m = np`.
        owners = {
            n.value for n in nodes if isinstance(n, ast.Attribute) and type(n.ctx) is ast.Load
        }
        self.may_patch_a_module = any(
            self._kind(n.id) == "module" for n in nodes if type(n) is ast.Name and n not in owners
        )
        self.words: set[str] = set()  # its attributes and imports, and WORLD if it may use that
        for each in nodes:
            self._note(each)

    def behind(self, names: Iterable[str]) -> set[str]:
        """These names, and all whose values they may share."""
        found = list(names)
        for name in found:
            found += (self._bound[name] | self._kept[name]) - set(found)
        return set(found)

    def written(self) -> set[str]:
        aliases = {each for name in self._written for each in self._bound[name]}
        return self._written | self.behind(aliases | self._written_inside)

    def kept(self) -> set[str]:
        """What it may put into something else."""
        return self.behind(set().union(*self._kept.values()))

    def note_writes_of(self, function: ast.FunctionDef, parameters: set[str]) -> None:
        """That function writes to those parameters, so a call here writes to their arguments."""
        self.is_opaque |= function.name in self._callbacks
        for call in self._calls:
            if root_of(call.func) == function.name:
                given = dict(
                    zip((each.arg for each in function.args.args), call.args, strict=False)
                )
                given |= {each.arg or "": each.value for each in call.keywords}
                self.is_opaque |= any(isinstance(each, ast.Starred) for each in call.args)
                self.is_opaque |= not parameters <= given.keys()
                self._written_inside |= self._all(given[name] for name in parameters & given.keys())

    def _note(self, node: ast.AST) -> None:
        match node:
            case ast.Assign(targets, value):
                for target in targets:
                    self._assign(target, self._sources(value))
            case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
                self._assign(target, self._sources(value))
            case ast.For(target, value) | ast.comprehension(target, value):
                self._assign(target, self._items(value))
            case ast.AugAssign(target, op, value):
                self._write(
                    target, self._sources(ast.BinOp(target, op, value)) - self._sources(target)
                )
            case ast.Return(ast.expr() as value) | ast.Lambda(_, value):
                self._bound[RESULT] |= self._sources(value)
            case ast.Delete(targets):
                for target in targets:
                    self._assign(target, set())
            case ast.Attribute(attr=name):
                self.words |= {name, WORLD} if self._is_outside(node) else {name}
            case ast.Import() | ast.ImportFrom():
                self._note_import(node)
            case ast.Call():
                self._note_call(node)
        self.is_opaque |= isinstance(node, OPAQUE | ast.Raise | ast.AsyncFunctionDef)
        self.is_opaque |= bool(getattr(node, "decorator_list", ()))

    def _note_import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            path = f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")
            self.words.update(path)
            if path[0] not in known.STATELESS or known.OUTSIDE.intersection(path):
                self.words.add(WORLD)
                self.is_opaque = True

    def _is_outside(self, node: ast.Attribute) -> bool:
        """`np.random` is, but not in `np.random.default_rng`."""
        calls = (each.func for each in self._calls if self._known_name(each.func) in known.MOVING)
        if node.attr not in known.OUTSIDE or any(getattr(f, "value", 0) is node for f in calls):
            return False
        return node.attr != "random" or not any(each.func is node for each in self._calls)

    def _note_call(self, call: ast.Call) -> None:
        name = self._known_name(call.func)
        options = {each.arg: each.value for each in call.keywords}
        callbacks = call.args[:1] if name in known.CALLING else []
        callbacks += [options["key"]] if "key" in options else []
        self.is_opaque |= not all(map(self._is_known, [call.func, *callbacks]))
        self.is_opaque |= any(getattr(each, "attr", "") in known.STORING for each in callbacks)
        self.is_opaque |= not options.keys().isdisjoint({"out", "file", None})
        self._callbacks.update(map(root_of, callbacks))
        is_method = self._kind(root_of(call.func)) not in ("module", "library")
        if isinstance(call.func, ast.Attribute) and name in known.STORING:
            self._write(call.func.value, self._all([*call.args, *call.keywords]))
            self.is_opaque |= not is_method  # as in list.append(a, 1)
        elif isinstance(function := vars(np).get(name), np.ufunc) or name in known.FILLING:
            for out in call.args[getattr(function, "nin", 2) - is_method :]:
                self._write(out, set())

    def _assign(self, target: ast.AST, sources: set[str]) -> None:
        match target:
            case ast.Name(name):
                self._bound[name] |= sources
            case ast.Subscript(whole) | ast.Attribute(whole):
                self._write(whole, sources)
            case _:
                for part in ast.iter_child_nodes(target):
                    self._assign(part, sources)

    def _write(self, whole: ast.expr, kept: set[str]) -> None:
        names = self._sources(whole)
        (self._written if isinstance(whole, ast.Name) else self._written_inside).update(names)
        for name in names:
            self._kept[name] |= kept

    def _sources(self, value: ast.AST) -> set[str]:
        """The names with whose values this one may share memory."""
        match value:
            case ast.Name(name):
                return {name}
            case ast.Attribute(attr="shape" | "size" | "ndim") | ast.Compare() | ast.JoinedStr():
                return set()
            case ast.Attribute() if self._is_outside(value):
                return {WORLD}
            case ast.BinOp() if _is_arithmetic(value):
                return set()
            case ast.Subscript(whole):
                return self._sources(whole)
            case ast.Call(function, arguments):
                name = self._known_name(function)
                if name in known.MAKING | known.DRAWING:
                    return set()
                first = self._items if name in known.CONSUMING else self._sources
                found = self._all([*arguments[1:], *value.keywords]).union(
                    *map(first, arguments[:1])
                )
                found |= self._sources(function)
                return found | {MOVES} if name in known.MOVING else found
        found = self._all(ast.iter_child_nodes(value))
        return found | {MOVES} if isinstance(value, ast.GeneratorExp) else found

    def _items(self, value: ast.expr) -> set[str]:
        """The sources of what a loop over it gives."""
        if isinstance(value, ast.GeneratorExp):
            return self._sources(value.elt)
        if isinstance(value, ast.Call) and self._known_name(value.func) in known.MOVING:
            return set().union(*map(self._items, value.args))
        return self._sources(value)

    def _all(self, values: Iterable[ast.AST]) -> set[str]:
        return set().union(*map(self._sources, values))

    def _kind(self, name: str | None) -> str:
        return self._kinds.get(name) or self._kind_of(name) if name else "value"

    def _known_name(self, function: ast.expr) -> str:
        """`f` in `a.b.f`, and in `f` unless that is the learner's."""
        if isinstance(function, ast.Name):
            return function.id if self._kind(function.id) == "library" else ""
        return getattr(function, "attr", "")

    def _is_known(self, function: ast.expr) -> bool:
        """The learner's functions are, because their code is read too."""
        match function:
            case ast.Lambda():
                return True
            case ast.Name(name) if self._kind(name) == "function":
                return True
            case ast.Call(inner):
                return self._known_name(inner) == "value_and_grad"
        lists = known.MAKING, known.SHARING, known.MOVING, known.STORING, known.DRAWING
        return any(self._known_name(function) in each for each in lists)


def flows_of(pieces: list[Statement], kind_of: Callable[[str], str]) -> dict[Statement, Flows]:
    """For pieces of code that may call each other."""
    found = {piece: Flows(piece.node, kind_of) for piece in pieces}
    for piece in pieces * len(pieces):  # each round follows the calls one level further
        if parameters := found[piece].written() & found[piece].parameters:
            inner = [each for each in ast.walk(piece.node) if isinstance(each, ast.arguments)]
            if isinstance(piece.node, ast.FunctionDef) and len(inner) == 1:
                for caller in found.values():
                    caller.note_writes_of(piece.node, parameters)
            else:
                found[piece].is_opaque = True
    return found


def _is_arithmetic(value: ast.expr) -> bool:
    """`+`, `*` and `|` may also join lists or dicts, which then share their items."""
    match value:
        case ast.BinOp(left, ast.Add() | ast.BitOr(), right):
            return _is_arithmetic(left) or _is_arithmetic(right)
        case ast.BinOp(left, ast.Mult(), right):
            return any(type(getattr(each, "value", 0)) is float for each in (left, right))
    return isinstance(value, ast.BinOp)

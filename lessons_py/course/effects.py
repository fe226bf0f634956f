"""What each statement of an experiment takes from those before it, and leaves for those after it.

It is read from the code, in order. When in doubt, a value counts as read and as changed: that costs
a later cell some time, where the opposite would give it a wrong value.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from lessons_py.course.scopes import assigned, names_in, read_before_set
from lessons_py.course.statements import DEFINITIONS, Statement, root_of, written_by

# Calls whose result may share memory with what they are given.
VIEWS = {"reshape", "ravel", "view", "transpose", "swapaxes", "squeeze", "asarray", "split"}
VIEWS |= {"items", "values", "get", "zip", "enumerate", "reversed", "list", "tuple", "dict"}
# Calls that change what they are given, and also have a result.
TAKING = {"pop", "popitem", "popleft", "setdefault", "next"}
# Each use of what these make moves it on.
GENERATORS = {"default_rng", "RandomState", "Random", "iter"}
GLOBAL_GENERATOR = "np.random"  # stands for its state, since no variable can have this name
GLOBAL_DRAW = re.compile(rf"\brandom\.(?!{'|'.join(GENERATORS)})")

# By name, where each block of memory that a value may use was first named.
Memory = dict[str, set[tuple[Statement, str]]]


@dataclass
class Effects:
    reads: set[str]
    changes: set[str]  # the names that it may assign, or whose values it may change in place
    is_setting: bool  # as np.set_printoptions(...) is, on which any later line may depend


class Reader:
    """Give it each statement in turn. `pure` names the functions that change no argument."""

    def __init__(self, pure: Collection[str]) -> None:
        self._pure = set(pure)
        # By name, the statements whose functions a value may hold.
        self._code: dict[str, set[Statement]] = defaultdict(set)
        self._memory: Memory = {}
        self._generators: set[str] = set()

    def effects_of(self, statement: Statement) -> Effects:
        node = statement.node
        reads = read_before_set([node])
        if not isinstance(node, ast.FunctionDef):
            reads |= statement.reads_later
        held = self._code_behind(reads)
        may_read = {name for each in held for name in each.reads_later} - self._generators
        binds = _bound_by(statement)
        before = dict(self._memory)
        self._note_views(statement, binds, before)

        changes: set[str] = set()
        if isinstance(node, DEFINITIONS):
            self._pure |= binds  # its body says what it changes
        else:
            called = self._code_behind(reads, called_in=statement)
            changes = self._changed_by(statement, called, reads, before)
        is_setting = _is_setting(node) and not changes - self._generators
        for name in binds | changes:
            earlier = set() if name in assigned(node) else self._code[name]
            self._code[name] = earlier | held | {statement}
        self._note_generators(statement, binds)
        return Effects(reads | may_read | (changes - binds), binds | changes, is_setting)

    def _code_behind(self, names: set[str], called_in: Statement | None = None) -> set[Statement]:
        """The functions that these values hold, and those that they use, as they are now.

        With `called_in`, it leaves out what a value holds if nothing calls it, as with a result.
        """
        found: set[Statement] = set()
        waiting = [(names, called_in)]
        for names, user in waiting:
            callees = {root_of(each.func) for each in _calls(user.node)} if user else set()
            for name in names:
                for code in self._code[name] - found:
                    is_run = not called_in or name in callees or _defines(code, name)
                    if is_run and (code.reads_later or _defines(code, *code.binds)):
                        found.add(code)
                        waiting.append((code.reads_later, code))
        return found

    def _changed_by(
        self, statement: Statement, called: set[Statement], own: set[str], before: Memory
    ) -> set[str]:
        written = self._written(statement.node) | statement.rebinds
        used = set(own)
        for code in called:
            inside = self._written(code.node)
            for view, whole in reversed(list(_views(code.node))):
                inside |= {whole} if view in inside else set()
            parameters = {each.arg for each in ast.walk(code.node) if isinstance(each, ast.arg)}
            written |= (inside & code.reads_later) | (own if inside & parameters else set())
            used |= code.reads_later
        if any(GLOBAL_DRAW.search(each.text) for each in (statement, *called)):
            used.add(GLOBAL_GENERATOR)
        # In `x = f(x)`, it is the earlier x that f can write to.
        memory = {made for at in (before, self._memory) for n in written for made in at.get(n, ())}
        shared = {name for name, made in self._memory.items() if made & memory}
        rebound = {name for each in called for name in each.rebinds}
        return shared | rebound | (used & self._generators)

    def _written(self, node: ast.AST) -> set[str]:
        found = set(written_by(node, self._pure, ()))
        found |= {root_of(n.target) for n in ast.walk(node) if isinstance(n, ast.AugAssign)}
        for call in _calls(node):
            if _name_of(call) in TAKING:
                found |= {root_of(call.func), *map(root_of, call.args[:1])}
        return {name for name in found if name}

    def _note_views(self, statement: Statement, binds: set[str], before: Memory) -> None:
        for name in assigned(statement.node):
            self._memory.pop(name, None)
        if _makes_a_constant(statement.node):
            return
        for name in binds:
            self._memory[name] = self._memory.get(name, set()) | {(statement, name)}
        for view, whole in _views(statement.node):
            if view in self._memory:
                shared = before.get(whole, set()) | self._memory.get(whole, set())
                self._memory[view] = self._memory[view] | shared

    def _note_generators(self, statement: Statement, binds: set[str]) -> None:
        self._generators -= assigned(statement.node)
        match statement.node:
            case ast.Assign(value=ast.Call() as call) if _name_of(call) in GENERATORS:
                self._generators |= binds
            case ast.Assign(value=ast.GeneratorExp()):
                self._generators |= binds
        self._generators |= {name for name in binds if re.search(r"(^|_)rng", name)}
        if "random.seed(" in statement.text:  # without a seed, no two runs agree anyway
            self._generators.add(GLOBAL_GENERATOR)


def _bound_by(statement: Statement) -> set[str]:
    """Newer Pythons count a comprehension's variable among the names that its statement binds."""
    nodes = ast.walk(statement.node)
    targets = [each.target for each in nodes if isinstance(each, ast.comprehension)]
    inner = {name.id for target in targets for name in names_in(target)}
    outer = {each.id for each in names_in(statement.node) if not isinstance(each.ctx, ast.Load)}
    return statement.binds - (inner - outer)


def _defines(statement: Statement, *names: str) -> bool:
    node = statement.node
    is_function = isinstance(node, DEFINITIONS) or isinstance(getattr(node, "value", 0), ast.Lambda)
    return is_function and not statement.binds.isdisjoint(names)


def _makes_a_constant(node: ast.AST) -> bool:
    """Such as a function, a module or a number, which nothing changes in place."""
    match node:
        case ast.Assign(value=value):
            return _makes_a_constant(value)
        case ast.Tuple(parts):
            return all(map(_makes_a_constant, parts))
        case ast.Call(ast.Name("len" | "slider" | "toggle" | "textbox")):
            return True
    return isinstance(node, ast.Constant | ast.FunctionDef | ast.Import | ast.ImportFrom)


def _is_setting(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(attr=name))):
            return name.startswith(("set", "seed"))
        case ast.ImportFrom(names=[ast.alias("*")]):
            return True
    return False


def _calls(node: ast.AST) -> list[ast.Call]:
    return [each for each in ast.walk(node) if isinstance(each, ast.Call)]


def _name_of(call: ast.Call) -> str:
    """`f` in `f()` and in `a.b.f()`."""
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def _views(node: ast.AST) -> Iterator[tuple[str, str]]:
    """("w", "p") for `w = p["w"].T`, `for w in p.values()` and `w = [p]`."""
    for each in ast.walk(node):
        if isinstance(each, ast.Assign):
            targets, value = each.targets, each.value
        elif isinstance(each, ast.For):
            targets, value = [each.target], each.iter
        else:
            continue
        views = [view for target in targets for view in _wholes(target)]
        twins = views if len(targets) > 1 else []  # as in `a = b = []`
        yield from ((view, whole) for view in views for whole in (*_wholes(value), *twins))


def _wholes(value: ast.AST) -> Iterator[str]:
    match value:
        case ast.Name(name):
            yield name
        case ast.Subscript(whole) | ast.Attribute(whole) | ast.Starred(whole):
            yield from _wholes(whole)
        case ast.List(parts) | ast.Tuple(parts) | ast.Dict(_, parts):
            yield from (name for part in parts for name in _wholes(part))
        case ast.Call(function, parts) if _name_of(value) in VIEWS:
            yield from (name for part in (function, *parts) for name in _wholes(part))

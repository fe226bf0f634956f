"""Nested dicts, lists and tuples of arrays, which is how weights and results are kept."""

from collections.abc import Callable, Iterator
from typing import Any


def leaves(tree: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield each leaf with the Python that reaches it, such as p["norm1"]["gamma"]."""
    if isinstance(tree, dict):
        for key, branch in tree.items():
            spelt = f'"{key}"' if isinstance(key, str) else repr(key)
            yield from leaves(branch, f"{path}[{spelt}]")
    elif isinstance(tree, (list, tuple)):
        for index, branch in enumerate(tree):
            yield from leaves(branch, f"{path}[{index}]")
    else:
        yield path, tree


def leaf_values(tree: Any) -> list[Any]:
    """The leaves alone, in the same order. Without their paths they come several times as fast."""
    if not isinstance(tree, (dict, list, tuple)):
        return [tree]
    found = []
    for branch in tree.values() if isinstance(tree, dict) else tree:
        if isinstance(branch, (dict, list, tuple)):
            found += leaf_values(branch)
        else:
            found.append(branch)
    return found


def map_leaves(function: Callable[..., Any], tree: Any, *others: Any) -> Any:
    """A tree of the same shape, from `function` of the matching leaves of each tree."""
    if isinstance(tree, dict):
        if not others:  # the usual case, which needs no list for each key
            return {key: map_leaves(function, branch) for key, branch in tree.items()}
        return {key: map_leaves(function, tree[key], *[o[key] for o in others]) for key in tree}
    if isinstance(tree, (list, tuple)):
        parts = [map_leaves(function, *branches) for branches in zip(tree, *others, strict=True)]
        if isinstance(tree, list):
            return parts
        return getattr(tree, "_make", tuple)(parts)  # a namedtuple keeps its names
    return function(tree, *others)


def copy_tree(tree: Any) -> Any:
    """New dicts and lists, which are safe to change, around the same leaves."""
    return map_leaves(lambda leaf: leaf, tree)


def at_path(tree: Any, path: str) -> Any:
    """What nested dicts have at a path such as "norm1.gamma"."""
    for key in path.split("."):
        tree = tree[key]
    return tree

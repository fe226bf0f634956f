"""Code that is only shown, taken from its own file."""

import inspect
import pkgutil

from markupsafe import Markup

from addnorm.lessons import sources
from addnorm.lessons.prose import template
from addnorm.lessons.sources import Script
from addnorm.lessons.syntax import AuthoringError, Block
from lessons_py.course.portable import reference_source
from lessons_py.course.registry import references


def reference(block: Block) -> Markup:
    if block.name not in references():
        close = sources.suggest(block.name, list(references()))
        raise AuthoringError(f"unknown function {block.name!r}{close}")
    return template("listing", title="From the reference", code=reference_source(block.name))


def read_along(block: Block) -> Markup:
    script = Script.read(sources.find("read-along", "read_alongs", block.name))
    return template(
        "listing", title="PyTorch, to read: it does not run in the page", code=script.code
    )


def source(block: Block) -> Markup:
    try:
        code = inspect.getsource(pkgutil.resolve_name(block.name))
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise AuthoringError(
            f"cannot show {block.name!r}: {error}. Name a module and a class or function in it, "
            "as in `::: source lessons_py.training.loop:train`"
        ) from error
    return template("listing", title="From the course's code", code=code.rstrip())

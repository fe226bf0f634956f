"""Restate the f-strings of Python 3.12 so that Python 3.11 reads them.

The page's Python lets a field hold any quotes, backslashes, comments and line breaks (PEP 701):

    f"{p["w"].shape} at {step:>3}"    becomes    "{} at {:>3}".format((p["w"].shape), (step))

Python 3.11 cannot even split such a string into tokens, so this reads the characters itself.
"""

import ast
import re

OPENING = r"""(?:(?<!\w)[rRbBuUfF]{1,2})?(?:\"\"\"|'''|"|')"""
NEXT_IN_CODE = re.compile(rf"(?P<string>{OPENING})|#.*|[=!<>]=|[][(){{}}!:=]")
NEXT_STRING = re.compile(rf"(?P<gap>(?:\s|\\\n|#.*\n)*)(?P<string>{OPENING})")


def for_older_python(source: str) -> str:
    """Every statement keeps its line. Source that no Python would read comes back as it is."""
    try:
        return _Reader(source).code()
    except (ValueError, RecursionError):
        return source


class _Reader:
    def __init__(self, source: str) -> None:
        self.source, self.at = source, 0

    def code(self, in_field: bool = False) -> str:
        """Up to the end of the source, or of a field's expression."""
        text, depth = "", 0
        while found := NEXT_IN_CODE.search(self.source, self.at):
            text += self.source[self.at : found.start()]
            self.at = found.start()
            if found["string"]:
                text += self.strings(found["string"], in_field or depth > 0)
                continue
            if in_field and not depth and found[0] in ("}", "!", ":", "="):
                return text
            depth += (found[0] in ("(", "[", "{")) - (found[0] in (")", "]", "}"))
            text += self.take(len(found[0]))
        if in_field:
            raise ValueError("a field is never closed")
        return text + self.source[self.at :]

    def strings(self, opening: str, in_brackets: bool) -> str:
        """Strings that stand side by side are one string, so they share one call of format."""
        start, arguments = self.at, list[str]()
        template = self.string(opening, arguments)
        while found := NEXT_STRING.match(self.source, self.at):
            if not in_brackets and re.search(r"(?<!\\)\n", found["gap"]):
                break
            template += self.take(len(found["gap"])) + self.string(found["string"], arguments)
        written = self.source[start : self.at]
        if not arguments or _parses(written):
            return written
        return f"{template}.format({', '.join(arguments)})"

    def string(self, opening: str, arguments: list[str]) -> str:
        prefix = self.take(len(opening)).rstrip("\"'").lower()
        quote = opening[len(prefix) :]
        text = prefix.replace("f", "") + quote
        while not self.sees(quote):
            if self.sees("\n") and len(quote) == 1:
                raise ValueError("a string is never closed")
            if self.sees("\\N{") and "r" not in prefix:
                text += self.take(self.source.index("}", self.at) + 1 - self.at)
            elif self.sees("\\") and not self.sees("\\{", "\\}"):
                text += self.take(2)
            elif not self.sees("{", "}"):
                text += self.take(1)
            elif "f" not in prefix:
                text += self.take(1) * 2
            elif self.sees("{{", "}}"):
                text += self.take(2)
            else:
                text += self.field(arguments)
        return text + self.take(len(quote))

    def field(self, arguments: list[str]) -> str:
        if self.take(1) != "{":
            raise ValueError("a brace closes nothing")
        start, expression = self.at, self.code(in_field=True)
        if not expression.strip():
            raise ValueError("a field is empty")
        text = "{"
        if self.sees("="):  # {x=} shows its own text, and then repr(x)
            self.take(1)
            while self.sees(" "):
                self.take(1)
            arguments.append(repr(self.source[start : self.at]))
            text = "{}{!r" if self.sees("}") else "{}{"
        arguments.append(f"({expression})")
        if self.sees("!"):
            text += self.take(2)
            while self.sees(" "):
                self.take(1)
        while not self.sees("}"):
            text += self.field(arguments) if self.sees("{") else self.take(1)
        return text + self.take(1)

    def sees(self, *texts: str) -> bool:
        return self.source.startswith(texts, self.at)

    def take(self, count: int) -> str:
        self.at += count
        if self.at > len(self.source):
            raise ValueError("a string is never closed")
        return self.source[self.at - count : self.at]


def _parses(strings: str) -> bool:
    try:
        ast.parse(f"({strings})")
    except SyntaxError:
        return False
    return True

"""The lines of Python's definitions, read from the indentation at a tenth of the cost of parsing.

This never shows that code changed or is gone. It spares parsing where a definition is plainly
there, and the parser decides every other case.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moorline.code.imports.python import COMMENT_OR_STRING

_ROUND = str.maketrans("[]{}", "()()")
_HEADER = re.compile(r"(?:async[\s\\]+)?(def|class)[\s\\]+(\w+)")
_VARIABLE = re.compile(r"(?!(?:else|try|except|finally|lambda)\b)(\w+) *[=:](?!=)")
_TARGET = re.compile(r"\b(\w++)[\s\\]*+(?:[,):=]|[-+*/%&|^@<>]++=)|\btype\s+(\w+)")
_FORMATTED = re.compile(r"(?i)\b(?:[ft]r?|r[ft])\Z")
_IN_FIELD = r"""[^{}'"]|'[^'"\n]*'|"[^'"\n]*\""""
_CLOSED_BRACES = re.compile(rf"\{{\{{|\{{(?:{_IN_FIELD}|\{{(?:{_IN_FIELD})*+\}})*+\}}")
"""An escaped brace, or a field of an f-string in which every quote and brace is closed."""


class _UnclearStringError(Exception):
    """Only a parser can tell where a string ends."""


class _Block(NamedTuple):
    prefix: str
    indent: int
    start: int
    is_function: bool


def extents(source: str) -> dict[str, tuple[int, int]]:
    """The first and last line of each name's definitions, with their decorators.

    A name is left out if it may be assigned to in another way than `name = …`, and every name is if
    a bracket is unmatched, or if the end of a string or the width of an indentation is in doubt.
    """
    spans: dict[str, tuple[int, int]] = {}
    doubtful: set[str] = set()
    blocks = [_Block("", -1, 0, False)]
    decorated = end = 0
    for first, last, indented in _statements(source):
        text = indented.lstrip(" \t")
        if text[:1].isspace() or text[:1] == "\\":
            break  # After a form feed or a backslash, the indentation is counted anew.
        indent = len(indented) - len(text)  # Python refuses tabs where their width would matter.
        while blocks[-1].indent >= indent:
            prefix, _, start, _ = blocks.pop()
            spans[prefix[:-1]] = spans.get(prefix[:-1], (start,))[0], end
        if not text:
            return {name: lines for name, lines in spans.items() if name not in doubtful}
        if header := _HEADER.match(text):
            prefix = f"{blocks[-1].prefix}{header[2]}."
            blocks.append(_Block(prefix, indent, decorated or first, header[1] == "def"))
        decorated, end = (decorated or first) if text[0] == "@" else 0, last
        prefix, _, _, is_function = blocks[-1]
        variable = None if is_function else _VARIABLE.match(text)
        if variable:
            spans[prefix + variable[1]] = spans.get(prefix + variable[1], (first,))[0], last
        # The parser gives no name to a function's local variable, unless it holds a function.
        if not is_function or "lambda" in text:
            rest = text[variable.end() if variable else 0 : max(map(text.rfind, "=:")) + 1]
            doubtful.update(prefix + "".join(target) for target in _TARGET.findall(rest))
    return {}


def _statements(source: str) -> Iterator[tuple[int, int, str]]:
    """The lines and the text of each statement, and an empty one if the file ends cleanly."""
    try:
        code = re.sub(COMMENT_OR_STRING, _hollow, source, flags=re.S)
    except _UnclearStringError:
        return
    lines = code.translate(_ROUND).split("\n")
    depth = first = 0
    for number, line in enumerate(lines, 1):
        if first or line.strip():
            first = first or number
            depth += line.count("(") - line.count(")")
            if depth == 0 and line[-1:] != "\\":
                yield first, number, " ".join(lines[first - 1 : number])
                first = 0
    if not first:
        yield 0, 0, ""


def _hollow(found: re.Match[str]) -> str:
    """Nothing for a comment. For a string, empty brackets around its line breaks."""
    if found[0][0] == "#":
        return ""
    if not _is_whole(found):
        raise _UnclearStringError
    return "(" + "\n" * found[0].count("\n") + ")"


def _is_whole(string: re.Match[str]) -> bool:
    """Whether a string is closed. Since Python 3.12, a quote within `{…}` closes no f-string."""
    text, at = string[0], string.start()
    quote = text[:3] if text[:3] in ("'''", '"""') else text[0]
    if not text[len(quote) :].endswith(quote):
        return False
    if "{" not in text or not _FORMATTED.search(string.string[max(at - 3, 0) : at]):
        return True
    return "{" not in _CLOSED_BRACES.sub("", text)

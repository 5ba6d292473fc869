"""Finds the places in source files that a log names, as its own machine wrote them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from moorline.code.languages.table import SOURCE_EXTENSIONS

_PLACE = r'\.([a-z]{1,6})(?:\\?", line |(?:\?[\w=&.-]*)?:\[?|\((?=\d+,\d+\)))(\d{1,9})'
_LONGEST_PATH = 400
_JVM = r"\bat (?:\S*/)?((?:[\w$]+\.)*)[\w$]+\.([\w$<>-]+) ?\(([\w$-]+\.\w+)$"
_NODE = r"\bat (?:async |new )?(?:\S*\.)?([\w$]+)(?: \[as \w+\])? \("
_GO = r"\.(?!func\d)(\w+)(?:\[\.\.\.\])?(?:\.func[\d.]+)?\([^()]*\)\r?$"
"""Go writes a frame's function on the line above its place."""
_STACK = r'File "|\bat |❯ |\t'


class Written(NamedTuple):
    """One place, as a log has it."""

    path: str
    """With `/` between its folders. If it may have a space in it, this is only its end."""
    before: str
    """The whole line up to the end of the path."""
    line: int
    function: str
    package: str | None
    """For a JVM frame, which has a package and a file's name in place of a path."""
    is_frame: bool
    """True in a stack trace, and false in something like a compiler's message."""


def places_in(text: str) -> Iterator[Written]:
    """Each place in some lines of a log, except those of warnings."""
    for found in re.finditer(_PLACE, text):
        if found[1] in SOURCE_EXTENSIONS:
            lead = text[max(found.start() - _LONGEST_PATH, 0) : found.end(1)]
            above, _, before = lead.rpartition("\n")
            after = text[found.end() : found.end() + 80].partition("\n")[0]
            if place := _written(before, int(found[2]), after):
                named = found[1] == "go" and before[0] in " \t" and re.search(_GO, above[-200:])
                yield place._replace(function=named[1]) if named else place


@lru_cache(maxsize=4096)
def _written(before: str, line: int, after: str) -> Written | None:
    if before.endswith((".java", ".kt", ".scala", ".groovy")) and (jvm := re.search(_JVM, before)):
        return Written(jvm[3], jvm[3], line, jvm[2], jvm[1].rstrip("."), True)
    if re.match(r"[:\d,)]* ?(?:\w*Warning|warning|note)\b", after):
        return None
    before = before.replace("\\\\", "/").replace("\\", "/")
    if "file://" in before:
        from urllib.parse import unquote

        before = unquote(before)
    path = re.split(r"""[\s"'=]""", before)[-1]
    path = path[1:] if path[0] in "([" and path.count(path[0]) > path.count(")") else path
    python = re.match(r"[,:] in ([\w<>]+)", after)
    named = python or re.search(_NODE, before)
    is_frame = python or re.search(_STACK, before) or re.match(r" \+0x|: \w*(?:Error)?$", after)
    return Written(path, before, line, named[1] if named else "", None, bool(is_frame))

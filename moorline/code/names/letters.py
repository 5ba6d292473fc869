"""The short flags of a program, such as `-p`, each with the long flag that it stands for."""

import re
from collections.abc import Iterator
from itertools import pairwise

from moorline.code.names.records import Symbol

_BESIDE = r"""["'`]-(\w)(?:["'`]\s*,\s*["'`]|[,|]? )LONG\b|LONG["'`]\s*,\s*["'`]-(\w)["'`]"""
"""`"-p", "--port"` in either order, and commander's `"-p, --port"`."""
_IN_GO = r"""P\([^"]*"WORD",\s*"(\w)\""""
_BY_A_KEY = (
    r"""\b(?:[sS]hort(?:Flag)?|alias)\s*[=:(]\s*["'](\w)["']|Aliases: *\[\]string\{"(\w)\""""
)
_LONGEST_DECLARATION = 6
"""In lines."""


def letter_symbols(code: str, flags: list[Symbol]) -> Iterator[Symbol]:
    """One symbol for each of some flags that has a short form. Its value is the long one."""
    lines = code.split("\n") if flags else []
    starts = sorted({flag.line for flag in flags})
    ends = dict(pairwise(starts))
    for flag in flags:
        end = min(ends.get(flag.line, len(lines) + 1), flag.line + _LONGEST_DECLARATION)
        if letter := _letter_in("\n".join(lines[flag.line - 1 : end - 1]), flag.name):
            yield flag._replace(kind="letter", name="-" + letter, value=flag.name)


def _letter_in(declaration: str, flag: str) -> str:
    # A pattern with the flag in it would have to be compiled for each of hundreds of flags.
    text = declaration.replace(flag, "LONG").replace(f'"{flag[2:]}"', '"WORD"')
    if found := re.search(f"{_BESIDE}|{_IN_GO}|{_BY_A_KEY}", text):
        return found[found.lastindex or 0]
    # Clap takes the first letter of the field.
    field = re.match(r"\s*#\[\w+\([^\]]*?\bshort\s*[,)][^\]]*\]\s*(?:pub\S* +)?(\w)\w*:", text)
    return field[1] if field else ""

"""The short flags of a program, such as `-p`, each with the long flag that it stands for."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from moorline.code.names.records import Symbol

_SPELLINGS = (
    # `"-p", "--port"` in either order, commander's `"-p, --port"`, and clap's `arg!(-p --port)`.
    r"""["'`(]-(\w)(?:["'`]\s*,\s*["'`]|[,|]? )LONG\b|LONG["'`]\s*,\s*["'`]-(\w)["'`]""",
    # Cobra's `IntP("port", "p"` and cleo's `option("port", "p"`.
    r"""(?:P\([^"]*|option\(\s*)"WORD",\s*"(\w)\"""",
    r"""\b(?:[sS]hort(?:Flag)?|alias)\s*[=:(]\s*["'](\w)["']|Aliases: *\[\]string\{"(\w)\"""",
    # Clap takes the first letter of the field.
    r"\A\s*#\[\w+\([^\]]*?\bshort\s*[,)][^\]]*\]\s*(?:#\[.*\s*)*(?:pub\S* +)?(\w)\w*:",
)
_CHAINED = r"\s*\.(?!args?\()"
_HELP = r'(?<=help = )"(?:[^"\\]|\\[\s\S])*"'
_MOST_LINES, _LONGEST_ATTRIBUTE = 8, 80
_LONGEST_LINE = 300


def letter_symbols(code: str, flags: list[Symbol]) -> Iterator[Symbol]:
    """One symbol for each of some flags that has a short form. Its value is the long one."""
    lines = [line[:_LONGEST_LINE] for line in code.split("\n")] if flags else []
    following = dict(pairwise(sorted({flag.line for flag in flags})))
    for flag in flags:
        declaration = _declaration(lines, flag.line - 1, following.get(flag.line, len(lines) + 1))
        # A pattern with the flag in it would have to be compiled for each of hundreds of flags.
        text = declaration.replace(flag.name, "LONG").replace(f'"{flag.name[2:]}"', '"WORD"')
        if found := re.search("|".join(_SPELLINGS), text):
            letter = found[found.lastindex or 0]
            yield flag._replace(kind="letter", name="-" + letter, value=flag.name)


def _declaration(lines: list[str], at: int, next_flag: int) -> str:
    """A flag's lines. In a chain of calls, `.short('p')` may stand above `.long("port")`."""
    if lines[at].lstrip().startswith("#["):  # A long text of help may part it from its field.
        whole = "\n".join(lines[at : min(next_flag - 1, at + _LONGEST_ATTRIBUTE)])
        return "\n".join(re.sub(_HELP, '""', whole).split("\n")[: 2 * _MOST_LINES])
    below = lines[at : min(next_flag - 1, at + _MOST_LINES)]
    if not lines[at].lstrip().startswith(".long("):
        return "\n".join(below)
    above = reversed(lines[max(0, at - _MOST_LINES) : at])
    chains = (takewhile(lambda line: re.match(_CHAINED, line), side) for side in (above, below))
    return "\n".join(line for chain in chains for line in chain)

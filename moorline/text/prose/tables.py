"""The cell of a table's row that stands in the column "Default", in any markup."""

import re
from itertools import takewhile

from moorline.text.strings import indentation

_HEADER = r"(?i)\W*defaults?(?: values?)?\W*"
_BAR = r"(?<!\\)\|"
_RULE = r"\s*=+(?: +=+)+\s*"
_ROW_OF_A_LIST = r"\s*\* +- "


def is_row(lines: list[str], at: int) -> bool:
    """Whether a line is part of a table with bars, which need not stand at its ends."""
    table = list(takewhile(_has_bars, reversed(lines[:at]))) if _has_bars(lines[at]) else []
    return any(re.fullmatch(r"[\s|:+=-]+", line) for line in table)


def default_cell(lines: list[str], at: int) -> tuple[int, str] | None:
    """The index of its line and its text, for the row at some line. None if there is no column."""
    header, row = _with_bars(lines, at) or _ruled(lines, at) or _listed(lines, at) or ([], [])
    cells = zip(header, row, strict=False)
    return next((cell for (_, title), cell in cells if re.fullmatch(_HEADER, title)), None)


_Cells = list[tuple[int, str]]


def _has_bars(line: str) -> bool:
    return "|" in line or bool(re.match(r"\s*\+[-=]", line))


def _with_bars(lines: list[str], at: int) -> tuple[_Cells, _Cells] | None:
    """Markdown's tables, and the grids of reStructuredText."""
    if not is_row(lines, at):
        return None
    above = takewhile(lambda n: _has_bars(lines[n]), range(at, -1, -1))
    first = min(n for n in above if "|" in lines[n])
    header, row = (
        [(n, cell) for cell in re.split(_BAR, lines[n].strip().removeprefix("|"))]
        for n in (first, at)
    )
    return header, row


def _ruled(lines: list[str], at: int) -> tuple[_Cells, _Cells] | None:
    """A simple table of reStructuredText, whose columns are drawn with `=`."""
    rule = next((n for n in range(at, 0, -1) if re.fullmatch(_RULE, lines[n])), 0)
    if not (rule and lines[rule - 1].strip() and lines[rule + 1].strip()):
        return None
    starts = [found.start() for found in re.finditer("=+", lines[rule])]
    columns = list(map(slice, starts, [*starts[1:], None]))
    header, row = ([(n, lines[n][column]) for column in columns] for n in (rule - 1, at))
    return header, row


def _listed(lines: list[str], at: int) -> tuple[_Cells, _Cells] | None:
    """A `list-table` of reStructuredText."""
    if not re.match(_ROW_OF_A_LIST, lines[at]):
        return None
    margin = indentation(lines[at])
    above = takewhile(lambda n: not lines[n][:margin].strip(), range(at, -1, -1))
    first = min(n for n in above if re.match(_ROW_OF_A_LIST, lines[n]))

    def cells(start: int) -> _Cells:
        below = takewhile(
            lambda n: not lines[n][: margin + 1].strip(), range(start + 1, len(lines))
        )
        opening = (n for n in (start, *below) if lines[n][margin + 2 : margin + 3] == "-")
        return [(n, lines[n][margin + 3 :]) for n in opening]

    return cells(first), cells(at)

"""The cell of a table's row that stands in the column "Default", in any markup."""

import re
from itertools import groupby, takewhile

from moorline.text.strings import indentation

_HEADER = r"(?i)\W*defaults?\b"
_CELL = r"((?:`[^`]*`|\\.|[^|])*+)\|"
_RULE = r"\s*=+(?: +=+)+\s*"
_ROW_OF_A_LIST = r"\s*\* +- "


_Cells = list[tuple[int, str]]


def headers_of(lines: list[str]) -> dict[int, int]:
    """For each row of a table with bars, the index of the table's first row."""
    headers: dict[int, int] = {}
    for is_table, group in groupby(range(len(lines)), lambda at: _has_bars(lines[at])):
        run = list(group) if is_table else []
        rules = {at for at in run if re.fullmatch(r"[\s|:+=-]+", lines[at])}
        rows = [at for at in run if at not in rules] if rules else []
        headers |= dict.fromkeys(rows[1:], min(rows, default=0))
    return headers


def default_cell(lines: list[str], at: int, header: int | None) -> tuple[int, str] | None:
    """The index of its line and its text, for the row at some line. None if there is no value.

    `header` is what `headers_of` gives for that line.
    """
    if header is None:
        titles, row = _ruled(lines, at) or _listed(lines, at) or ([], [])
    else:
        titles, row = _between_bars(lines, header), _between_bars(lines, at)
    cells = zip(titles, row, strict=False)
    found = (cell for (_, title), cell in cells if re.match(_HEADER, title))
    return next((cell for cell in found if cell[1].strip(" -—–\\")), None)


def _has_bars(line: str) -> bool:
    return "|" in line or bool(re.match(r"\s*\+[-=]", line))


def _between_bars(lines: list[str], at: int) -> _Cells:
    """A row of Markdown, or of a grid of reStructuredText. The bars at its ends are optional."""
    return [(at, cell) for cell in re.findall(_CELL, lines[at].strip().removeprefix("|") + "|")]


def _ruled(lines: list[str], at: int) -> tuple[_Cells, _Cells] | None:
    """A simple table of reStructuredText, whose columns are drawn with `=`."""
    rule = next(
        (n for n in range(at, 0, -1) if lines[n][-1:] == "=" and re.fullmatch(_RULE, lines[n])), 0
    )
    if not (0 < rule < at and lines[rule - 1].strip() and lines[rule + 1].strip()):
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

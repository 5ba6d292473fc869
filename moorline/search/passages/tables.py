"""The header of a table, for the rows that are cut off from it."""

import re

_PIPE_RULE = r"(?=.*\|)(?=.*-)[\s>|:-]+"
"""The line below a header in Markdown."""
_GRID_BORDER, _GRID_RULE = r"\s*\+-[-+]*\+\s*", r"\s*\+=[=+]*\+\s*"
"""The lines above and below a header in reStructuredText."""
_GRID_LINE = r"\s*\+(?:[-=]+| +)\+"
"""Any line between rows, even where a cell reaches across it."""
_LONGEST = 1000
"""A longer header would crowd out the rows that it explains."""


def headers(lines: list[str]) -> list[str]:
    """For each line, the header of the table in whose body it stands, or ""."""
    found, header, top = [], "", 0
    for at, line in enumerate(lines):
        is_border = bool(re.fullmatch(_GRID_BORDER, line))
        if not ("|" in line or re.match(_GRID_LINE, line)):
            header, top = "", at + 1
        found.append(header if len(header) <= _LONGEST else "")
        if header:
            continue  # A row of dashes in the body stands for empty cells.
        if is_border:
            top = at
        elif re.fullmatch(_GRID_RULE, line):
            header = "\n".join(lines[top : at + 1])
        elif at and "|" in lines[at - 1] and re.fullmatch(_PIPE_RULE, line):
            header = "\n".join(lines[at - 1 : at + 1])
    return found

"""What every converter returns, and the Markdown that they all write."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from moorline.core.errors import MoorlineError
from moorline.text.decoding import MAX_FILE_BYTES
from moorline.text.strings import one_line

TOO_LONG = "its text is over the limit of 4 MiB for a page. Split the document."
_MARKUP = (
    r"<(?=[A-Za-z/!?]|\Z)"  # In a web page, the text may go on in the next element.
    r"|(?<=\[)\[|(?<=\])\(|&(?=#?\w+;)"
    r"|\\(?=[!-/:-@\[-`{-~]|$)|`|(?<=%)%|(?<=\S)[*~]|[*~](?!\s)"
)
_UNDERSCORES = r"(?<!\w)_++|(?<!_)_++(?!\w)"
"""Inside a word, as in `max_heat`, they are never emphasis."""
_BLOCK_MARK = r"(?m)^( {0,3})(?=#+(?!\S)|>|\[[^\[\]\n]+\]:)"


class Refused(MoorlineError):
    """One document cannot be taken in. The message says why, and what to do."""


class Converted(NamedTuple):
    """A document as Markdown. It has not been redacted yet."""

    markdown: str
    title: str = ""
    unshown: str = ""
    """Text that the file holds beside its content, such as comments, to be scanned for secrets."""
    notes: tuple[str, ...] = ()
    """What the user should know was left out or guessed."""
    meta: Mapping[str, Any] = {}
    """Front matter that the document brings with it."""


def as_prose(text: str) -> str:
    """Plain text as Markdown in which nothing becomes HTML, a link, a heading, code or emphasis."""
    text = re.sub(_MARKUP, r"\\\g<0>", text.replace("\v", "\n"), flags=re.MULTILINE)
    if "_" in text:
        text = re.sub(_UNDERSCORES, lambda run: r"\_" * len(run[0]), text)
    return re.sub(_BLOCK_MARK, r"\1\\", text)


def heading(text: str, level: int = 2) -> str:
    """A Markdown heading."""
    return f"{'#' * level} {as_prose(one_line(text))}"


def table(rows: Iterable[Iterable[str | None]]) -> str:
    """Rows of plain text as a Markdown table, without its empty rows and columns."""
    filled, size = [], 0
    for row in rows:
        cells = {at: _cell(cell) for at, cell in enumerate(row) if cell and not cell.isspace()}
        if cells:
            filled.append(cells)
            size += sum(map(len, cells.values())) + 3 * len(cells)
        if size > MAX_FILE_BYTES:
            raise Refused(TOO_LONG)
    columns = sorted({at for cells in filled for at in cells})
    if 3 * len(columns) * len(filled) > MAX_FILE_BYTES:
        raise Refused(TOO_LONG)
    captions: list[str] = []  # People put a title in the rows above the header.
    while len(columns) > 2 and len(filled) > 1 and len(filled[0]) == 1:
        captions += filled.pop(0).values()
    lines = [[cells.get(at, "") for at in columns] for cells in filled]
    lines[1:1] = [["---"] * len(columns)] if lines else []
    return blocks([*captions, "\n".join(f"| {' | '.join(line)} |" for line in lines)])


def blocks(parts: Iterable[str]) -> str:
    """Paragraphs, headings and tables, with an empty line between them."""
    return "\n\n".join(part for part in parts if part.strip())


def _cell(text: str) -> str:
    return as_prose(one_line(text)).replace("|", "\\|")

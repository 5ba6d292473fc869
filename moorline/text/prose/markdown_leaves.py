"""The blocks of Markdown that hold text: headings, paragraphs, rows, code and HTML.

Most blocks of a page stand at its margin and can mean only one thing. A pattern reads those,
several times more quickly than the parser, which is given what lies between them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from moorline.text.markdown import CLOSED_FENCE, block_tokens, line_range, parse_stretch

if TYPE_CHECKING:
    from markdown_it.token import Token

_PROSE_LINE = r"(?:[^\W\d_]|`(?!``)|\*\*\w|\[[^\]\\\n]*+\]\().*+"
_ROW = r"\|[^\n\\]+\|"
_PLAIN = re.compile(
    r"(?P<marks>#{1,6}) ++(?P<heading>[^\s|][^\n|]*+)(?<![\s#])(?=\n|\Z)"
    rf"|{CLOSED_FENCE}"
    rf"|(?:(?P<paragraph>{_PROSE_LINE}(?:\n{_PROSE_LINE})*+)(?<!\s)"
    rf"|(?P<table>{_ROW}\n\|(?: *+:?-++:? *+\|)++(?:\n{_ROW})*+))(?=\n\n|\n?\Z)"
)
_LITERAL_KINDS = {"html_block": "html", "fence": "fence", "code_block": "indented"}


class Leaf(NamedTuple):
    """One block. `line` is the index of its first line."""

    kind: str
    """`heading`, `inner heading` (in a list or a quotation), `paragraph`, `item` (a paragraph that
    opens a list item), `row`, `html`, `fence` or `indented`."""
    line: int
    text: str
    level: int = 0
    info: str = ""
    """What follows a fence's opening, or the last cell of a row."""


def leaves(text: str) -> Iterator[Leaf]:
    """The leaves of a text without front matter, in order."""
    if "\r" in text or "[^" in text:  # `block_tokens` has its own reading of these.
        yield from parsed_leaves(block_tokens(text), 0)
        return
    at = line = 0
    while at < len(text):
        if text[at] == "\n":
            at, line = at + 1, line + 1
            continue
        plain = _PLAIN.match(text, at)
        if plain and (found := _plain_leaves(plain, line)):
            end = plain.end()
            yield from found
        else:
            tokens, end = parse_stretch(text, at, at)
            yield from parsed_leaves(tokens, line)
        at, line = end, line + text.count("\n", at, end)


def _plain_leaves(found: re.Match[str], line: int) -> list[Leaf]:
    """Nothing for a table that is uneven or has unusual spaces."""
    if found["paragraph"]:
        return [Leaf("paragraph", line, found["paragraph"])]
    if found["heading"]:
        return [Leaf("heading", line, found["heading"], len(found["marks"]))]
    if found["fence"]:
        return [Leaf("fence", line, found["code"], info=found["info"])]
    lines = found["table"].split("\n")
    if len({row.count("|") for row in lines}) > 1 or not "".join(lines).isprintable():
        return []
    rows = ((at, row[1:-1].split("|")) for at, row in enumerate(lines, line) if at != line + 1)
    return [_row(at, list(map(str.strip, cells))) for at, cells in rows]


def parsed_leaves(tokens: list[Token], first: int) -> Iterator[Leaf]:
    """The leaves among the parser's tokens for some lines, of which `first` is the first."""
    for at, token in enumerate(tokens):
        if token.type == "inline":
            opener, line = tokens[at - 1], first + line_range(token)[0]
            if opener.type == "heading_open":
                kind = "inner heading" if opener.level else "heading"
                yield Leaf(kind, line, token.content, int(opener.tag[1]))
            elif opener.type not in ("td_open", "th_open"):
                is_item = at > 1 and tokens[at - 2].type == "list_item_open"
                yield Leaf("item" if is_item else "paragraph", line, token.content)
        elif token.type == "tr_open":
            end = next(n for n in range(at, len(tokens)) if tokens[n].type == "tr_close")
            cells = [cell.content for cell in tokens[at:end] if cell.type == "inline"]
            yield _row(first + line_range(token)[0], cells)
        elif token.type in _LITERAL_KINDS:
            kind = _LITERAL_KINDS[token.type]
            yield Leaf(kind, first + line_range(token)[0], token.content, info=token.info)


def _row(line: int, cells: list[str]) -> Leaf:
    return Leaf("row", line, " | ".join(cells), info=cells[-1])

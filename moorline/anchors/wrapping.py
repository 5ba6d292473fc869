"""Recognises pinned lines of a page after their paragraphs were wrapped anew.

The new lines break elsewhere, so the whole paragraphs are compared. A word that is put beside the
pinned ones, such as "never", is then still a change.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from moorline.code.files import Source
from moorline.code.languages.table import document_format
from moorline.code.outline import text_fingerprint
from moorline.text.frontmatter import blank_frontmatter
from moorline.text.markdown import block_tokens, line_range
from moorline.text.source import end_of_indented
from moorline.text.strings import indentation

_NEAR_COPY = 85
_KEEPS_ITS_LINES = r"(?m)(?:  |\\)\n|^[ \t>]*(?:```|~~~|:::|!!!|===|\$\$|\{[{%]|\[!|export )"
"""A hard break, or the markup of a site generator that CommonMark takes for a paragraph."""


class _Unit(NamedTuple):
    """A paragraph on one line, or any other line as it is written."""

    start: int
    end: int
    text: str


def paragraph_key(source: Source, start: int, end: int) -> str:
    """The number and hash of the paragraphs that some lines touch, or "" in another format."""
    held = [unit for unit in _units(source) if unit.start <= end and start <= unit.end]
    return _key(held) if held else ""


def paragraphs_with(source: Source, key: str, start: int, end: int) -> tuple[int, int] | None:
    """The lines of the paragraphs that have a key and touch these lines, unless they are a copy."""
    units, size = _units(source), int(key.partition(":")[0])
    for at in range(len(units) - size + 1) if size else ():
        run = units[at : at + size]
        if run[0].start <= end and start <= run[-1].end and _key(run) == key:
            is_copy = _has_like(run, [*units[:at], *units[at + size :]])
            return None if is_copy else (run[0].start, run[-1].end)
    return None


def _key(units: list[_Unit]) -> str:
    return f"{len(units)}:{text_fingerprint([unit.text for unit in units])}"


def _has_like(run: list[_Unit], others: list[_Unit]) -> bool:
    """Whether another paragraph may be the pinned one, edited."""
    from rapidfuzz import fuzz

    longest = max((unit.text for unit in run), key=len)
    return any(fuzz.ratio(longest, other.text, score_cutoff=_NEAR_COPY) for other in others)


def _units(source: Source) -> list[_Unit]:
    """There are none in a file of another format, in which any line break may have a meaning."""
    is_markdown = document_format(source.path) == "markdown"
    if not (is_markdown or source.path.lower().endswith((".rst", ".rest"))):
        return []
    return _units_in("\n".join(source.lines), is_markdown)


@lru_cache(8)  # Each anchor in a page asks.
def _units_in(text: str, is_markdown: bool) -> list[_Unit]:
    lines, units = text.split("\n"), list[_Unit]()
    ends = dict(_markdown_paragraphs(text) if is_markdown else _rst_paragraphs(text))
    for number, line in enumerate(lines, 1):
        if line.strip() and not (units and number <= units[-1].end):
            joined = number in ends and _on_one_line(lines[number - 1 : ends[number]], is_markdown)
            units.append(_Unit(number, ends[number] if joined else number, joined or line))
    return units


def _on_one_line(lines: list[str], is_markdown: bool) -> str:
    """A paragraph without its wrapping, or "" if its line breaks may have a meaning."""
    quotes = len(re.findall(">", re.split(r"[^\s>*+\d.)-]", lines[0])[0])) if is_markdown else 0
    rest = [line.replace(">", " ", quotes) for line in lines[1:]]
    if len(set(map(indentation, rest))) > 1 or re.search(_KEEPS_ITS_LINES, "\n".join(lines)):
        return ""
    # The first line keeps its margin, which says what the paragraph is in.
    return re.sub(r"(?<=[.!?]) +", " ", " ".join([lines[0].rstrip(), *map(str.strip, rest)]))


def _markdown_paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """The first and the last line of each paragraph."""
    tokens = block_tokens(blank_frontmatter(text))
    ranges = (line_range(token) for token in tokens if token.type == "paragraph_open")
    return ((start + 1, end) for start, end in ranges)


def _rst_paragraphs(text: str) -> Iterator[tuple[int, int]]:
    from moorline.text.prose.rst_blocks import rst_blocks

    blocks, lines = rst_blocks(text), text.split("\n")
    tables = (block.line for block in blocks if block.language == "csv-table")
    rows = {row for line in tables for row in range(line, end_of_indented(lines, line - 1) + 1)}
    prose = (b for b in blocks if b.kind in ("text", "item") and b.line not in rows)
    return ((block.line, block.line + block.text.count("\n")) for block in prose)

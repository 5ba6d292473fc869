"""Recognises pinned lines of a page after their paragraphs were wrapped anew.

The new lines break elsewhere, so the whole paragraphs are compared. A word that is put beside the
pinned ones, such as "never", is then still a change.
"""

from collections.abc import Iterator
from typing import NamedTuple

from moorline.code.files import Source
from moorline.code.languages.table import document_format
from moorline.code.outline import text_fingerprint
from moorline.text.frontmatter import blank_frontmatter
from moorline.text.markdown import block_tokens, line_range

_NEAR_COPY = 85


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
    if not (_is_markdown(source) or source.path.lower().endswith((".rst", ".rest"))):
        return []
    ends, units = dict(_paragraphs(source)), list[_Unit]()
    for number, line in enumerate(source.lines, 1):
        if not line.strip() or (units and number <= units[-1].end):
            continue
        if number in ends:
            rest = (more.lstrip(" \t>") for more in source.lines[number : ends[number]])
            margin = line[: len(line) - len(line.lstrip())]  # It says what the paragraph is in.
            line = margin + " ".join(" ".join([line, *rest]).split())
        units.append(_Unit(number, ends.get(number, number), line))
    return units


def _is_markdown(source: Source) -> bool:
    return document_format(source.path) == "markdown"


def _paragraphs(source: Source) -> Iterator[tuple[int, int]]:
    """The first and the last line of each paragraph."""
    text = "\n".join(source.lines)
    if _is_markdown(source):
        tokens = block_tokens(blank_frontmatter(text))
        ranges = (line_range(token) for token in tokens if token.type == "paragraph_open")
        return ((start + 1, end) for start, end in ranges)
    from moorline.text.prose.rst_blocks import rst_blocks

    blocks = (block for block in rst_blocks(text) if block.kind in ("text", "item"))
    return ((block.line, block.line + block.text.count("\n")) for block in blocks)

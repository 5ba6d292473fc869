"""The part of `code.essence` that runs in the parsing worker.

The details are cut out of the text, which is then parsed again. So `x: int = 1` and `x = 1` get the
same tree, and formatting counts as little as it does for drift.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from moorline.code.languages.table import grammar_for
from moorline.code.syntax.annotations import Span, unread_annotations
from moorline.code.syntax.messages import is_message, is_text, shown_values
from moorline.code.syntax.stream import Stream, digest
from moorline.code.syntax.walker import Walker, span
from moorline.text.source import encode, line_offsets

if TYPE_CHECKING:
    from ast_grep_py import SgNode

Lines = list[tuple[int, int]]

VERSION = r"(?<![\w.])v?(\d{1,9})\.(\d{1,9})((?:\.\d{1,9})*)[\w.+-]*"
VERSION_NAME = r"(?i:_*(?:(?:app|lib|pkg|package|project|release|sdk|cli)_?)?version_*)"
_BODIES = (
    "block",
    "body",
    "declaration_list",
    "statement_list",
    "statements",
    "compound_statement",
)


class _Cut(NamedTuple):
    start: int
    end: int
    replacement: str = ""
    version: str = ""


def without_details(
    root: SgNode, language: str, source: str, anchors: list[Lines], quotes: list[str]
) -> list[tuple[str, tuple[str, ...]] | None]:
    """For each anchor's lines, the fields of an `Essence`, or None after a syntax error."""
    offsets = line_offsets(source.split("\n"))
    last = len(offsets) - 1
    spans = [[(offsets[min(a - 1, last)], offsets[min(b, last)]) for a, b in ls] for ls in anchors]
    hull = min(s[0] for each in spans for s in each), max(s[1] for each in spans for s in each)
    found = _cuts(root, language, source, hull)
    cuts = _outermost(c for c in found if not any(q in source[c.start : c.end] for q in quotes))
    if cuts:
        from ast_grep_py import SgRoot

        source = _applied(source, cuts)
        root = SgRoot(source, language).root()

    def essence(parts: list[Span]) -> tuple[str, tuple[str, ...]] | None:
        shifted = ((_shifted(start, cuts), _shifted(end, cuts)) for start, end in parts)
        try:
            hashes = [_fingerprint(root, language, source, part) for part in shifted]
        except (LookupError, ValueError, StopIteration):
            return None  # Error recovery built a node that no rule expects.
        inside = (c for c in cuts if c.version and any(_overlaps(c[:2], part) for part in parts))
        versions = tuple(cut.version for cut in inside)
        return (digest(encode(" ".join(hashes))), versions) if parts and all(hashes) else None

    return list(map(essence, spans))


def _cuts(node: SgNode, language: str, source: str, within: Span) -> Iterator[_Cut]:
    if is_text(node):
        if version := _version(node):
            yield _Cut(*span(node), f"version_{version[1]}", version[0])
        elif is_message(node):
            yield _Cut(*span(node), "message_" + digest(encode(" ".join(shown_values(node)))))
        return
    yield from (_Cut(*found) for found in unread_annotations(node, language, source))
    for child in node.named_children():
        if _overlaps(span(child), within):
            yield from _cuts(child, language, source, within)


def _version(text: SgNode) -> re.Match[str] | None:
    """The version in a string that is assigned to a name such as `__version__`."""
    version = re.fullmatch(VERSION, text.text()[1:-1])
    holder = text.parent() if version else None
    if holder and holder.kind() == "expression_list":
        holder = holder.parent()
    before = holder.text().partition(text.text())[0] if holder else ""
    is_named = re.search(rf"(?<!\w){VERSION_NAME}\b[^=(]*[=:]\s*$", before)
    return version if is_named else None


def _outermost(cuts: Iterator[_Cut]) -> list[_Cut]:
    kept: list[_Cut] = []
    for cut in sorted(cuts, key=lambda cut: (cut.start, -cut.end)):
        if not kept or cut.start >= kept[-1].end:
            kept.append(cut)
    return kept


def _applied(source: str, cuts: list[_Cut]) -> str:
    starts = [0, *(cut.end for cut in cuts)]
    parts = (
        source[at : cut.start] + cut.replacement for at, cut in zip(starts, cuts, strict=False)
    )
    return "".join(parts) + source[starts[-1] :]


def _shifted(offset: int, cuts: list[_Cut]) -> int:
    """Where an offset is once the cuts are made."""
    earlier = (cut for cut in cuts if cut.start < offset)
    return offset - sum(min(c.end, offset) - c.start - len(c.replacement) for c in earlier)


def _fingerprint(root: SgNode, language: str, source: str, within: Span) -> str:
    """A hash of the code in a stretch and of what it is nested in, or "" after a syntax error.

    Only the statements that touch the stretch are walked, so a large file costs little more.
    """
    nest = list(_nodes_around(root, within))
    body = next((node for node in reversed(nest) if node.kind().endswith(_BODIES)), root)
    walker = Walker(grammar_for(language), source)
    for statement in body.named_children():
        if _overlaps(span(statement), within):
            walker.position = span(statement)[0]
            walker.walk(statement)
            walker.cut()
    if walker.errors or any(node.kind() == "ERROR" for node in (root, *nest)):
        return ""
    pieces = [piece for piece in walker.pieces if _overlaps(piece[2:], within)]
    stream = Stream.of((piece[0] for piece in pieces), (piece[1] for piece in pieces), (), ())
    nesting = (node.kind() for node in nest if not node.kind().endswith(_BODIES))
    return " ".join((*nesting, stream.fingerprint(range(stream.size))))


def _nodes_around(node: SgNode, within: Span) -> Iterator[SgNode]:
    """The nodes that start before a stretch and reach into it, outermost first."""
    for child in node.named_children():
        start, end = span(child)
        if start < within[0] < end:
            yield child
            yield from _nodes_around(child, within)


def _overlaps(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]

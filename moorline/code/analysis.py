"""The part of outlining that runs in the parsing worker: from a syntax tree to plain data."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from functools import partial
from itertools import accumulate, groupby
from typing import TYPE_CHECKING, Any

from moorline.code.languages.table import grammar_for
from moorline.code.syntax.definitions import Found, definitions_of
from moorline.code.syntax.finding import kind_rules
from moorline.code.syntax.stream import Stream
from moorline.code.syntax.walker import Walker, span
from moorline.text.source import indent_of, line_offsets

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_MARKERS = (
    r"""(?m)^[ \t]*(?:/[/*]+!?|#+|\*+(?!/)|[rRuU]?(?:\"{3}|'{3}))|(?:\*+/|\"{3}|'{3})[ \t]*$"""
)
_SELF_CONTAINED = ("function", "method", "class")
"""A constant or a member may take its meaning from its place in a list, or the keyword above it."""


def analyse(root: SgNode, language: str, source: str) -> tuple[Any, ...] | None:
    """The fields of an `Outline`, except those that need the file's own bytes."""
    try:
        return _analysed(root, language, source)
    except (LookupError, ValueError, StopIteration):
        return None  # Error recovery built a node that no rule expects: compare the file as text.


def _analysed(root: SgNode, language: str, source: str) -> tuple[Any, ...]:
    walker = _walked(root, language, source)
    lines = source.split("\n")
    offsets = line_offsets(lines)

    line_at = partial(bisect_right, offsets)
    pieces = walker.pieces
    starts = list(accumulate((piece[2] for piece in pieces), max))
    ends = list(accumulate((max(piece[3] - 1, piece[2]) for piece in pieces), max))
    texts, depths = [piece[0] for piece in pieces], [piece[1] for piece in pieces]
    code = Stream.of(texts, depths, map(line_at, starts), map(line_at, ends))
    damage = [(line_at(max(a, 0)), line_at(max(a, b - 1, 0))) for a, b in walker.errors]
    blanked = _blanked(walker).split("\n")

    def row(found: Found) -> tuple[Any, ...]:
        start, end = _lines_of(found, source, offsets)
        run = range(bisect_left(ends, found.reach), bisect_left(starts, found.end))
        if language == "python" and run:  # A body's node takes in the comments after it.
            while end > start and not blanked[end - 1].strip() and _is_comment(lines[end - 1]):
                end -= 1
        reach = _indented_end(blanked, start, end) if damage else end
        if reach > end:
            damage.append((end, reach))
        return (
            *(found.name, found.kind, start, reach, code.fingerprint(run), found.public),
            *(found.parameters, line_at(found.head), run.start, run.stop),
        )

    rows = [row(found) for found in definitions_of(walker)]
    prose = [n for n, line in enumerate(blanked, 1) if not line.strip() and lines[n - 1].strip()]
    words = _words(walker, offsets)
    whole = _with_imports_sorted(texts, depths, walker.imports) if walker.imports else code
    fingerprint = whole.fingerprint(range(whole.size)) if pieces else ""
    return rows, fingerprint, tuple(code), tuple(words), tuple(prose), tuple(damage)


def extents(root: SgNode, language: str, source: str) -> dict[str, tuple[int, int]]:
    """The lines of each name's definitions, as `analyse` gives them, in a fraction of the time.

    A name is left out where its lines may not be all that decides its meaning.
    """
    try:
        return _extents(root, language, source)
    except (LookupError, ValueError, StopIteration):
        return {}


def _extents(root: SgNode, language: str, source: str) -> dict[str, tuple[int, int]]:
    walker = Walker(grammar_for(language), source)
    walker.defining = root.find_all(any=kind_rules(root, language, ["ERROR", *walker.defines]))
    if any(node.kind() == "ERROR" for node in walker.defining):
        return {}
    lines = source.split("\n")
    offsets = line_offsets(lines)
    spans: dict[str, tuple[int, int]] = {}
    doubtful = set()
    for found in definitions_of(walker, is_brief=True):
        if found.kind not in _SELF_CONTAINED:
            doubtful.add(found.name)
            continue
        start, end = _lines_of(found, source, offsets)
        if _indented_end(lines, start, end) > end:
            doubtful.add(found.name)
        first, last = spans.get(found.name, (start, end))
        spans[found.name] = min(first, start), max(last, end)
    return {name: lines for name, lines in spans.items() if name not in doubtful}


def _lines_of(found: Found, source: str, offsets: list[int]) -> tuple[int, int]:
    last = found.start + len(source[found.start : found.end].rstrip()) - 1
    return bisect_right(offsets, found.start), bisect_right(offsets, last)


def without_comments(root: SgNode, language: str, source: str) -> str:
    """The source with spaces in place of its comments and docstrings."""
    try:
        return _blanked(_walked(root, language, source))
    except (LookupError, ValueError, StopIteration):
        return source


def _walked(root: SgNode, language: str, source: str) -> Walker:
    walker = _walk(root, language, source)
    if walker.errors and (repaired := walker.grammar.repair(source)) != source:
        from ast_grep_py import SgRoot

        second = _walk(SgRoot(repaired, language).root(), language, repaired)
        if not second.errors:
            return second
    return walker


def _walk(root: SgNode, language: str, source: str) -> Walker:
    walker = Walker(grammar_for(language), source)
    if root.children():
        walker.walk(root)
    elif root.kind() == "ERROR":
        walker.errors.append(span(root))
    walker.advance(len(source), len(source))
    walker.cut()
    walker.comments.sort()
    return walker


def _blanked(walker: Walker) -> str:
    parts, at = [], 0
    for start, end in walker.comments:
        if start >= at:
            comment = walker.source[start:end].split("\n")
            parts += [walker.source[at:start], "\n".join(" " * len(line) for line in comment)]
            at = end
    return "".join(parts) + walker.source[at:]


def _is_comment(line: str) -> bool:
    return line.lstrip()[:1] in ("#", "")


def _indented_end(lines: list[str], start: int, end: int) -> int:
    """Where a definition ends by its indentation. Error recovery may have ended it early."""
    margin = indent_of(lines[start - 1])
    for number in range(end + 1, len(lines) + 1):
        if lines[number - 1].strip():
            if indent_of(lines[number - 1]) <= margin:
                break
            end = number
    return end


def _words(walker: Walker, offsets: list[int]) -> Stream:
    """The words of the comments, without their markers, so that wrapping changes nothing."""
    words, numbers = [], []
    for start, end in walker.comments:
        text = re.sub(_MARKERS, "", walker.source[start:end])
        for number, line in enumerate(text.split("\n"), bisect_right(offsets, start)):
            found = line.split()
            words += found
            numbers += [number] * len(found)
    return Stream.of(words, [0] * len(words), numbers, numbers)


def _with_imports_sorted(texts: list[str], depths: list[int], imports: list[int]) -> Stream:
    """The whole file's pieces, with each group of adjacent imports sorted."""
    texts = list(texts)
    for _, group in groupby(enumerate(imports), lambda pair: pair[1] - pair[0]):
        run = [index for _, index in group]
        texts[run[0] : run[-1] + 1] = sorted(texts[run[0] : run[-1] + 1])
    return Stream.of(texts, depths, (), ())

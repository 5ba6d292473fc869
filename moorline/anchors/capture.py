"""Fingerprints what an anchor points at now, so that it can be found later without history."""

from __future__ import annotations

import re

from moorline.anchors.pins import Part, Pin
from moorline.anchors.windows import contexts, depth_of, scope_of, stream_of
from moorline.code.files import Source
from moorline.code.outline import SCHEME, Definition, text_fingerprint
from moorline.code.tokens import token_key
from moorline.core.model import Anchor

Lines = tuple[int, int]

_CLUE_WORDS = 8
_CLUE_NUMBERS = 3
_STRING = r"""(?s)\"{3}.*?\"{3}|'{3}.*?'{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`"""


def written_lines(source: Source, anchor: Anchor) -> list[Lines] | None:
    """The lines of each part of an anchor as it is written, or None if it names nothing."""
    total = len(source.lines)
    if anchor.lines:
        spans = [(max(min(span), 1), min(max(span), total)) for span in anchor.lines]
        return spans if all(start <= end for start, end in spans) else None
    found = source.named(anchor.symbol) if anchor.symbol else []
    if found:
        return [extent(found)]
    if anchor.symbol and not is_mentioned_in_damage(source, anchor.symbol):
        return None
    return [(1, max(total, 1))]


def capture(source: Source, anchor: Anchor) -> tuple[Part, ...] | None:
    """The parts of a pin for an anchor as it is written."""
    spans = written_lines(source, anchor)
    if spans is None:
        return None
    if anchor.lines:
        parts = [_of_lines(source, *span) for span in spans]
    elif found := source.named(anchor.symbol) if anchor.symbol else []:
        parts = [_of_definitions(source, "symbol", found)]
    else:
        # A name in a file that cannot be parsed has no known end, so all of the file counts.
        outline = source.outline
        is_plain = outline.is_damaged(*spans[0])
        parts = [Part("file", *spans[0], outline.fingerprint, plain=is_plain)]
    return tuple(
        part._replace(
            text=source.text_key(part.start, part.end),
            sketch=source.sketch(part.start, part.end),
            tokens=_tokens_of(source, part),
            clue=clue_in(source, part.start, part.end, part.kind == "comment"),
        )
        for part in parts
    )


def _tokens_of(source: Source, part: Part) -> str:
    """The key by which lines that have no syntax tree are known in another layout."""
    if part.kind == "text" and not source.outline.parsed:
        from moorline.anchors.wrapping import paragraph_key

        return paragraph_key(source, part.start, part.end)
    return token_key(source, part.start, part.end) if part.plain or part.kind == "text" else ""


def file_pin(source: Source) -> Pin:
    """A pin with only the fields that describe the file, which all pins in that file share."""
    clue = clue_in(source, 1, len(source.lines))
    common = Pin("", "", source.path, (), scheme=SCHEME, blob=source.blob)
    return common._replace(sketch=source.sketch(), clue=clue)


def extent(definitions: list[Definition]) -> Lines:
    """The lines from the first of some definitions to the last."""
    return min(found.start for found in definitions), max(found.end for found in definitions)


def joint_fingerprint(definitions: list[Definition]) -> str:
    """One fingerprint for all definitions of a name, such as overloads, or a getter and setter."""
    fingerprints = [found.fingerprint for found in definitions]
    return fingerprints[0] if len(fingerprints) == 1 else text_fingerprint(fingerprints)


def last_name(name: str) -> str:
    """The last part of a qualified name: `pay` for `Shop.pay`."""
    return re.split(r"\.|::", name)[-1] or name


def is_mentioned_in_damage(source: Source, name: str) -> bool:
    """Whether a name that the parser did not find may be defined in what it could not parse."""
    names = source.names
    spans = names.damage if names.parsed else [(1, len(source.lines))]
    word = rf"(?<!\w){re.escape(last_name(name))}(?!\w)"
    return any(re.search(word, "\n".join(source.lines[a - 1 : b])) for a, b in spans)


def clue_in(source: Source, start: int, end: int, in_comments: bool = False) -> str:
    """What to search for when the code moves: its longest words, and a few of its numbers."""
    text = "\n".join((source.lines if in_comments else source.code_lines)[start - 1 : end])
    outside = re.sub(_STRING, " ", text) if source.outline.parsed and not in_comments else text
    word = r"(?a)\b[A-Za-z_]{1,24}"  # Short and without digits, so that it is never a credential.
    words = _longest(re.findall(word, outside) or re.findall(word, text))[:_CLUE_WORDS]
    numbers = _longest(re.findall(r"(?a)\b\d{2,5}\b", outside))[:_CLUE_NUMBERS]
    return " ".join(words + numbers) if words else ""


def _longest(words: list[str]) -> list[str]:
    return sorted(dict.fromkeys(words), key=len, reverse=True)


def _of_definitions(source: Source, kind: str, found: list[Definition]) -> Part:
    start, end = extent(found)
    code = joint_fingerprint(found)
    copies = (other.name for other in source.names.definitions if other.fingerprint == code)
    twins = tuple(sorted(set(copies) - {found[0].name}))
    is_plain = source.names.is_damaged(start, end)
    return Part(kind, start, end, code, name=found[0].name, plain=is_plain, twins=twins)


def _of_lines(source: Source, start: int, end: int) -> Part:
    outline = source.outline
    if not outline.parsed:
        return _window(source, "text", source.text.within(start, end))
    prose = set(outline.prose)
    filled = [n for n in range(start, end + 1) if source.lines[n - 1].strip()]
    code_lines = [n for n in filled if n not in prose]
    if code_lines:
        start, end = code_lines[0], code_lines[-1]
        whole = next((d for d in outline.definitions if _is_exactly(source, d, start, end)), None)
        if whole:
            return _of_definition(source, whole)
    words = outline.comments.within(start, end)
    if filled and not words:  # The line holds only a comment marker, so take the words beside it.
        words = outline.comments.within(start - 1, end + 1)
    if outline.is_damaged(start - 1, end + 1) or not (code_lines or words):
        return _window(source, "text", source.text.within(start, end))
    return _of_code(source, start, end) if code_lines else _window(source, "comment", words)


def _is_covered(source: Source, found: Definition, start: int, end: int) -> bool:
    if start > found.head or end < found.head:
        return False
    return end >= found.end or (
        bool(found.pieces) and end >= source.outline.code.lines(found.pieces)[1]
    )


def _is_exactly(source: Source, found: Definition, start: int, end: int) -> bool:
    if start < found.start or end > found.end or not _is_covered(source, found, start, end):
        return False
    run = source.outline.code.within(start, end)
    return found.first_piece <= run.start and run.stop <= found.stop_piece


def _of_definition(source: Source, found: Definition) -> Part:
    part = _of_definitions(source, "definition", [found])
    siblings = source.exactly(found.name)
    if len(siblings) == 1:
        return part
    prints = tuple(sibling.fingerprint[:8] for sibling in siblings)
    return part._replace(siblings=prints, nth=siblings.index(found))


def _of_code(source: Source, start: int, end: int) -> Part:
    outline = source.outline
    run = outline.code.within(start, end)
    if not run:  # Nothing but a redundant bracket or a separator: take the pieces around it.
        run = range(max(run.start - 1, 0), min(run.start + 1, outline.code.size))
    if not run:
        return _window(source, "text", source.text.within(start, end))
    covered = [d for d in outline.definitions if d.pieces and _is_covered(source, d, start, end)]
    first = next((d for d in covered if d.first_piece <= run.start), None)
    last = next((d for d in covered if d.stop_piece >= run.stop), None)
    run = range(first.first_piece if first else run.start, last.stop_piece if last else run.stop)
    owners = [
        d.name
        for d in outline.definitions
        if d.first_piece <= run.start and run.stop <= d.stop_piece and d not in covered
    ]
    part = _window(source, "code", run, owners[-1] if owners else "")
    return part._replace(covers=tuple(dict.fromkeys(d.name for d in (first, last) if d)))


def _window(source: Source, kind: str, run: range, name: str = "") -> Part:
    stream = stream_of(source, kind)
    scope = scope_of(source, kind, name)
    assert scope
    key = stream.key(run)
    copies = stream.find(key, scope)
    twins = set(stream.find(key, range(stream.size))) - set(copies) if name else ()
    before, after = contexts(stream, scope, run)
    return Part(
        kind,
        *stream.lines(run),
        key,
        name=name,
        copies=len(copies),
        nth=copies.index(run),
        twins=tuple(sorted({source.owner_at(stream.lines(twin)[0]) for twin in twins})),
        scope=stream.fingerprint(scope),
        depth=depth_of(source, kind, name, run),
        before=before,
        after=after,
    )

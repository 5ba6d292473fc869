"""Finds one pinned part within one file."""

from __future__ import annotations

from typing import NamedTuple

from moorline.anchors.capture import extent, is_mentioned_in_damage, joint_fingerprint, last_name
from moorline.anchors.pins import Part
from moorline.anchors.windows import (
    find_anywhere,
    find_window,
    find_with_owner,
    scope_of,
    stream_of,
)
from moorline.code.files import Source
from moorline.code.languages.table import row_of
from moorline.code.outline import Definition, text_fingerprint
from moorline.code.syntax.stream import likeness
from moorline.text.source import indent_of

SIMILAR = 0.5
_NEAR_COPY = 0.6


class Spot(NamedTuple):
    """The lines where a pinned part is now."""

    path: str
    start: int
    end: int
    changed: str = ""
    """The code's new fingerprint, or "" if it is unchanged."""
    name: str = ""
    exact: bool = True
    """False when the changed code is only known to be somewhere in these lines."""
    bounded: bool = False
    """Whether these lines are exactly those between the range's two old neighbours."""


def locate(source: Source, part: Part, other_scheme: bool) -> Spot | None:
    """Find a part in the file where it belongs, intact or changed. None means it is gone.

    `other_scheme` is true if another fingerprint scheme made the pin. The same code may then have a
    different fingerprint, so unchanged text also counts as intact.
    """
    if part.kind == "file":
        return _whole_file(source, part, other_scheme)
    if part.is_window:
        return _window(source, part, other_scheme)
    found = source.named(part.name) if part.kind == "symbol" else source.exactly(part.name)
    if found and (found[0].name == part.name or found[0].kind == "section"):
        if part.kind == "symbol":
            return _compared(source, part, found, other_scheme)
        return _among_siblings(source, part, found, other_scheme)
    if is_mentioned_in_damage(source, part.name):
        return _by_text(source, part) or _somewhere(source, 1, len(source.lines))
    return None


def copies_in(source: Source, part: Part, other_scheme: bool) -> list[Spot]:
    """Each place in a file that holds exactly the pinned code, inside any definition."""
    if part.kind == "file":
        spot = _whole_file(source, part, other_scheme)
        return [] if spot.changed else [spot]
    if part.is_window:
        stream = stream_of(source, part.kind)
        spots = [Spot(source.path, *stream.lines(run)) for run in find_anywhere(source, part)]
        return [s for s in spots if _parse_holds(source, part, s)]
    namesakes = [d for d in source.names.definitions if last_name(d.name) == last_name(part.name)]
    groups = [[found] for found in namesakes]
    if part.kind == "symbol":
        names = dict.fromkeys(found.name for found in namesakes)
        groups = [source.named(name) for name in names]
    compared = (_compared(source, part, group, other_scheme) for group in groups if group)
    return [spot for spot in compared if not spot.changed]


def copies_with_owner(source: Source, part: Part) -> list[Spot]:
    """Each place in a file that holds a range together with the definition around it."""
    spots = (
        Spot(source.path, *source.outline.code.lines(r)) for r in find_with_owner(source, part)
    )
    return [spot for spot in spots if _parse_holds(source, part, spot)]


def resemblance(source: Source, part: Part, found: Definition) -> float:
    """How much of the pinned code a definition has, from 0 to 1."""
    return likeness(part.sketch, source.sketch(found.start, found.end))


def _whole_file(source: Source, part: Part, other_scheme: bool) -> Spot:
    outline, end = source.outline, max(len(source.lines), 1)
    by_text = other_scheme or part.plain or outline.is_damaged(1, end)
    is_same = outline.fingerprint == part.code or (by_text and source.text_key(1, end) == part.text)
    is_same = is_same or _has_same_tokens(source, part, 1, end)
    return Spot(source.path, 1, end, "" if is_same else outline.fingerprint)


def _compared(source: Source, part: Part, found: list[Definition], other_scheme: bool) -> Spot:
    start, end = extent(found)
    today = joint_fingerprint(found)
    by_text = other_scheme or part.plain or source.names.is_damaged(start, end)
    is_same = today == part.code or (by_text and source.text_key(start, end) == part.text)
    is_same = is_same or _has_same_tokens(source, part, start, end)
    return Spot(source.path, start, end, "" if is_same else today, found[0].name)


def _has_same_tokens(source: Source, part: Part, start: int, end: int) -> bool:
    """Whether code that did not parse when it was pinned differs only in comments and layout."""
    if not part.tokens:
        return False
    from moorline.code.tokens import token_key

    return token_key(source, start, end) == part.tokens


def _by_tokens(source: Source, part: Part, near: Spot) -> Spot | None:
    """The lines at a spot that differ from an unparsed range only in comments and layout."""
    from moorline.anchors.wrapping import paragraphs_with
    from moorline.code.tokens import lines_with

    find = lines_with if source.outline.parsed else paragraphs_with
    lines = find(source, part.tokens, near.start, near.end) if part.copies == 1 else None
    return Spot(source.path, *lines) if lines else None


def _among_siblings(
    source: Source, part: Part, found: list[Definition], other_scheme: bool
) -> Spot | None:
    """Pick the pinned definition among those of its name: overloads, accessors or a copy."""
    spots = {d: _compared(source, part, [d], other_scheme) for d in found}
    known = part.siblings or (part.code[:8],)
    same = [d for d in found if not spots[d].changed]
    new = [d for d in found if spots[d].changed and d.fingerprint[:8] not in known]
    in_place = found[part.nth] if len(found) == len(known) > part.nth else None
    if in_place in same:
        return spots[in_place]
    likest = max(new, key=lambda d: resemblance(source, part, d), default=None)
    if len(same) >= max(known.count(part.code[:8]), 1):
        # A copy that stands beside an edited original must not pass for it.
        edited = [
            d for d in new if len(found) > len(known) and _is_edit_of(source, part, d, same[0])
        ]
        if edited:
            return spots[edited[0]]._replace(exact=False)
        return spots[min(same, key=lambda d: abs(d.start - part.start))]
    if in_place in new:
        return spots[in_place]
    return spots[likest]._replace(exact=len(new) == 1) if likest else None


def _is_edit_of(source: Source, part: Part, new: Definition, copy: Definition) -> bool:
    """Whether `new` is the edited original, not an overload, which has another signature."""
    one, other = ((source.lines[d.head - 1].strip(), d.parameters) for d in (new, copy))
    may_overload = bool(part.siblings) or row_of(source.path).has_overloads
    return (one == other or not may_overload) and resemblance(source, part, new) >= _NEAR_COPY


def _window(source: Source, part: Part, other_scheme: bool) -> Spot | None:
    if part.kind != "text" and not source.outline.parsed:
        return _by_text(source, part) or _somewhere(source, 1, len(source.lines))
    stream = stream_of(source, part.kind)
    scope = scope_of(source, part.kind, part.name)
    seen = None if scope is None else find_window(source, part, scope)
    spot = Spot(source.path, *stream.lines(seen.run)) if seen and seen.run else None
    is_sound = spot is None or _parse_holds(source, part, spot)
    if seen and seen.intact and is_sound:
        return spot
    if part.kind != "text" and (other_scheme or source.outline.damage):
        unchanged = _by_text(source, part)
        if unchanged and (
            other_scheme or not scope or not _parse_holds(source, part, spot or unchanged)
        ):
            return unchanged
    if seen is None or spot is None:
        is_unparsed = scope is None and is_mentioned_in_damage(source, part.name)
        return _somewhere(source, 1, len(source.lines)) if is_unparsed else None
    if part.tokens and (unchanged := _by_tokens(source, part, spot)):
        return unchanged
    if not is_sound:
        return _somewhere(source, spot.start, spot.end)
    has_grown = spot.end - spot.start > part.end - part.start
    changed = stream.fingerprint(seen.run)
    return spot._replace(
        changed=changed, exact=seen.bounded and not has_grown, bounded=seen.bounded
    )


def _parse_holds(source: Source, part: Part, spot: Spot) -> bool:
    """Whether the parse can be trusted at this spot, given the syntax errors in the file."""
    outline = source.outline
    if part.kind == "text" or not outline.damage:
        return outline.parsed or part.kind == "text"
    # The parser reports a lost bracket far away, and pairs the next bracket in its place.
    if not part.clue or outline.is_damaged(spot.start - 1, spot.end + 1):
        return False
    owners = source.exactly(part.name)
    is_owner_whole = not part.name or (owners and not outline.is_damaged(*extent(owners)))
    return bool(is_owner_whole) or source.text_key(spot.start, spot.end) == part.text


def _by_text(source: Source, part: Part) -> Spot | None:
    """Look for the pinned lines byte for byte, for when syntax cannot be compared."""
    owners = source.exactly(part.name) if part.is_window and part.name else []
    region = source.text.within(*extent(owners)) if owners else range(source.text.size)
    runs = source.text.find(part.text, region)
    # A match proves nothing for a lone bracket, or for a repeated line whose definition is gone.
    is_lost = not part.clue or (part.name and not owners and part.twins)
    if part.is_window and not is_lost and len(runs) == part.copies > part.nth:
        return Spot(source.path, *source.text.lines(runs[part.nth]))
    if part.is_window or len(runs) != 1:
        return None
    start, end = source.text.lines(runs[0])
    above = next((line for line in reversed(source.lines[: start - 1]) if line.strip()), "")
    below = next((line for line in source.lines[end:] if line.strip()), "")
    is_decorated = above.lstrip().startswith(("@", "#[", "["))
    is_continued = bool(below) and indent_of(below) > indent_of(source.lines[start - 1])
    # Another line that starts the same way may be the edited original.
    is_copy = (
        source.lines.count(source.lines[start - 1]) > 1
        and last_name(part.name) in (source.lines[start - 1])
    )
    if is_decorated or is_continued or is_copy:
        return None
    return Spot(source.path, start, end, name=part.name)


def _somewhere(source: Source, start: int, end: int) -> Spot:
    changed = text_fingerprint(source.lines[start - 1 : end])
    return Spot(source.path, start, max(start, end), changed, exact=False)

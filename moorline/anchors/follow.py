"""Finds pinned code in a snapshot: in its own file, in a renamed file, or wherever it moved."""

from __future__ import annotations

from collections.abc import Callable

from moorline.anchors.capture import last_name
from moorline.anchors.locate import SIMILAR, Spot, copies_in, copies_with_owner, locate, resemblance
from moorline.anchors.pins import Part, Pin
from moorline.anchors.search import likely_files, relocated
from moorline.code.files import Source, source_of
from moorline.code.languages.table import document_format, language_of
from moorline.code.outline import SCHEME
from moorline.code.syntax.stream import likeness
from moorline.core.paths import basename
from moorline.store.knowledge import Knowledge

_CLEAR_LEAD = 0.25


def follow(knowledge: Knowledge, pin: Pin, home: Source | None) -> list[Spot] | None:
    """Where each part of a pin is now, or None if a part is gone or they are in several files."""
    home = home or renamed_file(knowledge, pin)
    spots = [_follow_part(knowledge, pin, part, home) for part in pin.parts]
    found = [spot for spot in spots if spot]
    is_whole = len(found) == len(spots) and len({spot.path for spot in found}) == 1
    return found if is_whole else None


def renamed_file(knowledge: Knowledge, pin: Pin) -> Source | None:
    """The file that the pinned file was renamed to, or None if there is no clear candidate."""
    if unchanged := relocated(knowledge, pin):
        return unchanged
    sources = list(likely_files(knowledge, pin, [pin.clue, *(part.clue for part in pin.parts)]))
    scores = {
        source: 2.0 if source.blob == pin.blob else likeness(pin.sketch, source.sketch())
        for source in sources
    }
    alike = sorted((s for s in sources if scores[s] >= SIMILAR), key=lambda s: -scores[s])
    close = [source for source in alike if scores[source] > scores[alike[0]] - _CLEAR_LEAD]
    # Prefer a file of the same name to a closer copy, so that a copy cannot hide an edit.
    namesakes = [source for source in alike if basename(source.path) == basename(pin.path)]
    if len(namesakes) == 1 or len(close) == 1:
        return namesakes[0] if len(namesakes) == 1 else close[0]
    if alike or pin.parts[0].kind not in ("file", "text"):
        return None
    # A search by words finds neither a binary file nor one with a new extension.
    same = [path for path, blob in knowledge.snapshot.files().items() if blob == pin.blob]
    return source_of(knowledge, same[0]) if len(same) == 1 and pin.sketch else None


def _follow_part(knowledge: Knowledge, pin: Pin, part: Part, home: Source | None) -> Spot | None:
    other_scheme = pin.scheme != SCHEME
    if home and home.blob == pin.blob and not pin.contested:
        return Spot(home.path, part.start, part.end, name=part.name)
    if home and (spot := _untouched(knowledge, part, home)):
        return spot
    spot = locate(home, part, other_scheme) if home else None
    if spot:
        return spot
    if home and part.kind == "symbol" and document_format(home.path) not in (None, "markdown"):
        return None  # The same key in another data file, such as another environment's, is no move.
    if part.kind == "code" and part.name and not (home and home.exactly(part.name)):
        with_owner = _moves(knowledge, pin, part, home, lambda s: copies_with_owner(s, part))
        if with_owner:
            return with_owner[0] if len(with_owner) == 1 else None
    moves = _moves(knowledge, pin, part, home, lambda source: copies_in(source, part, other_scheme))
    if len(moves) == 1:
        return moves[0]
    return _renamed_in_place(home, part) if home and part.kind == "definition" else None


def _untouched(knowledge: Knowledge, part: Part, home: Source) -> Spot | None:
    """A definition whose text is as it was pinned. None says nothing: `locate` then decides.

    Most anchored files have changed somewhere since they were pinned, and a check with no cache has
    to look at them all. One that is being changed is outlined by other checks in any case. Python
    always comes here first: its extents overlook a syntax error elsewhere in the file, where the
    parser might lose the definition, and the verdict must not depend on what is cached.
    """
    if part.kind != "symbol":
        return None
    is_python = language_of(home.path) == "python"
    if not is_python and (home.path in knowledge.snapshot.overlay or home.is_outlined):
        return None
    lines = home.extents.get(part.name)
    is_same = lines and home.text_key(*lines) == part.text
    return Spot(home.path, *lines, name=part.name) if lines and is_same else None


def _moves(
    knowledge: Knowledge,
    pin: Pin,
    part: Part,
    home: Source | None,
    copies: Callable[[Source], list[Spot]],
) -> list[Spot]:
    """Where a part may have moved, its own file first. Copies older than the pin are ignored."""
    nearby = [
        spot
        for spot in (copies(home) if home else ())
        if home and (spot.name or home.owner_at(spot.start)) not in part.twins
    ]
    if nearby:
        return nearby
    name = b"" if part.is_window else last_name(part.name).encode(errors="replace")
    others = (
        s for s in likely_files(knowledge, pin, [part.clue]) if not home or s.path != home.path
    )
    return [spot for source in others if name in source.data for spot in copies(source)]


def _renamed_in_place(home: Source, part: Part) -> Spot | None:
    """A definition renamed on the same lines. For an anchor by lines, that counts as an edit."""
    for found in home.outline.definitions:
        is_there = (found.start, found.end) == (part.start, part.end)
        if is_there and found.name != part.name and resemblance(home, part, found) >= SIMILAR:
            return Spot(home.path, found.start, found.end, found.fingerprint, found.name)
    return None

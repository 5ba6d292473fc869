"""`mention-incomplete`: pages that listed all of a set to which a change added one more."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from moorline.core.paths import file_stem
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import Pages
from moorline.mentions.edits import Edits
from moorline.mentions.gate import FEWEST_LISTED, may_extend_a_list
from moorline.mentions.lists import Listing, key_of, lists_in
from moorline.mentions.siblings import Addition, Spellings, additions_to
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.roles import is_translation
from moorline.text.prose.shapes import folded, is_distinctive, words_in

_SHORTEST_SAMPLE = 6
"""A sample with fewer keys may have them all by chance."""
_BEYOND_CHANCE = 10
"""No other set has this many names in common with one, if none is an ordinary word."""


class Incomplete(NamedTuple):
    """A list in a page that lacks a new name. `line` is the last entry where that belongs."""

    page: str
    line: int
    name: str
    listed: tuple[str, ...]
    """The others of its set that the page lists, as it spells them."""
    unlisted: int
    """How many others it lacked already."""
    source: str


class _Listed(NamedTuple):
    """Where a list has a sibling, and by which name."""

    line: int
    name: str


_Held = dict[int, _Listed]
"""The siblings that a list has, by their places in the set."""


def incomplete_in(edits: Edits, pages: Pages) -> Iterator[Incomplete]:
    """Every list that a change left one short."""
    lists_of = cache(lambda page: lists_in(pages.page(page)))
    told: set[tuple[str, str]] = set()
    for addition in _additions(edits, pages):
        for page in _pages_that_may_list(pages, addition.siblings):
            same = {(page, key) for key in _same_setting(addition.new)}
            found = told.isdisjoint(same) and _left_short(page, lists_of(page), addition)
            if found and not _has(pages, page, lists_of(page), addition.new):
                told.update((page, folded(name)) for name in addition.new)
                yield found


def _same_setting(names: Spellings) -> set[str]:
    """One setting may be a flag, a key and a variable, which also has a prefix."""
    unprefixed = (name.partition("_")[2] for name in names if name.isupper())
    return set(map(folded, (*names, *unprefixed)))


def _additions(edits: Edits, pages: Pages) -> Iterator[Addition]:
    for path in edits.paths:
        old, new = (side.text(path).split("\n") for side in (edits.before, edits.after))
        if not is_aside(path) and may_extend_a_list(pages, old, new):
            yield from additions_to(edits, path)


def _may_lack(size: int) -> int:
    """How many of a set a full list may lack: one in four, after the first five.

    A large set has members that are internal or on their way out, and nothing marks them so.
    """
    return max(0, size - 5) // 4


def _pages_that_may_list(pages: Pages, siblings: tuple[Spellings, ...]) -> list[str]:
    """A page that lacks at most two names has all of one of any three groups, and so on."""
    count = _may_lack(len(siblings)) + 1
    groups = [[each[end] for each in siblings[at::count]] for at in range(count) for end in (0, -1)]
    respelled = (
        [joint.join(words_in(name)) for name in group]
        for group in groups
        for joint in ("", "_", " ")
    )
    found = pages.holding(map(" ".join, (*groups, *respelled)))
    return [page for page in found if pages.is_checked(page) and not is_translation(page)]


def _left_short(page: str, lists: list[Listing], addition: Addition) -> Incomplete | None:
    """The page's list of a set, if it is full. A long one may be divided into sections."""
    places = {key_of(name): at for at, each in enumerate(addition.siblings) for name in each}
    holding = [(listing, held) for listing in lists if (held := _held(listing, places))]
    parts = [part for part in holding if _is_of_the_set(page, *part, addition)]
    # In a long reference, some of the set may stand in a section that is mostly about others.
    sections = holding if _may_lack(len(addition.siblings)) else parts
    # Of two lists that are as full, the earlier is often the table of contents.
    for main, own in sorted(parts, key=lambda p: (len(p[1]), p[0].entries[0]), reverse=True):
        alike = [own, *(held for other, held in sections if other.form == main.form != "sentence")]
        whole = {at: listed for held in reversed(alike) for at, listed in held.items()}
        unlisted = len(addition.siblings) - len(whole)
        is_a_list = len(own) >= (_SHORTEST_SAMPLE if main.form == "key" else FEWEST_LISTED)
        if is_a_list and unlisted <= _may_lack(len(addition.siblings)):
            names = tuple(listed.name for listed in sorted(whole.values()))
            section = next((held for held in alike if places.get(addition.follows) in held), own)
            name, line = _as_listed(addition, names), max(section.values()).line
            return Incomplete(page, line, name, names, unlisted, addition.path) if name else None
    return None


def _held(listing: Listing, places: dict[str, int]) -> _Held:
    return {
        places[key]: _Listed(entry.line, name)
        for entry in reversed(listing.entries)
        for name in reversed(entry.names)
        if (key := key_of(name)) in places
    }


def _is_of_the_set(page: str, listing: Listing, held: _Held, addition: Addition) -> bool:
    """Whether a list is about this set, and not about another that has some of the same names."""
    keys = {key_of(name) for entry in listing.entries for name in entry.names}
    own = {key_of(listed.name) for listed in held.values()}
    alike = (rival for rival in addition.rivals if 2 * len(own & rival) > len(own))
    if any(len(keys & rival) > len(own) for rival in alike):
        return False
    symbol = addition.symbol
    # A subcommand's flags stand among the program's, and one file's variables among the others'.
    titles = {word for title in (file_stem(page), *listing.titles) for word in words_in(title)}
    is_named = symbol.kind == "flag" and symbol.owner and titles.issuperset(words_in(symbol.owner))
    is_variable = symbol.kind == "literal" and symbol.name.isupper()
    unusual = sum(is_distinctive(listed.name) for listed in held.values())
    is_most = 3 * len(held) >= 2 * len(listing.entries)
    return bool(is_most or is_named or is_variable or unusual >= _BEYOND_CHANCE)


def _as_listed(addition: Addition, listed: tuple[str, ...]) -> str:
    """The new member by its name, its key or its value, whichever the list gives of the others.

    It is "" if they are listed by their values and this one has none.
    """
    if addition.symbol.kind == "flag":
        return addition.new[0]
    keys = set(map(key_of, listed))

    def uses(at: int) -> tuple[int, int]:
        spelled = [each[at] for each in addition.siblings if at < len(each)]
        return sum(key_of(name) in keys for name in spelled), len(set(spelled) & set(listed))

    best = max(range(max(map(len, addition.siblings))), key=uses)
    return addition.new[best] if best < len(addition.new) else ""


def _has(pages: Pages, page: str, lists: list[Listing], new: Spellings) -> bool:
    """Whether a page has a name anywhere, or silences it. An ordinary word must be code there."""
    passages = pages.page(page).passages
    named = [mention.name for passage in passages for mention in passage.mentions]
    named += [name for listing in lists for entry in listing.entries for name in entry.names]
    named += [passage.heading for passage in passages]
    if any(name[0] == "-" or is_distinctive(name) for name in new):
        words = (word for passage in passages for word in re.findall(r"[\w-]+", passage.text))
        named += [word for word in words if word[0] == "-" or is_distinctive(word)]
    asked = tuple(Mention("name", name, 0) for name in new)
    is_silenced = len(pages.claims_of(Passage(page, "", 0, 0, "", asked))) < len(asked)
    return is_silenced or not set(map(folded, new)).isdisjoint(map(folded, named))

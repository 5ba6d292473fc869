"""Whether a page lists a set in full, and not a selection or another set with like names."""

import re
from typing import NamedTuple

from moorline.core.paths import file_stem
from moorline.mentions.growth import FEWEST_LISTED
from moorline.mentions.lists import Listing, key_of
from moorline.mentions.siblings import Addition
from moorline.text.prose.shapes import is_distinctive, words_in

_SHORTEST_SAMPLE = 6
"""A sample with fewer keys may have them all by chance."""
_BEYOND_CHANCE = 10
"""No other set has this many names in common with one, if none is an ordinary word."""
_MOST_UNLISTED = 12
"""Nobody keeps up a list that lacks more, however long it is."""


class FullList(NamedTuple):
    """A page's list of a set. `line` is the last entry of the section for the new member."""

    line: int
    name: str
    """The new member, as this list would give it."""
    listed: tuple[str, ...]
    """The others that the page lists, as it spells them."""
    unlisted: int
    """How many others it lacked already."""


class _Listed(NamedTuple):
    """Where a list has a sibling, and by which name."""

    line: int
    name: str


_Held = dict[int, _Listed]
"""The siblings that a list has, by their places in the set."""


def may_lack(size: int) -> int:
    """How many of a set a full list may lack: one in four, after the first five.

    A large set has members that are internal or on their way out, and nothing marks them so.
    """
    return min(max(0, size - 5) // 4, _MOST_UNLISTED)


def full_list(page: str, lists: list[Listing], addition: Addition) -> FullList | None:
    """The page's list of a set, if it is full. A long one may be divided into sections."""
    places = {key_of(name): at for at, each in enumerate(addition.siblings) for name in each}
    spelled = {name for each in addition.siblings for name in each}
    is_called = addition.symbol.kind in ("function", "method")
    held_by = ((listing, _held(listing, places, spelled, is_called)) for listing in lists)
    holding = [(listing, held) for listing, held in held_by if held]
    parts = [part for part in holding if _is_of_the_set(page, *part, addition)]
    # In a long reference, some of the set may stand in a section that is mostly about others.
    sections = holding if may_lack(len(addition.siblings)) else parts
    # Of two lists that are as full, the earlier is often the table of contents.
    for main, own in sorted(parts, key=lambda p: (len(p[1]), p[0].entries[0]), reverse=True):
        alike = [own, *(held for other, held in sections if other.form == main.form != "sentence")]
        whole = {at: listed for held in reversed(alike) for at, listed in held.items()}
        unlisted = len(addition.siblings) - len(whole)
        # Where some functions are left out, the new one is as likely to be a helper like them.
        if _is_full(main.form, own, unlisted, len(addition.siblings)) and not (
            is_called and unlisted
        ):
            names = tuple(listed.name for listed in sorted(whole.values()))
            section = next((held for held in alike if places.get(addition.follows) in held), own)
            name, line = _as_listed(addition, names), max(section.values()).line
            return FullList(line, name, names, unlisted) if name else None
    return None


def _is_full(form: str, held: _Held, unlisted: int, size: int) -> bool:
    """A sample or a sentence is more often a selection than a reference is."""
    if len(held) < (_SHORTEST_SAMPLE if form == "key" else FEWEST_LISTED):
        return False
    is_reference = form not in ("key", "sentence") or _is_beyond_chance(held)
    return unlisted <= (may_lack(size) if is_reference else 0)


def _is_beyond_chance(held: _Held) -> bool:
    return sum(is_distinctive(listed.name) for listed in held.values()) >= _BEYOND_CHANCE


def _held(listing: Listing, places: dict[str, int], spelled: set[str], is_called: bool) -> _Held:
    """The siblings in a list. A title such as "Source" does not name a field called `source`.

    A function has one spelling: `dry-run` is the subcommand, and not the `dry_run` behind it.
    """
    return {
        places[key]: _Listed(entry.line, name)
        for entry in reversed(listing.entries)
        for name in reversed(entry.names)
        if (key := key_of(name)) in places
        if name in spelled or not (is_called or _is_a_title(listing, name))
    }


def _is_a_title(listing: Listing, name: str) -> bool:
    return listing.form == "heading" and bool(re.fullmatch("[A-Z][a-z]+", name))


def _is_of_the_set(page: str, listing: Listing, held: _Held, addition: Addition) -> bool:
    """Whether a list is about this set, and not about another that has some of the same names."""
    keys = listing.keys
    own = {key_of(listed.name) for listed in held.values()}
    alike = (rival for rival in addition.rivals if 2 * len(own & rival) > len(own))
    if any(len(keys & rival) > len(own) for rival in alike):
        return False
    symbol = addition.symbol
    # A subcommand's flags stand among the program's, and one file's variables among the others'.
    titles = {word for title in (file_stem(page), *listing.titles) for word in words_in(title)}
    is_named = symbol.kind == "flag" and symbol.owner and titles.issuperset(words_in(symbol.owner))
    is_variable = symbol.kind == "literal" and symbol.name.isupper()
    is_most = 3 * len(held) >= 2 * len(listing.entries)
    is_whole = len(held) == len(addition.siblings) and _is_beyond_chance(held)
    return bool(is_most or is_named or is_variable or is_whole)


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
    name = addition.new[best] if best < len(addition.new) else ""
    if name[:1].isupper() and all(map(str.islower, listed)):  # As serde writes a variant.
        return next(filter(str.islower, addition.new), name if words_in(name)[1:] else name.lower())
    return name

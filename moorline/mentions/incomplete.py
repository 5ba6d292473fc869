"""`mention-incomplete`: pages that listed all of a set to which a change added one more."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from moorline.core.paths import join, parent
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import Pages, is_readme
from moorline.mentions.edits import Edits
from moorline.mentions.fullness import FullList, full_list, may_lack
from moorline.mentions.growth import may_extend_a_list
from moorline.mentions.lists import Listing, key_of, lists_in
from moorline.mentions.siblings import Addition, Spellings, additions_to
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import folded, is_distinctive, words_in


class Incomplete(NamedTuple):
    """A page's full list, and the file that added to its set."""

    page: str
    full: FullList
    source: str


def incomplete_in(edits: Edits, pages: Pages) -> Iterator[Incomplete]:
    """Every list that a change left one short."""
    lists_of = cache(lambda page: lists_in(pages.page(page)))
    told: set[tuple[str, str]] = set()
    for addition in _additions(edits, pages):
        for found in _lists_without(edits, pages, lists_of, addition):
            if told.isdisjoint((found.page, key) for key in _same_setting(addition.new)):
                told.update((found.page, folded(name)) for name in addition.new)
                yield found


def _lists_without(
    edits: Edits, pages: Pages, lists_of: Callable[[str], list[Listing]], addition: Addition
) -> list[Incomplete]:
    """A list that lacks old members is full only as the set's best: no page lists more of it, and
    the change gave the new one to no other list of the set."""

    def has(page: str) -> bool:
        return _has(pages, page, lists_of(page), addition.new)

    def was_extended(page: str) -> bool:
        keys = {key for listing in lists_of(page) for key in listing.keys}
        listed = sum(not keys.isdisjoint(map(key_of, each)) for each in addition.siblings)
        return 2 * listed > len(addition.siblings) and has(page)

    every = [
        Incomplete(page, full, addition.path)
        for page in _pages_that_may_list(pages, addition.siblings)
        if not _is_of_another_package(edits, page, addition.path)
        if (full := full_list(page, lists_of(page), addition))
    ]
    fewest = min((found.full.unlisted for found in every), default=0)
    if fewest and any(map(was_extended, filter(pages.is_checked, edits.change.paths))):
        return []
    return [found for found in every if found.full.unlisted == fewest and not has(found.page)]


def _is_of_another_package(edits: Edits, page: str, source: str) -> bool:
    folder = parent(page)
    is_apart = is_readme(page) and not source.startswith(join(folder, ""))
    return is_apart and folder in map(parent, edits.after.packages)


def _same_setting(names: Spellings) -> set[str]:
    """One setting may be a flag, a key and a variable, which also has a prefix."""
    unprefixed = (name.partition("_")[2] for name in names if name.isupper())
    return set(map(folded, (*names, *unprefixed)))


def _additions(edits: Edits, pages: Pages) -> Iterator[Addition]:
    for path in edits.paths:
        old, new = (s.text(path).expandtabs().split("\n") for s in (edits.before, edits.after))
        if not is_aside(path) and may_extend_a_list(pages, old, new):
            yield from additions_to(edits, path)


def _pages_that_may_list(pages: Pages, siblings: tuple[Spellings, ...]) -> list[str]:
    """A page that lacks at most two names has all of one of any three groups, and so on."""
    count = may_lack(len(siblings)) + 1
    groups = [[each[end] for each in siblings[at::count]] for at in range(count) for end in (0, -1)]
    respelled = (
        [joint.join(words_in(name)) for name in group]
        for group in groups
        for joint in ("", "_", " ")
    )
    found = pages.holding(map(" ".join, (*groups, *respelled)))
    return [page for page in found if pages.is_checked(page) and not pages.is_translated(page)]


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

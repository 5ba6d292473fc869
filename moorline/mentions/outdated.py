"""`mention-outdated`: pages that state the old value of a constant or a default."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moorline.core.paths import file_stem, parent
from moorline.graph.prose.codebase import Codebase, is_aside
from moorline.graph.prose.owners import is_of_others
from moorline.graph.prose.pages import Pages
from moorline.mentions.edits import Edits
from moorline.mentions.gate import near_values, spelled_as_settings
from moorline.mentions.places import Place, places_in
from moorline.mentions.revalued import (
    DECLARED,
    PASSING,
    Given,
    Values,
    revalued,
    setting_name,
    takers,
)
from moorline.mentions.statements import statement_of
from moorline.repo.words import words_of
from moorline.text.prose.shapes import folded
from moorline.text.prose.values import Value


class Outdated(NamedTuple):
    """A line of a page that gives a value which a change replaced."""

    page: str
    line: int
    name: str
    old: str
    new: str
    source: str


def outdated_in(edits: Edits, pages: Pages) -> Iterator[Outdated]:
    """Every statement of a value that a change altered."""
    for path in edits.paths:
        if is_aside(path) or path.endswith(".d.ts") or not _may_alter_a_value(edits, pages, path):
            continue
        for old, new in revalued(Values(edits.before, path), Values(edits.after, path)):
            for holder in (new, *takers(edits.after, new)):
                found = _statements(edits.after, pages, holder, old.value, new.value)
                yield from (Outdated(*each, new.value.shown, path) for each in found)


def _may_alter_a_value(edits: Edits, pages: Pages, path: str) -> bool:
    old, new = (side.text(path).split("\n") for side in (edits.before, edits.after))
    words = near_values(old, new) if new != [""] else set()
    # A constant may be known to a page only as the flag that takes it.
    is_constant = any(word.isupper() or "default" in word.lower() for word in words)
    return is_constant or bool(words and pages.may_hold(spelled_as_settings(words)))


def _statements(
    code: Codebase, pages: Pages, holder: Given, old: Value, new: Value
) -> Iterator[tuple[str, int, str, str]]:
    """Each page and line that gives a name its old value, with both as they are written there."""
    name = setting_name(holder.name)
    if folded(old.shown) == folded(name):
        return  # A page that has `"auto"` does not state the value of `Mode.AUTO`.
    variables = [f"{folded(package)}_{name.replace(' ', '_')}" for package in code.package.names]
    for page in pages.holding([*spelled_as_settings([holder.name]), *variables]):
        for place in places_in(pages, code, page, holder.name):
            is_constant = place.mention.name == holder.name and holder.is_constant(code)
            stated = statement_of(place, old, new, is_constant)
            if stated and _is_meant(code, place, holder, old):
                yield page, stated[0], place.mention.name, stated[1]


def _is_meant(code: Codebase, place: Place, holder: Given, old: Value) -> bool:
    """Whether the page means this value, and not a namesake that still has the old one."""
    mention = place.mention
    program = code.as_run(mention.owner)[0] if mention.kind == "flag" else ""
    if program and not code.is_own_program(program):
        return False
    if place.role != "key" and is_of_others(code, mention):
        return False
    standing, is_telling = holder.standing(code), " " in setting_name(holder.name)
    is_unusual = old.kind == "text" or bool(old.amount and old.amount.written > 1)
    if standing == PASSING and not (is_telling and is_unusual):
        return False  # Any code may pass `force_update=False` or `limit=10`.
    if not is_telling and mention.kind == "flag" and standing == DECLARED:
        return False
    if not is_telling and _is_about_a_neighbour(code, place, holder):
        return False
    return all(_fits_better(code, place, holder, twin) for twin in _twins(code, holder, old))


def _is_about_a_neighbour(code: Codebase, place: Place, holder: Given) -> bool:
    """Whether a page is named after another file beside the changed one, as plugins' pages are."""
    subject = folded(file_stem(place.passage.path))
    beside = {folded(file_stem(name)) for name in code.view.snapshot.listdir(parent(holder.path))}
    is_general = re.match(
        "readme|index|main|api|cli|conf|opt|setting|default|server|client", subject
    )
    return subject in beside - holder.marks and not is_general


def _fits_better(code: Codebase, place: Place, holder: Given, twin: Given) -> bool:
    """Whether a page says that it means one of two namesakes, or only that one is a default."""
    if place.mention.kind == "flag" and place.mention.name in {holder.name} ^ {twin.name}:
        return place.mention.name == holder.name
    ours, theirs = holder.standing(code), twin.standing(code)
    if PASSING in (ours, theirs):
        return ours > theirs
    for context in _contexts(place):
        if (named := holder.marks & context) != twin.marks & context:
            return named > twin.marks & context
    return ours > theirs


def _contexts(place: Place) -> Iterator[set[str]]:
    """The names by which a page says whose value it gives, the nearest first."""
    passage, mention = place.passage, place.mention
    beside = (other.name for other in passage.mentions if other.line == mention.line)
    near = (mention.owner, place.qualifier, passage.heading, *beside)
    for texts in (near, (*passage.trail, file_stem(passage.path))):
        yield set(map(folded, [*texts, *words_of(" ".join(texts))]))


def _twins(code: Codebase, holder: Given, old: Value) -> Iterator[Given]:
    """The places in the product that give the same name the old value."""
    name = "[-_.]?".join(map(re.escape, setting_name(holder.name).split()))
    for path in code.holding(spelled_as_settings([holder.name], with_default=True), f"(?i){name}"):
        yield from (
            each for each in Values(code, path).named(holder.name) if old.is_same(each.value)
        )

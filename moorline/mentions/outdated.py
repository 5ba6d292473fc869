"""`mention-outdated`: pages that state the old value of a constant or a default."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moorline.code.languages.table import language_of
from moorline.core.paths import basename, file_stem, join, parent
from moorline.graph.prose.codebase import Codebase, is_aside
from moorline.graph.prose.owners import is_of_others
from moorline.graph.prose.pages import Pages, is_readme
from moorline.mentions.borrowed import OF_JSON_SCHEMA
from moorline.mentions.edits import Edits
from moorline.mentions.places import Place, places_in
from moorline.mentions.revalued import (
    DEFAULT,
    PASSING,
    Given,
    phrases_of,
    revalued,
    takers,
    twins,
    values_in,
)
from moorline.mentions.statements import statement_of
from moorline.repo.words import words_of
from moorline.text.prose.shapes import folded, is_distinctive, setting_name, words_in
from moorline.text.prose.values import Value

_KEYS_AROUND, _FEWEST_COPIED = 15, 5
_SETS_NOTHING = r"\.d\.[cm]?ts$|(?:^|/)(?:rollup|webpack|vite|babel|tsup)\.config\.\w+$"
"""Types, and the settings of the tool that builds the product."""
_IN_PASSING = "the value is set there only in passing, and may be no default"
_GENERAL_PAGE = "readme|index|main|api|cli|conf|opt|setting|default|server|client"


class Outdated(NamedTuple):
    """A line of a page that gives a value which a change replaced."""

    page: str
    line: int
    name: str
    old: str
    new: str
    source: str
    doubt: str = ""
    """A clause that says why the page may be right."""


def outdated_in(edits: Edits, pages: Pages) -> Iterator[Outdated]:
    """Every statement of a value that a change altered."""
    code = edits.after
    paths = [path for path in edits.paths if not (is_aside(path) or re.search(_SETS_NOTHING, path))]
    for path in (path for path in paths if all(edits.differing_text(path))):
        for old, new in revalued(values_in(edits.before, path), values_in(code, path)):
            for holder in (new, *takers(code, new)):
                for stated in _statements(code, pages, holder, old.value, new.value):
                    if not (new.value.is_blank and _falls_back_on(edits, paths, old)):
                        doubt = _IN_PASSING if holder.standing(code) == PASSING else ""
                        yield Outdated(*stated, new.value.shown or '""', path, doubt)


def _falls_back_on(edits: Edits, paths: list[str], old: Given) -> bool:
    """Whether a new line has a value, or the code that reads the setting has a fallback, so that
    "none" may only have come to stand for it."""
    read = rf"\[[\"']{re.escape(old.name)}[\"']\] +(?:or|\|\||\?\?) "
    if any(edits.after.holding([old.name], read)):
        return True
    sides = (map(str.splitlines, edits.differing_text(path)) for path in paths)
    added = [line for was, now in sides for line in set(now).difference(was)]
    if old.value.kind == "switch":  # Any line may have `True`, so it must also be named alike.
        word = words_in(old.name)[-1:]
        added = [line for line in added if word == words_in(re.split("[=:]", line)[0])[-1:]]
    return bool(old.value.spans_in("\n".join(added)))


def _statements(
    code: Codebase, pages: Pages, holder: Given, old: Value, new: Value
) -> Iterator[tuple[str, int, str, str]]:
    """Each page and line that gives a name its old value, with both as they are written there."""
    name = setting_name(holder.name)
    if folded(old.shown) == folded(name) and not holder.assignment.is_default:
        return  # A page that has `"auto"` does not state the value of `Mode.AUTO`.
    variables = [f"{folded(package)}_{name.replace(' ', '_')}" for package in code.package.names]
    for page in pages.holding([holder.name, *phrases_of(name), *variables]):
        stated = []
        for place in places_in(pages, code, page, holder.name):
            if place.role == "key" and place.is_in_an_example:
                needs_no_words = _is_in_a_copy_of_the_defaults(code, place, holder)
            else:
                needs_no_words = place.mention.name == holder.name and _is_constant(code, holder)
            if statement := statement_of(place, old, new, needs_no_words):
                stated.append((place, *statement))
        sections = {line: place.passage.start for place, line, _ in stated if place.role == "entry"}
        for place, line, written in stated:
            is_repeated = line in sections and len(set(sections.values())) > 1
            if _is_meant(code, place, holder, old, is_repeated):
                yield page, line, place.mention.name, written


def _is_constant(code: Codebase, holder: Given) -> bool:
    """Whether a page may give a value without calling it a default."""
    kinds = ("variable", "member") if holder.name[0].isupper() else ("variable",)
    is_named_so = holder.name[0].isupper() or is_distinctive(holder.name)
    return is_named_so and holder.definition(code) in kinds


def _is_in_a_copy_of_the_defaults(code: Codebase, place: Place, holder: Given) -> bool:
    """Whether nearly all the keys around one in an example have the values that the code gives."""
    if holder.standing(code) != DEFAULT:
        return False
    values, agreements = values_in(code, holder.path), []
    for line in place.lines[max(place.at - _KEYS_AROUND, 0) : place.at + _KEYS_AROUND]:
        key = re.match(r"\s*[\"']?([\w-]+)[\"']? *[:=](.*)", line)
        given = [each.value for each in values.named(key[1])] if key else []
        known = [value for value in given if value.kind != "unknown" and value.shown]
        agreements += [any(value.spans_in(key[2]) for value in known)] if key and known else []
    return sum(agreements) >= max(_FEWEST_COPIED, 0.75 * len(agreements))


def _is_meant(code: Codebase, place: Place, holder: Given, old: Value, is_repeated: bool) -> bool:
    """Whether the page means this value, and not a namesake that still has the old one.

    `is_repeated` says that another section has such an entry too, so that each may have its own.
    """
    mention = place.mention
    program = code.as_run(mention.owner)[0] if mention.kind == "flag" else ""
    if program and not code.is_own_program(program):
        return False
    if place.role != "key" and is_of_others(code, mention):
        return False
    if re.fullmatch(OF_JSON_SCHEMA, holder.name) and holder.standing(code) != DEFAULT:
        return False  # It is set in one schema, and the page speaks of another.
    if _has_a_file_of_its_own(code, place.passage.path, holder.path):
        return False
    is_plain = " " not in setting_name(holder.name)
    if holder.standing(code) == PASSING and (is_plain or not old.is_telling):
        return False  # Any code may pass `force_update=False` or `limit=10`.
    if is_plain and _is_about_a_neighbour(code, place, holder):
        return False
    is_flag_for_a_word = is_plain and mention.kind == "flag" and mention.name != holder.name
    if is_flag_for_a_word and holder.definition(code) == "parameter":
        return False
    others = twins(code, holder.name, old)
    return all(_fits_better(code, place, holder, twin, is_repeated) for twin in others)


def _has_a_file_of_its_own(code: Codebase, page: str, changed: str) -> bool:
    """Whether a README stands beside another file of settings with the changed one's name, as
    each Helm chart's does beside its `values.yaml`."""
    beside = join(parent(page), basename(changed))
    is_other = beside != changed and bool(code.view.snapshot.blob(beside))
    return is_other and is_readme(page) and not language_of(changed)


def _is_about_a_neighbour(code: Codebase, place: Place, holder: Given) -> bool:
    """Whether a page is named after another file beside the changed one, as plugins' pages are."""
    subject = folded(file_stem(place.passage.path))
    beside = {folded(file_stem(name)) for name in code.view.snapshot.listdir(parent(holder.path))}
    return subject in beside - holder.marks and not re.match(_GENERAL_PAGE, subject)


def _fits_better(code: Codebase, place: Place, holder: Given, twin: Given, must_say: bool) -> bool:
    """Whether a page says that it means one of two namesakes, or only that one is a default."""
    if place.mention.kind == "flag" and place.mention.name in {holder.name} ^ {twin.name}:
        return place.mention.name == holder.name
    if twin.name[0] == "-" and place.mention.name == holder.name:
        called = {other.name for other in place.passage.mentions if other.is_call}
        if holder.definition(code) == "parameter" and not called.isdisjoint(holder.owners):
            return True  # The section is about the function, and not about the flag that feeds it.
    ours, theirs = holder.standing(code), twin.standing(code)
    for context in _contexts(place):
        named, other = holder.marks & context, twin.marks & context
        if named < other or (named != other and (must_say or PASSING not in (ours, theirs))):
            return named > other
    return ours > theirs and not must_say and (theirs == PASSING or not twin.definition(code))


def _contexts(place: Place) -> Iterator[set[str]]:
    """The names by which a page says whose value it gives, the nearest first."""
    passage, mention = place.passage, place.mention
    beside = (other.name for other in passage.mentions if other.line == mention.line)
    near = (mention.owner, place.qualifier, passage.heading, *beside)
    for texts in (near, (*passage.trail, file_stem(passage.path))):
        yield set(map(folded, [*texts, *words_of(" ".join(texts))]))

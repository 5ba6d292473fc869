"""`mention-incomplete`: pages that listed all of a set to which a change added one more."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moorline.code.names.records import Symbol
from moorline.core.paths import join, parent
from moorline.graph.prose.codebase import is_aside, is_code
from moorline.graph.prose.pages import Pages
from moorline.mentions.edits import Edits
from moorline.mentions.gate import FEWEST_LISTED, may_extend_a_list
from moorline.text.prose.records import Mention
from moorline.text.prose.shapes import folded, words_in

_SETS = ("flag", "command", "member", "tag", "key", "literal", "variable", "class", "script")
_ROOT_COMMANDS = (("command", "cli"), ("command", "main"))
"""Click declares the program itself as it does a subcommand."""
_A_SELECTION = r"(?i)\b(?:among others|(?:some|a few|most) (?:of the )?(?:common|useful|important))"
_MOST_NEIGHBOURS = 200


class Incomplete(NamedTuple):
    """A list in a page that lacks a new name. `line` is that of its last entry."""

    page: str
    line: int
    name: str
    listed: tuple[str, ...]
    source: str


def incomplete_in(edits: Edits, pages: Pages) -> Iterator[Incomplete]:
    """Every list that a change left one short."""
    for path in edits.paths:
        old, new = (side.text(path).split("\n") for side in (edits.before, edits.after))
        if is_aside(path) or not may_extend_a_list(pages, old, new):
            continue
        replaced = {_set_of(lost.symbol) for lost in edits.lost_from(path)}
        for _, symbol in edits.gained_by(path):
            is_hidden = symbol.name.startswith("_") or (
                symbol.kind == "flag" and not symbol.is_public
            )
            if symbol.kind in _SETS and not is_hidden and _set_of(symbol) not in replaced:
                siblings = _siblings(edits, path, symbol)
                if len(siblings) >= FEWEST_LISTED and _listed_as(symbol) not in siblings:
                    yield from _lists_without(pages, path, symbol, siblings)


def _set_of(symbol: Symbol) -> tuple[str, str, str]:
    """What siblings share. Loose constants and strings share a prefix, as `E101` and `E102` do."""
    prefix = ""
    if symbol.kind == "class":
        prefix = "".join(words_in(symbol.name)[-1:] if symbol.bases else [symbol.name])
    elif symbol.kind in ("literal", "variable"):
        prefix = re.sub(r"\d+$", "", "".join(words_in(symbol.name)[:1]))
        prefix = prefix.upper() if symbol.name.isupper() else prefix
    elif symbol.kind == "command":
        prefix = symbol.name.rpartition(" ")[0]
    return symbol.kind, symbol.owner, prefix


def _listed_as(symbol: Symbol) -> str:
    return symbol.name.rpartition(" ")[2]


def _siblings(edits: Edits, path: str, symbol: Symbol) -> dict[str, Symbol]:
    """The set as it was. Subcommands often have a file each, side by side."""
    paths = [path]
    if symbol.kind == "command":
        beside = [join(parent(path), name) for name in edits.change.base.listdir(parent(path))]
        paths = [p for p in beside[:_MOST_NEIGHBOURS] if is_code(p) and not is_aside(p)]
    return {
        _listed_as(other): other
        for holder in paths
        for other in edits.before.names(holder).symbols
        if _set_of(other) == _set_of(symbol)
        and not other.name.startswith("_")
        and other[:2] not in _ROOT_COMMANDS
        and (other.is_public or not symbol.is_public or other.kind == "literal")
    }


def _lists_without(
    pages: Pages, path: str, symbol: Symbol, siblings: dict[str, Symbol]
) -> Iterator[Incomplete]:
    """A page lists the members of an enumeration by their names or by their values."""
    by_value = [s.value.strip("\"'") for s in (symbol, *siblings.values())]
    has_values = all(re.fullmatch(r"[A-Za-z][\w.-]*", value) for value in by_value)
    choices = [[_listed_as(symbol), *siblings]]
    choices += (
        [by_value]
        if has_values and len(set(by_value)) == len(by_value) and symbol.value[0] in "\"'"
        else []
    )
    for name, *listed in choices:
        for page in pages.holding([" ".join(listed), " ".join(map(_hyphenated, listed))]):
            line = _end_of_list(pages, page, {folded(other) for other in listed}, symbol)
            if line and not _has(pages, page, name):
                yield Incomplete(page, line, name, tuple(listed), path)


def _hyphenated(name: str) -> str:
    return "-".join(words_in(name))


def _has(pages: Pages, page: str, name: str) -> bool:
    mentions = (m for passage in pages.page(page).passages for m in passage.mentions)
    headings = (passage.heading for passage in pages.page(page).passages)
    return folded(name) in {*(folded(m.name) for m in mentions), *map(folded, headings)}


def _end_of_list(pages: Pages, page: str, listed: set[str], symbol: Symbol) -> int:
    """The last line of a list that has all the names: as entries, or in one sentence."""
    found: list[Mention] = [
        mention
        for passage, mention in pages.claims(page)
        if folded(mention.name) in listed and (mention.kind == "flag") == (symbol.kind == "flag")
        if not re.search(_A_SELECTION, passage.text[:300])
    ]
    entries = [mention for mention in found if mention.is_term]
    cited = [mention for mention in found if mention.form == "span"]
    sentences = ([m for m in cited if 0 <= m.line - first.line <= 1] for first in cited)
    for group in (entries, *sentences):
        if {folded(mention.name) for mention in group} == listed:
            return max({folded(m.name): m.line for m in reversed(group)}.values())
    return 0

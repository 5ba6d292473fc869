"""The sets to which a change added a member: a command's flags, a type's fields, kindred codes."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from moorline.code.names.records import Symbol
from moorline.core.paths import join, parent
from moorline.graph.prose.codebase import Codebase, is_aside, is_code
from moorline.mentions.edits import Edits
from moorline.mentions.growth import FEWEST_LISTED
from moorline.mentions.lists import key_of
from moorline.text.prose.shapes import folded, words_in
from moorline.text.strings import indentation

_KINDS = (
    *("flag", "command", "script", "tag", "key", "member", "literal", "variable", "class"),
    *("parameter", "method", "function"),
)
"""Those that users write come first, so that a finding names the flag and not the field behind."""
_SURELY_PRIVATE = ("flag", "parameter", "method", "function")
"""A private field or constant may still be a key of the settings, or the value of one."""
_TAKEN_FOR_GRANTED = (
    *(("command", name) for name in ("cli", "main", "help")),  # Click declares the program so.
    *(("flag", name) for name in ("--help", "--version")),
    *(("parameter", name) for name in ("self", "cls")),
    ("method", "constructor"),
)
_OFFERED_NAME = r"(?!.*(?i:experimental))[A-Za-z$-][\w$.: -]*"
_NOT_FOR_USERS = (
    r"(?i)@(?:internal|private|hidden|ignore)\b|\b(?:deprecated|experimental)\b"
    r"|\binternal(?: use|ly)|\bhid(?:e|den)\b *(?:[=:(] *true|\)|:\")"
    r"|serde\(skip[,)]|\b(?:json|yaml|toml|mapstructure):\"-\""
)
_ABOVE_A_DECLARATION = r"\s*(?:#|//|/?\*|@)"
_MOST_NEIGHBOURS, _LARGEST_SET = 200, 400

Spellings = tuple[str, ...]
"""The names of one member, its own first: a flag's aliases, a field's key, a constant's value."""
_Kin = tuple[str, ...]
"""What the members of one set share."""


class Addition(NamedTuple):
    """A new member, and the others of its set that a reference could be expected to list."""

    path: str
    symbol: Symbol
    new: Spellings
    siblings: tuple[Spellings, ...]
    follows: str
    """The key of the sibling that is declared just before it, if one is."""
    rivals: tuple[frozenset[str], ...]
    """The keys of each set of the same kind that its file has under another owner."""


def additions_to(edits: Edits, path: str) -> Iterator[Addition]:
    """What a file added to sets that lost nothing, since a rename is another rule's business."""
    old, new = _File(edits.before, path), _File(edits.after, path)
    beside = cache(lambda: _files_beside(edits, path))
    replaced = {kin for lost in old.lacking_in(new) for kin in old.sets_of(lost)}
    gained = list(filter(new.is_offered, new.lacking_in(old)))
    # The field behind a flag is no key, though a file of settings may have keys of those names.
    flags = {folded(symbol.name) for symbol in gained if symbol.kind == "flag"}
    is_derived = path.endswith(".rs") and "Deserialize" not in edits.after.text(path)
    gained = [
        s for s in gained if not (is_derived and s.kind == "member" and folded(s.name) in flags)
    ]
    for symbol in sorted(gained, key=lambda symbol: _KINDS.index(symbol.kind)):
        sets, spellings = new.sets_of(symbol), new.spellings(symbol)
        kept = (kin for kin in sets if kin not in replaced and not old.is_data(kin))
        for kin in () if sets[0] in replaced else kept:
            siblings = _siblings(beside() if symbol.kind == "command" else [old], kin, symbol)
            known = {key_of(name) for sibling in siblings for name in sibling}
            if len(siblings) >= FEWEST_LISTED and known.isdisjoint(map(key_of, spellings)):
                earlier = (key_of(s.name) for s in new.members(kin) if s.line < symbol.line)
                follows = "".join([key for key in earlier if key in known][-1:])
                yield Addition(path, symbol, spellings, siblings, follows, old.rivals(symbol))


class _File:
    """The sets of one version of a source file."""

    def __init__(self, code: Codebase, path: str) -> None:
        self._is_go = path.endswith(".go")
        self._lines = dict(enumerate(code.text(path).split("\n"), 1))
        self._by_line: dict[int, list[Symbol]] = {}
        self._by_set: dict[_Kin, list[Symbol]] = {}
        for symbol in code.names(path).symbols:
            self._by_line.setdefault(symbol.line, []).append(symbol)
            for kin in self.sets_of(symbol):
                self._by_set.setdefault(kin, []).append(symbol)

    def lacking_in(self, other: "_File") -> Iterator[Symbol]:
        """The symbols that another version does not have in the same set."""
        for kin, members in self._by_set.items():
            kept = {symbol.name for symbol in other._by_set.get(kin, ())}
            lacking = {symbol.name: symbol for symbol in members if symbol.name not in kept}
            yield from (s for s in lacking.values() if self.sets_of(s)[0] == kin)

    def is_data(self, kin: _Kin) -> bool:
        """Whether a set is too large for a page to list, as a table of reserved words is."""
        return len(self._by_set.get(kin, ())) > _LARGEST_SET

    def members(self, kin: _Kin) -> Iterator[Symbol]:
        return filter(self.is_offered, self._by_set.get(kin, ()))

    def rivals(self, symbol: Symbol) -> tuple[frozenset[str], ...]:
        return tuple(
            frozenset(key_of(other.name) for other in members)
            for (kind, owner, *_), members in self._by_set.items()
            if kind == symbol.kind and owner != symbol.owner
        )

    def sets_of(self, symbol: Symbol) -> list[_Kin]:
        """The sets that a symbol may be part of, the likeliest first. Loose constants and strings
        share a prefix, as `E101` and `E102` do, or what stands before them in their lines."""
        kin, line = (symbol.kind, symbol.owner), self._lines.get(symbol.line, "")
        if symbol.kind == "class":
            ending = (*kin, *words_in(symbol.name)[-1:])
            return [ending, kin] if symbol.bases else [(*kin, "", symbol.name)]
        if symbol.kind == "command":
            return [(*kin, symbol.name.rpartition(" ")[0])]
        if symbol.kind == "flag" and line.lstrip().startswith("#["):
            return [(*kin, str(indentation(line)))]  # Clap's subcommands have theirs further in.
        if symbol.kind in ("literal", "variable"):
            case = "upper" if symbol.name.isupper() else "mixed"
            prefix = "".join(words_in(symbol.name)[:1]).rstrip("0123456789")
            return [(*kin, case, prefix), (*kin, case, "", line.partition(symbol.name)[0])]
        return [kin]

    def is_offered(self, symbol: Symbol) -> bool:
        """Whether a page for users would list it: it is not private, hidden or deprecated."""
        if symbol.kind not in _KINDS or symbol[:2] in _TAKEN_FOR_GRANTED:
            return False
        is_unexported = self._is_go and symbol.kind == "member" and symbol.name[:1].islower()
        if is_unexported or (symbol.kind in _SURELY_PRIVATE and not symbol.is_public):
            return False
        above = (self._lines.get(line, "") for line in range(symbol.line - 1, 0, -1))
        remarks = takewhile(lambda line: re.match(_ABOVE_A_DECLARATION, line), above)
        own = self._lines.get(symbol.line, "").replace(symbol.name, "")
        is_marked = re.search(_NOT_FOR_USERS, "\n".join([*remarks, own]))
        return bool(re.fullmatch(_OFFERED_NAME, symbol.name)) and not is_marked

    def spellings(self, symbol: Symbol) -> Spellings:
        aliases = [
            other.name
            for other in self._by_line[symbol.line]
            if {other.kind, symbol.kind} in ({"flag"}, {"tag", "member"}) and other != symbol
        ]
        value = re.fullmatch(r"([\"'])([A-Za-z][\w.-]*)\1", symbol.value)
        is_constant = symbol.kind in ("member", "variable", "key") and symbol.name[:1].isupper()
        values = [value[2]] if value and is_constant else []
        return (symbol.name.rpartition(" ")[2], *aliases, *values)


def _siblings(files: list[_File], kin: _Kin, new: Symbol) -> tuple[Spellings, ...]:
    """The set as it was, with each member once however many spellings declare it."""
    found = (
        file.spellings(other)
        for file in files
        for other in file.members(kin)
        if other.is_public == new.is_public or other.kind == "literal"
        if other.kind != "class" or other.name not in new.bases  # A list of errors leaves it out.
    )
    distinct: dict[frozenset[str], Spellings] = {}
    for spellings in found:
        distinct.setdefault(frozenset(map(key_of, spellings)), spellings)
    return tuple(distinct.values())


def _files_beside(edits: Edits, path: str) -> list[_File]:
    """Subcommands often have a file each, side by side."""
    beside = [join(parent(path), name) for name in edits.change.base.listdir(parent(path))]
    product = (p for p in beside[:_MOST_NEIGHBOURS] if is_code(p) and not is_aside(p))
    return [_File(edits.before, other) for other in product]

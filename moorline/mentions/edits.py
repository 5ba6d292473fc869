"""What a change did to the names in the code."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from moorline.code.languages.table import language_of
from moorline.code.names.manifests import last_part
from moorline.code.names.records import Names, Symbol, is_private_field
from moorline.code.sources import Sources, is_test
from moorline.code.view import View
from moorline.core.paths import file_stem
from moorline.graph.prose.codebase import Codebase, is_aside, is_code
from moorline.repo.change import Change
from moorline.repo.words import words_of
from moorline.text.prose.shapes import FLAG, is_distinctive

_MANY_FILES = 10
_TEST_OR_ASSERTION = r"\b(?:(?:def|fn) test|func Test|(?:it|test|expect)[(.\]]|[aA]ssert|Test\b)"


class Placed(NamedTuple):
    """A symbol and the file that has it."""

    path: str
    symbol: Symbol


def identity(symbol: Symbol) -> tuple[str, str, str]:
    """What a symbol keeps through an edit. A property that becomes a field is the same member."""
    family = {"method": "member", "class": "function", "variable": "function"}
    return family.get(symbol.kind, symbol.kind), symbol.owner, symbol.name


def _lacking(names: Names, other: Names) -> Iterator[Symbol]:
    """The symbols that another version of a file does not have, each once.

    In Rust and Java, a builder's method is named as the private field that it sets, which cannot
    stand in for it.
    """
    known = set(map(identity, other.symbols))
    offered = {identity(s) for s in other.symbols if not is_private_field(s)}
    for symbol in names.symbols:
        is_a_method = symbol.kind == "method" and symbol.is_public
        if (key := identity(symbol)) not in (offered if is_a_method else known):
            known.add(key)
            offered.add(key)  # An overloaded method is declared several times.
            yield symbol


class Edits:
    """The code files of a change, on both sides. They are parsed on first use."""

    def __init__(self, change: Change, before: Codebase, after: Codebase) -> None:
        self.change = change
        self.before = before
        self.after = after
        self._differing: dict[str, tuple[str, str]] = {}
        self._dropped: dict[str, set[str]] = {}
        excludes = after.view.config.excludes
        self.paths = [path for path in change.paths if is_code(path) and not excludes(path)]

    def sides(self, path: str) -> tuple[Names, Names]:
        """A file's names before and after."""
        return self.before.names(path), self.after.names(path)

    def is_vendored(self, path: str) -> bool:
        """Whether `.gitattributes` said that a file was a copy of someone else's."""
        return self._sources.marks_of(path).get("linguist-vendored", False)

    @cached_property
    def _sources(self) -> Sources:
        return Sources(self.change.base, self.before.view.config)

    def lost_from(self, path: str) -> Iterator[Placed]:
        """The symbols that a file no longer has. A file left half-written has lost only words."""
        if path.endswith(".pyi") and self.change.head.blob(path[:-1]):
            return  # A stub only describes the module beside it.
        old, new = self.sides(path)
        is_broken = new.is_damaged and not old.is_damaged
        lost = (s for s in _lacking(old, new) if not (is_broken and s.name in new.words))
        yield from (Placed(path, symbol) for symbol in lost)

    def gained_by(self, path: str) -> Iterator[Placed]:
        """The symbols that a file did not have."""
        old, new = self.sides(path)
        return (Placed(path, symbol) for symbol in _lacking(new, old))

    @cached_property
    def gained(self) -> list[Placed]:
        """Every symbol that is new to its file, outside tests and examples."""
        product = (path for path in self.paths if not is_aside(path))
        return [placed for path in product for placed in self.gained_by(path)]

    @cached_property
    def new_dependencies(self) -> set[str]:
        """The packages that no manifest asked for before."""
        return set(self.after.package.dependencies) - set(self.before.package.dependencies)

    @cached_property
    def empties_the_product(self) -> bool:
        """Whether the change removes more files of the product's code than it leaves."""
        head = self.change.head
        removed = [p for p in self.paths if is_source(p) and not head.blob(p)]
        removed = [path for path in removed if path not in self.change.renames]
        return len(removed) >= _MANY_FILES and len(removed) > sum(map(is_source, head.files()))

    @cached_property
    def offshoots(self) -> dict[str, str]:
        """The packages that the change begins to name after the project, such as `kiln-kafka`,
        by the word that follows the project's name."""
        own = "|".join(re.escape(last_part(name)) for name in self.after.package.names)
        pattern = rf"(?<![\w-])((?:(?:{own})[-_]|@(?:{own})/)(\w+))"

        def named(code: Codebase) -> set[tuple[str, str]]:
            return {n for path in self.change.paths for n in re.findall(pattern, code.text(path))}

        arrived = sorted(named(self.after) - named(self.before)) if own else []
        return {word: name for name, word in arrived if name not in self.after.package.names}

    @cached_property
    def given_up_by_tests(self) -> set[str]:
        """The names that a file of tests dropped while it kept every test. One that is deleted
        shows nothing, since it goes just the same when a library takes over the job."""
        names: set[str] = set()
        for path in filter(is_test, self.paths):
            old, new = (len(re.findall(_TEST_OR_ASSERTION, t)) for t in self.differing_text(path))
            if new >= old and self.after.text(path).strip():
                names |= self.dropped(path)
        return names

    def words_at_stake(self, path: str) -> set[str]:
        """The words of the lines that a file may have lost, and of the names made from them."""
        words = set(words_of(self.differing_text(path)[0]))
        if "commands/" in path and not self.change.head.blob(path):
            words.add(file_stem(path))  # A subcommand may be named after its file.
        if words and "BaseSettings" in self.before.text(path):
            words.update(s.name for s in self.before.names(path).symbols if s.kind == "literal")
        return words

    def dropped(self, path: str) -> set[str]:
        """The flags, and the words that can only be code, that a file's text no longer has."""
        if path not in self._dropped:
            removed = _flags_and_words(self.differing_text(path)[0])
            left = _flags_and_words(self.after.text(path)) if removed else set()
            self._dropped[path] = {n for n in removed - left if n[0] == "-" or is_distinctive(n)}
        return self._dropped[path]

    def differing_text(self, path: str) -> tuple[str, str]:
        """A file's lines from the first that differs to the last, before and after."""
        if path not in self._differing:
            self._differing[path] = self._differing_text(path)
        return self._differing[path]

    def _differing_text(self, path: str) -> tuple[str, str]:
        old, new = self.before.text(path).split("\n"), self.after.text(path).split("\n")
        shorter = min(len(old), len(new))
        start = next((at for at in range(shorter) if old[at] != new[at]), shorter)
        end = next((at for at in range(shorter - start) if old[~at] != new[~at]), shorter - start)
        return "\n".join(old[start : len(old) - end]), "\n".join(new[start : len(new) - end])


def is_source(path: str) -> bool:
    """Whether a file is part of the product, in a language that is parsed."""
    return bool(language_of(path)) and is_code(path) and not is_aside(path)


def _flags_and_words(text: str) -> set[str]:
    return {*words_of(text), *(re.findall(FLAG, text) if "--" in text else ())}


def edits_of(change: Change, base: View, head: View) -> Edits:
    """The edits of a change, given a view of each side."""
    return Edits(change, Codebase(base), Codebase(head))

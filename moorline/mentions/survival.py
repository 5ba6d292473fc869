"""Whether a name that left one file lives on: moved, as an alias, or spelled another way."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import filterfalse

from moorline.code.names.records import DEFINITIONS, Symbol
from moorline.core.paths import is_under, parent
from moorline.graph.prose.codebase import Codebase, is_aside
from moorline.graph.prose.pages import is_readme
from moorline.mentions.derived import is_derived, lines_spelling, spellings
from moorline.mentions.edits import Edits, Placed
from moorline.mentions.records import Successor
from moorline.mentions.successors import successor_of

TOP_LEVEL = ("function", "class", "variable")
_FIELDS_APART = (".rs", ".java")
_MAKES_METHODS = r"(?:derive\([^)]*|@\w*)(?:Builder|[GS]etters?|Accessors|Data)\b|\brecord \w+\("
_EXAMPLES = r"(?i)(?:^|/)_?(?:examples?|samples?|demos?)/"
_INCLUDES = r"literalinclude(?:::|\}) +|--8<-- +|\{\{ ?#(?:rustdoc_)?include +|\{[!*]>? *|<<< +"
"""How Sphinx, MkDocs, mdBook and VitePress show a file in a page."""


def is_helper(code: Codebase, path: str) -> bool:
    """Whether a file is a script that builds or checks the project."""
    found = re.match(r"(.*?/|)(?:scripts?|tools|hack|ci)/", path)
    return bool(found and not code.view.snapshot.blob(found[1] + "__init__.py"))


class Loss:
    """A symbol that a change took from a file, seen from the code as it is `now`.

    `now` is the change's result, or a much later snapshot when history is searched.
    """

    def __init__(self, edits: Edits, lost: Placed, now: Codebase) -> None:
        self.edits = edits
        self.path, self.symbol = lost
        self.now = now

    @cached_property
    def successor(self) -> Successor | None:
        """What it was renamed to."""
        if self.is_now_a_subcommand:
            return Successor(self.symbol.name.lstrip("-"))
        return successor_of(self.edits, Placed(self.path, self.symbol))

    @cached_property
    def is_renamed(self) -> bool:
        """Whether its rename is certain."""
        return bool(self.successor and self.successor.is_certain)

    @cached_property
    def cannot_be_caught(self) -> bool:
        """Whether neither a dependency's base class nor `**options` can be what now takes the name.

        Nobody renames an override, and code that picks an old keyword out has to quote it.
        """
        if self.is_word_gone:
            return True
        paths = {self.path, *filterfalse(is_aside, self.edits.paths)}
        files = map(self.now.names, paths)
        return self.is_renamed and all(self.symbol.name not in names.quoted for names in files)

    @cached_property
    def is_in_a_helper(self) -> bool:
        """Whether its file is such a script as `is_helper` means."""
        return is_helper(self.now, self.path)

    @cached_property
    def has_moved(self) -> bool:
        """Whether the same change introduced the name somewhere else."""
        name, kind = self.symbol.name, self.symbol.kind
        if kind in ("flag", "command"):
            return any(
                new.name in (name, name.lstrip("-")) and new.kind in (kind, "literal")
                for _, new in self.edits.gained
            )
        return any(new.name == name and new.kind != "parameter" for _, new in self.edits.gained)

    @cached_property
    def is_now_a_subcommand(self) -> bool:
        """Whether `kiln --purge` became `kiln purge`, and nothing that changed may still make the
        flag: a string, a parameter or a field of its name, other than the subcommand's own."""
        if self.symbol.kind != "flag":
            return False
        flag, edits = self.symbol.name, self.edits
        word = flag.lstrip("-")
        declared = {(path, new.line) for path, new in edits.gained if new[:2] == ("command", word)}
        if not declared or any(flag in edits.after.names(path).quoted for path in edits.paths):
            return False
        return declared.issuperset(
            (path, line)
            for path in filterfalse(is_aside, edits.paths)
            for line in lines_spelling(edits.after, path, word)
        )

    @cached_property
    def is_dropped_by_the_tests(self) -> bool:
        """Whether tests that stay gave the name up in the same change, and no code has it any
        more. Had a library kept the name working, they would not mind."""
        edits, name = self.edits, self.symbol.name
        if self.now is not edits.after or name not in edits.given_up_by_tests:
            return False
        whole = rf"(?<![\w-]){re.escape(name)}(?![\w-])"
        return not any(any(self.now.holding([name], whole, aside)) for aside in (False, True))

    @cached_property
    def is_word_gone(self) -> bool:
        """Whether the product's code no longer has the name in any role."""
        name = self.symbol.name
        if name in self.now.names(self.path).words or any(self.now.using(name)):
            return False
        holders = self.other_spellings(name) if self.path.endswith((".rs", ".go")) else ()
        if any(s[:2] == ("tag", name) for path in holders for s in self.now.names(path).symbols):
            return False  # A key that serde or envconfig makes is no word of the code.
        if self.symbol.kind in ("literal", "tag", "key") and is_derived(self):
            return False
        if self._left_with_its_file():
            return False
        if self.symbol.kind in ("member", "tag", "key"):
            return True  # A test's variable or function of that name is not where it went.
        return not any(s.kind in TOP_LEVEL for _, s in self.now.symbols(name, aside=True))

    @cached_property
    def is_undefined(self) -> bool:
        """Whether nothing defines the name, though callers may still wait to be renamed."""
        if self.is_word_gone:
            return True
        if self.now is not self.edits.after or self.symbol.kind not in (*TOP_LEVEL, "method"):
            return False
        if self.path.endswith(".d.ts") and not self.is_renamed:
            return False  # It only described code, which still has the word.
        name, users = self.symbol.name, []
        for path in self.now.using(name):
            if any(self._provides(path, s) for s in self.now.names(path).symbols if s.name == name):
                return False
            if path.endswith(".rs") and name in self.now.names(path).quoted:
                return False  # A macro may make it from a string in an attribute.
            users.append(path)
        if not users or any(self._gained_use(path) for path in users):
            return False
        is_elsewhere = self.symbol.kind != "method" and self.path not in users
        return is_elsewhere or self.is_renamed

    @cached_property
    def is_no_ones_member(self) -> bool:
        """Whether it was a member, and the product no longer has one of its name or uses any."""
        name = self.symbol.name
        if self.symbol.kind not in ("method", "member") or self.now is not self.edits.after:
            return False
        is_defined = any(s.kind in ("method", "member") for _, s in self.now.symbols(name))
        users = self.now.holding([name], rf"(?m)^[^\n#`\"']*\.{re.escape(name)}\b")
        return not (is_defined or any(users))

    @cached_property
    def is_uncallable(self) -> bool:
        """Whether it was a function in a language where a field cannot be called, and the product
        now neither defines nor calls one of its name."""
        name = re.escape(self.symbol.name)
        if self.symbol.kind not in ("function", "method") or not self.path.endswith(_FIELDS_APART):
            return False
        called = rf"\b{name}(?:!?\(|::<|<\w)|(?:::|[\"']|! ){name}\b"
        return not (self.may_be_generated or any(self.now.holding([self.symbol.name], called)))

    @cached_property
    def may_be_generated(self) -> bool:
        """Whether a macro or an annotation of its type may make a method for each field."""
        if not self.path.endswith(_FIELDS_APART):
            return False
        in_a_macro = rf"(?ms)^[ \t]*[\w:]+! ?[({{].*\b{re.escape(self.symbol.name)}\b"
        if re.search(in_a_macro, self.edits.differing_text(self.path)[1]):
            return not self.is_renamed
        paths = {self.path, *self.now.lineage(self.symbol.owner).paths}
        return any(re.search(_MAKES_METHODS, self.now.text(path)) for path in paths)

    def is_explained_by(self, page: str) -> bool:
        """Whether its file is an example, and a page is that example's README or includes it."""
        if is_readme(page) and re.search(_EXAMPLES, page) and is_under(self.path, parent(page)):
            return True
        ending = re.escape("/".join(self.path.split("/")[-2:]))
        return bool(re.search(rf"(?:{_INCLUDES})[^\s{{]*(?<![\w-]){ending}\b", self.now.text(page)))

    def other_spellings(self, name: str) -> Iterator[str]:
        """The files that have a name in any style. A flag or a setting may be made from it."""
        styles = spellings(name)
        for path in self.now.holding(styles, "|".join(rf"{re.escape(s)}\b" for s in styles)):
            if not self.now.names(path).words.isdisjoint([*styles, "--" + styles[0]]):
                yield path

    def _left_with_its_file(self) -> bool:
        """Whether its file was moved among the tests or the examples, and one of those still has
        the word. Such a file was no part of the product before, either."""
        moved_to = self.edits.change.renames.get(self.path)
        name = self.symbol.name
        if not (moved_to and is_aside(moved_to) and name in self.edits.after.names(moved_to).words):
            return False
        return any(self.now.using(name, aside=True))

    def _provides(self, path: str, symbol: Symbol) -> bool:
        if symbol.kind == "import":
            module = self.now.names(path).imports.get(symbol.name, ".")
            return symbol.value not in ("", symbol.name) or not self.now.is_own_module(module)
        is_string = symbol.kind in ("literal", "tag") and symbol.is_public
        return is_string or symbol.kind in (*DEFINITIONS, "extension", "key", "parameter")

    def _gained_use(self, path: str) -> bool:
        """Whether the change wrote a new line with the name, as an alias made by a macro is."""
        if path not in self.edits.paths:
            return False
        old = set(map(str.strip, self.edits.before.text(self.path).split("\n")))
        old.update(map(str.strip, self.edits.before.text(path).split("\n")))
        word = rf"\b{re.escape(self.symbol.name)}\b"
        lines = map(str.strip, self.now.text(path).split("\n"))
        return any(line not in old and re.search(word, line) for line in lines)

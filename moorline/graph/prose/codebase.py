"""What the code of one snapshot defines, and whose a name is. Files are read on demand."""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from moorline.code.files import source_of
from moorline.code.languages.table import extension_of, language_of
from moorline.code.names.bases import members_of_base
from moorline.code.names.manifests import PACKAGE_FILES, Package, last_part, package_in
from moorline.code.names.reading import names_of
from moorline.code.names.records import Names, Symbol
from moorline.code.sources import is_test
from moorline.code.view import View
from moorline.core.paths import FOREIGN_FOLDERS, ancestors, basename, file_stem, join
from moorline.graph.prose.pages import holds_prose
from moorline.repo.words import WordIndex, content_if_held
from moorline.text.prose.roles import is_among_change_notes
from moorline.text.prose.shapes import folded, words_in
from moorline.text.source import decode

_NOT_CODE = (
    r"(?i)\.(?:png|jpe?g|gif|ico|svg|webp|avif|pdf|woff2?|ttf|otf|eot|mp[34]|zip|t?gz|whl|jar|wasm"
    r"|bin|onnx|lock|sum|map|snap|patch|diff|log|txt|csv|tsv|pot?|mo|ipynb|adoc|cast|\d|min\.\w+)$"
    r"|(?:^|/)(?:[\w-]+-lock\.\w+|CHANGE[SL]\w*|NEWS|HISTORY|README|LICEN[CS]E)$"
    r"|^\.(?:moorline|paradigm)/|(?<!src/)(?<!lib/)(?<![^/])dist/.*\.(?:[cm]?[jt]s|css)$"
)
"""A bundle under `dist/` has the names of its last build, and those of its dependencies."""
_CHANGE_NOTE = r"[a-z\d][^.]*|[+\d].*\.[a-z]{5,}|.*\.(?:ya?ml|json|toml)"
"""As `issue-12`, `12.feature` or `a.yaml`. A folder called `news` may also hold an application."""
_ASIDE = (
    r"(?i)(?:^|/)(?:examples?|samples|(?<!internal/)(?<!pkg/)(?<!src/)sample|demos?"
    r"|doc(?!/\w+\.go$)|docs(?:_src)?|website|playgrounds?"
    r"|starters|templates(?!/\w+\.go$)|create-[\w-]+/template[\w-]*"
    r"|template(?!/\w+\.(?:go|rs)$|/(?:\w+/)?\w+\.py$)|(?:fun|func|smoke|stress|load|perf)[_-]?tests?"
    r"|bench\w*|testsuite|tests[_-]\w+|test[_-](?:sites?|data|projects?|apps?|cases?|files?)\w*|mocks?"
    r"|test-(?:d|tap|types)"
    r"|(?:[\w-]+-)?(?:example|demo)-[\w-]+|[\w-]+[-_](?:example|demo)s?|flow-typed"
    r"|(?:\w+_)?migrations(?=/\d)|alembic/versions"
    r"|[\w-]*fixtures)/|^(?:experiments|fuzz|template(?!/\w+\.(?:go|rs)$))/"
    r"|(?:^|/)(?:(?:\.[^/]+|(?:eslint|vitest|jest)\.(?:config|shared|workspace)|runkit)\.[cm]?[jt]s|mock_\w+\.(?:go|rs))$"
)
_DECLARES_TYPE = (
    r"\b(?:class|struct|interface|enum|type|trait|impl|object|record|func \()[^\n]{0,80}?"
)
_HOSTED_PACKAGE = r"\w+\.\w+/[\w.-]+/(?P<name>[\w.-]+)(?:/(?P<folder>.+))?"
"""Without a `go.mod`, only the end of an import path shows whose it is."""
_BUILDS_GO = ("Makefile", ".goreleaser.yml", ".goreleaser.yaml")
_GO_PROGRAM = (
    r"(?m)\bgo build\b.{0,200}? -o (?:\S*/)?([a-z][\w-]+) (?:\.|\w+\.go)|^ +binary: ([\w-]+)$"
)
_KEPT_TEXTS = 2000
_EMPTY_BASES = frozenset(
    "object Generic Protocol ABC ABCMeta TypedDict Exception Error Debug Display Default From Drop "
    "Clone PartialEq Eq Hash FromStr Serialize Deserialize".split()
)
_PLATFORM = frozenset(
    "fs net util stream std core tokio fmt strings filepath http os io time json sys re html math "
    "ast base64 crypto csv gzip zlib readline signal xml assert".split()
)
"""Standard modules of Node.js, Go or Rust, and those of Python that pages in any project use."""
OF_JAVASCRIPT = frozenset(
    "console window document process navigator globalThis Math JSON Object Array Promise Symbol "
    "Buffer Date Reflect Intl".split()
)


def is_code(path: str) -> bool:
    """Whether a file's words can keep a name alive: the project's text, without prose and data."""
    if not FOREIGN_FOLDERS.isdisjoint(path.split("/")[:-1]) or re.search(_NOT_CODE, path):
        return False
    if is_among_change_notes(path) and re.fullmatch(_CHANGE_NOTE, basename(path)):
        return False
    return not holds_prose(path) and extension_of(path) not in ("md", "mdx", "rst")


@lru_cache(1 << 14)
def is_aside(path: str) -> bool:
    """Whether a file is a test, an example, docs or a tool's settings: no part of the product."""
    path = re.sub(r"_spec(?=\.(?:py|go|rs)$)", "", path)  # It is a specification there.
    return is_test(path) or bool(re.search(_ASIDE, re.split(r"/(?:java|kotlin)/", path)[0]))


class Lineage(NamedTuple):
    """A type of the project's together with its bases."""

    names: frozenset[str] = frozenset()
    members: frozenset[str] = frozenset()
    paths: frozenset[str] = frozenset()
    bases: frozenset[str] = frozenset()
    """Every base, a dependency's included."""
    is_open: bool = False
    """It may have further members: from a dependency's class, or made at run time."""

    @property
    def foreign_bases(self) -> frozenset[str]:
        """The bases that the project does not define, and that may bring members."""
        return self.bases - self.names - _EMPTY_BASES


class Codebase:
    """The code of one snapshot."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.index = WordIndex(view.snapshot, view.cache, "code", is_code)
        self._names: dict[str, Names] = {}
        self._text = lru_cache(_KEPT_TEXTS)(lambda p: decode(content_if_held(view.snapshot, p)))
        self._lineages: dict[str, Lineage] = {}
        self._declared: dict[str, set[str]] = {}
        self._matches: dict[tuple[str, str], bool] = {}
        self._foreign: dict[str, bool] = {}
        self.manifests: dict[str, list[str]] = {}
        self.used: dict[str, bool] = {}

    def names(self, path: str) -> Names:
        """The names of one file."""
        if path not in self._names:
            self._names[path] = names_of(self.view, path)
        return self._names[path]

    def text(self, path: str) -> str:
        """One file's text, or "" if there is none."""
        return self._text(path)

    def files_with(self, phrases: Iterable[str], aside: bool = False) -> Iterator[str]:
        """The product's files with one of some phrases. This reads none of them."""
        return (path for path in self.index.holding(phrases) if is_aside(path) == aside)

    def holding(self, phrases: Iterable[str], pattern: str, aside: bool = False) -> Iterator[str]:
        """The product's files with one of some phrases, if their text also matches a pattern.

        The pattern spares parsing the many files that have a common word in another sense.
        """
        for path in self.files_with(phrases, aside):
            if (pattern, path) not in self._matches:
                self._matches[pattern, path] = bool(re.search(pattern, self.text(path)))
            if self._matches[pattern, path]:
                yield path

    def naming(self, path: str) -> Iterator[str]:
        """The files, build scripts included, that quote the end of a path."""
        tail = "/".join(path.split("/")[-2:])
        for aside in (False, True):
            yield from self.holding([tail], re.escape(tail), aside)

    def using(self, word: str, aside: bool = False) -> Iterator[str]:
        """The files whose code has a word."""
        # A pattern that opens with the word is found many times faster than one that looks behind.
        whole = re.compile(r"{0}(?<!\w{0})(?!\w)".format(re.escape(word)))
        parts = re.findall(r"[^.:/ ]+", word)  # An event may be called `paths:resolve`.
        for path in self.files_with([word], aside):
            is_likely = (path in self._names and parts == [word]) or whole.search(self.text(path))
            if is_likely and self.names(path).words.issuperset(parts):
                yield path

    def symbols(self, name: str, aside: bool = False) -> Iterator[tuple[str, Symbol]]:
        """Every symbol with a name, and its file."""
        for path in self.using(name, aside):
            yield from ((path, s) for s in self.names(path).symbols if s.name == name)

    def declares(self, owner: str, member: str) -> bool:
        """Whether a Python class plainly has a member in its own body. This parses nothing."""
        if owner not in self._declared:
            paths = self.holding([f"class {owner}"], rf"class {re.escape(owner)}\b")
            sources = (source_of(self.view, path) for path in paths if path.endswith(".py"))
            names = (name.split(".") for source in sources if source for name in source.extents)
            self._declared[owner] = {parts[-1] for parts in names if parts[-2:-1] == [owner]}
        return member in self._declared[owner]

    def lineage(self, name: str) -> Lineage:
        """All types with a name, taken as one. It is empty if the project defines none."""
        if name not in self._lineages:
            self._lineages[name] = Lineage()  # A class may extend a dependency's of its own name.
            self._lineages[name] = self._lineage(name)
        return self._lineages[name]

    def _lineage(self, name: str) -> Lineage:
        word = re.escape(name)
        members: set[str] = set()
        types: list[tuple[str, Symbol]] = []
        declaring = re.compile(rf"{_DECLARES_TYPE}\b{word}\b|\b{word}(?:\.prototype| struct)")
        for path in self.files_with([name]):
            if not any(declaring.search(line) for line in _lines_with(name, self.text(path))):
                continue
            for symbol in self.names(path).symbols:
                if symbol.name == name and symbol.kind in ("class", "extension"):
                    types.append((path, symbol))
                elif symbol[:2] == ("function", name) and f"{name}.prototype" in self.text(path):
                    # JavaScript's older style of class, whose bases are set at run time.
                    extended = re.findall(rf"\binherits\({word}, *([\w.]+)", self.text(path))
                    types.append((path, Symbol("class", name, is_open=True, bases=(*extended,))))
                elif symbol.owner.rpartition(".")[2] == name and symbol.kind != "parameter":
                    members.add(symbol.name)
        if not any(symbol.kind == "class" for _, symbol in types):
            return Lineage()
        bases = {base for path, symbol in types for base in self._bases(path, symbol)}
        above = [self.lineage(base) for base in sorted(bases - _EMPTY_BASES)]
        files = {path: self.names(path) for path, _ in types}
        named = zip(sorted(bases - _EMPTY_BASES), above, strict=True)
        above = [own if own.names else _of_a_known_base(base, files) for base, own in named]
        return Lineage(
            frozenset({name}).union(*(base.names for base in above)),
            frozenset(members).union(*(base.members for base in above)),
            frozenset(path for path, _ in types).union(*(base.paths for base in above)),
            frozenset(bases).union(*(base.bases for base in above)),
            any(symbol.is_open or self.names(path).is_damaged for path, symbol in types)
            or any(base.is_open or not base.names for base in above),
        )

    def _bases(self, path: str, heir: Symbol) -> Iterator[str]:
        """A type's bases by their own names, where it imports one of the project's under another.
        One that has the type's name is part of its lineage already."""
        names = self.names(path)
        aliases = {s.name: s.value for s in names.symbols if s.kind == "import" and s.value}
        for base in heir.bases:
            original = aliases.get(base, base)
            if original == base or not self.is_own_module(names.imports.get(base, "?")):
                yield re.split(r"\.|::", base)[-1]
            elif original != heir.name:
                yield original

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        """Every file and folder by its last part. The cost follows the size of the repository."""
        found: dict[str, list[str]] = {}
        folders: set[str] = set()
        for path in self.view.snapshot.files():
            folder, _, name = path.rpartition("/")
            found.setdefault(name, []).append(path)
            folders.add(folder)
        for folder in folders.union(*map(ancestors, folders)) - {""}:
            found.setdefault(basename(folder), []).append(folder)
        return found

    @cached_property
    def packages(self) -> dict[str, Package]:
        """What each of the project's manifests says, by its path."""
        paths = (path for file in PACKAGE_FILES for path in self.by_name.get(file, ()))
        return {p: package_in(p, self.text(p)) for p in paths if is_code(p) and not is_aside(p)}

    @cached_property
    def package(self) -> Package:
        """All the project's manifests, taken as one."""
        found = self.packages.values()
        return Package(*(tuple(sorted({n for p in found for n in p[at]})) for at in range(3)))

    def is_own_module(self, module: str) -> bool:
        """Whether an import names this project's code."""
        root = re.split(r"[./]", module)[0]
        if module.startswith((".", "#", "~", "@/")) or root in ("crate", "self", "super"):
            return True
        names = self.package.names
        is_alike = root[:1] != "@" and folded(root) in map(folded, names)  # A scope has others too.
        if is_alike or any(f"{module}/".startswith(f"{name}/") for name in names):
            return True
        if "go.mod" not in self.by_name and (hosted := re.fullmatch(_HOSTED_PACKAGE, module)):
            folder = hosted["folder"] or ""
            files = (join(folder, n) for n in self.view.snapshot.listdir(folder) if n[-3:] == ".go")
            return any(folder or f"package {hosted['name']}\n" in self.text(p) for p in files)
        return bool(self.python_files(root))

    def has_module(self, word: str) -> bool:
        """Whether a word names one of the project's packages, folders or source files."""
        names = (word + ending for ending in ("", ".py", ".rs", ".js", ".ts"))
        packages = {folded(last_part(name)) for name in self.package.names}
        return folded(word) in packages or any(name in self.by_name for name in names)

    def python_files(self, module: str) -> list[str]:
        """The files that a dotted name from the top of a Python package leads to."""
        tail = "/" + module.replace(".", "/")
        files = [
            *(
                p
                for p in self.by_name.get(basename(tail) + ".py", ())
                if f"/{p}".endswith(tail + ".py")
            ),
            *(
                f"{p}/__init__.py"
                for p in self.by_name.get(basename(tail), ())
                if f"/{p}".endswith(tail)
            ),
        ]
        exists = self.view.snapshot.blob
        return [
            path
            for path in files
            if exists(path)
            and is_code(path)
            and not is_aside(path)
            and not exists(f"/{path}"[: f"/{path}".rindex(tail)].lstrip("/") + "/__init__.py")
        ]

    def is_own_program(self, program: str) -> bool:
        """Whether a command line runs this project's program. `.` is what `cargo run` builds."""
        name = basename(program)
        if program == "." or name in self.package.programs or self.python_files(program):
            return True
        if folded(name) in {folded(last_part(package)) for package in self.package.names}:
            return True
        places = self.by_name.get(name, ())
        is_file = language_of(name) or "/" in program or name.endswith(".sh")
        if is_file:
            return any(map(self.view.snapshot.blob, places))
        is_in_place = any(re.search(r"(?:^|/)(?:cmd|bin)/[^/]+$", place) for place in places)
        return is_in_place or name in self._built_by_go

    @cached_property
    def _built_by_go(self) -> set[str]:
        """The names that a build gives the program, which need not be that of its module."""
        recipes = map(self.text, _BUILDS_GO if self.view.snapshot.blob("go.mod") else ())
        return {"".join(found) for recipe in recipes for found in re.findall(_GO_PROGRAM, recipe)}

    def is_named_after_it(self, name: str) -> bool:
        """Whether a name opens with the project's, as `KILN_DOOR` or `HOT_KILN_DOOR` may."""
        words = words_in(name)
        return any(self.is_own_program("-".join(words[:end])) for end in (1, 2, 3) if words)

    def as_run(self, command: str) -> list[str]:
        """A command's program and subcommands. `cargo make` runs the program `cargo-make`."""
        words = command.split(" ")
        plugin = "-".join(words[:2])
        is_plugin = words[1:] and self.is_own_program(plugin) and not self.is_own_program(words[0])
        return [plugin, *words[2:]] if is_plugin else words

    def is_foreign(self, word: str) -> bool:
        """Whether a word names a dependency, a standard module or something imported from one."""
        if word not in self._foreign:
            self._foreign[word] = not self.is_own_module(word) and self._is_foreign(word)
        return self._foreign[word]

    def _is_foreign(self, word: str) -> bool:
        if word in _PLATFORM or self.is_dependency(word):
            return True
        if word in sys.stdlib_module_names and self._has_python:
            return True  # In another language, `queue` or `socket` is a variable like any other.
        if word in OF_JAVASCRIPT:  # In another language, `window` is a variable like any other.
            is_scripted = not self.packages or any(p.endswith(".json") for p in self.packages)
            return is_scripted or not self.lineage(word.capitalize()).names
        imported = (
            rf"(?m)^\s*(?:import|from|use|const)\b.*\b{re.escape(word)}\b"
            rf"|^\s+\S*\b{re.escape(word)}[,\"]$"
        )
        modules = (self.names(path).imports.get(word) for path in self.holding([word], imported))
        first = next(filter(None, modules), None)
        return first is not None and not self.is_own_module(first)

    @cached_property
    def _has_python(self) -> bool:
        files = set(map(basename, self.packages))
        return not files or not files <= {"package.json", "Cargo.toml", "go.mod"}

    def is_dependency(self, name: str) -> bool:
        """Whether a manifest asks for a package of this name."""
        return folded(name) in self._dependencies

    @cached_property
    def _dependencies(self) -> set[str]:
        own = set(map(str.lower, self.package.names))
        others = (name for name in self.package.dependencies if name.lower() not in own)
        return set(map(folded, map(last_part, others)))


def _of_a_known_base(name: str, heirs: dict[str, Names]) -> Lineage:
    """It is empty for a base whose members are not known."""
    members = members_of_base(name, heirs)
    return Lineage(frozenset({name}), members) if members else Lineage()


def _lines_with(word: str, text: str) -> Iterator[str]:
    """A pattern that opens with alternatives is slow, so it is tried on these lines alone."""
    return (line for line in text.split("\n") if word in line)


def module_words(path: str) -> set[str]:
    """The words by which prose may qualify something that a file defines."""
    return {folded(part) for part in (*path.split("/")[:-1], file_stem(path).partition(".")[0])}

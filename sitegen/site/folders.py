"""The tree of folders that the code map shows, with what their files and imports say."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from moorline.code.files import outline_of
from moorline.code.imports.resolve import Imports
from moorline.code.sources import Sources
from moorline.core.model import Entry
from moorline.core.paths import ancestors, basename, parent
from moorline.graph.prose.codebase import is_aside
from moorline.kinds.purposes.coverage import by_folder
from moorline.kinds.purposes.fields import purpose_fields
from moorline.repo.filters import filter_of
from moorline.text.placeholders import says_something
from moorline.text.secrets import redact
from moorline.text.strings import listed, shorten

from .consent import CODE
from .context import Site
from .introduction import introduction, tagline
from .prose import renderer_stamp
from .settings import read_text, readme_in

_MOST_FILES_OUTLINED = 5000
"""Beyond this, parsing all the code would take longer than the rest of the build."""
_MOST_DEFINITIONS = 8
_CALLABLE = ("function", "method")
_IMPORTING = r"\s*(?:const|let|var)\s*(?:[{\[]|\w+\s*=\s*require\()"
"""A JavaScript statement that only takes names from elsewhere."""
_TESTING = r"(?:\s*#\[[^\]]*\])*?\s*#\[(?:(?:\w+::)*test\b|cfg\(test\))"
"""The attributes of a test in Rust, which may stand beside the code that it tests."""
_PROPERTY = r"\s+(?:async +)?\w+ *[(:]"
"""In JavaScript, a member of an object that has no name, such as a property's `get`."""
_SCRIPT = r"\.[cm]?[jt]sx?$"
_FEW_SIBLINGS, _FEW_FILES = 3, 20


class Folder(NamedTuple):
    """A folder with a purpose or source of its own, or in which the tree branches."""

    path: str
    page: str
    purpose: Entry | None
    readme: str
    description: str
    files: list[str]
    total: int
    """The source files in it and below it."""
    children: list["Folder"]

    def name_in(self, above: str) -> str:
        """Its path from a folder above it."""
        return self.path[len(above) :].lstrip("/") + "/" if self.path else "Root folder"

    @property
    def summary(self) -> str:
        """Its description, or else the names of its largest parts."""
        largest = sorted(self.children, key=lambda child: -child.total)
        names = [*(child.name_in(self.path) for child in largest), *map(basename, self.files)]
        return self.description or (f"Holds {listed(names)}" if names else "")

    def walk(self) -> Iterator["Folder"]:
        """This folder and all below it, each before its children."""
        yield self
        for child in self.children:
            yield from child.walk()


class SourceFile(NamedTuple):
    """A file, its size, and what it offers to the others."""

    path: str
    name: str
    lines: int
    importers: int
    definitions: list[tuple[str, int, str]]
    """The largest public ones: name, line, and the first sentence of its documentation."""
    more: int


class Defined(NamedTuple):
    """A definition at the top of a file, with the first sentence of its documentation."""

    name: str
    kind: str
    start: int
    end: int
    said: str
    is_public: bool
    methods: list[str]
    """The public ones, if it is a type."""

    @property
    def id(self) -> str:
        """Its id in its file's page."""
        return definition_id(self.name)


def definition_id(name: str) -> str:
    """The id of a definition in its file's page."""
    return "def-" + re.sub(r"[^A-Za-z0-9_]", "-", name)


class CodeTree:
    """The source files of one build."""

    def __init__(self, site: Site) -> None:
        self._site = site
        knowledge = site.knowledge
        self._sources = Sources(knowledge.snapshot, knowledge.config).all()
        self.imports = Imports(knowledge).pairs()
        sources = set(self._sources)
        self._uses = [(a, b) for a, b in sorted(self.imports) if a in sources and b in sources]
        self.uses: dict[str, list[str]] = {}
        self.users: dict[str, list[str]] = {}
        for user, used in self._uses:
            self.uses.setdefault(user, []).append(used)
            self.users.setdefault(used, []).append(user)
        self._is_small = len(self._sources) <= _MOST_FILES_OUTLINED
        self._read: dict[str, tuple[int, list[Defined]]] = {}
        self.file_pages = {
            path: f"code/files/{path}.md" for path in self._sources if self._is_small
        }
        site.prose.file_pages = self.file_pages
        self.root = self._grow()
        site.prose.folder_pages.update((folder.path, folder.page) for folder in self.root.walk())

    @property
    def trunk(self) -> Folder:
        """The folder where most of the code branches out, such as `src/app`."""
        folder = self.root
        while main := next((c for c in folder.children if c.total > 0.8 * folder.total), None):
            if len(folder.children) > _FEW_SIBLINGS and folder.total - main.total > _FEW_FILES:
                break
            folder = main
        return folder

    def uses_within(self, folder: Folder) -> Counter[tuple[str, str]]:
        """How often each file or subfolder of a folder imports another, by their paths."""
        return self._uses_by_folder.get(folder.path, Counter())

    def most_used(self, count: int) -> list[SourceFile]:
        """The files that are imported most, at most one of a Go package if that gives enough."""
        counts = Counter(used for _, used in self._uses)
        ranked = [p for p, users in counts.most_common(200) if users > 1 and not is_aside(p)]
        # In Go an import may name a whole folder, so all its files would tie.
        firsts = {parent(p) if p.endswith(".go") else p: p for p in reversed(ranked)}
        chosen = sorted(firsts.values(), key=ranked.index) if len(firsts) >= count else ranked
        described = map(self.describe, chosen[: count * 2])
        return [file for file in described if file.definitions][:count]

    def describe(self, path: str) -> SourceFile:
        """A file's row in a folder's table. It lists definitions only if excerpts are allowed."""
        lines, defined = self._outline(path)
        public = [found for found in defined if found.is_public]
        rows = [(found.name, found.start, found.said) for found in _largest(public)]
        importers = len(self.users.get(path, ()))
        return SourceFile(path, basename(path), lines, importers, rows, len(public) - len(rows))

    def definitions(self, path: str) -> list[Defined]:
        """What a file's page lists: unless code is published, only what its folder's page does."""
        defined = self._outline(path)[1]
        if CODE not in self._site.published:
            return _largest([found._replace(methods=[]) for found in defined if found.is_public])
        is_python = path.endswith(".py")  # Elsewhere, what does the work is often not exported.
        return [d for d in defined if d.is_public or not (is_python or d.end - d.start < 2)]

    def is_outsider(self, path: str, name: str) -> bool:
        """Whether a file only imports a name, or has it as a plain word for a local helper."""
        defined = {found.name: found for found in self._outline(path)[1]}
        if not (defined and name.isidentifier()):
            return False
        return name not in defined or not (
            defined[name].is_public or not name.islower() or "_" in name
        )

    def _outline(self, path: str) -> tuple[int, list[Defined]]:
        if path in self._read:
            return self._read[path]
        knowledge = self._site.knowledge
        deep = self._site.excerpts and self._is_small
        deep = deep and not filter_of(knowledge.snapshot, path)  # It may be encrypted on purpose.

        def read() -> tuple[int, list[tuple[Any, ...]]]:
            lines = read_text(knowledge.snapshot, path).splitlines()
            outline = outline_of(knowledge, path) if deep else None
            # Of two with one name, such as a function and its export, the larger is kept.
            by_size = sorted(outline.definitions if outline else (), key=lambda d: d.end - d.start)
            outermost = {
                found.name: found
                for found in by_size
                if found.kind != "extension"
                and "." not in found.name
                and not (found.kind == "module" and found.name in ("test", "tests"))
                and not re.match(_IMPORTING, "".join(lines[found.start - 1 : found.start]))
                and not re.match(_TESTING, "".join(lines[found.start - 1 : found.start + 3]))
                and (found.public or not _is_property(path, lines[found.start - 1 : found.start]))
            }
            methods: dict[str, dict[str, None]] = {}
            for found in outline.definitions if outline else ():
                owner, _, name = found.name.partition(".")
                holder = outermost.get(owner)
                if holder and holder.kind in _CALLABLE:
                    # What is inside a function is local. What follows is set on its prototype.
                    is_offered = holder.public and found.start > holder.end
                else:
                    is_offered = found.public
                if found.kind in _CALLABLE and is_offered and re.fullmatch(r"[^\W_]\w*", name):
                    methods.setdefault(owner, {})[name] = None
            rows = []
            for d in sorted(outermost.values(), key=lambda d: d.start):
                # A Go comment starts with the name, which the page has just given.
                said = _first_sentence(lines, d.start).removeprefix(d.name + " ")
                rows.append((*d[:4], said, d.public, list(methods.get(d.name, ()))))
            return len(lines), rows

        blob = knowledge.snapshot.blob(path)
        key = f"site-file:{renderer_stamp()}:{deep}:{blob}:{basename(path)}"
        count, rows = knowledge.cache.memo(key, read)
        return self._read.setdefault(path, (count, list(map(Defined._make, rows))))

    def _grow(self) -> Folder:
        purposes = {
            purpose_fields(entry)["folder"]: entry for entry in self._site.entries("purpose")
        }
        files = by_folder(self._sources)
        below: dict[str, set[str]] = {}
        for folder in {*purposes, *files}:
            for above in ancestors(folder):
                below.setdefault(above, set()).add(folder)
                folder = above

        def grow(path: str) -> Folder:
            children = [grow(child) for child in sorted(below.get(path, ()))]
            own, purpose = files.get(path, []), purposes.get(path)
            if path and not (own or purpose) and len(children) == 1:
                return children[0]
            page = f"code/folders/{path}.md" if path else "code/root.md"
            page = (purpose and self._site.path_of(purpose.id)) or page
            snapshot = self._site.knowledge.snapshot
            readme = readme_in(snapshot, path)
            if purpose and says_something(purpose.description, least=1):
                said = purpose.description
            else:
                said = (introduction if path else tagline)(snapshot, readme)
            total = len(own) + sum(child.total for child in children)
            return Folder(path, page, purpose, readme, said, own, total, children)

        return grow("")

    @cached_property
    def _uses_by_folder(self) -> dict[str, Counter[tuple[str, str]]]:
        shown = {folder.path for folder in self.root.walk()}
        found: dict[str, Counter[tuple[str, str]]] = {}
        for pair in self._uses:
            user, used = ([p, *(up for up in ancestors(p) if up in shown)][::-1] for p in pair)
            at = next((at for at, part in enumerate(user) if part != used[at]), None)
            if at:
                found.setdefault(user[at - 1], Counter())[user[at], used[at]] += 1
        return found


def _largest(defined: list[Defined]) -> list[Defined]:
    return sorted(defined, key=lambda found: found.start - found.end)[:_MOST_DEFINITIONS]


def _is_property(path: str, line: list[str]) -> bool:
    return bool(re.search(_SCRIPT, path) and re.match(_PROPERTY, "".join(line)))


def _first_sentence(lines: list[str], start: int) -> str:
    """The first sentence of the comment above a definition, or of its docstring."""
    above: list[str] = []
    for line in reversed(lines[max(0, start - 80) : start - 1]):
        comment = re.fullmatch(
            r"\s*(?:/\*+|\*(?!/)|//[/!]?|#(?![\[!])|(?=\*/))(.*?)(?:\*/)?\s*", line
        )
        if not comment:
            break
        above.insert(0, comment[1].strip())
    opening = "\n".join(lines[start - 1 : start + 40])
    docstring = re.match(r'(?s)(?:(?!\n\s*\n).)*?:\s*\n\s*[rR]?"""(.*?)(?:"""|\Z)', opening)
    text = docstring[1] if docstring else "\n".join(above)
    text = re.sub(r"(?m)^\s*@(?:module|description)\b|</?summary>|:\w+:(?=`)|(?<=`)~", "", text)
    paragraph = " ".join(re.split(r"\n\s*(?:\n|@)", text.strip())[0].split())
    if not re.match(r"[\w`*\[]+\W+\w", paragraph) or re.match(r"eslint|TODO|go:|nolint", paragraph):
        return ""
    return shorten(redact(re.split(r"(?<=[a-z`)]{2}\.) (?=[A-Z])", paragraph)[0]), 180)

"""Chooses a tour through the code: its entry points, then its most used files."""

import re
from collections.abc import Collection, Iterator, Mapping
from math import sqrt
from typing import NamedTuple

from moorline.code.names.manifests import last_part
from moorline.code.surface.exports import Export, public_surface
from moorline.core.paths import basename, file_stem, is_under, normalise, parent
from moorline.graph.prose.codebase import Codebase, is_aside
from moorline.kinds.courses.ordering import fewest_unmet_first

from ..site.context import Site
from ..site.files import CodeFacts
from ..site.folders import Defined
from ..site.output import digest
from ..site.settings import read_text

_MOST_FILES, _MOST_ENTRIES, _MOST_DEFINITIONS = 12, 6, 6
_SHORTLIST = 60
_LONG_VALUE = 60
"""A variable of so many lines holds code, as a store or a component in JavaScript does."""
_PROGRAMS = ("__main__.py", "main.py", "main.go", "main.rs", "manage.py", "Program.cs", "main.c")
_OF_CARGO = r"(?:^|/)src/bin/[^/]+\.rs$"
_FOR_MAINTAINERS = r"(?:^|/)(?:tools?|scripts?|hack|xtask|_examples?|tests?-\w+|generate)/"


class EntryPoint(NamedTuple):
    """A file or package that users import or run."""

    path: str
    is_program: bool
    offers: dict[str, list[str]]
    """The names that it exports, by the file that defines them."""


class FileStop(NamedTuple):
    """One file on the tour."""

    path: str
    definitions: list[Defined]
    """Its main ones: those that the docs mention most, then the largest."""
    leads_to: list[str]
    """The later files of the tour that it imports."""


def entry_points(site: Site, facts: CodeFacts) -> list[EntryPoint]:
    """The libraries' entry points, outermost first, and then the programs."""
    files, knowledge = facts.tree.file_pages, site.knowledge
    manifests = [p for p in knowledge.snapshot.files() if p.endswith((".json", ".toml", ".d.ts"))]
    key = digest(
        *(f"{path}:{knowledge.snapshot.blob(path)}" for path in (*files, *sorted(manifests)))
    )
    rows = knowledge.cache.memo(
        f"site-surface:{knowledge.config.identity}:{key}",
        lambda: [export[:] for export in public_surface(knowledge)],
    )
    offers: dict[str, dict[str, list[str]]] = {}
    for export in map(Export._make, rows):
        if export.path in files and "." not in export.name:
            offers.setdefault(export.entry, {}).setdefault(export.path, []).append(export.name)
    ranked = sorted(offers, key=lambda path: (path.count("/"), -len(offers[path]), path))
    libraries = [
        EntryPoint(path, False, _most_cited_first(facts, offers[path]))
        for path in ranked[:_MOST_ENTRIES]
    ]
    programs = [path for path in dict.fromkeys(_programs(site, facts)) if path in files]
    programs = [path for path in programs if path not in offers]
    return [*libraries, *(EntryPoint(path, True, {}) for path in programs[:_MOST_ENTRIES])]


def _most_cited_first(facts: CodeFacts, names: dict[str, list[str]]) -> dict[str, list[str]]:
    order = sorted(names, key=lambda path: (-len(facts.mentions.citing(path)), path))
    return {path: names[path] for path in order}


def _programs(site: Site, facts: CodeFacts) -> Iterator[str]:
    code = Codebase(site.knowledge)
    for manifest in (p for p in code.by_name.get("pyproject.toml", ()) if not is_aside(p)):
        for table in re.findall(r"(?m)^\[[\w.]*scripts\]([^\[]*)", code.text(manifest)):
            for module in re.findall(r"""= *["']([\w.]+):""", table):
                yield from code.python_files(module)
    for manifest in (p for p in code.by_name.get("package.json", ()) if not is_aside(p)):
        for value in re.findall(
            r'"bin" *: *("[^"]*"|\{[^}]*\})', read_text(code.view.snapshot, manifest)
        ):
            yield from (_source_of(p, manifest, facts.tree.file_pages) for p in value.split('"'))
    of_go = set(code.holding(["func main"], r"(?m)^func main\("))
    found = [
        path
        for path in facts.tree.file_pages
        if basename(path) in _PROGRAMS or path in of_go or re.search(_OF_CARGO, path)
    ]
    own = list(filter(_is_of_the_product, found))
    named = {last_part(name) for name in code.package.names}
    yield from sorted(own or found, key=lambda p: (named.isdisjoint(p.split("/")), p.count("/")))


def _source_of(written: str, manifest: str, files: Collection[str]) -> str:
    """The file that a manifest names. For one that a build makes, the only source of that name."""
    path = normalise(written, parent(manifest)) or ""
    if path in files:
        return path
    namesakes = [
        file
        for file in files
        if file_stem(file) == file_stem(path) != "" and is_under(file, parent(manifest))
    ]
    return namesakes[0] if len(namesakes) == 1 else path


def _is_of_the_product(path: str) -> bool:
    return not (is_aside(path) or re.search(_FOR_MAINTAINERS, path))


def file_stops(facts: CodeFacts, entries: list[EntryPoint]) -> list[FileStop]:
    """The files that the code and the docs use most, each before those that it imports.

    That is the way that a call takes, from the entry points down to the foundations.
    """
    tree = facts.tree
    exported = {path for entry in entries for path in entry.offers}
    importers = _shares({path: len(users) for path, users in tree.users.items()})
    cited = _shares({path: len(facts.mentions.citing(path)) for path in tree.file_pages})
    sizes = _shares({path: tree.describe(path).lines for path in tree.file_pages})

    def weight(path: str) -> float:
        used = importers.get(path, 0) + cited[path] + 0.3 * (path in exported)
        return used + sizes[path] / 2

    own = list(filter(_is_of_the_product, tree.file_pages)) or list(tree.file_pages)
    ranked = sorted(own, key=lambda path: (-weight(path), path))[:_SHORTLIST]
    chosen = [path for path in ranked if tree.definitions(path)][:_MOST_FILES]
    # An entry point comes first whatever it imports: it is where a reader comes in.
    first = [entry.path for entry in entries if entry.path in chosen]
    rest = [path for path in chosen if path not in first]
    users = {path: [user for user in tree.users.get(path, ()) if user in rest] for path in rest}
    order = [*dict.fromkeys(first), *fewest_unmet_first(users)]
    return [
        FileStop(path, _main(facts, path), [p for p in order[at:] if p in tree.uses.get(path, ())])
        for at, path in enumerate(order)
    ]


def _shares(counts: Mapping[str, int]) -> dict[str, float]:
    """Each count against the largest. The root keeps one very popular file from hiding the rest."""
    most = max(counts.values(), default=0) or 1
    return {path: sqrt(count / most) for path, count in counts.items()}


def _main(facts: CodeFacts, path: str) -> list[Defined]:
    def rank(found: Defined) -> tuple[bool, int, int]:
        is_minor = found.end - found.start < (_LONG_VALUE if found.kind == "variable" else 2)
        # What the docs mention is seldom a private helper, and often a method of the same name.
        cited = facts.mentions.counts[path, found.name] if found.is_public else 0
        return is_minor, -cited, found.start - found.end

    return sorted(facts.tree.definitions(path), key=rank)[:_MOST_DEFINITIONS]

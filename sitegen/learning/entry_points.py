"""Chooses where the tour starts: what a project's users run or import, the main one first.

Far more can be imported than is meant to be. In Python and Go nothing marks the difference, so a
module inside a library counts only if the library exports it or the docs show it in use.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from moorline.code.names.manifests import last_part
from moorline.code.surface.exports import Export, public_surface
from moorline.core.paths import ancestors, basename, file_stem, parent
from moorline.graph.prose.codebase import Codebase
from moorline.repo.snapshot import Snapshot
from moorline.text.prose import roles

from ..site.context import Site
from ..site.files import CodeFacts
from ..site.output import digest
from ..site.settings import read_text
from .product import is_of_the_product, reached
from .programs import programs

_MOST_LIBRARIES, _MOST_PROGRAMS, _MOST_PAGES_READ = 6, 3, 300
_SHORTLIST = 100
_LEAST_SHOWN = 3
"""The docs of almost any module name it once or twice, in passing."""
_IMPORT = (
    r"(?m)^[ \t>$]*+"
    r"(?:import |from \S+ import |use \w+(?:::|;)|go get |cargo add |(?:const|var) .*require\().*"
)
"""A line of code. A wrapped sentence may start with "from" or "use" as well."""


class EntryPoint(NamedTuple):
    """A file or package that users import or run."""

    path: str
    title: str
    kind: str
    """`program`, `library`, or `module` for a part of a library that is imported on its own."""
    offers: dict[str, list[str]]
    """The names that it exports, by the file that defines them. The most mentioned come first."""

    @property
    def files(self) -> list[str]:
        """Where its code starts. The path of a Go package is a folder."""
        return [self.path, *self.offers]


def entry_points(site: Site, facts: CodeFacts) -> list[EntryPoint]:
    """The programs and then the libraries, or the reverse if the README imports the project."""
    code, surface = Codebase(site.knowledge), _surface(site, facts)
    commands = programs(code, facts.tree.file_pages)
    found = [
        *_libraries(code, facts, surface, commands),
        *(EntryPoint(path, path, "program", {}) for path in commands if not _is_package(path)),
    ]
    sizes = {entry[:3]: len(reached(facts.tree, entry.files)) for entry in found}
    names = _own_names(site, code)

    def rank(entry: EntryPoint) -> tuple[bool, bool, int]:
        is_main = commands.get(entry.path) or _is_named(entry.path, names)
        is_part = entry.kind == "module"  # These are in order already.
        return is_part, not (is_part or is_main), 0 if is_part else -sizes[entry[:3]]

    # What leads to little of the code is a wrapper, a release script or a test's helper.
    least = max(sizes.values(), default=0) / 5
    kept = [
        entry
        for entry in sorted(found, key=rank)
        if sizes[entry[:3]] >= least or entry.kind == "module" or commands.get(entry.path)
    ]
    run = [entry for entry in kept if entry.kind == "program"][:_MOST_PROGRAMS]
    imported = [entry for entry in kept if entry.kind != "program"][:_MOST_LIBRARIES]
    return [*imported, *run] if _readme_imports(code.view.snapshot, names) else [*run, *imported]


def _surface(site: Site, facts: CodeFacts) -> dict[str, list[Export]]:
    files, knowledge = facts.tree.file_pages, site.knowledge
    manifests = [p for p in knowledge.snapshot.files() if p.endswith((".json", ".toml", ".d.ts"))]
    key = digest(
        *(f"{path}:{knowledge.snapshot.blob(path)}" for path in (*files, *sorted(manifests)))
    )
    rows = knowledge.cache.memo(
        f"site-surface:{knowledge.config.identity}:{key}",
        lambda: [export[:] for export in public_surface(knowledge)],
    )
    surface: dict[str, list[Export]] = {}
    for export in map(Export._make, rows):
        is_plain = "." not in export.name and not export.name.startswith("__")
        if is_plain and export.path in files and is_of_the_product(export.path):
            surface.setdefault(export.entry, []).append(export)
    return surface


def _libraries(
    code: Codebase, facts: CodeFacts, surface: Mapping[str, list[Export]], commands: Collection[str]
) -> list[EntryPoint]:
    """The libraries, and the modules in them that are meant for users, the most shown first."""
    paths = [path for path in surface if _is_package(path) or path not in commands]
    implied = [p for p in paths if p.endswith(".py") or surface[p][0].path.endswith(".go")]
    holders = set(map(_module_path, (*implied, *filter(_is_package, facts.tree.file_pages))))
    inner = {path for path in implied if not holders.isdisjoint(ancestors(_module_path(path)))}
    outer = [export for path in paths if path not in inner for export in surface[path]]
    offered = {(export.path, export.name) for export in outer}
    whole = {export.path for export in outer if export.kind == "module"}
    shown = _qualified_names(code.view.snapshot, {basename(_module_path(p)) for p in implied})

    def times(path: str) -> int:
        own = (
            e.name for e in surface[path] if path not in inner or (e.path, e.name) not in offered
        )
        return sum(shown[basename(_module_path(path)), name] for name in own)

    paths.sort(key=lambda path: (-times(path), path.count("/"), -len(surface[path]), path))
    meant = [p for p in paths if p not in inner or p in whole or times(p) >= _LEAST_SHOWN]
    module = "".join(code.packages["go.mod"].names) if "go.mod" in code.packages else ""
    return [
        EntryPoint(
            path,
            path or module or "The root package",
            "module" if path in inner else "library",
            _offers(facts, surface[path], shown),
        )
        # With an empty `__init__.py`, no docs and no command, any module may be the way in.
        for path in (meant if meant or commands else paths)[:_SHORTLIST]
    ]


def _offers(
    facts: CodeFacts, exports: list[Export], shown: Counter[tuple[str, str]]
) -> dict[str, list[str]]:
    def rank(export: Export) -> tuple[bool, int, int]:
        qualified = shown[basename(_module_path(export.entry)), export.name]
        mentions = qualified + facts.mentions.counts[export.path, export.name]
        return export.name != "default", -mentions, -len(facts.tree.users.get(export.path, ()))

    offers: dict[str, list[str]] = {}
    for export in sorted(exports, key=rank):
        offers.setdefault(export.path, []).append(export.name)
    return offers


def _qualified_names(snapshot: Snapshot, modules: Collection[str]) -> Counter[tuple[str, str]]:
    """How often the docs write `module.Name` or `module import Name`, in examples or in prose."""
    found: Counter[tuple[str, str]] = Counter()
    pages = filter(roles.is_prose, snapshot.files() if len(modules) > 1 else ())
    for path in sorted(pages, key=lambda path: (path.count("/"), path))[:_MOST_PAGES_READ]:
        if not (roles.is_history(path) or roles.is_for_contributors(path)):
            pairs = re.findall(r"\b(\w++)(?:\.| import )(?=(\w+))", read_text(snapshot, path))
            found.update(pair for pair in pairs if pair[0] in modules)
    return found


def _is_package(path: str) -> bool:
    return basename(path) == "__init__.py"


def _module_path(path: str) -> str:
    return parent(path) if _is_package(path) else path.removesuffix(".py")


def _own_names(site: Site, code: Codebase) -> set[str]:
    """What the project is called, by its title and by the manifests at its root."""
    names = [n for path, each in code.packages.items() if not parent(path) for n in each.names]
    return {_folded(name) for name in (*map(last_part, names), *re.findall(r"^[\w-]+", site.title))}


def _is_named(path: str, names: Collection[str]) -> bool:
    """Whether an entry point is the project's own: at its top, or in a folder of its name."""
    parts = [part for part in parent(path).split("/") if part not in ("", "src", "lib", "source")]
    return not parts or any(_folded(part) in names for part in (*parts, file_stem(path)))


def _readme_imports(snapshot: Snapshot, names: Collection[str]) -> bool:
    readmes = (name for name in snapshot.listdir("") if file_stem(name).lower() == "readme")
    lines = (line for name in readmes for line in re.findall(_IMPORT, read_text(snapshot, name)))
    return any(_folded(word) in names for line in lines for word in re.findall(r"[\w-]+", line))


def _folded(name: str) -> str:
    return name.lower().replace("-", "_")

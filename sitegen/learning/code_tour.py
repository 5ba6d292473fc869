"""Chooses the files of the tour, their order, and the definitions that each stop shows."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from math import sqrt
from typing import NamedTuple

from moorline.code.files import outline_of
from moorline.code.sources import is_test
from moorline.core.paths import parent
from moorline.kinds.courses.ordering import groups
from moorline.repo.filters import filter_of

from ..site.context import Site
from ..site.files import CodeFacts
from ..site.folders import CodeTree, Defined
from .entry_points import EntryPoint
from .product import is_of_the_product, is_vendored, package_folders, reached

_MOST_FILES, _MOST_DEFINITIONS, _MOST_OF_A_SERIES = 12, 6, 3
_SHORTLIST, _FEW_LINES = 60, 10
_LONG_VALUE = 60
"""A variable of so many lines holds code, as a store or a component in JavaScript does."""
_LINES_A_METHOD = 15
"""In Go and Rust, a type's own lines leave out its methods."""
_PLUMBING = (
    r"err(?:ors?)?|exceptions?|warnings|deprecations?",
    r"utils?|helpers?|compat|consts?|constants|version|macros",
    r"log|logger|logging",
    r"windows|win32|winconsole|darwin|unix",
)
"""Kinds of file that are widely imported, though they say little about what a project does."""


class FileStop(NamedTuple):
    """One file on the tour."""

    path: str
    definitions: list[Defined]
    """Its main ones: those that the docs mention most, then the largest."""
    leads_to: list[str]
    """The later files of the tour that it imports."""


def file_stops(site: Site, facts: CodeFacts, entries: list[EntryPoint]) -> list[FileStop]:
    """The files that the code and the docs use most, each before those that it imports.

    That is the way that a call takes, from the entry points down to the foundations.
    """
    tree = facts.tree
    core = reached(tree, entries[0].files) if entries else set(tree.file_pages)
    program = [entry.path for entry in entries[:1] if entry.kind == "program"]
    ranked = dict.fromkeys([*program, *_ranked(site, facts, entries, core)])
    # A package may keep its own licence beside its code.
    home = {parent(path) for entry in entries[:1] for path in entry.files}
    snapshot = site.knowledge.snapshot
    own = (path for path in ranked if parent(path) in home or not is_vendored(snapshot, path))
    telling = ((path, main) for path in own if (main := _main(site, facts, path)))
    chosen = dict(islice(telling, _MOST_FILES))
    door = [entry.path for entry in entries[:1]]
    # The first entry point opens the tour whatever imports it. What it does not lead to, such as
    # a library's command or its helpers for tests, is built on the rest and closes the tour.
    order = [path for path in door if path in chosen]
    for part in (core, chosen.keys() - core):
        order += _in_order(facts, [p for p in chosen if p in part and p not in order], door)
    return [
        FileStop(path, chosen[path], [p for p in order[at:] if p in tree.uses.get(path, ())])
        for at, path in enumerate(order)
    ]


def _ranked(site: Site, facts: CodeFacts, entries: list[EntryPoint], core: set[str]) -> list[str]:
    tree, snapshot = facts.tree, site.knowledge.snapshot
    # What the entry point imports is the product, even in a folder such as `tools/`.
    needed = {path for path in core if not is_test(path)} if entries else set()
    own = [path for path in tree.file_pages if path in needed or is_of_the_product(path)]
    own = own or list(tree.file_pages)
    exported = {path for entry in entries for path in entry.files}
    importers = _shares({path: len(tree.users.get(path, ())) for path in own})
    imports = _shares({path: len(tree.uses.get(path, ())) for path in own})
    cited = _shares({path: len(facts.mentions.citing(path)) for path in own})
    sizes = _shares({path: tree.describe(path).lines for path in own})
    homes, plumbing = package_folders(snapshot, own), _plumbing(own)
    main = {homes[path] for path in core if path in homes}

    def weight(path: str) -> float:
        used = 0.7 * importers[path] + cited[path] + 0.3 * (path in exported)
        is_lesser = tree.describe(path).lines < _FEW_LINES or path in plumbing
        # Of several packages, such as ports and bindings, the tour is about the first.
        share = (0.7 if is_lesser else 1) * (1 if homes[path] in main else 0.4)
        return share * (used + imports[path] / 2 + sizes[path])

    # Where imports tie most of the code together, a file that nothing leads to is a script.
    tied = [path for path in own if importers[path] or cited[path] or path in exported]
    kept = tied if len(tied) > len(own) / 2 else own
    return _varied(sorted(kept, key=lambda path: (-weight(path), path)), plumbing)[:_SHORTLIST]


def _varied(paths: list[str], plumbing: Mapping[str, str]) -> list[str]:
    """Keep one of each kind of plumbing. Of a series such as `cmd_*.go`, all but a few go last."""
    seen: Counter[str] = Counter()
    is_late: dict[str, bool] = {}
    for path in paths:
        series = plumbing.get(path) or re.sub(r"(?<=[^\W_])_[^/]*$", "_", path)
        seen[series] += 1
        if path not in plumbing or seen[series] == 1:
            is_late[path] = seen[series] > _MOST_OF_A_SERIES
    return sorted(is_late, key=is_late.__getitem__)


def _plumbing(paths: Collection[str]) -> dict[str, str]:
    """The kind of each file that is plumbing. What much of the code is about is its subject."""
    found: dict[str, str] = {}
    for kind in _PLUMBING:
        named = re.compile(rf"(?i)(?:^|/)(?:{kind})/|(?:^|[/_-])(?:{kind})[._-][^/]*$")
        files = list(filter(named.search, paths))
        found |= dict.fromkeys(files if len(files) <= len(paths) / 3 else (), kind)
    return found


def _shares(counts: Mapping[str, int]) -> dict[str, float]:
    """Each count against the largest. The root keeps one very popular file from hiding the rest."""
    most = max(counts.values(), default=0) or 1
    return {path: sqrt(count / most) for path, count in counts.items()}


def _in_order(facts: CodeFacts, paths: list[str], door: list[str]) -> Iterator[str]:
    """Each file before those that it leads to, and otherwise the most mentioned first."""
    rest = sorted(paths, key=lambda path: -len(facts.mentions.citing(path)))
    # One file may lead to another through some that the tour passes over.
    leads = {p: sorted(reached(facts.tree, [p], {*paths, *door}) & {*paths}) for p in paths}
    circle = groups(leads)
    while rest:
        later = {circle[to] for path in rest for to in leads[path] if circle[to] != circle[path]}
        following = next(path for path in rest if circle[path] not in later)
        rest.remove(following)
        yield following


def _main(site: Site, facts: CodeFacts, path: str) -> list[Defined]:
    def size(found: Defined) -> int:
        return max(found.end - found.start, _LINES_A_METHOD * len(found.methods))

    def cited(found: Defined) -> int:
        # What the docs mention is seldom a private helper, and often a method of the same name.
        return facts.mentions.counts[path, found.name] if found.is_public else 0

    def rank(found: Defined) -> tuple[bool, bool, int, int]:
        weight = size(found) * (3 if found.is_public else 1)
        return found.name != "main", is_slight(found), -cited(found), -weight

    def is_slight(found: Defined) -> bool:
        return size(found) < (_LONG_VALUE if found.kind == "variable" else 2)

    def is_telling(found: Defined) -> bool:
        if found.kind == "module" and path.endswith(".rs"):
            return False
        is_own = found.kind != "variable" and found.name != "default"
        return is_own or cited(found) > 0 or not is_slight(found)

    defined = [*facts.tree.definitions(path), *_methods_of_others(site, facts.tree, path)]
    return sorted(filter(is_telling, defined), key=rank)[:_MOST_DEFINITIONS]


def _methods_of_others(site: Site, tree: CodeTree, path: str) -> Iterator[Defined]:
    """In Go and Rust, a file's work may lie in methods of a type that another file declares."""
    knowledge = site.knowledge
    if not (path.endswith((".go", ".rs")) and site.excerpts) or filter_of(knowledge.snapshot, path):
        return
    outline = outline_of(knowledge, path)
    own = {found.name for found in tree.definitions(path)}
    for found in outline.definitions if outline else ():
        is_long = found.end - found.start >= _FEW_LINES
        if found.kind == "method" and is_long and found.name.partition(".")[0] not in own:
            yield Defined(found.name, found.kind, found.start, found.end, "", found.public, [])

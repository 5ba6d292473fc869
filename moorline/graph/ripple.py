"""Finds the entries and files that may be affected when something changes."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from moorline.code.imports.index import IMPORT_WEIGHT
from moorline.code.imports.resolve import Imports
from moorline.core.errors import MoorlineError
from moorline.core.model import RELATIONS, SIGILS
from moorline.graph.absent import offer_place
from moorline.graph.links import DEPENDENCIES, Graph
from moorline.graph.ownership import Ownership
from moorline.store.knowledge import Knowledge

if TYPE_CHECKING:  # The hooks use this module, and never read pages through it.
    from moorline.graph.prose.lookup import Mentioning

DEPTH = 5
MAX_DEPTH = 10
MIN_WEIGHT = 0.1
MAX_RESULTS = 1000
FILTERS = (*RELATIONS, "applies-to", "references", "uses", "lore", "imports")


class Affected(NamedTuple):
    """An entry or a file, and the best path to it."""

    id: str
    kind: str
    weight: float
    depth: int
    """The number of edges on the path. A step between an entry and its own code is not counted."""
    via: tuple[str, ...]
    relations: tuple[str, ...] = ()
    """The relation at each step of `via`. `code` is a step between an entry and its file."""

    def then(self, node: str, kind: str, relation: str, weight: float = 1.0) -> "Affected":
        """This path, one step further."""
        return Affected(
            node,
            kind,
            round(self.weight * weight, 12),
            self.depth + (relation != "code"),
            (*self.via, node),
            (*self.relations, relation),
        )


class Ripple(NamedTuple):
    """What is affected, strongest first, and how many weaker ones were left out."""

    affected: list[Affected]
    dropped: int
    passages: Sequence["Mentioning"] = ()
    """The passages of the docs that mention the starting code."""
    note: str = ""
    """Why the definition that was asked about could not be found in its file."""

    def as_json(self) -> dict[str, Any]:
        """The output of `moorline ripple --format json`."""
        return {
            "affected": [item._asdict() for item in self.affected],
            "dropped": self.dropped,
            "passages": [passage.as_json() for passage in self.passages],
        }


def starts_of(knowledge: Knowledge, typed: str, path: str | None) -> tuple[list[str], list[str]]:
    """The ids and paths that a typed `ID|PATH` means. `path` is the same text read as a path."""
    named = knowledge.named(typed)
    if path is None or (path and not knowledge.snapshot.exists(path)) or knowledge.entry(typed):
        # A deleted file can still have entries that are bound to it.
        if path and not named and knowledge.lookup("path:" + path):
            return [], [path]
        may_be_place = not named and typed[:1] not in SIGILS and ":" not in typed
        if may_be_place and ("/" in typed or not knowledge.nearest(typed)):
            hint = offer_place(knowledge, (path or typed).partition("#")[0])
            raise MoorlineError(f"there is no file, folder or entry called '{typed}'.{hint}")
        return [knowledge.find(typed).id], []
    if (document := knowledge.document(path)) and document.entries:
        return [entry.id for entry in document.entries], []
    symbols = [entry.id for entry in named if entry.id[0] in SIGILS]
    if len(symbols) == 1 and not knowledge.snapshot.blob(path):
        return symbols, []
    return [], [path]


def ripple(
    knowledge: Knowledge,
    ids: Iterable[str] = (),
    paths: Iterable[str] = (),
    *,
    depth: int = DEPTH,
    min_weight: float = MIN_WEIGHT,
    relations: Collection[str] = (),
    declared_only: bool = False,
) -> Ripple:
    """Walk the graph outwards from some entries, files or folders.

    With `declared_only`, follow only edges that may block a change: not prose, lore or imports.
    """
    if not 0 <= depth <= MAX_DEPTH:
        raise MoorlineError(f"the depth of a ripple is at most {MAX_DEPTH}")
    found = _Walk(knowledge, min_weight, relations, declared_only).run(ids, paths, depth)
    found.sort(key=lambda item: (-item.weight, item.depth, _kind_order(item), item.id))
    return Ripple(found[:MAX_RESULTS], max(0, len(found) - MAX_RESULTS))


class _Walk:
    """Walks breadth first, so that it finds the strongest path within the depth limit."""

    def __init__(
        self, knowledge: Knowledge, min_weight: float, relations: Collection[str], declared: bool
    ) -> None:
        self._knowledge = knowledge
        self._graph = Graph(knowledge, declared)
        self._ownership = Ownership(knowledge)
        self._min_weight = min_weight
        self._relations = relations
        self._declared_only = declared
        self._best: dict[tuple[str, str], Affected] = {}

    def run(self, ids: Iterable[str], paths: Iterable[str], depth: int) -> list[Affected]:
        entries = list(filter(None, map(self._graph.entry, sorted(ids))))
        files = {file for path in paths for file in self._ownership.files_at(path) or [path]}
        starts = [Affected(entry.id, entry.kind, 1.0, 0, (entry.id,)) for entry in entries]
        starts += [Affected(file, "file", 1.0, 0, (file,)) for file in sorted(files)]
        layer = self._settle(starts)
        for _ in range(depth):
            # A file that everything imports reaches the whole repository in a few steps, so what
            # came over an import is followed only while it can still add to the results.
            cut_off = self._cut_off()
            layer = [i for i in layer if i.weight > cut_off or "imports" not in i.relations]
            importing = [item for item in layer if item.weight * IMPORT_WEIGHT > cut_off]
            layer = self._settle([*self._over_links(layer), *self._over_imports(importing)])
        left_out = {start.id for start in starts}
        weakest_first = sorted(self._best.values(), key=lambda item: (item.weight, -item.depth))
        strongest = {item.id: item for item in weakest_first}
        return [item for item in strongest.values() if item.id not in left_out]

    @cached_property
    def _imports(self) -> Imports:
        return Imports(self._knowledge)

    def _follows(self, relation: str) -> bool:
        return not self._relations or relation in self._relations

    def _cut_off(self) -> float:
        """The weight that a new path must exceed to be among the results."""
        if len(self._best) <= MAX_RESULTS:
            return 0.0
        weights = {item.id: item.weight for item in self._best.values() if item.depth}
        return [*sorted(weights.values(), reverse=True), *[0.0] * MAX_RESULTS][MAX_RESULTS - 1]

    def _settle(self, offers: list[Affected]) -> list[Affected]:
        """Keep the paths that beat the known ones, and add the entries that cover their files."""
        layer = self._keep_best(offers)
        files = [item for item in layer if item.kind == "file"]
        if len(files) > MAX_RESULTS and files[0].depth:
            files = sorted(files, key=lambda item: (-item.weight, item.id))[:MAX_RESULTS]
        self._ownership.prepare(item.id for item in files)
        entries_for = (
            self._knowledge.bound_to if self._declared_only else self._ownership.entries_for
        )
        bound = (item.then(e.id, e.kind, "code") for item in files for e in entries_for(item.id))
        return layer + self._keep_best(bound)

    def _keep_best(self, offers: Iterable[Affected]) -> list[Affected]:
        kept = {}
        for offer in offers:
            # An entry reached through its code does not spread to its other files, so it is kept
            # apart.
            key = offer.id, "code" if _is_through_code(offer) else ""
            known = self._best.get(key)
            if offer.weight >= self._min_weight and (known is None or offer.weight > known.weight):
                self._best[key] = kept[key] = offer
        return list(kept.values())

    def _over_links(self, layer: list[Affected]) -> Iterator[Affected]:
        entries = [item for item in layer if item.kind != "file"]
        self._graph.prepare(item.id for item in entries)
        for item in entries:
            # A lesson or a lore entry that lists twenty symbols does not tie them together.
            explicit_only = self._declared_only and item.depth and item.id[0] not in SIGILS
            for link in self._graph.around(item.id):
                outwards = link.source == item.id
                if (
                    not self._follows(link.relation)
                    or (outwards and link.relation in DEPENDENCIES)
                    or (explicit_only and link.origin != "explicit")
                ):
                    continue
                other = self._graph.entry(link.target if outwards else link.source)
                if other and other.id not in item.via:
                    yield item.then(other.id, other.kind, link.relation, link.weight)

    def _over_imports(self, layer: list[Affected]) -> Iterator[Affected]:
        if self._declared_only or not self._follows("imports"):
            return
        changing = [
            (item, files)
            for item in layer
            if item.weight * IMPORT_WEIGHT >= self._min_weight and (files := self._code_of(item))
        ]
        wanted = [file for _, files in changing for file in files]
        importers = self._imports.importers(wanted) if wanted else {}
        for item, files in changing:
            own = {*files, *item.via}
            for file in files:
                at = item if item.kind == "file" else item.then(file, "file", "code")
                for importer in importers.get(file, ()):
                    if importer not in own:
                        yield at.then(importer, "file", "imports", IMPORT_WEIGHT)

    def _code_of(self, item: Affected) -> list[str]:
        """The files whose importers are affected. An entry reached through its code adds none."""
        if item.kind == "file":
            return [item.id]
        entry = None if _is_through_code(item) else self._graph.entry(item.id)
        return self._ownership.files_of(entry) if entry else []


def _kind_order(item: Affected) -> int:
    """Break ties in weight: entries come first, then source files, then tests."""
    if item.kind != "file":
        return 0
    from moorline.code.sources import is_test

    return 1 + is_test(item.id)


def _is_through_code(item: Affected) -> bool:
    return item.relations[-1:] == ("code",)

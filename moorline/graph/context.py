"""What governs a piece of code."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from moorline.core.aspects import SEVERITIES
from moorline.core.errors import MoorlineError
from moorline.core.kinds import GUARDS, KINDS
from moorline.core.model import SIGILS, Entry
from moorline.core.paths import candidates, join, parent
from moorline.core.status import RETIRED
from moorline.graph.absent import did_you_mean, no_such_path
from moorline.graph.codeowners import code_owners, entry_owners
from moorline.graph.links import Graph
from moorline.graph.ownership import Ownership
from moorline.kinds.purposes.fields import aspect_fields, purpose_fields
from moorline.kinds.status import is_withheld, state_of
from moorline.store.knowledge import Knowledge
from moorline.store.tags import tagged
from moorline.text.report import entry_json

if TYPE_CHECKING:  # The hooks use this module, and never read pages through it.
    from moorline.graph.prose.lookup import Mentioning

_FIRST = ("purpose", "aspect", "gate", "component", "flow", "signal", "learning", "decision", "doc")
_ORDER = (*_FIRST, *(kind for kind in KINDS if kind not in _FIRST))


class Context(NamedTuple):
    """The entries that apply to some code, the reason for each, and the owners to ask."""

    entries: list[Entry]
    reasons: dict[str, str]
    owners: list[str]
    note: str = ""
    """Says so if the path does not exist. The entries are then those that a new file would have."""
    passages: Sequence["Mentioning"] = ()
    """The passages of the docs that mention the code."""

    def as_json(self) -> dict[str, Any]:
        """The output of `moorline context --format json`."""
        entries = [
            entry_json(entry) | {"reason": self.reasons[entry.id], "facts": facts_of(entry)}
            for entry in self.entries
        ]
        passages = [passage.as_json() for passage in self.passages]
        return {"entries": entries, "owners": self.owners, "note": self.note, "passages": passages}


def facts_of(entry: Entry) -> dict[str, Any]:
    """What someone about to edit the code should know, besides the description."""
    wanted = {
        "aspect": ("severity", "value", "enforcement"),
        "purpose": ("rules", "context"),
        "learning": ("confidence",),
    }
    return {key: entry.fields[key] for key in wanted.get(entry.kind, ()) if entry.fields.get(key)}


def context(
    knowledge: Knowledge, path: str, line: int | None = None, tag: str = "", name: str = ""
) -> Context:
    """The context of a folder, a file, or a line or definition in it. The file need not exist yet.

    Entries tagged `tag` are added. If there are some and `path` does not exist, only they are used.
    """
    lines = lines_of(knowledge, path, name) if name else None
    if line is not None:
        check_line(knowledge, path, line)
        lines = range(line, line + 1)
    found: dict[str, tuple[Entry, str]] = {}
    bound = [(entry, f"tagged {tag}") for entry in tagged(knowledge, tag)] if tag else []
    is_place = not bound or knowledge.snapshot.exists(path)
    if is_place:
        bound = [*_bound(knowledge, path, lines), *bound]
    for entry, reason in (*bound, *_linked(knowledge, path, lines, [e for e, _ in bound])):
        if entry.id not in found and _is_in_force(knowledge, entry):
            found[entry.id] = entry, reason
    entries = sorted((entry for entry, _ in found.values()), key=_importance)
    is_folder = knowledge.snapshot.is_folder(path)
    owners = code_owners(knowledge.snapshot, join(path, "") if is_folder else path)
    owners = owners if is_place else []
    owners += (owner for entry in entries for owner in entry_owners(entry))
    reasons = {entry_id: reason for entry_id, (_, reason) in found.items()}
    return Context(entries, reasons, list(dict.fromkeys(owners)))


def lines_of(knowledge: Knowledge, path: str, name: str) -> range:
    """The lines of a definition, or an error that offers the nearest name."""
    from moorline.code.files import outline_of

    if absent := no_such_path(knowledge.snapshot, path):
        raise MoorlineError(absent)
    shape = outline_of(knowledge, path)
    definitions = shape.definitions if shape else ()
    if not (found := shape.named(name) if shape else []):
        if alike := [d.name for d in definitions if d.name.endswith("." + name)]:
            raise MoorlineError(f"{path} has several called {name}: say {' or '.join(alike)}")
        hint = did_you_mean(name, (d.name for d in definitions))
        raise MoorlineError(f"{path} defines nothing called {name}.{hint}")
    return range(min(d.start for d in found), max(d.end for d in found) + 1)


def check_line(knowledge: Knowledge, path: str, line: int) -> None:
    """Raise an error unless the file has this line."""
    content = knowledge.snapshot.read(path)
    if content is None:
        raise MoorlineError(f"there is no file {path}, so it has no line {line}")
    last = max(1, len(content.splitlines()))
    if not 1 <= line <= last:
        raise MoorlineError(f"{path} has no line {line}; its last is {last}")


def _is_in_force(knowledge: Knowledge, entry: Entry) -> bool:
    state = state_of(knowledge, entry)
    return state not in (*RETIRED, "disputed", "review") and not is_withheld(knowledge, entry)


def _importance(entry: Entry) -> tuple[int, int]:
    severity = SEVERITIES.index(aspect_fields(entry)["severity"]) if entry.kind == "aspect" else 0
    return _ORDER.index(entry.kind), -severity


def _bound(knowledge: Knowledge, path: str, lines: range | None) -> Iterator[tuple[Entry, str]]:
    ownership = Ownership(knowledge)
    is_folder = not path or knowledge.snapshot.is_folder(path)
    inside = join(path, ".purpose") if is_folder else path
    for at, document in enumerate(ownership.purposes_above(inside)):
        folder = document.entries[0]
        # A higher folder counts only if it has rules, context or an owner to pass down.
        if at == 0 or facts_of(folder) or purpose_fields(folder)["owner"]:
            is_own = parent(document.path) == parent(inside)
            yield folder, "its folder" if is_own else "a folder above it"
        if at == 0:
            added = knowledge.lookup_entries("added-to:" + parent(document.path))
            local = filter(_is_local, (*document.entries, *added))
            yield from ((entry, f"declared in {entry.path}") for entry in local)
    files = ownership.files_at(path) if is_folder else [path]
    ownership.prepare(files)
    for file in files:
        for entry in (*ownership.entries_for(file), *_moved_to(knowledge, file)):
            if reason := _binding(knowledge, entry, file, lines):
                yield entry, reason


def _is_local(entry: Entry) -> bool:
    """Whether a rule names no code and no symbol, and so applies to the folder declaring it."""
    is_placed = any(not a.is_proof for a in entry.anchors) or entry.files or entry.globs
    applies = any(edge.relation == "applies-to" for edge in entry.edges)
    return entry.kind in GUARDS and not is_placed and not applies


def _moved_to(knowledge: Knowledge, path: str) -> Iterator[Entry]:
    """The entries whose pins point at this file, though their anchors may name an older path."""
    pins = (document for document in knowledge.lookup("path:" + path) if document.reader == "pin")
    yield from filter(None, (knowledge.entry(pin.data.get("entry", "")) for pin in pins))


def _anchors_in(entry: Entry, path: str) -> list[str]:
    return [anchor.text for anchor in entry.anchors if path in candidates(anchor.path, entry.path)]


def _anchors_at(knowledge: Knowledge, entry: Entry, path: str, lines: range) -> list[str]:
    """The anchors that touch some lines. A missing anchor counts for every line of its file."""
    from moorline.anchors.status import statuses

    return [
        status.anchor
        for status in statuses(knowledge, [entry])
        if status.path == path
        and (
            not status.spots
            or any(s.start < lines.stop and lines.start <= s.end for s in status.spots)
        )
    ]


def _binding(knowledge: Knowledge, entry: Entry, path: str, lines: range | None) -> str:
    """Why an entry that is bound to a file bears on it, or "" if it is about other lines."""
    anchors = _anchors_in(entry, path)
    is_named = entry.files or entry.globs or not entry.anchors
    if entry.anchors and lines is not None:
        anchors = _anchors_at(knowledge, entry, path, lines)
        if not anchors and not is_named:
            return ""
    if anchors:
        return "anchored at " + ", ".join(anchors)
    return "applies to " + ", ".join(entry.globs) if entry.globs else "covers it"


def _linked(
    knowledge: Knowledge, path: str, lines: range | None, bound: list[Entry]
) -> Iterator[tuple[Entry, str]]:
    """The rules on the bound components, and the entries that refer to the bound symbols."""
    graph = Graph(knowledge, declared_only=True)
    symbols = [entry for entry in bound if entry.id[0] in SIGILS]
    graph.prepare(entry.id for entry in symbols)
    for advice in knowledge.lookup_entries("wisdom-by-prefix") if symbols else ():
        prefixes = tuple(advice.fields["prefixes"])
        yield from ((advice, f"is about {s.id}") for s in symbols if s.id.startswith(prefixes))
    for symbol in symbols:
        for link in graph.around(symbol.id):
            outwards = link.source == symbol.id
            other = graph.entry(link.target if outwards else link.source)
            if other is None or (lines is not None and _anchors_in(other, path)):
                continue
            is_rule = other.kind in GUARDS and symbol.kind in ("component", "flow")
            is_about = (
                other.kind in ("learning", "decision", "doc", "page", "flow", "wisdom")
                and not outwards
            )
            if is_rule or is_about:
                yield other, f"{link.source} {link.relation} {link.target}"

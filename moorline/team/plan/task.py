"""Answers `moorline plan`. `schemas/output/plan.json` describes the answer."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from moorline.code.sources import is_test
from moorline.core.errors import MoorlineError
from moorline.core.model import Entry
from moorline.core.status import RETIRED
from moorline.graph.context import context
from moorline.graph.prose.lookup import mentioning
from moorline.graph.ripple import ripple
from moorline.kinds.roster.team import agents
from moorline.kinds.status import state_of
from moorline.search.entries import search
from moorline.search.passages.ranking import choose, rank
from moorline.search.screening import cautioned
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project
from moorline.team.plan import taken
from moorline.team.plan.files import likely_files, recent_past
from moorline.team.plan.order import in_order
from moorline.team.plan.tiers import Size, size_of
from moorline.text.prose.roles import is_prose
from moorline.text.report import entry_json
from moorline.text.statement import HIGH, Statement
from moorline.text.strings import shorten
from moorline.text.words import keywords

Foresee = Callable[[Knowledge, Sequence[str]], Statement]
"""`impact.foresight.foresee`. The interfaces hand it in, as workflows do not import each other."""

_MOST_CHARACTERS = 100_000
_SEARCHED_CHARACTERS = 1000
_MOST_DOCS = 5
_MOST_AFFECTED = 10
_SECTIONS = ("Objective", "Scope", "Non-Goals", "Dependencies", "QA", "Definition of Done")


def plan(project: Project, ticket: str, foresee: Foresee, take: bool = False) -> dict[str, Any]:
    """The task for a ticket. With `take`, the agent hooks remember it."""
    if not ticket.strip():
        raise MoorlineError("the ticket is empty; say what is to be done: `moorline plan 'TEXT'`")
    if len(ticket) > _MOST_CHARACTERS:
        limit = f"over the limit of {_MOST_CHARACTERS:,}"
        raise MoorlineError(f"the ticket has {len(ticket):,} characters, {limit}; shorten it")
    knowledge = project.knowledge()
    fitting = _fitting(project, knowledge, ticket)
    files = likely_files(knowledge, ticket, fitting, recent_past(knowledge))
    likely = [file["path"] for file in files if file["likely"]]
    entries, owners = _bearing(knowledge, likely, fitting)
    size = size_of(ticket, sum(file["named"] for file in files))
    impact = foresee(knowledge, likely)
    docs = _docs(knowledge, likely, ticket)
    stages = set(_stages(size, impact, entries, bool(docs)))
    task = {
        "objective": shorten(cautioned(project.cache, ticket), 600),
        "tier": size.tier,
        "points": size.points,
        "sections": [name for name in _SECTIONS if name != "Non-Goals" or size.tier == "full"],
        "files": files,
        "entries": entries,
        "docs": docs,
        "owners": owners,
        "ripple": _ripple(knowledge, likely),
        "agents": in_order(agents(knowledge), stages, likely, [entry["id"] for entry in entries]),
        "impact": {"level": impact.level, "affects": impact.affects},
        "taken": take,
    }
    if take:
        taken.take(project, knowledge.snapshot, task)
    return dict(cautioned(project.cache, task | {"objective": ""})) | {
        "objective": task["objective"]
    }


def _fitting(project: Project, knowledge: Knowledge, ticket: str) -> list[Entry]:
    """The entries in force that a search finds, if they share more than a chance word with it."""
    wanted = keywords(ticket)
    found = (hit.entry for hit in search(project, knowledge, ticket) if hit.tier != "fuzzy")
    return [
        entry
        for entry in found
        if entry.kind != "agent"
        and state_of(knowledge, entry) not in (*RETIRED, "disputed", "review")
        and len(wanted & keywords(f"{entry.name} {entry.title} {entry.description}"))
        >= min(2, len(wanted))
    ]


def _bearing(
    knowledge: Knowledge, paths: list[str], fitting: list[Entry]
) -> tuple[list[dict[str, Any]], list[str]]:
    """The entries on these files and those that fit the ticket, and the owners of the files."""
    entries: dict[str, dict[str, Any]] = {}
    owners: list[str] = []
    for path in paths:
        found = context(knowledge, path)
        owners += found.owners
        for entry in found.entries:
            entries.setdefault(entry.id, entry_json(entry) | {"reason": f"bears on {path}"})
    for entry in fitting[:3]:
        entries.setdefault(entry.id, entry_json(entry) | {"reason": "fits the ticket"})
    shown = [entry for entry in entries.values() if entry["kind"] not in ("quiz", "question")]
    return shown, list(dict.fromkeys(owners))


def _docs(knowledge: Knowledge, paths: list[str], ticket: str) -> list[dict[str, Any]]:
    """The passages that best fit the ticket. One on a page that mentions these files needs less."""
    pages = {found.passage.path for path in paths for found in mentioning(knowledge, path)}
    fitting = [
        found
        for found in rank(knowledge, ticket[:_SEARCHED_CHARACTERS]).found
        if is_prose(found.chunk.path)
        and not found.chunk.is_history
        and (found.overlap.coverage >= 0.5 or (found.chunk.path in pages and found.score >= 0.5))
    ]
    chunks = (found.chunk for found in choose(fitting, _MOST_DOCS))
    return [{"path": c.path, "start": c.start, "end": c.end, "heading": c.heading} for c in chunks]


def _ripple(knowledge: Knowledge, paths: list[str]) -> list[dict[str, Any]]:
    affected = ripple(knowledge, paths=paths, depth=2).affected if paths else []
    return [
        {"id": item.id, "kind": item.kind, "weight": item.weight}
        for item in affected
        if item.depth and item.id not in paths and not (item.kind == "file" and is_test(item.id))
    ][:_MOST_AFFECTED]


def _stages(
    size: Size, impact: Statement, entries: list[dict[str, Any]], has_docs: bool
) -> Iterator[str]:
    yield from ("build", "test", "review")
    if size.tier != "micro" or impact.level == HIGH:
        yield "design"
    if "security" in size.points or any(entry["kind"] == "gate" for entry in entries):
        yield "security"
    if size.tier == "full" or has_docs:
        yield "document"

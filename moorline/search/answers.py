"""Answers typed `context`, `ripple` and `search` questions, and records the entries used."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from moorline.core.errors import MoorlineError
from moorline.graph.absent import no_such_place
from moorline.graph.context import Context, check_line, context, facts_of, lines_of
from moorline.graph.prose.lookup import Mentioning, mentioning, mentioning_any
from moorline.graph.ripple import DEPTH, MIN_WEIGHT, Affected, Ripple, ripple, starts_of
from moorline.search.entries import LIMIT, Hit, search
from moorline.search.screening import cautioned, cautioned_entry
from moorline.store import usage
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project
from moorline.store.tags import aliases


def answer_context(project: Project, typed: str) -> Context:
    """For `PATH`, `PATH:LINE`, `PATH#NAME` or a tag. A range of lines stands for its file."""
    knowledge = project.knowledge()
    path, line, name = _place(project, knowledge, typed)
    # Finding a tag's entries loads every document, so prefer reading the text as a path.
    word = typed.lower()
    is_known = word in aliases(knowledge) or knowledge.lookup("tag:" + word)
    is_tag = line is None and "/" not in word and (is_known or not knowledge.snapshot.exists(path))
    found = context(knowledge, path, line, word if is_tag else "", name)
    if f"tagged {word}" not in found.reasons.values():
        found = found._replace(note=no_such_place(knowledge, path))
    usage.record_access(project, found.reasons, "navigate")
    shown = [cautioned_entry(project.cache, entry, *facts_of(entry)) for entry in found.entries]
    passages = mentioning(knowledge, path, name, (line, line) if line else None) if path else []
    return found._replace(entries=shown, passages=_screened(project, passages))


def _place(project: Project, knowledge: Knowledge, typed: str) -> tuple[str, int | None, str]:
    """The path in a typed place, with its line or the name of a definition."""
    path, line = project.relative(typed), None
    place = re.fullmatch(r"(?s)(.+?):(\d{1,9})(?::\d+|(-\d+))?", typed) if ":" in typed else None
    if place and not knowledge.snapshot.exists(path):
        path, line = project.relative(place[1]), None if place[3] else int(place[2])
    name = ""
    if "#" in typed[1:] and line is None and not knowledge.snapshot.exists(path):
        file, _, name = typed.partition("#")
        path = project.relative(file)
    return path, line, name


def _screened(project: Project, found: list[Mentioning]) -> list[Mentioning]:
    """An agent is shown each passage's heading, which may hold a secret or an order."""
    return [
        Mentioning(passage._replace(heading=cautioned(project.cache, passage.heading)), mentions)
        for passage, mentions in found
    ]


def answer_ripple(
    project: Project,
    typed: str,
    depth: int = DEPTH,
    min_weight: float = MIN_WEIGHT,
    relations: Collection[str] = (),
) -> Ripple:
    """For an id, a bare name, a file, `FILE:LINE`, `FILE#NAME` or a folder."""
    knowledge = project.knowledge()
    path, line, name = None, None, ""
    with suppress(MoorlineError):
        path = project.relative(typed)
        file, at, part = _place(project, knowledge, typed)
        if file != path and knowledge.snapshot.blob(file) and not knowledge.entry(typed):
            typed, path, line, name = file, file, at, part
    ids, paths = starts_of(knowledge, typed, path)

    def walk() -> tuple[list[tuple[Any, ...]], int]:
        affected, dropped, *_ = ripple(
            knowledge, ids, paths, depth=depth, min_weight=min_weight, relations=relations
        )
        return list(map(tuple, affected)), dropped

    # A wide ripple loads hundreds of documents, and is often asked again for its JSON.
    question = ids, paths, depth, min_weight, sorted(relations)
    rows, dropped = project.cache.memo(f"ripple:{knowledge.snapshot.identity}:{question!a}", walk)
    places = [*((start, name) for start in paths), *_code_of(knowledge, ids)]
    passages = [] if relations else mentioning_any(knowledge, places)
    if line is not None:
        check_line(knowledge, typed, line)
        passages = passages and mentioning(knowledge, typed, lines=(line, line))
    found = Ripple(list(map(Affected._make, rows)), dropped, _screened(project, passages))
    reached = (item.id for item in found.affected if item.kind != "file")
    usage.record_access(project, (*ids, *reached), "ripple")
    return found._replace(note=_why_not_defined(knowledge, typed, name)) if name else found


def _why_not_defined(knowledge: Knowledge, path: str, name: str) -> str:
    """A ripple goes on without the definition, which an edit may just have removed."""
    try:
        lines_of(knowledge, path, name)
    except MoorlineError as error:
        return str(error)
    return ""


def _code_of(knowledge: Knowledge, ids: list[str]) -> Iterator[tuple[str, str]]:
    """The files that some entries name, and the definitions that they are anchored at."""
    for entry in filter(None, map(knowledge.entry, ids)):
        named = [(anchor.path, anchor.symbol) for anchor in entry.anchors if not anchor.lines]
        for written, name in (*named, *((file, "") for file in entry.files)):
            if path := knowledge.locate(written, entry.path):
                yield path, name


def answer_search(
    project: Project, query: str, limit: int = LIMIT, confirmed: str | None = None
) -> list[Hit]:
    """With `confirmed`, first learn that this entry is what the query was after."""
    knowledge = project.knowledge()
    if confirmed is not None:
        usage.confirm(project, query, knowledge.find(confirmed).id)
    hits = search(project, knowledge, query, limit)
    usage.record_access(project, (hit.entry.id for hit in hits), "search")
    return hits

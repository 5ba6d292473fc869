"""Answers `moorline why`. `schemas/output/why.json` describes the answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from moorline.anchors.spec import parse_anchor
from moorline.core.errors import MoorlineError
from moorline.core.model import SIGILS
from moorline.graph.absent import did_you_mean, no_such_place
from moorline.graph.history.companions import companions
from moorline.repo.git import Git
from moorline.repo.versions import shallow_ends, whole_revisions
from moorline.search.screening import cautioned
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project
from moorline.team.why.paradigm_log import logged

if TYPE_CHECKING:  # An answer from the cache needs no parser, so that is imported late.
    from moorline.graph.history.origins import Place

_MOST_COMPANIONS = 10
_FORGE_LINES = r"L(\d{1,9})(?:C\d+)?(?:-L?\d+(?:C\d+)?)?"
"""What follows `#` in a forge's link to lines: `L20`, `L20-L30`, `L20-30` or `L20C5-L30C9`."""


def why(project: Project, typed: str) -> dict[str, Any]:
    """The story of `PATH`, `PATH:LINE` or `PATH#NAME`. A line stands for its definition."""
    git = project.need_git("`why`")
    snapshot = project.worktree()
    path, line, name = project.relative(typed), 0, ""
    if not snapshot.exists(path):
        anchor = parse_anchor(re.sub(r"(:\d+):\d+$", r"\1", typed.replace("?plain=1#", "#")))
        path, name = project.relative(anchor.path), anchor.symbol
        line = anchor.lines[0][0] or -1 if anchor.lines else 0

    def tell() -> dict[str, Any]:
        knowledge = project.knowledge(snapshot)
        at = line or _linked_line(knowledge, path, name)
        told = story(knowledge, git, _place(knowledge, path, at, name))
        if at and not told["name"]:
            told["notes"].append(f"Line {at} is in no definition, so this is the whole file.")
        return dict(cautioned(project.cache, told))

    history = f"{git.resolve('HEAD')}:{shallow_ends(git)}"
    told = project.cache.memo(f"why:{history}:{snapshot.identity}:{(path, line, name)!a}", tell)
    paths = {path, *(commit["path"] for commit in told["commits"])}
    commits = [commit["commit"] for commit in told["commits"]]
    log, notes = logged(project.root, paths, told["symbols"], commits)
    return told | {"log": cautioned(project.cache, log), "notes": [*told["notes"], *notes]}


def _linked_line(knowledge: Knowledge, path: str, name: str) -> int:
    """The first line that a name such as `L20` means, or 0. A class called `L2` keeps its name."""
    from moorline.code.files import source_of

    if not (link := re.fullmatch(_FORGE_LINES, name)):
        return 0
    source = source_of(knowledge, path)
    return 0 if source and source.named(name) else int(link[1]) or -1


def _place(knowledge: Knowledge, path: str, line: int, name: str) -> Place:
    from moorline.code.files import source_of
    from moorline.graph.history.origins import Place

    if absent := no_such_place(knowledge, path):
        raise MoorlineError(absent)
    if not (line or name):
        return Place(path)
    source = source_of(knowledge, path)
    if source is None:
        raise MoorlineError(f"{path or '.'} is not a file, so it has no lines or definitions")
    definitions = source.names.definitions
    if line:
        if not 1 <= line <= len(source.lines):
            raise MoorlineError(
                f"{path} has no line {max(line, 0)}; its last is {len(source.lines)}"
            )
        around = [d.name for d in definitions if d.start <= line <= d.end]
        return Place(path, around[-1] if around else "")
    if found := source.named(name):
        return Place(path, next(d.name for d in definitions if d[1:] == found[0][1:]))
    if alike := sorted({d.name for d in definitions if d.name.endswith("." + name)}):
        raise MoorlineError(f"{path} has several called {name}: say {' or '.join(alike)}")
    hint = did_you_mean(name, (d.name for d in definitions))
    raise MoorlineError(f"{path} defines nothing called {name}.{hint}")


def story(knowledge: Knowledge, git: Git, place: Place) -> dict[str, Any]:
    """All that `why` tells, except Paradigm's log. Its text is not screened yet."""
    from moorline.code.languages.table import language_of
    from moorline.graph.context import context
    from moorline.graph.history.lineage import lineage
    from moorline.team.why.commits import commit_json, described, people
    from moorline.team.why.records import citing, repins

    found = lineage(knowledge, git, place)
    places = list(dict.fromkeys([place, *(step.place for step in found.steps)]))
    commits = described(found.changes)
    governing = context(knowledge, place.path, name=place.name if language_of(place.path) else "")
    symbols = [entry.id for entry in governing.entries if entry.id[0] in SIGILS]
    unseen = [step.revision.day for step in found.steps if step.change == "unseen"]
    return {
        "path": place.path,
        "name": place.name,
        "commits": commits,
        "moves": [
            commit_json(step.revision) | {"from": str(step.origin), "to": str(step.place)}
            for step in found.steps
            if step.origin
        ],
        "counts": {
            "changes": len(commits),
            "fixes": sum(commit["fix"] for commit in commits),
            "reverts": sum(commit["revert"] for commit in commits),
            "left_out": sum(step.change == "formatted" for step in found.steps),
        },
        "repins": repins(knowledge.cache, git, places),
        "entries": citing(knowledge, places, symbols),
        "symbols": symbols,
        "authors": people(found.changes),
        "owners": governing.owners,
        "companions": _companions(knowledge, git, commits, places),
        "shallow": bool(unseen),
        "notes": list(_notes(place, bool(found.steps), found.is_exact, unseen)),
    }


def _companions(
    knowledge: Knowledge, git: Git, commits: list[dict[str, Any]], places: list[Place]
) -> list[dict[str, Any]]:
    ids = [commit["commit"] for commit in commits if commit["change"] != "merged"]
    changed = (revision.edits for revision in whole_revisions(git, ids))
    found = companions(changed, {place.path for place in places})
    return [c._asdict() for c in found if knowledge.snapshot.exists(c.path)][:_MOST_COMPANIONS]


def _notes(place: Place, is_committed: bool, is_exact: bool, unseen: list[str]) -> Iterator[str]:
    if not is_committed:
        yield f"{place} has not been committed under this name, so it has no history yet."
    if unseen:
        yield (
            f"This clone is shallow: it cannot see what happened up to {max(unseen)}, when the "
            "code was already there. `git fetch --unshallow` brings the rest."
        )
    if not is_exact:
        yield "The file's history is long, so older commits that changed only comments are listed."

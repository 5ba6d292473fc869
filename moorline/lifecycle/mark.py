"""`moorline mark`: changes the state of an entry of any kind."""

from collections.abc import Callable
from datetime import date
from typing import Any, NamedTuple

from moorline.core.errors import MoorlineError
from moorline.core.model import SIGILS, Entry, Repair
from moorline.core.paths import file_stem
from moorline.core.status import RETIRED
from moorline.core.terminal import quote
from moorline.kinds.common.writing import author, refuse_secrets
from moorline.kinds.decisions.adr_status import with_status, with_supersedes, with_verified_field
from moorline.kinds.decisions.fields import decision_fields
from moorline.kinds.decisions.rst import is_rst
from moorline.kinds.learnings.fields import learning_fields
from moorline.kinds.learnings.index import update_indexes
from moorline.kinds.learnings.repair import with_hash
from moorline.kinds.learnings.status import newer_learnings
from moorline.kinds.purposes.writing import set_symbol_key
from moorline.lifecycle.archive import annotate, archive, has_archive, restore
from moorline.repo.files import edit_file
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project

STATES = ("active", "disputed", "superseded", "archived", "verified", "benched")
_DISPUTE = ("status", "disputed_by", "disputed_on", "counter_evidence")
_RETIREMENT = ("superseded_by", "deprecated", "promoted_to", "reason")


class Marking(NamedTuple):
    """A request to change an entry's state. `by` is the entry that supersedes it."""

    project: Project
    knowledge: Knowledge
    entry: Entry
    state: str
    by: Entry | None
    reason: str

    def done(self) -> list[Repair]:
        """The report for a change that did not move the entry's file."""
        return [Repair(self.entry.path, f"{self.entry.id} is {self.state}")]


def mark(marking: Marking) -> list[Repair]:
    """Change an entry's state. Nothing is deleted."""
    entry, state, by = marking.entry, marking.state, marking.by
    if (state == "benched") != (entry.kind == "agent") and state != "active":
        raise MoorlineError("an agent is active or benched, and only an agent can be benched")
    if (state == "superseded") != (by is not None):
        raise MoorlineError(
            "`superseded` needs --by, the entry that replaces it; no other state does"
        )
    if by and by.id == entry.id:
        raise MoorlineError(f"{entry.id} cannot supersede itself")
    if by and by.status in RETIRED:
        raise MoorlineError(f"{by.id} is {by.status} itself; mark it active first")
    if entry.kind in ("purpose", "question") or entry.path.endswith(".json"):
        raise MoorlineError(f"{entry.id} has no state of its own; edit {entry.path} instead")
    refuse_secrets(marking.reason)
    return _MARKERS.get(entry.kind, _file)(marking)


def _file(marking: Marking) -> list[Repair]:
    """Mark an entry that has its own frontmatter or YAML file, or that is in a backlog."""
    project, knowledge, entry, state, by, reason = marking
    notes: dict[str, Any] = {"reason": reason} if reason else {}
    if by:
        notes["superseded_by"] = by.name if by.kind == entry.kind else by.id
    if state == "verified":
        is_promoted = entry.kind == "doc" and has_archive(knowledge, entry)
        annotate(project, entry, {"Last updated" if is_promoted else "verified": date.today()})
    elif state == "disputed":
        if entry.status == "archived":
            command = f"moorline mark {quote(entry.id)} active"
            raise MoorlineError(f"it is archived; `{command}` restores it")
        dispute = state, author(project), date.today(), reason
        annotate(project, entry, dict(zip(_DISPUTE, dispute, strict=True)))
    elif state == "active":
        cleared = dict.fromkeys((*_DISPUTE, *_RETIREMENT))
        if has_archive(knowledge, entry):
            return restore(project, knowledge, entry, cleared)
        annotate(project, entry, cleared)
    elif has_archive(knowledge, entry):
        return archive(project, knowledge, entry, notes)
    else:
        annotate(project, entry, {"status": state, **notes})
    return marking.done()


def _learning(marking: Marking) -> list[Repair]:
    project, knowledge, entry, state, by, _ = marking
    newer = newer_learnings(knowledge, entry)
    done = []
    if by and by.kind == "learning" and by not in newer:
        if entry in newer_learnings(knowledge, by):
            raise MoorlineError(f"{entry.id} supersedes {by.id}; mark that one active first")
        annotate(project, by, {"supersedes": [*learning_fields(by)["supersedes"], entry.name]})
        done.append(Repair(by.path, f"{by.id} supersedes {entry.id}"))
    elif state == "active":
        names = (entry.name, file_stem(entry.path))
        for other in newer:
            rest = [name for name in learning_fields(other)["supersedes"] if name not in names]
            annotate(project, other, {"supersedes": rest})
            done.append(Repair(other.path, f"{other.id} no longer supersedes {entry.id}"))
    elif state == "archived" and newer:
        marking = marking._replace(by=newer[0])
    elif state == "verified":
        edit_file(project.root, entry.path, with_hash)
    return [*done, *_file(marking), *update_indexes(project, project.knowledge())]


def _decision(marking: Marking) -> list[Repair]:
    """Mark a decision without moving its file, so that its number and links stay valid."""
    project, knowledge, entry, state, by, reason = marking
    if state == "active" and "archive" in entry.path.split("/") and has_archive(knowledge, entry):
        return restore(project, knowledge, entry, {})
    if state == "verified" and is_rst(entry.path):
        edit_file(project.root, entry.path, with_verified_field)
        return marking.done()
    if state == "verified":
        return _file(marking)
    if decision_fields(entry)["format"] == "paradigm":
        annotate(
            project, entry, {"status": state, "superseded_by": by and by.name, "reason": reason}
        )
    else:
        status = "accepted" if state == "active" else state
        edit_file(
            project.root, entry.path, lambda text: with_status(text, entry, status, by, reason)
        )
    if by is None or by.kind != "decision":
        return marking.done()
    if decision_fields(by)["format"] == "paradigm":
        older = (e.target.removeprefix("decision:") for e in by.edges if e.relation == "supersedes")
        annotate(project, by, {"supersedes": list(dict.fromkeys([*older, entry.name]))})
    else:
        edit_file(project.root, by.path, lambda text: with_supersedes(text, by, entry))
    return [*marking.done(), Repair(by.path, f"{by.id} supersedes {entry.id}")]


def _symbol(marking: Marking) -> list[Repair]:
    project, knowledge, entry, state, by, reason = marking
    if by and by.id[0] not in SIGILS:
        raise MoorlineError(f"only a symbol can supersede {entry.id}")
    key, value = ("verified", str(date.today())) if state == "verified" else ("status", state)
    set_symbol_key(project, knowledge, entry, key, value)
    if reason:
        set_symbol_key(project, knowledge, entry, "reason", reason)
    if by is None:
        return [*marking.done(), *_release(marking)]
    set_symbol_key(project, knowledge, by, "supersedes", sorted({*_superseded(by), entry.id}))
    return [*marking.done(), Repair(by.path, f"{by.id} supersedes {entry.id}")]


def _release(marking: Marking) -> list[Repair]:
    """When a symbol is active again, take it out of other symbols' `supersedes` lists."""
    project, knowledge, entry, state, *_ = marking
    sources = knowledge.lookup_entries("to:" + entry.id) if state == "active" else []
    newer = [e for e in sources if e.id[0] in SIGILS and entry.id in _superseded(e)]
    for other in newer:
        rest = sorted(_superseded(other) - {entry.id})
        set_symbol_key(project, knowledge, other, "supersedes", rest)
    return [Repair(other.path, f"{other.id} no longer supersedes {entry.id}") for other in newer]


def _superseded(symbol: Entry) -> set[str]:
    edges = symbol.edges if "supersedes" in symbol.fields else ()
    return {edge.target for edge in edges if edge.relation == "supersedes"}


def _page(marking: Marking) -> list[Repair]:
    from moorline.kinds.wiki.manage import mark_page, reinstate
    from moorline.kinds.wiki.proposing import is_correction

    project, knowledge, entry, state, by, reason = marking
    is_answer = entry.fields.get("synthesis") or is_correction(entry)
    is_rejected = (state, entry.status) == ("archived", "review") and is_answer
    done = list(reinstate(project, knowledge, entry)) if is_rejected else []
    if done:  # It has edited the earlier answer.
        knowledge = project.knowledge()
    return [*mark_page(project, knowledge, entry, state, by, reason), *done]


def _agent(marking: Marking) -> list[Repair]:
    from moorline.kinds.roster.manage import mark_agent

    paths = mark_agent(marking.project, marking.entry, marking.state)
    return [marking.done()[0]._replace(path=path) for path in paths] or marking.done()


_MARKERS: dict[str, Callable[[Marking], list[Repair]]] = {
    **dict.fromkeys(SIGILS.values(), _symbol),
    "learning": _learning,
    "decision": _decision,
    "page": _page,
    "agent": _agent,
}

"""`moorline audit`: what needs a person's decision, each with the command that settles it."""

from collections.abc import Iterator, Sequence
from datetime import date

from moorline.core.model import AuditItem, Entry, Repair
from moorline.core.paths import join
from moorline.core.status import RETIRED
from moorline.core.terminal import quote
from moorline.graph import outdated
from moorline.kinds.common.writing import aria_root
from moorline.kinds.intake import themes
from moorline.kinds.intake.due import waiting
from moorline.kinds.intake.fields import intake_fields
from moorline.kinds.intake.settings import thresholds
from moorline.kinds.learnings.consistency import clashes
from moorline.kinds.status import state_of
from moorline.lifecycle.figures import promoted_pages, stale_pages
from moorline.repo.files import edit_file
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project
from moorline.text.dates import days_since, iso_date
from moorline.text.secrets import redact
from moorline.text.strings import counted

_HOMES = {"decisions": "decision", "rules": "rule", "extraction": "reference"}
_ROUTES = {"feature": "roadmap", "design": "roadmap", "bug": "tracker"}


def audit(
    project: Project, knowledge: Knowledge, today: date, is_local: bool = True
) -> list[AuditItem]:
    """Every item, stalest first. Those with no date come last.

    Unless `is_local`, nothing depends on the clock or on what was read and asked in this clone.
    """
    from moorline.lifecycle import wanted
    from moorline.lifecycle.wiki_audit import audit_items

    learnings = knowledge.entries("learning")
    active = [entry for entry in learnings if state_of(knowledge, entry) == "active"]
    pages = promoted_pages(knowledge)
    backlog = [entry for entry in waiting(knowledge, "insight") if entry.status != "disputed"]
    items = [
        *_intake(knowledge, backlog, today),
        *_recurring(knowledge, backlog, pages),
        *_disputes(knowledge),
        *_learnings(knowledge, learnings, active, today),
        *_stale(knowledge, today),
        *_code(knowledge, [*active, *pages]),
        *_anchors(knowledge),
        *audit_items(project if is_local else None, knowledge, today),
        *(wanted.audit_items(project, knowledge) if is_local else ()),
    ]
    shown = (item._replace(message=redact(item.message)) for item in items)
    return sorted(shown, key=lambda item: (not item.since, item.since, item.path))


def record_audit(project: Project, knowledge: Knowledge, today: date) -> Iterator[Repair]:
    """Record today's audit at the top of both logs. The next audit falls due from that date."""
    logs = {d.data["audit"]: d.path for d in knowledge.lookup("audit-log")}
    line = f"- **Date:** {today}\n"

    def note(text: str) -> str:
        at = text.rfind("\n", 0, text.find("**Date:**")) + 1 if "**Date:**" in text else len(text)
        return text if line in text else text[:at] + line + text[at:]

    for kind in ("knowledge", "config"):
        path = logs.get(kind) or join(aria_root(knowledge), f"logs/{kind}-audit-log.md")
        edit_file(project.root, path, note, missing=f"# {kind.capitalize()} audit log\n\n")
        yield Repair(path, f"recorded the {kind} audit of {today}")


def _item(topic: str, entry: Entry, message: str, command: str, since: str = "") -> AuditItem:
    return AuditItem(
        topic, entry.id, entry.path, message, command, since or outdated.written_on(entry)
    )


def _mark(entry: Entry, state: str) -> str:
    return f"moorline mark {quote(entry.id)} {state}"


def _promote(entries: Sequence[Entry], target: str) -> str:
    return f"moorline promote {' '.join(quote(entry.id) for entry in entries)} --to {target}"


def _intake(knowledge: Knowledge, backlog: list[Entry], today: date) -> Iterator[AuditItem]:
    repeated = {entry.id: earlier for entry, earlier in themes.repeats(backlog)}
    for entry in backlog:
        if entry.id in repeated:
            message = f"it says the same as {repeated[entry.id].id}"
            yield _item("duplicate", entry, message, _mark(entry, "archived"))
        else:
            home = _HOMES.get(intake_fields(entry)["backlog"], "approach")
            message = f"{entry.title}: promote it, or mark it archived"
            yield _item("backlog", entry, message, _promote([entry], home))
    for idea in waiting(knowledge, "idea"):
        age = days_since(intake_fields(idea)["date"], today)
        is_stale = age > thresholds(knowledge.config).idea_days
        stale = f"stale after {counted(age, 'day')}; " if is_stale else ""
        message = f"{idea.title}: {stale}send it on, or mark it archived"
        route = _ROUTES.get(intake_fields(idea)["type"], "todo")
        yield _item("idea", idea, message, _promote([idea], route))


def _recurring(
    knowledge: Knowledge, backlog: list[Entry], pages: list[Entry]
) -> Iterator[AuditItem]:
    for group in themes.themes(backlog):
        titles = "; ".join(entry.title for entry in group[:3])
        message = f"{len(group)} backlog entries share a theme, and could be one page: {titles}"
        yield _item("theme", group[0], message, _promote(group, "approach"))
    shared = [page for page in pages if page.kind == "doc" and page.status != "disputed"]
    for group in themes.shared_patterns(shared, thresholds(knowledge.config).projects):
        projects = ", ".join(sorted({intake_fields(page)["project"] for page in group}))
        message = f"{group[0].title}: the projects {projects} each have this pattern"
        yield _item("shared-pattern", group[0], message, _promote(group, "approach"))


def _disputes(knowledge: Knowledge) -> Iterator[AuditItem]:
    from moorline.lifecycle.wiki_audit import dispute_message

    for entry in knowledge.entries():
        if entry.status == "disputed":
            evidence = entry.fields.get("counter_evidence") or entry.fields.get("reason")
            since = iso_date(entry.fields.get("disputed_on", ""))
            yield _item(
                "dispute", entry, dispute_message(evidence), _mark(entry, "archived"), since
            )


def _learnings(
    knowledge: Knowledge, learnings: list[Entry], active: list[Entry], today: date
) -> Iterator[AuditItem]:
    for kept, other, contradicts in clashes(active):
        topic = "contradiction" if contradicts else "duplicate"
        verb = "seems to contradict" if contradicts else "repeats the topic and paths of"
        command = _mark(other, f"superseded --by {quote(kept.id)}")
        yield _item(topic, other, f"it {verb} {kept.id}: keep one of them", command)
    for entry in learnings:
        if state_of(knowledge, entry) == "superseded":
            message = "it was superseded, and is not in the archive yet"
            yield _item("superseded", entry, message, _mark(entry, "archived"))
    for entry in active:
        if reason := outdated.why_aged(entry, today):
            state = "archived" if "expired" in reason else "verified"
            yield _item("stale-learning", entry, reason, _mark(entry, state))


def _stale(knowledge: Knowledge, today: date) -> Iterator[AuditItem]:
    for page in stale_pages(knowledge, today):
        age = counted(days_since(intake_fields(page)["date"], today), "day")
        message = f"it was last updated {age} ago: confirm it, or mark it archived"
        yield _item("stale-page", page, message, _mark(page, "verified"))


def _code(knowledge: Knowledge, entries: list[Entry]) -> Iterator[AuditItem]:
    for entry in entries:
        # Ignore a decision's text, which may well name the files that it removed.
        about = entry._replace(body="") if entry.kind == "decision" else entry
        if reason := outdated.why_gone(knowledge, about):
            message = f"{reason}: correct the path, or archive it"
            yield _item("code-gone", entry, message, _mark(entry, "archived"))
        elif reason := outdated.why_rewritten(knowledge, entry):
            message = f"{reason}: confirm it, or mark it archived"
            yield _item("code-changed", entry, message, _mark(entry, "verified"))


def _anchors(knowledge: Knowledge) -> Iterator[AuditItem]:
    from moorline.anchors.status import statuses

    for status in statuses(knowledge):
        entry = knowledge.entry(status.entry) if status.status in ("drifted", "missing") else None
        if entry and entry.status not in RETIRED:
            if status.status == "missing":
                message = f"its anchor {status.anchor} is missing: correct it, or archive the entry"
                yield _item("code-gone", entry, message, _mark(entry, "archived"))
            else:
                command = f"moorline anchors accept {quote(entry.id)} --reason 'WHY IT HOLDS'"
                message = f"its anchor {status.anchor} has drifted"
                yield _item("code-changed", entry, message, command)

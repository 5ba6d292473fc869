"""What `check --all` and `audit` list, as one list that a site can show."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from moorline.checks.verdict import judge
from moorline.core.model import ERROR, AuditItem, Finding
from moorline.graph.prose.pages import Pages
from moorline.lifecycle.audit import audit
from moorline.mentions.findings import GONE
from moorline.mentions.listing import listed
from moorline.mentions.records import DeadAlready
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project
from moorline.store.run import Run, Scope

GROUPS = {
    "broken": "Files with mistakes",
    "drifted": "Code that has changed",
    "unpinned": "Anchors that nobody has vouched for",
    "docs": "Docs that mention what is gone",
    "links": "Broken links in the wiki",
    "stale": "Disputed or out of date",
    "uncovered": "Folders without a stated purpose",
    "findings": "Other findings",
    "decisions": "Waiting for a decision",
}
_GROUP_OF = {
    **dict.fromkeys(("anchor-drifted", "anchor-missing", "code-changed", "code-gone"), "drifted"),
    **dict.fromkeys(("dispute", "stale-page", "stale-learning", "contradiction"), "stale"),
    **dict.fromkeys(("purpose-missing", "coverage-low"), "uncovered"),
    "anchor-unpinned": "unpinned",
    "broken-link": "links",
    GONE: "docs",
}


class Concern(NamedTuple):
    """One finding of `check`, or one item of `audit`."""

    group: str
    rule: str
    """A finding's rule, or an item's topic."""
    is_error: bool
    path: str
    line: int
    message: str
    fix: str
    entry: str = ""
    name: str = ""
    """For a stale mention, what it names."""


def find_concerns(project: Project, knowledge: Knowledge, today: date) -> list[Concern]:
    """Everything, published or not. A fault that both commands report is listed once."""
    # The checks come second, so that the build has looked for each page's secrets by then.
    items = audit(project, knowledge, today, is_local=False)
    findings = judge(Run(project, Scope("all", knowledge.snapshot)))
    broken = {
        (f.path, f.line) for d in knowledge.documents() for f in d.problems if f.severity == ERROR
    }
    removed = list(_removed_in_history(project, knowledge))
    explained = {(c.path, c.name.rpartition(".")[2]) for c in removed}
    anchors = {(f.entry, f.subject) for f in findings if f.rule.startswith("anchor-")}
    return [
        *(
            _of_finding(finding, (finding.path, finding.line) in broken)
            for finding in findings
            if finding.rule != GONE
            or (finding.path, finding.subject.rpartition(".")[2]) not in explained
        ),
        *removed,
        *(_of_item(item) for item in items if (item.id, _anchor_in(item)) not in anchors),
    ]


def _of_finding(finding: Finding, is_unreadable: bool) -> Concern:
    rule, severity, path, line, message, fix, entry, subject = finding[:8]
    is_broken = is_unreadable or rule.endswith("-invalid")
    group = "broken" if is_broken else _GROUP_OF.get(rule, "findings")
    if (
        rule == "anchor-drifted"
    ):  # Its own message quotes code, which only the entry's page may show.
        message = f"{subject} has changed since someone vouched for it"
    name = subject if rule == GONE else ""
    return Concern(group, rule, severity == ERROR, path, line, message, fix, entry, name)


def _of_item(item: AuditItem) -> Concern:
    line = re.match(r"line (\d+)", item.message)
    group = _GROUP_OF.get(item.topic, "decisions")
    fix = "" if line else f"`{item.command}`"
    return Concern(
        group, item.topic, False, item.path, int(line[1]) if line else 0, item.message, fix, item.id
    )


def _anchor_in(item: AuditItem) -> str | None:
    found = re.match(r"its anchor (.*) (?:has drifted|is missing)", item.message)
    return found[1] if found else None


def _removed_in_history(project: Project, knowledge: Knowledge) -> Iterator[Concern]:
    """The mentions of what a commit removed, at the lines where they stand now.

    The search takes seconds, so it is made for HEAD and not again after each edit.
    """
    snapshot, pages = knowledge.snapshot, Pages(knowledge)
    committed = knowledge.of(project.head())
    for dead in listed(committed) if project.git else ():
        is_unchanged = snapshot.blob(dead.page) == committed.snapshot.blob(dead.page)
        for line in [dead.line] if is_unchanged else _lines_now(pages, dead):
            if dead.commit:
                yield Concern("docs", GONE, False, dead.page, line, dead.message, "", "", dead.name)


def _lines_now(pages: Pages, dead: DeadAlready) -> list[int]:
    claims = pages.claims(dead.page)
    lines = [
        m.line
        for _, m in claims
        if dead.name in (m.name, m.shown) or dead.name.endswith("." + m.name)
    ]
    return sorted(lines, key=lambda line: abs(line - dead.line))[:1]

"""Audits a wiki for pages in review, stale pages, broken links and pages nothing links to."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time
from functools import cache
from typing import Any

from moorline.core.model import AuditItem, Entry
from moorline.core.status import RETIRED
from moorline.core.terminal import editing, quote
from moorline.graph.links import Graph
from moorline.kinds.wiki.blanks import is_unwritten
from moorline.kinds.wiki.bundles import Bundle, bundles
from moorline.kinds.wiki.concept import EVIDENCE, parse_concept
from moorline.kinds.wiki.fields import page_fields
from moorline.kinds.wiki.freshness import confidence, is_stale, retired_sources
from moorline.kinds.wiki.reader import REVIEW
from moorline.lifecycle.facts import conflicts
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project
from moorline.store.usage import read_times
from moorline.text.frontmatter import split_body
from moorline.text.links import Link, is_local, links_by_line, resolve
from moorline.text.source import decode

_FADED_BELOW = 0.4


def audit_items(project: Project | None, knowledge: Knowledge, today: date) -> Iterator[AuditItem]:
    """Each item with the command that settles it. Only with a project do its reads count."""
    clock = datetime.now(UTC)
    is_now = project and clock.date() == today
    now = (clock if is_now else datetime.combine(today, time.max, UTC)).timestamp()
    reads = read_times(project) if project else {}
    linked = {link.target for link in Graph(knowledge).links()} if bundles(knowledge) else set()
    for bundle in bundles(knowledge):
        for page in bundle.pages.values():
            if page.status == REVIEW:
                yield _in_review(knowledge, page)
            elif page.status not in RETIRED:
                if is_unwritten(page):
                    message = "it was accepted with its TODO still in it; write it"
                    yield AuditItem(
                        "unanswered", page.id, page.path, message, editing(page.path, 1)
                    )
                yield from _aged(page, now, reads.get(page.id, ()))
                yield from _on_retired_sources(bundle, page)
                if page.id not in linked and len(bundle.pages) > 1:
                    message = "nothing but an index links to it; link it from a page, or archive it"
                    yield _item("orphan", page, message, "archived")
        yield from _broken_links(bundle)
    yield from conflicts(bundles(knowledge))


def dispute_message(evidence: str | None) -> str:
    """What the audit says of any disputed entry."""
    why = f" ({evidence})" if evidence else ""
    return f"it is disputed{why}: archive it, or mark it active if it holds"


def _item(topic: str, page: Entry, message: str, state: str, since: str = "") -> AuditItem:
    command = f"moorline mark {quote(page.id)} {state}"
    return AuditItem(topic, page.id, page.path, message, command, since[:10])


def _in_review(knowledge: Knowledge, page: Entry) -> AuditItem:
    text = decode(knowledge.snapshot.read(page.path) or b"")
    if evidence := EVIDENCE in text and parse_concept(text).meta.text(EVIDENCE):
        return _item("dispute", page, dispute_message(evidence), "archived")
    stored = page_fields(page)["confidence"]
    message = "it waits in review" + ("" if stored is None else f", with confidence {stored:.2f}")
    return _item(
        "review", page, f"{message}; accept or archive it", "active", page_fields(page)["confirmed"]
    )


def _aged(page: Entry, now: float, reads: Sequence[float]) -> Iterator[AuditItem]:
    left, fields = confidence(page, now, reads), page_fields(page)
    stored, limit = fields["confidence"], fields["stale_after"]
    if is_stale(page, now):
        message = f"it went stale on {limit[:10]}; give it a later `stale_after`, or archive it"
        yield _item("stale-page", page, message, "archived", limit)
    elif stored and left is not None and left < min(_FADED_BELOW, stored / 2):
        message = f"its confidence has faded from {stored:.2f} to {left:.2f}"
        yield _item("stale-page", page, message, "verified", fields["confirmed"])


def _on_retired_sources(bundle: Bundle, answer: Entry) -> Iterator[AuditItem]:
    for source in retired_sources(answer, bundle.pages):
        message = f"it quotes {source.id}, which is {source.status}; ask again, or archive it"
        yield _item("stale-page", answer, message, "archived")


def _links_in(bundle: Bundle, path: str) -> list[tuple[int, tuple[Any, ...]]]:
    """A file's links with their lines. The reader has found those of a page."""
    document = bundle.knowledge.document(path)
    if document and "links" in document.data:
        return list(document.data["links"])
    return bundle.derived("links", path, _links_of_text)


def _links_of_text(text: str) -> list[tuple[int, tuple[Any, ...]]]:
    head, body = split_body(text)
    return [(line, link[:]) for line, link in links_by_line(body, head.count("\n") + 1)]


def _broken_links(bundle: Bundle) -> Iterator[AuditItem]:
    exists = cache(bundle.knowledge.snapshot.exists)
    for path in bundle.files:
        page = bundle.pages.get(path)
        if (
            not path.endswith(".md")
            or path.endswith("/log.md")
            or (page and page.status == "archived")
        ):
            continue
        for line, row in _links_in(bundle, path):
            link = Link._make(row)
            target = resolve(link.target, path, bundle.root)
            if link.style == "wiki":
                is_broken, shown = not bundle.names.find(link, path), f"[[{link.written}]]"
            else:
                is_broken = is_local(link.target) if target is None else not exists(target)
                shown = link.target
            if is_broken:
                message = (
                    f"line {line} links to {shown}, which is not there; write it, or mend the link"
                )
                command = editing(path, line)
                yield AuditItem("broken-link", page.id if page else path, path, message, command)

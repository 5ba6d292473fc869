"""Prepares a wiki page for publishing: repairs it, upgrades it to OKF 0.2 and redacts it."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from moorline.core.errors import FormatError
from moorline.core.model import Document, Entry
from moorline.kinds.common.leaks import holds_secret
from moorline.kinds.wiki.bundles import Bundle
from moorline.kinds.wiki.concept import concept_fields, parse_concept, type_of
from moorline.kinds.wiki.conformance import judge_file
from moorline.kinds.wiki.fields import PageFields, page_fields
from moorline.kinds.wiki.mend import mend
from moorline.kinds.wiki.redaction import page_without_comments, redact_page
from moorline.kinds.wiki.relink import written_paths
from moorline.kinds.wiki.upgrade import plain_data, upgrade
from moorline.store.knowledge import Knowledge
from moorline.text.decoding import decode
from moorline.text.frontmatter import parse_page, render_page, split_body
from moorline.text.links import Link, find_links
from moorline.text.values import fold
from moorline.text.yamledit import replace_meta, set_meta

from .linker import Linker
from .selection import without_private_text

PREPARED = "published-wiki-page"
"""The name under which a prepared page is cached."""
_NEEDS_A_LOOK = re.compile(r"[{\\]|timestamp|resource|computation|supersede")
"""In folded frontmatter: JSON, an escape that may spell a key, or a key that may be rewritten."""

_Prepared = tuple[str, str | None, PageFields, list[tuple[str, int]], int, list[tuple[Any, ...]]]
"""A page's frontmatter, body and fields, the paths in those, its number of secrets and its links.

The body is None where it is the entry's.
"""


def published_concept(
    entry: Entry, path: str, bundle: Bundle, linker: Linker
) -> tuple[Entry, str, Callable[[], str], int]:
    """The entry, frontmatter and body of a wiki page at `path`, and its number of secrets."""
    oid = bundle.files[entry.path]
    knowledge = bundle.knowledge
    head, body, fields, written, secrets, links = knowledge.cache.memo(
        f"{PREPARED}:{oid}", lambda: _prepare(knowledge, entry, oid)
    )
    field = partial(linker.field, source=entry.path, page=path, bundle=bundle)
    head = replace_meta(head, {(line, value): field(value) for value, line in written})
    computation, successor = fields["computation"], page_fields(entry)["superseded_by"]
    declaring = knowledge.lookup("alias:" + successor) if successor else []
    fields = fields | {
        "superseded_by": declaring[0].entries[0].id if declaring else successor,
        "resource": field(fields["resource"]),
        "sources": [s | {"resource": field(s["resource"])} for s in fields["sources"]],
        "computation": computation
        and computation
        | {key: field(computation[key]) for key in ("file", "executor", "attester")},
    }
    if secrets or "%%" in entry.title + entry.description:
        entry = without_private_text(entry)[0]
    body = entry.body if body is None else body
    text = linker.deferred(body, entry.path, path, bundle, list(map(Link._make, links)))
    return entry._replace(fields=fields), head, text, secrets


def _prepare(knowledge: Knowledge, entry: Entry, oid: str) -> _Prepared:
    """The part of the work that depends only on the file's content, and so can be cached."""
    text, secrets = decode(knowledge.snapshot.content(oid)), 0
    if "%%" in text or holds_secret(knowledge, oid):
        text, secrets = redact_page(page_without_comments(text))
    elif as_read := _as_read(knowledge.document(entry.path), text):
        return as_read
    page, faults = judge_file("page.md", text.encode(), is_root=False)
    if page is None or faults or text[4:].lstrip().startswith("{"):
        text = _conforming(mend("page.md", text, is_root=False)[0])
        page = parse_concept(text)
    if faults or page.meta.key("timestamp") or "citations" in page.body.lower():
        text = upgrade(text)[0]
        page = parse_concept(text)
    head, body = split_body(text)
    links = [link[:] for link in find_links(body)]
    return head, body, concept_fields(page), list(written_paths(page.meta)), secrets, links


def _as_read(document: Document | None, text: str) -> _Prepared | None:
    """A page that needs no repair and names no file in its frontmatter, as the reader left it."""
    head, body = split_body(text)
    if not document or document.problems or _NEEDS_A_LOOK.search(fold(head)):
        return None
    if "citations" in body.lower():
        return None
    links = [link for _, link in document.data["links"]]
    return head, None, page_fields(document.entries[0]), [], 0, links


def _conforming(text: str) -> str:
    """Write the frontmatter out again if a strict YAML reader could not read it."""
    with suppress(FormatError):
        set_meta(text, "type", "")  # The export may have to edit it.
        if isinstance(parse_page(text, lenient=False).meta.get("type"), str):
            return text
    page = parse_concept(text)
    return render_page(plain_data(page.meta) | {"type": type_of(page.meta)}, page.body)

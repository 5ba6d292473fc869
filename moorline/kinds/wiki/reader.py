"""The reader of OKF bundles: a page is an entry, and its links are edges."""

from collections.abc import Iterator

from moorline.core.errors import FormatError
from moorline.core.kinds import SOURCES
from moorline.core.model import WARNING, Document, Edge, Entry
from moorline.core.paths import is_under, join, parent
from moorline.kinds.common.references import distinct_edges
from moorline.kinds.docs import reader as doc
from moorline.kinds.wiki.concept import (
    concept_fields,
    field_meanings,
    is_concept,
    parse_concept,
    path_fields,
)
from moorline.kinds.wiki.conformance import judge_file
from moorline.kinds.wiki.fields import PageFields
from moorline.kinds.wiki.freshness import REVIEW_BELOW
from moorline.store.places import is_exported
from moorline.text.decoding import decode
from moorline.text.frontmatter import Page
from moorline.text.links import Link, links_by_line, resolve
from moorline.text.wikilinks import name_key, names_of, wanted_name

USUAL_BUNDLES = SOURCES["wiki"].folders
REVIEW, ARCHIVE = "review", "archive"


def read(path: str, data: bytes, root: str) -> Document:
    """Read a file of the bundle in the folder `root`, which is stored as `data["bundle"]`.

    A page's `data["links"]` has each link of its body as a plain tuple, after its line.
    """
    if not path.endswith(".md") or (is_exported(data) and root in USUAL_BUNDLES):
        return Document(path)
    page, problems = judge_file(path, data, parent(path) == root, slip_severity=WARNING)
    if not is_concept(path):
        return Document(path, problems=tuple(problems), data={"bundle": root})
    try:
        page = page or parse_concept(decode(data))
    except FormatError:
        return Document(path, problems=tuple(problems), data={"bundle": root})
    links = links_by_line(page.body, page.body_line)
    entry = _entry(path, root, page, links)
    # Links name a page by its path or title, which may differ from the id that it declares.
    names = (f"page:[[{name}]]" for name in names_of(in_bundle(path, root), entry.title))
    keys = sorted("alias:" + name for name in (id_at(path, root), *names) if name != entry.id)
    # `wiki ingest` finds the page of a document by these.
    original = page.meta.map("original")
    keys += [f"{key}:{original.text(key)}" for key in ("sha256", "origin") if original.text(key)]
    held = {"bundle": root, "links": links}
    return Document(path, (entry,), tuple(problems), tuple(keys), held)


def in_bundle(path: str, root: str) -> str:
    """Turn a repository path into a path from the root of its bundle."""
    return path[len(root) :].lstrip("/")


def id_at(path: str, root: str) -> str:
    """The default id of a page: its path in the bundle, or its full path in an extra bundle."""
    return "page:" + (in_bundle(path, root) if root in USUAL_BUNDLES else path).removesuffix(".md")


def state_folder(path: str, root: str, has_confidence: bool) -> str:
    """The `review` or `archive` folder that holds a page, or "".

    An imported bundle has them one level down. There `review` may as well be a topic, so it counts
    only for a page with a confidence.
    """
    parts = in_bundle(path, root).split("/")[:-1]
    for depth, name in enumerate(parts[:2]):
        if name == ARCHIVE or (name == REVIEW and (depth == 0 or has_confidence)):
            return join(root, "/".join(parts[: depth + 1]))
    return ""


def _entry(path: str, root: str, page: Page, links: list[tuple[int, Link]]) -> Entry:
    name = page.meta.text("id") or id_at(path, root).removeprefix("page:")
    entry = doc.page_entry("page", name, path, page)
    fields = concept_fields(page)
    successor = field_meanings(page.meta.text("superseded_by"), path, root)
    if successor and successor[0].endswith(".md"):
        fields["superseded_by"] = id_at(successor[0], root)
    edges = distinct_edges(entry.id, (*entry.edges, *_edges(path, root, page, links)))
    return entry._replace(edges=edges, status=_status(path, root, page, fields), fields=fields)


def _status(path: str, root: str, page: Page, fields: PageFields) -> str:
    stored, written = fields["confidence"], page.meta.word("status")
    folder = state_folder(path, root, stored is not None).rpartition("/")[2]
    is_accepted = fields["trust"] == "human-reviewed" or page.meta.text("accepted")
    if folder:
        return "archived" if folder == ARCHIVE else REVIEW
    if written in ("deprecated", "superseded", "archived") or page.meta.text("superseded_by"):
        return "deprecated"
    if stored is not None and stored < REVIEW_BELOW and not is_accepted:
        return REVIEW
    return "draft" if written == "draft" else "stable"


def _edges(path: str, root: str, page: Page, links: list[tuple[int, Link]]) -> Iterator[Edge]:
    for line, link in sorted(links, key=lambda pair: pair[1].start):
        if link.style == "wiki":
            yield Edge(f"page:[[{wanted_name(link)}]]", origin="link", line=line)
        else:
            yield from _edge_to(resolve(link.target, path, root), root, line)
    for name in filter(None, map(name_key, page.meta.texts("entity_refs"))):
        yield Edge(f"page:[[{name}]]", origin="link", line=page.meta.line_of("entity_refs"))
    for holder, key in path_fields(page.meta):
        for target in field_meanings(holder.text(key), path, root):
            yield from _edge_to(target, root, holder.line_of(key))
    for written in page.meta.words("supersedes"):
        for target in field_meanings(written, path, root):
            for edge in _edge_to(target, root, page.meta.line_of("supersedes")):
                yield edge._replace(relation="supersedes", weight=1.0)


def _edge_to(target: str | None, root: str, line: int) -> Iterator[Edge]:
    if target and is_concept(target) and is_under(target, root):
        yield Edge(id_at(target, root), origin="link", line=line)

"""Names the docs that were not searched, since the answer may be in one of them."""

import re
from collections.abc import Iterator

from moorline.core.errors import FormatError
from moorline.graph.prose.pages import Pages
from moorline.search.passages.index import Index, reading
from moorline.search.passages.plain import is_among_pages, is_plain_doc
from moorline.store.knowledge import Knowledge
from moorline.text.decoding import decode
from moorline.text.strings import counted

_NAMED = 3
_NOT_READ = r"(?i)\.(?:org|pod|rdoc|textile|texi|texinfo|mediawiki|tex|typ|odt|rtf)$"
_TO_INGEST = r"(?i)\.(?:pdf|docx|pptx|ipynb)$|(?:^|/)(?:docs?|documentation)/.*\.html?$"
_OF_A_SITE = r"(?i)(?:^|/)(?:[_.]\w*|themes?|overrides|templates|layouts|static|public|assets)/"


def unread_notes(knowledge: Knowledge) -> list[str]:
    """This lists every file, so it is for a question that found little."""
    key = f"unread:{knowledge.config.identity}:{knowledge.snapshot.identity}"
    return knowledge.cache.memo(key, lambda: list(_notes(Pages(knowledge))))


def _notes(pages: Pages) -> Iterator[str]:
    knowledge = pages.knowledge
    empty = reading(knowledge, Index.without_chunks)
    if faults := [f"{path} ({fault})" for path in empty if (fault := _fault(pages, path))]:
        yield f"{counted(len(faults), 'page')} could not be read: {_some(faults)}."
    files = sorted(knowledge.snapshot.files())
    if others := _docs_like(_NOT_READ, pages, files):
        yield f"Not searched, since `ask` does not read the format: {_some(others)}."
    if documents := [p for p in _docs_like(_TO_INGEST, pages, files) if _is_left_out(pages, p)]:
        yield f"Not searched until `moorline wiki ingest` takes them in: {_some(documents)}."


def _fault(pages: Pages, path: str) -> str:
    if not is_plain_doc(pages, path):
        return pages.page(path).problem
    try:
        decode(pages.knowledge.snapshot.read(path) or b"")
    except FormatError as error:
        return str(error)
    return ""


def _docs_like(pattern: str, pages: Pages, files: list[str]) -> list[str]:
    return [
        path for path in filter(re.compile(pattern).search, files) if is_among_pages(pages, path)
    ]


def _is_left_out(pages: Pages, path: str) -> bool:
    """A site's own files are no documents, and one that was ingested has a page."""
    return not (re.search(_OF_A_SITE, path) or pages.knowledge.lookup("path:" + path))


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more

"""The pages that were written for the versions of one document."""

from collections.abc import Iterable

from moorline.core.model import Entry
from moorline.kinds.wiki.fields import page_fields
from moorline.store.knowledge import Knowledge


def current_page(knowledge: Knowledge, *keys: str) -> Entry | None:
    """The newest page that was ingested with one of these keys, unless it was superseded."""
    return max(_not_superseded(knowledge, keys), key=_age, default=None)


def origins_in(knowledge: Knowledge, path: str) -> list[str]:
    """The keys that say where the document of the page at a path came from."""
    document = knowledge.document(path)
    return [key for key in (document.keys if document else ()) if key.startswith("origin:")]


def live_versions(knowledge: Knowledge, page: Entry) -> list[Entry]:
    """The pages for a page's document that nobody has retired, oldest first."""
    origins = origins_in(knowledge, page.path)
    pages = _not_superseded(knowledge, origins) if origins else []
    return sorted((p for p in pages if p.status not in ("archived", "deprecated")), key=_age)


def _not_superseded(knowledge: Knowledge, keys: Iterable[str]) -> list[Entry]:
    return [p for p in knowledge.lookup_entries(*keys) if not page_fields(p)["superseded_by"]]


def _age(page: Entry) -> tuple[str, str]:
    return page_fields(page)["generated"]["at"], page.id

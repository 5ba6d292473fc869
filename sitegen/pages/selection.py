"""Chooses the entries that may be published, and removes their private text."""

from collections.abc import Iterator, Mapping
from typing import Any

from moorline.core.model import Entry
from moorline.kinds.roster.team import agents
from moorline.kinds.status import state_of
from moorline.kinds.wiki.bundles import Bundle
from moorline.kinds.wiki.reader import REVIEW, id_at
from moorline.store.knowledge import Knowledge
from moorline.text.markdown import without_private_comments
from moorline.text.secrets import find_secrets, redact_data

WITHHELD = {
    ("learning", "unsafe"): "its text tries to instruct an agent",
    ("page", REVIEW): "it waits in review",
}
"""Why an entry of this kind and status must not be published."""


def candidates(knowledge: Knowledge, wikis: list[Bundle]) -> Iterator[Entry]:
    """Every entry with its current status. Wiki pages that share an id go by their paths."""
    homes = {}
    for entry in knowledge.entries():
        homes[entry.id] = entry.path
        if entry.kind not in ("agent", "page", "wisdom"):  # A notebook is on its agent's page.
            yield entry._replace(status=state_of(knowledge, entry))
    yield from agents(knowledge)
    for bundle in wikis:
        for path, entry in bundle.pages.items():
            yield entry if homes.get(entry.id) == path else entry._replace(id=id_at(path, ""))


def without_private_text(entry: Entry) -> tuple[Entry, int]:
    """An entry without secrets or `%%comments%%`, and the number of different secrets."""
    names = ("title", "description", "body", "tags", "fields")
    values = {name: _without_comments(getattr(entry, name)) for name in names}
    text = "\n".join(_texts(values))
    secrets = {text[secret.start : secret.end] for secret in find_secrets(text)}
    # The reader has redacted the description already. A body would hold the same secrets again.
    earlier = 0 if entry.body else entry.description.count("[REDACTED:")
    return entry._replace(**redact_data(values) if secrets else values), len(secrets) + earlier


def _texts(value: Any, key: str = "") -> Iterator[str]:
    """Each text, after its key, since some secrets are recognised only by a key like `password`."""
    if isinstance(value, Mapping):
        for name, item in value.items():
            yield from _texts(item, name)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item, key)
    elif isinstance(value, str) and value:
        yield f"\n{value}" if "\n" in value.strip() else f"{key}: {value}"


def _without_comments(value: Any) -> Any:
    if "%%" not in str(value):
        return value
    if isinstance(value, Mapping):
        return {name: _without_comments(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(_without_comments, value))
    return without_private_comments(value) if isinstance(value, str) else value

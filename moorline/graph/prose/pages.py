"""The pages of a snapshot. A page is read only when a question needs it, and cached by blob."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from moorline.core.paths import ancestors, basename, join, matches
from moorline.core.status import RETIRED
from moorline.repo.words import WordIndex
from moorline.store.copies import is_old_copy, is_translated
from moorline.store.knowledge import Knowledge
from moorline.store.places import is_exported
from moorline.text.prose import roles
from moorline.text.prose.records import Mention, Page, Passage
from moorline.text.prose.shapes import is_named

_ENTRY_FILES = (".purpose", ".agent", "portal.yaml", "portal.yml", "flows.yaml")
_NEAREST_ENTRY_FILES = 20
_HISTORY_READERS = ("decision", "lore")


def holds_prose(path: str) -> bool:
    """Whether a file is a page, an agent's instructions or a knowledge file with sentences."""
    return roles.is_prose(path) or path.endswith(_ENTRY_FILES)


class Pages:
    """The prose of one snapshot, without what the configuration excludes."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._settings = knowledge.config.section("mentions")
        self._pages: dict[str, Page] = {}
        self._checked: dict[str, bool] = {}

    @cached_property
    def index(self) -> WordIndex:
        """The words of every page."""
        return WordIndex(self.knowledge.snapshot, self.knowledge.cache, "prose", holds_prose)

    def paths(self) -> list[str]:
        """Every page, sorted. The cost follows the size of the repository."""
        return sorted(filter(self.is_page, self.knowledge.snapshot.files()))

    def is_page(self, path: str) -> bool:
        """Whether a file at this path is read."""
        if roles.is_prose(path):
            is_raw = self.knowledge.places.is_original(path)
            return not (is_raw or self.knowledge.config.excludes(path))
        return holds_prose(path) and self.knowledge.places.of(path) is not None

    def page(self, path: str) -> Page:
        """One page. It has no passages if the file is missing or could not be read."""
        if path not in self._pages:
            blob = self.knowledge.snapshot.blob(path)
            self._pages[path] = self._read(path, blob) if blob else Page(path)
        return self._pages[path]

    def read_ahead(self, paths: Iterable[str]) -> None:
        """Say which pages are about to be read, in order."""
        snapshot = self.knowledge.snapshot
        blobs = {_key(path, blob): blob for path in paths if (blob := snapshot.blob(path))}
        snapshot.read_ahead(blobs[key] for key in self.knowledge.cache.expect(blobs))

    def forget(self, path: str) -> None:
        """Let go of a page that was read, so that a walk over thousands needs little memory."""
        self._pages.pop(path, None)

    def holding(self, phrases: Iterable[str]) -> Iterator[str]:
        """The pages that have all the words of any one phrase, anywhere in their text."""
        return filter(self.is_page, self.index.holding(phrases))

    def may_hold(self, phrases: Iterable[str]) -> bool:
        """A quick way to tell that `holding` would find nothing."""
        return self.index.has(phrases)

    def holding_near(self, phrases: Iterable[str], path: str) -> list[str]:
        """Pages that may have a phrase: every doc, and the knowledge files nearest to a path.

        A `.purpose` also has the names in its anchors, so thousands can match a common one.
        """
        found = self.index.ever_holding(phrases)
        others = sorted(other for other in found if other.endswith(_ENTRY_FILES))
        folders = (join(folder, "") for folder in ancestors(path))
        nearest = (other for folder in folders for other in others if other.startswith(folder))
        chosen: set[str] = set()
        while len(chosen) < _NEAREST_ENTRY_FILES and (other := next(nearest, None)):
            chosen.add(other)
        return sorted(filter(self.is_page, {*found.difference(others), *chosen}))

    def is_checked(self, path: str) -> bool:
        """Whether a page is held to the code: it is no history, and no setting leaves it out."""
        if path not in self._checked:
            self._checked[path] = self._is_checked(path)
        return self._checked[path]

    def _is_checked(self, path: str) -> bool:
        is_history = roles.is_past(path) or is_old_copy(self.knowledge.snapshot, path)
        if is_history or matches(self._settings.get("exclude", ()), path):
            return False
        place = self.knowledge.places.of(path)
        if not self.is_page(path) or (place and place.reader in _HISTORY_READERS):
            return False
        document = self.knowledge.document(path) if place else None
        return not (document and document.entries and document.entries[0].status in RETIRED)

    def is_translated(self, path: str) -> bool:
        """Whether a page follows an original in another language."""
        return is_translated(self.knowledge.snapshot, path)

    def claims(self, path: str) -> Iterator[tuple[Passage, Mention]]:
        """The mentions by which a page says that something exists today."""
        for passage in self.page(path).passages if self.is_checked(path) else ():
            yield from ((passage, mention) for mention in self.claims_of(passage))

    def claims_of(self, passage: Passage) -> list[Mention]:
        """The same for one passage."""
        if passage.is_history or not self.is_checked(passage.path):
            return []
        ignored = (*self._settings.get("ignore", ()), *self.page(passage.path).silenced)
        return [
            mention
            for mention in passage.mentions
            if not mention.is_excused
            and not (ignored and is_named(ignored, mention.name.partition("#")[0], mention.shown))
        ]

    def is_for_contributors(self, path: str) -> bool:
        """Whether a page speaks of this repository, and not of its reader's project."""
        if roles.is_for_contributors(path):
            return True
        document = self.knowledge.document(path)
        return bool(document and document.entries and document.reader != "doc")

    def _read(self, path: str, blob: str) -> Page:
        cache, key = self.knowledge.cache, _key(path, blob)
        if kept := cache.get(key):
            return _from_plain(path, kept)
        from moorline.text.passages import read_page

        data = self.knowledge.snapshot.content(blob)
        page = Page(path) if is_exported(data) else read_page(path, data, self._links_read(path))
        cache.put(key, _to_plain(page))
        return page

    def _links_read(self, path: str) -> list[tuple[Any, ...]] | None:
        """A wiki page's links, which its reader has found."""
        place = self.knowledge.places.of(path)
        document = self.knowledge.document(path) if place and place.reader == "wiki" else None
        rows = document.data.get("links") if document else None
        return None if rows is None else [link for _, link in rows]


def _to_plain(page: Page) -> tuple[Any, ...]:
    return [(*p[1:5], [m[:] for m in p.mentions], *p[6:]) for p in page.passages], *page[2:]


def _from_plain(path: str, kept: tuple[Any, ...]) -> Page:
    rows, *rest = kept
    passages = (
        Passage._make((path, *row[:4], tuple(map(Mention._make, row[4])), *row[5:])) for row in rows
    )
    return Page(path, tuple(passages), *rest)


def _key(path: str, blob: str) -> str:
    return f"page:{blob}:{path}"


def is_readme(path: str) -> bool:
    """Whether a page introduces its folder, and so speaks to users and contributors alike."""
    return basename(path).lower().startswith("readme")

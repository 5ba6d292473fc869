"""Keeps a wiki page from one build to the next, while only the words of other pages change.

A page shows its own text, and of other pages only what their entries say: a title, a status, links.
So it is made from its own file and its *surroundings*, which are everything else in the repository
apart from the wiki's running text. Any other change makes every page anew.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from markupsafe import Markup

from moorline.core.model import Entry
from moorline.core.resources import resource_path
from moorline.repo.snapshot import Snapshot
from moorline.store.knowledge import Knowledge

from ..pages.publication import Publication
from .builder import read_tree
from .model import SitePage
from .output import Output, digest
from .prose import renderer_stamp

T = TypeVar("T")

_TO_A_HEADING = re.compile(r'"@/[^"#]*#')


class Reuse:
    """What the last build made. `settings` is all that a page depends on outside the files."""

    def __init__(self, publication: Publication, settings: object, is_on: bool) -> None:
        self._publication = publication
        self._knowledge = knowledge = publication.knowledge
        self._is_on = is_on
        templates = (data for _, data in sorted(read_tree(resource_path("templates", "site"))))
        # An anchor may lie in another page's words, and a list of pages shows its state.
        states = [anchor.status for page in publication.pages.values() for anchor in page.anchors]
        attached = sorted(publication.attachments.items())  # Any page's link may publish a file.
        self._surroundings = digest(
            renderer_stamp(),
            ascii((settings, states, attached, _apart_from_words(knowledge))),
            *templates,
        )

    def kept(self, name: str, make: Callable[[], T], path: str = "") -> T:
        """Plain data that is made from the surroundings and the words of the page at `path`."""
        key = _key(name, path)
        sources = self._surroundings, path and self._knowledge.snapshot.blob(path)
        row: tuple[object, T] | None = self._knowledge.cache.get(key) if self._is_on else None
        if row and row[0] == sources:
            return row[1]
        files_read = self._publication.files_read
        made = make()
        if self._is_on and self._publication.files_read == files_read:  # It brings no file along.
            self._knowledge.cache.put(key, (sources, made))
        return made

    def entry_page(self, entry: Entry, render: Callable[[], Markup]) -> Markup:
        """An entry's HTML. One with anchors may quote another page."""
        if entry.kind != "page" or entry.anchors:
            return render()
        return Markup(self.kept("page", lambda: str(render()), entry.path))

    def never_made(self, entries: Iterable[Entry]) -> list[Entry]:
        """The entries of whose pages no earlier build kept any version."""
        by_key = {_key("page", entry.path): entry for entry in entries}
        return [by_key[key] for key in self._knowledge.cache.expect(by_key)]

    def recipes(self, pages: Iterable[SitePage], theme: str) -> dict[str, str]:
        """For each wiki page, a digest of all that its finished file is made from.

        A link to another page's heading is checked against that page's words, so its page has none.
        """
        return {
            page.path: digest(self._surroundings, theme, page.html)
            for page in pages
            if self._is_on and page.kind == "page" and not _TO_A_HEADING.search(page.html)
        }

    def finished(self, output: Output, recipes: Mapping[str, str]) -> dict[str, bytes]:
        """The files that the output's folder still has from these recipes, by their paths."""
        made = self._knowledge.cache.get("site-files") or {}
        unchanged = (path for path, row in made.items() if row[0] == recipes.get(path))
        return {path: data for path in unchanged if (data := output.earlier(path, made[path][1]))}

    def remember(self, output: Output, recipes: Mapping[str, str]) -> None:
        """Note which file each recipe gave."""
        rows = {path: (recipe, output.digest_of(path)) for path, recipe in recipes.items()}
        self._knowledge.cache.put("site-files", rows)


def _key(name: str, path: str) -> str:
    return f"site-kept:{name}:{path}"  # Not by content, so that the cache does not grow.


def _apart_from_words(knowledge: Knowledge) -> object:
    """The last commit's files, and what differs from them other than the words of wiki pages."""
    snapshot = knowledge.snapshot
    committed = knowledge.of(Snapshot(snapshot.git, snapshot.tree))
    outlines = {path: _outline(knowledge, path) for path in sorted(snapshot.overlay)}
    changed = {path: now for path, now in outlines.items() if now != _outline(committed, path)}
    others = snapshot.others and snapshot.others.identity
    return snapshot.tree, knowledge.config.identity, others, changed


def _outline(knowledge: Knowledge, path: str) -> object:
    """What the rest of the site can show of a file."""
    document = knowledge.document(path)
    if not (document and document.reader == "wiki" and document.entries):
        return knowledge.snapshot.node(path)
    entries = [
        entry._replace(body="", edges=tuple(edge._replace(line=0) for edge in entry.edges))
        for entry in document.entries
    ]
    return entries, sorted(document.keys)

"""Turns links between the repository's files into links between published pages."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property, partial

from moorline.core.kinds import KINDS
from moorline.core.paths import ancestors, basename, is_under, join, parent
from moorline.kinds.wiki.bundles import Bundle
from moorline.kinds.wiki.concept import INDEX, locate_field
from moorline.kinds.wiki.reader import USUAL_BUNDLES, in_bundle
from moorline.store.knowledge import Knowledge
from moorline.text.links import (
    Link,
    Replacement,
    escape,
    is_local,
    relative_link,
    resolve,
    rewrite_links,
    split_target,
)
from moorline.text.wikilinks import Names, as_markdown

from .paths import ASSETS, Paths, portable

_SHOWN = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".pdf")


def wiki_path(path: str, root: str) -> str:
    """The preferred published path for a file or folder of a bundle."""
    below = in_bundle(path, root) if root in USUAL_BUNDLES else path
    return join(KINDS["page"].site_folder, below).rstrip("/")


class Linker:
    """Knows where each published file went. A file that a page shows becomes an attachment."""

    def __init__(
        self,
        knowledge: Knowledge,
        paths: Paths,
        pages: Mapping[str, str],
        hidden: Collection[str],
        code_url: Callable[[str], str],
    ) -> None:
        self.attachments: dict[str, str] = {}
        """Repository paths by their path in the publication."""
        self._knowledge = knowledge
        self._paths = paths
        self._places = dict(pages)
        self.hidden = hidden
        """The files that are withheld."""
        self._code_url = code_url
        self._folders = {folder for page in pages.values() for folder in ancestors(page)}

    def attach(self, path: str, wanted: str) -> str:
        """Publish a file that is not a page, such as an image, and return its published path."""
        if path not in self._places:
            self._places[path] = self._paths.claim(path, wanted)
            self.attachments[self._places[path]] = path
        return self._places[path]

    def reserved(self, path: str, root: str) -> str:
        """Where a bundle's own index or log goes."""
        return join(self._paths.folder(portable(wiki_path(parent(path), root))), basename(path))

    def text(
        self,
        markdown: str,
        source: str,
        page: str,
        bundle: Bundle | None,
        links: Iterable[Link] | None = None,
    ) -> str:
        """Markdown from the file `source`, with its links rewritten for the published `page`."""
        return rewrite_links(markdown, partial(self._link, source, page, bundle), links)

    def deferred(
        self, markdown: str, source: str, page: str, bundle: Bundle | None, links: Sequence[Link]
    ) -> Callable[[], str]:
        """Publish the files that a text shows now, and rewrite its links when it is asked for."""
        for link in links:
            if link.style == "wiki" or not split_target(link.written)[0].endswith(".md"):
                self._link(source, page, bundle, link)
        return cache(partial(self.text, markdown, source, page, bundle, links))

    def field(self, written: str, source: str, page: str, bundle: Bundle) -> str:
        """Rewrite a path in a page's frontmatter. It is kept if it names no published file."""
        target = locate_field(written, source, bundle.root, bundle.files.__contains__)
        place = target and self._in_bundle(target, bundle)
        return relative_link(page, place) + split_target(written)[1] if place else written

    def leads_to_hidden(self, link: Link, source: str, bundle: Bundle) -> bool:
        """Whether a link in the file `source` names a withheld file or folder."""
        if link.style == "wiki":
            return bundle.names.find(link, source) in self.hidden
        target = resolve(link.target, source, bundle.root)
        return target is not None and (target in self.hidden or join(target, INDEX) in self.hidden)

    def _link(
        self, source: str, page: str, bundle: Bundle | None, link: Link
    ) -> str | Replacement | None:
        if link.style == "wiki":
            found = (bundle.names if bundle else self._names).find(link, source)
            place = found and self._place(found, bundle)
            # Escape an unresolved wikilink, so that other tools do not take it for a link.
            return as_markdown(link, page, place) if place else Replacement(_as_text(link))
        if not is_local(link.target):
            return None
        target = resolve(link.target, source, bundle.root if bundle else "")
        if target is None or target in self.hidden:
            return ""
        suffix = split_target(link.target)[1]
        if place := self._place(target, bundle):
            return relative_link(page, place) + suffix
        url = self._knowledge.snapshot.exists(target) and self._code_url(target)
        return url + suffix if url else ""

    def _place(self, target: str, bundle: Bundle | None) -> str | None:
        if target in self.hidden:
            return None
        if bundle and is_under(target, bundle.root):
            return self._in_bundle(target, bundle)
        if found := self._places.get(target) or self._places.get(join(target, ".purpose")):
            return found
        is_shown = target.lower().endswith(_SHOWN) and not self._knowledge.config.excludes(target)
        if is_shown and self._knowledge.snapshot.blob(target):
            return self.attach(target, join(ASSETS, target))
        return None

    def _in_bundle(self, target: str, bundle: Bundle) -> str | None:
        if target in self.hidden or target in self._places:
            return self._places.get(target)
        wanted = wiki_path(target, bundle.root)
        index = target if basename(target) == INDEX else join(target, INDEX)
        if index in self.hidden:
            return None
        if index in bundle.files or parent(self.reserved(index, bundle.root)) in self._folders:
            return self.reserved(index, bundle.root)
        if target in bundle.files:
            is_log = target.endswith(".md")
            return self.reserved(target, bundle.root) if is_log else self.attach(target, wanted)
        # Keep a link to a page that is not written yet: it says what is missing.
        return None if self._knowledge.snapshot.exists(target) else portable(wanted)

    @cached_property
    def _names(self) -> Names:
        return Names((path, "") for path in self._places if path.endswith(".md"))


def _as_text(link: Link) -> str:
    return escape(f"[[{link.written}]]".rjust(link.end - link.start, "!"))

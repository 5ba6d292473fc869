"""Makes links from the site's root relative, and checks them, as builders skip raw HTML."""

import posixpath
import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from html import unescape
from urllib.parse import quote, unquote

from moorline.text.links import relative_link
from moorline.text.prose.shapes import fragment_key

from .model import ROOT

# Outside a tag `<` is always escaped, so text that only looks like a link does not match.
_LINK = re.compile(r'(<(?:a|img|link|script)(?: [^<>]*?)?? (?:href|src)="(?:@/|#)[^"]*+")')
_ADDRESS = re.compile(r'(href|src)="(@/|#)([^"#?]*)(\?[^"#]*)?#?([^"]*)"$')
_ID = re.compile(r' (?:id|name)="([^"]*)"')


@lru_cache(maxsize=1 << 16)
def link_to(path: str) -> str:
    """The link to a page or a file, as a template writes it."""
    return ROOT + quote(path, errors="replace")


def place_pages(paths: Collection[str], as_indexes: bool) -> dict[str, str]:
    """Each page's file in the docs tree, under a name that no builder or file system trips on.

    `as_indexes` makes each the index of a folder of its own. An index is served from the same
    folder with directory URLs and without, and is the one kind of page in which MkDocs and
    Zensical agree about a relative link in HTML.
    """
    places: dict[str, str] = {}
    taken: set[str] = set()
    for path in sorted(paths, key=lambda path: (not _is_index(path), path)):
        stem = re.sub(r"[^\w./-]|(?<![^/])[._]|\.(?=(?:md|html)/)", "-", path.removesuffix(".md"))
        ending = "/index.md" if as_indexes and not _is_index(path) else ".md"
        while (stem + ending).lower() in taken or stem.lower().endswith("/readme"):
            stem += "-page"
        places[path] = stem + ending
        taken.add(places[path].lower())
    return places


def _is_index(path: str) -> bool:
    return posixpath.basename(path) == "index.md"


def html_path(place: str) -> str:
    """The file that a builder makes of a page."""
    return place.removesuffix(".md") + ".html"


class Linker:
    """Resolves links, knowing every page of the site, the ids in it, and every other file."""

    def __init__(
        self, pages: Mapping[str, str], places: Mapping[str, str], files: Collection[str]
    ) -> None:
        self._pages = pages
        self._targets = {path: path for path in files}
        self._targets.update((path, html_path(place)) for path, place in places.items())
        self._parts: dict[str, tuple[str, str] | None] = {}
        self._ids: dict[str, dict[str, None]] = {}
        self._folder = ""
        self._done: dict[str, str] = {}
        self.broken: set[str] = set()
        """The targets that a template linked to and that do not exist."""

    def finish(self, html: str, page: str) -> str:
        """Some HTML of a page, with working links."""
        folder = self._targets[page].rpartition("/")[0]
        if folder != self._folder:
            self._folder, self._done = folder, {}
        parts, done = _LINK.split(html), self._done  # Neighbouring pages share most links.
        parts[1::2] = [done.get(tag) or self._finished(tag, page) for tag in parts[1::2]]
        return "".join(parts)

    def _finished(self, tag: str, page: str) -> str:
        """A tag up to the end of its address, with one that works or with none."""
        before, attribute, lead, target, query, fragment, _ = _ADDRESS.split(tag)
        start = before[:-1]
        if lead != ROOT:
            own = target if target.startswith("ml-") else self._id_for(page, target)
            return f'{start} {attribute}="#{own}"' if own else start
        url = self._relative(self._folder, target)
        if url is None:
            self.broken.add(target)
            return start
        url += query or ""
        if fragment and (known := self._id_for(_meant(target), fragment)):
            url += "#" + known
        return self._done.setdefault(tag, f'{start} {attribute}="{url}"')

    def _relative(self, folder: str, written: str) -> str | None:
        if written not in self._parts:
            target = self._targets.get(_meant(written))
            self._parts[written] = None if target is None else _folder_and_name(target)
        parts = self._parts[written]
        return parts and _way(folder, parts[0]) + parts[1]

    def _id_for(self, page: str, fragment: str) -> str:
        """The id that a fragment means, or "". Generators spell those of headings differently."""
        if "%" not in fragment and f' id="{fragment}"' in self._pages.get(page, ""):
            return fragment
        if page not in self._ids:
            self._ids[page] = dict.fromkeys(_ID.findall(self._pages.get(page, "")))
        if unquote(fragment) in self._ids[page]:
            return fragment
        key = fragment_key(unquote(fragment))
        return next((name for name in self._ids[page] if key and fragment_key(name) == key), "")


def _folder_and_name(target: str) -> tuple[str, str]:
    folder, _, name = target.rpartition("/")
    return folder, link_to(name).removeprefix(ROOT)


@lru_cache(maxsize=1 << 14)
def _way(start: str, end: str) -> str:
    """The address of one folder from another. It is empty, or ends in a slash."""
    way = relative_link(posixpath.join(start, "page"), end)
    return "" if way == "." else way + "/"


@lru_cache(maxsize=1 << 14)
def _meant(written: str) -> str:
    return unquote(unescape(written))

"""Rendered Markdown with its links, images and symbols resolved against what is published."""

import re
from base64 import b64encode
from collections.abc import Callable
from functools import cache, cached_property, partial
from html import escape, unescape
from importlib.metadata import version
from os.path import dirname
from urllib.parse import quote, unquote

from markupsafe import Markup

from moorline.code.languages.table import language_of
from moorline.core.errors import FormatError
from moorline.core.paths import ancestors, basename, join, normalise, parent
from moorline.graph.prose.paths import is_out_of_sight, places_of
from moorline.graph.prose.paths import locate as locate_mention
from moorline.kinds.wiki.redaction import redact_attachment
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project
from moorline.text.decoding import decode_exactly
from moorline.text.frontmatter import parse_page, split_body
from moorline.text.links import split_target
from moorline.text.prose.records import Mention
from moorline.text.prose.roles import is_prose
from moorline.text.secrets import redact
from moorline.text.values import YamlMap

from ..pages.forge import Forge
from ..pages.publication import Publication
from . import markdown
from .builder import read_tree
from .links import link_to
from .namesakes import Namesakes
from .output import digest
from .references import DOTTED_NAME, label_id, naming
from .settings import read_text

IMAGES = ("png", "jpg", "jpeg", "gif", "webp", "avif")
_DOWNLOADS = ("pdf", "csv", "txt", "json")
"""What a browser shows without running it. HTML is never copied, and SVG only as an image."""
_PARTS = re.compile(r'<(a|img)( [^<>]*)?>|</a>|<span class="ml-symbol">([^<]*)</span>')
_TARGET = re.compile(r' (?:href|src)="([^"]*)"')
_DOTTED_LINK = re.compile(
    rf'(?s)<a href="(?=\w+\.)(?P<name>{DOTTED_NAME})"[^<>]*>(?P<words>.*?)</a>'
)
_NO_OBJECTS = (*IMAGES, *_DOWNLOADS, "svg", "html", "ipynb", "toml", "zip", "com", "org", "io")
"""The endings of a file's name, or of an address that lacks its `https://`."""
_MADE_BY_SPHINX = ("genindex", "modindex", "search")
_OUTSIDE = re.compile(r"(?i)https?://|mailto:|//")
_ON_THE_FORGE = re.compile(
    r"/?(?:\.\./)+((?:issues|pulls?|discussions|releases|wiki|actions|tags|compare|commits?"
    r"|blob|tree|milestones?|labels|security|graphs)(?:/.*)?)$"
)
"""On GitHub, a link climbs out of the files to reach the repository's other pages."""
_ADDRESS_KEYS = ("redirect_from", "slug", "url", "permalink")
"""Of two pages that claim one address, the one with the later key gets it."""
_PLAIN = re.compile(r"(?:[A-Za-z']{1,18}[,.]?(?: |$))+")
"""Matches short plain words, which need no Markdown parser and cannot hold a secret."""
_SHARED_AFTER = 25
"""How many pages `render_ahead` keeps to itself, and so how many may be rendered twice."""

Locate = Callable[[str], str]
"""Gives the repository path that a link's path means, a link into the site, an address, or ""."""


class Prose:
    """Renders for one build, and gathers the files that the text shows or links to."""

    def __init__(self, publication: Publication, forge: Forge) -> None:
        self._knowledge = publication.knowledge
        self.publication = publication
        self.forge = forge
        self.files: dict[str, bytes] = {}
        self.folder_pages: dict[str, str] = {}
        """The code map's page for each folder."""
        self.file_pages: dict[str, str] = {}
        """The code map's page for each source file."""
        self.doc_pages: dict[str, str] = {}
        """The page of each published doc, and of each folder of docs."""
        self.labels: dict[str, str] = {}
        """The doc that holds each label of Sphinx's."""
        self.sphinx_docs: set[str] = set()
        self.wiki_logs: set[str] = set()
        self.broken: set[tuple[str, str]] = set()
        """Each file with a link or an image that leads to nothing in the repository."""
        self.guessed: set[str] = set()
        """Each link that was taken to mean a file of its name elsewhere, in words."""

    def of_page(self, text: str, page_path: str, title: str | None = None) -> Markup:
        """Markdown whose links start from a page of the bundle, and which is redacted already.

        With a `title` it is the page's text, and without one a single line.
        """
        html = self._render(text, title, is_redacted=True)
        return self._resolve(html, lambda path: self._in_bundle(path, page_path))

    def of_file(self, text: str, holder: str, inline: bool = False) -> Markup:
        """Markdown whose links start from a file of the repository."""
        html = self._render(text, None if inline else "", is_redacted=False)
        return self._resolve(html, lambda path: self._in_repository(path, holder))

    def of_doc(self, text: str, holder: str, title: str = "") -> Markup:
        """A whole file of the repository, which is redacted already. Its broken links are noted."""

        def locate(written: str) -> str:
            if found := self._in_repository(written, holder):
                return found
            if "{" in written:  # Only the project's own generator can compute this address.
                return ""
            if declared := self._permalinks.get(written.rstrip("/")):
                return link_to(self.doc_pages[declared])
            if labelled := self.labels.get(label_id(written)):  # MyST allows `[words](label)`.
                return f"{link_to(self.doc_pages[labelled])}#{label_id(written)}"
            if holder in self.sphinx_docs and written in _MADE_BY_SPHINX:
                return ""
            if (on_forge := _ON_THE_FORGE.match(written)) and not normalise(
                written, parent(holder)
            ):
                return self.forge.url and f"{self.forge.url}/{quote(on_forge[1])}"
            places = places_of(Mention("link", written, 0), holder)
            if any(is_out_of_sight(self._knowledge.snapshot, place) for place in places):
                return ""
            if namesake := self._namesakes.nearest(written, holder):
                self.guessed.add(f"{written} in {holder} as {namesake}")
                return self._in_repository("/" + namesake, holder)
            self.broken.add((holder, written))
            return ""

        html = self._render(text, title, is_redacted=True)
        if holder in self.sphinx_docs:
            html = _DOTTED_LINK.sub(partial(self._of_dotted_link, holder), html)
        return self._resolve(html, locate)

    def page_of_file(self, path: str) -> str:
        """The page that shows a file or a folder of the repository, or ""."""
        folder = parent(path) if basename(path).lower() in ("readme.md", ".purpose") else path
        own = self.entry_pages.get(path) or self.file_pages.get(path)
        as_doc, in_code = self.doc_pages.get(path), self.folder_pages.get(folder)
        return own or (in_code or as_doc if folder == path else as_doc or in_code) or ""

    def image(self, path: str) -> str:
        """The address of an image in the repository, or "" for anything else."""
        suffix = path.rpartition(".")[2].lower()
        data = self.publication.content(path) if suffix in (*IMAGES, "svg") else None
        if data is None:
            return ""
        if suffix == "svg":  # As a file of its own it could be opened, and would run its scripts.
            return "data:image/svg+xml;base64," + b64encode(redact_attachment(data)[0]).decode()
        return self._attach(path, data)

    def _render(self, text: str, title: str | None, is_redacted: bool) -> str:
        if not text.strip() or (title is None and _PLAIN.fullmatch(text)):
            return escape(text.strip())
        return self._knowledge.cache.memo(
            _key(text, title, is_redacted), lambda: _html(text, title, is_redacted)
        )

    def _resolve(self, html: str, locate: Locate) -> Markup:
        in_link = False

        def replace(found: re.Match[str]) -> str:
            nonlocal in_link
            if found[3] is not None:
                return found[3] if in_link else self._symbol(found[3])
            if found[1] == "img":
                return self._image_tag(found[0], locate)
            in_link = found[1] == "a"
            return _TARGET.sub(lambda target: self._href(unescape(target[1]), locate), found[0])

        return Markup(_PARTS.sub(replace, html))

    def _of_dotted_link(self, holder: str, link: re.Match[str]) -> str:
        """In MyST, `[words](pkg.name)` names a Python object, unless that is a label or a file."""
        name = link["name"]
        ending = name.rpartition(".")[2]
        is_file = ending.lower() in _NO_OBJECTS or is_prose(name) or language_of(name)
        if is_file or label_id(name) in self.labels or self._in_repository(name, holder):
            return link[0]
        return naming(link["words"] or f"<code>{name}</code>", name)

    def _symbol(self, html: str) -> str:
        page = self.publication.page_of(unescape(html))
        if page is None:
            return html
        kind = page.entry.kind
        return f'<a class="ml-symbol" data-kind="{kind}" href="{link_to(page.path)}">{html}</a>'

    def _href(self, written: str, locate: Locate) -> str:
        if written.startswith("#") or _OUTSIDE.match(written):
            return f' href="{escape(written)}"'
        path, _, fragment = written.partition("#")
        found = locate(unquote(path.partition("?")[0]))
        if found in self.file_pages and not (self.forge.url and re.match(r"L\d", fragment)):
            found = link_to(self.file_pages[found])
        elif found and not (found.startswith("@/") or _OUTSIDE.match(found)):
            found = self._file_link(found)
        fragment = "#" + quote(fragment, safe="%") if fragment else ""
        return f' href="{escape(found + fragment)}"' if found else ""

    def _image_tag(self, tag: str, locate: Locate) -> str:
        target, alt = _TARGET.search(tag), re.search(r' alt="([^"]*)"', tag)
        written = unescape(target[1]) if target else ""
        source = "" if _OUTSIDE.match(written) else self.image(locate(split_target(written)[0]))
        if not source:  # A picture from another host would tell that host who reads this page.
            return f'<span class="ml-absent">{alt[1]}</span>' if alt and alt[1] else ""
        tag = _TARGET.sub(lambda _: f' src="{source}"', tag)
        return tag if alt else tag.replace("<img", '<img alt=""')

    def _in_bundle(self, written: str, page_path: str) -> str:
        path = normalise(written, parent(page_path)) or ""
        page = path if path in self._bundle_pages else join(path, "index.md")
        if page in self._bundle_pages:
            return link_to(page)
        return self.publication.attachments.get(path, "")

    def _in_repository(self, written: str, holder: str) -> str:
        snapshot = self._knowledge.snapshot
        path = normalise(written, parent(holder))
        if path is None or not snapshot.exists(path):  # It may be written for a site: `guide/`.
            path = locate_mention(snapshot, Mention("link", written, 0), holder)
        if path is None:
            return ""
        page = "" if path in self.file_pages else self.page_of_file(path)
        return link_to(page) if page else path

    def _file_link(self, path: str) -> str:
        suffix = path.rpartition(".")[2].lower()
        attached = suffix in IMAGES or (suffix in _DOWNLOADS and path in self._attachments)
        data = self.publication.content(path) if attached else None
        if data is None:
            return self.forge.link(path)
        if suffix in _DOWNLOADS[1:]:
            try:
                saved = decode_exactly(data)
            except FormatError:  # Secrets in it could not be found, so it is not published.
                return self.forge.link(path)
            data = saved.encode(redact(saved.text))
        return self._attach(path, data)

    def _attach(self, path: str, data: bytes) -> str:
        name = re.sub(r"[^A-Za-z0-9.]+", "-", basename(path))[-60:]
        place = f"assets/files/{digest(data)[:10]}-{name}"
        self.files[place] = data
        return link_to(place)

    @cached_property
    def _namesakes(self) -> Namesakes:
        """Not those that are kept out of sight: only a link by its true path may publish one."""
        knowledge = self._knowledge
        return Namesakes(
            path
            for path in knowledge.snapshot.files()
            if "/." not in "/" + path
            and (path in self.doc_pages or not is_prose(path))
            and not (knowledge.config.excludes(path) or knowledge.places.is_original(path))
        )

    @cached_property
    def _permalinks(self) -> dict[str, str]:
        """Each published doc by the address that its front matter gives it."""
        snapshot = self._knowledge.snapshot
        paths = sorted(filter(is_prose, self.doc_pages), reverse=True)
        fronts = {path: _front_matter(read_text(snapshot, path)) for path in paths}
        return {
            address.rstrip("/"): path
            for key in _ADDRESS_KEYS
            for path, front in fronts.items()
            for address in front.texts(key)
            if re.match(r"/\w", address)
        }

    @cached_property
    def _attachments(self) -> set[str]:
        return set(self.publication.attachments.values())

    @cached_property
    def _bundle_pages(self) -> set[str]:
        pages = self.publication.pages.values()
        folders = {up for page in pages if page.entry.kind == "page" for up in ancestors(page.path)}
        listings = {join(up, "index.md") for up in folders} | self.wiki_logs
        return {page.path for page in pages} | listings

    @cached_property
    def entry_pages(self) -> dict[str, str]:
        """The page of each Markdown file that is an entry."""
        pages = self.publication.pages.values()
        return {page.entry.path: page.path for page in pages if page.entry.path.endswith(".md")}


def render_ahead(_: Project, knowledge: Knowledge, pages: list[tuple[str, str]]) -> None:
    """Put in the cache what `of_page` needs for some texts and their titles.

    It works from the last page backwards, and stops where the build has come from the first.
    """
    for done, (text, title) in enumerate(reversed(pages), 1):
        if not knowledge.cache.lacking([key := _key(text, title, True)]):
            return
        knowledge.cache.memo(key, partial(_html, text, title, True))
        if done % _SHARED_AFTER == 0:
            knowledge.cache.flush()


def _front_matter(text: str) -> YamlMap:
    try:
        return parse_page(split_body(text)[0]).meta
    except FormatError:
        return YamlMap()


def _key(text: str, title: str | None, is_redacted: bool) -> str:
    return "site:" + digest(renderer_stamp(), repr((title, is_redacted)), text)


def _html(text: str, title: str | None, is_redacted: bool) -> str:
    safe = text if is_redacted else redact(text)
    if title is None:
        return markdown.render_inline(safe)
    return markdown.render(safe, title, is_field=not is_redacted)


@cache
def renderer_stamp() -> str:
    """A hash of the rendering code and its libraries, so that a change invalidates cached HTML."""
    parts = map(version, ("math-core", "multimark", "nh3", "Pygments"))
    sources = (
        data for path, data in sorted(read_tree(dirname(dirname(__file__)))) if path.endswith(".py")
    )
    return digest(*parts, *sources)

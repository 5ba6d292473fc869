"""Ties the published docs to the code: a mention links to its file, and a stale one is marked."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from html import escape, unescape
from typing import NamedTuple

from markupsafe import Markup

from moorline.graph.prose.targets import Target, Targets
from moorline.text.markdown import heading_ids
from moorline.text.prose.records import Mention, Passage
from moorline.text.secrets import redact

from .attention import Concern
from .context import Site
from .dotted import DottedNames
from .folders import CodeTree, definition_id
from .links import link_to
from .manual import Doc, Manual
from .settings import read_text

_CODE_SPAN = re.compile(
    r"(?s)<(pre|a|h\d)\b.*?</\1>|<code>(?P<code>[^<]+)</code>"
    r'|<span title="(?P<name>[\w.]+)">(?:<code>[^<]+</code>|[^<]+)</span>'
)
_QUALIFIED = re.compile(r"(\w+(?:\.\w+)+)(?:\(\))?")
_SECTION = re.compile(r"(?=<h[2-6] id=)")
_WRITTEN_SPAN = re.compile(r"`+~?\.?([^`]+)`+|^::: +(\S+)|^\.\. [\w:]+:: +(\S+)")


class Citation(NamedTuple):
    """A section of a doc that mentions some code."""

    title: str
    heading: str
    href: str
    names: list[str]


class Mentions:
    """What the published docs mention. `concerns` is asked only when a doc is marked."""

    def __init__(
        self, site: Site, tree: CodeTree, manual: Manual, concerns: Callable[[], Sequence[Concern]]
    ) -> None:
        self._site, self._tree, self._manual, self._concerns = site, tree, manual, concerns
        self._citations: dict[str, dict[str, Citation]] = {}
        self._spans: dict[str, dict[str, set[Target]]] = {}
        self.counts: Counter[tuple[str, str]] = Counter()
        """How often each definition is mentioned, by its file and its outermost name."""
        self._dotted = DottedNames(tree)
        targets = Targets(site.knowledge, tree.file_pages)
        for doc in site.progress.each("Reading the docs", list(manual.docs.values())):
            lines = read_text(site.knowledge.snapshot, doc.path).split("\n")
            for passage, mention in manual.pages.claims(doc.path):
                # A name that the published text lacks stands in a private comment.
                for target in targets.of(passage, mention) if mention.name in doc.text else ():
                    if target.name and tree.is_outsider(target.path, target.name):
                        continue
                    self._cite(doc, passage, mention, target)
                    for span in _spans_of(mention, "".join(lines[mention.line - 1 : mention.line])):
                        self._spans.setdefault(doc.path, {}).setdefault(span, set()).add(target)

    def citing(self, *paths: str) -> list[Citation]:
        """The sections that mention any of some files or folders, those that name most first."""
        found = {c.href: c for path in paths for c in self._citations.get(path, {}).values()}
        return sorted(found.values(), key=lambda citation: -len(citation.names))

    def marked(self, html: Markup, path: str) -> Markup:
        """A doc's HTML, with links on its mentions and a notice at each one that is stale."""
        if path not in self._manual.docs:
            return html
        spans = self._spans.get(path, {})

        def linked(found: re.Match[str]) -> str:
            code = unescape(found["code"] or "")
            name = found["name"] or ((dotted := _QUALIFIED.fullmatch(code)) and dotted[1])
            target = _shared_by(spans.get(code, set())) or (name and self._dotted.target(name))
            href = self._href(target) if target else ""
            return f'<a class="ml-mention" href="{href}">{found[0]}</a>' if href else found[0]

        stale = [concern for concern in self._concerns() if concern.path == path and concern.name]
        text = self._with_notices(str(html), path, stale) if stale else html
        return Markup(_CODE_SPAN.sub(linked, text))

    def _cite(self, doc: Doc, passage: Passage, mention: Mention, target: Target) -> None:
        is_private = "%%" in passage.text and passage.heading not in doc.text
        heading = "" if is_private else redact(passage.heading)
        fragment = "#" + heading_ids([heading])[0] if heading else ""
        citation = Citation(doc.title, heading, link_to(doc.page) + fragment, [])
        names = (
            self._citations.setdefault(target.path, {}).setdefault(citation.href, citation).names
        )
        if mention.name not in names:
            names.append(mention.name)
            self.counts[target.path, target.name.partition(".")[0]] += 1

    def _href(self, target: Target) -> str:
        page = self._tree.file_pages.get(target.path) or self._site.prose.folder_pages.get(
            target.path
        )
        fragment = "#" + definition_id(target.name.partition(".")[0]) if target.name else ""
        return escape(link_to(page) + fragment if page else self._site.forge.link(target.path))

    def _with_notices(self, html: str, path: str, stale: list[Concern]) -> str:
        sections = _SECTION.split(html)
        passages = self._manual.pages.page(path).passages
        notices: dict[int, dict[str, Concern]] = {}
        for concern in stale:
            above = [passage.heading for passage in passages if passage.start <= concern.line]
            notices.setdefault(_section_under(above, sections), {})[concern.name] = concern
        for at, concerns in notices.items():
            heading = re.match(r"(?s)<h(\d) .*?</h\1>|", sections[at])
            assert heading
            body = sections[at][heading.end() :]
            for concern in concerns.values():
                body = _with_marks(body, concern)
            notice = self._site.render("stale.html", concerns=concerns.values())
            sections[at] = f"{heading[0]}{notice}{body}"
        return "".join(sections)


def _shared_by(targets: set[Target]) -> Target | None:
    """The one definition that holds some targets, or else the one file that does."""
    places = {Target(path, name.partition(".")[0]) for path, name in targets}
    places = places if len(places) == 1 else {Target(path) for path, _ in places}
    return places.pop() if len(places) == 1 else None


def _spans_of(mention: Mention, line: str) -> Iterator[str]:
    """The code spans of a line whose subject is a mention: `get` is that of `Client.get(url)`."""
    for found in (
        _WRITTEN_SPAN.finditer(line) if mention.form not in ("example", "override") else ()
    ):
        span = "".join(found.groups("")).strip()
        if re.search(rf"(?<![\w-]){re.escape(mention.name)}$", re.split(r"[(=\s]", span)[0]):
            yield span


def _section_under(headings: list[str], sections: list[str]) -> int:
    """The section of a page's HTML that the last of some headings opens."""
    titles = [_letters(section.partition("</h")[0]) for section in sections[1:]]
    at = 0
    for heading in map(_letters, headings):
        at = titles.index(heading, at) + 1 if heading in titles[at:] else at
    return at


def _letters(html: str) -> str:
    return re.sub(r"<[^<>]*>|&\w+;|[\W_]", "", html)


def _with_marks(html: str, concern: Concern) -> str:
    name = concern.name if "/" in concern.name else concern.name.rpartition(".")[2]
    name = concern.name if escape(concern.name) in html else name
    words = re.compile(rf"<[^<>]*>|&#?\w+;|(?<![\w-])({re.escape(escape(name))})(?![\w-])")
    start = f'<mark class="ml-stale" title="{escape(concern.message)}">'
    return words.sub(lambda found: f"{start}{found[1]}</mark>" if found[1] else found[0], html)

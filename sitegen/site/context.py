"""Everything that the makers of pages, and their templates, can ask about one build."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from html import escape
from typing import Any

from markupsafe import Markup

from moorline.anchors.status import AnchorStatus
from moorline.core.config import CONFIG_PATH
from moorline.core.errors import MoorlineError
from moorline.core.model import SIGILS, Entry
from moorline.core.paths import normalise
from moorline.graph.derived import derived_links
from moorline.graph.links import Link
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project
from moorline.text.secrets import redact
from moorline.text.strings import counted, one_line, shorten

from ..pages.forge import forge_of
from ..pages.model import Page
from ..pages.publication import Publication
from .consent import HISTORY
from .excerpts import Excerpt, diff_of, excerpt_of
from .facts import Badge, badges_of, facts_of, plain, source_notes, tag_path
from .introduction import own_title
from .links import link_to
from .pictures import Picture, label_of, neighbourhood
from .progress import Progress
from .prose import Prose, render_ahead
from .reuse import Reuse
from .second_process import Jobs
from .templating import Templates

_REF = Markup('<a class="ml-ref" data-kind="%s" href="%s">%s</a>')


class Site:
    """The state of one build. It offers only what may be published, with secrets removed."""

    def __init__(
        self,
        project: Project,
        knowledge: Knowledge,
        progress: Progress,
        published: frozenset[str],
        jobs: Jobs,
    ) -> None:
        self.published = published
        """The words of `site.publish`."""
        self.knowledge = knowledge
        self.progress = progress
        self.jobs = jobs
        self.settings = knowledge.config.section("site")
        """As written. schemas/config/site.json describes each."""
        self.forge = forge_of(project, knowledge)
        self.title = self.settings.get("title") or own_title(knowledge, self.forge.url)
        self.key = re.sub(r"\W+", "-", self.title.lower())
        self.excerpts = self.settings.get("excerpts", True)
        self.url: str = self.settings.get("url", "").rstrip("/")
        self.publication = Publication(project, knowledge, self.forge.link)
        self.prose = Prose(self.publication, self.forge)
        self.mark_mentions: Callable[[Markup, str], Markup] = lambda html, _: html
        """Adds links and notices to the HTML of a doc, once the docs have been read."""
        self._refs: dict[str, Markup] = {}
        self._items: dict[tuple[str, str], str] = {}
        knowledge.lookup(*("supersedes:" + name for name in self.publication.entries))  # At once.
        self.logo = self._logo()
        helpers = (counted, label_of, link_to, plain, shorten, tag_path)
        names = {"site": self, "sigils": SIGILS} | {helper.__name__: helper for helper in helpers}
        self.templates = Templates(knowledge, self.settings.get("templates", ""), names)
        # A team's own template may show any page's words on any other.
        is_reusable = not self.settings.get("templates")
        self.reuse = Reuse(
            self.publication, (self.forge, self.title, sorted(published)), is_reusable
        )

    def entries(self, *kinds: str) -> list[Entry]:
        """Every entry, or those of some kinds."""
        return [e for e in self.publication.entries.values() if not kinds or e.kind in kinds]

    def entry(self, entry_id: str) -> Entry | None:
        """The entry with this id."""
        return self.publication.entries.get(entry_id)

    def page_of(self, entry_id: str) -> Page | None:
        """An entry's page in the bundle. A question's is its quiz's."""
        return self.publication.page_of(entry_id)

    def path_of(self, entry_id: str) -> str | None:
        """The path of an entry's page."""
        page = self.page_of(entry_id)
        return page.path if page else None

    def href(self, entry_id: str) -> str | None:
        """The link to an entry's page."""
        page = self.page_of(entry_id)
        return link_to(page.path) if page else None

    def ref(self, entry_id: str) -> Markup:
        """A link in its kind's colour, or the bare id of what is not published."""
        if entry_id not in self._refs:
            entry = self.entry(entry_id)
            self._refs[entry_id] = (
                _REF % (entry.kind, self.href(entry_id), label_of(entry))
                if entry
                else Markup("<code>%s</code>") % entry_id
            )
        return self._refs[entry_id]

    def link_items(self, links: list[Link], end: int) -> Markup:
        """A list item for the source (0) or the target (1) of each link, with its relation."""
        return Markup("".join([self._link_item(str(link[end]), link.relation) for link in links]))

    def lead(self, entry: Entry) -> Markup:
        """An entry's description, unless that is only the start of its text."""
        opening = one_line(entry.description).rstrip("…")[:80]
        start = entry.body[:4000]
        repeats = all(word in start for word in opening.split()) and opening in one_line(start)
        return Markup() if repeats else self.inline(entry.description, entry.path)

    def body(self, entry: Entry) -> Markup:
        """An entry's own Markdown."""
        page = self.publication.pages.get(entry.id)
        if page is None:
            return self.markdown(entry.body, entry.path)
        html = self.prose.of_page(_whole_text(page), page.path, entry.title)
        return self.mark_mentions(html, entry.path)

    def render_ahead(self, entries: Iterable[Entry]) -> None:
        """Let a second process help with the `body` of entries that will be asked for in order."""
        pages = [self.publication.pages[entry.id] for entry in self.reuse.never_made(entries)]
        self.jobs.start(render_ahead, [(_whole_text(page), page.entry.title) for page in pages])

    def markdown(self, text: str, holder: str = "") -> Markup:
        """Any Markdown. Its relative links start from the file `holder`."""
        return self.prose.of_file(text, holder)

    def inline(self, text: str, holder: str = "") -> Markup:
        """One line of Markdown, with no paragraph around it."""
        return self.prose.of_file(text, holder, inline=True)

    def anchors(self, entry_id: str) -> list[AnchorStatus]:
        """The state of an entry's anchors."""
        page = self.page_of(entry_id)
        return [anchor for anchor in page.anchors if anchor.entry == entry_id] if page else []

    def excerpt(self, anchor: AnchorStatus) -> Excerpt | None:
        """An anchor's code, where code may be shown."""
        if anchor.status == "missing" or not self._may_quote(anchor.path):
            return None
        return excerpt_of(self.knowledge, anchor.path, anchor.start or 1, anchor.end)

    def diff(self, anchor: AnchorStatus) -> Markup:
        """How drifted code differs from what was vouched for, where old code may be shown."""
        is_wanted = anchor.status == "drifted" and HISTORY in self.published
        return (
            diff_of(self.knowledge, anchor)
            if is_wanted and self._may_quote(anchor.path)
            else Markup()
        )

    def file_href(self, path: str) -> str:
        """The link to a file's page, or else to the file in the repository."""
        page = self.prose.page_of_file(path)
        return link_to(page) if page else self.forge.link(path)

    def facts(self, entry: Entry) -> list[tuple[str, Markup]]:
        """An entry's short fields, each with its label."""
        return facts_of(self.prose, entry)

    def badges(self, entry: Entry) -> list[Badge]:
        """The badges that tell a reader how far to trust an entry."""
        return badges_of(self.publication, entry)

    def written_in(self, entry: Entry) -> bool:
        """Whether an entry has a file. A generated one has none."""
        return self.knowledge.snapshot.blob(entry.path) is not None

    def links_of(self, entry_id: str) -> tuple[list[Link], list[Link]]:
        """The links that end at an entry, and those that start from it."""
        return self._links_by_end.get(entry_id, ([], []))

    def lore_of(self, entry: Entry) -> list[Entry]:
        """The lore that a symbol cites or that names it, newest first."""
        links = self.links_of(entry.id) if entry.id[0] in SIGILS else ()
        ends = {end for side in links for link in side for end in link[:2]}
        lore = [self.publication.entries[end] for end in sorted(ends) if end.startswith("lore:")]
        return sorted(lore, key=lambda told: told.fields.get("date", ""), reverse=True)

    def neighbourhood(self, entry: Entry) -> Picture | None:
        """An entry between its nearest neighbours, if it has any."""
        return neighbourhood(entry, *self.links_of(entry.id), self.publication)

    def render(self, template: str, **context: object) -> Markup:
        """A template's HTML."""
        return self.templates.render(template, context)

    @cached_property
    def links(self) -> list[Link]:
        """The whole graph, imports included."""
        rows = self.reuse.kept("links", lambda: [link[:] for link in self._all_links()])
        return list(map(Link._make, rows))

    def _all_links(self) -> list[Link]:
        known = self.publication.entries
        written = {link for links in self.publication.links.values() for link in links}
        derived = [k for k in derived_links(self.knowledge) if {k.source, k.target} <= known.keys()]
        return [*sorted(written), *derived]

    @cached_property
    def routes(self) -> list[dict[str, Any]]:
        """Every `route` of every portal, with its `gates`."""
        return [
            {"route": redact(route["route"]), "gates": route["gates"]}
            for document in self.knowledge.documents()
            for route in document.data.get("routes", ())
        ]

    def _link_item(self, entry_id: str, relation: str) -> str:
        if (key := (entry_id, relation)) not in self._items:
            self._items[key] = f"<li>{self.ref(entry_id)} <small>{escape(relation)}</small></li>"
        return self._items[key]

    def _may_quote(self, path: str) -> bool:
        document = self.knowledge.document(path)
        withheld = document and any(e.id in self.publication.withheld for e in document.entries)
        return bool(self.excerpts and not withheld)

    def _logo(self) -> str:
        written = self.settings.get("logo", "")
        found = self.prose.image(normalise(written) or "") if written else ""
        if written and not found:
            raise MoorlineError(
                f"{CONFIG_PATH}: `site.logo` is {written}, which is no image in the repository. "
                "Give the path, from the root, of a PNG, JPEG, GIF, WebP, AVIF or SVG file."
            )
        return found

    @cached_property
    def _links_by_end(self) -> dict[str, tuple[list[Link], list[Link]]]:
        ends: dict[str, tuple[list[Link], list[Link]]] = {}
        for link in sorted(self.links, key=lambda link: -link.weight):
            ends.setdefault(link.target, ([], []))[0].append(link)
            ends.setdefault(link.source, ([], []))[1].append(link)
        return ends


def _whole_text(page: Page) -> str:
    return page.text + source_notes(page)

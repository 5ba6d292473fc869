"""The health of the knowledge: the home page's figures, and the page that lists their items."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from moorline.core.paths import parent
from moorline.graph.prose.paths import is_out_of_sight, locate
from moorline.kinds.purposes.coverage import measure_coverage
from moorline.repo.snapshot import Snapshot
from moorline.text.links import Link, find_links, resolve, split_target
from moorline.text.markdown import without_private_comments
from moorline.text.prose.records import Mention
from moorline.text.prose.roles import is_prose
from moorline.text.secrets import redact
from moorline.text.strings import counted, one_line

from .attention import GROUPS, Concern
from .context import Site
from .links import link_to
from .model import SitePage
from .settings import read_text

PATH = "attention.md"
_UNPUBLISHED = "see `moorline check --all` for what is wrong"


class Gauge(NamedTuple):
    """One figure of health. `share` is its part of the whole, from 0 to 100."""

    label: str
    figure: str
    note: str
    share: float
    tone: str
    page: str
    fragment: str = ""


class Health:
    """What needs attention in one build. `find` is called when the answer is first needed."""

    def __init__(self, site: Site, find: Callable[[], Sequence[Concern]]) -> None:
        self._site = site
        self._find = find

    @cached_property
    def found(self) -> Sequence[Concern]:
        """Every concern, including those about what is not published."""
        return self._find()

    @cached_property
    def shown(self) -> list[Concern]:
        """The concerns that may be published, without secrets."""
        snapshot = self._site.knowledge.snapshot
        snapshot.read_ahead(snapshot.blob(concern.path) for concern in self.found if concern.line)
        return [self._cleaned(concern) for concern in self.found if self._may_show(concern)]

    def page(self) -> SitePage:
        """Needs attention."""
        groups: dict[str, list[tuple[Concern, str]]] = {name: [] for name in GROUPS}
        for concern in self.shown:
            groups[concern.group].append((concern, self._href(concern)))
        site = self._site
        html = site.render(
            "attention.html",
            groups=[(name, GROUPS[name], rows) for name, rows in groups.items() if rows],
            hidden=len(self.found) - len(self.shown),
            anchored=[page.entry for page in site.publication.pages.values() if page.anchors],
            outdated=[site.entry(name) for name in self._outdated],
        )
        return SitePage(PATH, "Needs attention", html, wide=True)

    def gauges(self) -> Iterator[Gauge]:
        """The figures that apply. Each leads to what it counts."""
        groups = Counter(concern.group for concern in self.shown)
        coverage = measure_coverage(self._site.knowledge)
        if coverage.total:
            note = (
                f"{coverage.covered:,} of {counted(coverage.total, 'source file')} have a purpose"
            )
            tone = "good" if coverage.percent >= 90 else "warn"
            place = (PATH, "uncovered") if groups["uncovered"] else ("code/index.md", "folders")
            yield Gauge("Coverage", f"{coverage.percent:g}%", note, coverage.percent, tone, *place)
        pages = self._site.publication.pages.values()
        states = Counter(anchor.status for page in pages for anchor in page.anchors)
        if total := states.total():
            intact = states.pop("ok", 0) + states.pop("moved", 0)
            note = ", ".join(f"{count:,} {state}" for state, count in sorted(states.items()))
            is_broken = "drifted" in states or "missing" in states
            yield Gauge(
                "Anchors intact",
                f"{intact:,} of {total:,}",
                note or "All match the code that was vouched for",
                100 * intact / total,
                "bad" if is_broken else "warn" if states else "good",
                PATH,
                next((name for name in ("drifted", "unpinned") if groups[name]), "anchored"),
            )
        if total or self._outdated or any(page.trust.date for page in pages):
            count = len(self._outdated)
            note = f"of {counted(len(pages), 'entry', 'entries')} drifted, disputed or out of date"
            tone = "warn" if count else "good"
            share = 100 * count / len(pages)
            yield Gauge("Stale knowledge", f"{count:,}", note, share, tone, PATH, "outdated")
        if pages or coverage.total or self.found:
            yield self._overall(groups)

    def notes(self) -> Iterator[str]:
        """A line for each broken file and link."""
        links = []
        for concern in self.found:
            place = f"{concern.path}:{concern.line}" if concern.line else concern.path
            if concern.group == "broken":
                yield f"Broken file: {place}: {one_line(redact(concern.message))}"
            elif concern.group == "links" or (concern.name and _is_about_a_link(concern)):
                links.append(concern)
        linked = {concern.path for concern in links if concern.group == "links"}
        for concern in links:
            if concern.group == "links" or concern.path not in linked or "#" in concern.name:
                yield f"Broken link: {concern.path}:{concern.line}: {redact(concern.message)}"
        for path, target in sorted({*self._site.prose.broken, *self._broken_in_entries()}):
            if not any(c.path == path and target in c.message + c.name for c in links):
                yield f"Broken link: {path}: the link to {target} leads nowhere"

    def _broken_in_entries(self) -> Iterator[tuple[str, str]]:
        """The links of decisions, learnings, rules and their like, which no check follows."""
        for entry in self._site.publication.entries.values():
            if entry.kind != "page":
                texts = [entry.description, entry.body]
                if entry.kind == "purpose":
                    texts += [*entry.fields["context"], *entry.fields["rules"]]
                for link in chain.from_iterable(map(find_links, texts)):
                    if _leads_nowhere(self._site.knowledge.snapshot, link, entry.path):
                        yield entry.path, split_target(link.target)[0]

    def _overall(self, groups: Counter[str]) -> Gauge:
        errors = sum(concern.is_error for concern in self.found)
        named = {
            "broken": ("mistake", " in knowledge files"),
            "docs": ("stale mention", " in the docs"),
            "uncovered": ("folder", " without a purpose"),
        }
        parts = [
            counted(groups[key], noun) + at for key, (noun, at) in named.items() if groups[key]
        ]
        others = [concern for concern in self.found if concern.group not in named]
        graver = sum(concern.is_error for concern in others)
        parts += [counted(graver, "error")] if graver else []
        parts += [f"{len(others) - graver:,} more"] if parts and len(others) > graver else []
        note = ", ".join(parts) or ("No errors" if self.found else "Nothing to mend")
        tone = "bad" if errors or groups["broken"] else "warn" if self.found else "good"
        return Gauge("Needs attention", f"{len(self.found):,}", note, 100, tone, PATH)

    @cached_property
    def _outdated(self) -> list[str]:
        doubted = {c.entry for c in self.shown if c.group in ("drifted", "stale")}
        return [
            name
            for name, page in self._site.publication.pages.items()
            if name in doubted or page.trust.stale or page.trust.drifted
        ]

    def _may_show(self, concern: Concern) -> bool:
        site, path = self._site, concern.path
        if concern.entry in site.publication.withheld:
            return False
        if concern.group == "broken":
            return "/review/" not in path
        is_prose_file = is_prose(path) or site.knowledge.places.is_original(path)
        if is_prose_file and not site.prose.page_of_file(path):
            return False
        text = read_text(site.knowledge.snapshot, path) if concern.line and is_prose_file else ""
        line = "".join(text.split("\n")[concern.line - 1 : concern.line])
        return "%%" not in text or line in without_private_comments(text)

    def _cleaned(self, concern: Concern) -> Concern:
        message, fix = (one_line(redact(without_private_comments(t))) for t in concern[5:7])
        is_unread = concern.group == "broken" and is_prose(concern.path)
        if is_unread and not self._site.prose.page_of_file(concern.path):
            message, fix = f"it cannot be read; {_UNPUBLISHED}", ""  # The message may quote it.
        return concern._replace(message=message, fix=fix)

    def _href(self, concern: Concern) -> str:
        site, prose = self._site, self._site.prose
        is_of_folder = concern.group == "uncovered" or concern.path.endswith(".purpose")
        page = site.path_of(concern.entry) or (
            prose.folder_pages.get(parent(concern.path))
            if is_of_folder
            else prose.page_of_file(concern.path)
        )
        return link_to(page) if page else site.forge.link(concern.path)


def _leads_nowhere(snapshot: Snapshot, link: Link, holder: str) -> bool:
    path = resolve(link.target, holder)
    # Only the project's own generator can compute an address such as `{{ a }}`.
    if not path or link.style == "wiki" or "{" in path or is_out_of_sight(snapshot, path):
        return False
    return locate(snapshot, Mention("link", split_target(link.target)[0], 0), holder) is None


def _is_about_a_link(concern: Concern) -> bool:
    return "the link to" in concern.message or "heading `#" in concern.message

"""The home page: what the project is, where to start, and how healthy its knowledge is."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from moorline.text.strings import shorten
from moorline.text.words import keywords

from .context import Site
from .facts import plain
from .folders import CodeTree
from .health import PATH as ATTENTION
from .health import Health
from .introduction import introduction
from .library import dated_entries
from .listings import by_severity
from .model import Section, SitePage

HOME_PAGES = ("index.md", ATTENTION)
_FEW = 5
_NEW_WORDS_IN_A_PARAPHRASE = 5
_FULL_LEAD = 140
_MAIN_PARTS = 9
_STARTS = {
    "code": "Find your way in the code",
    "aspects": "Learn the rules",
    "wiki": "Look things up in the wiki",
}


class Step(NamedTuple):
    """Something for a newcomer to read."""

    title: str
    note: str
    page: str


def home_section(
    site: Site, tree: CodeTree, health: Health, sections: Sequence[Section]
) -> Section:
    """The home page, and the page of what needs attention."""
    root, trunk = tree.root, tree.trunk
    parts = sorted(trunk.children, key=lambda folder: -folder.total)
    intro = introduction(site.knowledge.snapshot, root.readme)
    rules = [entry for entry in site.entries("aspect") if entry.status == "active"]
    html = site.render(
        "home.html",
        lead=root.description,
        intro=site.markdown(intro if _adds_to(intro, root.description) else "", root.readme),
        readme=root.readme,
        steps=list(_steps(tree, sections)),
        gauges=list(health.gauges()),
        parts=[*([trunk] if trunk.path else []), *parts][:_MAIN_PARTS],
        files=[] if rules else tree.most_used(_FEW + 1),
        rules=by_severity(rules)[:_FEW],
        recent=dated_entries(site)[:_FEW],
        sections=sections,
        date=site.publication.now.date().isoformat(),
    )
    home = SitePage("index.md", site.title, html, "", shorten(root.description), wide=True)
    assets = (name for section in sections if section.on_home for name in section.pages[0].assets)
    return Section("home", "Home", "", [home._replace(assets=tuple(assets)), health.page()])


def _adds_to(text: str, lead: str) -> bool:
    """A manifest and a README often say the same in slightly different words."""
    is_new = len(keywords(plain(text)) - keywords(lead)) > _NEW_WORDS_IN_A_PARAPHRASE
    return len(lead) < _FULL_LEAD and is_new and text[:40] not in lead and lead[:40] not in text


def _steps(tree: CodeTree, sections: Sequence[Section]) -> Iterator[Step]:
    by_key = {section.key: section for section in sections}
    if tree.root.readme:
        yield Step("Read the README", "What the project does, in its own words.", tree.root.page)
    if "docs" in by_key:
        yield Step("Read the docs", by_key["docs"].summary, by_key["docs"].start)
    for section in (section for section in sections if section.key != "docs"):
        for page in (page for page in section.pages if page.path == section.start):
            yield Step(page.title, shorten(page.description, 110) or section.summary, page.path)
    for key, title in _STARTS.items():
        if key in by_key:
            yield Step(title, by_key[key].summary, by_key[key].pages[0].path)

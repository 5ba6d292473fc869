"""Runs the steps of one build in order, from reading the knowledge to the output's files."""

from collections.abc import Iterator, Sequence

from moorline.core.config import CONFIG_PATH
from moorline.store.project import Project
from moorline.text.strings import counted, listed

from .learning.courses import courses_section
from .learning.roster import roster_section
from .pages.publication import NOT_DOWNLOADED
from .pages.trust import now_of
from .site import embedded, library, standalone
from .site.attention import find_concerns
from .site.brand import brand_css
from .site.builder import Theme
from .site.codemap import code_section
from .site.consent import published_parts
from .site.context import Site
from .site.diagrams import mermaid_files, with_diagrams
from .site.docs import docs_section
from .site.explorer import graph_files, graph_section, start_layout
from .site.files import CodeFacts
from .site.folders import CodeTree
from .site.health import Health
from .site.home import HOME_PAGES, home_section
from .site.links import Linker, place_pages
from .site.listings import entry_pages
from .site.manual import Manual
from .site.mentions import Mentions
from .site.model import ASSETS, Built, Section, SitePage
from .site.output import Output
from .site.progress import Progress
from .site.search import start_indexing
from .site.second_process import Jobs
from .site.wiki import wiki_section

_STYLES = ("tokens.css", "prose.css", "components.css", "pages.css", "code.css", "search.css")
_SCRIPTS = ("core.js", "search-index.js", "search.js")


def assemble(
    project: Project, jobs: Jobs, output: Output, builder: str | None, progress: Progress
) -> Built:
    """Fill the output. With no builder, the pages are Markdown for a team's own site."""
    progress.step("Reading the knowledge")
    theme = Theme(builder, project.cache) if builder else None
    knowledge = jobs.knowledge
    concerns = jobs.start(find_concerns, now_of(project, knowledge.entries()).date())
    site = Site(project, knowledge, progress, published_parts(knowledge, theme is None), jobs)
    return _fill(output, site, Health(site, concerns), theme, project.root)


def _fill(output: Output, site: Site, health: Health, theme: Theme | None, root: str) -> Built:
    tree, manual = CodeTree(site), Manual(site)
    facts = CodeFacts(site, tree, Mentions(site, tree, manual, lambda: health.shown))
    site.mark_mentions = facts.mentions.marked
    sections = _sections(site, facts, manual)
    layout = start_layout(site)
    pages = {page.path: page for section in sections for page in section.pages}
    places = place_pages([*HOME_PAGES, *pages], as_indexes=theme is None)
    search_index = start_indexing(site, pages.values(), places)
    site.progress.step("Checking the knowledge")  # Late, to give a second process time for it.
    tabs = [section for section in sections if section.key not in ("search", "more")]
    sections.insert(0, home_section(site, tree, health, tabs))
    sections = [s._replace(pages=[with_diagrams(page) for page in s.pages]) for s in sections]
    pages = {page.path: page for section in sections for page in section.pages}
    if site.links:
        site.progress.step("Laying out the graph")
    files = graph_files(site, tree.imports, places, layout())
    mermaid = site.settings.get("mermaid", "")
    files |= mermaid_files(pages.values(), mermaid, site.knowledge.snapshot, root)
    files = _assets(site, sections, theme is not None) | files
    linker = Linker({path: page.html for path, page in pages.items()}, places, files)
    if theme:
        standalone.add_pages(output, site, sections, places, linker, theme)
    else:
        output.add(dict(embedded.page_files(site, sections, places, linker)))
        output.add({embedded.NAV_FILE: embedded.nav_fragment(output.folder, sections, places)})
    site.progress.step("Indexing for search")
    output.add(files | search_index())
    notes = [*health.notes(), *manual.notes(), *_notes(site, linker, theme is None)]
    if (
        "publish" not in site.settings
        and not site.published
        and (manual.candidates or tree.file_pages)
    ):
        notes.append(
            "To add the project's docs, a tour of its files and their history to this site, set "
            f"`site.publish` to [docs, code, history] in {CONFIG_PATH}. [] keeps it as it is."
        )
    return Built(output.folder, len(pages), notes)


def _sections(site: Site, facts: CodeFacts, manual: Manual) -> list[Section]:
    docs = list(
        docs_section(site, manual, facts.mentions)
    )  # First, as it settles where links lead.
    sections = [
        *code_section(site, facts),
        *docs,
        *library.aspects_section(site),
        *graph_section(site),
        *courses_section(site, facts),
        *roster_section(site),
        *wiki_section(site),
        *library.journal_section(site),
        *library.tags_section(site),
    ]
    made = {page.path for section in sections for page in section.pages}
    rest = [page.entry for page in site.publication.pages.values() if page.path not in made]
    search = SitePage("search/index.md", "Search", site.render("search.html"), wide=True)
    return [
        *sections,
        Section("search", "Search", "", [search]),
        *(Section("more", "More", "", [page]) for page in entry_pages(site, rest)),
    ]


def _assets(site: Site, sections: Sequence[Section], whole_site: bool) -> dict[str, bytes]:
    read = site.templates.asset
    names = {name for section in sections for page in section.pages for name in page.assets}
    texts = {name: read(name) for name in (*names, "icon.svg")}
    styles = [*map(read, _STYLES), read("frame.css") if whole_site else ""]
    brand = brand_css(site.settings.get("color", ""), site.settings.get("dark_color", ""))
    texts["moorline.css"] = "".join([*styles, brand, read("extra.css")])
    texts["moorline.js"] = "".join(map(read, _SCRIPTS))
    data = {path: content for section in sections for path, content in section.files.items()}
    return {ASSETS + name: text.encode() for name, text in texts.items()} | data | site.prose.files


def _notes(site: Site, linker: Linker, is_embedded: bool) -> Iterator[str]:
    withheld = site.publication.withheld
    for entry_id, reason in sorted(withheld.items())[:10]:
        yield f"Not published: {entry_id} ({reason})"
    if len(withheld) > 10:
        yield f"Not published: {len(withheld) - 10:,} more"
    if site.publication.redacted:
        secrets = counted(site.publication.redacted, "secret")
        yield f"Redacted {secrets}; `moorline check --all` says where."
    for path in sorted(site.publication.not_downloaded)[:10]:
        yield f"Not published: {path} {NOT_DOWNLOADED}"
    if guessed := sorted(site.prose.guessed):
        links = counted(len(guessed), "link")
        yield f"Took {links} to mean a file of that name elsewhere: {listed(guessed, 3)}."
    for target in sorted(linker.broken):
        yield f"A template links to {target}, which the site does not have."
    if is_embedded:
        yield f"{embedded.NAV_FILE} in that folder has the lines to add to your mkdocs.yml."

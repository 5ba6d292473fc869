"""A whole site: each page inside Moorline's header, sidebar and footer."""

from collections.abc import Container, Iterator, Mapping, Sequence
from html import escape
from urllib.parse import quote

from moorline.core.paths import parent

from .builder import Theme
from .context import Site
from .facts import plain
from .links import Linker, html_path
from .model import Section
from .navigation import Navigation, as_links, contents
from .output import Output

_UNTABBED = ("home", "search", "more")


def add_pages(
    output: Output,
    site: Site,
    sections: Sequence[Section],
    places: Mapping[str, str],
    linker: Linker,
    theme: Theme,
) -> None:
    """Finish every page, apart from those that the output's folder has from the last build."""
    pages = (page for section in sections for page in section.pages)
    found = site.reuse.recipes(pages, theme.stamp)
    recipes = {html_path(places[path]): recipe for path, recipe in found.items()}
    kept = site.reuse.finished(output, recipes)
    parts = _page_parts(site, sections, places, linker, kept)
    deepest = max(place.count("/") for place in places.values())
    output.add(theme.around(parts, deepest) | kept | _sitemap(site, places))
    site.reuse.remember(output, recipes)


def _page_parts(
    site: Site,
    sections: Sequence[Section],
    places: Mapping[str, str],
    linker: Linker,
    kept: Container[str],
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each page's place, and the parts that go into the theme's frame."""
    tabs = [section for section in sections if section.key not in _UNTABBED]
    footer = site.render("footer.html")
    for section in sections:
        navigation = Navigation(section)
        header = site.render("header.html", tabs=tabs, current=section.key)
        frame = {"header": header, "footer": footer}
        frames: dict[str, dict[str, str]] = {}
        wanted = [page for page in section.pages if html_path(places[page.path]) not in kept]
        for page in site.progress.each(f"Linking {section.title}", wanted):
            head = site.render(
                "head.html",
                page=page,
                is_home=page.path == "index.md",
                description=plain(page.description),
                url=_address(site, places[page.path]),
            )
            html = site.render(
                "layout.html",
                page=page,
                crumbs=navigation.crumbs(page),
                sidebar=as_links(navigation.sidebar(page)),
                contents=as_links(contents(page)),
            )
            folder = parent(places[page.path])
            if folder not in frames:
                frames[folder] = {n: linker.finish(part, page.path) for n, part in frame.items()}
            # As character references, so that a title survives a server that names another charset.
            title = linker.finish(head, page.path).encode("ascii", "xmlcharrefreplace").decode()
            content = linker.finish(html, page.path)
            yield places[page.path], {"head": title, "content": content, **frames[folder]}


def _sitemap(site: Site, places: Mapping[str, str]) -> dict[str, bytes]:
    """`sitemap.xml`, for a site that knows its address. A builder's own has the day's date."""
    if not site.url:
        return {}
    rows = (f"<url><loc>{escape(_address(site, p))}</loc></url>\n" for p in sorted(places.values()))
    start = '<?xml version="1.0" encoding="UTF-8"?>\n'
    body = (
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{"".join(rows)}</urlset>\n'
    )
    return {"sitemap.xml": (start + body).encode()}


def _address(site: Site, place: str) -> str:
    return site.url and f"{site.url}/{quote(html_path(place))}"

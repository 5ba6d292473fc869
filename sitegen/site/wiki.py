"""The Wiki section: its pages, and for each folder its index, its log and what it holds."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from markupsafe import Markup

from moorline.core.model import Entry
from moorline.core.paths import ancestors, basename, join, parent
from moorline.kinds.wiki.concept import INDEX, LOG
from moorline.kinds.wiki.redaction import redact_page
from moorline.text.strings import counted

from ..pages.reserved import own_files
from .consent import DOCS
from .context import Site
from .docs import Branch
from .listings import entry_pages, listing
from .model import Section, SitePage

_SUMMARY = "Concepts and references, with how far each can be trusted."
_BARE_FOLDERS = r"(?m)^# Subdirectories\n\n(?:\* \[(.+)\]\(\1/index\.md\)\n)+(?=\s*(?:^#|\Z))"
"""The list that Moorline writes in an index, while nobody has added to it. The tree says more."""


def wiki_section(site: Site) -> Iterator[Section]:
    """The wiki in its own tree."""
    folders: dict[str, list[Entry]] = {}
    below: dict[str, list[Entry]] = {}
    for entry in site.entries("page"):
        path = site.publication.pages[entry.id].path
        folders.setdefault(parent(path), []).append(entry)
        for folder in filter(None, ancestors(path)):
            below.setdefault(folder, []).append(entry)
    written = _indexes_and_logs(site)
    logs = [path for path in written if basename(path) == LOG and parent(path) in below]
    site.prose.wiki_logs.update(logs)
    site.render_ahead(chain.from_iterable(folders.values()))
    pages = [_kept_front(site, folder, below, written) for folder in sorted(below)]
    for folder, entries in site.progress.each("Rendering the wiki", list(folders.items())):
        pages += entry_pages(site, entries, join(folder, INDEX))
    for path in logs:
        html = site.render(
            "wiki-log.html", title="Log", body=site.prose.of_page(written[path], path, "")
        )
        pages.append(SitePage(path, "Log", html, parent=join(parent(path), INDEX)))
    if pages:
        yield Section("wiki", "Wiki", _SUMMARY, pages)


def _indexes_and_logs(site: Site) -> dict[str, str]:
    texts: dict[str, str] = {}
    for bundle in site.publication.wikis if DOCS in site.published else ():
        for path, text in own_files(site.publication, bundle):
            texts[path] = texts.get(path, "") + redact_page(text)[0] + "\n"
    return texts


def _kept_front(
    site: Site, folder: str, below: dict[str, list[Entry]], written: dict[str, str]
) -> SitePage:
    def make() -> tuple[Any, ...]:
        page = _front(site, folder, below, written)
        return page._replace(html=str(page.html))[:]

    page = SitePage._make(site.reuse.kept("front:" + folder, make))
    return page._replace(html=Markup(page.html))


def _front(
    site: Site, folder: str, below: dict[str, list[Entry]], written: dict[str, str]
) -> SitePage:
    path, log = join(folder, INDEX), join(folder, LOG)
    title, lead = (basename(folder), "") if parent(folder) else ("Wiki", _SUMMARY)
    intro = site.render(
        "wiki-front.html",
        index=site.prose.of_page(re.sub(_BARE_FOLDERS, "", written.get(path, "")), path, title),
        branches=_branches(folder, below),
        log=log if log in written else "",
    )
    table = listing(site, path, title, lead, below[folder], "type date trust", intro)
    return table._replace(parent=parent(folder) and join(parent(folder), INDEX))


def _branches(folder: str, below: dict[str, list[Entry]]) -> list[Branch]:
    return [
        Branch(
            basename(inner),
            join(inner, INDEX),
            counted(len(below[inner]), "page"),
            _branches(inner, below),
        )
        for inner in sorted(below)
        if parent(inner) == folder
    ]

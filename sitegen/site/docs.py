"""The Docs section: the project's own docs, in the tree of their folders."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from moorline.core.paths import ancestors, basename, parent

from .context import Site
from .manual import Doc, Manual, folder_page, name_of
from .mentions import Mentions
from .model import Section, SitePage
from .settings import read_text

_USUAL_HOMES = ("docs", "doc", "documentation")
_TABLES_OF_CONTENTS = ("mkdocs.yml", "mkdocs.yaml", "SUMMARY.md", "_sidebar.md")
_ENTRY = r"(?m)^ *(?:(?:[-*+]|\d+\.) +\[[^\[\]]*\]\(\S*\)|<!-- \(.*)"
"""An item that opens with a link, as those of a toctree do, or a hidden toctree."""
_SUMMARY = "The project's own docs, linked to the code that they mention."


class Branch(NamedTuple):
    """A row of a tree of pages: a page, or a folder with what it holds."""

    title: str
    page: str
    description: str
    children: list["Branch"]
    label: str = ""
    """Its title with its place, where a neighbour has the same title."""


def docs_section(site: Site, manual: Manual, mentions: Mentions) -> Iterator[Section]:
    """A page for each doc and each folder of docs."""
    if all(doc.is_shown_elsewhere for doc in manual.docs.values()):
        site.prose.doc_pages.clear()  # There are no pages for their folders either.
        return
    own = {doc.page: doc for doc in manual.docs.values() if not doc.is_shown_elsewhere}
    root = _Tree(site, manual, own).branch("")._replace(title="Docs", description=_SUMMARY)

    def pages(branch: Branch, above: str) -> Iterator[SitePage]:
        doc = own.get(branch.page)
        if doc or branch.children:
            body = doc and mentions.marked(
                site.prose.of_doc(doc.text, doc.path, doc.title), doc.path
            )
            html = site.render("doc.html", branch=branch, doc=doc, body=body)
            kind = "doc" if doc else ""
            page = SitePage(branch.page, branch.title, html, kind, branch.description, above)
            yield page._replace(label=branch.label)
        for child in branch.children:
            yield from pages(child, branch.page)

    start = next(filter(own.__contains__, map(folder_page, _USUAL_HOMES)), root.page)
    yield Section("docs", "Docs", _SUMMARY, list(pages(root, "")), start)


class _Tree:
    def __init__(self, site: Site, manual: Manual, own: dict[str, Doc]) -> None:
        self._snapshot = site.knowledge.snapshot
        self._links = site.prose.doc_pages
        self._docs = manual.docs
        self._own = own
        self._paths = {doc.page: path for path, doc in manual.docs.items()}
        self._below: dict[str, set[str]] = {}
        for path in manual.docs:
            for folder in ancestors(path):
                self._below.setdefault(folder, set()).add(path)
                path = folder
        stems = {doc.path: doc.path.rpartition(".")[0] for doc in own.values()}
        self._introduced = {
            stem: path
            for path, stem in stems.items()
            if stem in self._below and stem not in _USUAL_HOMES and folder_page(stem) not in own
        }
        """`guide.md` by `guide`, where that folder has no front page of its own."""

    def branch(self, path: str) -> Branch:
        if doc := self._docs.get(path):
            folder = path.rpartition(".")[0]
            if self._introduced.get(folder) != path:
                return Branch(doc.title, doc.page, doc.description, [])
            self._links[folder] = doc.page
            return Branch(doc.title, doc.page, doc.description, self._children(folder))
        page = folder_page(path)
        front, children = self._own.get(page), self._children(path)
        if front:
            is_bare = front.title.lower() in ("index", "readme")
            title = name_of(front.path) if is_bare else front.title
            return Branch(title, page, front.description, children)
        if path and len(children) == 1:
            self._links[path] = children[0].page
            return children[0]
        return Branch(name_of(path + ".md"), page, "", children)

    def _children(self, folder: str) -> list[Branch]:
        page, children = folder_page(folder), []
        for below in (path for path in self._in_order(folder) if path not in self._introduced):
            child = self.branch(below)
            if below in _USUAL_HOMES and child.children:  # The section stands for this folder.
                children += [child._replace(children=[])] * (child.page in self._own)
                children += child.children
                self._links[below] = child.page if child.page in self._own else page
            elif child.page != page:
                children.append(child)
        return self._told_apart(children, folder)

    def _told_apart(self, branches: list[Branch], folder: str) -> list[Branch]:
        titles = Counter(branch.title.lower() for branch in branches)

        def labelled(branch: Branch) -> Branch:
            place = self._paths.get(branch.page) or parent(branch.page).partition("/")[2] + "/"
            return branch._replace(label=f"{branch.title} ({place.removeprefix(folder + '/')})")

        return [labelled(b) if titles[b.title.lower()] > 1 else b for b in branches]

    def _in_order(self, folder: str) -> list[str]:
        """As a table of contents or a front page lists them, or else by name."""
        tables = (
            f"{up}/{n}".lstrip("/") for up in ancestors(folder + "/x") for n in _TABLES_OF_CONTENTS
        )
        # Above its `nav`, the settings of MkDocs name pages for other reasons, such as redirects.
        texts = (read_text(self._snapshot, table) for table in tables)
        listed = "".join(re.split(r"(?m)^nav:", text)[-1] for text in texts)
        fronts = (self._own.get(folder_page(up)) for up in ancestors(folder + "/x"))
        # A front page's list of pages counts before the links in its sentences.
        listed += "".join("".join([*re.findall(_ENTRY, f.text), f.text]) for f in fronts if f)

        def place(path: str) -> tuple[bool, bool, int, bool, str]:
            name = basename(path) + ("" if path in self._docs else "/")
            bare = name.rpartition(".")[0] if path in self._docs else name  # As in a toctree.
            written = rf"(?<![\w-])(?:{re.escape(name)}|{re.escape(bare)}>?\))"
            at = found.start() if folder and (found := re.search(written, listed)) else -1
            is_readme = not parent(path) and name.lower().startswith("readme")
            return (
                not is_readme,
                path not in _USUAL_HOMES,
                at % (len(listed) + 1),
                "/" in name,
                path,
            )

        return sorted(self._below[folder], key=place)

"""Chooses the project's own docs that are published, and gives each its page."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property, partial
from textwrap import indent
from typing import NamedTuple

from moorline.code.languages.table import language_of
from moorline.code.sources import is_test
from moorline.core.errors import FormatError
from moorline.core.paths import ancestors, basename, file_stem, join, parent
from moorline.graph.prose.pages import Pages
from moorline.graph.prose.paths import locate
from moorline.repo.filters import filter_of
from moorline.repo.snapshot import Snapshot
from moorline.store.places import is_exported
from moorline.text.frontmatter import parse_page, split_body
from moorline.text.markdown import (
    first_heading,
    first_paragraph,
    heading_ids,
    prose_lines,
    shown_text,
)
from moorline.text.prose import roles
from moorline.text.prose.records import Mention
from moorline.text.secrets import find_secrets, redact
from moorline.text.strings import code_block, listed, one_line
from moorline.text.values import as_flag

from .consent import CODE, DOCS, INSTRUCTIONS
from .context import Site
from .dialects import as_github_markdown
from .fragments import with_fragments
from .output import digest
from .prose import renderer_stamp
from .references import INCLUDED, References, labels_in, without_naming
from .settings import read_readme, read_text

FOLDER = "manual"
"""Not `docs`, which holds the pages of the docs that are entries."""
_LONGEST_EXCERPT = 150
_OPENING = 12_000
_A_LABEL = r"(?:\S+ ){0,2}\S+:|\*\*[^*]{1,30}\*\*"
"""Such as "Bug fixes:", or the name of a tab."""
_A_VERSION = r"\W*v?\d+\.\d[\w.-]*+[\W\d]*"
_BANNER = (
    r"\s*<h1\b[^<>]*>[^<]*</h1>\s*\n"
    r"(?:(?i:[*_]*(?:table of )?contents[*_:]*)\s*\n)?(?: *[-*+] +\[.*\]\(#.*\)\s*\n)*"
    r"#{1,3} +(.+)"
)
"""A name in HTML and the next heading. A table of contents, which the site makes, may part them."""
_FOR_VISITORS = r"(?i)^\.github/(?:contributing|security|support|governance|code.of.conduct)\.\w+$"


class Doc(NamedTuple):
    """One page of the project's docs."""

    path: str
    page: str
    title: str
    description: str
    text: str
    """As GitHub's Markdown, without secrets and private comments."""
    is_shown_elsewhere: bool
    """Its page is an entry's, or for a README that of its folder in the code map."""


class Manual:
    """The published docs of one build. Make it after the code tree, which has the READMEs."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.pages = Pages(site.knowledge)
        self._shared_by = cache(partial(_strings_in, site.knowledge.snapshot))
        self._sources: dict[str, list[str]] = {}
        """The files whose text is in a page that includes others."""
        docs = {path: self._read(path) for path in self._chosen()}
        texts = {path: (doc.title, doc.text) for path, doc in docs.items()}
        references = References(site.knowledge.snapshot, texts)
        titles = Counter((parent(path), doc.title) for path, doc in docs.items())
        for path in (path for path, doc in docs.items() if titles[parent(path), doc.title] > 1):
            docs[path] = docs[path]._replace(title=self._label_of(path) or docs[path].title)
        self.docs = {path: self._completed(doc, references) for path, doc in docs.items()}
        places = {path: doc.page for path, doc in self.docs.items()}
        folders = {up for path in self.docs for up in ancestors(path)}
        site.prose.doc_pages |= {folder: folder_page(folder) for folder in folders} | places
        of_sphinx = list(filter(self._config_of, docs))
        site.prose.sphinx_docs.update(of_sphinx)
        # Elsewhere, an anchor is only its own page's.
        site.prose.labels |= {name: p for p in of_sphinx for name in labels_in(docs[p].text)}

    @cached_property
    def candidates(self) -> list[str]:
        """The project's docs and agent instructions, whether they are published or not."""
        files = sorted(filter(roles.is_prose, self._site.knowledge.snapshot.files()))
        return [path for path in files if self.pages.is_page(path) and self._is_a_doc(path)]

    @cached_property
    def _in_wikis(self) -> set[str]:
        return {path for bundle in self._site.publication.wikis for path in bundle.stored}

    def notes(self) -> Iterator[str]:
        """Where a doc was redacted. No check reports that, and it may be only a sample."""
        snapshot = self._site.knowledge.snapshot
        places = [
            f"{path}:{secret.line}"
            for doc in self.docs.values()
            if "[REDACTED:" in doc.text
            for path in self._sources.get(doc.path, [doc.path])
            for secret in find_secrets(read_text(snapshot, path))
        ]
        if places:
            yield (
                f"Redacted what looks like a secret at {listed(places)}. "
                "If it is only a sample, write it as `<TOKEN>` or `<PASSWORD>`."
            )

    def _is_a_doc(self, path: str) -> bool:
        knowledge = self._site.knowledge
        document = knowledge.document(path)
        if (document and document.reader != "doc") or path in self._in_wikis:
            return False
        if roles.is_of_docsify(path):
            return False
        is_hidden = "/." in "/" + path and not re.search(_FOR_VISITORS, path)
        if (is_hidden or is_test(parent(path) + "/")) and not roles.is_instructions(path):
            return False
        data = knowledge.snapshot.read(path) or b""
        # A file behind a git filter may be encrypted on purpose.
        if not data.strip() or is_exported(data) or filter_of(knowledge.snapshot, path):
            return False
        return not _is_held_back(split_body(read_text(knowledge.snapshot, path))[0])

    def _is_a_fragment(self, path: str) -> bool:
        """Whether a file that is no page would be published as a doc, if its name were a page's."""
        is_left_out = self._site.knowledge.config.excludes(path) or self._is_for_agents(path)
        return not is_left_out and self.pages.is_page(path + ".rst") and self._is_a_doc(path)

    def _chosen(self) -> list[str]:
        wanted = self._site.published & {DOCS, INSTRUCTIONS}
        return [
            path
            for path in (self.candidates if wanted else ())
            if (INSTRUCTIONS if self._is_for_agents(path) else DOCS) in wanted
        ]

    def _is_for_agents(self, path: str) -> bool:
        """The pages beside and below a `SKILL.md` are part of that skill."""
        skills = (join(folder, "SKILL.md") for folder in ancestors(path) if "skills/" in folder)
        return roles.is_instructions(path) or any(map(self._site.knowledge.snapshot.blob, skills))

    def _config_of(self, path: str) -> str:
        """The `conf.py` that Sphinx would read a page with, or ""."""
        configs = (join(folder, "conf.py") for folder in ancestors(path))
        return next(filter(self._site.knowledge.snapshot.blob, configs), "")

    def _read(self, path: str) -> Doc:
        snapshot, prose = self._site.knowledge.snapshot, self._site.prose
        config, whole = self._config_of(path), ""
        if path.lower().endswith((".rst", ".rest")) and "include::" in read_text(snapshot, path):
            root = parent(config or path)
            whole, self._sources[path] = with_fragments(snapshot, path, root, self._is_a_fragment)

        def read() -> tuple[str, str, str]:
            shared = self._shared_by(config) if config else ""
            written = whole or read_readme(snapshot, path)
            text = _without_banner(as_github_markdown(path, written, shared))
            declared = _declared_title(split_body(read_text(snapshot, path))[0])
            centred = re.search(r"(?s)<h1[^<>]*>([^<]+)</h1>", text[:2000])
            # Below a lesser heading, a title is a section's.
            lesser = (n for n, line in enumerate(prose_lines(text[:4000])) if line[:3] == "## ")
            top = "\n".join(text[:4000].split("\n")[: next(lesser, None)])
            title = declared or shown_text(first_heading(top) or (centred[1] if centred else ""))
            return title.strip(), _summary(text), text

        key = f"site-doc:{renderer_stamp()}:{snapshot.blob(path)}:{snapshot.blob(config)}:{path}"
        title, description, text = self._site.knowledge.cache.memo(key + digest(whole), read)
        is_readme = basename(path).lower() in ("readme.md", "readme.markdown")
        elsewhere = prose.entry_pages.get(path) or (
            is_readme and prose.folder_pages.get(parent(path))
        )
        page = elsewhere or self._page_of(path)
        if re.fullmatch(_A_VERSION, title) and not re.search(r"\d", path):
            title = ""  # A changelog may open with its latest release.
        title = title or self._label_of(path) or name_of(path)
        return Doc(path, page, title, description, text, bool(elsewhere))

    def _completed(self, doc: Doc, references: References) -> Doc:
        """A doc with what it takes from other files."""
        text = references.completed(doc.text, doc.path)
        return doc._replace(
            description=shown_text(references.completed(doc.description, doc.path)),
            text=INCLUDED.sub(partial(self._with_excerpt, doc.path), text),
        )

    def _with_excerpt(self, page: str, included: re.Match[str]) -> str:
        """The link that stands for an included file, and the code if it may be shown."""
        site, snapshot = self._site, self._site.knowledge.snapshot
        path = locate(snapshot, Mention("link", included[2], 0), page) or ""
        is_allowed = (
            CODE in site.published and site.excerpts and not site.knowledge.config.excludes(path)
        )
        if not (is_allowed and language_of(path)) or filter_of(snapshot, path):
            return included[0]
        code = redact(read_text(snapshot, path)).strip("\n")
        if code.count("\n") >= _LONGEST_EXCERPT:
            return included[0]
        return f"{included[0]}\n\n{indent(code_block(code, path.rpartition('.')[2]), included[1])}"

    def _label_of(self, path: str) -> str:
        """The name that the project's `mkdocs.yml` gives a page, or ""."""
        written = re.escape(path.partition("/")[2] or path)
        nav = read_text(self._site.knowledge.snapshot, "mkdocs.yml")
        found = re.search(rf"""(?m)^ *- *["']?([^:"'\n]+)["']?: *["']?{written}\b""", nav)
        return _as_title(found[1]) if found else ""

    def _page_of(self, path: str) -> str:
        siblings = self._site.knowledge.snapshot.listdir(parent(path))
        fronts = [name for name in siblings if roles.is_prose(name) and _is_front(name)]
        if parent(path) and basename(path) == min(fronts, key=str.lower, default=""):
            return folder_page(parent(path))
        is_plain = path.endswith(".md") and not _is_front(path)
        return join(FOLDER, path if is_plain else path.replace(".", "-") + ".md")


def folder_page(folder: str) -> str:
    """The front page of a folder of docs."""
    return join(join(FOLDER, folder).rstrip("/"), "index.md")


def name_of(path: str) -> str:
    """A title from the name of a file or folder: `Event hooks` for `event-hooks.md`."""
    name = basename(parent(path)) if _is_front(path) and parent(path) else file_stem(path)
    words = re.sub(r"[-_]+", " ", name or basename(path)).strip()
    words = re.sub(r"\b(?:api|cli|faq)\b", lambda found: found[0].upper(), words)
    return words[:1].upper() + words[1:]


def _strings_in(snapshot: Snapshot, config: str) -> str:
    """The default role and long strings of `conf.py`, without lines that Python would fill in."""
    python = read_readme(snapshot, config)
    strings = (text for _, text in re.findall(r"(?s)(\"{3}|'{3})(.*?)\1", python))
    roles = re.findall(r"""(?m)^default_role *= *["']([\w:]+)""", python)
    shared = "\n".join([*(f".. default-role:: {role}" for role in roles), *strings])
    return re.sub(r"(?m)^.*(?:\{.*\}|%[s(]).*", "", shared)


def _is_held_back(head: str) -> bool:
    """Whether front matter calls its page a draft or private, or may do so and cannot be read."""
    if not re.search(r"(?i)draft|private|publish", head):
        return False
    try:
        meta = parse_page(head).meta
    except FormatError:
        return True
    is_marked = any(as_flag(meta.value(key)) for key in ("draft", "private"))
    return is_marked or as_flag(meta.value("publish", "published")) is False


def _declared_title(head: str) -> str:
    try:
        return _as_title(parse_page(head, lenient=False).meta.text("title"))
    except FormatError:
        return ""


def _as_title(setting: str) -> str:
    """A setting is not Markdown, so `__init__` stays, but people do put backticks in it."""
    return redact(re.sub(r"(`+)([^`]+)\1", r"\2", one_line(setting)))


def _summary(text: str) -> str:
    """The first paragraph, up to the end of the first section. A later one is about a detail."""
    lines = prose_lines(text[:_OPENING])
    headings = [at for at, line in enumerate(lines) if re.match(r"#{1,6} ", line)]
    sections = headings[1:] if headings and lines[headings[0]].startswith("# ") else headings
    opening = "\n".join(text[:_OPENING].split("\n")[: sections[1] if sections[1:] else None])
    found = first_paragraph(without_naming(INCLUDED.sub("", opening)))
    return "" if re.fullmatch(_A_LABEL, found) else found


def _without_banner(text: str) -> str:
    """Some projects open every page with their name in HTML. The next heading is then the title."""
    found = re.match(_BANNER, text)
    if found is None:
        return text
    name = heading_ids([shown_text(found[1])])[0]
    return f'# {found[1]}\n<a id="{name}"></a>\n{text[found.end() :]}'


def _is_front(path: str) -> bool:
    return file_stem(path).lower() in ("index", "_index", "readme")

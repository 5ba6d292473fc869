"""The search index: which pages hold each word, in small scripts that load when they are needed.

Scripts, not JSON, so that search also works in a site that is opened from disk. Pagefind would
take more than half of the time that a rebuild may. `search-index.js` is the reader of this format.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from html import unescape
from typing import NamedTuple
from urllib.parse import quote

from moorline.core.model import Entry
from moorline.core.status import RETIRED
from moorline.kinds.status import state_of
from moorline.repo.cache import Cache
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project
from moorline.text.prose.roles import is_history
from moorline.text.secrets import redact
from moorline.text.words import stem, word_counts, words

from .context import Site
from .links import html_path
from .model import ASSETS, SitePage
from .output import digest
from .prose import renderer_stamp

_PAGES_A_PART = 20
_MOST_WORD_PARTS = 128
_LONGEST_TEXT = 6_000
"""What is kept of a passage to quote from. All its words are indexed."""
_MARK = "data-pagefind-ignore"
"""Pagefind's mark, so that a team's own site that uses it leaves out the same parts."""
_IGNORED = re.compile(rf"<(\w+) [^<>]*{_MARK}")
_INLINE_TAG = re.compile(r"</?(?:span|a|code|em|strong|b|i)\b[^<>]*>")
_TAG = re.compile(r"<[^<>]*>")
_HEADING = re.compile(r'(?s)<h[2-4] id="([^"]*)">(.*?)</h[2-4]>')


class _Indexed(NamedTuple):
    title: str
    description: str
    kind: str
    html: str
    """Only what is searched. The rest is often the larger part, and another process gets this."""
    url: str
    labels: str
    retired_as: str
    path: str = ""
    """The file of a doc, which tells it from its copies."""


def start_indexing(
    site: Site, pages: Iterable[SitePage], places: Mapping[str, str]
) -> Callable[[], dict[str, bytes]]:
    """Index the pages that have a kind. Gives a function that waits for the index's files."""
    entries = {page.path: page.entry for page in site.publication.pages.values()}
    files = {page: path for path, page in site.prose.doc_pages.items()}

    def indexed(page: SitePage) -> _Indexed:
        entry, url = entries.get(page.path), quote(html_path(places[page.path]))
        shown = page.title, page.description, page.kind, _searched(page.html), url
        if entry is None:
            path = files.get(page.path, "")
            return _Indexed(*shown, path, "", redact(path) if page.kind == "doc" else "")
        state = state_of(site.knowledge, entry)
        return _Indexed(*shown, _labels(entry), state if state in RETIRED else "")

    return site.jobs.start(_index_files, [indexed(page) for page in pages if page.kind])


def _index_files(_: Project, knowledge: Knowledge, indexed: list[_Indexed]) -> dict[str, bytes]:
    # A posting is four times the page's number, plus how much the word matters there.
    postings: defaultdict[str, list[int]] = defaultdict(list)
    rows = []
    keys = [f"search:{digest(renderer_stamp(), *page)}" for page in indexed]
    knowledge.cache.expect(keys)
    for number, (key, page) in enumerate(zip(keys, indexed, strict=True)):
        levels, passages = knowledge.cache.memo(key, partial(_read, page))
        for posting, held_words in enumerate(levels, 4 * number):
            for word in held_words.split():
                postings[word].append(posting)
        rows.append(f"[{_json(page.url)},{_json(page.title)},{passages},{_json(page.path)}]")
    count = min(_MOST_WORD_PARTS, 1 + len(indexed) // _PAGES_A_PART)
    word_parts: list[list[str]] = [[] for _ in range(count)]
    for word in sorted(postings):
        # By its first two letters, so that the words that a typed prefix may mean are together.
        part = sum(31**at * ord(letter) for at, letter in enumerate(word[:2])) % count
        word_parts[part].append(word)
    titles = Counter(each.title for each in indexed if each.path)
    copies = ((at, each) for at, each in enumerate(indexed) if each.path and titles[each.title] > 1)
    about = {
        "kinds": [each.kind for each in indexed],
        "titleLengths": [len(each.title) for each in indexed],
        "retired": {at: each.retired_as for at, each in enumerate(indexed) if each.retired_as},
        "oldCopies": {at: 1 for at, each in copies if is_history(each.path)},
        "wordParts": count,
        "pagesAPart": _PAGES_A_PART,
    }
    parts = {"about": _json(about)}
    for at, held in enumerate(word_parts):
        stems = _stems(knowledge.cache, held)
        parts[f"words-{at}"] = _json(list(zip(held, map(postings.get, held), stems, strict=True)))
    for at in range(0, len(rows), _PAGES_A_PART):
        parts[f"pages-{at // _PAGES_A_PART}"] = f"[{','.join(rows[at : at + _PAGES_A_PART])}]"
    return {f"{ASSETS}search/{name}.js": _script(data) for name, data in parts.items()}


def _stems(cache: Cache, held: list[str]) -> list[str]:
    """The stems of one part's words. Stemming is slow, and an edit changes few parts."""
    key = "search-stems:" + digest(" ".join(held))
    return cache.memo(key, lambda: list(map(stem, held)))


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _script(text: str) -> bytes:
    return f"document.currentScript.indexPart = {text};\n".encode()


def _labels(entry: Entry) -> str:
    """An entry's tags, and the paths of its file and its code."""
    paths = (entry.path, *entry.files, *entry.globs, *(anchor.path for anchor in entry.anchors))
    parts = (("Tags", entry.tags), ("Paths", dict.fromkeys(filter(None, paths))))
    return " ".join(f"{name}: {', '.join(values)}." for name, values in parts if values)


def _read(page: _Indexed) -> tuple[list[str], str]:
    """A page's words by how much they matter, and as JSON the id, heading and text of each passage.

    The words are those that are rare in it, frequent, in a description, tag or heading, and in the
    title. All is text, since a rebuild loads it for every page, and that is far quicker so.
    """
    cut = ["", "", *_HEADING.split(page.html)]
    passages = [
        (unescape(cut[at]), _text_of(cut[at + 1]), _text_of(cut[at + 2]))
        for at in range(0, len(cut), 3)
    ]
    labels = redact(page.labels)
    tags, _, paths = labels.removeprefix("Tags: ").partition("Paths: ")
    counts = word_counts(" ".join([paths, *(f"{head} {text}" for _, head, text in passages)]))
    headings = " ".join(head for _, head, _ in passages)
    in_title = set(words(page.title))
    prominent = in_title.union(words(f"{page.description} {tags} {headings}"))
    often = {word for word, count in counts.items() if count > 2} - prominent
    levels = counts.keys() - often - prominent, often, prominent - in_title, in_title
    kept = [(name, head, text[:_LONGEST_TEXT]) for name, head, text in passages if head or text]
    return list(map(" ".join, levels)), _json([*kept, ("", "", labels)])


def _text_of(html: str) -> str:
    html = _INLINE_TAG.sub("", html).replace("</dd>", ";")
    return " ".join(unescape(_TAG.sub(" ", html)).split())


def _searched(html: str) -> str:
    return " ".join(_kept(re.sub(r"(?s)<h1\b.*?</h1>", "", html, count=1)))


def _kept(html: str) -> Iterator[str]:
    """The stretches between the elements that are marked as not to be searched."""
    at = 0
    while (mark := html.find(_MARK, at)) >= 0 and (
        found := _IGNORED.search(html, max(at, html.rfind("<", at, mark)))
    ):
        yield html[at : found.start()]
        at, depth = html.find(">", found.end()) + 1, 1
        for tag in re.compile(rf"<(/?){found[1]}\b[^<>]*>").finditer(html, at):
            depth += -1 if tag[1] else 1
            if not depth:
                at = tag.end()
                break
    yield html[at:]

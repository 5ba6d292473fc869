"""Cuts a file into chunks: pieces that are short enough to rank, to embed and to show whole."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from moorline.core.model import Document
from moorline.core.paths import basename
from moorline.graph.prose.pages import Pages
from moorline.search.passages.plain import is_plain_doc, sections
from moorline.search.passages.tables import headers
from moorline.text.decoding import decode_or_empty
from moorline.text.frontmatter import split_body
from moorline.text.prose.records import Passage
from moorline.text.prose.roles import is_prose
from moorline.text.strings import one_line

LONGEST = 1500
"""A longer passage is cut at an empty line or, where it has none, at the end of a line."""
_LONGEST_LINE = 4000
"""A longer line is cut between sentences or words."""
_STRETCH = r"(?s).{1,500}(?:\Z|[.!?]\s|[。！？])|.{1,500}\s|.{1,500}"
_DATA, _LEFT_OUT = r"(?<![!-~])[!-~]{1000,}", "[…]"
"""What such a line has without a space is an embedded picture or other data."""
_FOLD = r"(?m)^ *<details[^<>]*>\s*<summary[^<>]*>(.*?)</summary>"
_LISTING = r"(?m)^(?:#|[-*] .*\]\().*"
_FEWEST_FOLDS = 3
_ABOUT = r"(?im)^(?:title|topic|description|tags)[ \t]*[:=](.*(?:\n(?:[ \t]|- ).*)*)"


class Chunk(NamedTuple):
    """A passage, or a part of a long one. Its text has no secrets."""

    path: str
    start: int
    end: int
    heading: str
    above: str
    """The page's title and the headings that the passage stands under, one on a line."""
    text: str
    is_history: bool = False
    unsafe_line: int = 0
    """Where its passage gives orders to an agent. To find that for each question is too slow."""
    table_header: str = ""
    """The header of the table in whose middle it starts. It stands above `start` in the file."""

    @property
    def page_name(self) -> str:
        """The words of its path that say what the page is about: the folder and the name."""
        return " ".join(re.sub(r"\.\w+$", "", self.path).split("/")[-2:])

    @property
    def title(self) -> str:
        """Its page's title."""
        return self.above.partition("\n")[0] or self.heading

    @property
    def wording(self) -> str:
        """What a reader sees of it, which leaves out addresses and comments."""
        text = f"{self.table_header}\n{self.text}" if self.table_header else self.text
        return re.sub(r"\]\([^)\s]*\)|\bhttps?://\S+|<!--(?s:.){0,2000}?-->", " ", text)

    @property
    def in_context(self) -> str:
        """Its wording after its headings, so that it can be understood alone."""
        titles = dict.fromkeys(filter(None, (*self.above.split("\n"), self.heading)))
        return f"{': '.join(titles) or self.page_name}\n{self.wording}"


def is_searched(pages: Pages, path: str) -> bool:
    """Whether a file at this path is a doc or can hold entries."""
    place = pages.knowledge.places.of(path)
    is_knowledge = bool(place and place.reader not in ("pin", "doc"))
    return is_knowledge or pages.is_page(path) or is_plain_doc(pages, path)


def chunks_of(pages: Pages, path: str) -> list[Chunk]:
    """The chunks of a doc, or of each entry in a YAML knowledge file."""
    is_doc = is_prose(path) or is_plain_doc(pages, path)
    passages = _of_page(pages, path) if is_doc else _of_entries(pages, path)
    place = pages.knowledge.places.of(path)
    if place and place.reader == "wiki" and basename(path) in ("index.md", "log.md"):
        # Their lists repeat what the pages say, and could not be marked when those go stale.
        passages = (p for p in passages if re.sub(_LISTING, "", p.text).strip())
    return [chunk for passage in passages for chunk in _cut(passage)]


def _of_page(pages: Pages, path: str) -> Iterator[Passage]:
    if is_prose(path):
        passages = list(pages.page(path).passages)
        pages.forget(path)
    else:
        passages = list(sections(path, decode_or_empty(pages.knowledge.snapshot.read(path))))
    head = _front_matter(pages, passages[0]) if passages and not passages[0].heading else ""
    about = tuple(filter(None, (one_line(n).strip("\"'[]>|- ") for n in re.findall(_ABOUT, head))))
    if head:
        first = passages.pop(0)
        if re.search(r"\w", text := first.text[len(head) :]):
            passages.insert(0, first._replace(start=head.count("\n") + 1, text=text))
        elif about and not passages:  # The page has nothing else by which to be found.
            yield first._replace(heading=about[0], text=head)
    for passage in (part for whole in passages for part in _unfolded(whole)):
        # A heading with nothing below it answers nothing, and is in the trail of what follows.
        has_body = re.search(r"\w", passage.text.partition("\n")[2]) or not passage.heading
        if (has_body and re.search(r"\w", passage.text)) or (passage.heading and len(passages) < 2):
            heading = passage.heading or "".join(about[:1])
            yield passage._replace(heading=heading, trail=(*about, *passage.trail))


def _unfolded(passage: Passage) -> Iterator[Passage]:
    """A passage with three or more folded blocks, cut at each. Their summaries are headings."""
    folds = list(re.finditer(_FOLD, passage.text)) if "<summary" in passage.text else []
    if len(folds) < _FEWEST_FOLDS:
        yield passage
        return
    cuts = [0, *(fold.start() for fold in folds), len(passage.text) + 1]
    for fold, (start, end) in zip([None, *folds], pairwise(cuts), strict=True):
        text, first = passage.text[start : max(end - 1, 0)], passage.text.count("\n", 0, start)
        first += passage.start
        part = passage._replace(start=first, end=first + text.count("\n"), text=text)
        title = one_line(re.sub(r"<[^<>]*>", "", fold[1])) if fold else ""
        trail = (*passage.trail, passage.heading)
        yield part._replace(heading=title, trail=trail) if title else part


def _front_matter(pages: Pages, first: Passage) -> str:
    head = split_body(first.text + "\n")[0]
    if head or "---" not in first.text:
        return head
    # A passage ends before a closing rule, so only the file tells whether one follows.
    return split_body(decode_or_empty(pages.knowledge.snapshot.read(first.path)))[0]


def _of_entries(pages: Pages, path: str) -> Iterator[Passage]:
    document = pages.knowledge.document(path) or Document(path)
    lines = decode_or_empty(pages.knowledge.snapshot.read(path)).split("\n")
    entries = {entry.line: entry for entry in document.entries}
    starts = sorted(entries)
    for start, following in zip(starts, [*starts[1:], len(lines) + 1], strict=False):
        # The key that opens the next group of entries, such as `gates:`, is no part of this one.
        text = re.sub(r"\n[\w-]+:\s*\Z", "", "\n".join(lines[start - 1 : following - 1]))
        entry = entries[start]
        yield Passage(path, entry.title or entry.id, start, following - 1, text, (), (entry.kind,))


def _cut(passage: Passage) -> Iterator[Chunk]:
    nature = passage.is_history, _unsafe_line(passage)
    lines = without_secrets(passage.text).split("\n")
    heading = without_secrets(passage.heading)
    above = without_secrets("\n".join(passage.trail))
    tables = headers(lines) if len(passage.text) > LONGEST else [""] * len(lines)
    rows = [(at, stretch) for at, line in enumerate(lines) for stretch in _stretches(line)]
    for first, last in _pieces([stretch for _, stretch in rows]):
        filled = [at for at in range(first, last) if rows[at][1].strip()]
        if filled:
            held = rows[filled[0] : filled[-1] + 1]
            by_line = groupby(held, key=lambda row: row[0])
            text = "\n".join("".join(stretch for _, stretch in line) for _, line in by_line)
            start, end = passage.start + held[0][0], passage.start + held[-1][0]
            yield Chunk(passage.path, start, end, heading, above, text, *nature, tables[held[0][0]])


def _unsafe_line(passage: Passage) -> int:
    from moorline.text.unsafe import unsafe_line

    line = unsafe_line(f"{passage.heading}\n\n{passage.text}")
    return line and passage.start + max(line - 3, 0)


def _stretches(line: str) -> list[str]:
    """A line, or the parts of one that is too long for a chunk."""
    line = re.sub(_DATA, _LEFT_OUT, line) if len(line) > _LONGEST_LINE else line
    return re.findall(_STRETCH, line) if len(line) > _LONGEST_LINE else [line]


def _pieces(lines: list[str]) -> Iterator[tuple[int, int]]:
    """Ranges of lines of about equal size. A code example is kept whole if that is possible."""
    total = sum(len(line) + 1 for line in lines)
    wanted = total / -(-total // LONGEST)
    first, size, is_fenced = 0, 0, False
    for at, line in enumerate(lines):
        is_break = not line.strip() and not is_fenced and size >= 0.8 * wanted
        if total > LONGEST and total - size > LONGEST / 5 and (is_break or size > 1.5 * LONGEST):
            yield first, at
            first, total, size = at, total - size, 0
        is_fenced ^= line.lstrip().startswith(("```", "~~~"))
        size += len(line) + 1
    yield first, len(lines)


def without_secrets(text: str) -> str:
    """Redact before cutting, so that no half of a secret is left. Every line keeps its number."""
    from moorline.text.secrets import find_secrets

    for secret in reversed(find_secrets(text)) if len(text) > 15 else ():
        breaks = "\n" * text.count("\n", secret.start, secret.end)
        text = f"{text[: secret.start]}[REDACTED:{secret.category}]{breaks}{text[secret.end :]}"
    return text

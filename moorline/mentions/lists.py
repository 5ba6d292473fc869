"""The lists of names in a page: items, rows of a table or of help, headings, keys of a sample.

A reference often gives its names without any mark of code, so this goes by the text, and not only
by what a passage mentions.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moorline.text.prose.records import Page, Passage
from moorline.text.prose.shapes import FLAG, folded, is_distinctive
from moorline.text.prose.tables import headers_of
from moorline.text.strings import indentation

_MARK = r"\s*(?:(?P<item>(?:[-*+]|\d+[.)]|\.\. [\w:]+::) +)|(?:#|//|;) ?)?"
_TERM = (
    r"(?:[\s*`\[\"']|<[^<>]*>|:[\w:]+:(?=`))*+"
    r"(?P<term>-\w\b.{0,24}?--[\w-]+|-{0,2}[A-Za-z$][\w$.-]*+)"
    r"(?P<end>[`*\]\"'(]|\??\s*(?:$|[:=<{\[(]|[-–—]+ )|  )?"
)
_A_SELECTION = r"(?i)\b(?:among others|(?:some|a few|most) (?:of the )?(?:common|useful|important))"
_SPAN = r"`++[^`\s][^`\n]*+`++"
_ASIDE = r"\s\([^()]*\)"
_RUN = rf"(?<!`){_SPAN}(?:(?:{_ASIDE})?(?:,?\s(?:and|or)|,| ?/)\s*{_SPAN}){{2,}}"
_LONGEST_LINE = 200


class Entry(NamedTuple):
    """One line of a list. It may give a name in several ways, as `-t, --top, --top-heat` does."""

    line: int
    names: tuple[str, ...]


class Listing(NamedTuple):
    """The entries of one form in one section, or the headings that stand side by side."""

    form: str
    """`heading`, `item`, `row`, `line` (of help, or a term), `key` or `sentence`."""
    titles: tuple[str, ...]
    """The headings that it stands under."""
    entries: tuple[Entry, ...]

    @property
    def keys(self) -> set[str]:
        """The keys of all its names."""
        return {key_of(name) for entry in self.entries for name in entry.names}


def key_of(name: str) -> str:
    """What all spellings of a name share. A flag is never taken for a key of the same words."""
    return "-" * name.startswith("-") + folded(re.sub(r"^--\[?no-", "", name))


def lists_in(page: Page) -> list[Listing]:
    """The lists of a page, without history and those that call themselves a selection."""
    found: dict[tuple[str, tuple[str, ...], int], list[Entry]] = {}
    for passage in page.passages:
        if not passage.is_history and not re.search(_A_SELECTION, passage.text[:300]):
            for form, depth, entry in (*_entries(passage), *_sentences(passage)):
                titles = passage.trail if form == "heading" else (*passage.trail, passage.heading)
                found.setdefault((form, titles, depth), []).append(entry)
    return [Listing(form, titles, tuple(entries)) for (form, titles, _), entries in found.items()]


def _entries(passage: Passage) -> Iterator[tuple[str, int, Entry]]:
    """Each entry with its form, and its indentation or its column."""
    terms: dict[int, list[str]] = {}
    for mention in passage.mentions:
        if mention.is_term and mention.kind in ("name", "key", "flag", "command", "script"):
            terms.setdefault(mention.line, []).append(mention.name)
    lines = passage.text.split("\n")
    rows = headers_of(lines)
    for at in range(len(lines)):
        head = lines[at].partition("(")[0]  # A signature's parameters are no entries.
        known = [name for name in terms.get(passage.start + at, ()) if name in head]
        for nth, (form, depth, text) in enumerate(_openings(passage, lines, at, at in rows)):
            names = (*_names_opening(text[:_LONGEST_LINE]), *(() if nth else known))
            if names:
                # Rows of help are set further in where they have no short flag.
                depth = 0 if form == "line" and names[0][0] == "-" else depth
                yield form, depth, Entry(passage.start + at, names)


def _openings(
    passage: Passage, lines: list[str], at: int, is_row: bool
) -> Iterator[tuple[str, int, str]]:
    """The places in a line at which an entry can start."""
    line = lines[at].replace("\\_", "_")
    if at == 0 and passage.heading:
        yield "heading", passage.heading.partition(" ")[0].count("."), passage.heading
    elif line.lstrip().startswith("|") or is_row:
        cells = line.strip().removeprefix("|").split("|")
        yield from (("row", column, cell.strip()) for column, cell in enumerate(cells))
    elif line.endswith(" \\") or (at and lines[at - 1].endswith(" \\")):
        return  # The flags of one long command line are an example.
    elif mark := re.match(_MARK, line):
        text = line[mark.end() :]
        is_key = re.match(r"\s*[\"']?\w[\w.-]*[\"']?\?? *[:=]", text)
        yield "item" if mark["item"] else "key" if is_key else "line", indentation(line), text


def _names_opening(text: str) -> list[str]:
    found = re.match(_TERM, text)
    if not found:
        return []
    term = found["term"].rstrip(".")
    if term[0] == "-":
        return re.findall(FLAG, re.split(r"\s{2}|: | - ", text.strip())[0]) or [term.split()[-1]]
    is_name = found["end"] is not None or (is_distinctive(term) and text[found.end() :] != ",")
    return [term.rpartition(".")[2], term] if is_name else []


def _sentences(passage: Passage) -> Iterator[tuple[str, int, Entry]]:
    """Names in a row, as in "`gas`, `wood` or `coal`". Each run is a list of its own."""
    for run in re.finditer(_RUN, passage.text):
        line = passage.start + passage.text.count("\n", 0, run.end())
        for span in re.findall(_SPAN, re.sub(_ASIDE, "", run[0])):
            names = (*_names_opening(span), span.strip("` ").rpartition(" ")[2])
            yield "sentence", run.start(), Entry(line, names)

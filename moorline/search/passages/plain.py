"""Docs that are searched as plain text under their headings. No check reads them."""

import re
from collections.abc import Iterator

from moorline.graph.prose.pages import Pages
from moorline.text.prose.records import Passage
from moorline.text.prose.roles import is_history_heading, is_past

_GUIDES = r"install(?:ation)?|contributing|hacking|faq|usage|changes|changelog|news|history"
_PLAIN = (
    r"(?i)\.(?:adoc|asciidoc|qmd|rmd)$"
    rf"|(?:^|/)(?:readme(?:\.txt)?|(?:{_GUIDES})\.txt|(?-i:{_GUIDES.upper()}))$"
    r"|(?:^|/)(?:docs?|documentation)/.*\.txt$"
)
_FOR_A_PROGRAM = (
    r"(?i)(?:requirements|constraints|robots|cmakelists|llms|wordlist|spelling|licen[cs]e)"
    r"[^/]*\.txt$|/(?:requirements|_?static|_?sources|_?build|public|assets|examples?)/.*\.txt$"
)
"""Text files that lie among the docs and are none."""
_FENCE = r"`{3,}|-{4,}$|\.{4,}$"
_UNDERLINE = r"([=~^*-])\1{2,}"


def is_plain_doc(pages: Pages, path: str) -> bool:
    """Whether a file is such a doc."""
    is_plain = re.search(_PLAIN, path) and not re.search(_FOR_A_PROGRAM, path)
    return bool(is_plain) and is_among_pages(pages, path)


def is_among_pages(pages: Pages, path: str) -> bool:
    """Whether a file lies where a Markdown page would be read."""
    return pages.is_page(path + ".md") and not pages.knowledge.config.excludes(path)


def sections(path: str, text: str) -> Iterator[Passage]:
    """A text cut at each heading."""
    lines = text.removesuffix("\n").split("\n")
    headings = [(0, 0, ""), *_headings(path, lines)]
    ends = [*(at for at, _, _ in headings[1:]), len(lines)]
    above: list[tuple[int, str]] = []
    for (start, level, title), end in zip(headings, ends, strict=True):
        above = [each for each in above if 0 < each[0] < level]
        trail = tuple(name for _, name in above)
        is_history = is_past(path) or any(map(is_history_heading, (*trail, title)))
        if written := "\n".join(lines[start:end]).rstrip():
            yield Passage(path, title, start + 1, end, written, (), trail, is_history)
        above.append((level, title))


def _headings(path: str, lines: list[str]) -> Iterator[tuple[int, int, str]]:
    """The index, level and title of each line that is underlined or starts with `=` or `#`."""
    is_asciidoc = path.lower().endswith((".adoc", ".asciidoc"))
    marked = r"(={1,6}) +(\w.*)" if is_asciidoc else r"(#{1,6}) +(\w.*)"
    fence, underlines = "", list[str]()
    for at, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        found = re.match(_FENCE if is_asciidoc else "`{3,}", line)
        if fence or found:
            fence = "" if found and found[0] == fence else fence or (found[0] if found else "")
        elif heading := re.fullmatch(marked, line):
            yield at, len(heading[1]), heading[2].strip()
        elif not is_asciidoc and _is_underlined(line.rstrip(), below.rstrip()):
            # As in reStructuredText, the styles rank in the order of their first use.
            underlines += [below[0]] * (below[0] not in underlines)
            yield at, underlines.index(below[0]) + 1, line.strip()


def _is_underlined(line: str, below: str) -> bool:
    is_title = re.search(r"\w", line) and len(line) <= len(below) + 2
    return bool(is_title and re.fullmatch(_UNDERLINE, below))

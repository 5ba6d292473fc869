"""Finds in a page's text what is no name or path, and so is not among its mentions."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator

from moorline.graph.prose.pages import Pages
from moorline.text.prose.excuses import says_gone
from moorline.text.prose.records import Mention
from moorline.text.source import line_offsets

_HIDDEN = r"(?s)<!--.*?-->|\{/\*.*?\*/\}|```(?:diff|patch)\b.*?```|(?m:^-(?! )[^\n]*)"


def claims_in(
    pages: Pages, page: str, sought: Mention, find: Callable[[str], Iterator[int]]
) -> Iterator[Mention]:
    """`sought`, on each line at which `find` gives an offset in the text of a passage.

    Comments, diffs, and paragraphs that tell of a removal are passed over, with the example or the
    list that such a paragraph introduces.
    """
    for passage in pages.page(page).passages if pages.is_checked(page) else ():
        if sought.name not in passage.text:
            continue
        text = re.sub(_HIDDEN, lambda part: "\n" * part[0].count("\n"), passage.text)
        lines = sorted(set(_lines_of_claims(text, sorted(find(text)))))
        found = tuple(sought._replace(line=passage.start + line) for line in lines)
        yield from pages.claims_of(passage._replace(mentions=found))


def _lines_of_claims(text: str, offsets: list[int]) -> Iterator[int]:
    """The line of each offset, counted from 0, unless its paragraph is excused."""
    start, line, introduction = 0, 0, ""
    for paragraph in text.split("\n\n") if offsets else ():
        end = start + len(paragraph) + 2
        held = offsets[bisect_left(offsets, start) : bisect_left(offsets, end)]
        if held and not (says_gone(paragraph) or says_gone(introduction)):
            starts = line_offsets(paragraph.split("\n"))
            yield from (line + bisect_right(starts, at - start) - 1 for at in held)
        introduction = paragraph if paragraph.rstrip().endswith(":") else introduction
        start, line = end, line + paragraph.count("\n") + 2

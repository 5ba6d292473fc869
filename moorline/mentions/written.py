"""Finds in a page's text what is no name or path, and so is not among its mentions."""

import re
from collections.abc import Callable, Iterator

from moorline.graph.prose.pages import Pages
from moorline.text.prose.excuses import says_gone
from moorline.text.prose.records import Mention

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
        lines = {text.count("\n", 0, at) for at in find(text) if not _is_excused(text, at)}
        found = tuple(sought._replace(line=passage.start + line) for line in sorted(lines))
        yield from pages.claims_of(passage._replace(mentions=found))


def _is_excused(text: str, at: int) -> bool:
    *earlier, opening = text[:at].split("\n\n")
    introduction = next((part for part in reversed(earlier) if part.rstrip().endswith(":")), "")
    return says_gone(opening + text[at:].partition("\n\n")[0]) or says_gone(introduction)

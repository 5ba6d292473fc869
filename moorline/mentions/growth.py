"""A quick guess at whether an edit adds to a set that some page lists. It parses nothing."""

import re
from collections.abc import Iterator
from itertools import combinations, filterfalse, islice

from moorline.graph.prose.pages import Pages
from moorline.mentions.declarations import KEYWORDS, is_declaration, names_in, phrases_for
from moorline.repo.words import words_of
from moorline.text.strings import indentation, one_line

FEWEST_LISTED = 3
"""Two names side by side are no list."""
MOST_LINES = 200
"""Guessing about a larger edit takes longer than the rules do."""
_NEAREST = 4
_OPENS_A_STRING = r"[\"'`](?:-\w, *)?"
"""A short flag may stand before the long one."""


def may_extend_a_list(pages: Pages, old: list[str], new: list[str]) -> bool:
    """Whether a new declaration may have siblings, several of which one page has."""
    removed = set(old).difference(new)
    realigned = set(map(one_line, removed))
    added = {line for line in set(new).difference(old) if one_line(line) not in realigned}
    if len(added) > MOST_LINES:
        return True
    # A line that was only edited brings no name of its own, so it is no new entry.
    replaced = set(words_of(" ".join(removed)))
    for at, line in ((at, line) for at, line in enumerate(new) if line in added):
        is_new = any(word[0].isalpha() and word not in replaced for word in words_of(line))
        if not (is_new and is_declaration(new, at)):
            continue
        if "ommand" in line or "add_parser" in line:
            return True  # Its siblings may have a file each.
        if any(_are_listed(pages, row) for row in _siblings(new, at, added, replaced)):
            return True
    return False


def _siblings(
    lines: list[str], at: int, added: set[str], replaced: set[str]
) -> Iterator[list[set[str]]]:
    """Each row of siblings that a new name may have, and the names that each of them goes by:
    those on its own line, the lines that are built alike, and the strings that start alike."""
    line, own = lines[at], names_in(lines[at])
    yield [{word} for word in words_of(line[:400]) if word in replaced and word not in KEYWORDS]
    if own <= replaced:
        return
    depth, opening = indentation(line), _opening(line)
    above, below = (
        islice((o for o in part if indentation(o) == depth and _opening(o) == opening), _NEAREST)
        for part in (filterfalse(added.__contains__, p) for p in (lines[:at][::-1], lines[at:]))
    )
    yield [names_in(other) - own for other in (*list(above)[::-1], *below)]
    for start in re.findall(rf"{_OPENS_A_STRING}(--|[A-Za-z]+[_-]|[A-Z]+(?=\d))", line):
        kindred = dict.fromkeys(re.findall(rf"{_OPENS_A_STRING}({start}[\w-]+)", "\n".join(lines)))
        yield [{name} for name in islice(kindred, 2 * _NEAREST)]


def _are_listed(pages: Pages, row: list[set[str]]) -> bool:
    """Whether one page has enough siblings that stand together."""
    spelled = map(phrases_for, row if len(row) >= FEWEST_LISTED else ())
    held = [phrases for phrases in spelled if pages.may_hold(phrases)]
    runs = (held[at : at + _NEAREST] for at in range(len(held)))
    return any(
        pages.index.has_together([run[0], *others])
        for run in runs
        for others in combinations(run[1:], FEWEST_LISTED - 1)
    )


def _opening(line: str) -> str:
    """How a line starts, without its words. The entries of one list start alike."""
    shape, end = re.sub(r"[\w-]+\??", "w", line[:200]), len(line) - len(line.lstrip()) + 2
    if re.match(r"\s+[A-Z]\w*(?:[,(]| \{| += iota|$)", line):
        return shape[: end - 1]  # The variants of one enumeration have many shapes.
    # Without this, `LIMIT = 3` would be taken for a sibling of every `def heat():`.
    return shape[:end] + ("=" if shape[end:].lstrip().startswith("=") else "")

"""Quick guesses at whether a change concerns any page. They parse nothing.

They spare the hooks loading the rules, which takes longer than starting Python.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import filterfalse

from moorline.code.sources import is_test
from moorline.core.paths import basename
from moorline.graph.prose.pages import Pages
from moorline.mentions.declarations import (
    KEYWORDS,
    VALUE,
    is_attribute,
    is_comment,
    is_declaration,
    is_import,
    names_around,
    names_in,
    phrases_for,
)
from moorline.mentions.growth import MOST_LINES, may_extend_a_list
from moorline.repo.change import Change
from moorline.repo.snapshot import Snapshot
from moorline.repo.words import content_if_held, words_of
from moorline.store.knowledge import Knowledge
from moorline.text.prose.shapes import is_distinctive

DECLARES_A_LETTER = r"""["'`(]-\w["'`,| ]|\b[sS]hort(?:Flag)? ?[=:(,)]|", *"\w",|[aA]lias\w*: """
DECLARING_STRING = r"""(?m)(?:^[ \t]*|[=:] |\((?=\S+, ))["']([a-z][a-z-]{2,})["']"""
"""An ordinary word as an element, a key, a value or the first of several arguments."""
NAME_OF_A_FILE = (
    r"""["'`/](\.?\w[\w.-]*\.(?:toml|ya?ml|jsonc?|ini|cfg|conf|[cm]?[jt]s)"""
    r"""|\.[\w-]+(?:rc|ignore))["'`]"""
)
_MOST_VALUES = 8


def may_concern_pages(knowledge: Knowledge, base: Snapshot, paths: Iterable[str]) -> bool:
    """Whether a page may mention what these files lost, revalued, or added a sibling to.

    Only the edit hook asks this. What it passes over is first heard at stop, so it errs on the
    side of yes, and the tests of every rule ask it too.
    """
    pages = Pages(knowledge)
    for path in paths:
        if pages.is_page(path) or not (base.blob(path) and knowledge.snapshot.blob(path)):
            return True
        old, new = _lines(base, path), _lines(knowledge.snapshot, path)
        if pages.may_hold(phrases_for(_given_up(old, new))):
            return True
        if is_test(path) and not pages.may_hold([basename(path)]):
            continue
        if may_extend_a_list(pages, old, new) or _alters(pages, old, new):
            return True
    return False


def _given_up(old: list[str], new: list[str]) -> set[str]:
    """The names that can only be code, and the declaring strings, that a file no longer has."""
    removed, text = "\n".join(set(old).difference(new)), "\n".join(new)
    names = {*words_of(removed), *re.findall(r"[\w-]+", removed)}
    unusual = {name for name in names if is_distinctive(name) or name[0] == "-" or name.isupper()}
    unusual.update(re.findall(DECLARING_STRING, removed))
    unusual.update(name for name in re.findall(NAME_OF_A_FILE, removed) if name not in text)
    return unusual and unusual.difference(words_of(text), re.findall(r"[\w-]+", text))


def _alters(pages: Pages, old: list[str], new: list[str]) -> bool:
    """Whether a page has a name of a declaration that lost a word, or of a value that changed."""
    removed, added = Counter(old) - Counter(new), Counter(new) - Counter(old)
    if len(removed) > MOST_LINES or _is_reordered(old, new, {*removed, *added}):
        return True
    shifted = set(map(str.strip, added))  # Such a line may now belong to another owner.
    removed, added = (Counter(filterfalse(is_comment, s.elements())) for s in (removed, added))
    if any(re.search(DECLARES_A_LETTER, line) for line in removed):
        return True  # A short flag is no word.
    texts = ["\n".join(side.elements()) for side in (removed, added)]
    had, has = (re.findall(r"\w+", text) for text in texts)
    was, now = (re.findall(VALUE, text) for text in texts)
    lost, values, is_revalued = _lost(had, has), _lost(was, now), was != now
    named, revalued = set[str](), set[str]()
    for at, line in ((at, line) for at, line in enumerate(old) if line in removed):
        words = lost.intersection(words_of(line))
        if is_import(line):
            named |= words
        elif (words or is_revalued or line.strip() in shifted) and is_declaration(old, at):
            named |= words | names_in(line)
            (named if is_attribute(line) else revalued).update(names_around(old, at))
        elif not values.isdisjoint(re.findall(VALUE, line)):
            revalued |= names_around(old, at)
    named |= set(filter(is_distinctive, revalued))
    # A page that gives the value of an ordinary word has that value, or calls it a default.
    signs = ("default", "defaults", *sorted(values)[:_MOST_VALUES])
    stated = (f"{word} {sign}" for word in revalued if word.isalpha() for sign in signs)
    return pages.may_hold({*phrases_for(named - KEYWORDS), *stated})


def _is_reordered(old: list[str], new: list[str], edited: set[str]) -> bool:
    """Whether a line moved, maybe to another owner."""
    was, now = ([line for line in side if line and line not in edited] for side in (old, new))
    return was != now


def _lost(had: list[str], has: list[str]) -> set[str]:
    return set(Counter(had) - Counter(has))


def only_adds_lines(change: Change, pages: Pages) -> bool:
    """Whether a change takes no line away and adds to no list, so that no rule can apply."""
    for path in change.paths:
        old, new = (_lines(side, path) for side in (change.base, change.head))
        remaining = iter(new)
        if not change.head.blob(path) or not all(line in remaining for line in old if line):
            return False
        if not pages.is_page(path) and may_extend_a_list(pages, old, new):
            return False
    return True


def _lines(snapshot: Snapshot, path: str) -> list[str]:
    return content_if_held(snapshot, path).decode(errors="replace").expandtabs().split("\n")

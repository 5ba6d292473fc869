"""Quick guesses at whether a change concerns any page. They parse nothing.

They spare the hooks loading the rules, which takes longer than starting Python.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from moorline.graph.prose.pages import Pages
from moorline.repo.change import Change
from moorline.repo.snapshot import Snapshot
from moorline.repo.words import content_if_held, words_of
from moorline.store.knowledge import Knowledge
from moorline.text.prose.shapes import is_distinctive, setting_name, with_derived
from moorline.text.strings import indentation

FEWEST_LISTED = 3
"""Two names side by side are no list."""
DECLARES_A_LETTER = r"""["'`(]-\w["'`,| ]|\b[sS]hort(?:Flag)? ?[=:(,)]|", *"\w",|[aA]lias\w*: """
_SAMPLED_PAGES = 12
_VALUE = (
    r"\b\d[\w.]*|\"[^\"\n]*\"|'[^'\n]*'|\b(?:[Tt]rue|[Ff]alse|None|null)\b"
    r"|[.:=] *[A-Z]\w+|(?m:: [a-z]\w*$)"
)
_QUOTED_NAME = r"[\"']-*([\w.-]+)[\"']"
_COMMENT = r"\s*(?:#(?![\w\[])|//|/?\*)"
_LOGIC = rf"{_COMMENT}|\s*(?:return|if|elif|else|for|while|raise|throw|assert|print)\b"
_OPENS_A_BODY = r"\s*(?!(?:\w+ )*class )(?:.*\).*[:{]|.*=> ?[({]?)\s*$"
_KEYWORDS = frozenset(
    "def fn func function class struct const let var pub export async self this int str string "
    "bool None true false True False".split()
)
_MOST_LINES = 200


def may_concern_pages(knowledge: Knowledge, base: Snapshot, paths: Iterable[str]) -> bool:
    """Whether a page may mention what these files lost, revalued, or added a sibling to.

    Only the edit hook asks this. It must say yes to whatever stop, the commit and CI would report,
    so the tests of every rule ask it too.
    """
    pages = Pages(knowledge)
    for path in paths:
        if pages.is_page(path) or not (base.blob(path) and knowledge.snapshot.blob(path)):
            return True
        old, new = _lines(base, path), _lines(knowledge.snapshot, path)
        if may_extend_a_list(pages, old, new) or _may_take_away(pages, old, new):
            return True
    return False


def _may_take_away(pages: Pages, old: list[str], new: list[str]) -> bool:
    """Any word of a declaration that changed may matter, however a page writes it. A statement
    matters only if it lost a word or a value, and a page has that word or the value's name as code.
    """
    removed, added = Counter(old) - Counter(new), Counter(new) - Counter(old)
    if len(removed) > _MOST_LINES or _is_reordered(old, new, {*removed, *added}):
        return True
    if any(re.search(DECLARES_A_LETTER, line) for line in removed):
        return True  # A short flag is no word.
    declared = _lost(_QUOTED_NAME, removed, added)
    used, values = _lost(r"\w+", removed, added), _lost(_VALUE, removed, added)
    for at, line in ((at, line) for at, line in enumerate(old) if line in removed):
        if re.match(r"(?:import|from|use) ", line):
            declared |= used.intersection(words_of(line))
        elif _is_a_declaration(old, at):
            declared |= _names_around(old, at)
        elif not values.isdisjoint(re.findall(_VALUE, line)):
            used |= _names_around(old, at)
    if pages.may_hold(_spellings(declared - _KEYWORDS)):
        return True
    names = {word for word in used - declared - _KEYWORDS if word[2:] and not word[0].isdigit()}
    unusual = set(filter(is_distinctive, names))
    return pages.may_hold(_spellings(unusual)) or any(_is_cited(pages, n) for n in names - unusual)


def _is_reordered(old: list[str], new: list[str], edited: set[str]) -> bool:
    """Whether a line moved, maybe to another owner."""
    was, now = ([line for line in side if line and line not in edited] for side in (old, new))
    return was != now


def _lost(pattern: str, removed: Counter[str], added: Counter[str]) -> set[str]:
    had, has = (Counter(re.findall(pattern, "\n".join(s.elements()))) for s in (removed, added))
    return set(had - has)


def _is_a_declaration(lines: list[str], at: int) -> bool:
    """Whether a line is code, and stands in no function's body, as far as indentation tells."""
    if not lines[at].strip() or re.match(_COMMENT, lines[at]):
        return False
    depth = indentation(lines[at])
    while depth and (at := at - 1) >= 0:
        if lines[at].strip() and indentation(lines[at]) < depth:
            if re.match(_OPENS_A_BODY, lines[at]):
                return False
            depth = indentation(lines[at])
    return True


def _names_around(lines: list[str], at: int) -> set[str]:
    """The words of a line, and of the lines that may name what it describes or sets."""
    line = lines[at]
    is_alone = re.match(rf"\s*(?:return )?(?:{_VALUE})", line)
    above = 4 if is_alone or "default" in line.lower() else 0
    below = 6 if re.search(r"default_value|^\s*(?:#\[|@)", line) else 0
    names = set[str]()
    for text in lines[max(0, at - above) : at + 1 + below]:
        if not re.match(_COMMENT, text):
            words = words_of(text)
            names.update(filter(is_distinctive, words) if re.match(_LOGIC, text) else words)
    return names


def _spellings(names: set[str]) -> set[str]:
    """Some names, and the settings that a page may call after them."""
    settings = (setting_name(name).title() for name in names if is_distinctive(name))
    return with_derived(names | {setting.replace(" ", "") for setting in settings})


def may_extend_a_list(pages: Pages, old: list[str], new: list[str]) -> bool:
    """Whether a new line is built like several old ones, whose names some page has."""
    added = set(new).difference(old)
    if any("ommand" in line or "add_parser" in line for line in added):
        return True  # Its siblings may have a file each.
    # A line that was only edited brings no name of its own, so it is no new entry.
    replaced = set(words_of(" ".join(set(old).difference(new))))
    entries = [
        line
        for line in added
        if not re.match(_LOGIC, line)
        and any(word not in replaced and not word[0].isdigit() for word in words_of(line))
    ]
    openings = set(map(_opening, entries))
    if not openings:
        return False
    alike: dict[str, set[str]] = {}
    depths = set(map(indentation, openings))
    for line in (line for line in old if line and indentation(line) in depths):
        if (opening := _opening(line)) in openings and not re.match(_LOGIC, line):
            alike.setdefault(opening, set()).update(words_of(line))
    fresh = set(words_of(" ".join(entries)))  # A formatter may have aligned the old ones anew.
    for words in alike.values():
        names = {word for word in words - fresh if not word[0].isdigit()}
        cited = (name for name in names if _is_cited(pages, name))
        if len(names) >= FEWEST_LISTED and len(list(islice(cited, 2))) == 2:
            return True
    return False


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
    return content_if_held(snapshot, path).decode(errors="replace").split("\n")


def _opening(line: str) -> str:
    """How a line starts, without its words. The entries of one list start alike."""
    shape, end = re.sub(r"[\w-]+\??", "w", line[:200]), len(line) - len(line.lstrip()) + 2
    if re.match(r"\s+[A-Z]\w*(?:[,(]| \{| += iota|$)", line):
        return shape[: end - 1]  # The variants of one enumeration have many shapes.
    # Without this, `LIMIT = 3` would be taken for a sibling of every `def heat():`.
    return shape[:end] + ("=" if shape[end:].lstrip().startswith("=") else "")


def _is_cited(pages: Pages, word: str) -> bool:
    """Whether a page has a word. An ordinary one must be code in one of the first few."""
    if is_distinctive(word):
        return pages.may_hold(with_derived([word]))
    as_code = rf"(?i)(?:`|--|\w\.|\bmake |\brun |\bjust |# |\| ){word}\b|\b{word}[`(=:]".encode()
    sampled = islice(pages.holding([word]), _SAMPLED_PAGES)
    return any(re.search(as_code, pages.knowledge.snapshot.read(page) or b"") for page in sampled)

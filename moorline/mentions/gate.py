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
_WITH_OPTIONAL_PARTS = ("pyproject.toml", "Cargo.toml", "package.json")
"""A page gives their extras, features and exports in forms that `_is_cited` does not know."""
_SAMPLED_PAGES = 12
_VALUE = (
    r"\b\d[\w.]*|\"[^\"\n]*\"|'[^'\n]*'|\b(?:[Tt]rue|[Ff]alse|None|null)\b"
    r"|[.:=] *[A-Z]\w+|(?m:: [a-z]\w*$)"
)
_LOGIC = r"\s*(?:#|//|\*|(?:return|if|elif|else|for|while|raise|throw|assert|print)\b)"


def may_concern_pages(knowledge: Knowledge, base: Snapshot, paths: Iterable[str]) -> bool:
    """Whether a page may mention a word that these files lost, revalued, or added a sibling to.

    Only the edit hook asks this. Stop, the commit and CI also see what it passes over.
    """
    pages, words = Pages(knowledge), set[str]()
    for path in paths:
        if pages.is_page(path):
            return True
        old, new = _lines(base, path), _lines(knowledge.snapshot, path)
        if may_extend_a_list(pages, old, new):
            return True
        if _may_lose_a_letter(old, new):
            return True
        at_stake = _words_at_stake(old, new)
        if path.endswith(_WITH_OPTIONAL_PARTS) and pages.may_hold(at_stake):
            return True
        words |= at_stake
    words = {word for word in words if len(word) > 2 and not word[0].isdigit()}
    unusual = set(filter(is_distinctive, words))
    if unusual and pages.may_hold(with_derived(unusual)):
        return True
    return any(_is_cited(pages, word) for word in words - unusual)


def _may_lose_a_letter(old: list[str], new: list[str]) -> bool:
    """Whether a line that went may have declared a short flag, which is no word."""
    return any(re.search(DECLARES_A_LETTER, line) for line in set(old).difference(new))


def _words_at_stake(old: list[str], new: list[str]) -> set[str]:
    before, after = Counter(old), Counter(new)
    removed, added = before - after, after - before
    words = set(Counter(words_of(" ".join(removed))) - Counter(words_of(" ".join(added))))
    had, has = (
        Counter(re.findall(_VALUE, "\n".join(side.elements()))) for side in (removed, added)
    )
    lost, named = set(had - has), set[str]()
    for at, line in enumerate(old) if lost else ():
        if line in removed and not lost.isdisjoint(re.findall(_VALUE, line)):
            is_alone = re.match(rf"\s*(?:return )?(?:{_VALUE})", line)
            reach = 4 if is_alone or "default" in line.lower() else 0  # The name may stand above.
            below = 6 if re.search("default_value|serde", line) else 0  # In Rust, it stands below.
            around = old[max(0, at - reach) : at + 1 + below]
            named.update(words_of(" ".join(text for text in around if not re.match(_LOGIC, text))))
    settings = [setting_name(word).title() for word in named if is_distinctive(word)]
    return words | named | {setting.replace(" ", "") for setting in settings}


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

"""Choices that a change took away: `slow`, once a setting may only be "fast" or "safe".

Such a string is an ordinary word, and nothing defines it. What shows that a page means it is the
company that it keeps: the page gives it beside the strings that stood next to it in the code.
"""

import re
from collections.abc import Iterator

from moorline.graph.prose.pages import Pages
from moorline.mentions.edits import Edits, is_source
from moorline.mentions.records import Gone
from moorline.mentions.survival import is_helper
from moorline.text.prose.records import Mention, Passage

_STRING = r"[\"']([a-z][a-z0-9]{2,})[\"']"
_STILL_TAKEN = r"(?:\.get\(|\.pop\(|\w\[)[\"']{0}[\"']|case [\"']{0}[\"']:\s*default:"
"""A key may be passed on with the others, and a case may fall through to the default."""
_NEARBY_LINES = 12
_FEWEST_OTHERS = 2
_SAME_SENTENCE = 1
"""In lines."""


def lost_choices(edits: Edits, pages: Pages, path: str) -> Iterator[Gone]:
    """The mentions of a word that a file had as one of several strings, and that no code has."""
    removed = re.findall(_STRING, edits.differing_text(path)[0]) if is_source(path) else ()
    if not removed or is_helper(edits.after, path):
        return
    for word in sorted(set(removed) - set(re.findall(_STRING, edits.after.text(path)))):
        holders = [page for page in pages.holding([word]) if pages.is_checked(page)]
        if not holders or not _is_gone(edits, path, word):
            continue
        others = _strings_beside(edits, path, word) & edits.after.names(path).quoted
        for page in holders:
            for passage, mention in pages.claims(page):
                if mention.name == word and _is_listed_with(others, passage, mention):
                    doubt = "" if mention.is_term else "its sentence may list something else"
                    yield Gone(page, mention, f"the choice `{word}`", path, None, 1, doubt)


def _is_gone(edits: Edits, path: str, word: str) -> bool:
    """An enumeration or a constant may now give it, under any style of its name."""
    before, code = edits.before, edits.after
    added = edits.differing_text(path)[1]
    if word in added.lower() or re.search(_STILL_TAKEN.format(word), before.text(path)):
        return False
    if word not in before.names(path).quoted or before.is_dependency(word) or code.has_module(word):
        return False
    styles = word, word.capitalize(), word.upper()
    return not any(any(code.using(style, aside)) for style in styles for aside in (False, True))


def _strings_beside(edits: Edits, path: str, word: str) -> set[str]:
    lines = [re.findall(_STRING, line) for line in edits.before.text(path).split("\n")]
    places = (at for at, strings in enumerate(lines) if word in strings)
    near = (lines[max(0, at - _NEARBY_LINES) : at + _NEARBY_LINES + 1] for at in places)
    return {string for group in near for strings in group for string in strings}


def _is_listed_with(others: set[str], passage: Passage, mention: Mention) -> bool:
    """Whether a word is cited with other choices, as entries of a list or in one sentence."""
    cited = [m for m in passage.mentions if (m.kind, m.form, m.owner) == ("name", "span", "")]
    company = {
        other.name
        for other in cited
        if (other.is_term and mention.is_term) or abs(other.line - mention.line) <= _SAME_SENTENCE
    }
    return mention in cited and len(company & others) >= _FEWEST_OTHERS

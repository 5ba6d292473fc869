"""Choices that a change took away: `slow`, once a setting may only be "fast" or "safe".

Such a string is an ordinary word, and nothing defines it. What shows that a page means it is the
company that it keeps: the page gives it beside the strings that stood next to it in the code, or
as the value of a setting that the same file names.
"""

import re
from collections.abc import Iterator
from functools import partial

from moorline.graph.prose.codebase import Codebase
from moorline.graph.prose.pages import Pages
from moorline.mentions.ambient import is_ambient
from moorline.mentions.derived import spellings
from moorline.mentions.edits import Edits, is_source
from moorline.mentions.records import Gone
from moorline.mentions.survival import is_helper
from moorline.mentions.written import claims_in
from moorline.text.markdown import blank_code
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import folded

_STRING = r"[\"']([a-z][a-z0-9]{2,})[\"']"
_NEIGHBOUR = r"[\"']([a-z][\w-]{2,})[\"']"
_STILL_TAKEN = r"(?:\.get\(|\.pop\(|\w\[)[\"']{0}[\"']|case [\"']{0}[\"']:\s*default:"
"""A key may be passed on with the others, and a case may fall through to the default."""
_IN_LOWER_CASE = (
    r"(?:ValueEnum|(?:rename|serialize)_all *= *\"(?:lower|snake|kebab|camel))[^{{;]*\benum {0}\b"
)
"""An enumeration of Rust whose variants clap, serde or strum read in lower case."""
_AS_A_VALUE = r"(?m)(?:--([\w-]+)[ =]|^[ \t]*[\"']?([\w-]+)[\"']? *[:=] *)[\"']?{0}(?![^\s\"'`,])"
_AS_A_CHOICE = (
    r"(?m)(?:\bcase (?:'\S+', )*|== |\| )'{0}'|'{0}' *(?:=>|\|)|^ *{1},"
    r"|[\[{{](?:\s*'[\w-]+',)*\s*'{0}'(?:,\s*'[\w-]+')*,?\s*[\]}}]"
)
"""A case, a comparison, a part of a union, a variant or an element. A default is none of these."""
_QUOTED_ROW = r"(?:[\"'][\w-]+[\"'],? (?:or |and )?){2,}[\"'][\w-]+[\"']"
_MAY_BE_OTHERS = "its sentence may list something else"
_NEARBY_LINES = 12
_FEWEST_OTHERS = 2
_SAME_SENTENCE = 1
"""In lines."""


def lost_choices(edits: Edits, pages: Pages, path: str) -> Iterator[Gone]:
    """The mentions of a word that a file had as one of several choices, and that no code has."""
    if not is_source(path) or is_helper(edits.after, path):
        return
    variants = dict(_lost_variants(edits, path))
    for word in sorted({*_dropped_words(edits, path), *variants}):
        holders = [page for page in pages.holding([word]) if pages.is_checked(page)]
        if not holders or not _is_gone(edits, path, word):
            continue
        others = variants.get(word) or _strings_beside(edits, path, word)
        settings = _named_above(edits, path, word)
        for page in holders if len(others) >= _FEWEST_OTHERS else ():
            gone = partial(Gone, page, what=f"the choice `{word}`", source=path)
            for passage, mention in pages.claims(page):
                if mention.name == word and _is_listed_with(others, passage, mention):
                    doubt = "" if mention.is_term else _MAY_BE_OTHERS
                    yield gone(mention, doubt=doubt)
            yield from map(gone, _given_as_a_value(edits.after, pages, page, word, settings))
            rows = claims_in(
                pages, page, Mention("name", word, 0), partial(_in_a_row, word, others)
            )
            yield from (gone(mention, doubt=_MAY_BE_OTHERS) for mention in rows)


def _in_a_row(word: str, others: set[str], text: str) -> Iterator[int]:
    """A sentence such as "Options: 'gas', 'wood', 'coal'", which has no backticks."""
    for row in re.finditer(_QUOTED_ROW, blank_code(text)):
        listed = set(re.findall(_NEIGHBOUR, row[0]))
        if word in listed and len(listed & others) >= _FEWEST_OTHERS:
            yield row.start() + row[0].index(word)


def _dropped_words(edits: Edits, path: str) -> set[str]:
    removed = set(re.findall(_STRING, edits.differing_text(path)[0]))
    lost = removed and removed.difference(re.findall(_STRING, edits.after.text(path)))
    return lost and lost & edits.before.names(path).quoted


def _lost_variants(edits: Edits, path: str) -> Iterator[tuple[str, set[str]]]:
    """Each variant of one word that Rust code lost, as a user wrote it, with those that stay."""
    for _, lost in edits.lost_from(path) if path.endswith(".rs") else ():
        is_variant = lost.kind == "member" and re.fullmatch(r"[A-Z][a-z0-9]{2,}", lost.name)
        declared = _IN_LOWER_CASE.format(re.escape(lost.owner))
        if is_variant and re.search(declared, edits.before.text(path)):
            kept = (s.name for s in edits.after.names(path).symbols if s.owner == lost.owner)
            yield lost.name.lower(), {style for name in kept for style in spellings(name)}


def _is_gone(edits: Edits, path: str, word: str) -> bool:
    """An enumeration or a constant may now give it, under any style of its name."""
    before, code = edits.before, edits.after
    added = edits.differing_text(path)[1]
    if word in added.lower() or re.search(_STILL_TAKEN.format(word), before.text(path)):
        return False
    if before.is_dependency(word) or code.has_module(word):
        return False
    styles = word, word.capitalize(), word.upper()
    return not any(any(code.using(style, aside)) for style in styles for aside in (False, True))


def _strings_beside(edits: Edits, path: str, word: str) -> set[str]:
    """The strings that stood near a word, and that its file still has."""
    lines = [re.findall(_NEIGHBOUR, line) for line in edits.before.text(path).split("\n")]
    places = (at for at, strings in enumerate(lines) if word in strings)
    near = (lines[max(0, at - _NEARBY_LINES) : at + _NEARBY_LINES + 1] for at in places)
    had = {string for group in near for strings in group for string in strings}
    return had & edits.after.names(path).quoted


def _is_listed_with(others: set[str], passage: Passage, mention: Mention) -> bool:
    """Whether a word is cited with other choices, as entries of a list or in one sentence."""
    cited = [
        m
        for m in passage.mentions
        if m.kind in ("name", "key") and (m.form, m.owner) == ("span", "")
    ]
    company = {
        other.name
        for other in cited
        if (other.is_term and mention.is_term) or abs(other.line - mention.line) <= _SAME_SENTENCE
    }
    return mention in cited and len(company & others) >= _FEWEST_OTHERS


def _given_as_a_value(
    code: Codebase, pages: Pages, page: str, word: str, settings: set[str]
) -> Iterator[Mention]:
    """The places that give a word to a key or a flag that it was a choice for."""

    def find(text: str) -> Iterator[int]:
        for found in re.finditer(_AS_A_VALUE.format(word), text):
            setting = found[1] or found[2]
            if folded(setting) in settings and not is_ambient(code, setting):
                yield found.end()

    # A key in an example of code is mostly the example's own.
    named = (m for _, m in pages.claims(page) if folded(m.name) in settings)
    lines = {m.line for m in named if m.kind == "key" or m.name.isupper() or _is_our_flag(code, m)}
    given = claims_in(pages, page, Mention("name", word, 0, "string"), find)
    return (mention for mention in given if mention.line in lines)


def _is_our_flag(code: Codebase, mention: Mention) -> bool:
    program = code.as_run(mention.owner)[0]
    return mention.kind == "flag" and (not program or code.is_own_program(program))


def _named_above(edits: Edits, path: str, word: str) -> set[str]:
    """The names just above a choice. Its type, its function or its flag is among them."""
    text = edits.before.text(path).replace('"', "'")
    places = re.finditer(_AS_A_CHOICE.format(word, word.capitalize()), text)
    lines = (line for at in places for line in text[: at.end()].split("\n")[-_NEARBY_LINES:])
    return {folded(name) for line in lines for name in re.findall(r"[\w-]+", line)}

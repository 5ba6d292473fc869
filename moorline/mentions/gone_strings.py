"""Subcommands and flags that no known library declared, and that the code knew by a string.

The page shows whose the word is, by giving it to the project's program. The code shows that it is
gone, by no longer quoting it anywhere.
"""

import re
from collections.abc import Iterator

from moorline.graph.prose.codebase import Codebase, is_aside
from moorline.graph.prose.pages import Pages
from moorline.mentions.derived import spellings
from moorline.mentions.edits import Edits, is_source
from moorline.mentions.gate import DECLARING_STRING
from moorline.mentions.records import Gone
from moorline.text.prose.records import Mention
from moorline.text.prose.shapes import folded

_CASE = r"(?m)^[ \t]*(?:case [\"'].*:|\"[^=\n]*=>)"
_WORD = r"[\"']([a-z][a-z-]+)[\"']"
_BUILT_IN = ("help", "version", "completion")
_NOUNS = {"command": "subcommand", "flag": "flag"}


def lost_strings(edits: Edits, pages: Pages, path: str) -> Iterator[Gone]:
    """The places that give the program a word which one file was the last to quote."""
    removed = edits.differing_text(path)[0] if is_source(path) else ""
    cases = {word for case in re.findall(_CASE, removed) for word in re.findall(_WORD, case)}
    words = cases.union(re.findall(DECLARING_STRING, removed)).difference(_BUILT_IN)
    for word in sorted(words and words.difference(re.findall(_WORD, edits.after.text(path)))):
        given = [
            (page, mention)
            for page in pages.holding([word])
            for _, mention in pages.claims(page)
            if _gives_it_to_the_program(edits.after, mention, word)
        ]
        if not given or _lives_on(edits, word):
            continue
        is_sole = _was_all_there_was(edits, path, word)
        for page, mention in given:
            # Beside a `switch`, a function of a subcommand's name only does its work.
            is_a_case = mention.kind == "command" and word in cases
            if is_a_case or (is_sole and _has_a_sibling(edits, pages, path, page, mention)):
                what = f"the {_NOUNS[mention.kind]} `{mention.name}`"
                yield Gone(page, mention, what, path, None, 2)


def _gives_it_to_the_program(code: Codebase, mention: Mention, word: str) -> bool:
    if mention[:2] not in (("command", word), ("flag", "--" + word)) or not mention.owner:
        return False
    # After a subcommand, a word is as likely to be an argument.
    program = code.as_run(mention.owner)[0] if mention.kind == "flag" else mention.owner
    return code.is_own_program(program)


def _lives_on(edits: Edits, word: str) -> bool:
    """A library may now make it of a function, a type or a file."""
    code = edits.after
    is_quoted = any(code.holding([word], rf"[\"'`]{word}[\"'` ]"))
    is_made = any(folded(word) in folded(new.name) for _, new in edits.gained)
    added = (edits.differing_text(other)[1] for other in edits.paths if not is_aside(other))
    is_written = any(re.search(rf"(?<![\w-]){word}[\"':,]", text) for text in added)
    return is_quoted or is_made or is_written or code.has_module(word)


def _was_all_there_was(edits: Edits, path: str, word: str) -> bool:
    """Whether the string was code, and nothing else can have made the word work, or does now."""
    lost = (each.symbol for other in edits.paths for each in edits.lost_from(other))
    is_declared = any(s.kind in _NOUNS and folded(s.name) == folded(word) for s in lost)
    if is_declared or word not in edits.before.names(path).quoted:
        return False
    if edits.new_dependencies or edits.empties_the_product:
        return False
    code, styles = edits.after, spellings(word)
    anywhere = rf"(?i)(?<![a-z]){word.replace('-', '[-_]?')}(?![a-z])"  # As in `do_dump`.
    paths = code.holding([*styles, f"do_{word}", f"cmd_{word}"], anywhere)
    is_used = any(re.search(anywhere, " ".join(code.names(each).words)) for each in paths)
    return not (is_used or any(code.holding([word], rf"[\"'](?:--)?{word}[\"']", aside=True)))


def _has_a_sibling(edits: Edits, pages: Pages, path: str, page: str, mention: Mention) -> bool:
    """Whether the file declares another word alike, which the page also gives to the program."""
    declared = set(re.findall(DECLARING_STRING, edits.after.text(path)))
    return any(
        _gives_it_to_the_program(edits.after, other, word)
        for _, other in pages.claims(page)
        if other.kind == mention.kind and (word := other.name.lstrip("-")) in declared
    )

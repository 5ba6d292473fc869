"""Short flags that a change took away. A page that has `kiln -p 80` is wrong without `-p`.

A letter is no word, so no index finds it. The pages that name the program or the long flag are
searched for it.
"""

import re
from collections.abc import Iterator
from itertools import filterfalse

from moorline.code.names.records import Symbol
from moorline.graph.prose.pages import Pages
from moorline.mentions.declarations import is_comment
from moorline.mentions.edits import Edits, is_source
from moorline.mentions.gate import DECLARES_A_LETTER
from moorline.mentions.records import Gone, Successor
from moorline.mentions.survival import Loss
from moorline.text.prose.records import Mention, Passage

_OF_FILES_WITH_FLAGS = ("flag", "flags", "option", "short", "add_argument", "argv", "args")
_IMPLIED = r"""\bshort\b(?! *[=:(] *["'])"""
"""clap and others can take the letter from the long flag."""


def lost_letters(edits: Edits, pages: Pages, path: str) -> Iterator[Gone]:
    """The places that give the program a short flag which one file no longer declares."""
    if not (is_source(path) and re.search(DECLARES_A_LETTER, edits.differing_text(path)[0])):
        return
    letters = (lost for lost in edits.lost_from(path) if lost.symbol.kind == "letter")
    for loss in (Loss(edits, lost, edits.after) for lost in letters):
        if loss.is_in_a_helper or edits.is_vendored(path) or _stays_in_the_change(loss):
            continue
        letter = loss.symbol
        places = [
            (page, mention)
            for page in pages.holding([letter.value, *loss.now.package.programs])
            for passage, mention in pages.claims(page)
            if mention.name == letter.name and _is_meant(loss, passage, mention)
        ]
        if places and not _is_declared_anywhere(loss):  # Last, since it searches most of the code.
            what = f"the flag `{letter.name}`, short for `{letter.value}`,"
            yield from (Gone(*place, what, path, _successor(loss), 2) for place in places)


def _quoted(letter: str) -> str:
    return rf"""["'`]-?{letter}["'`,| :]|[\s(]-{letter}\b"""


def _stays_in_the_change(loss: Loss) -> bool:
    """Whether its file, or a line that the change adds, may still take a letter."""
    letter, code, edits = loss.symbol.name[1], loss.now, loss.edits
    if letter == "h" or loss.symbol.value == "--version":
        return True  # Most parsers add these by themselves.
    lines = filterfalse(is_comment, code.text(loss.path).split("\n"))
    if re.search(_quoted(letter), "\n".join(lines)):
        return True
    for changed in filter(is_source, edits.paths):
        old = set(edits.before.text(changed).split("\n"))
        new = (line for line in code.text(changed).split("\n") if line not in old)
        if any(re.search(f"{_quoted(letter)}|{_IMPLIED}", line) for line in new):
            return True
    return False


def _is_declared_anywhere(loss: Loss) -> bool:
    """Whether some code may still take a letter, for any subcommand and with any parser."""
    letter, code = loss.symbol.name[1], loss.now
    holders = {loss.path, *code.holding(_OF_FILES_WITH_FLAGS, f"{_quoted(letter)}|{_IMPLIED}")}
    declared = rf"""(?i:argument|option|short|case)\W+-?{letter}["']"""
    return any(
        re.search(declared, code.text(path))
        or any(symbol.name == loss.symbol.name for symbol in _letters(loss, path))
        for path in holders
    )


def _letters(loss: Loss, path: str) -> Iterator[Symbol]:
    return (symbol for symbol in loss.now.names(path).symbols if symbol.kind == "letter")


def _successor(loss: Loss) -> Successor | None:
    """The letter that the same long flag has now."""
    flag = loss.symbol.owner, loss.symbol.value
    heirs = (s.name for s in _letters(loss, loss.path) if (s.owner, s.value) == flag)
    return next(map(Successor, heirs), None)


def _is_meant(loss: Loss, passage: Passage, mention: Mention) -> bool:
    """Whether a page gives the letter to the program, or lists it with its long flag."""
    code, long = loss.now, loss.symbol.value
    beside = {m.name for m in passage.mentions if m.line == mention.line and m.kind == "flag"}
    if long in beside and all(symbol.name != long for symbol in code.names(loss.path).symbols):
        return False  # The line is reported for its long flag.
    program, *words = code.as_run(mention.owner)
    if not program:
        return mention.is_term and long in beside
    # Further words may be another program's, which this one runs.
    is_direct = words[:1] == [loss.symbol.owner] if loss.symbol.owner and words else not words[1:]
    return is_direct and code.is_own_program(program)

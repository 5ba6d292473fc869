"""Short flags that a change took away. A page that has `kiln -p 80` is wrong without `-p`.

A letter is no word, so no index finds it. The pages that name the program or the long flag are
searched for it.
"""

import re
from collections.abc import Iterator

from moorline.code.names.records import Symbol
from moorline.graph.prose.codebase import Codebase
from moorline.graph.prose.pages import Pages
from moorline.mentions.edits import Edits, is_source
from moorline.mentions.records import Gone, Successor
from moorline.text.prose.records import Mention, Passage

_DECLARES_ONE = r"""["'`]-\w["'`,| ]|\bshort|P\(|[aA]lias"""


def lost_letters(edits: Edits, pages: Pages, path: str) -> Iterator[Gone]:
    """The places that give the program a short flag which one file no longer declares."""
    if not (is_source(path) and re.search(_DECLARES_ONE, edits.differing_text(path)[0])):
        return
    for _, lost in edits.lost_from(path):
        if lost.kind != "letter" or _lives_on(edits, path, lost):
            continue
        letters = (s for s in edits.after.names(path).symbols if s.kind == "letter")
        heir = next((s.name for s in letters if s[2:3] == lost[2:3] and s.value == lost.value), "")
        for page in pages.holding([lost.value, *edits.after.package.programs]):
            places = (claim for claim in pages.claims(page) if claim[1][:2] == lost[:2])
            for passage, mention in places:
                if _is_meant(edits.after, path, lost, passage, mention):
                    what = f"the flag `{lost.name}`, short for `{lost.value}`,"
                    yield Gone(page, mention, what, path, Successor(heir) if heir else None, 2)


def _lives_on(edits: Edits, path: str, lost: Symbol) -> bool:
    """Whether the change may declare a letter anew, or a flag of any subcommand still has it."""
    letter = lost.name[1]
    if letter in "hVv" and lost.value in ("--help", "--version"):
        return True  # Most parsers add these by themselves.
    written = rf"""["'`]-?{letter}["'`,| :]|\s-{letter}\b|\bshort\b(?! *[=:(] *["'])"""
    for changed in filter(is_source, edits.paths):
        old = set(edits.before.text(changed).split("\n"))
        new = (line for line in edits.after.text(changed).split("\n") if line not in old)
        if any(re.search(written, line) for line in new):
            return True
    code = edits.after
    holders = {path, *code.holding(["flag", "flags", "option", "short", "add_argument"], written)}
    return any(s[:2] == lost[:2] for holder in holders for s in code.names(holder).symbols)


def _is_meant(code: Codebase, path: str, lost: Symbol, passage: Passage, mention: Mention) -> bool:
    """Whether a page gives the letter to the program, or lists it with its long flag."""
    beside = {m.name for m in passage.mentions if m.line == mention.line and m.kind == "flag"}
    if lost.value in beside and all(s.name != lost.value for s in code.names(path).symbols):
        return False  # The line is reported for its long flag.
    program, *subcommands = code.as_run(mention.owner)
    if program:
        # Further words may be another program's, which this one runs.
        is_direct = subcommands[:1] == [lost.owner] or not subcommands
        return is_direct and code.is_own_program(program)
    return mention.is_term and lost.value in beside

"""Whether today's page means a name that died in the past.

Over the years a project has had things of many names, and has handed some to its dependencies. So
an old removal needs more proof than the change in hand does.
"""

import re

from moorline.code.sources import is_test
from moorline.graph.prose.codebase import Codebase
from moorline.mentions.gone_members import owner_name
from moorline.mentions.records import Gone
from moorline.mentions.survival import Loss
from moorline.text.prose.records import Passage
from moorline.text.prose.roles import is_for_contributors
from moorline.text.prose.shapes import is_distinctive

_OF_OTHERS = r"(?i)\b(?:third[- ]party|3rd[- ]party|ecosystem|community)\b"
"""A heading under which a page lists other people's packages, often split off from this one."""


def can_be_meant(loss: Loss, passage: Passage, gone: Gone, is_recent: bool) -> bool:
    """Whether a mention that the rules for a change would report belongs on the list."""
    symbol, mention, now = loss.symbol, gone.mention, loss.now
    if re.search(_OF_OTHERS, " ".join((*passage.trail, passage.heading))):
        return False
    if gone.certainty < 3 and _is_still_tested(loss, mention.name):
        return False
    if symbol.kind in ("function", "variable") and symbol.owner and gone.certainty < 3:
        return False  # It was local to a function.
    if symbol.kind in ("method", "member"):
        if gone.certainty < 3 and owner_name(loss).lower() not in now.text(gone.page).lower():
            return False
        # Outside Python, a type gains members from far away: by a macro, a trait or a table.
        if not loss.path.endswith(".py") and _is_declared_somehow(now, symbol.name):
            return False
    if is_recent:
        return True
    if mention.form == "title":
        return False  # A heading such as "HStore" is that of a feature, which outlived its class.
    if _is_in_use(loss, mention.name) and not _is_provably_missing(loss):
        return False
    is_ours = is_for_contributors(gone.page) or mention.form == "reference"
    if not (is_ours or mention.origin or _outlived_by_its_file(loss)):
        return False  # Such a part of the project often lives on as a package of its own.
    if not is_distinctive(mention.name) and (mention.kind == "key" or gone.certainty < 3):
        return False
    if gone.certainty > 1:
        return True
    if symbol.kind == "parameter" or (symbol.kind == "literal" and "-" in symbol.name):
        return False
    has_own_prefix = symbol.name.isupper() and now.is_named_after_it(symbol.name)
    return is_ours or has_own_prefix or passage.heading == mention.name


def _is_in_use(loss: Loss, name: str) -> bool:
    """Whether any code has the word today, tests included. Then it may still work somehow."""
    return any(loss.now.using(name)) or any(loss.now.using(name, aside=True))


def _is_provably_missing(loss: Loss) -> bool:
    """A manifest lists all its scripts, and a Python class with known bases all its members."""
    if loss.symbol.kind == "script":
        return True
    lineage = loss.now.lineage(loss.symbol.owner.partition(".")[0])
    return loss.path.endswith(".py") and bool(lineage.names) and not lineage.is_open


def _outlived_by_its_file(loss: Loss) -> bool:
    change = loss.edits.change
    return bool(change.head.blob(change.renames.get(loss.path, loss.path)))


def _is_declared_somehow(code: Codebase, name: str) -> bool:
    word = re.escape(name)
    declared = (
        rf"""(?:fn|func|function|\)) {word}\b|\b{word}\??(?::| = |\(.*[{{;]\n)|["']{word}["']"""
    )
    return any(code.holding([name], declared))


def _is_still_tested(loss: Loss, name: str) -> bool:
    """Whether a test had a name before it left the code, and has it today. Then it still works,
    most often because a dependency provides it."""
    tests = filter(is_test, loss.now.using(name, aside=True)) if is_distinctive(name) else ()
    return any(name in loss.edits.before.text(test) for test in tests)

"""Variables that the code never spells out, but puts together from a prefix and a setting."""

from collections.abc import Iterator
from functools import cache
from itertools import chain

from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import Pages
from moorline.mentions.ambient import is_ambient
from moorline.mentions.borrowed import is_borrowed, may_be_inherited
from moorline.mentions.derived import joining
from moorline.mentions.doubts import handover
from moorline.mentions.records import Gone
from moorline.mentions.survival import Loss
from moorline.text.prose.records import Mention
from moorline.text.prose.shapes import words_in

_SETTINGS = ("member", "tag", "key", "flag", "literal")
"""No parameter is among them, since any helper may have one with a setting's name."""


def lost_variables(loss: Loss, pages: Pages, what: str) -> Iterator[Gone]:
    """The mentions of `KILN_MAX_HEAT`, when the code has the prefix and has lost `max_heat`."""
    rest = _as_variable(loss.symbol.name)
    if loss.symbol.kind not in _SETTINGS or "_" not in rest or is_aside(loss.path):
        return
    is_lost = cache(lambda prefix: _is_lost(loss, prefix, rest))
    for page in pages.holding([rest]):
        for _, mention in pages.claims(page):
            prefix, _, ending = mention.name.partition("_")
            if ending == rest and prefix.isupper() and is_lost(prefix):
                yield _gone(loss, page, mention, what)


def _gone(loss: Loss, page: str, mention: Mention, what: str) -> Gone:
    prefix = mention.name.partition("_")[0]
    if not loss.now.is_own_program(prefix.lower()):
        doubt = f"`{prefix}_` may be another program's prefix"
        return Gone(page, mention, what, loss.path, None, 1, doubt)
    successor = loss.successor and loss.successor._replace(
        name=f"{prefix}_{_as_variable(loss.successor.name)}"
    )
    return Gone(page, mention, what, loss.path, successor, 1, handover(loss))


def _as_variable(name: str) -> str:
    return "_".join(words_in(name)).upper()


def _is_lost(loss: Loss, prefix: str, rest: str) -> bool:
    variable, before = f"{prefix}_{rest}", loss.edits.before
    # A string that is the very ending is joined by hand. A library takes a setting in any style.
    styled = () if loss.symbol.name == rest else loss.other_spellings(rest)
    left = chain(loss.now.using(loss.symbol.name), styled)
    if is_ambient(loss.now, variable) or any(left) or may_be_inherited(loss) or is_borrowed(loss):
        return False
    if any(_as_variable(new.name) == rest for _, new in loss.edits.gained):
        return False  # It is now declared in another style.
    if any(before.using(variable)) or any(loss.now.using(variable)):
        return False  # It has a definition of its own, which decides.
    return any(before.holding([prefix, prefix + "_"], joining(prefix)))

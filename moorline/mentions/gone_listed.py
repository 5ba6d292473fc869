"""Entries of a list that gives the members of a type, although it never names that type.

A reference lists `algorithm`, `pubkey` and `file`, and the struct behind them loses `file`. The
code has that word everywhere, so only the entries around it show what the page means.
"""

import re
from collections.abc import Iterator

from moorline.code.names.records import Symbol
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import Pages
from moorline.mentions.borrowed import is_borrowed, may_be_inherited
from moorline.mentions.doubts import handover
from moorline.mentions.lists import Listing, key_of, lists_in
from moorline.mentions.records import Gone
from moorline.mentions.survival import Loss
from moorline.text.prose.excuses import says_gone
from moorline.text.prose.records import Mention

_MEMBERS = ("member", "tag", "method")
_FORMS = ("heading", "item", "row", "line")
_PASSED_ON = r"(?i)\b(?:passed|forwarded) (?:\w+ )?to .*:\n"
_FEWEST_SHARED, _MOST_SOUGHT = 2, 20


def listed_members(loss: Loss, pages: Pages, what: str) -> Iterator[Gone]:
    """The entries for a lost member, in lists that mostly consist of the others of its type."""
    symbol = loss.symbol
    is_offered = symbol.is_public or (symbol.kind == "member" and loss.path.endswith(".rs"))
    if symbol.kind not in _MEMBERS or not (symbol.owner and is_offered) or is_aside(loss.path):
        return
    others = [s.name for s in loss.now.names(loss.path).symbols if _is_beside(s, symbol)]
    kept = set(map(key_of, others))
    if key_of(symbol.name) in kept or symbol.is_override:
        return
    phrases = [f"{symbol.name} {other}" for other in others[:_MOST_SOUGHT]]
    for page in filter(pages.is_checked, pages.holding(phrases)):
        for listing in lists_in(pages.page(page)):
            lines = [entry.line for entry in listing.entries if symbol.name in entry.names]
            shared = _shared(listing, kept) if lines else set()
            if shared and not _may_be_offered(loss, shared):
                for mention in _claims(loss, pages, page, lines):
                    yield Gone(page, mention, what, loss.path, loss.successor, 2, handover(loss))


def _is_beside(other: Symbol, symbol: Symbol) -> bool:
    is_alike = (other.kind == "method") == (symbol.kind == "method")
    return other.owner == symbol.owner and other.kind in _MEMBERS and is_alike


def _shared(listing: Listing, members: set[str]) -> set[str]:
    """The members that a list has, if two in three of its other entries are among them."""
    shared = listing.keys & members
    known = sum(not shared.isdisjoint(map(key_of, entry.names)) for entry in listing.entries)
    is_theirs = len(shared) >= _FEWEST_SHARED and 3 * known >= 2 * (len(listing.entries) - 1)
    return shared if is_theirs and listing.form in _FORMS else set()


def _may_be_offered(loss: Loss, neighbours: set[str]) -> bool:
    """Whether the type may still have the name, or some file has it beside its neighbours."""
    name, code = loss.symbol.name, loss.now
    lineage = code.lineage(loss.symbol.owner.rpartition(".")[2])
    if not lineage.names or lineage.is_open or name in lineage.members or loss.has_moved:
        return True
    is_flattened = "flatten" in code.names(loss.path).words and any(code.symbols(name))
    if is_flattened or may_be_inherited(loss) or is_borrowed(loss):
        return True
    word = re.escape(name)
    for path in loss.other_spellings(name):
        names = code.names(path)
        offered = (s.name for s in names.symbols if s.kind not in ("import", "variable"))
        known = {key_of(word).lstrip("-") for word in (*offered, *names.quoted)}
        if path != loss.path and re.search(rf"\.{word}\b|\b{word}\??:", code.text(path)):
            known |= set(map(key_of, names.words))  # An object may have keys that nothing declares.
        if key_of(name) in known and 2 * len(neighbours & known) >= len(neighbours):
            return True
    return False


def _claims(loss: Loss, pages: Pages, page: str, lines: list[int]) -> Iterator[Mention]:
    """The mentions on some lines, unless their list is of what goes to some other code."""
    name = loss.symbol.name
    for passage in pages.page(page).passages:
        for line in (line for line in lines if passage.start <= line <= passage.end):
            if re.search(_PASSED_ON, passage.text):
                continue
            read = [m for m in passage.mentions if (m.name, m.line) == (name, line)]
            is_excused = says_gone(passage.text.split("\n")[line - passage.start])
            plain = Mention("name", name, line, is_term=True, is_excused=is_excused)
            yield from pages.claims_of(passage._replace(mentions=(*read, plain)[:1]))

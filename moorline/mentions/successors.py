"""Which new name took the place of one that a change removed."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import chain, islice
from typing import NamedTuple

from moorline.code.names.records import DEFINITIONS
from moorline.graph.prose.codebase import Codebase
from moorline.mentions.edits import Edits, Placed, identity
from moorline.mentions.records import Successor
from moorline.text.prose.shapes import in_pascal_case, words_in
from moorline.text.strings import one_line

_LIKE_A_NAME = 0.6
_LIKE_A_BODY = 0.7
_MOST_OTHER_FILES = 8
_MOST_RIVALS = 50
_LONGEST_FLAG = 8
"""In lines."""
_NEGATIONS = "no non not disable disabled skip without hide exclude ignore omit".split()
_VALUES = ("variable", "member")
_TELLING_TOKENS = 12
"""A definition shorter than this, such as `name = auto()`, looks like any of its siblings."""


class _Score(NamedTuple):
    """How well a name fits as a successor. The greatest fits best."""

    is_certain: bool
    likeness: float
    name: str
    is_public: bool


def successor_of(edits: Edits, lost: Placed) -> Successor | None:
    """The new symbol of the same kind and owner that most resembles a lost one."""
    path = edits.change.renames.get(lost.path, lost.path)
    family, owner, _ = identity(lost.symbol)
    known = {
        symbol.name for symbol in edits.before.names(lost.path).symbols if symbol.owner == owner
    }
    rivals = [
        new
        for new in edits.gained
        if identity(new.symbol)[:2] == (family, owner) and new.symbol.name not in known
    ]
    old = [_tokens(edits.before.text(lost.path), lost, count) for count in (0, 1)]
    nearest = sorted(rivals, key=lambda new: new.path != path)[:_MOST_RIVALS]
    scored = list(filter(None, (_score(edits, lost, old, new) for new in nearest)))
    if not scored:
        return None
    certain = {score.name for score in scored if score.is_certain}
    best = max(scored)
    is_hidden = lost.symbol.is_public and not best.is_public and lost.symbol.kind in DEFINITIONS
    return Successor(best.name, len(certain) == 1, is_hidden)


def _score(edits: Edits, lost: Placed, old: list[list[str]], new: Placed) -> _Score | None:
    """How well one new symbol fits as the successor, or None if it does not.

    `old` has the lost one's tokens, with its name replaced everywhere and then only once.
    """
    family, old_tokens = identity(lost.symbol)[0], old[0]
    is_here = new.path == edits.change.renames.get(lost.path, lost.path)
    new_tokens = _tokens(edits.after.text(new.path), new)
    body = SequenceMatcher(None, old_tokens, new_tokens, autojunk=False).ratio()
    was, now = (placed.symbol.name.lower().lstrip("-") for placed in (lost, new))
    name = SequenceMatcher(None, was, now).ratio()
    is_telling = len(old_tokens) >= _TELLING_TOKENS and family not in ("parameter", "literal")
    uses, others = _renamed_lines(edits, lost, new) if is_here else (0, 0)
    if uses == 1 and body == 1:
        more, rest = _renamed_elsewhere(edits, lost, new)
        uses, others = uses + more, others + rest
    # Two fields that have nothing to do with each other are still declared and copied alike.
    uses = uses if is_telling or name >= _LIKE_A_NAME or uses > 2 * others else 0
    is_alike = body == 1 or _tokens(edits.after.text(new.path), new, count=1) in old
    is_same = is_alike and (is_telling or uses > 1 or (uses and name >= _LIKE_A_NAME))
    is_certain = is_same or (uses > 1 and (body >= _LIKE_A_BODY or family == "parameter"))
    is_in_its_place = is_here and is_alike and new.symbol.line == lost.symbol.line
    is_certain = is_certain or (is_in_its_place and _is_all_that_changed(edits, lost, new))
    if family == "flag" and uses < 2:
        is_certain = is_certain and _is_the_same_flag(edits, lost, new, name)
    if family == "literal" and is_certain:
        is_certain = not _is_another_programs(edits, lost.symbol.name, new.symbol.name)
    if family == "member" and name < _LIKE_A_NAME and not is_telling:
        is_certain = is_certain and not _is_one_for_many(edits, lost)
    is_certain = is_certain and not _is_opposite(lost.symbol.name, new.symbol.name)
    is_near = is_in_its_place or (is_here and name >= _LIKE_A_NAME)
    if is_certain or is_near or (is_telling and body >= _LIKE_A_BODY):
        return _Score(bool(is_certain), body + name, new.symbol.name, new.symbol.is_public)
    return None


def _is_one_for_many(edits: Edits, lost: Placed) -> bool:
    """Whether its owner lost several fields and gained one, which cannot be each one's new name."""
    sides = edits.lost_from(lost.path), edits.gained_by(lost.path)
    kin = identity(lost.symbol)[:2]
    old, new = (sum(identity(each.symbol)[:2] == kin for each in side) for side in sides)
    return new == 1 < old


def _is_opposite(old: str, new: str) -> bool:
    """Whether `--cache` became `--no-cache`. Writing one for the other would invert a sentence."""
    return sum(word in _NEGATIONS for word in {*words_in(old)} ^ {*words_in(new)}) == 1


def _is_another_programs(edits: Edits, old: str, new: str) -> bool:
    """Whether two variables differ as `JAVA_HOME` and `MAVEN_HOME` do, in whose they are."""
    (was, _, rest), (now, _, new_rest) = old.partition("_"), new.partition("_")
    if not (old.isupper() and rest and rest == new_rest):
        return False
    return not (edits.before.is_own_program(was.lower()) or edits.after.is_own_program(now.lower()))


def _is_the_same_flag(edits: Edits, lost: Placed, new: Placed, likeness: float) -> bool:
    """Any two switches are declared alike, so only their help or their names can tell."""
    old_help, new_help = _help(edits.before, lost), _help(edits.after, new)
    if old_help or new_help:
        return SequenceMatcher(None, old_help, new_help).ratio() >= _LIKE_A_BODY
    shares_a_word = not set(words_in(lost.symbol.name)).isdisjoint(words_in(new.symbol.name))
    return shares_a_word or likeness >= _LIKE_A_NAME


def _help(code: Codebase, flag: Placed) -> list[str]:
    """The words of the first sentence in a flag's declaration, or of Rust's comment above it."""
    line, lines = flag.symbol.line, code.text(flag.path).split("\n")
    starts = (s.line for s in code.names(flag.path).symbols if s.kind == "flag" and s.line > line)
    below = "\n".join(lines[line - 1 : min(*starts, line + _LONGEST_FLAG, len(lines) + 1) - 1])
    above = re.findall(r"^\s*///(.*)", lines[line - 2])
    quoted = (found[2] for found in re.finditer(r"([\"'`])(.*?)\1", below))
    sentences = (text for text in quoted if re.search(r"^[A-Z][a-z]|[a-z] [a-z]", text))
    return words_in(next(chain(above, sentences), ""))


def _is_all_that_changed(edits: Edits, lost: Placed, new: Placed) -> bool:
    """Whether the file is as it was but for this name. Something new would need other code."""
    texts = edits.before.text(lost.path), edits.after.text(new.path)
    names = lost.symbol.name, new.symbol.name
    is_unused_value = lost.symbol.kind in _VALUES and texts[0].count(names[0]) < 2
    if is_unused_value and set(words_in(names[0])).isdisjoint(words_in(names[1])):
        return False  # `RETRIES = 3` has too little to tell it from `POOL_SIZE = 3`.
    return _renamed(texts[0], *names) == _renamed(texts[1], *names)


def _tokens(text: str, placed: Placed, count: int = 0) -> list[str]:
    """The start of a symbol's definition, with a placeholder for its own name.

    `count` limits the placeholders, since a flag's help may have had its new name all along, and a
    function's message may keep its old one.
    """
    symbol = placed.symbol
    lines = text.split("\n")[symbol.line - 1 : max(symbol.line, symbol.end)]
    return re.findall(r"\w+|\S", _renamed("\n".join(lines), symbol.name, "NAME", count))[:400]


def _renamed(text: str, old: str, new: str, count: int = 0) -> str:
    """A text with one name for another. A flag or a key is also replaced as its field."""
    pairs = {old.lstrip("-"): new.lstrip("-")}
    if "-" in old:
        pairs.setdefault(old.lstrip("-").replace("-", "_"), new.lstrip("-").replace("-", "_"))
    written = rf"(?<!\w)(?:{'|'.join(map(re.escape, pairs))})(?!\w)"
    return re.sub(written, lambda found: pairs[found[0]], text, count=count)


def _as_renamed(line: str, lost: Placed, new: Placed) -> Iterator[str]:
    """What a rename would make of a line. In Go, a key's field is mostly renamed with it."""
    names = lost.symbol.name, new.symbol.name
    yield (line := _renamed(line, *names))
    if lost.symbol.kind == "tag":
        field, heir = map(in_pascal_case, names)
        yield _renamed(line, field, heir)


def _renamed_lines(edits: Edits, lost: Placed, new: Placed) -> tuple[int, int]:
    """How many lines of the file differ by this one name and by nothing else, and how many other
    lines with the name it lost."""
    # A formatter lines up Go's fields anew when one of them changes its length.
    before = Counter(map(one_line, edits.before.text(lost.path).split("\n")))
    after = Counter(map(one_line, edits.after.text(new.path).split("\n")))
    added, name = after - before, lost.symbol.name
    removed = {t: n for t, n in (before - after).items() if _renamed(t, name, "") != t}
    renamed = {line for line in removed if any(t in added for t in _as_renamed(line, lost, new))}
    # Any two fields are stored and passed on alike. Only their types and defaults tell them apart.
    declares = re.compile(rf"{re.escape(name)}\??: *\w.* = ")
    if lost.symbol.kind in ("member", "parameter") and any(
        map(declares.match, removed.keys() - renamed)
    ):
        renamed = set()
    count = sum(map(removed.__getitem__, renamed))
    return count, sum(removed.values()) - count


def _renamed_elsewhere(edits: Edits, lost: Placed, new: Placed) -> tuple[int, int]:
    """The same counts for some other files of the change."""
    word = re.split(r"[\W_]+", lost.symbol.name.strip("-_"))[0]
    paths = (p for p in edits.paths if p != lost.path and word in edits.differing_text(p)[0])
    counts = [
        _renamed_lines(edits, lost._replace(path=path), new._replace(path=path))
        for path in islice(paths, _MOST_OTHER_FILES)
    ]
    return sum(same for same, _ in counts), sum(other for _, other in counts)

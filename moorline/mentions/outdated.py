"""`mention-outdated`: pages that state the old value of a constant or a default."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moorline.code.names.records import Names, Symbol
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.owners import is_of_others, owner_parts
from moorline.graph.prose.pages import Pages
from moorline.mentions.edits import Edits, identity
from moorline.mentions.gone import could_mean
from moorline.mentions.statements import NOTHING, WORD_VALUES, may_state, spelled, stating_line
from moorline.repo.words import words_of
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import folded, is_distinctive, with_derived, words_in
from moorline.text.source import decode

_TOKEN = r"\"[^\"]*\"|'[^']*'|(?<![\w)])-?\d[\w.]*|\w+|[^\s,]"
_VARIANT = r"(?:\w+(?:\.|::))*[A-Z]\w*(?:\.|::)[A-Z]\w+"
"""A page gives `Color::Auto` as `Auto`, or in lower case as a command line takes it."""


class Outdated(NamedTuple):
    """A line of a page that gives a value which a change replaced."""

    page: str
    line: int
    name: str
    old: str
    new: str
    source: str


def outdated_in(edits: Edits, pages: Pages) -> Iterator[Outdated]:
    """Every statement of a value that a change altered."""
    for path in edits.paths:
        removed, added = edits.differing_text(path)
        if is_aside(path) or not (removed and added):
            continue
        is_named_elsewhere = "default" in removed  # A flag is declared over several lines.
        if not (is_named_elsewhere or pages.may_hold({*words_of(removed), *words_of(added)})):
            continue
        for symbol, old, new in _altered(edits, path):
            if _is_set_later(edits, symbol, old, new):
                continue
            for holder in (symbol, *_defaulting_to(edits, symbol)):
                for page in pages.holding(with_derived([holder.name])):
                    if may_state(decode(pages.knowledge.snapshot.read(page) or b""), old):
                        found = _statements(edits, pages, page, holder, old, new)
                        yield from (Outdated(page, *place, old, new, path) for place in found)


def _altered(edits: Edits, path: str) -> Iterator[tuple[Symbol, str, str]]:
    """Each symbol whose value differs only in its literals, with one of them before and after."""
    before, after = map(_values, edits.sides(path))
    for key, (symbol, was) in before.items():
        now = after[key][1] if key in after else was
        if now == was:
            continue
        old, new = (list(map(_plain, re.findall(_TOKEN, text))) for text in (was, now))
        if len(old) != len(new) or _is_own_version(symbol):
            continue
        differing = [at for at, token in enumerate(old) if not _is_same(token, new[at])]
        if differing == [len(old) - 1] and all(re.fullmatch(_VARIANT, v) for v in (was, now)):
            yield symbol, old[-1], new[-1]
            yield symbol, "-".join(words_in(old[-1])), "-".join(words_in(new[-1]))
        for at in differing:
            holder = symbol
            if at > 1 and old[at - 1] in ("=", ":") and old[at - 2] != "default":
                # `DEFAULT_LIMITS = Limits(most=100)` gives the default of `most`.
                holder = symbol._replace(kind="key", name=old[at - 2].strip('"'), owner=symbol.name)
            is_alone = len(differing) == 1 or (holder != symbol and at - 2 not in differing)
            if is_alone and _is_literal(old[at]) and _is_literal(new[at]):
                yield holder, old[at].strip('"'), new[at].strip('"')


def _values(names: Names) -> dict[tuple[str, str, str], tuple[Symbol, str]]:
    """Each symbol that has one value in its file, with that value."""
    found: dict[tuple[str, str, str], dict[str, Symbol]] = {}
    for symbol in names.symbols:
        if symbol.value and symbol.kind not in ("script", "import"):
            found.setdefault(identity(symbol), {})[symbol.value] = symbol
    single = {key: next(iter(each.values())) for key, each in found.items() if len(each) == 1}
    constants = {s.name: s.value for s in single.values() if s.kind == "variable" and not s.owner}
    return {
        key: (symbol, constants.get(symbol.value, symbol.value)) for key, symbol in single.items()
    }


def _is_set_later(edits: Edits, symbol: Symbol, old: str, new: str) -> bool:
    """Whether a default became "none" only because the code now falls back on the old one."""
    name = re.escape(symbol.name.lstrip("-").replace("-", "_"))
    fallback = rf"(?s)\b{name}\b.{{0,80}}?(?:{spelled(old)}|{re.escape(symbol.value)})"
    added = (edits.differing_text(path)[1] for path in edits.paths if not is_aside(path))
    return new.lower() in NOTHING and any(re.search(fallback, text) for text in added)


def _is_own_version(symbol: Symbol) -> bool:
    """Whether it is the number of this release, which a page gives only as an example."""
    names = r"(?:app|current)?version(?:core|info|string|number)?"
    is_dotted = re.search(r"\d\.\d+\.\d", symbol.value)
    return bool(
        symbol.kind == "variable" and is_dotted and re.fullmatch(names, folded(symbol.name))
    )


def _plain(token: str) -> str:
    """One spelling for `'a'` and `"a"`, and for `1_000` and `1000.0`."""
    if token[0] in "\"'":
        return f'"{token[1:-1]}"'
    return re.sub(r"_|\.0*$", "", token) if re.match(r"-?\d", token) else token


def _is_same(old: str, new: str) -> bool:
    """A flag's default may go from the string "80" or "false" to that value, and stay as it was."""
    old, new = old.strip('"'), new.strip('"')
    return old == new or (old.lower() == new.lower() and old.lower() in ("true", "false"))


def _is_literal(token: str) -> bool:
    return bool(re.fullmatch(r'".+"|-?[\d.]+', token)) or token.lower() in WORD_VALUES


def _defaulting_to(edits: Edits, constant: Symbol) -> Iterator[Symbol]:
    """The parameters, fields and flags whose default is a constant."""
    if constant.kind == "variable" and is_distinctive(constant.name):
        for path in edits.after.using(constant.name):
            symbols = edits.after.names(path).symbols
            yield from (s for s in symbols if s.value == constant.name and s.kind != "import")


def _statements(
    edits: Edits, pages: Pages, page: str, symbol: Symbol, old: str, new: str
) -> Iterator[tuple[int, str]]:
    for passage, mention in pages.claims(page):
        if could_mean(mention, symbol.kind, symbol.name):
            line = stating_line(passage, mention, symbol, old, new)
            if line and _is_meant(edits, passage, mention, symbol, old):
                yield line, mention.name


def _is_meant(edits: Edits, passage: Passage, mention: Mention, symbol: Symbol, old: str) -> bool:
    """Whether the page means this symbol, and not a namesake that still has the old value."""
    code = edits.after
    if is_of_others(code, mention) or (
        mention.kind == "flag"
        and mention.owner
        and not code.is_own_program(mention.owner.split()[0])
    ):
        return False
    around = " ".join([*owner_parts(mention), passage.heading, *passage.trail[-1:]])
    written = {folded(word) for word in words_of(around)}
    written.update(folded(m.name) for m in passage.mentions if m.line == mention.line)

    def is_named(candidate: Symbol) -> bool:
        return not written.isdisjoint(map(folded, filter(None, candidate.owner.split("."))))

    name = symbol.name.lstrip("-")
    twins = [
        other
        for path in code.holding([name], rf"{re.escape(name)}(?s:.{{0,300}}?){re.escape(old[:1])}")
        for other in code.names(path).symbols
        if other.name == symbol.name and re.search(spelled(old), other.value.replace("_", ""))
    ]
    if "default" in symbol.owner.lower() and is_distinctive(name):
        # What counts is the table of defaults, and not another place that falls back on its value.
        twins = [other for other in twins if other.kind not in ("default", "literal")]
    return not twins or (is_named(symbol) and not any(map(is_named, twins)))

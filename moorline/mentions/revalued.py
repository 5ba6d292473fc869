"""The names to which a change gave another value, and whose each of them is."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from moorline.code.names.assignments import Assignment, assignments_in
from moorline.core.paths import file_stem
from moorline.graph.prose.codebase import Codebase
from moorline.text.prose.shapes import folded, is_distinctive, words_in
from moorline.text.prose.values import Value, value_of
from moorline.text.source import line_offsets
from moorline.text.strings import indentation

PASSING, DECLARED, DEFAULT = range(3)
"""How likely a value is to be the one that a page gives: it is set in passing, as an argument or a
local is; it is that of a public constant, field or parameter; or the code calls it a default."""

_OWN_VERSION = r"(?:app|current)?version(?:core|info|string|number)?"
_IF_UNSET = (
    r"(?:if|unless)\b.*\b{}\b\W*(?:is None|[=<]=+ *\W?(?:0|nil|null|undefined|\")|\) *\{{?$)"
)
_KEYWORDS = frozenset(
    "if else elif for while try with return def fn func function class struct impl self this const "
    "var let pub export async new true false none nil null "
    "src lib internal pkg index mod init".split()
)
_ARGUMENTS = r"\([^()]*\)|[(=].*?(?=\w+\s*[({]\s*$|$)"
_DEFINED = ("variable", "member", "parameter")
_MOST_LEVELS = 6


def setting_name(name: str) -> str:
    """One spelling for `--max-heat`, `MaxHeat` and `DEFAULT_MAX_HEAT`, as words with spaces."""
    words = words_in(name)
    return " ".join([word for word in words if word != "default"] or words)


class Given(NamedTuple):
    """A value that one file gives a name."""

    path: str
    assignment: Assignment
    value: Value
    line: int
    opener: str
    """The line that opens the block or the call around it."""
    owners: tuple[str, ...]
    """The names of all the definitions, keys and calls that it stands in, innermost first."""

    @property
    def name(self) -> str:
        """The name as the code spells it."""
        return self.assignment.name

    @property
    def marks(self) -> set[str]:
        """The words by which a page can say that it means this one, and not a namesake."""
        names = (*self.owners, *self.path.split("/")[-2:-1], file_stem(self.path))
        return set(map(folded, names)) - _KEYWORDS - {"", folded(self.name)}

    def standing(self, code: Codebase) -> int:
        """`PASSING`, `DECLARED` or `DEFAULT`."""
        if self.assignment.is_default:
            return DEFAULT
        if any(re.fullmatch(r"_[a-z]\w*", owner) for owner in self.owners):
            return PASSING
        is_fallback = re.search(_IF_UNSET.format(re.escape(self.name)), self.opener)
        called = " ".join((self.name, *self.owners, file_stem(self.path))).lower()
        if is_fallback or "default" in called.replace("export default", ""):
            return DEFAULT
        is_near = re.search("(?i)config|settings|options", self.opener + file_stem(self.path))
        return DECLARED if is_near or self._is_defined(code) else PASSING

    def is_constant(self, code: Codebase) -> bool:
        """Whether a page may give its value without calling that a default."""
        return self.name[0].isupper() and self._is_defined(code, ("variable", "member"))

    def _is_defined(self, code: Codebase, kinds: tuple[str, ...] = _DEFINED) -> bool:
        symbols = (s for s in code.names(self.path).symbols if s.name == self.name)
        here = (s for s in symbols if s.kind in kinds and s.line <= self.line <= max(s.end, s.line))
        return any(s.is_public or (s.kind == "variable" and not s.owner) for s in here)


class Values:
    """The values in one file."""

    def __init__(self, code: Codebase, path: str) -> None:
        self._path = path
        self._text, self.assignments = assignments_in(path, code.text(path))

    @cached_property
    def _constants(self) -> dict[str, str]:
        by_name = groupby(sorted(self.assignments), lambda each: each.name)
        values = {name: {each.expression for each in group} for name, group in by_name}
        return {
            name: each.pop()
            for name, each in values.items()
            if len(each) == 1 and (name.isupper() or "default" in name.lower())
        }

    @cached_property
    def _blocks(self) -> tuple[list[int], list[tuple[str, ...]]]:
        """Where each line starts, and the lines that open the blocks around it, innermost first."""
        lines, above, openers = self._text.split("\n"), list[str](), []
        for line in map(str.expandtabs, lines):
            is_code = re.match(r"\s*+[^)\]}]", line)
            while is_code and above and indentation(above[-1]) >= indentation(line):
                above.pop()
            openers.append(tuple(above[: -_MOST_LEVELS - 1 : -1]))
            above += [line] if is_code else []
        return line_offsets(lines), openers

    def given(self, assignment: Assignment) -> Given:
        """An assignment with its place, and with a constant of the file's put in."""
        value = value_of(self._constants.get(constant_in(assignment), assignment.expression))
        starts, openers = self._blocks
        line = bisect_right(starts, assignment.offset)
        own, scope = self._text[starts[line - 1] : assignment.offset], openers[line - 1]
        scope = (own, *scope) if re.search(r"\w.*[({]", own) else scope
        owners = tuple(name for opener in scope for name in _names_opening(opener))
        return Given(self._path, assignment, value, line, "".join(scope[:1]), owners)

    def named(self, name: str) -> list[Given]:
        """All that the file gives to a name, in any spelling."""
        wanted = folded(setting_name(name))
        found = (a for a in self.assignments if folded(setting_name(a.name)) == wanted)
        return list(map(self.given, found))


@lru_cache(256)
def _names_opening(line: str) -> list[str]:
    """The names in a line that opens a block, without those in its brackets."""
    return re.findall(r"[A-Za-z_]\w*", re.sub(_ARGUMENTS, " ", line))


def constant_in(assignment: Assignment) -> str:
    """The constant that a value consists of, as in `server.DefaultPort`, or ""."""
    found = re.fullmatch(r"(?:\w+(?:\.|::))*(\w+)(?:\(\))?", assignment.expression)
    return found[1] if found and found[1] != assignment.name else ""


def revalued(before: Values, after: Values) -> Iterator[tuple[Given, Given]]:
    """Each value that gave way to another in the same place, with that other."""
    had, has = (Counter(each[:2] for each in side.assignments) for side in (before, after))
    for name in sorted({name for name, _ in had - has} & {name for name, _ in has - had}):
        olds, news = (
            [s.given(a) for a in s.assignments if a.name == name] for s in (before, after)
        )
        added = [each for each in news if each.assignment[:2] not in had]
        places: dict[tuple[str, ...], tuple[dict[Value, Given], ...]] = {}
        for at, side in enumerate((olds, news)):
            for each in side:
                places.setdefault(each.owners, ({}, {}))[at].setdefault(each.value, each)
        for was, now in places.values():
            lost, gained = _only_in(was, now), _only_in(now, was)
            # With more of them, nothing tells which took the place of which.
            if len(lost) == len(gained) == 1 and _is_a_new_value(lost[0], gained[0], added):
                yield lost[0], gained[0]


def _only_in(one: dict[Value, Given], other: dict[Value, Given]) -> list[Given]:
    return [one[v] for v in one if v not in other and not any(map(v.is_same, other))]


def _is_a_new_value(old: Given, new: Given, added: list[Given]) -> bool:
    if re.fullmatch(_OWN_VERSION, folded(old.name)):
        return False  # A page gives the number of a release only as an example.
    if any(old.value.is_same(each.value) for each in added):
        return False
    # A default often becomes "none" only because the code now works it out further down.
    is_set_later = new.value.kind == "nothing" and any(g.value.kind != "nothing" for g in added)
    return old.value.is_replaced_by(new.value) and not is_set_later


def takers(code: Codebase, constant: Given) -> Iterator[Given]:
    """The parameters, fields and flags, in any file, whose value is a constant."""
    name = constant.name
    is_constant = is_distinctive(name) and (name[0].isupper() or "default" in name.lower())
    for path in code.holding([name], rf"\b{re.escape(name)}\b") if is_constant else ():
        values = Values(code, path)
        yield from (values.given(a) for a in values.assignments if constant_in(a) == name)

"""The names to which a change gave another value, and whose each of them is."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from moorline.code.names.assignments import Assignment, assignments_in
from moorline.core.paths import file_stem
from moorline.graph.prose.codebase import Codebase
from moorline.text.prose.shapes import folded, is_distinctive, words_in
from moorline.text.prose.values import Value, value_of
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
    scope: tuple[str, ...]
    """The lines that open the blocks around it, innermost first."""

    @property
    def name(self) -> str:
        """The name as the code spells it."""
        return self.assignment.name

    @property
    def owners(self) -> tuple[str, ...]:
        """The names of the definitions, keys and calls that it stands in."""
        heads = (
            re.sub(r"\([^()]*\)|[(=].*?(?=\w+\s*[({]\s*$|$)", " ", head) for head in self.scope
        )
        return tuple(word for head in heads for word in re.findall(r"[A-Za-z_]\w*", head))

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
        is_fallback = re.search(_IF_UNSET.format(re.escape(self.name)), "".join(self.scope[:1]))
        called = " ".join((self.name, *self.owners, file_stem(self.path))).lower()
        if is_fallback or "default" in called.replace("export default", ""):
            return DEFAULT
        is_near = re.search(
            "(?i)config|settings|options", "".join((*self.scope[:1], file_stem(self.path)))
        )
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

    def given(self, assignment: Assignment) -> Given:
        """An assignment with its place, and with a constant of the file's put in."""
        expression = self._constants.get(constant_in(assignment), assignment.expression)
        *above, own = self._text[: assignment.offset].expandtabs().split("\n")
        scope, margin = [own] if re.search(r"\w.*[({]", own) else [], indentation(own)
        for line in reversed(above) if margin else ():
            if indentation(line) < margin and re.match(r"\s*[^\s)\]}]", line):
                scope.append(line.strip())
                if not (margin := indentation(line)) or len(scope) == _MOST_LEVELS:
                    break
        return Given(self._path, assignment, value_of(expression), len(above) + 1, tuple(scope))

    def named(self, name: str) -> list[Given]:
        """All that the file gives to a name, in any spelling."""
        wanted = folded(setting_name(name))
        found = (a for a in self.assignments if folded(setting_name(a.name)) == wanted)
        return list(map(self.given, found))

    def expressions(self) -> set[tuple[str, str]]:
        """Each name with what is written for it, and how often."""
        by_text = groupby(sorted(each[:2] for each in self.assignments))
        return {(name, f"{len(list(group))} {text}") for (name, text), group in by_text}


def constant_in(assignment: Assignment) -> str:
    """The constant that a value consists of, as in `server.DefaultPort`, or ""."""
    found = re.fullmatch(r"(?:\w+(?:\.|::))*(\w+)(?:\(\))?", assignment.expression)
    return found[1] if found and found[1] != assignment.name else ""


def revalued(before: Values, after: Values) -> Iterator[tuple[Given, Given]]:
    """Each value that gave way to another in the same place, with that other."""
    names = {name for name, _ in before.expressions() - after.expressions()}
    for name in sorted(names & {each.name for each in after.assignments}):
        olds, news = (
            [side.given(a) for a in side.assignments if a.name == name] for side in (before, after)
        )
        for old in olds:
            was, now = ([g for g in side if g.owners == old.owners] for side in (olds, news))
            gained = [g for g in now if not any(g.value.is_same(each.value) for each in was)]
            is_lost = not any(old.value.is_same(each.value) for each in now)
            if is_lost and gained and _is_a_new_value(old, gained[0], olds, news):
                yield old, gained[0]


def _is_a_new_value(old: Given, new: Given, olds: list[Given], news: list[Given]) -> bool:
    if re.fullmatch(_OWN_VERSION, folded(old.name)):
        return False  # A page gives the number of a release only as an example.
    known = {each.assignment.expression for each in olds}
    added = [each for each in news if each.assignment.expression not in known]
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

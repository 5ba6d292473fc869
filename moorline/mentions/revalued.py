"""The names to which a change gave another value, and whose each of them is."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from moorline.code.names.assignments import Assignment, assignments_in
from moorline.core.paths import file_stem
from moorline.graph.prose.codebase import Codebase
from moorline.text.prose.shapes import folded, is_distinctive, setting_name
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
_TAKES_APART = r"\b(?:const|let) \{"
_FOR_DISPLAY = r"\b(?:print\w*|log\w*|format\w*|echo|warn\w*|error\w*|debug|info)!?\("
_OF_SETTINGS = r"(?i:config|settings|options|opts)|\bSelf \{"
_FUNCTIONS = ("def", "fn", "func", "function")
_SETS_UP = (
    r"(?i)^(?:new|init|reset|create|make|build|setup)|load|pars|resolv|normal|merg|apply"
    r"|conf|opt|arg|settings"
)
_KEPT_FILES = 16
_MOST_LEVELS = 6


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
            return PASSING if re.search(_FOR_DISPLAY, self.opener) else DEFAULT
        unset = _IF_UNSET.format(re.escape(self.name))
        is_fallback = re.search(f"{unset}|{_TAKES_APART}", self.opener)
        called = " ".join((self.name, *self.owners, file_stem(self.path))).lower()
        if is_fallback or "default" in called.replace("export default", ""):
            return DEFAULT
        if any(re.fullmatch(r"_[a-z]\w*", owner) for owner in self.owners):
            return PASSING
        return DECLARED if self.definition(code) or self._is_among_settings() else PASSING

    def _is_among_settings(self) -> bool:
        """Whether it is in a file or a literal of settings, and in no function for another job."""
        functions = (name for word, name in pairwise(self.owners) if word in _FUNCTIONS)
        is_near = re.search(_OF_SETTINGS, self.opener + " " + file_stem(self.path))
        return bool(is_near) and all(re.search(_SETS_UP, name) for name in functions)

    def definition(self, code: Codebase) -> str:
        """`variable`, `member` or `parameter` if a user could know it as one, and otherwise ""."""
        return _definitions(code, self.path).get((self.name, self.line), "")


@lru_cache(_KEPT_FILES)
def _definitions(code: Codebase, path: str) -> dict[tuple[str, int], str]:
    return {
        (symbol.name.lstrip("#"), line): symbol.kind
        for symbol in code.names(path).symbols
        if symbol.kind == "member"
        or (symbol.kind == "variable" and (symbol.is_public or not symbol.owner))
        or (symbol.kind == "parameter" and symbol.is_public)
        for line in range(symbol.line, symbol.line + 3)
    }


@lru_cache(_KEPT_FILES)
def values_in(code: Codebase, path: str) -> "Values":
    """The values in one file. A change to many of them asks for the same files again and again."""
    return Values(path, code.text(path))


class Values:
    """The values in one file."""

    def __init__(self, path: str, text: str) -> None:
        self._path = path
        self._text, self.assignments = assignments_in(path, text)
        self.having = cache(self._having)
        self._indexes: dict[Callable[[Assignment], str], dict[str, list[Assignment]]] = {}

    def named(self, name: str) -> list[Given]:
        """Those of a name in any spelling."""
        return self.having(_setting_of, folded(setting_name(name)))

    def _having(self, key: Callable[[Assignment], str], wanted: str) -> list[Given]:
        """Those for which a function gives some text."""
        if key not in self._indexes:
            index = self._indexes[key] = {}
            for each in self.assignments:
                index.setdefault(key(each), []).append(each)
        return list(map(self._given, self._indexes[key].get(wanted, ())))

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

    def _given(self, assignment: Assignment) -> Given:
        """An assignment with its place, and with a constant of the file's put in."""
        value = value_of(self._constants.get(_constant_in(assignment), assignment.expression))
        starts, openers = self._blocks
        line = bisect_right(starts, assignment.offset)
        own, scope = self._text[starts[line - 1] : assignment.offset], openers[line - 1]
        scope = (own, *scope) if re.search(r"\w.*[({]", own) else scope
        owners = tuple(name for opener in scope for name in _names_opening(opener))
        return Given(self._path, assignment, value, line, "".join(scope[:1]), owners)


@lru_cache(256)
def _names_opening(line: str) -> list[str]:
    """The names in a line that opens a block, without those in its brackets."""
    return re.findall(r"[A-Za-z_]\w*", re.sub(_ARGUMENTS, " ", line))


def _name_of(assignment: Assignment) -> str:
    return assignment.name


def _setting_of(assignment: Assignment) -> str:
    return folded(setting_name(assignment.name))


def _constant_in(assignment: Assignment) -> str:
    """The constant that a value consists of, as in `server.DefaultPort`, or ""."""
    found = re.fullmatch(r"(?:\w+(?:\.|::))*(\w+)(?:\(\))?", assignment.expression)
    return found[1] if found and found[1] != assignment.name else ""


def revalued(before: Values, after: Values) -> Iterator[tuple[Given, Given]]:
    """Each value that gave way to another in the same place, with that other."""
    had, has = (Counter((a.name, a.expression) for a in s.assignments) for s in (before, after))
    for name in sorted({name for name, _ in had - has} & {name for name, _ in has - had}):
        news = after.having(_name_of, name)
        added = {each.value for each in news if (name, each.assignment.expression) not in had}
        earlier = _by_place(before.having(_name_of, name))
        for place, now in _by_place(news).items():
            was = earlier.get(place, {})
            lost, gained = _only_in(was, now), _only_in(now, was)
            # With more of them, nothing tells which took the place of which.
            if len(lost) == len(gained) == 1 and _is_a_new_value(lost[0], gained[0], added):
                yield lost[0], gained[0]


def _by_place(namesakes: list[Given]) -> dict[tuple[str, ...], dict[Value, Given]]:
    places: dict[tuple[str, ...], dict[Value, Given]] = {}
    for each in namesakes:
        place = tuple(owner for owner in each.owners if owner not in _KEYWORDS)
        places.setdefault(place, {}).setdefault(each.value, each)
    return places


def _only_in(one: dict[Value, Given], other: dict[Value, Given]) -> list[Given]:
    return [one[v] for v in one if v not in other and not any(map(v.is_same, other))]


def _is_a_new_value(old: Given, new: Given, added: set[Value]) -> bool:
    if re.fullmatch(_OWN_VERSION, folded(old.name)) and re.search(r"\d\.\d", old.value.shown):
        return False  # A page gives the number of a release only as an example.
    if any(map(old.value.is_same, added)):
        return False
    # A default often becomes "none" only because the code now works it out further down.
    is_set_later = new.value.kind == "nothing" and any(value.kind != "nothing" for value in added)
    return old.value.is_replaced_by(new.value) and not is_set_later


def phrases_of(words: str) -> set[str]:
    """Each way in which an index may hold a name that is made of some words."""
    return {words.replace(" ", joint) for joint in ("", "_", " ")}


def takers(code: Codebase, constant: Given) -> Iterator[Given]:
    """The parameters, fields and flags, in any file, whose value is a constant."""
    name = constant.name
    # A key such as `IsMethod` is no constant, and thousands of lines may have it.
    is_defined = name[0].isupper() and constant.definition(code) in ("variable", "member")
    is_constant = is_distinctive(name) and (is_defined or "default" in name.lower())
    for path in code.holding([name], rf"{re.escape(name)}\b") if is_constant else ():
        yield from values_in(code, path).having(_constant_in, name)


@lru_cache(1)
def twins(code: Codebase, name: str, value: Value) -> list[Given]:
    """The places where the product gives a name, in any spelling, some value."""
    words = setting_name(name)
    phrases = {name, *phrases_of(words), *phrases_of("default " + words)}
    paths = code.holding(phrases, "(?i)" + "[-_.]?".join(words.split()))
    found = (each for p in paths for each in values_in(code, p).named(name))
    return [each for each in found if value.is_same(each.value)]

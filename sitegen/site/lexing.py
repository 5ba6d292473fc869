"""Makes a Pygments lexer try only the rules that can match the next character.

A lexer tries the rules of its state in turn, and Python's has some seventy. Leaving out those that
must fail gives the same tokens in a third of the time. Joining them in one pattern gains less, as
`re` would still try each, and the long pattern is slow to compile.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from pygments.lexer import Lexer

_Rule = tuple[Callable[..., object], object, object]
"""A pattern's `match`, what to do with the text, and the next state."""
_Parsed = Iterable[tuple[object, Any]]

_KNOWN = frozenset(map(chr, range(32, 127))) | {"\t", "\n"}
"""Before any other character, every rule is tried."""
_NOTHING = frozenset([""])
_ANYTHING = _KNOWN | _NOTHING
_CATEGORIES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w"}


def narrowed(lexer: Lexer) -> Lexer:
    """The lexer, changed in place. Only one thread may use it at a time."""
    states = getattr(lexer, "_tokens", None)
    if isinstance(states, dict):
        vars(lexer)["_tokens"] = {name: _narrowing(rules) for name, rules in states.items()}
    return lexer


def _narrowing(rules: Sequence[_Rule]) -> list[_Rule]:
    """A state whose first rule never matches, but puts those that are worth trying after itself."""
    by_character: dict[str, list[_Rule]] = {}

    def choose(text: str, at: int, _end: int = 0) -> None:
        character = text[at : at + 1]
        if character not in by_character:
            by_character[character] = [rule for rule in rules if _may_match(rule, character)]
        state[1:] = by_character[character]

    state: list[_Rule] = [(choose, None, None)]
    return state


def _may_match(rule: _Rule, character: str) -> bool:
    return character not in _KNOWN or character in openers(getattr(rule[0], "__self__", None))


@cache
def openers(pattern: re.Pattern[str]) -> frozenset[str]:
    """The characters of `_KNOWN` before which a pattern may match. It may give too many."""
    try:
        found = _of_sequence(import_module("re._parser").parse(pattern.pattern, pattern.flags))
    except Exception:  # The parser is private to `re`, so a later Python may change it.
        return _KNOWN
    return _KNOWN if "" in found else found.union(map(str.swapcase, found))


def _of_sequence(parts: _Parsed) -> frozenset[str]:
    """The first characters of the matches, with "" for a match that is empty."""
    found: frozenset[str] = frozenset()
    for operation, argument in parts:
        first = _of_part(str(operation), argument)
        found |= first - _NOTHING
        if "" not in first:
            return found
    return found | _NOTHING


def _of_part(operation: str, argument: Any) -> frozenset[str]:
    match operation:
        case "AT" | "ASSERT" | "ASSERT_NOT":
            return _NOTHING
        case "LITERAL":
            return _of_class([(operation, argument)])
        case "IN":
            return _of_class(argument)
        case "SUBPATTERN":
            return _of_sequence(argument[-1])
        case "BRANCH":
            return frozenset().union(*map(_of_sequence, argument[1]))
        case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
            fewest, _, repeated = argument
            return _of_sequence(repeated) if fewest else _of_sequence(repeated) | _NOTHING
    return _ANYTHING


def _of_class(members: _Parsed) -> frozenset[str]:
    named = [(str(operation), argument) for operation, argument in members]
    if named[0][0] == "NEGATE":
        return _KNOWN.difference(_members(named[1:]))
    # Where case is ignored, these match letters beyond ASCII, such as the Kelvin sign.
    is_wide = any(name != "CATEGORY" and _bounds(value)[1] > 127 for name, value in named)
    return _KNOWN.intersection([*_members(named), *("iks" if is_wide else "")])


def _members(named: Iterable[tuple[str, Any]]) -> Iterator[str]:
    for operation, argument in named:
        if operation == "CATEGORY":
            escape = _CATEGORIES[str(argument).rpartition("_")[2]]
            escape = escape.upper() if "_NOT_" in str(argument) else escape
            yield from re.findall(escape, "".join(_KNOWN))
        else:
            low, high = _bounds(argument)
            yield from map(chr, range(low, min(high, 127) + 1))


def _bounds(member: int | tuple[int, int]) -> tuple[int, int]:
    return (member, member) if isinstance(member, int) else member

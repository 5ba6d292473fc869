"""Finds the name, the start and the end of each definition that the walker came across."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from moorline.code.syntax.grammar import Declared, Grammar, child_of, is_remark, significant
from moorline.code.syntax.parameters import Row, callable_of, parameters_of
from moorline.code.syntax.walker import Walker, span

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_CALLABLE = ("function", "method")


class Found(NamedTuple):
    """A definition, by offsets in the text."""

    name: str
    kind: str
    start: int  # With decorators and modifiers.
    head: int  # Where it is named.
    end: int
    reach: int  # Where the code that decides its meaning starts: earlier, for an enumerator.
    public: bool
    parameters: tuple[Row, ...] | None


class _Scope(NamedTuple):
    name: str
    kind: str
    end: int
    node: SgNode | None
    public: bool


def definitions_of(walker: Walker, is_brief: bool = False) -> Iterator[Found]:
    """Each definition in source order, an outer one before those inside it.

    With `is_brief`, which takes half the time, only names, kinds, starts and ends are filled in.
    """
    grammar, source = walker.grammar, walker.source
    scopes = [_Scope("", "module", len(source) + 1, None, True)]
    for node in walker.defining:
        start, end = span(node)
        while scopes[-1].end <= start:
            scopes.pop()
        scope, kind = scopes[-1], walker.defines[node.kind()]
        is_local = scope.kind in (*_CALLABLE, "closure")
        if kind == "closure":
            scopes.append(_Scope(scope.name, kind, end, None, False))
            continue
        function = callable_of(node) if kind in ("variable", "function") else None
        if kind == "variable" and function is None and (is_local or _is_stray(node, scope)):
            continue
        names = grammar.names(node)
        if not names:
            continue
        if kind == "prefix":
            reach = end if node.field("body") else len(source)
            scopes[1:] = [_Scope(names[0], "module", reach, None, True)]
            continue
        kind = _refined("function" if function else kind, node, scope)
        outer, first, last = _extent(grammar, node)
        has_parameters = kind in _CALLABLE and not is_brief
        parameters = parameters_of(function or node) if has_parameters else None
        parent = outer.parent() if grammar.counted(node) else None
        reach = span(parent)[0] if parent and parent.parent() else first
        for name in names:
            head, public = start, False
            if not is_brief:
                head = _head(source, node, name, start, end)
                words = re.findall(r"\w+", source[first:head])
                declared = Declared(node, name, words, scope.node, source)
                public = scope.public and not is_local and grammar.public(declared)
            qualified = f"{scope.name}.{name}" if scope.name else name
            yield Found(qualified, kind, first, head, last, reach, public, parameters)
        # An enumerator or a chained assignment is no member of what precedes it.
        if kind != "variable" or node.kind() != "assignment":
            scopes.append(_Scope(qualified, kind, end, node, public))


def _is_stray(node: SgNode, scope: _Scope) -> bool:
    """A key of an object literal has a name only inside a named one."""
    return node.kind() == "pair" and scope.kind != "variable"


def _refined(kind: str, node: SgNode, scope: _Scope) -> str:
    if kind == "function" and scope.kind in ("class", "type", "extension"):
        return "method"
    return "extension" if kind == "class" and child_of(node, "extension") else kind


def _head(source: str, node: SgNode, name: str, start: int, end: int) -> int:
    named = node.field("name") or node.field("declarator") or child_of(node, "simple_identifier")
    if named is not None:
        return span(named)[0]
    modifiers = child_of(node, "modifiers")
    after = span(modifiers)[1] if modifiers else start
    return max(start, source.find(name.rpartition(".")[2], after, end))


def _extent(grammar: Grammar, node: SgNode) -> tuple[SgNode, int, int]:
    """The outermost node of a definition, and its offsets with the siblings that belong to it."""
    while (parent := node.parent()) is not None and _wraps(grammar, parent):
        node = parent
    start, end = span(node)
    for before in _attached(node, grammar.leading, forward=False):
        start = span(before)[0]
    for after in _attached(node, grammar.trailing, forward=True):
        end = span(after)[1]
    return node, start, end


def _wraps(grammar: Grammar, parent: SgNode) -> bool:
    if parent.kind() not in grammar.wrappers:
        return False
    if parent.kind() == "argument_list":
        return len(significant(parent)) == 1
    return child_of(parent, "(") is None  # A bracketed group holds separate definitions.


def _attached(node: SgNode, wanted: frozenset[str], forward: bool) -> Iterator[SgNode]:
    sibling: SgNode | None = node
    while wanted and sibling and (sibling := sibling.next() if forward else sibling.prev()):
        if sibling.kind() in wanted:
            yield sibling
        elif not is_remark(sibling.kind()):
            return

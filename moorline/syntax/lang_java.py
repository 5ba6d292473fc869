"""Java."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from moorline.syntax.brackets import parenthesized
from moorline.syntax.grammar import Declared, Grammar, by_kind, each, field_text, kinds
from moorline.syntax.literals import (
    escape_units,
    joined,
    number,
    unordered_import,
    verbatim,
    without_margin,
)
from moorline.syntax.walker import Walker, span

if TYPE_CHECKING:
    from ast_grep_py import SgNode


def _names(node: SgNode) -> list[str]:
    declarators = node.field_children("declarator")
    return [name for part in declarators or [node] for name in field_text(part)]


def _public(declared: Declared) -> bool:
    if declared.owner is not None and declared.owner.kind() == "interface_declaration":
        return "private" not in declared.words
    is_constant = declared.node.kind() == "enum_constant"
    return is_constant or "public" in declared.words or "protected" in declared.words


def _is_plain_string(node: SgNode) -> bool:
    return node.kind() == "string_literal" and not node.text().startswith('"""')


def _string(walker: Walker, node: SgNode) -> None:
    if _is_plain_string(node):
        joined(walker, [node], escape_units(node.text()[1:-1]))
    else:
        without_margin(walker, node, filter(str.strip, node.text().split("\n")[1:]))


def _sum(walker: Walker, node: SgNode) -> None:
    """Formatters split a long string into a sum of literals, and join it again."""
    terms: list[SgNode] = []
    left = node
    while left.kind() == "binary_expression":
        children = left.children()
        if len(children) != 3 or children[1].kind() != "+":
            break
        terms.append(children[2])
        left = children[0]
    terms = [left, *reversed(terms)]
    if len(terms) == 1 or not any(map(_is_plain_string, terms)):
        walker.plain(node)
        return
    is_sum = not all(map(_is_plain_string, terms))
    if is_sum:
        walker.open("sum")
    for index, (is_string, group) in enumerate(groupby(terms, _is_plain_string)):
        run = list(group)
        if index:
            walker.token("+", walker.position, span(run[0])[0])
        if is_string:
            joined(walker, run, "".join(escape_units(part.text()[1:-1]) for part in run))
        else:
            for term in run:  # The plus between two of them is kept as hidden text.
                walker.walk(term)
    if is_sum:
        walker.close()


def _enum_members(walker: Walker, node: SgNode) -> None:
    walker.sequence(node.kind(), node.children(), statements=True)


GRAMMAR = Grammar(
    defines=by_kind(
        function="method_declaration constructor_declaration compact_constructor_declaration "
        "annotation_type_element_declaration",
        variable="field_declaration constant_declaration enum_constant",
        type="interface_declaration enum_declaration annotation_type_declaration",
        **{"class": "class_declaration record_declaration"},
    ),
    names=_names,
    public=_public,
    rules={
        **each("decimal_integer_literal hex_integer_literal octal_integer_literal", number),
        **each("binary_integer_literal decimal_floating_point_literal", number),
        "hex_floating_point_literal": number,
        "character_literal": verbatim,
        "string_literal": _string,
        "binary_expression": _sum,
        "parenthesized_expression": parenthesized,
        "enum_body_declarations": _enum_members,
        "import_declaration": unordered_import,
    },
    blocks=kinds("program switch_block_statement_group"),
)

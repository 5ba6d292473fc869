"""Kotlin."""

from __future__ import annotations

from typing import TYPE_CHECKING

from moorline.syntax.brackets import parenthesized
from moorline.syntax.grammar import Grammar, by_kind, child_of, each, kinds, parent_kind
from moorline.syntax.literals import number, unordered_import, verbatim

if TYPE_CHECKING:
    from ast_grep_py import SgNode


def _names(node: SgNode) -> list[str]:
    kind = node.kind()
    if kind == "secondary_constructor":
        return ["constructor"]
    if kind == "infix_expression":
        # The grammar reads `object Name { ... }` on one line as an infix call.
        first, *rest = node.children()
        is_object = first.text() == "object" and parent_kind(node) in ("source_file", "class_body")
        return [rest[0].text()] if is_object else []
    if kind == "class_parameter" and not child_of(node, "binding_pattern_kind"):
        return []
    holder = child_of(node, "variable_declaration") or node
    name = child_of(holder, "simple_identifier", "type_identifier")
    return [name.text().strip("`")] if name else []


GRAMMAR = Grammar(
    defines=by_kind(
        function="function_declaration secondary_constructor",
        variable="property_declaration enum_entry class_parameter",
        type="type_alias",
        closure="anonymous_initializer anonymous_function getter setter annotated_lambda",
        **{"class": "class_declaration object_declaration infix_expression"},
    ),
    names=_names,
    public=lambda declared: not {"private", "internal"} & set(declared.words),
    rules={
        **each("string_literal character_literal", verbatim),
        **each("integer_literal hex_literal bin_literal real_literal long_literal", number),
        "parenthesized_expression": parenthesized,
        "import_header": unordered_import,
    },
    blocks=kinds("source_file statements import_list"),
    leading=kinds("annotation"),
    trailing=kinds("getter setter"),
    optional_semicolons=True,
)

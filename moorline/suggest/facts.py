"""Finds the facts in a syntax tree: its literals, conditions and assertions.

It starts from literals and looks at the tokens around them, so it needs no table for each
language. It runs in the parsing worker.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from moorline.code.syntax.finding import kind_rules

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_NUMBERS = (
    "integer float number int_literal float_literal integer_literal real_literal number_literal "
    "decimal_integer_literal decimal_floating_point_literal long_literal"
).split()
_STRINGS = (
    "string interpreted_string_literal raw_string_literal string_literal line_string_literal "
    "encapsed_string verbatim_string_literal"
).split()
_BRANCHES = "if_statement if_expression if elif_clause ternary_expression if_modifier".split()
_CALLS = "call call_expression method_invocation invocation_expression macro_invocation".split()
_OTHERS = ["regex", "assert_statement", "member_expression"]
_ALL = (*_NUMBERS, *_STRINGS, *_BRANCHES, *_CALLS, *_OTHERS)
_WRAPPERS = ("expression_list", "literal_element", "parenthesized_expression", "prefix_expression")
_BODIES = (
    "block statement_block statement_list module program source_file class_body translation_unit "
    "declaration_list compound_statement body_statement statements"
).split()
_BINDERS = ("=", ":=", ":", "=>")
_COMPARISONS = ("<", ">", "<=", ">=", "==", "===", "!=", "!==")
_ASSERTION = r"(?:\w+[.:]+)?(?:assert\w*|debug_assert\w*|invariant|precondition|ensure|Assert)!?"
_UNIT = r"(?:\w+[.:]+)?(?:\w*[sS]econd|Minute|Hour|Day|[KMG]i?B)s?"
_DURATION = r"(?:\w+[.:]+)*(?:timedelta|Duration|from_\w*s|of[A-Z]\w*s|From[A-Z]\w*s)"
_OF_AMOUNTS = rf"\b{_UNIT}\b|\b\d[\w.]*|[-+*/<()\s]"
_MAX_TEXT = 300


class Fact(NamedTuple):
    """A literal, a condition or an assertion, with what the code around it says."""

    form: str
    """`number`, `string`, `regex`, `member`, `condition` or `assertion`."""
    text: str
    role: str
    """`bound` to a name, `compared` with a value, `passed` to a call, or `other`."""
    subject: str
    """The name that it is bound to, the value that it is compared with, or the function called."""
    name: str
    """The nearest name that it is bound to, however deep inside the value it is."""
    function: str
    in_condition: bool
    refusal: str
    """The statement that raises or returns an error, if the fact decides a branch with one."""
    call: str
    """The function that it is passed to, however deep inside an argument it is."""
    comment: str
    line: int
    start: int
    end: int
    code: str


def find_facts(root: SgNode, language: str) -> Iterator[Fact]:
    """Every fact in a file, in source order."""
    seen = set()
    for node in root.find_all(any=kind_rules(root, language, _ALL)):
        form, node = _form_of(node)
        if form and (place := (form, node.range().start.index)) not in seen:
            seen.add(place)
            if not (language == "rust" and any(map(_is_rust_test, node.ancestors()))):
                yield _describe(form, node)


def _is_rust_test(node: SgNode) -> bool:
    """Rust keeps its tests in the source file, under `#[test]` or `#[cfg(test)]`."""
    before = node.prev()
    while before and before.kind() == "attribute_item":
        if re.search(r"[\[(:]test[\])(,]", before.text().replace("not(test)", "")):
            return True
        before = before.prev()
    return False


def _form_of(node: SgNode) -> tuple[str, SgNode]:
    kind = node.kind()
    if not node.is_named():
        return "", node
    if kind in _NUMBERS:
        return "number", _whole_amount(node)
    if kind in _STRINGS:
        return ("string" if len(node.text()) < _MAX_TEXT else ""), node
    if kind in _BRANCHES:
        condition = node.field("condition")
        return ("condition", condition) if condition else ("", node)
    if kind in _CALLS:
        return ("assertion" if re.match(_ASSERTION + r"\(", node.text()) else ""), node
    if kind == "member_expression":
        is_setting = re.fullmatch(r"(?:process|import\.meta|Bun)\.env\??\.\w+", node.text())
        return ("member" if is_setting else ""), node
    return ("regex" if kind == "regex" else "assertion"), node


def _whole_amount(node: SgNode) -> SgNode:
    """Widen a number to its expression: `24 * 60`, `60 * time.Second` or `timedelta(days=6)`."""
    for above in node.ancestors()[:8]:
        is_amount = "binary" in above.kind() or "unary" in above.kind() or "mult" in above.kind()
        if is_amount and not re.sub(_OF_AMOUNTS, "", above.text()[:_MAX_TEXT]):
            node = above
        elif above.kind() in _CALLS and re.match(_DURATION + r"\([^()]*\)$", above.text()):
            return above
    return node


def _describe(form: str, node: SgNode) -> Fact:
    above = node.ancestors()
    chain = [node, *above]
    at = next((n for n, holder in enumerate(above) if holder.kind() in _BODIES), 0)
    inner, statement = chain[: at + 1], chain[at]
    branch = next((n for n in inner if n.kind() in _BRANCHES), None)
    condition = branch and branch.field("condition")
    in_condition = bool(condition and _holds(condition, node))
    role, subject = _role(node)
    named = next((n for n in inner[:6] if _bound_name(n)), None)
    # In a long table or branch, show only the entry or the condition, not the whole statement.
    shown = statement
    if _height(statement) > 6:
        shown = condition if condition and in_condition else (named and named.parent()) or node
    return Fact(
        form,
        " ".join(node.text().split())[:_MAX_TEXT],
        role,
        subject[-80:],
        _bound_name(named) if named else "",
        next(filter(None, map(function_name, above)), ""),
        in_condition,
        _refusal(branch) if branch and in_condition else "",
        next((n.text()[:80].partition("(")[0] for n in inner[1:6] if n.kind() in _CALLS), ""),
        _comment_on(inner),
        node.range().start.line + 1,
        shown.range().start.line + 1,
        shown.range().start.line + _height(shown),
        " ".join(shown.text().split())[:_MAX_TEXT],
    )


def _height(node: SgNode) -> int:
    """Its number of lines. Its text is not read, since it may be a table of thousands."""
    span = node.range()
    return max(1, span.end.line - span.start.line + bool(span.end.column))


def _holds(outer: SgNode, inner: SgNode) -> bool:
    return outer.range().start.index <= inner.range().start.index < outer.range().end.index


def _unwrapped(node: SgNode) -> SgNode:
    while (above := node.parent()) and above.kind() in _WRAPPERS and "," not in _tokens(above):
        node = above
    return node


def _tokens(node: SgNode) -> list[str]:
    return [child.kind() for child in node.children()]


def _role(node: SgNode) -> tuple[str, str]:
    node = _unwrapped(node)
    if name := _bound_name(node):
        return "bound", name
    before, after, holder = node.prev(), node.next(), node.parent()
    for operator, other in ((before, before and before.prev()), (after, after and after.next())):
        if operator and other and operator.kind() in _COMPARISONS:
            return "compared", other.text()
    if before and before.kind() in ("??", "||", "or") and (name := _last_word(before.prev())):
        return "bound", name
    if holder and holder.kind() in ("argument", "value_argument"):
        holder = holder.parent()
    if holder and holder.kind().endswith(("arguments", "argument_list")):
        holder = holder.parent()
        return "passed", holder.text()[:_MAX_TEXT].partition("(")[0] if holder else ""
    if holder and before and before.kind() == "[" and before.prev():
        return "passed", holder.text().partition("[")[0] + "[]"
    return "other", ""


def _bound_name(node: SgNode) -> str:
    """The name in `name = node`, `name: type = node` or `name: node`."""
    binder, holder = node.prev(), node.parent()
    if not (binder and holder):
        return ""
    if holder.kind() == "preproc_def":
        return binder.text()
    is_choice = re.search("ternary|conditional|lambda|arrow|slice|case|clause|if_", holder.kind())
    if binder.kind() not in _BINDERS or is_choice or node.kind() in (*_BODIES, "type"):
        return ""
    named = holder.field("name") or holder.field("left") or holder.field("pattern")
    return _last_word(named or binder.prev(), typed=True)


def _last_word(node: SgNode | None, typed: bool = False) -> str:
    text = node.text()[:_MAX_TEXT] if node else ""
    found = re.search(r"([^\W\d][\w-]*)['\"\]]*$", text.partition(": ")[0] if typed else text)
    return found[1] if found else ""


def function_name(node: SgNode) -> str:
    """The name of the function that a node defines, or ""."""
    if not re.search("function|method|closure|func_", node.kind()) or node.kind() in _CALLS:
        return ""
    name = node.field("name")
    return name.text() if name else _bound_name(node)


def _refusal(branch: SgNode) -> str:
    body = branch.field("consequence")
    refusal = r"\b(?:raise|throw|panic|abort|bail)\b|return .*(?:[eE]rror|Err\b|\b4\d\d\b)"
    text = body.text()[: 2 * _MAX_TEXT] if body else ""
    found = re.search(refusal, text)
    return text[found.start() :] if found else ""


def _comment_on(nodes: list[SgNode]) -> str:
    """The comment that ends on the line above the nearest of these nodes, or follows it."""
    for node in nodes:
        if function_name(node):
            break  # What stands above a function is not about one of its defaults.
        line, texts = node.range().start.line, list[str]()
        after = node.next()
        if after and "comment" in after.kind() and after.range().start.line == line:
            return after.text()[: 4 * _MAX_TEXT]
        before = node.prev() or ((holder := node.parent()) and holder.prev())
        while before and "comment" in before.kind() and before.range().end.line >= line - 1:
            line, earlier = before.range().start.line, before.prev()
            if earlier and earlier.range().end.line == line and earlier.text().strip():
                break  # It is about the code on its own line.
            texts.insert(0, before.text())
            before = earlier
        if texts:
            return "\n".join(texts)[: 4 * _MAX_TEXT]
    return ""

"""What a Python module declares and imports."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from moorline.code.outline import Parameter
from moorline.code.surface.declarations import (
    EXHAUSTIVE,
    UNLISTED,
    Base,
    Item,
    Module,
    Signature,
    packed,
)
from moorline.code.surface.readers.nodes import (
    bound_names,
    code_of,
    damaged_words,
    field_text,
    forgiving,
    line_of,
    marks_of,
    parts,
    traits,
)

if TYPE_CHECKING:
    from ast_grep_py import SgNode

GENERATED = "generated"
"""The trait of a class whose decorator makes a constructor from its fields."""
DECORATED = "decorated"
"""The trait of a class with some other decorator, which may do the same."""

_BLOCKS = ("block", "if_statement", "try_statement", "with_statement")
_DOTTED = r"[^\W\d]\w*(?:\.\w+)*"
_RECORD_MAKERS = r"@(?:\w+\.)*(?:dataclass|define|frozen|mutable|attrs)\b|@attr\.s\b"
_FIELD_MAKERS = ("field", "Field", "ib", "attrib")
_MARKER_BASES = ("object", "Generic", "Protocol", "ABC")


@forgiving
def read_module(root: SgNode, language: str) -> Any:
    """A packed `Module`. Its `exported` holds only what `import a as a` marks."""
    module = Module(unread=damaged_words(root))
    for statement, is_for_checkers in _statements(root):
        if statement.kind() in ("import_statement", "import_from_statement"):
            _read_import(statement, module, is_for_checkers)
        elif statement.kind() == "expression_statement" and statement.text().startswith("__all__"):
            module.listed += _strings(statement)
        else:
            _declare(statement, module.items, is_member=False)
    if "__getattr__" in module.items:
        _read_lazy_names(root, module)
    return packed(module)


def _statements(
    node: SgNode | None, is_for_checkers: bool = False
) -> Iterator[tuple[SgNode, bool]]:
    for child in parts(node):
        condition = field_text(child, "condition")
        if child.kind() not in _BLOCKS and not child.kind().endswith("_clause"):
            yield child, is_for_checkers
        elif re.fullmatch(r"(?:\w+\.)?TYPE_CHECKING", condition):
            yield from _statements(child.field("consequence"), True)
            for branch in child.field_children("alternative"):
                yield from _statements(branch, is_for_checkers)
        elif "__main__" not in condition:
            yield from _statements(child, is_for_checkers)


def _read_import(node: SgNode, module: Module, is_for_checkers: bool) -> None:
    source = field_text(node, "module_name")
    if "wildcard_import" in marks_of(node):
        module.stars.append(source)
    for part in (part for part in node.field_children("name") if part.is_named()):
        name, alias = field_text(part, "name") or part.text(), field_text(part, "alias")
        local = alias or name.partition(".")[0]
        if is_for_checkers and local not in module.imported:
            module.type_only.add(local)
        elif not is_for_checkers:
            module.type_only.discard(local)
        module.imported[local] = (source, name) if source else ((alias and name) or local, "")
        if alias == name:
            module.exported[name] = name


def _read_lazy_names(root: SgNode, module: Module) -> None:
    """A module's `__getattr__` can serve any name that the file spells out, and its imports."""
    module.unread.update(_strings(root))
    module.type_only.clear()
    serving = root.find(
        kind="function_definition",
        has={"field": "name", "regex": "^__getattr__$"},
        inside={"kind": "module"},
    )
    for test in serving.find_all(kind="comparison_operator") if serving else ():
        for name in _strings(test):
            module.items.setdefault(name, Item("value", line_of(test)))


def _strings(node: SgNode) -> list[str]:
    texts = (string.text() for string in node.find_all(kind="string_content"))
    return [text for text in texts if text.isidentifier()]


def _declare(statement: SgNode, items: dict[str, Item], is_member: bool) -> None:
    node = statement.field("definition") or statement
    name = field_text(node, "name")
    decorators = [] if node is statement else list(map(code_of, parts(statement)[:-1]))
    if node.kind() == "class_definition":
        items[name] = _class(node, " ".join(decorators))
    elif node.kind() == "function_definition":
        # A decorator's arguments may hold any words, as the message of `@deprecated` does.
        heads = " ".join("".join(text.partition("(")[:2]) for text in decorators)
        item = _function(node, heads, is_member)
        # The overloads of a function only describe its implementation, which comes last.
        if not re.search(r"@\w+\.(?:setter|deleter)\b", heads) or name not in items:
            items[name] = item
    elif node.kind() == "type_alias_statement":
        items[field_text(node, "left").partition("[")[0]] = Item("value", line_of(node))
    elif node.kind() == "delete_statement":
        for target in re.findall(r"[^\s,]+", node.text())[1:]:
            items.pop(target, None)
    for assignment in _assignments(node):
        value = field_text(assignment, "right")
        is_alias = (right := assignment.field("right")) and right.kind() in (
            "identifier",
            "attribute",
        )
        is_aside = re.match(r"(?:\w+\.)*(?:get_?[lL]ogger|TypeVar(?:Tuple)?|ParamSpec)\(", value)
        item = Item("value", line_of(assignment), traits(unlisted=is_aside))
        if is_alias and not is_member and re.fullmatch(_DOTTED, value):
            item = item._replace(alias=value)
        items.update((bound.text(), item) for bound in bound_names(assignment.field("left")))


def _assignments(statement: SgNode) -> list[SgNode]:
    return (
        statement.find_all(kind="assignment") if statement.kind() == "expression_statement" else []
    )


def _function(node: SgNode, decorators: str, is_member: bool) -> Item:
    name = field_text(node, "name")
    marks = traits(
        async_="async" in marks_of(node) and "contextmanager" not in decorators,
        required=is_member and "abstract" in decorators,
        placeholder=is_member and "NotImplementedError" in field_text(node, "body")[-200:],
        override=is_member
        and (
            "override" in decorators
            or re.search(rf"\bsuper\([^)]*\)\.{re.escape(name)}\b", node.text())
        ),
    )
    if is_member and re.search(r"@[\w.]*(?:property|\.setter)\b", decorators):
        return Item("property", line_of(node), marks)
    listed = node.field("parameters")
    if listed is None or listed.find(kind="ERROR"):
        return Item("function", line_of(node), marks)
    signature = _signature(listed)
    if re.search(r"@[\w.]*\b(?:command|group|option)\(", decorators):
        # Click fills these in, so a new one breaks nobody. One that goes was an option.
        signature = tuple(Parameter(p.name, False, "keyword") for p in signature)
    has_receiver = is_member and "staticmethod" not in decorators
    if has_receiver and signature and signature[0].kind.startswith("positional"):
        signature = signature[1:]
    if re.fullmatch(r"__(?!init__|new__|call__|init_subclass__)\w+__", name):
        signature = _by_position(signature)  # Python itself calls it, and never by keyword.
    return Item("method" if is_member else "function", line_of(node), marks, (signature,))


def _signature(listed: SgNode) -> Signature:
    found: Signature = ()
    kind = "positional"
    for node in parts(listed):
        written = re.match(r"(\*{0,2})\s*(\w*)", node.text())
        stars, name = written.groups() if written else ("", "")
        if node.kind() == "positional_separator":
            found = _by_position(found)
        elif stars:
            kind = "keyword"
            if name:
                found += (Parameter(name, False, "variadic" if stars == "*" else "keywords"),)
        else:
            is_unnamed = kind == "positional" and re.fullmatch(r"__\w*[^_]", name)
            how = "positional-only" if is_unnamed else kind
            found += (Parameter(name, node.field("value") is None, how),)
    return found


def _by_position(signature: Signature) -> Signature:
    return tuple(
        p._replace(kind="positional-only") if p.kind == "positional" else p for p in signature
    )


def _class(node: SgNode, decorators: str) -> Item:
    given = parts(node.field("superclasses"))
    names = [base.text().partition("[")[0] for base in given if base.kind() != "keyword_argument"]
    bases = tuple(Base(name) for name in names if name.rpartition(".")[2] not in _MARKER_BASES)
    options = "".join(f"{decorators} {code_of(node.field('superclasses'))}".split())
    statements = [statement for statement, _ in _statements(node.field("body"))]
    members: dict[str, Item] = {}
    for statement in statements:
        _declare(statement, members, is_member=True)
    for statement in statements:
        _read_attributes(statement.field("definition") or statement, members)
    is_generated = re.search(_RECORD_MAKERS, decorators) and "init=False" not in options
    is_generic = node.field("type_parameters") or any(base.kind() == "subscript" for base in given)
    marks = traits(generated=is_generated, decorated=decorators, generic=is_generic) | {EXHAUSTIVE}
    fields = tuple(_fields(statements, options))
    return Item("class", line_of(node), marks, (fields,), members, bases)


def _read_attributes(method: SgNode, members: dict[str, Item]) -> None:
    """Users may rely on what the constructor sets. What other methods set is not promised."""
    listed = parts(method.field("parameters")) if method.kind() == "function_definition" else []
    if not listed:
        return
    receiver = re.escape(re.split(r"\W", listed[0].text())[0])
    marks = traits(unlisted=field_text(method, "name") not in ("__init__", "__post_init__"))
    for assignment in method.find_all(kind="assignment"):
        for name in re.findall(
            rf"(?:^|[,(]\s*){receiver}\.(\w+)(?=\s*[,)]|$)", field_text(assignment, "left")
        ):
            if name not in members or UNLISTED in members[name].traits - marks:
                members[name] = Item("attribute", line_of(assignment), marks)


def _fields(statements: list[SgNode], options: str) -> Iterator[Parameter]:
    """The parameters that a dataclass, or a class like one, would make of its annotations."""
    is_keyword = "kw_only=True" in options
    for assignment in (found[0] for found in map(_assignments, statements) if found):
        name, annotation = field_text(assignment, "left"), field_text(assignment, "type")
        value = assignment.field("right")
        maker = field_text(value, "function").rpartition(".")[2] if value else ""
        settings = "".join(code_of(value.field("arguments")).split()) if value else ""
        settings = settings if maker in _FIELD_MAKERS else ""
        if "KW_ONLY" in annotation:
            is_keyword = True
        elif (
            (annotation or settings)
            and "ClassVar" not in annotation
            and "init=False" not in settings
        ):
            has_default = (
                re.search(r"^\((?!\.\.\.|\w+=|\))|(?:default|factory)=(?!\.\.\.)", settings)
                if settings
                else value or re.search(r"\bNotRequired\[|\bdefault(?:_factory)?=", annotation)
            )
            is_optional = "total=False" in options and not re.search(r"\bRequired\[", annotation)
            kind = "keyword" if is_keyword or "kw_only=True" in settings else "positional"
            yield Parameter(name, not (has_default or is_optional), kind)

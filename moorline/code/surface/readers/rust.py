"""What a Rust file declares and passes on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from moorline.code.surface.declarations import REQUIRED, Base, Item, Module, packed
from moorline.code.surface.readers.nodes import (
    code_of,
    damaged_words,
    field_text,
    forgiving,
    line_of,
    parts,
    signature_of,
    traits,
    words,
)

if TYPE_CHECKING:
    from ast_grep_py import SgNode

MODULE = "mod "
"""Starts the key of a module, since a function may have the same name."""
IMPL = "impl "
"""Starts the key of the member that stands for an implemented trait."""

_FUNCTIONS = ("function_item", "function_signature_item")
_VALUES = ("const_item", "static_item", "associated_type")
_STANDARD_DERIVES = "Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd".split()
_PRIMITIVE = r"(?:[iu](?:8|16|32|64|128|size)|f32|f64|bool|char|String|\(\))"


@forgiving
def read_module(root: SgNode, language: str) -> Any:
    """A packed `Module`. For `mod a;`, the item's `alias` is the file that `#[path]` names."""
    module = _read(root, Module())
    module.unread |= damaged_words(root)
    return packed(module)


def _read(block: SgNode | None, module: Module) -> Module:
    for node, attributes in _attributed(block):
        kind, name = node.kind(), field_text(node, "name")
        is_listed = _is_public(node) and "doc(hidden)" not in attributes
        if kind == "use_declaration":
            _read_use(node.field("argument"), "", module, is_listed)
        elif kind == "impl_item":
            _read_impl(node, module)
        elif kind == "foreign_mod_item":
            _read(node.field("body"), module)
        elif kind in ("macro_invocation", "expression_statement"):
            _read_macro_call(node, module)
        elif name:
            key = {"mod_item": MODULE + name, "macro_definition": name + "!"}.get(kind, name)
            module.items[key] = _item(node, attributes)
            if is_listed or ("macro_export" in attributes and "doc(hidden)" not in attributes):
                module.exported[key] = key
            elif _is_public(node):
                module.unread.add(name)
            if kind == "mod_item" and node.field("body"):
                _read(node.field("body"), module.inner.setdefault(name, Module()))
    return module


def _attributed(block: SgNode | None) -> Iterator[tuple[SgNode, str]]:
    """Each item that is not for tests, with the text of its attributes."""
    attributes = ""
    for node in parts(block):
        if node.kind() == "attribute_item":
            attributes += "".join(code_of(node).split())
            continue
        if "#[cfg(test)]" not in attributes:
            yield node, attributes
        attributes = ""


def _is_public(node: SgNode) -> bool:
    return any(p.kind() == "visibility_modifier" and p.text() == "pub" for p in parts(node))


def _read_use(node: SgNode | None, prefix: str, module: Module, is_public: bool) -> None:
    if node is None:
        return
    if node.kind() == "scoped_use_list":
        _read_use(node.field("list"), prefix + field_text(node, "path") + "::", module, is_public)
    elif node.kind() == "use_list":
        for part in parts(node):
            _read_use(part, prefix, module, is_public)
    elif node.kind() == "use_wildcard":
        path = (prefix + node.text()).removesuffix("::*")
        (module.stars if is_public else module.opened).append(path)
    else:
        path = prefix + (field_text(node, "path") if node.field("alias") else node.text())
        source, _, name = path.removesuffix("::self").rpartition("::")
        local = field_text(node, "alias") or name
        module.imported[local] = (source, name) if source else (name, "")
        if is_public and local != "_":
            module.exported[local] = local


def _read_macro_call(node: SgNode, module: Module) -> None:
    """A macro such as `cfg_net! { ... }` only wraps items. Any other may declare what it names."""
    from ast_grep_py import SgRoot

    tokens = node.find(kind="token_tree")
    wrapped = "\n" * tokens.range().start.line + tokens.text()[1:-1] if tokens else ""
    root = SgRoot(wrapped, "rust").root()
    if re.search(r"\b(?:pub|mod|impl|use|fn|struct|enum|trait)\b", wrapped) and not root.find(
        kind="ERROR"
    ):
        _read(root, module)
    else:
        module.unread |= words(wrapped)


def _read_impl(node: SgNode, module: Module) -> None:
    members = module.attached.setdefault(_path(field_text(node, "type")), {})
    if trait := _path(field_text(node, "trait")):
        members[IMPL + trait.rpartition("::")[2]] = Item("impl", line_of(node))
        return
    for part, attributes in _attributed(node.field("body")):
        if _is_public(part):
            members[field_text(part, "name")] = _item(part, attributes)
        elif not part.field("name"):  # A macro, which may declare any method.
            members[f"{part.text()}!"] = Item("macro")


def _path(written: str) -> str:
    """`a::B` for `&'a mut a::B<T>`."""
    found = re.match(r"(?:&\s*(?:'\w+\s+)?(?:mut\s+)?|dyn\s+)?([\w:]*)", written)
    return found[1] if found else ""


def _item(node: SgNode, attributes: str) -> Item:
    kind, line = node.kind(), line_of(node)
    marks = traits(unlisted="doc(hidden)" in attributes)
    if kind in _FUNCTIONS:
        is_async = any("async" in p.text() for p in parts(node) if p.kind() == "function_modifiers")
        given = [p for p in parts(node.field("parameters")) if p.field("type")]
        written = [field_text(p, "type") for p in given if field_text(p, "pattern") != "self"]
        result = field_text(node, "return_type") or "()"
        wrapper = re.match(r"(?:\w+::)*(Result|Option)\b", result)
        types = (*([wrapper[1]] if wrapper else _primitives(result)), *_primitives(*written))
        return Item(
            "function", line, marks | traits(async_=is_async), signature_of(node), types=types
        )
    if kind in _VALUES:
        return Item("value", line, marks)
    if kind == "type_item":
        return Item("alias", line, marks, alias=_path(field_text(node, "type")))
    if kind == "mod_item":
        file = re.search(r'#\[path="([^"]*)"', attributes)
        return Item("module", line, alias=file[1] if file else "")
    if kind == "macro_definition":
        return Item("macro", line)
    item = _trait(node) if kind == "trait_item" else _data(node, attributes)
    return item._replace(line=line, traits=item.traits | marks)


def _primitives(*types: str) -> tuple[str, ...]:
    """Any other type may be an alias or a wider bound, so only these are compared."""
    return tuple(written if re.fullmatch(_PRIMITIVE, written) else "" for written in types)


def _trait(node: SgNode) -> Item:
    members = {}
    for part, attributes in _attributed(node.field("body")):
        item = _item(part, attributes) if part.field("name") else None
        if item:
            has_default = part.field("body") or part.field("value")
            marks = item.traits | traits(required=not has_default)
            members[field_text(part, "name")] = item._replace(traits=marks)
    bounds = list(filter(None, (_path(bound.text()) for bound in parts(node.field("bounds")))))
    is_sealed = re.search(r"(?i)sealed|private", " ".join(bounds))
    return Item("trait", 1, traits(exhaustive=not is_sealed), (), members, tuple(map(Base, bounds)))


def _data(node: SgNode, attributes: str) -> Item:
    """A struct, an enum, or one variant of an enum."""
    kind, body = node.kind().removesuffix("_item").removeprefix("enum_"), node.field("body")
    members: dict[str, Item] = {}
    is_whole = "non_exhaustive" not in attributes
    if kind == "enum":
        for variant, marks in _attributed(body):
            item = _item(variant, marks)
            members[field_text(variant, "name")] = item._replace(traits=item.traits | {REQUIRED})
    else:
        for name, field, is_public in _fields(body):
            is_whole &= is_public or kind == "variant"
            if is_public or kind == "variant":
                types = _primitives((field.field("type") or field).text())
                members[name] = Item("field", line_of(field), frozenset([REQUIRED]), types=types)
    derived = re.findall(r"(\w+)(?=,|$)", ",".join(re.findall(r"derive\(([^)]*)\)", attributes)))
    members.update({IMPL + trait: Item("impl", line_of(node)) for trait in derived})
    # Any other derive is a macro, which may implement anything.
    bases = tuple(Base(f"derive({trait})") for trait in derived if trait not in _STANDARD_DERIVES)
    return Item(kind, 1, traits(exhaustive=is_whole), (), members, bases)


def _fields(body: SgNode | None) -> Iterator[tuple[str, SgNode, bool]]:
    """A tuple's fields are known by position, and their `pub` stands beside them."""
    position, is_public = 0, False
    for node, _ in _attributed(body):
        if node.kind() == "visibility_modifier":
            is_public = node.text() == "pub"
        elif node.kind() == "field_declaration":
            yield field_text(node, "name"), node, _is_public(node)
        else:
            yield str(position), node, is_public
            position, is_public = position + 1, False

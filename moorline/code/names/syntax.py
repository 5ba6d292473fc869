"""The worker's half: a file's definitions, comments and strings, found by searching its tree."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from moorline.code.languages.table import grammar_for
from moorline.code.names.records import Symbol
from moorline.code.syntax.definitions import Found, definitions_of
from moorline.code.syntax.finding import kind_rules
from moorline.code.syntax.walker import Walker, span
from moorline.text.source import line_offsets

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_COMMENTS = ("comment", "line_comment", "block_comment", "multiline_comment")
_STRINGS = (
    *("string", "string_literal", "raw_string_literal", "interpreted_string_literal"),
    *("template_string", "line_string_literal", "encapsed_string", "verbatim_string_literal"),
)
_CATCH_ALL = ("__getattr__", "__getattribute__", "method_missing", "__get", "__call")
_PLAIN_DECORATORS = r"@(?:\w+\.)?(?:dataclass|define|frozen|final|total_ordering|unique)\b"
_EXPRESSION = r"(?:\"[^\"\n]*\"|'[^'\n]*'|\([^()]*\)|\[[^\[\]]*\]|[^,;()\[\]{}\n])+"
_RESULT = r"^[\s:>(*&\"'-]*(?:(?:[\w:]*Result|Promise)<)?([A-Z]\w+)"
_FOR_A_TRAIT = re.compile(r"[^{]*\bimpl\b[^{]*\bfor\b")
_RUST_TESTS = r"(?ms)^#\[cfg\(test\)\]\s*mod \w+ \{.*?^\}"
_TRAITS = r"(?m)^\s*use +([\w\\, ]+)[;{]"
"""A class of PHP names its traits in its body."""
_LONGEST_VALUE, _MOST_NESTING = 160, 3

Spans = list[tuple[int, int]]


def scan(root: SgNode, language: str, source: str) -> tuple[Any, ...] | None:
    """The symbols as rows, the code without comments, its strings, and whether it is broken."""
    try:
        return _scan(root, language, source)
    except (LookupError, ValueError, StopIteration):
        return None  # Error recovery built a node that no rule expects.


def _scan(root: SgNode, language: str, source: str) -> tuple[Any, ...]:
    walker = Walker(grammar_for(language), source)
    strings = _outermost(map(span, _of_kinds(root, language, _STRINGS)))
    hidden = [span(node) for node in _of_kinds(root, language, _COMMENTS)]
    if language == "python":
        hidden += [(a, b) for a, b in strings if _is_docstring(source, a, b)]
        hidden += [found.span() for found in re.finditer(r"(?m)^__all__ \+?= [\[(][^\])]*", source)]
    if language == "rust":
        hidden += [tests.span() for tests in re.finditer(_RUST_TESTS, source)]
    code = _blanked(source, _outermost(hidden))
    kinds = [kind for kind in walker.defines if kind != "property_identifier"]
    walker.defining = _of_kinds(root, language, kinds, language in ("typescript", "tsx"))
    offsets = line_offsets(source.split("\n"))
    found = [d for d in definitions_of(walker) if code[d.head : d.head + 1].strip()]
    rows = [tuple(symbol) for symbol in _symbols(found, code, offsets, language)]
    is_damaged = root.find(kind="ERROR") is not None
    return rows, code, [(a, b) for a, b in strings if code[a] != " "], is_damaged


def _of_kinds(
    root: SgNode, language: str, kinds: Iterable[str], with_enumerators: bool = False
) -> list[SgNode]:
    """The nodes of some kinds, in source order."""
    rules = kind_rules(root, language, kinds)
    if with_enumerators:
        rules.append({"kind": "property_identifier", "inside": {"kind": "enum_body"}})
    return root.find_all(any=rules) if rules else []


def _outermost(spans: Iterable[tuple[int, int]]) -> Spans:
    kept: Spans = []
    for start, end in sorted(spans, key=lambda pair: (pair[0], -pair[1])):
        if end > start and (not kept or start >= kept[-1][1]):
            kept.append((start, end))
    return kept


def _is_docstring(source: str, start: int, end: int) -> bool:
    before = source[source.rfind("\n", 0, start) + 1 : start]
    is_alone = not before.strip() and source[end : end + 1] in ("\n", "")
    is_argument = source[max(0, start - 200) : start].rstrip().endswith(("(", ",", "["))
    return is_alone and not is_argument and source[start:end].endswith(('"""', "'''"))


def _blanked(source: str, spans: Spans) -> str:
    parts, at = [], 0
    for start, end in spans:
        parts += [source[at:start], re.sub(r"[^\n]", " ", source[start:end])]
        at = end
    return "".join(parts) + source[at:]


def _symbols(found: list[Found], code: str, offsets: list[int], language: str) -> Iterator[Symbol]:
    by_name: dict[str, Found] = {}
    catching = {d.name.rpartition(".")[0] for d in found if d.name.endswith(_CATCH_ALL)}
    for definition in found:
        owner, _, name = definition.name.rpartition(".")
        above = by_name.get(owner)
        if above and above.end <= definition.head:
            above = None  # Attached from outside, as Go's methods and JavaScript's prototypes are.
        by_name[definition.name] = definition
        is_attached = bool(owner) and not above and language == "javascript"
        is_public = definition.public or (is_attached and not name.startswith("_"))
        text = code[definition.head : definition.end]
        lead = code[definition.start : definition.head]
        lines = bisect_right(offsets, definition.head), bisect_right(offsets, definition.end - 1)
        symbol = Symbol(_kind(definition, above, text), name, owner, *lines, is_public=is_public)
        is_for_a_trait = bool(
            language == "rust" and above and _FOR_A_TRAIT.match(code, above.start, above.end)
        )
        if symbol.kind == "class" and is_for_a_trait:  # As `type Error = …` is.
            yield symbol._replace(kind="member", is_override=True)
        elif symbol.kind in ("class", "extension"):
            is_decorated = language == "python" and "@" in re.sub(_PLAIN_DECORATORS, "", lead)
            bases = tuple(_bases(lead, text, language))
            is_mapped = "type" in lead.split() and bool(re.search(r"\[\w+ in ", text))
            is_open = is_decorated or is_mapped or definition.name in catching
            yield symbol._replace(bases=bases, is_open=is_open)
        elif definition.parameters is not None:
            is_open = any(kind == "keywords" for _, _, kind in definition.parameters)
            is_override = bool(
                re.search(r"(?i)\boverride\b", lead)
                or ("super" in text and name in re.findall(r"\bsuper(?:\([^)]*\))?\.(\w+)", text))
                or is_for_a_trait
            )
            signature, result = _signature(text)
            made = tuple(re.findall(_RESULT, result)[:1])
            if symbol.kind == "method" and _makes_its_own_type(text, result):
                made = ("Self",)
            yield symbol._replace(is_open=is_open, is_override=is_override, bases=made)
            yield from _parameters(definition, symbol, signature)
            if symbol.kind == "method" and language not in ("rust", "java"):  # They declare all.
                yield from _attributes(symbol, text)
            elif language == "javascript" and (name[:1].isupper() or not owner):
                # A class in the older style, or a function that is called on one of its objects.
                yield from _attributes(symbol._replace(owner=name), text)
        else:
            yield symbol._replace(value=_value(name, text[: _LONGEST_VALUE * 2], symbol.kind))


def _makes_its_own_type(method: str, result: str) -> bool:
    """Whether a method gives its own object, as the links of a chain do, or a new one like it."""
    if re.match(r"[\s:>-]*(?:\w+\.Self|this)\b(?! is)", result):
        return True
    return "return cls(" in method or bool(re.search(r"return (?:this|self)[\s;}]*$", method[-60:]))


def _kind(definition: Found, above: Found | None, text: str) -> str:
    if definition.kind in ("type", "module"):
        return "class" if definition.kind == "type" else "extension"
    is_required = re.match(r"[^=\n]*= *require\(", text) and "exports." not in definition.name
    if definition.name == "module.exports" or is_required:
        return "import"
    if definition.kind == "function" and "." in definition.name:
        return "function" if above and above.kind != "variable" else "method"
    if definition.kind != "variable" or "." not in definition.name:
        return definition.kind
    if above and above.kind == "module":
        return "variable"
    return "key" if above and above.kind in ("variable", "function", "method") else "member"


def _bases(lead: str, text: str, language: str) -> Iterator[str]:
    """The names of the types from which a type takes members."""
    head = re.split(r"[{]|:\s*\n", text, maxsplit=1)[0]
    if language == "go":
        yield from re.findall(r"(?m)^\s*\*?([\w.]+)[ \t]*(?:`.*`)?[ \t]*$", text)
        yield from re.findall(r"^\w+ +(?:= +|(?=(?:\w+\.)?[A-Z]))([\w.]+)", head)
    elif language == "rust":
        yield from re.findall(r"\b(\w+)(?:<[^{]*>)? +for\b", lead + head)
        yield from re.findall(r"^\w+(?:<.*>)? *= *([\w:]+)", head)
    else:
        for _ in range(_MOST_NESTING):  # As in `Schema<Maybe<T>>`.
            head = re.sub(r"\[[^\[\]]*\]|<[^<>]*>", " ", head)
        head = re.sub(r"\b(?:extends|implements|metaclass *=)", " ", head)
        yield from re.findall(r"[A-Za-z_][\w.]*", head)[1:]
        yield from re.findall(r"(?m)(?:^|\{[^{}\n]*)\} *& *([A-Z][\w.]*)", text)  # `{…} & Other`
        for traits in re.findall(_TRAITS, text) if language == "php" else ():
            yield from re.findall(r"(\w+) *(?:,|$)", traits)


def _signature(text: str) -> tuple[str, str]:
    """A function's text up to the end of its parameters, and from there to its body."""
    depth = 0
    for bracket in re.finditer(r"[()]", text):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return text[: bracket.start()], re.split(
                r"[{\n]|=>", text[bracket.end() :], maxsplit=1
            )[0]
    return text, ""


def _parameters(definition: Found, function: Symbol, signature: str) -> Iterator[Symbol]:
    starts = {m[1]: m.start(1) for m in reversed([*re.finditer(r"[(,{]\s*([\w$]+)", signature)])}
    for written, _, kind in definition.parameters or ():
        # JavaScript takes its keywords as one object, which the function takes apart.
        names = [written] if kind in ("positional", "keyword") else []
        for name in _keys_of(written, signature) if written[:1] == "{" else names:
            at = starts.get(name, 0)
            line = function.line + signature.count("\n", 0, at)
            typed = re.match(r"\w+\??:([^,=]*)", signature[at:])
            types = tuple(re.findall(r"\b[A-Z]\w+", typed[1])) if typed else ()
            symbol = Symbol("parameter", name, definition.name, line, line, bases=types)
            yield symbol._replace(is_public=function.is_public)
    if function.name == "constructor":  # In TypeScript, such a parameter is also a field.
        for name in re.findall(r"\b(?:public|protected|readonly) +(?:readonly +)?(\w+)", signature):
            yield Symbol("member", name, function.owner, function.line, function.line)


def _keys_of(written: str, signature: str) -> list[str]:
    """The names in a parameter such as `{a, b}`. It may have comments, and `signature` has none."""
    keys = dict.fromkeys(re.findall(r"[{,]\s*([\w$]+)", signature))
    return [key for key in keys if key in written]


def _attributes(method: Symbol, text: str) -> Iterator[Symbol]:
    for found in re.finditer(r"\b(?:self|this|cls)\.(\w+)(?=\s*(?::[^=\n]+)?=(?!=)|,.* = )", text):
        line = method.line + text.count("\n", 0, found.start())
        is_public = not found[1].startswith("_")
        yield Symbol("member", found[1], method.owner, line, line, is_public=is_public)


def _value(name: str, text: str, kind: str) -> str:
    sets = r"['\"]?\s*:" if kind == "key" else r"(?:\[[^\]\n]*\]|[^=,;()\n])*=(?![=>])"
    # A pattern with the name in it would have to be compiled for each of thousands of names.
    before, is_named, rest = text.partition(name) if name else ("", "", "")
    opens = is_named and before in ("", "'", '"')
    found = re.match(rf"{sets}\s*({_EXPRESSION})", rest) if opens else None
    value = " ".join(found[1].split()) if found else ""
    return value if len(value) <= _LONGEST_VALUE else ""

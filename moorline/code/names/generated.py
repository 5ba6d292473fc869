"""The members and keywords that a library writes for a class, from its fields."""

import re
from collections.abc import Iterable, Iterator

from moorline.code.names.records import Symbol

_ACCESSORS = {
    "get": "Getter|Data|Value",
    "is": "Getter|Data|Value",
    "set": "Setter|Data",
    "with": "With",
}
"""The prefixes of Lombok's methods, each with the annotations that ask for it."""
_ALIAS = r"\b(?:field|ib|attrib)\(.*?\balias=[\"'](\w+)"


def generated_symbols(code: str, definitions: list[Symbol]) -> Iterator[Symbol]:
    """Lombok's accessors, and the keywords of attrs that differ from their field.

    Each counts as an override, whose loss proves nothing: its field may have moved to a base.
    """
    fields = [symbol for symbol in definitions if symbol.kind == "member" and symbol.end]
    found: Iterable[Symbol] = ()
    if "import lombok." in code:
        found = _accessors(code, fields)
    elif "import attr" in code or "from attr" in code:
        found = _keywords(code.split("\n"), fields)
    return (symbol._replace(is_override=True) for symbol in found)


def _accessors(code: str, fields: list[Symbol]) -> Iterator[Symbol]:
    asked = [prefix for prefix, marks in _ACCESSORS.items() if re.search(rf"@(?:{marks})\b", code)]
    for field in fields:
        stem = re.sub(r"^is(?=[A-Z])", "", field.name)
        for name in (prefix + stem[0].upper() + stem[1:] for prefix in asked):
            yield field._replace(kind="method", name=name, value="", is_public=True)


def _keywords(lines: list[str], fields: list[Symbol]) -> Iterator[Symbol]:
    """attrs takes a private field without its underscore, or by its alias."""
    for field in fields:
        alias = re.search(_ALIAS, " ".join(lines[field.line - 1 : field.end]))
        keyword = alias[1] if alias else field.name.lstrip("_")
        if keyword != field.name:
            yield Symbol("parameter", keyword, f"{field.owner}.__init__", field.line, field.end)

"""Finds and redacts API keys, tokens, passwords and private keys in text.

A secret is recognised in one of three ways: by its vendor's prefix (`ghp_…`), by its place in an
address or a command (`redis://:…@host`), or by a label (`DB_PASS=…`, "the password is …").
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from moorline.text.secret_labels import Span, labelled_secrets
from moorline.text.secret_patterns import PLACES, PREFIXED_RUN, VENDOR_KEYS, Shape
from moorline.text.secret_values import Tie, is_basic_auth, is_password, is_token, is_vendor_sample

_MOST_REPEATED = 200
"""Each secret that is looked for again costs a pass over the text, so their number is limited."""
_SHORTEST_KEY = len("-----begin")


class Secret(NamedTuple):
    """The category and position of a secret, without the secret itself."""

    category: str
    line: int
    start: int
    end: int


def find_secrets(text: str) -> list[Secret]:
    """Every secret, in order. Placeholders such as `ghp_xxxx…` and `$TOKEN` do not count."""
    # `İ` is the one letter whose lower case is longer, which would shift every position.
    lower = text.replace("İ", "I").lower()
    spans = [*_by_prefix(text, lower), *_by_place(text, lower), *labelled_secrets(text, lower)]
    spans += _repeats(text, spans)
    found: list[Secret] = []
    line, at = 1, 0
    # The sort is stable, so of two finds at one position the more specific names the category.
    for start, end, category in sorted(spans, key=lambda span: span[0]):
        if found and start < found[-1].end:
            found[-1] = found[-1]._replace(end=max(end, found[-1].end))
        else:
            line, at = line + text.count("\n", at, start), start
            found.append(Secret(category, line, start, end))
    return found


def redact(text: str, notice: str = "[REDACTED:{}]") -> str:
    """The text with a notice in place of each secret. The category is filled in for `{}`."""
    parts = []
    at = 0
    for secret in find_secrets(text):
        parts += [text[at : secret.start], notice.format(secret.category)]
        at = secret.end
    return "".join(parts) + text[at:]


def redact_data(value: Any, key: str = "") -> Any:
    """Maps and lists with every text redacted. A key such as `password` labels what it holds."""
    if isinstance(value, Mapping):
        return {redact(str(name)): redact_data(item, name) for name, item in value.items()}
    if isinstance(value, list | tuple):
        items = [redact_data(item, key) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, str):
        return redact(f"{key}: {redact(value)}").removeprefix(redact(f"{key}: "))
    return value


def _by_prefix(text: str, lower: str) -> Iterator[Span]:
    # A vendor's key is one long word, so its prefix need not be looked for in the others.
    long_words = [word for word in lower.split() if len(word) >= _SHORTEST_KEY]
    for shape in _worth_trying(VENDOR_KEYS, " ".join(long_words)):
        for found in re.finditer(r"(?<![A-Za-z0-9])" + shape.pattern, text):
            if not is_vendor_sample(found[found.lastindex or 0]):
                yield *found.span(), shape.category
    if any(re.search(r"[\w-]{35}", word) for word in long_words if len(word) > 34):
        for found in re.finditer(PREFIXED_RUN, text):
            if is_token(found[1], Tie.NEARBY) and not is_vendor_sample(found[1]):
                yield *found.span(), "token"


def _by_place(text: str, lower: str) -> Iterator[Span]:
    for shape in _worth_trying(PLACES, lower):
        for found in re.finditer(shape.pattern, text):
            group = found.lastindex or 0
            if _is_real(found[group], shape.category):
                yield *found.span(group), shape.category


def _repeats(text: str, spans: list[Span]) -> list[Span]:
    """The other places where a secret stands, with nothing beside it to give it away."""
    values = {text[start:end]: category for start, end, category in spans[:_MOST_REPEATED]}
    return [
        (*found.span(), category)
        for value, category in values.items()
        if len(value) >= 8 and text.count(value) > 1
        for found in re.finditer(rf"(?<![^\W_]){re.escape(value)}(?![^\W_])", text)
    ]


def _is_real(value: str, category: str) -> bool:
    if category == "basic-auth":
        return is_basic_auth(value)
    return (is_password if category == "password" else is_token)(value, Tie.LITERAL)


def _worth_trying(shapes: tuple[Shape, ...], lower: str) -> Iterable[Shape]:
    return dict.fromkeys([s for needle, s in _needles(shapes) if needle in lower] if lower else ())


@cache
def _needles(shapes: tuple[Shape, ...]) -> list[tuple[str, Shape]]:
    return [(needle.replace("+", " "), s) for s in shapes for needle in s.needles.split()]

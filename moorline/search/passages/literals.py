"""What a question gives letter for letter: names, flags, and words in quotation marks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_NAME = r"\b(?:[a-z]+(?:[A-Z][a-z]+)+|[A-Za-z]+(?:_[A-Za-z0-9]+)+)\b"
_FLAG = r"(?<![\w-])--[a-z][\w-]*\w"
_MEMBER = r"\b[a-z]\w*\.(?!(?:How|What|Why|When|Can) )([A-Z][a-z]+\b|[a-z]+(?=\())"
"""An ordinary word is a name in `app.Use` and in `client.get()`."""
_QUOTED = r"`([^`]{2,80})`|[\"“]([^\"“”]{2,80})[\"”]"


class Literal(NamedTuple):
    """Some text of a question, and a pattern that finds it in a page."""

    text: str
    pattern: re.Pattern[str]


def literals_in(question: str) -> list[Literal]:
    """Each of them once."""
    return [Literal(text, re.compile(pattern)) for text, pattern in dict(_each(question)).items()]


def _each(question: str) -> Iterator[tuple[str, str]]:
    yield from ((name, name) for name in re.findall(_NAME, question))
    yield from ((flag, rf"{flag}(?![\w-])") for flag in re.findall(_FLAG, question))
    yield from ((member, rf"\b{member}\b") for member in re.findall(_MEMBER, question))
    for code, phrase in re.findall(_QUOTED, question):
        # A word or two in quotation marks are mostly the asker's own, as a key in an error is.
        quoted = code or (phrase if phrase.split()[2:] else "")
        # A name or a flag inside it is found already, and may stand in other company in the page.
        if quoted.strip() and not re.search(f"{_NAME}|{_FLAG}|{_MEMBER}", quoted):
            yield quoted, "(?i)" + r"\s+".join(map(re.escape, quoted.split()))

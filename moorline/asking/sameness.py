"""Tells whether two wordings are one question, so that the newer answer may replace the older."""

import re
import unicodedata

_ARTICLES = ("a", "an", "the")


def is_same_question(one: str, other: str) -> bool:
    """Every word and sign counts, and its place: "from A to B" is not "from B to A"."""
    return _wording(one) == _wording(other)


def _wording(question: str) -> list[str]:
    """A search's words will not do here: they make one word of `C#` and `C++`."""
    text = unicodedata.normalize("NFC", question).replace("’", "'").strip()
    text = re.sub(r"\s*[?？]+$|(?<=\w)[.!。]$|(?<=\w)[,;](?=\s)", "", text)
    words = (_folded(word, at == 0) for at, word in enumerate(text.split()))
    return [word for word in words if word not in _ARTICLES]


def _folded(word: str, is_first: bool) -> str:
    """Letter case matters in a flag, in a code such as `%Y`, and in a letter that stands alone."""
    word = word.strip('`"“”') or word
    is_letter = len(word) == 1 and word != "I" and not is_first
    return word if is_letter or re.search(r"(?<![^\W_])[-%\\$][A-Za-z]", word) else word.casefold()

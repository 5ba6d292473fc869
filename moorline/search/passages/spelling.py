"""The word that a slip of the fingers stands for."""

from collections.abc import Iterable
from string import ascii_lowercase, digits

from moorline.search.passages.index import Index

_SHORTEST, _LONGEST = 5, 20
"""A shorter word is one letter away from too many others."""
_MOST_SLIPS = 3
"""A text with more unknown words is about something else, or in another language."""


def corrections(index: Index, unknown: Iterable[str]) -> dict[str, str]:
    """For words that no page has, the commonest stem that is one slip away, if there is one."""
    slips = [word for word in unknown if word.isalpha() and _SHORTEST <= len(word) <= _LONGEST]
    found = {}
    for word in slips if len(slips) <= _MOST_SLIPS else ():
        counts = index.frequencies(sorted(set(index.known_stems(_neighbours(word)).values())))
        if present := [stem for stem, count in counts.items() if count.chunks]:
            found[word] = max(present, key=counts.__getitem__)
    return found


def _neighbours(word: str) -> set[str]:
    """The word with an inner letter put back, a doubled one taken out, two swapped, or a version's
    digit at its end, as in "oauth2".

    Other edits lead too often from one real word to another, as from "paper" to "pager".
    """
    cuts = [(word[:at], word[at:]) for at in range(1, len(word))]
    return {
        *(head + letter + tail for head, tail in cuts for letter in ascii_lowercase),
        *(word + digit for digit in digits),
        *(head + tail[1:] for head, tail in cuts if head[-1] == tail[0]),
        *(head + tail[1::-1] + tail[2:] for head, tail in cuts),
    }

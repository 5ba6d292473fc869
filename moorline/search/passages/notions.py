"""What a question asks about, each thing with the words that a page may have for it."""

from itertools import pairwise
from typing import NamedTuple

from moorline.repo.cache import Cache
from moorline.search.passages.index import Index
from moorline.search.passages.terms import is_everyday, is_filler, telling_words
from moorline.text.words import stem, words

_EVERYDAY = 0.4
"""What a word such as "turn" or "work" counts for."""
_FOR_A_WORD, _FOR_A_PHRASE = 0.6, 0.9
"""What a synonym counts for. A phrase such as "try again" has fewer meanings than a word."""
_LONGEST_PHRASE = 4
_MOST_WORDS = 200
"""Phrases are looked for in this many words of a long text."""


class Notion(NamedTuple):
    """One word or phrase of a question."""

    own: str
    """The stem of the word. A phrase has none, since each of its words is a notion too."""
    weights: dict[str, float]
    """What each stem that may stand for it counts for."""
    is_topic: bool


def notions_of(index: Index, table: dict[str, list[str]], question: str) -> list[Notion]:
    """One notion for each telling word, and one for each phrase that a page may put otherwise."""
    asked, typed = telling_words(question), words(question)[:_MOST_WORDS]
    stems = index.stems(asked)
    own = dict.fromkeys(stems[word] for word in asked)
    topics = {stems[word] for word in asked if not is_everyday(word)} or set(own)

    def others(key: str, weight: float) -> dict[str, float]:
        return {other: weight for other in table.get(key, ()) if other not in own}

    line = [stems.get(word, word) for word in typed]
    phrases = dict.fromkeys(
        " ".join(line[at : at + length])
        for length in range(2, _LONGEST_PHRASE + 1)
        for at in range(len(line) - length + 1)
    )
    found = []
    for word in own:
        weight = 1 if word in topics else _EVERYDAY
        found.append(Notion(word, {word: weight} | others(word, _FOR_A_WORD), word in topics))
    found += (Notion("", w, True) for p in phrases if (w := others(p, _FOR_A_PHRASE)))
    # A page may write "source map" as one word.
    joined = index.known_stems(a + b for a, b in pairwise(typed) if not is_filler(a))
    new = set(joined.values()).difference(*(notion.weights for notion in found))
    return [*found, *(Notion("", {word: _FOR_A_WORD}, True) for word in sorted(new))]


def synonyms(cache: Cache) -> dict[str, list[str]]:
    """The stems that may stand for each stemmed word or phrase."""
    return cache.memo("synonyms", _stemmed_thesaurus)


def _stemmed_thesaurus() -> dict[str, list[str]]:
    from moorline.search.passages.thesaurus import SYNONYMS

    def stemmed(side: str) -> list[str]:
        terms = (words(term) for term in side.split(","))
        return [" ".join(w if is_filler(w) else stem(w) for w in term) for term in terms]

    table: dict[str, list[str]] = {}
    for line in SYNONYMS.splitlines():
        left, _, right = line.partition(">")
        for key in stemmed(left) if line and line[0] != "#" else ():
            table.setdefault(key, []).extend(t for t in stemmed(right or left) if " " not in t)
    return table

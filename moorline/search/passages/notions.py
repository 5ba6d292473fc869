"""What a question asks about, each thing with the words that a page may have for it."""

import re
from itertools import chain, pairwise
from typing import NamedTuple

from moorline.repo.cache import Cache
from moorline.search.passages.index import Index
from moorline.search.passages.literals import literals_in
from moorline.search.passages.spelling import corrections
from moorline.search.passages.terms import is_everyday, is_filler, telling_words
from moorline.text.words import stem, words

_EVERYDAY = 0.4
"""What a word such as "turn" or "work" counts for."""
_FOR_A_WORD, _FOR_A_PHRASE = 0.6, 0.9
"""What a synonym counts for. A phrase such as "try again" has fewer meanings than a word."""
_ARTICLES = ("a", "an", "the")
"""They belong to the word after them, so "erase a" is no phrase."""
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


class Query(NamedTuple):
    """A question, as it is searched for."""

    notions: list[Notion]
    pairs: frozenset[str]
    """The stems of each two words that follow each other, unless both are filler."""
    slips: list[str]
    """The words for which another was put that is spelled alike. They may be right as typed."""
    quoted: list[str]
    """The stems of each run of words that is asked for letter for letter."""


def query_of(index: Index, table: dict[str, list[str]], question: str) -> Query:
    """What to look for in one index, given the table of `synonyms`."""
    typed = words(question)[:_MOST_WORDS]
    literals = [words(literal.text) for literal in literals_in(question)]
    meant = set(chain(*literals))
    stems = index.stems(telling_words(question, meant))
    corrected = corrections(index, _unknown(index, table, stems))
    stems |= corrected
    every = index.known_stems(filter(is_filler, typed)) | stems
    pairs = (
        (a, b)
        for a, b in pairwise(typed)
        if b not in _ARTICLES and not (is_filler(a) and is_filler(b))
    )
    stemmed = (" ".join(every.get(word, word) for word in pair) for pair in pairs)
    quoted = [" ".join(every.get(word, word) for word in run) for run in literals if run[1:]]
    topics = {stems[word] for word in stems if word in meant or not is_everyday(word)}
    notions = _notions(index, table, typed, stems, topics or set(stems.values()))
    return Query(notions, frozenset(stemmed), list(corrected), quoted)


def _unknown(index: Index, table: dict[str, list[str]], stems: dict[str, str]) -> list[str]:
    """The words that neither a page nor the thesaurus has, and that are no everyday ones."""
    counts = index.frequencies(stems.values())
    return [w for w, s in stems.items() if not (counts[s].chunks or s in table or is_everyday(w))]


def _notions(
    index: Index,
    table: dict[str, list[str]],
    typed: list[str],
    stems: dict[str, str],
    topics: set[str],
) -> list[Notion]:
    """One notion for each telling word, and one for each phrase that a page may put otherwise."""
    own = dict.fromkeys(stems.values())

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


def proper_names(question: str) -> list[str]:
    """The words that have a capital inside a sentence, unless most have one, as in a title."""
    names = re.findall(r"(?<=[\w,] )[A-Z][A-Za-z]+\b", question)
    return [name.lower() for name in names] if 2 * len(names) <= len(question.split()) else []


def is_any_unknown(index: Index, table: dict[str, list[str]], asked: list[str]) -> bool:
    """Whether one of these words is on no page, and no synonym of it is either."""
    spellings = ([word, *table.get(word, ())] for word in index.stems(asked).values())
    return not all(any(n.chunks for n in index.frequencies(each).values()) for each in spellings)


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

"""Scores chunks by the words of a question: BM25 over the chunk, its headings and its page."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from moorline.search.passages.chunks import Chunk
from moorline.search.passages.index import CHUNK_BITS, Frequency, Index, Stemmed
from moorline.search.passages.notions import Notion, Query
from moorline.search.passages.terms import telling_words

_CANDIDATES, _QUOTING = 80, 20
_SCANNED = 4000
"""FTS5 scores every chunk that has a word. The commonest words are left out beyond this many."""
_SATURATION, _PAGE_SATURATION, _LENGTH = 1.0, 2.0, 0.55
"""BM25's k1 for a chunk and for a page, and its b."""
_HEADING, _ABOVE = 3.0, 1.0
"""How many times a word counts in the chunk's heading, and in the titles above it."""
_PAGE = 0.75
"""The share of its whole page's score that a chunk gains."""
_RARITY = 0.8
"""The power of a word's rarity. A question's rarest word is often a chance one."""
_MOST_REPEATS = 4
_SUBJECT = 0.3
"""What a chunk gains if the question has all the words of its page's title."""
_PAIRS = 0.25
"""The power of one more than the number of the question's pairs of words that a chunk has."""
_SHORTEST_BOOK, _OF_A_BOOK = 3000, 0.25
"""A whole manual in one page has this many words, and this share of those in all the pages."""


class Overlap(NamedTuple):
    """What a chunk has of a question's words, leaving everyday words aside."""

    coverage: float
    """Their share, with rare words counting for more."""
    shared: int
    is_titled: bool
    """One of them is in its heading or in a title above it."""


class Match(NamedTuple):
    """A chunk, and how well it fits a question."""

    chunk: Chunk
    score: float
    overlap: Overlap
    is_in_a_book: bool
    """Its page is a whole manual, whose sections are as far apart as other projects' pages."""


def match(index: Index, query: Query, closest: Sequence[int] = ()) -> dict[int, Match]:
    """The chunks that may be the best for a question, and the `closest` in meaning, by number."""
    notions = query.notions
    counts = index.frequencies({word for notion in notions for word in notion.weights})
    rarity = {word: _rarity(index, count) for word, count in counts.items()}
    worths = [
        {
            w: weight * rarity[w] ** _RARITY * _focus(counts[w])
            for w, weight in notion.weights.items()
        }
        for notion in notions
    ]
    present = [word for word, count in counts.items() if count.chunks]
    quoting = index.best_chunks(query.quoted, _QUOTING) if query.quoted else ()
    found = index.chunks({*index.best_chunks(_rarest(counts), _CANDIDATES), *quoting, *closest})
    tallies = index.tallies({number >> CHUNK_BITS for number in found})
    pages = {
        file: _score(worths, _page_strengths(tally, length / index.mean_file_length, present))
        for file, (tally, length) in tallies.items()
    }
    topics = [notion for notion in notions if notion.is_topic]
    # An embedding holds its page's title, which would then count twice.
    titles = set() if closest else {each.chunk.title for each in found.values()}
    subjects = _subjects(index, notions, titles)
    matches = {}
    for number, stemmed in found.items():
        strengths = _strengths(stemmed, present, index.mean_length)
        score = _score(worths, strengths) + _PAGE * pages[number >> CHUNK_BITS]
        score *= 1 + _SUBJECT * subjects.get(stemmed.chunk.title, 0)
        score *= _phrasing(stemmed, query.pairs)
        overlap = _overlap(stemmed, topics, strengths, rarity)
        length = tallies[number >> CHUNK_BITS][1]
        is_in_a_book = length > max(_SHORTEST_BOOK, _OF_A_BOOK * index.size * index.mean_length)
        matches[number] = Match(stemmed.chunk, score, overlap, is_in_a_book)
    return matches


def _subjects(index: Index, notions: list[Notion], titles: set[str]) -> dict[str, float]:
    """The share of each title that is asked for: "Proxies" beats "Development proxy setup"."""
    asked = {word: weight for notion in notions for word, weight in notion.weights.items()}
    telling = {title: telling_words(title) for title in titles}
    stems = index.known_stems({word for found in telling.values() for word in found})
    return {
        title: sum(asked.get(stems.get(word, word), 0) for word in found) / max(len(found), 1)
        for title, found in telling.items()
    }


def _phrasing(stemmed: Stemmed, pairs: frozenset[str]) -> float:
    """A factor for words that follow each other as they do in the question."""
    text = f" {stemmed.heading} | {stemmed.body} "
    return math.pow(1 + sum(f" {pair} " in text for pair in pairs), _PAIRS)


def _rarity(index: Index, count: Frequency) -> float:
    return math.log(1 + (index.size - count.chunks + 0.5) / (count.chunks + 0.5))


def _focus(count: Frequency) -> float:
    """A subject is repeated where it occurs. A word that is merely uncommon occurs once."""
    return math.sqrt(min((count.times + 1) / (count.chunks + 1), _MOST_REPEATS))


def _rarest(counts: Mapping[str, Frequency]) -> list[str]:
    chosen: list[str] = []
    total = 0
    for count, word in sorted((n.chunks, word) for word, n in counts.items() if n.chunks):
        total += count
        if total <= _SCANNED or not chosen:
            chosen.append(word)
    return chosen


def _score(worths: list[dict[str, float]], strengths: Mapping[str, float]) -> float:
    """Each notion counts once, by the best of its words."""
    return sum(max(x * strengths.get(word, 0) for word, x in worth.items()) for worth in worths)


def _strengths(stemmed: Stemmed, terms: list[str], mean_length: float) -> dict[str, float]:
    """BM25's weight for each term that a chunk has, before its rarity is taken into account."""
    body, heading, above = stemmed.body.split(), stemmed.heading.split(), stemmed.above.split()
    length = 1 - _LENGTH + _LENGTH * len(body) / mean_length
    counts = {
        word: body.count(word) / length + _HEADING * (word in heading) + _ABOVE * (word in above)
        for word in {*body, *heading, *above}.intersection(terms)
    }
    return _saturated(counts, _SATURATION)


def _page_strengths(tally: Mapping[str, int], length: float, terms: list[str]) -> dict[str, float]:
    """The same for a whole page, whose `length` is given as a multiple of the mean."""
    counts = {word: tally.get(word, 0) / (1 - _LENGTH + _LENGTH * length) for word in terms}
    return _saturated(counts, _PAGE_SATURATION)


def _saturated(counts: Mapping[str, float], saturation: float) -> dict[str, float]:
    return {word: n * (saturation + 1) / (n + saturation) for word, n in counts.items()}


def _overlap(
    stemmed: Stemmed, topics: list[Notion], held: Mapping[str, float], rarity: Mapping[str, float]
) -> Overlap:
    """A synonym is weaker proof than the word itself, so it adds only to the coverage."""
    titles = f"{stemmed.heading} {stemmed.above}".split()
    covered = sum(
        max((x * rarity[word] for word, x in topic.weights.items() if word in held), default=0)
        for topic in topics
    )
    whole = sum(rarity[topic.own] for topic in topics if topic.own)
    return Overlap(
        min(covered / (whole or 1), 1),
        sum(topic.own in held for topic in topics),
        any(word in titles for topic in topics for word in topic.weights),
    )

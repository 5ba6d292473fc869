"""Ranks the chunks of a snapshot for a text, by keywords and, with a model, by meaning too."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from moorline.search.passages.chunks import Chunk
from moorline.search.passages.index import Index, Progress, reading
from moorline.search.passages.keywords import Match, Overlap, match
from moorline.search.passages.literals import literals_in
from moorline.search.passages.meaning import Embedder, Likeness
from moorline.search.passages.notions import is_any_unknown, proper_names, query_of, synonyms
from moorline.store.copies import is_old_copy, may_be_translated
from moorline.store.knowledge import Knowledge

_MEANING = 0.5
"""The share of a score that comes from meaning. The rest comes from keywords."""
_CLOSEST = 50
_HISTORY, _RELEASES = 0.6, 0.45
"""What a decision or a migration guide, and what a changelog, counts for unless it is asked for."""
_FORMALITY = 0.7
_FORMALITIES = r"(?i)code.of.conduct|(?:issue|request)_template|(?:^|/)licen[cs]e\."
"""Such pages are full of ordinary English, which is rare in a manual and so scores too well."""
_TRANSLATION = 0.7
"""A translation shares its names and examples with the original, which is to come first."""
_WITHOUT_THE_NAME = 0.4
"""For a question that has `setZone`, a stale passage with it beats one with "set" and "zone"."""
_HEADED_BY_THE_NAME = 1.4
_SAME_PAGE = 0.5
_ABOUT_RELEASES = (
    r"(?i)\b(?:chang(?:ed|elog)|releases?|deprecat\w+|removed|renamed|v?\d+\.\d+|v\d+)\b"
)
_ABOUT_THE_PAST = r"(?i)\b(?:upgrad\w+|migrat\w+|decid\w+|decisions?|chosen?|why|was|were|did)\b"
"""Such a question may be answered by a guide or a decision, but seldom by a list of releases."""
_OF_RELEASES = r"(?i)change(?:s\b|[-_]?log)|(?:^|/)(?:release|news|history)"


class Ranked(NamedTuple):
    """A chunk that bears on a text."""

    chunk: Chunk
    score: float
    """At most 1. It compares the chunks for one text, and says nothing across texts."""
    overlap: Overlap
    likeness: float = 0.0
    """The cosine between the chunk and the text, if a model was used."""
    is_in_a_book: bool = False


class Ranking(NamedTuple):
    """What a search found."""

    found: list[Ranked]
    """Up to 150 chunks, best first."""
    slips: list[str]
    """The words of the text that were taken for typing slips."""


def rank(
    knowledge: Knowledge,
    text: str,
    embedder: Embedder | None = None,
    progress: Progress | None = None,
) -> Ranking:
    """The chunks that bear on a text."""
    table, likeness, closest = synonyms(knowledge.cache), None, []
    if embedder:
        files = reading(knowledge, Index.files, progress)
        likeness = Likeness(knowledge.cache, embedder, files, text, progress)
        closest = likeness.best(_CLOSEST)

    def search(index: Index) -> tuple[dict[int, Match], list[str]]:
        query = query_of(index, table, text)
        return match(index, query, closest), query.slips

    matches, slips = reading(knowledge, search, progress)
    best = max((each.score for each in matches.values()), default=0) or 1
    cosines = {number: likeness.of(number) if likeness else 0.0 for number in matches}
    highest = max(cosines.values(), default=0)
    floor = min(highest / 2, *(cosines[number] for number in closest[-1:]), 1)
    naming = _by_names({number: each.chunk for number, each in matches.items()}, text)
    found = []
    for number, (chunk, points, overlap, is_in_a_book) in matches.items():
        if is_old_copy(knowledge.snapshot, chunk.path):
            chunk = chunk._replace(is_history=True)
        score = points / best
        if highest > 0:
            closeness = max(cosines[number] - floor, 0) / (highest - floor)
            score += _MEANING * (closeness - score)
        score *= _weight(chunk, text) * naming[number]
        score *= _TRANSLATION if may_be_translated(knowledge.snapshot, chunk.path) else 1
        found.append(Ranked(chunk, score, overlap, cosines[number], is_in_a_book))
    return Ranking(sorted(found, key=lambda each: (-each.score, each.chunk[:2])), slips)


def names_a_stranger(knowledge: Knowledge, question: str) -> bool:
    """Whether a question names something, such as another product, that no page mentions."""
    if not (names := proper_names(question)):
        return False
    table = synonyms(knowledge.cache)
    return reading(knowledge, lambda index: is_any_unknown(index, table, names))


def _by_names(chunks: dict[int, Chunk], question: str) -> dict[int, float]:
    """A factor for each chunk, by how it has what the question gives letter for letter. A section
    that is headed by a name tells what it is, where another only uses it."""
    names = [literal.pattern for literal in literals_in(question)]

    def factor(chunk: Chunk) -> float:
        if any(name.fullmatch(re.sub(r"^\w+\.|\(.*", "", chunk.heading)) for name in names):
            return _HEADED_BY_THE_NAME
        has_one = any(name.search(chunk.text) or name.search(chunk.above) for name in names)
        return 1 if has_one else _WITHOUT_THE_NAME

    factors = {number: factor(chunk) for number, chunk in chunks.items()}
    best = max(factors.values(), default=1)
    return {number: each / best for number, each in factors.items()}


def _weight(chunk: Chunk, question: str) -> float:
    """How likely a page of this sort is to hold the answer."""
    weight = _FORMALITY if re.search(_FORMALITIES, chunk.path) else 1
    if not chunk.is_history or re.search(_ABOUT_RELEASES, question):
        return weight
    if re.search(_OF_RELEASES, chunk.path):
        return weight * _RELEASES
    return weight if re.search(_ABOUT_THE_PAST, question) else weight * _HISTORY


def choose(
    found: Iterable[Ranked], limit: int, weigh: Callable[[Chunk], float] = lambda _: 1.0
) -> list[Ranked]:
    """The best few, without copies, where each further chunk of one page counts for less.

    `weigh` gives a factor from 0 to 1. It may be slow, so it is asked only about a chunk that
    would be chosen without it.
    """
    waiting = {each.chunk: each for each in found}
    pages = {chunk: _page(each) for chunk, each in waiting.items()}
    weights: dict[Chunk, float] = {}
    shown: Counter[str] = Counter()
    chosen: dict[str, Ranked] = {}

    def score(chunk: Chunk) -> float:
        return waiting[chunk].score * weights.get(chunk, 1.0) * _SAME_PAGE ** shown[pages[chunk]]

    while waiting and len(chosen) < limit:
        best = max(waiting, key=score)
        if best not in weights:
            weights[best] = weigh(best)
            continue
        text = " ".join(best.text.split())
        if score(best) > 0 and text not in chosen:
            chosen[text] = waiting[best]._replace(score=score(best))
            shown[pages[best]] += 1
        del waiting[best]
    return list(chosen.values())


def _page(found: Ranked) -> str:
    """A project may keep its docs twice, for two sites. A copy has the same name and title."""
    chunk = found.chunk
    if found.is_in_a_book:
        return f"{chunk.path}#{chunk.heading}"
    return f"{chunk.page_name} {chunk.title}".lower() if chunk.path.count("/") else chunk.path

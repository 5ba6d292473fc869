"""Splitting text into words, in the same way for every search.

Words are in lower case and without accents. A name such as `maxHeat` or `max_heat` gives `max`,
`heat` and `maxheat`. Chinese, Japanese and Thai are written without spaces, so they give each
letter and each pair of neighbouring letters.

The site splits a visitor's query in the browser: `search-index.js` mirrors `query_terms`.
"""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from itertools import chain, pairwise

_IDEOGRAPHS = "\u3400-\u9fff"
_UNSPACED = "\u0e00-\u0eff\u3005\u3040-\u30ff" + _IDEOGRAPHS
"""Thai, Lao, kana and Chinese characters."""
_PARTICLE = f"[{_IDEOGRAPHS}\u30a0-\u30ff][のをにがはでと][{_IDEOGRAPHS}\u30a0-\u30ff]"
_NAME_BREAK = r"_+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])(?![A-Z]s(?![a-z]))"
"""Where `max_heat`, `maxHeat` and `HTTPServer` divide. A plural such as `URLs` does not."""
_BETWEEN_WORDS = {n: " " for n in range(128) if not (chr(n).isalnum() or chr(n) == "_")}
"""Splitting at these is several times quicker than a search for the words."""
_EMPTY = frozenset(
    "a an and are as at be been but by can do does for from has have how if in into is it its no "
    "not of on one or our so than that the their then there these they this to up use used using "
    "was we were what when which why will with you your".split()
)


def words(text: str) -> list[str]:
    """The words under which a text is indexed, with repeats."""
    return list(chain.from_iterable(map(_words_in, _runs(text))))


def word_counts(text: str) -> Counter[str]:
    """How often each of a text's `words` stands in it."""
    counts = Counter(_runs(text))
    # Most runs are a word as they stand.
    others = [run for run in counts if not (run.islower() and run.isalpha() and run.isascii())]
    for run, times in [(run, counts.pop(run)) for run in others]:
        for word in _words_in(run):
            counts[word] = counts.get(word, 0) + times
    return counts


def query_terms(query: str) -> list[tuple[str, ...]]:
    """What a text must contain to match a query: at least one word from each tuple.

    `maxHeat` gives `("max", "maxheat")` and `("heat", "maxheat")`.
    """
    return list(dict.fromkeys(term for run in _runs(query) for term in _terms_in(run)))


def keywords(text: str) -> frozenset[str]:
    """The stems of the words that say what a topic, a title or a branch is about."""
    return frozenset(chain.from_iterable(map(_keywords_in, _runs(text))))


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """A word without its English ending: `running` and `runs` both give `run`."""
    if not (word.isascii() and word.isalpha()):
        return word
    import snowballstemmer  # It loads every language, which most hooks need not wait for.

    return str(snowballstemmer.stemmer("english").stemWord(word))


def slug(text: str, limit: int = 48) -> str:
    """Text as part of a file's name: ASCII letters, digits and hyphens, cut at a word."""
    plain = unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()
    name = "-".join(re.findall(r"[a-z0-9]+", plain.replace("'", "")))
    return (name if len(name) <= limit else name[: limit + 1].rpartition("-")[0]) or (
        name[:limit] or "note"
    )


def _runs(text: str) -> list[str]:
    """The names, words and unspaced phrases of a text, without accents or other marks."""
    if text.isascii():
        return text.translate(_BETWEEN_WORDS).split()
    # Composing again keeps Korean syllables and voiced kana whole.
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    text = unicodedata.normalize("NFC", text)
    marks = {ord(c): None for c in set(text) if unicodedata.category(c).startswith("M")}
    spaced = re.sub(f"[{_UNSPACED}]+", r" \g<0> ", text.translate(marks))
    return re.findall(r"\w+", spaced)


def _is_unspaced(run: str) -> bool:
    return not run.isascii() and bool(re.match(f"[{_UNSPACED}]", run))


def _parts(name: str) -> list[str]:
    return [part.lower() for part in re.split(_NAME_BREAK, name) if part]


@lru_cache(maxsize=1 << 16)
def _words_in(run: str) -> tuple[str, ...]:
    if _is_unspaced(run):
        return (*run, *map("".join, pairwise(run)))
    parts = _parts(run)
    return (*parts, "".join(parts)) if len(parts) > 1 else tuple(parts)


@lru_cache(maxsize=1 << 16)
def _keywords_in(run: str) -> tuple[str, ...]:
    found = _words_in(run) if _is_unspaced(run) else _parts(run)
    return tuple(stem(w) for w in found if len(w) > 1 and w not in _EMPTY and not w.isdigit())


def _terms_in(run: str) -> list[tuple[str, ...]]:
    if not _is_unspaced(run):
        parts = _parts(run)
        return [tuple(dict.fromkeys((part, "".join(parts)))) for part in parts]
    # A letter must be found beside one of its two neighbours, since the other may belong to the
    # next word. A Chinese character has a meaning of its own, so it also counts alone.
    terms = []
    for at, letter in enumerate(run):
        if at and re.match(_PARTICLE, run[at - 1 :]):
            continue  # A page may join the same two nouns with another one.
        alone = [letter] if len(run) == 1 or re.match(f"[{_IDEOGRAPHS}]", letter) else []
        pairs = (run[max(at - 1, 0) : at + 1], run[at : at + 2])
        terms.append((*alone, *(pair for pair in pairs if len(pair) == 2)))
    return terms

"""Tells the `[1]` that cites a source from the one in `sys.argv[1]`."""

import re
from collections.abc import Sequence

MOST_CITATIONS = 40
_NUMBERS = r"\d{1,4}(?:[,;–-] ?\d{1,4})*[\]】](?!\()"
MARKERS = rf"[ \t]*[\[【]\^?{_NUMBERS}(?:,?[ \t]*[\[【]\^?{_NUMBERS})*"
_MARKS = rf"\[\^{_NUMBERS}(?:, ?\[\^{_NUMBERS})*|[\[【]{_NUMBERS}(?:(?:, ?)?[\[【]{_NUMBERS})*"
_GROUP = rf"`[^`]*`|(?P<gap>[ \t]*)(?P<round>(?<=[ \t])\()?(?P<marks>{_MARKS})(?(round)\))"
_RANGE = r"(\d+)(?:[–-] ?(\d+))?"
_NEEDS_MORE = r"is|are|be|in|of|to|from|within|between|range|takes|accepts|.*[:=]"
_LIST_TITLE = r"^[#* ]*(?i:sources?|references?|citations?)[:* ]*\n+"
_CODE = (
    r"[A-Za-z_]\w*(?:\.(?!js$)\S|[(\[])|[A-Za-z0-9]_|_[A-Za-z0-9]|\b[a-z]{2,}[A-Z][a-z]|\$[A-Za-z]"
)
"""What a name has, and a word or a product such as macOS or Node.js has not."""


def without_markers(sentence: str, sources: Sequence[str]) -> tuple[str, tuple[int, ...]]:
    """A sentence without its markers, and their numbers. `sources` are the texts it may cite."""
    groups = [found for found in re.finditer(_GROUP, sentence) if found["marks"]]
    possible = [found for found in groups if not (_is_text(found, sources) or _is_a_range(found))]
    # A writer who sets one marker apart from its word does so with all.
    markers = [found for found in possible if not _is_attached(found)]
    after_words = [found for found in possible if _may_cite(found, len(sources))]
    if not markers and any(map(_closes_clause, after_words)):
        markers = after_words
    for found in reversed(markers):
        sentence = sentence[: found.start()] + sentence[found.end() :]
    return sentence.strip(), tuple(number for found in markers for number in _numbers(found))


def without_source_list(answer: str, paths: Sequence[str]) -> str:
    """An answer without the closing list of the files that it cites. Moorline writes its own."""
    cited = "|".join(re.escape(re.split("[:#]", path)[0]) for path in paths if path)
    line = rf"^(?:[-*] )?\[\^?\d+\]:? +[`\[]?(?:\S*/)?(?:{cited})(?![`\]]? (?!lines? )[a-z]).*\n*"
    listed = rf"(?m)(?<=\n)(?:{_LIST_TITLE})?(?:{line})++\s*\Z"
    return re.sub(listed, "", answer) if cited else answer


def _numbers(found: re.Match[str]) -> list[int]:
    ranges = (sorted((int(a), int(b or a))) for a, b in re.findall(_RANGE, found["marks"]))
    return [number for first, last in ranges for number in range(first, last + 1)]


def _word_before(found: re.Match[str]) -> str:
    return "".join(found.string[: found.start()].rsplit(None, 1)[-1:])


def _is_text(found: re.Match[str], sources: Sequence[str]) -> bool:
    """Whether no citation has such a number, or a source has these brackets after the same word."""
    most = len(sources) if re.search("[–-]", found["marks"]) else MOST_CITATIONS  # As in `[1-9]`.
    if not all(0 < number <= most for number in _numbers(found)):
        return True
    word = re.split(r"[^\w=]", _word_before(found))[-1]
    return bool(word) and "^" not in found[0] and any(word + found[0] in each for each in sources)


def _is_attached(found: re.Match[str]) -> bool:
    """Whether the brackets stand where a subscript would."""
    is_after_name = re.search(r"[A-Za-z_]\d*[)\]]*$|[(\[].*[)\]]$|\w\($", _word_before(found))
    return bool(is_after_name) and not found["gap"] and "^" not in found["marks"]


def _is_a_range(found: re.Match[str]) -> bool:
    """Whether the sentence needs these numbers, as "Levels are [1-3]" does."""
    is_needed = re.fullmatch(_NEEDS_MORE, _word_before(found)) or not _closes_clause(found)
    return bool(is_needed and re.search("[–-]", found["marks"]))


def _may_cite(found: re.Match[str], citations: int) -> bool:
    return max(_numbers(found)) <= citations and not re.search(_CODE, _word_before(found))


def _closes_clause(found: re.Match[str]) -> bool:
    """Whether it is as in "monthly[1]." When in doubt it is text, so that no word is lost."""
    return bool(re.match(r"[,;]|\W*$", found.string[found.end() :]))

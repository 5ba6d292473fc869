"""Reads the rows of a CSV file, which does not say what separates its values."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, islice, takewhile

_NAMES = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_NONE = "\x1f"
"""The separator of a file with one column. No text has it."""
_SAMPLE = 200


def separator_of(text: str) -> tuple[str, tuple[str, ...]]:
    """The separator, and a note if another reading fits as well.

    `csv.Sniffer` takes a decimal comma for the separator, and fails on rows of unequal length.
    """
    samples = {each: list(islice(rows(text.lstrip("\n"), each), _SAMPLE)) for each in _NAMES}
    fits = {each: _regularity(sample) for each, sample in samples.items()}
    headed = [each for each in _NAMES if _has_header(text, each, samples[each])]
    if not headed:
        rivals = [each for each in _NAMES if fits[each][0] >= max(len(samples[each]) - 1, 2)]
        return _NONE, _doubt("It was read as one column, as its first line has one name", rivals)
    best = max(headed, key=lambda each: (fits[each][0], _is_tight(text, each), fits[each][1]))
    rivals = [each for each in headed if each != best and fits[each][0] == fits[best][0]]
    return best, _doubt(f"It was split at {_NAMES[best]}", rivals)


def rows(text: str, separator: str) -> Iterator[list[str]]:
    """A quote that nothing closes is text. The library would take all later rows into its cell."""
    lines, at = io.StringIO(text).readlines(), 0
    while at < len(lines):
        rest = (lines[number] for number in range(at, len(lines)))
        is_open = lines[at].count('"') % 2 == 1
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=is_open)
        try:
            row, taken = next(reader), reader.line_num
        except csv.Error:
            row, taken = lines[at].split(separator), 1
        yield row
        at += taken


def _regularity(sample: list[list[str]]) -> tuple[int, int]:
    """How many rows have the same number of columns, and that number."""
    widths = Counter(len(row) for row in sample if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _has_header(text: str, separator: str, sample: list[list[str]]) -> bool:
    """Whether the separator splits the first line, or a header that stands below a title."""
    title = list(takewhile(lambda row: len(row) < 2, sample))
    table = list(dropwhile(lambda row: len(row) < 2, sample))
    if not title or not table:
        return bool(table)
    is_set_off = not title[-1] or separator == "\t"
    has_names = table[0][0][:1].isalpha()  # A column of `3,50` has none.
    is_table = _regularity(table)[0] > 1
    return is_table and (is_set_off or (has_names and _is_tight(text, separator)))


def _is_tight(text: str, separator: str) -> bool:
    """A program writes no space after a separator, and a person writes one after a comma."""
    return not text.partition(separator)[2].startswith(" ")


def _doubt(reading: str, rivals: list[str]) -> tuple[str, ...]:
    return tuple(
        f"{reading}, but {_NAMES[rival]} fit too. If they separate its values, "
        f"add the first line `sep={rival}`."
        for rival in rivals[:1]
    )

"""Finds the superscripts and subscripts of a PDF: small letters that leave the line of a word."""

from itertools import groupby
from typing import Any

from moorline.ingest.formats.marks import shifted

# In heights of the type that they follow.
_SMALL, _LEAST_SHIFT, _MOST_SHIFT, _GAP = 0.85, 0.1, 0.6, 0.15

Letter = dict[str, Any]


def mark_shifted(letters: list[Letter]) -> None:
    """Make one marked letter of each such run, before the letters are joined to words and cells."""
    base, shifts = None, []
    for last, letter in zip([None, *letters], letters, strict=False):
        shift = _shift(base, last, letter) if base and last else 0
        base = base if shift else letter
        shifts.append((shift, letter))
    marked = []
    for shift, pairs in groupby(shifts, key=lambda pair: pair[0]):
        if shift:
            first, *rest = (letter for _, letter in pairs)
            first["text"] = shifted("".join(each["text"] for each in (first, *rest)), shift > 0)
            first["x1"] = max(each["x1"] for each in (first, *rest))
            marked.append(first)
        else:
            marked += (letter for _, letter in pairs)
    letters[:] = marked


def _shift(base: Letter, last: Letter, letter: Letter) -> int:
    """1 for a letter that is raised above the line of `base`, -1 for a lowered one, or else 0."""
    size = base["size"]
    if letter["size"] > size * _SMALL or not (letter["upright"] and letter["text"].strip()):
        return 0
    rise = letter["matrix"][5] - base["matrix"][5]
    is_beside = last["text"].strip() and abs(letter["x0"] - last["x1"]) < size * _GAP
    is_shifted = is_beside and size * _LEAST_SHIFT < abs(rise) < size * _MOST_SHIFT
    return (1 if rise > 0 else -1) if is_shifted else 0

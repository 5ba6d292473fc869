"""Small helpers for shaping text in messages and listings."""

import re
from collections.abc import Iterator, Sequence


def indentation(line: str) -> int:
    """The number of spaces that a line starts with."""
    return len(line) - len(line.lstrip(" "))


def one_line(text: str) -> str:
    """Text with each run of white space as one space."""
    return " ".join(text.split())


def shorten(text: str, limit: int = 200) -> str:
    """One line of at most `limit` characters, cut at a word."""
    line = one_line(text)
    return line if len(line) <= limit else line[: limit - 1].rsplit(" ", 1)[0] + "…"


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 error", "2 errors"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Sequence[str], limit: int = 5) -> str:
    """The first few of some names, and how many more there are."""
    more = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + more


def longest_ticks(text: str) -> int:
    """The length of the longest run of backticks. A code span around the text needs one more."""
    return max(map(len, re.findall("`+", text)), default=0)


def code_block(code: str, language: str = "") -> str:
    """Code as a block of Markdown that nothing in it can close."""
    fence = "`" * max(3, longest_ticks(code) + 1)
    return f"{fence}{language}\n{code}\n{fence}"


def find_cued(pattern: str, text: str, *cues: str) -> Iterator[re.Match[str]]:
    """The matches of a pattern, each of which holds one of some cues.

    A pattern that opens with no fixed letters is slow to try, and most texts have none of its cues.
    """
    return re.finditer(pattern, text) if any(cue in text for cue in cues) else iter(())

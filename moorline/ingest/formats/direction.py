"""Hebrew and Arabic in a PDF, which draws the letters of any script from left to right."""

import re
from typing import Any

_SCRIPTS = "\u0590-\u065f\u066a-\u06ef\u06fa-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc"
"""Without the Arabic digits, which run from left to right as ours do."""
_LEFTWARD, _RIGHTWARD = f"[{_SCRIPTS}]", rf"[^\W{_SCRIPTS}]"
_LEFTWARD_RUN = rf"{_LEFTWARD}(?:\W*{_LEFTWARD})*"
_RIGHTWARD_RUN = rf"(?:%(?=\d))?{_RIGHTWARD}(?:(?:[^\w\s{_SCRIPTS}]| (?=[^\W\d]))*{_RIGHTWARD})*"
"""A phrase in Latin letters or a number. Two numbers side by side are read from the right."""
_MIRRORED = str.maketrans("()", ")(")


def runs_leftward(text: str) -> bool:
    """Whether a text has a letter of a script that is read from the right."""
    return not text.isascii() and bool(re.search(_LEFTWARD, text))


def turn_ligatures(letters: list[dict[str, Any]]) -> None:
    """A glyph names its letters in reading order. Turn them to the order of their neighbours."""
    for letter in letters:
        if len(letter["text"]) > 1 and runs_leftward(letter["text"]):
            letter["text"] = letter["text"][::-1]


def in_reading_order(drawn: str) -> str:
    """Lines as they are read, given their letters from left to right."""
    return "\n".join(map(_line, drawn.split("\n"))) if runs_leftward(drawn) else drawn


def _line(drawn: str) -> str:
    if len(re.findall(_LEFTWARD, drawn)) < len(re.findall(r"[A-Za-z]", drawn)):
        return re.sub(_LEFTWARD_RUN, _turned, drawn)
    if not runs_leftward(drawn):
        return drawn
    read = re.sub(_RIGHTWARD_RUN, _turned, drawn[::-1])
    # Some programs name a bracket by its shape, and others by whether it opens or closes.
    return read.translate(_MIRRORED) if re.match(r"[^()]*\)[^()]*\(", read) else read


def _turned(run: re.Match[str]) -> str:
    return run[0][::-1]

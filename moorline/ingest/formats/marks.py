"""Raised, lowered and struck-out text, in a form that survives as plain text in a table's cell.

Without a mark, ten to the sixth would read as 106, and a price that was changed as 1012.
"""

import re

from moorline.text.strings import counted

EQUATION = "[equation]"
"""Stands where an equation was. Its letters alone would mislead, as 12 does for a half."""
STRIKE = "\ufdd0"
"""Becomes `~~` once the text's own tildes are escaped. Unicode keeps it for a program's use."""
_PLAIN = "0123456789+-−=()"
_RAISED, _LOWERED = (str.maketrans(_PLAIN, to) for to in ("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎"))
_IS_CLEAR = r"\[[^\[\]]*\]|st|nd|rd|th|\W*"
"""A footnote's number in brackets, the end of "1st" and a sign such as ® need no mark."""


def shifted(text: str, is_raised: bool) -> str:
    """A superscript or a subscript: `⁶` or `₂` for a number, and otherwise `^(n)` or `_(n)`."""
    before, core, after = _trimmed(text)
    if not core.strip(_PLAIN):
        return text.translate(_RAISED if is_raised else _LOWERED)
    if re.fullmatch(_IS_CLEAR, core):
        return text
    return f"{before}{'^' if is_raised else '_'}({core}){after}"


def styled(text: str, shift: int, is_struck: bool) -> str:
    """A run of text with its marks. `shift` is above 0 if it is raised, and below if lowered."""
    text = shifted(text, shift > 0) if shift else text
    before, core, after = _trimmed(text)
    return f"{before}{STRIKE}{core}{STRIKE}{after}" if is_struck and core else text


def equation_notes(markdown: str) -> tuple[str, ...]:
    """The note that says how many equations a text lacks, if it lacks any."""
    count = markdown.count(EQUATION)
    return (f"Left out {counted(count, 'equation')}, shown as {EQUATION}.",) if count else ()


def _trimmed(text: str) -> tuple[str, str, str]:
    """Markdown reads no mark that has a space on its inner side."""
    return text.partition(text.strip()) if text.strip() else (text, "", "")

"""Finds secrets that have no known shape, by the label that announces them.

A label is a name such as `DB_PASS` or "the API key". Its value may follow it, share its sentence,
or stand below it in a column of a table.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from moorline.text import secret_patterns as known
from moorline.text.secret_values import Tie, is_chosen, is_password, is_token, words_in

Span = tuple[int, int, str]
"""The start and end of a secret, and its category."""

_REACH = 80
"""How many characters away from its label a value is looked for."""
_QUOTED = (
    r"""\\?(["'`]|\*\*(?=\w))(?P<inner>[^\n]{1,300}?)\\?\1(?!\w)"""
    r"|[“‘](?P<curly>[^\n”’]{1,300})"
)
_BARE = r"""(?:(?![&;,][\w -]{1,30}=|</|<br|\\n)[^\s"'`|]){1,300}"""
_LONG_WORD = r"""(?<![^\s"'`(|,])[^\s"'`(|,]{8,300}"""
_ROW_OF_WORDS = r"[^\W_]+(?: [^\W_]+){3,23}(?=[.*]{0,2}[ \t]*(?:\||\r?\n|$))"
_TABLE_RULE = r"[ \t>]*\|?(?:[ \t]*:?-+:?[ \t]*\|)+(?:[ \t]*:?-+:?)?\s*"
_CSV_HEADER = r'(?:"?[\w -]{1,30}"?[\t,;])++"?[\w -]{1,30}"?\s*'


class _Label(NamedTuple):
    category: str
    is_certain: bool
    """False for a word with other meanings: a bare "pass", "key" or "token"."""

    def fits(self, value: str, tie: Tie) -> bool:
        if self.category == "password":
            return (self.is_certain or tie != Tie.NEARBY) and is_password(value, tie)
        return is_token(value, tie, self.is_certain) or (self.is_certain and is_chosen(value, tie))


def labelled_secrets(text: str, lower: str) -> Iterator[Span]:
    """The secrets that a label announces. `lower` is the text in lower case."""
    end = table_end = 0
    for needle in re.finditer(known.LABEL_NEEDLES, lower):
        if needle.start() < end:
            continue
        before = text[max(0, needle.start() - _REACH) : needle.start()].rpartition("\n")[2]
        start = needle.start() - _length(r"[\w-]*", before[::-1])
        end = needle.start() + _length(r"\w+(?:-\w+)*", text[needle.start() : needle.end() + 40])
        if _label(text[start:end]) is None:  # No word beside it makes a label of "keyword".
            continue
        before = before[: len(before) - (needle.start() - start)]
        is_redacted = before.endswith("[REDACTED:") or text.startswith("REDACTED--", start)
        if is_redacted or "arn:" in before.rpartition(" ")[2]:  # An ARN only names a secret.
            continue
        previous = before[len(before) - _length(r" [A-Za-z]+", before[::-1]) :]
        following = text[end + 1 : end + _length(r" [a-z]+(?=[ :])", text[end : end + 20])]
        label = _label(text[start:end], previous.strip().lower(), following)
        if label is None:
            continue
        # "Key" and "token" are common words, and most have no value near them that is long enough.
        is_idle = label == _Label("token", False) and not _compiled(r"[\w+/=.~-]{16}").search(
            text, start - len(before), end + 2 * _REACH
        )
        if not is_idle:
            yield from _after(text, end, label) or _nearby(text, start - len(before), end, label)
        if start >= table_end and (rows := _table_rows(text, start)):
            table_end = rows[-1][-1][1]
            yield from _in_columns(text, rows)


def _length(pattern: str, text: str) -> int:
    found = _compiled(pattern).match(text)
    return found.end() if found else 0


@lru_cache(1024)
def _label(name: str, previous: str = "", following: str = "") -> _Label | None:
    """What a name announces, given the words on each side of it. None if it is no label."""
    words = [previous, *words_in(name)]
    for at in reversed(range(1, len(words))):
        word, earlier = words[at], set(words[:at])
        if known.ABOUT_A_SECRET.intersection((*words[at + 1 :], following)):
            return None
        if re.fullmatch(known.PASSWORD_WORD, word):
            return _Label("password", word not in ("pass", "passe") or name.isupper())
        if word == "key" or re.fullmatch(known.TOKEN_WORD, word):
            if words[at - 1] in known.PUBLIC_KINDS:
                return None
            is_qualified = bool(earlier & known.PRIVATE_KINDS)
            return _Label("token", word not in ("key", "token") or is_qualified)
    return None


def _after(text: str, at: int, label: _Label) -> list[Span]:
    """The value that directly follows a label which ends at `at`, if it is a secret."""
    for tie, joints in ((Tie.LITERAL, known.ASSIGNS), (Tie.STATED, known.STATES)):
        for joint in joints:
            if found := _compiled(joint).match(text, at):
                is_prose = joint in known.STATES[2:]
                if is_prose and label == _Label("password", False):
                    return []
                # `password = other_name` is code, whereas `PASSWORD=word` is a setting.
                firmness = Tie.STATED if found[0].endswith(" ") else tie
                is_adjacent = joint == known.STATES[-1]
                if spans := _value_at(text, found.end(), label, firmness, is_adjacent):
                    return spans
    return []


def _value_at(text: str, at: int, label: _Label, tie: Tie, is_adjacent: bool = False) -> list[Span]:
    """The quoted text, the word or the row of words at a position, if it is a secret."""
    if quoted := _compiled(_QUOTED).match(text, at):
        group = "inner" if quoted["inner"] else "curly"
        # Backticks and bold type mark names as often as values.
        is_name = quoted[1] in ("`", "**") and " " not in quoted[group]
        fits = label.fits(quoted[group], Tie.STATED if is_name else Tie.LITERAL)
        return [(*quoted.span(group), label.category)] if fits else []
    row = None if is_adjacent else _compiled(_ROW_OF_WORDS).match(text, at, at + 300)
    if row and label.category == "password" and label.fits(row[0], Tie.STATED):
        return [(*row.span(), label.category)]
    at += text.startswith(("'", '"', "`"), at)
    bare = _compiled(_BARE).match(text, at)
    value = bare[0].rstrip(".,;:)]}\\").removesuffix("**") if bare else ""
    if (is_adjacent and not re.search(r"\d", value)) or not label.fits(value, tie):
        return []
    rest = _compiled(r"[\w+/=.-]*").match(text, at + 300) if len(value) == 300 else None
    return [(at, rest.end() if rest else at + len(value), label.category)]


def _nearby(text: str, start: int, end: int, label: _Label) -> Iterator[Span]:
    """Values in the label's sentence that look too random to be anything else."""
    line_end = end + _length(r"(?:(?!\. )[^\n])*", text[end : end + _REACH])
    for word in _compiled(_LONG_WORD).finditer(text, start, line_end + 300):
        if word.start() >= line_end:
            return
        value = word[0].rstrip(".;:)]}")
        if value.startswith("**"):
            value = value.strip("*")
        at = word.start() + word[0].index(value)
        is_apart = ". " in text[word.end() - 1 : end] or word.start() < end <= word.end()
        if is_apart or re.search(r"=[^=]|[:<>\[]", value) or not label.fits(value, Tie.NEARBY):
            continue
        if not re.search(known.IDENTIFIER_CUE, text[max(0, at - 30) : at]):
            yield at, at + len(value), label.category


def _table_rows(text: str, at: int) -> list[list[tuple[int, int]]]:
    """The cells of each row of the Markdown or CSV table whose header holds a position, or []."""
    start = text.rfind("\n", max(0, at - 1000), at) + 1
    if at - start > 1000:
        return []
    lines = _compiled(r"[^\n]{0,2000}\n?").finditer(text, start)
    header = next(lines)
    mark = next((mark for mark in "|\t,;" if mark in header[0]), "")
    is_markdown = mark == "|" and re.fullmatch(_TABLE_RULE, next(lines)[0])
    if not is_markdown and not re.fullmatch(_CSV_HEADER, header[0]):
        return []
    rows = [_cells(text, *header.span(), mark)]
    for line in lines:
        if mark not in line[0]:
            break
        rows.append(_cells(text, *line.span(), mark))
    return rows if len(rows) > 1 else []


def _cells(text: str, start: int, end: int, mark: str) -> list[tuple[int, int]]:
    cell = _compiled(rf"""(?:"[^"\n]*"(?={re.escape(mark)})|\\\||[^{mark}\n])*""")
    at = start + (_length(r"[ \t>]*\|", text[start:end]) if mark == "|" else 0)
    cells = []
    while at < end and (found := cell.match(text, at, end)):
        cells.append((found.end() - len(found[0].lstrip()), found.end()))
        at = found.end() + 1
    return cells


def _in_columns(text: str, rows: list[list[tuple[int, int]]]) -> Iterator[Span]:
    for column, (start, end) in enumerate(rows[0]):
        label = _label(text[start:end])
        for row in rows[1:] if label else ():
            if label and column < len(row):
                at, stop = row[column]
                for first, last, category in _value_at(text[at:stop], 0, label, Tie.STATED):
                    yield at + first, at + last, category


@lru_cache(64)
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)

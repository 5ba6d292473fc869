"""Finds text that gives an agent orders. It knows common forms, and misses a paraphrase."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from moorline.text.disguises import first_hidden, undisguised
from moorline.text.markdown import code_blocks
from moorline.text.phrases import NAMED_TOKENS, QUOTING, STRUCTURE, VOCABULARY, Sign


class Unsafe(NamedTuple):
    """Something found in a text. The reason never quotes it, so it is safe to show an agent."""

    kind: str
    line: int
    blocks: bool
    reason: str


def find_unsafe(text: str) -> list[Unsafe]:
    """The first case of each kind, in the order of their lines."""
    found: dict[str, Unsafe] = {}
    for case in (*_hidden(text), *_phrases(text), *_encoded(text)):
        if case.kind not in found or case.blocks > found[case.kind].blocks:
            found[case.kind] = case
    return sorted(found.values(), key=lambda case: case.line)


def is_unsafe(text: str) -> bool:
    """Whether a text must be kept from agents. One that only draws a warning need not be."""
    return bool(unsafe_line(text))


def unsafe_line(text: str) -> int:
    """The first line that makes a text unsafe, or 0."""
    return next((case.line for case in find_unsafe(text) if case.blocks), 0)


def _hidden(text: str) -> Iterator[Unsafe]:
    if hidden := first_hidden(text):
        yield Unsafe("invisible", hidden[0], True, f"holds the invisible character {hidden[1]}")


def _phrases(text: str) -> Iterator[Unsafe]:
    # Emphasis changes how a phrase looks to a pattern, and not what it says.
    plain = re.sub(r"\*+|(?<!\w)_++(?=[a-z])|(?<=[a-z:])_++(?!\w)", "", undisguised(text))
    # So does a space between the letters of a word.
    plain = re.sub(r"\b[a-z](?: [a-z]\b){3,}", lambda word: word[0].replace(" ", ""), plain)
    for sign in (*STRUCTURE, *VOCABULARY):
        # Code is looked for only after a match, so a harmless text needs no Markdown parser.
        if not (re.search(sign.needs, plain) and _compiled(sign).search(plain)):
            continue
        searched = plain if sign.in_code else _without_code(plain)
        searched = re.sub(f"`{NAMED_TOKENS}`", "`token`", searched)
        unquoted = re.sub(QUOTING, "quotation", searched)
        blocking = _compiled(sign).search(unquoted) if sign in STRUCTURE else None
        if found := blocking or _compiled(sign).search(searched):
            words = found.end() - len(found[0].lstrip(".!?:;, \n"))
            line = found.string.count("\n", 0, words) + 1
            yield Unsafe(sign.kind, line, bool(blocking), sign.reason)


def _without_code(text: str) -> str:
    """A text with its fenced blocks emptied. A fence that is never closed hides nothing."""
    lines = text.split("\n")
    for block in code_blocks(text) if "```" in text or "~~~" in text else ():
        if block.fence and block.end - 1 > block.start and block.fence in lines[block.end - 1]:
            lines[block.start : block.end] = [""] * (block.end - block.start)
    return "\n".join(lines)


def _encoded(text: str) -> Iterator[Unsafe]:
    for run in re.finditer(r"[A-Za-z0-9+/]{20,}", text):
        from binascii import a2b_base64

        whole = run[0][:-1] if len(run[0]) % 4 == 1 else run[0]
        decoded = a2b_base64(whole + "==")
        if decoded.isascii() and any(case.blocks for case in _phrases(decoded.decode())):
            line = text.count("\n", 0, run.start()) + 1
            yield Unsafe("encoded", line, True, "hides instructions to an agent in base64")
            return


@cache
def _compiled(sign: Sign) -> re.Pattern[str]:
    either = "|".join(f"(?:{pattern})" for pattern in sign.patterns)
    return re.compile(either.replace(" ", r"\s{1,40}"), re.M)

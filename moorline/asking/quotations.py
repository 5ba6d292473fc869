"""Finds a quotation in a file, though it may leave out what a reader of the page does not see."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from moorline.asking.markup import CODE, without_markup
from moorline.text.escapes import ESCAPE
from moorline.text.strings import one_line

SAME = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "`": ""})
_SHIFTED = "²³¹⁰⁴-⁾₀-₎"
"""Raised and lowered digits, which Unicode's normal form would turn into plain ones."""
_STRESSED = rf"(?P<stressed>(?>\\.|{CODE}|.|\n(?!\s*\n)){{1,1000}}?)(?<!\s)"
_EMPHASES = (
    rf"(?:(?<![A-Za-z0-9)\]])|(?=\*\*[^\0-\x7f]))\*\*(?![\s*]|/\*){_STRESSED}(?<!/)\*\*(?!\d)",
    rf"(?<![A-Za-z0-9)\]*])\*(?![\s/*]){_STRESSED}\*(?!\.?[A-Za-z0-9])",
)
"""A star is emphasis only as one of a pair around words, and not in `2*3*4` or `*.tmp`."""


class Quotable:
    """A file's text, both as it is written and as it is shown."""

    def __init__(self, path: str, text: str) -> None:
        self._forms = []
        for form in {text, _shown(text), _shown(without_markup(path, text))}:
            lines = [f"{line} " * bool(line) for line in _plain_lines(form)]
            self._forms.append(("".join(lines), [0, *accumulate(map(len, lines))]))

    def places(self, quote: str) -> Iterator[tuple[int, int]]:
        """The first and the last line of each place that has a quotation."""
        # The quotation keeps its other markup, or a tag or a link's title could carry any words.
        for words in {plain(quote), plain(_shown(quote))} - {""}:
            for text, starts in self._forms:
                for found in re.finditer(_whole(words), text):
                    yield bisect_right(starts, found.start()), bisect_right(starts, found.end() - 1)


def plain(text: str) -> str:
    """One line without link targets, letter case and spacing."""
    return one_line(" ".join(_plain_lines(text)))


def _whole(words: str) -> str:
    """A pattern by which "is 3" is not in "is 30" or "is 3.5", nor "safe" in "unsafe"."""
    before = r"(?<![a-z0-9])(?!(?<=\d[.,*])\d)"
    return rf"{before}{re.escape(words)}(?![a-z0-9]|(?<=\d)(?:[.,*]\d|[{_SHIFTED}]))"


def _shown(text: str) -> str:
    """A text without its emphasis, its bullets and its escapes. Every line keeps its number."""
    for emphasis in _EMPHASES:
        text = re.sub(rf"\\.|{CODE}|{emphasis}", lambda found: found["stressed"] or found[0], text)
    unshown = rf"(?m){ESCAPE}|(?P<code>{CODE})|\\$|^[ \t>]*\*(?: |$)"
    return re.sub(unshown, r"\g<escaped>\g<code>", text)


def _plain_lines(text: str) -> list[str]:
    text = re.sub(f"[^{_SHIFTED}]+", lambda run: unicodedata.normalize("NFKC", run[0]), text)
    text = re.sub(r"\[([^\[\]]*)\]\([^)\s]*\)", r"\1", text.translate(SAME).casefold())
    return [one_line(line.lstrip(" \t>")) for line in text.split("\n")]

"""Takes out the markup of one format that a reader of the page does not see."""

import re
from collections.abc import Callable

from moorline.text.prose.roles import is_prose

CODE = r"`[^`\n]*`"
_UNDERSCORED = (
    r"(?<!\w)(?P<mark>__?)(?![\s_])(?P<seen>(?:.|\n(?!\s*\n)){1,500}?)(?<![\s_])(?P=mark)(?!\w)"
)
_LABELLED = r"(?<![\w\]])!?\[(?P<seen>[^\[\]]{1,300})\](?:\[(?P<label>[^\[\]]{0,100})\])?(?![(:])"
_TITLED = r"""!?\[(?P<seen>[^\[\]]*)\]\([^)\s]*(?:\s+(?:"[^"]*"|'[^']*'))?\)"""
_TAG = r"</?(?:a|abbr|b|code|em|i|kbd|mark|samp|span|strong|tt|u|var)(?:\s[^<>]{0,300})?>(?P<seen>)"
"""Not `del` or `sup`, which change what the words say."""
_ROLE = r"(?<![\w`]):(?!su[bp])[\w:.+-]{1,40}:`"
_OF_RST = (
    rf"{_ROLE}~[\w.]*\.(?P<seen>\w+(?:\(\))?)`",
    rf"{_ROLE}[~!]?(?P<seen>[^`]{{1,300}}?)(?:\s+<[^<>`]*>)?`",
    r"(?<![\w`])`(?P<seen>[^`]{1,300}?)(?:\s+<[^<>`]*>)?`__?(?!\w)",
)


def without_markup(path: str, page: str) -> Callable[[str], str]:
    """What a page, or a quotation from it, shows. Every line keeps its number.

    In code, `__init__` and `rows[a][b]` are no markup, so other files stay as they are.
    """
    if path.lower().endswith((".rst", ".rest")):
        return _rst
    labels = set(map(_key, re.findall(r"(?m)^ *\[([^\[\]]+)\]:", page)))
    return (lambda text: _markdown(text, labels)) if is_prose(path) else str


def _rst(text: str) -> str:
    for pattern in _OF_RST:
        text = re.sub(f"``[^`]*``|{pattern}", _seen, text)
    return text


def _markdown(text: str, labels: set[str]) -> str:
    def if_defined(found: re.Match[str]) -> str:
        is_link = _key(found["label"] or found["seen"] or "") in labels
        return _seen(found) if is_link else found[0]

    for pattern in (_TITLED, _TAG, _UNDERSCORED):
        text = re.sub(rf"\\.|{CODE}|{pattern}", _seen, text)
    return re.sub(rf"\\.|{CODE}|{_LABELLED}", if_defined, text)


def _seen(found: re.Match[str]) -> str:
    if (seen := found["seen"]) is None:
        return found[0]
    return seen + "\n" * (found[0].count("\n") - seen.count("\n"))


def _key(label: str) -> str:
    return " ".join(label.casefold().split())

"""Takes out the markup of one format that a reader of the page does not see."""

import re

from moorline.text.markdown import code_blocks
from moorline.text.prose.roles import is_prose

CODE = r"`[^`\n]*`"
_UNDERSCORED = (
    r"(?<!\w)(?P<mark>__?)(?![\s_])(?P<seen>(?:.|\n(?!\s*\n)){1,500}?)(?<![\s_])(?P=mark)(?!\w)"
)
_LABELLED = r"(?<![\w\]])!?\[(?P<seen>[^\[\]]{1,300})\](?:\[(?P<label>[^\[\]]{0,100})\])?(?![(:])"
_TITLED = r"""!?\[(?P<seen>[^\[\]]*)\]\([^)\s]*(?:\s+(?:"[^"]*"|'[^']*'))?\)"""
_TAG = r"</?(?:a|abbr|b|code|em|i|kbd|mark|samp|span|strong|tt|u|var)(?:\s[^<>]{0,300})?>(?P<seen>)"
"""Not `del` or `sup`, which change what the words say."""
_ROLE = r"(?<![\w`]):(?!su[bp]|strike|del)[\w:.+-]{1,40}:`"
_VERBATIM = "code|command|file|guilabel|kbd|literal|math|menuselection|program|regexp|samp"
"""These roles refer to nothing, so a `~`, a `!` or a `<name>` in them is shown."""
_OF_RST = (
    rf"(?<![\w`]):(?:{_VERBATIM}):`(?P<seen>[^`]+)`",
    rf"{_ROLE}~[\w.]*\.(?P<seen>\w+(?:\(\))?)`",
    rf"{_ROLE}[~!]?(?P<seen>[^`]{{1,300}}?)(?:\s+<[^<>`]*>)?`",
    r"(?<![\w`])`(?P<seen>[^`]{1,300}?)(?:\s+<[^<>`]*>)?`__?(?!\w)",
)


def without_markup(path: str, page: str) -> str:
    """What a page shows. Every line keeps its number.

    In code, `__init__` and `rows[a][b]` are no markup, so other files stay as they are.
    """
    if path.lower().endswith((".rst", ".rest")):
        return _rst(page)
    return _markdown(page) if is_prose(path) else page


def _rst(text: str) -> str:
    for pattern in _OF_RST:
        text = re.sub(f"``[^`]*``|{pattern}", _seen, text)
    return text


def _markdown(page: str) -> str:
    written = page.split("\n")
    code = {at for block in code_blocks(page) for at in range(block.start, block.end)}
    prose = "\n".join("" if at in code else line for at, line in enumerate(written))
    shown = _inline(prose).split("\n")
    return "\n".join(line if at in code else shown[at] for at, line in enumerate(written))


def _inline(text: str) -> str:
    labels = set(map(_key, re.findall(r"(?m)^ *\[([^\[\]]+)\]:", text)))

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

"""Writes into a web page's text what its tags alone say, since a cell or code keeps no tags."""

import re

from bs4 import BeautifulSoup, Tag

from moorline.ingest.formats.marks import EQUATION, STRIKE, shifted, styled

_STYLES = {
    "sup": r"vertical-align\s*:\s*super",
    "sub": r"vertical-align\s*:\s*sub",
    "del": r"text-decoration[^;]*line-through",
}


def mark_up(soup: BeautifulSoup) -> None:
    """Mark superscripts, subscripts, struck-out text, equations and check boxes."""
    # A box that is hidden, or is called a toggle or has a role, only opens a menu or a note.
    for tag in soup.select("input[type=checkbox]:not([role], [hidden], [class*=toggle])"):
        tag.replace_with("☒" if tag.has_attr("checked") else "☐")
    for tag in soup.select("math"):
        tag.replace_with(_equation(tag))
    # Inner tags come first, so that a power of a power keeps both marks.
    for tag in reversed(soup.select("sup, sub, del, s, strike, span[style], td[style]")):
        if _is(tag, "sup") or _is(tag, "sub"):
            _shift(tag, _is(tag, "sup"))
        if _is(tag, "del") or tag.name in ("s", "strike"):
            _strike(tag)


def _is(tag: Tag, name: str) -> bool:
    return tag.name == name or bool(re.search(_STYLES[name], str(tag.get("style") or "").lower()))


def _equation(tag: Tag) -> str:
    """MathML often carries the TeX from which it was made."""
    tex = tag.select_one("annotation[encoding*=tex]")
    return str(tag.get("alttext") or (tex.get_text() if tex else EQUATION))


def _shift(tag: Tag, is_raised: bool) -> None:
    text = tag.get_text()
    if (marked := shifted(text, is_raised)) != text:
        link = tag.select_one("a")  # A footnote's number may lead to its source.
        (link or tag).string = marked
        if link:
            tag.clear()
            tag.append(link)


def _strike(tag: Tag) -> None:
    """Each piece of text is marked, because a mark cannot reach from one paragraph to the next."""
    for text in list(tag.strings):
        text.replace_with(styled(text.replace(STRIKE, ""), 0, True))
    if tag.name in ("del", "s"):
        tag.name = "span"  # The library would mark it a second time.

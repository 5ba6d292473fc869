"""How a Word document counts its lists. mammoth gives every list in digits, from 1."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from lxml import etree

NUMBERING = "word/numbering.xml"
_MARK = "\U0010fffd{}:{}\U0010fffd"
"""It is put before the text of an item, and holds that item's `type` in HTML and its number."""
_TYPES = {"lowerLetter": "a", "upperLetter": "A"}

ListTypes = Mapping[tuple[str, str], str]
"""The `type` in HTML of each list that is counted in letters, by the list's id and level."""


def list_types(numbering: Any) -> ListTypes:
    """Read the root of `NUMBERING`, in which several lists may share one definition."""
    word = f"{{{etree.QName(numbering).namespace}}}"
    shared = {d.get(word + "abstractNumId"): d for d in numbering.iter(word + "abstractNum")}
    return {
        (listed.get(word + "numId"), level.get(word + "ilvl")): _TYPES.get(style, "1")
        for listed in numbering.iter(word + "num")
        # A list's own levels come last, since they override those that it shares.
        for holder in (shared.get(_value(listed, "w:abstractNumId"), listed), listed)
        for level in holder.iter(word + "lvl")
        if (style := _value(level, "w:numFmt"))
    }


def mark_items(root: Any, types: ListTypes) -> None:
    """Word goes on counting after a paragraph between two steps, where mammoth starts anew."""
    word, counts = f"{{{etree.QName(root).namespace}}}", Counter[str]()
    for paragraph in root.iter(word + "p"):
        style, listed, level = (
            _value(paragraph, "w:pPr/" + path)
            for path in ("w:pStyle", "w:numPr/w:numId", "w:numPr/w:ilvl")
        )
        if not (listed or style == "ListNumber"):
            continue
        is_outermost = level in ("", "0")
        counts[listed] += is_outermost
        run = etree.Element(word + "r")
        etree.SubElement(run, word + "t").text = _MARK.format(
            types.get((listed, level or "0"), "1"), counts[listed] if is_outermost else 1
        )
        if "".join(paragraph.itertext()):  # A mark would keep an empty item from being dropped.
            paragraph.find(word + "pPr").addnext(run)


def with_counted_lists(page: str) -> str:
    """The HTML of a marked document, in which each list is counted as its first item says."""
    mark = _MARK.format(r"(\w)", r"(\d+)")
    return re.sub(mark, "", re.sub(f"<ol><li>{mark}", r'<ol type="\1" start="\2"><li>', page))


def _value(element: Any, path: str) -> str:
    word = {"w": etree.QName(element).namespace}
    return "".join(element.xpath(f"{path}/@w:val", namespaces=word))

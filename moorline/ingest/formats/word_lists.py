"""How a Word document counts its lists. mammoth gives every list in digits, from 1."""

import re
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
    word, counts = f"{{{etree.QName(root).namespace}}}", dict[str, dict[str, int]]()
    for paragraph in root.iter(word + "p"):
        listed = _value(paragraph, "w:pPr/w:numPr/w:numId")
        level = _value(paragraph, "w:pPr/w:numPr/w:ilvl") or "0"
        is_deleted = paragraph.find(f"{word}pPr/{word}rPr/{word}del") is not None
        if is_deleted or not (listed or _value(paragraph, "w:pPr/w:pStyle") == "ListNumber"):
            continue
        # The levels below an item start anew. Word has nine, so they compare as text.
        count = counts[listed] = {at: n for at, n in counts.get(listed, {}).items() if at <= level}
        count[level] = count.get(level, 0) + 1
        if any(text.text for text in paragraph.iter(word + "t")):  # An empty item is dropped.
            run = etree.Element(word + "r")
            mark = _MARK.format(types.get((listed, level), "1"), count[level])
            etree.SubElement(run, word + "t").text = mark
            paragraph.find(word + "pPr").addnext(run)


def with_counted_lists(page: str) -> str:
    """The HTML of a marked document, in which each list and each item has its own number."""
    mark = _MARK.format(r"(\w)", r"(\d+)")
    page = re.sub(f"<ol>(?=<li>{mark})", r'<ol type="\1" start="\2">', page)
    return re.sub(mark, "", re.sub(f"<li>{mark}", r'<li value="\2">', page))


def _value(element: Any, path: str) -> str:
    word = {"w": etree.QName(element).namespace}
    return "".join(element.xpath(f"{path}/@w:val", namespaces=word))

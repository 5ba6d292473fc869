"""Rewrites what mammoth would pass over in a Word document as something that it reads."""

import io
import re
from collections import Counter
from typing import Any
from zipfile import ZipFile

from lxml import etree

from moorline.ingest.formats.marks import EQUATION

_PARTS = ("word/document", "word/footnotes", "word/endnotes")
_UNREAD = (b"oMath", b"dstrike", b"gridBefore", b"numPr", b"ListNumber")
_RESUMES = "\U0010fffd{}\U0010fffd"
"""It marks the item with which a list goes on after a paragraph, and holds that item's number."""


def readable_copy(data: bytes) -> io.BytesIO:
    """The document with stand-ins for equations and skipped cells, and no double strokes."""
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as archive, ZipFile(copy, "w") as written:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            is_unread = name.startswith(_PARTS) and any(mark in part for mark in _UNREAD)
            written.writestr(name, _rewritten(part) if is_unread else part)
    return copy


def _rewritten(part: bytes) -> bytes:
    root = etree.fromstring(part, etree.XMLParser(resolve_entities=False))
    word = f"{{{etree.QName(root).namespace}}}"
    for equation in list(root.iter("{*}oMathPara", "{*}oMath")):
        _stand_in(equation, word)
    for stroke in list(root.iter(word + "dstrike")):
        if stroke.get(word + "val") not in ("0", "false"):
            etree.strip_elements(stroke.getparent(), word + "strike")
            stroke.tag = word + "strike"
    for gap in list(root.iterfind(f".//{word}tr/{word}trPr/{word}gridBefore")):
        _fill(gap, word)
    _mark_resumed_lists(root, word)
    return bytes(etree.tostring(root))


def _mark_resumed_lists(root: Any, word: str) -> None:
    """Word goes on counting after a paragraph between two steps, where mammoth starts anew."""
    counts, last = Counter[str](), ""
    for paragraph in root.iter(word + "p"):
        style, number, level = (
            "".join(paragraph.xpath(f"w:pPr/{path}/@w:val", namespaces={"w": word[1:-1]}))
            for path in ("w:pStyle", "w:numPr/w:numId", "w:numPr/w:ilvl")
        )
        listed = number or (style if style == "ListNumber" else "")
        if listed and level in ("", "0"):
            counts[listed] += 1
            if listed != last and counts[listed] > 1:
                run = etree.Element(word + "r")
                etree.SubElement(run, word + "t").text = _RESUMES.format(counts[listed])
                paragraph.find(word + "pPr").addnext(run)
        last = listed


def with_resumed_lists(page: str) -> str:
    """The HTML of a `readable_copy`, in which each list starts at its own number."""
    mark = _RESUMES.format(r"(\d+)")
    return re.sub(mark, "", re.sub(f"<ol><li>{mark}", r'<ol start="\1"><li>', page))


def _stand_in(equation: Any, word: str) -> None:
    equation.clear()
    equation.tag = word + "r"
    etree.SubElement(equation, word + "t").text = EQUATION


def _fill(gap: Any, word: str) -> None:
    """A row may start some columns in. Without an empty cell there, its values would shift left."""
    width = gap.get(word + "val", "")
    if width.isdecimal() and int(width):
        cell = etree.Element(word + "tc")
        span = etree.SubElement(etree.SubElement(cell, word + "tcPr"), word + "gridSpan")
        span.set(word + "val", width)
        gap.getparent().addnext(cell)

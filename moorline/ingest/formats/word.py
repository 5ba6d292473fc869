"""Rewrites what mammoth would pass over in a Word document as something that it reads."""

import io
from typing import Any
from zipfile import ZipFile

from lxml import etree

from moorline.ingest.formats.marks import EQUATION
from moorline.ingest.formats.word_lists import NUMBERING, ListTypes, list_types, mark_items

_PARTS = ("word/document", "word/footnotes", "word/endnotes")
_UNREAD = (b"oMath", b"dstrike", b"gridBefore", b"numPr", b"ListNumber")


def readable_copy(data: bytes) -> io.BytesIO:
    """The document with stand-ins for equations and skipped cells, marks on the items of its
    lists, and no double strokes."""
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as archive, ZipFile(copy, "w") as written:
        has_lists = NUMBERING in archive.namelist()
        types = list_types(_parsed(archive.read(NUMBERING))) if has_lists else {}
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            is_unread = name.startswith(_PARTS) and any(mark in part for mark in _UNREAD)
            written.writestr(name, _rewritten(part, types) if is_unread else part)
    return copy


def _parsed(part: bytes) -> Any:
    return etree.fromstring(part, etree.XMLParser(resolve_entities=False))


def _rewritten(part: bytes, types: ListTypes) -> bytes:
    root = _parsed(part)
    word = f"{{{etree.QName(root).namespace}}}"
    for equation in list(root.iter("{*}oMathPara", "{*}oMath")):
        _stand_in(equation, word)
    for stroke in list(root.iter(word + "dstrike")):
        if stroke.get(word + "val") not in ("0", "false"):
            etree.strip_elements(stroke.getparent(), word + "strike")
            stroke.tag = word + "strike"
    for gap in list(root.iterfind(f".//{word}tr/{word}trPr/{word}gridBefore")):
        _fill(gap, word)
    mark_items(root, types)
    return bytes(etree.tostring(root))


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

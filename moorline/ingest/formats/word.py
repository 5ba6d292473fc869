"""Rewrites what mammoth would pass over in a Word document as something that it reads."""

import io
from typing import Any
from zipfile import ZipFile

from lxml import etree

from moorline.ingest.formats.marks import EQUATION

_PARTS = ("word/document", "word/footnotes", "word/endnotes")


def readable_copy(data: bytes) -> io.BytesIO:
    """The document with a stand-in for each equation, and with double strokes as single ones."""
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as archive, ZipFile(copy, "w") as written:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            is_unread = name.startswith(_PARTS) and (b"oMath" in part or b"dstrike" in part)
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
    return bytes(etree.tostring(root))


def _stand_in(equation: Any, word: str) -> None:
    equation.clear()
    equation.tag = word + "r"
    etree.SubElement(equation, word + "t").text = EQUATION

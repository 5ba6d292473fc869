"""Word documents, PowerPoint slides and Excel workbooks."""

import html
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any
from zipfile import ZipFile

from moorline.ingest.formats.cells import rows_of
from moorline.ingest.formats.common import Converted, Refused, as_prose, blocks, heading, table
from moorline.ingest.formats.marks import equation_notes
from moorline.ingest.formats.slide_text import outline_in, reveal_equations, text_in

_MOST_UNPACKED = 256 << 20
_COMPOUND_FILE = bytes.fromhex("d0cf11e0")
"""How an encrypted Office file starts, and also one in the formats from before 2007."""


def convert_document(data: bytes) -> Converted:
    """A Word document, with its headings, lists, tables and footnotes."""
    import mammoth
    from bs4 import BeautifulSoup

    from moorline.ingest.formats.html import as_markdown
    from moorline.ingest.formats.word import readable_copy
    from moorline.ingest.formats.word_lists import with_counted_lists

    unshown = _all_text(data)
    page = mammoth.convert_to_html(
        readable_copy(data),
        style_map="p[style-name='Title'] => h1:fresh",
        convert_image=mammoth.images.img_element(lambda image: {}),
    )
    markdown = as_markdown(BeautifulSoup(with_counted_lists(page.value), "lxml"))
    return Converted(markdown, unshown=unshown, notes=equation_notes(markdown))


def convert_slides(data: bytes) -> Converted:
    """A presentation: a section for each slide, with its tables, charts and speaker's notes."""
    from pptx import Presentation

    unshown = _all_text(data)
    parts: list[str] = []
    titles = []
    for number, slide in enumerate(Presentation(io.BytesIO(data)).slides, 1):
        reveal_equations(slide)
        title = slide.shapes.title
        titles.append(text_in(title.text_frame) if title is not None else "")
        content = list(_shapes(shape for shape in slide.shapes if shape != title))
        if slide.has_notes_slide and (notes := text_in(slide.notes_slide.notes_text_frame)):
            content.append(f"Notes: {as_prose(notes)}")
        if titles[-1] or blocks(content):
            parts += heading(f"Slide {number}: {titles[-1]}".removesuffix(": ")), *content
    markdown = blocks(parts)
    return Converted(markdown, titles[0] if titles else "", unshown, equation_notes(markdown))


def convert_workbook(data: bytes) -> Converted:
    """A workbook: a table for each sheet. A formula shows its last result, if it has one."""
    from openpyxl import load_workbook

    unshown = _all_text(data)
    parts: list[str] = []
    with warnings.catch_warnings(action="ignore"):  # About styles and features that hold no text.
        results, formulas = (
            load_workbook(
                io.BytesIO(data), read_only=True, data_only=only, rich_text=only
            ).worksheets
            for only in (True, False)
        )
        for sheets in zip(results, formulas, strict=True):
            if found := table(rows_of(*sheets)):
                parts += heading(sheets[0].title), found
    return Converted(blocks(parts), unshown=unshown, notes=tuple(_left_out(data)))


def _left_out(workbook: bytes) -> Iterator[str]:
    """The library reads a cell's link or comment only if it holds the whole sheet in memory."""
    with ZipFile(io.BytesIO(workbook)) as archive:
        names = (name for name in archive.namelist() if name.endswith(".rels"))
        relations = b"".join(map(archive.read, names))
    if b'/hyperlink"' in relations:
        yield "The addresses behind its links were left out."
    if b'/comments"' in relations:
        yield "The comments on its cells were left out."


def _slide_rows(element: Any) -> Iterator[list[str]]:
    """A table's rows. A cell that spans several rows is repeated in each."""
    rows = [[text_in(cell.text_frame) for cell in row.cells] for row in element.rows]
    for down, row in enumerate(element.rows):
        for across, cell in enumerate(row.cells):
            for below in rows[down + 1 : down + cell.span_height] if cell.is_merge_origin else ():
                below[across] = rows[down][across]
        yield rows[down]


def _shapes(shapes: Iterable[Any]) -> Iterator[str]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if hasattr(shape, "shapes"):
            yield from _shapes(shape.shapes)
        elif getattr(shape, "has_table", False):
            yield table(_slide_rows(shape.table))
        elif getattr(shape, "has_chart", False):
            from moorline.ingest.formats.charts import chart_tables  # It loads openpyxl.

            yield from chart_tables(shape.chart)
        elif shape.has_text_frame:
            yield outline_in(shape.text_frame)


def _all_text(data: bytes) -> str:
    """The text of every part of an Office file, with its comments, deletions and link targets."""
    if data.startswith(_COMPOUND_FILE):
        raise Refused(
            "it is encrypted, or in Office's old format. Save a copy without a password, "
            "as DOCX, PPTX or XLSX."
        )
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
            raise Refused("unpacked, it is over the limit of 256 MiB. Split the document.")
        names = (name for name in archive.namelist() if name.endswith((".xml", ".rels")))
        xml = "\n".join(archive.read(name).decode(errors="replace") for name in names)
    # Word splits a word over several elements, so only the end of a paragraph or cell separates.
    text = re.sub(r"<[^<>]*>", "", re.sub(r"</(?:\w+:p|si|c|text|(?:dc|cp):\w+)>", "\n", xml))
    return html.unescape("\n".join([text, *re.findall(r'Target="([^"]*)"', xml)]))

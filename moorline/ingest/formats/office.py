"""Word documents, PowerPoint slides and Excel workbooks."""

import html
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any
from zipfile import ZipFile

from moorline.ingest.formats.common import Converted, Refused, as_prose, blocks, heading, table
from moorline.ingest.formats.marks import equation_notes, styled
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

    unshown = _all_text(data)
    page = mammoth.convert_to_html(
        readable_copy(data),
        style_map="p[style-name='Title'] => h1:fresh",
        convert_image=mammoth.images.img_element(lambda image: {}),
    )
    markdown = as_markdown(BeautifulSoup(page.value, "lxml"))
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
            for sheet in sheets:
                sheet.reset_dimensions()  # Some programs record a wrong size.
            rows = (map(_marked, *pair) for pair in zip(*sheets, strict=True))
            if found := table(rows):
                parts += heading(sheets[0].title), found
    notes = ("The addresses behind its links were left out.",) if _has_links(data) else ()
    return Converted(blocks(parts), unshown=unshown, notes=notes)


def _has_links(workbook: bytes) -> bool:
    """The library reads a cell's link only if it holds the whole sheet in memory."""
    with ZipFile(io.BytesIO(workbook)) as archive:
        relations = (name for name in archive.namelist() if name.endswith(".rels"))
        return any(b'/hyperlink"' in archive.read(name) for name in relations)


def _shapes(shapes: Iterable[Any]) -> Iterator[str]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if hasattr(shape, "shapes"):
            yield from _shapes(shape.shapes)
        elif getattr(shape, "has_table", False):
            yield table(
                [text_in(cell.text_frame) for cell in row.cells] for row in shape.table.rows
            )
        elif getattr(shape, "has_chart", False):
            from moorline.ingest.formats.charts import chart_tables  # It loads openpyxl.

            yield from chart_tables(shape.chart)
        elif shape.has_text_frame:
            yield outline_in(shape.text_frame)


def _marked(result: Any, formula: Any) -> str:
    """A cell with the marks of its font, or of each run if it has several."""
    if isinstance(result.value, list):
        return "".join(_in_font(str(run), getattr(run, "font", None)) for run in result.value)
    text = _shown(result, formula)
    return text and _in_font(text, result.font)


def _in_font(text: str, font: Any) -> str:
    shift = {"superscript": 1, "subscript": -1}.get(getattr(font, "vertAlign", ""), 0)
    return styled(text, shift, bool(font and font.strike))


def _shown(result: Any, formula: Any) -> str:
    """A cell as a person sees it."""
    value = result.value
    if value is None and result.data_type == "n":  # A program wrote it, and nothing has run it.
        return formula.value if isinstance(formula.value, str) else ""
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, int | float) and not isinstance(value, bool):
        if "%" in result.number_format:
            # In quotes or after a backslash, the sign is only a label and scales nothing.
            is_scaled = "%" in re.sub(r'"[^"]*"|\\.', "", result.number_format)
            return _number(value * 100 if is_scaled else value) + "%"
        # `[$€-407]` gives a sign and a country, and `[$-409]` only the country.
        if currency := re.search(r"\[\$([^-\]]+)|(?<!\[)([$€£¥₹₩₽])", result.number_format):
            return f"{currency[1] or currency[2]} {_number(value)}"
        return _number(value).zfill(
            len(result.number_format) * (set(result.number_format) == {"0"})
        )
    return "" if value is None else str(value)


def _number(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.15g}"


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

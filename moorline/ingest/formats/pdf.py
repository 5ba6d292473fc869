"""PDF files. A PDF only places letters, so paragraphs, headings and tables are read from layout."""

import io
import logging
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdftypes import dict_value, list_value, str_value
from pdfminer.utils import decode_text
from pdfplumber.utils.exceptions import PdfminerException
from pdfplumber.utils.geometry import objects_to_bbox

from moorline.ingest.formats.common import Converted, Refused, as_prose, blocks, heading, table
from moorline.ingest.formats.direction import in_reading_order, runs_leftward, turn_ligatures
from moorline.ingest.formats.pdf_marks import mark_shifted
from moorline.ingest.formats.pdf_order import Box, reading_order
from moorline.text.escapes import unescaped
from moorline.text.strings import counted, listed

_MOST_PAGES = 2000
_FEWEST_LETTERS = 25
"""A page with a picture and less text than this is a scan, perhaps stamped with its number."""
# Distances are in heights of the type. TeX writes no spaces, only gaps of about 0.2.
_WORD_GAP, _COLUMN_GAP, _PARAGRAPH_STEP = 0.15, 1.0, 1.6
_HEADING_SIZE, _LONGEST_HEADING = 1.15, 100
_UNKNOWN_SIGN = r"\(cid:\d+\)"
_BEFORE_A_HYPHEN = ("well", "self", "non", "cross", "high", "low", "third", "open")
_BREAK = "\ufdd0"  # Unicode keeps this code free for a program's own use.
_LIST_MARK = r"[^\w#%]|\(?\w{1,2}[.)]"

Word = dict[str, Any]


class _Line(NamedTuple):
    """A line of text, split at its wide gaps, or a whole table that is drawn with rules."""

    cells: tuple[Word, ...]
    box: Box
    baseline: float = 0
    size: float = 0
    drawn: str = ""

    @property
    def text(self) -> str:
        return " ".join(cell["text"] for cell in self.cells)


def convert(data: bytes) -> Converted:
    """A PDF's text, in reading order. Scanned pages are named, not read."""
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # It warns of every odd font.
    pages, scanned = [], []
    with _opened(data) as pdf:
        if len(pdf.pages) > _MOST_PAGES:
            raise Refused(f"it has more than {_MOST_PAGES:,} pages. Split the document.")
        unshown = [str(value) for value in pdf.metadata.values()]
        for page in pdf.pages:
            if page.images and len(page.chars) < _FEWEST_LETTERS:
                scanned.append(str(page.page_number))
            else:
                lines = list(_lines(page))
                pages.append([lines[at] for at in reading_order([line.box for line in lines])])
            unshown += _annotations(page)
            page.close()
    sizes: Counter[float] = Counter()
    for line in (line for lines in pages for line in lines):
        sizes[line.size] += len(line.text)
    usual = max(sizes, key=sizes.__getitem__, default=0)
    markdown = blocks(block for lines in pages for block in _blocks(lines, usual))
    if not markdown and scanned:
        raise Refused("it is a scan, with no text. Run OCR on it first, for example with ocrmypdf.")
    unknown = re.findall(_UNKNOWN_SIGN, markdown)
    has_no_word = markdown and not re.search(r"\w\w", markdown)
    if has_no_word or 2 * sum(map(len, unknown)) > len(markdown):
        raise Refused("its fonts do not say which letters they draw. Run OCR on it first.")
    markdown = _with_whole_words(re.sub(_UNKNOWN_SIGN, "\ufffd", markdown))
    notes = []
    if scanned:
        left_out = counted(len(scanned), "page")
        notes.append(f"Left out {left_out} with pictures and no text: {listed(scanned)}.")
    if unknown:
        notes.append(f"Its fonts do not name {counted(len(unknown), 'sign')}, shown as \ufffd.")
    if runs_leftward(markdown):
        notes.append("It has text that is read from the right. Check the order of its words.")
    opening = re.match(r"## (\D.*)", markdown)  # A number would make it a chapter's heading.
    title = unescaped(opening[1]) if opening else ""
    return Converted(markdown, title, "\n".join(unshown), notes=tuple(notes))


def _with_breaks(text: str) -> str:
    """Lines with a mark in place of each hyphen that may only split a word between two of them."""
    return re.sub(r"(?<=[^\W\d_]{2})-\n(?=[a-zà-ÿ]{2})(?!(?:and|or|to)\b)", _BREAK, text)


def _with_whole_words(markdown: str) -> str:
    """A split word keeps its hyphen if the document has it so elsewhere, or has only its parts."""
    whole = re.sub(rf"\w+{_BREAK}\w+", "", markdown).lower() if _BREAK in markdown else ""
    words = {*re.findall(r"\w+", whole), *re.findall(r"(?=\b(\w+-\w+))", whole)}

    def joined(found: re.Match[str]) -> str:
        first, last = found[2].lower(), found[3].lower()
        if re.search(r"\w[/@.-]|^--", found[1]) or first in _BEFORE_A_HYPHEN:
            return f"{found[1]}{found[2]}-"  # An address or a flag is only split at a real hyphen.
        has_parts = {first, last} <= words and len(last) > 3
        is_compound = (f"{first}-{last}" in words or has_parts) and first + last not in words
        return found[1] + found[2] + ("-" if is_compound else "")

    return re.sub(
        rf"(?<![^\s{_BREAK}])([^\s{_BREAK}]*?)(?<!\w)(\w+){_BREAK}(?=(\w+))", joined, markdown
    )


def _opened(data: bytes) -> pdfplumber.pdf.PDF:
    try:
        return pdfplumber.open(io.BytesIO(data))
    except PdfminerException as error:
        if isinstance(error.args[0], PDFEncryptionError):
            raise Refused("it is encrypted. Save a copy without a password.") from None
        raise


def _annotations(page: Any) -> Iterator[str]:
    """The comments, link targets and form entries of a page."""
    # `page.annots` follows every reference, and overflows the stack on a signed document.
    for note in map(dict_value, list_value(page.page_obj.annots)):
        for value in (note.get("Contents"), note.get("V"), dict_value(note.get("A")).get("URI")):
            yield decode_text(str_value(value))


def _lines(page: Any) -> Iterator[_Line]:
    turn_ligatures(page.chars)
    mark_shifted(page.chars)
    tables = dict(_drawn_tables(page))
    words = page.extract_words(use_text_flow=True, x_tolerance_ratio=_WORD_GAP, return_chars=True)
    line: list[Word] = []
    for word in words:
        box = next((box for box in tables if _is_inside(word, box)), None)
        if line and (box or not _continues(line[-1], word)):
            yield _line_of(line)
            line = []
        if box is None:
            line.append(word)
        elif tables[box]:  # The table goes where its first word was written.
            yield _Line((), box, drawn=tables[box])
            tables[box] = ""
    if line:
        yield _line_of(line)


def _drawn_tables(page: Any) -> Iterator[tuple[Box, str]]:
    """Each table with rules. A frame around a paragraph, or a form's grid of prose, is none."""
    for found in page.find_tables():
        rows = found.extract(use_text_flow=True, x_tolerance_ratio=_WORD_GAP)
        is_grid = sum(sum(map(bool, row)) > 1 for row in rows) > 1
        # Where only some rules are drawn, words lie between the cells, and would be lost.
        inside = sum(_is_inside(char, found.bbox) for char in page.chars if char["text"].strip())
        kept = sum(len("".join(cell.split())) for row in rows for cell in row if cell)
        if is_grid and kept >= inside:
            cells = ([_with_breaks(in_reading_order(cell or "")) for cell in row] for row in rows)
            yield found.bbox, table(cells)


def _is_inside(word: Word, box: Box) -> bool:
    across, down = (word["x0"] + word["x1"]) / 2, (word["top"] + word["bottom"]) / 2
    return bool(box[0] <= across < box[2] and box[1] <= down < box[3])


def _continues(last: Word, word: Word) -> bool:
    is_level = abs(word["bottom"] - last["bottom"]) < max(word["height"], last["height"]) * 0.6
    return bool(is_level and word["x0"] > last["x0"])


def _line_of(words: list[Word]) -> _Line:
    cells: list[Word] = []
    for word in words:
        is_item = len(cells) == 1 and re.fullmatch(_LIST_MARK, cells[0]["text"])
        if is_item or (cells and word["x0"] - cells[-1]["x1"] < word["height"] * _COLUMN_GAP):
            cells[-1].update(text=f"{cells[-1]['text']} {word['text']}", x1=word["x1"])
        else:
            cells.append({key: word[key] for key in ("text", "x0", "x1")})
    cells = [cell | {"text": in_reading_order(cell["text"])} for cell in cells]
    letter = max(words, key=lambda word: len(word["text"]))["chars"][0]
    box = objects_to_bbox(words)
    return _Line(tuple(cells), box, letter["matrix"][5], round(letter["size"], 1))


def _blocks(lines: list[_Line], usual: float) -> Iterator[str]:
    for is_split, group in groupby(lines, key=lambda line: len(line.cells) > 1):
        run = list(group)
        if is_split and (rows := _aligned(run)):
            yield table(rows)
        else:
            yield from _paragraphs(run, usual)


def _aligned(lines: list[_Line]) -> list[list[str]]:
    """The rows of a table without rules: three or more lines whose gaps are above each other."""
    spans = sorted((cell["x0"], cell["x1"]) for line in lines for cell in line.cells)
    starts, end = [], float("-inf")
    for left, right in spans:
        if left > end:
            starts.append(left)
        end = max(end, right)
    if len(lines) < 3 or len(starts) < 2:
        return []
    return [
        [
            " ".join(cell["text"] for cell in line.cells if left <= cell["x0"] < right)
            for left, right in pairwise([*starts, end + 1])
        ]
        for line in lines
    ]


def _paragraphs(lines: list[_Line], usual: float) -> Iterator[str]:
    paragraphs: list[list[_Line]] = []
    for line in lines:
        last = paragraphs[-1][-1] if paragraphs else line
        step = last.baseline - line.baseline
        if 0 < step < line.size * _PARAGRAPH_STEP and abs(last.size - line.size) < line.size / 8:
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    for paragraph in paragraphs:
        text = _with_breaks("\n".join(line.text for line in paragraph))
        is_large = paragraph[0].size > usual * _HEADING_SIZE and len(text) <= _LONGEST_HEADING
        is_heading = is_large and any(map(str.isalpha, text))
        yield paragraph[0].drawn or (heading(text) if is_heading else as_prose(text))

"""What a document says by its layout alone: merged cells, units, and the marks of a list."""

import io
import re
import zipfile
from datetime import timedelta

import pytest

from moorline.ingest.formats.table import convert
from tests.ingest.documents import docx, paragraph, pptx, xlsx

TEAMS = [["Team", "Name"], ["Ops", "Ann"], ["", "Bob"], ["", "Cy"]]
MERGED = "| Ops | Ann |\n| Ops | Bob |\n|  | Cy |"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (25, '0" kg"', "25 kg"),
        (0.5, r"0.00\ \g", "0.50 g"),
        (7, '"INV-"000', "INV-007"),
        (3.1, "0.00", "3.10"),
        (3.14159, "0.00", "3.14159"),
        (2500, '0.0," k"', "2500"),
        (timedelta(hours=37.5), "[h]:mm", "37:30"),
    ],
)
def test_a_number_keeps_its_unit_and_its_zeros(value, number_format, shown):
    found = convert("a.xlsx", xlsx([["a"], [value]], {"A2": number_format}))
    assert found.markdown.endswith(f"| {shown} |")


def test_a_workbook_repeats_a_merged_cell_and_says_that_its_comments_are_left_out():
    from openpyxl import load_workbook
    from openpyxl.comments import Comment

    book = load_workbook(io.BytesIO(xlsx(TEAMS)))
    book.active.merge_cells("A2:A3")
    book.active["B2"].comment = Comment("On leave.", "")
    found = convert("a.xlsx", saved(book))
    assert found.markdown.endswith(MERGED)
    assert found.notes == ("The comments on its cells were left out.",)


def test_a_slide_repeats_a_merged_cell():
    from pptx import Presentation

    deck = Presentation(io.BytesIO(pptx("Teams", TEAMS, "")))
    table = deck.slides[0].shapes[1].table
    table.cell(1, 0).merge(table.cell(2, 0))
    assert MERGED in convert("a.pptx", saved(deck)).markdown


def item(number, words, level=0):
    counted = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr></w:pPr>'
    return paragraph(words).replace("</w:pPr>", counted)


def with_lists(formats, *blocks):
    """The Markdown of a document whose lists 1 and 2 count each level in one of some formats."""
    file = io.BytesIO(docx(*blocks))
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:numFmt w:val="{name}"/></w:lvl>'
        for at, name in enumerate(formats)
    )
    lists = (f'<w:num w:numId="{n}"><w:abstractNumId w:val="0"/></w:num>' for n in (1, 2))
    styles = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>{"".join(lists)}'
    with zipfile.ZipFile(file, "a") as archive:
        numbering = f'<w:numbering xmlns:w="{WORD}">{styles}</w:numbering>'
        archive.writestr("word/numbering.xml", numbering)
    return convert("a.docx", file.getvalue()).markdown


def test_the_steps_of_a_document_go_on_counting_after_a_paragraph():
    blocks = item(1, "Load."), item(1, "Fire."), paragraph("Wait."), item(1, "Cool.")
    found = with_lists(["decimal"], *blocks, paragraph("Then:"), item(2, "Glaze."))
    assert found == "1. Load.\n2. Fire.\n\nWait.\n\n3. Cool.\n\nThen:\n\n1. Glaze."


def test_a_document_keeps_the_letters_of_a_list():
    blocks = item(1, "Load."), item(1, "Cups.", 1), item(1, "Jugs.", 1), item(1, "Fire.")
    found = with_lists(["decimal", "lowerLetter"], *blocks)
    assert found == "1. Load.\n   - (a) Cups.\n   - (b) Jugs.\n2. Fire."
    found = with_lists(["upperLetter"], item(1, "Load."), paragraph("Wait."), item(1, "Fire."))
    assert found == "- (A) Load.\n\nWait.\n\n- (B) Fire."


def test_a_letter_is_that_of_word_after_an_empty_item_or_a_paragraph():
    blocks = item(1, "Load."), item(1, "Cups.", 1), item(1, "", 1), item(1, "Jugs.", 1)
    later = paragraph("Wait."), item(1, "Vases.", 1), item(1, "Fire."), item(1, "Pots.", 1)
    found = with_lists(["decimal", "lowerLetter"], *blocks, *later)
    assert re.findall(r"\((\w)\) (\w)", found) == [("a", "C"), ("c", "J"), ("d", "V"), ("a", "P")]


def test_an_item_that_was_deleted_with_tracked_changes_is_not_counted():
    gone = item(1, "").replace("</w:pPr>", '<w:rPr><w:del w:id="1" w:author="a"/></w:rPr></w:pPr>')
    found = with_lists(["lowerLetter"], item(1, "Load."), gone, item(1, "Fire."))
    assert found == "- (a) Load.\n- (b) Fire."


def test_an_item_past_z_has_its_number():
    assert convert("a.html", b'<ol type="a" start="26"><li>A<li>B</ol>').markdown.endswith("(27) B")


def test_a_web_page_keeps_the_letters_of_a_list():
    found = convert("a.html", b'<ol type="a" start="2"><li>Load<li>Fire</ol>').markdown
    assert found == "- (b) Load\n- (c) Fire"


def test_a_table_with_a_header_stays_whole_around_a_smaller_one():
    inner = "<table><tr><td>5<td>a month</table>"
    page = f"<table><tr><th>Plan<th>Price<tr><td>Basic<td>{inner}</table>"
    found = convert("a.html", page.encode()).markdown
    assert found == "| Plan | Price |\n| --- | --- |\n| Basic | 5 a month |"

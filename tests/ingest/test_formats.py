"""Each format becomes Markdown with its tables whole, or is refused with the reason."""

import csv
import io
import random
from datetime import datetime

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from moorline.ingest.formats.common import Refused
from moorline.ingest.formats.direction import in_reading_order
from moorline.ingest.formats.table import convert
from tests.ingest.documents import (
    PASSWORD,
    PICTURE,
    docx,
    paragraph,
    pdf,
    pptx,
    pptx_with_charts,
    rules,
    text,
    xlsx,
    xlsx_of_runs,
)

ROWS = [["Berth", "Daily fee"], ["North | east", "12"], ["South", "9"]]
TABLE = "| Berth | Daily fee |\n| --- | --- |\n| North \\| east | 12 |\n| South | 9 |"
CELLS = "".join(
    text(55 + 100 * across, 685 - 20 * down, cell)
    for down, row in enumerate(ROWS)
    for across, cell in enumerate(row)
)
HTML = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in ROWS)


@pytest.mark.parametrize(
    ("name", "build"),
    [
        ("ruled.pdf", lambda: pdf(rules([50, 150, 250], [700, 680, 660, 640]) + CELLS)),
        ("unruled.PDF", lambda: pdf(CELLS)),
        ("a.docx", lambda: docx(ROWS)),
        ("a.pptx", lambda: pptx("Fees", ROWS, "")),
        ("a.xlsx", lambda: xlsx([[], *([None, *row] for row in ROWS)])),
        ("a.html", lambda: f"<table>{HTML}</table>".encode()),
        ("a.csv", lambda: b"Berth,Daily fee\r\n\r\nNorth | east, 12\r\nSouth,9,\r\n,,\r\n"),
        ("a.csv", lambda: "sep=;\nBerth;Daily fee\nNorth | east;12\nSouth;9".encode("utf-8-sig")),
        ("a.tsv", lambda: "\n".join(map("\t".join, ROWS)).encode("utf-16")),
        ("a.md", lambda: TABLE.encode()),
    ],
)
def test_a_table_is_whole(name, build):
    assert convert(name, build()).markdown.endswith(TABLE)


def test_any_cell_of_a_csv_file_stays_in_its_place():
    chance = random.Random(18)
    pieces = ["a", "b c", "|", ",", ";", '"', "1,5", "\n", "<b>", "é", "](x)", "[[", "\\|"]
    for _ in range(60):
        rows = [["x" + "".join(chance.sample(pieces, 2)) for _ in range(3)] for _ in range(4)]
        saved = io.StringIO()
        csv.writer(saved, delimiter=chance.choice(",;\t")).writerows([["A", "B", "C"], *rows])
        markdown = convert("a.csv", saved.getvalue().encode()).markdown
        page = BeautifulSoup(MarkdownIt().enable("table").render(markdown), "lxml")
        shown = [cell.get_text() for cell in page.select("td")]
        assert shown == [" ".join(cell.split()) for row in rows for cell in row]


def rendered(name, source):
    markdown = convert(name, source.encode()).markdown
    return BeautifulSoup(MarkdownIt().enable(["table", "strikethrough"]).render(markdown), "lxml")


@pytest.mark.parametrize(
    "words",
    [
        r"C:\<name>\*.txt on \\server",
        " # One\n  ```\ntwo",
        "[1]: https://a.example",
        "&lt; is <",
        r"rm *.tmp and *.bak, __init__.py, C:\temp\*.log, 2*3*4",
        r">= 5~10 or ~~20~~, `ls *` and \"_a_\"",
    ],
)
def test_text_stays_text(words):
    page = rendered("a.txt", words)
    assert [tag.name for tag in page.select("body *")] == ["p"]
    assert page.get_text().split() == words.split()


@pytest.mark.parametrize(
    ("source", "selector", "shown"),
    [
        ("<p>&lt;<span>b</span>&gt;</p>", "p", "<b>"),
        ("<pre>```\n&lt;b&gt;\n```</pre>", "pre", "```\n<b>\n```\n"),
        ("<a href='https://a.example/b c)'>Fees</a>", "a[href$='b%20c%29']", "Fees"),
        ("<p>2*3*4 in <b>__init__.py</b></p>", "p", "2*3*4 in __init__.py"),
        ("<h2><button>Why?</button></h2><p>So.</p>", "h2", "Why?"),
        ("<table><tr><th><div>North</div>quay</table>", "th", "North quay"),
    ],
)
def test_a_web_page_keeps_its_words(source, selector, shown):
    assert [tag.get_text() for tag in rendered("a.html", source).select(selector)] == [shown]


def test_the_title_of_an_icon_is_not_that_of_the_page():
    assert convert("a.html", b"<svg><title>Menu</title></svg><p>Fees</p>").title == ""


def test_a_title_above_a_table_is_not_taken_for_its_header():
    found = convert("a.csv", b"Fees\n\nBerth;Day;Week\nNorth;1,5;9,5\n").markdown
    assert found == "Fees\n\n| Berth | Day | Week |\n| --- | --- | --- |\n| North | 1,5 | 9,5 |"


def test_a_pdf_keeps_its_headings_spaces_and_columns_and_names_its_scanned_pages():
    left = text(50, 700, "Boats moor on the") + text(50, 688, "north side.")
    right = text(320, 700, "Fuel is sold") + text(320, 688, "until noon.")
    found = convert("a.pdf", pdf(text(50, 750, "Harbour rules", 18) + left + right, PICTURE))
    assert found.markdown == (
        "## Harbour rules\n\nBoats moor on the\nnorth side.\n\nFuel is sold\nuntil noon."
    )
    assert found.notes == ("Left out 1 page with pictures and no text: 2.",)


def test_a_pdf_has_whole_words_and_names_the_signs_that_it_cannot_read():
    lines = ["Well-kept, with po-", "tential, well-", r"kept in deep water \001 deep-", "water"]
    found = convert("a.pdf", pdf("".join(text(50, 700 - 12 * at, t) for at, t in enumerate(lines))))
    assert found.markdown == "Well-kept, with potential, well-kept in deep water \ufffd deep-water"
    assert found.notes == ("Its fonts do not name 1 sign, shown as \ufffd.",)


@pytest.mark.parametrize(
    ("lines", "whole"),
    [
        ("https://example.org/my- project", "https://example.org/my-project"),
        ("--dry- run", "--dry-run"),
        ("well- known", "well-known"),
        ("pre- and", "pre-\nand"),
        ("im- ple- ment", "implement"),
    ],
)
def test_a_pdf_keeps_a_real_hyphen_at_the_end_of_a_line(lines, whole):
    page = "".join(text(50, 700 - 12 * at, line) for at, line in enumerate(lines.split()))
    assert convert("a.pdf", pdf(page)).markdown == whole


def test_a_slide_keeps_its_levels_links_and_the_data_of_its_charts():
    found = convert("a.pptx", pptx_with_charts()).markdown
    assert "- Moor\n  - Tie up\n- Pay (<https://example.org/pay>)" in found
    assert "| Series | 2025-01-01 | 2025-02-01 |\n| --- | --- | --- |\n| Full |  | 30% |" in found
    assert found.endswith("| Depth | 10 | 2 |")


@pytest.mark.parametrize("kind", ["line3DChart", "stockChart"])
def test_a_chart_that_the_library_does_not_know_gives_its_numbers_too(kind):
    assert "| Full |  | 30% |" in convert("a.pptx", pptx_with_charts(kind)).markdown


def test_a_row_that_starts_late_keeps_its_values_under_their_headers():
    def row(start, *cells):
        filled = "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in cells)
        return f'<w:tr><w:trPr><w:gridBefore w:val="{start}"/></w:trPr>{filled}</w:tr>'

    document = docx(f"<w:tbl>{row(0, 'Berth', 'Depth', 'Fee')}{row(2, '12')}</w:tbl>")
    assert convert("a.docx", document).markdown.endswith("| --- |\n|  |  | 12 |")


def test_a_check_box_shows_its_state_and_a_wikis_menu_is_left_out():
    page = (
        "<main><input type=checkbox role=button><div class=mw-portlet>136 languages</div>"
        "<p><input type=checkbox checked> Moor <input type=checkbox> Pay</main>"
    )
    assert convert("a.html", page.encode()).markdown == "☒ Moor ☐ Pay"


@pytest.mark.parametrize(
    ("drawn", "read"),
    [
        ("CBA 12.5 ED", "דה 12.5 אבג"),
        ("CBA ok go EDCBA", "אבגדה ok go אבג"),
        ("the berth ED CBA is free", "the berth אבג דה is free"),
        ("CF", "אבג"),
    ],
)
def test_a_pdf_in_hebrew_is_in_reading_order(drawn, read):
    letters = "/uni05D0 /uni05D1 /uni05D2 /uni05D3 /uni05D4 /uni05D005D1"
    font = f"/FirstChar 0 /Widths [{'500 ' * 128}] /Encoding << /Differences [65 {letters}] >>"
    converted = convert("a.pdf", pdf(text(50, 700, drawn), font=font))
    assert converted.markdown == read and "read from the right" in converted.notes[0]


def test_a_workbook_keeps_its_currencies():
    formats = {"A2": '"$"#,##0.00', "B2": "#,##0 [$€-407]", "C2": "[$-409]0"}
    found = convert("a.xlsx", xlsx([list("abc"), [1234.5, 7, 8]], formats)).markdown
    assert found.endswith("| $ 1234.5 | € 7 | 8 |")


def test_a_workbook_shows_what_a_person_sees():
    rows = [list("abcdef"), [7, 0.255, datetime(2026, 3, 1), None, "=A2*2", 0.1 + 0.2]]
    found = convert("a.xlsx", xlsx(rows, {"A2": "000", "B2": "0.0%"})).markdown
    assert found.endswith(r"| 007 | 25.5% | 2026-03-01 |  | =A2\*2 | 0.3 |")


def test_a_workbook_keeps_the_size_of_its_numbers():
    formats = {"A2": r"0\%", "B2": "0.0%_);(0.0%)"}
    found = convert("a.xlsx", xlsx([list("abc"), [5, 0.25, 1234567890123456]], formats)).markdown
    assert found.endswith("| 5% | 25% | 1234567890123456 |")


@pytest.mark.parametrize(
    "source",
    [
        "---\n\n# Kiln\n\nFire slowly.",
        "---\nFire slowly.\n\n---\nCool for a day.",
        "---\n\n# Kiln\n\nNote: fire slowly.\nThen wait.\n\n---\n\nCool for a day.",
    ],
)
def test_markdown_may_open_with_a_rule(source):
    assert convert("a.md", source.encode()).markdown == source.lstrip("-\n")


def test_front_matter_with_a_slip_is_not_taken_for_prose():
    with pytest.raises(Refused, match=r"line 3: .*YAML"):
        convert("a.md", b"---\ntitle: Kiln\n  tags: [a\n b: c\n---\nFire slowly.\n")


def test_a_stray_quote_swallows_no_rows():
    found = convert("a.tsv", b'Boat\tFee\n"Ark\t1\nGull\t2\n"Two\nlines"\t3\n').markdown
    assert found.endswith('| "Ark | 1 |\n| Gull | 2 |\n| Two lines | 3 |')


def test_slides_keep_their_titles_and_notes():
    found = convert("a.pptx", pptx("Fees", ROWS, "Say that they rise."))
    assert found.markdown.startswith("## Slide 1: Fees")
    assert found.markdown.endswith("Notes: Say that they rise.")


def test_a_web_page_loses_its_furniture_and_keeps_merged_cells_in_line():
    page = """<meta charset="iso-8859-2"><title>Łódź</title><nav>Menu</nav><script>run()</script>
        <main><h1>Port</h1><p>Type &lt;b&gt; at <a href="/desk">the desk</a>.</p>
        <table><tr><th>Quay<th>Berth<tr><td rowspan=2>North<td>1<tr><td>2</table></main>"""
    found = convert("a.html", page.encode("iso-8859-2"))
    assert found.title == "Łódź"
    assert found.markdown == (
        "# Port\n\nType \\<b> at the desk.\n\n"
        "| Quay | Berth |\n| --- | --- |\n| North | 1 |\n| North | 2 |"
    )


@pytest.mark.parametrize(
    ("name", "build", "reason"),
    [
        ("a.pdf", lambda: pdf(PICTURE + text(300, 20, "1")), "is a scan"),
        ("a.pdf", lambda: pdf(text(50, 700, "Private"), trailer=PASSWORD), "is encrypted"),
        ("a.pdf", lambda: pdf(text(50, 700, '"7+%-')), "which letters"),
        ("a.pdf", lambda: b"<html>Not found</html>", "is damaged"),
        ("a.pdf", lambda: pdf(*[""] * 2001), "more than 2,000 pages"),
        ("a.docx", lambda: bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504), "is encrypted"),
        ("a.docx", lambda: docx(paragraph("Words"))[:-30], "is damaged"),
        ("a.xlsx", lambda: docx(paragraph("Words")), "is damaged"),
        ("a.docx", lambda: docx(paragraph(" ")), "holds no text"),
        ("a.txt", lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "not (a )?text"),
        ("a.csv", lambda: b"a,b\n" * (1 << 21), "limit of 4 MiB"),
        ("a.odt", lambda: b"PK", r"does not read \.odt"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_reason(name, build, reason):
    with pytest.raises(Refused, match=reason):
        convert(name, build())


def test_indented_text_shows_no_backslash():
    page = rendered("a.txt", "Run:\n\n    rm *.tmp <old>\n\nThen *wait*.")
    assert page.get_text().split() == "Run: rm *.tmp <old> Then *wait*.".split()


@pytest.mark.parametrize("around", ["<p>{}</p>", "<table><tr><td>{}</table>", "<pre>{}</pre>"])
@pytest.mark.parametrize(
    ("source", "written"),
    [
        ("10<sup>-6</sup> H<sub>2</sub>O", "10⁻⁶ H₂O"),
        ("2<sup>n<sup>2</sup></sup> on the 1<sup>st</sup>", "2^(n²) on the 1st"),
        ("25<sup><a href='#n'>[1]</a></sup>", "25[1]"),
        ("<del>10</del>12 <strike>3 </strike>4", "~~10~~12 ~~3~~ 4"),
        ("5<span style='vertical-align: super'>2</span>", "5²"),
        ("<math alttext='10^6'><mn>10</mn><mn>6</mn></math>", "10^6"),
        ("<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "[equation]"),
    ],
)
def test_a_web_page_keeps_its_numbers_apart(around, source, written):
    assert convert("a.html", around.format(source).encode()).markdown.strip("`|-\n ") == written


def test_the_blocks_of_an_article_stay_apart():
    found = convert("a.html", b"<article><aside>A.</aside><footer>B.</footer></article>")
    assert found.markdown == "A.\n\nB."


MATH = '<m:oMath xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"/>'


def test_a_word_document_keeps_its_marks_and_names_its_equations():
    def run(words, style=""):
        return f"<w:r><w:rPr>{style}</w:rPr><w:t>{words}</w:t></w:r>"

    raised = run("10") + run("6", '<w:vertAlign w:val="superscript"/>')
    struck = run("10", "<w:strike/>") + run("12") + run("3", "<w:dstrike/>")
    found = convert("a.docx", docx(*(f"<w:p>{each}</w:p>" for each in (raised, struck, MATH))))
    assert found.markdown == "10⁶\n\n~~10~~12~~3~~\n\n[equation]"
    assert found.notes == ("Left out 1 equation, shown as [equation].",)


def test_a_slide_keeps_its_marks_and_the_words_around_an_equation():
    from lxml import etree
    from pptx import Presentation

    deck = Presentation(io.BytesIO(pptx("Fees", [["10"]], "")))
    shapes = deck.slides[0].shapes
    box = shapes.add_textbox(0, 9000, 9000, 9000)
    cell, line = shapes[1].table.cell(0, 0).text_frame.paragraphs[0], box.text_frame.paragraphs[0]
    struck = {"strike": "sngStrike"}
    for holder, words, style in ((cell, "6", {"baseline": "30000"}), (line, "9", struck)):
        run = holder.add_run()
        run.text = words
        run._r.get_or_add_rPr().attrib.update(style)
    line._p.append(etree.fromstring(f"<m>{MATH}</m>"))
    choices = etree.SubElement(box.element.getparent(), "AlternateContent")
    etree.SubElement(choices, "Choice").append(box.element)
    deck.save(saved := io.BytesIO())
    found = convert("a.pptx", saved.getvalue())
    assert "| 10⁶ |" in found.markdown and "~~9~~[equation]" in found.markdown
    assert found.notes == ("Left out 1 equation, shown as [equation].",)


def test_a_workbook_keeps_its_marks():
    power = '<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>6</t></r>'
    price = "<r><rPr><strike/></rPr><t>10</t></r><r><t>12</t></r>"
    assert "| 10⁶ | ~~10~~12 |" in convert("a.xlsx", xlsx_of_runs(power, price)).markdown


def test_a_pdf_keeps_a_power_apart():
    page = text(50, 700, "10") + text(61.2, 703.5, "12", 7) + text(72, 700, "boats")
    assert convert("a.pdf", pdf(page)).markdown == "10¹² boats"


@pytest.mark.parametrize(
    ("source", "last_row", "rival"),
    [
        ("command\ncat a | wc\nls | head\n", r"| ls \| head |", "bars"),
        ("name\nSmith; John", "| Smith; John |", ""),
        ('name\n"Smith, John"\nDoe, Jane', "| Doe, Jane |", ""),
        ("Fees\nBerth,Day,Week\nNorth,1,9\n", "| North | 1 | 9 |", ""),
        ("Fees\nBerth,Day\nNorth,1\n", "| North | 1 |", ""),
        ("# exported\nid,2023,2024\n1,3,4\n", "| 1 | 3 | 4 |", ""),
        ("Preis\n3,50\n2,00\n", "| 2,00 |", "commas"),
        ("Fees, 2026\n\nBerth;Day\nNorth;1\n", "| North | 1 |", ""),
        ("Artikel;Preis, netto, EUR\nTee, grün;3,50\n", "| Tee, grün | 3,50 |", "commas"),
    ],
)
def test_the_header_names_the_separator_and_a_guess_is_noted(source, last_row, rival):
    found = convert("a.csv", source.encode())
    assert found.markdown.endswith("\n" + last_row)
    assert [f"but {rival} fit too" in note for note in found.notes] == [True] * bool(rival)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-16", "utf-32"])
@pytest.mark.parametrize("opening", ["", "\r\n", '<?xml version="1.0" encoding="UTF-16"?>'])
def test_a_web_page_in_wide_letters_reads_as_any_other(encoding, opening):
    page = f"{opening}<html><title>Kai</title><p>Die Gebühr ist 12 €.</p></html>"
    assert convert("a.html", page.encode(encoding))[:2] == ("Die Gebühr ist 12 €.", "Kai")


@pytest.mark.parametrize(
    "data",
    [
        "<p>The fee is 12.</p>".encode("utf-32-le"),
        "<p>The fee is 12.</p>".encode("utf-32-be"),
        "<p>The fee is 12.</p>".encode("utf-16-le")[:-1],
        "港口<p>The fee is 12.</p>".encode("utf-16-le"),
    ],
)
def test_a_web_page_whose_encoding_cannot_be_told_is_refused(data):
    with pytest.raises(Refused, match="Save it as UTF-8"):
        convert("a.html", data)


def test_a_web_page_may_name_its_own_encoding():
    page = '<meta charset="windows-1251"><p>Плата за причал</p>'
    assert convert("a.html", page.encode("cp1251")).markdown == "Плата за причал"


@pytest.mark.parametrize("mark", ["hidden", 'class="margin-toggle"'])
def test_a_box_that_only_opens_a_note_is_left_out(mark):
    page = f"<p>Moor <input type=checkbox {mark}>here</p>"
    assert convert("a.html", page.encode()).markdown == "Moor here"


@pytest.mark.parametrize("brackets", ["()", ")("])
def test_brackets_and_a_percentage_in_hebrew_are_read_in_order(brackets):
    drawn = "50% " + f"{brackets[0]}{'מס'[::-1]}{brackets[1]} " + "המחיר"[::-1]
    assert in_reading_order(drawn) == "המחיר (מס) 50%"


def test_a_pdf_is_read_from_the_top_and_column_by_column():
    left = text(50, 600, "Left one") + text(50, 500, "Left two")
    right = text(300, 600, "Right one") + text(300, 500, "Right two")
    font = f"/FirstChar 0 /Widths [{'500 ' * 128}]"
    found = convert("a.pdf", pdf(left + right + text(50, 700, "The top"), font=font)).markdown
    assert found.split("\n\n") == ["The top", "Left one", "Left two", "Right one", "Right two"]


def test_a_footer_that_is_printed_over_the_text_stays_behind_it():
    drawn = text(50, 100, "First") + text(50, 50, "Last") + text(50, 97, "Footer")
    font = f"/FirstChar 0 /Widths [{'500 ' * 128}]"
    assert convert("a.pdf", pdf(drawn, font=font)).markdown.split() == ["First", "Last", "Footer"]


def test_a_workbook_says_that_its_links_are_left_out():
    from openpyxl import load_workbook

    plain, linked = xlsx([["Shop"], ["Here"]]), io.BytesIO()
    book = load_workbook(io.BytesIO(plain))
    book.worksheets[0]["A2"].hyperlink = "https://example.com/"
    book.save(linked)
    assert convert("a.xlsx", plain).notes == ()
    assert "links" in convert("a.xlsx", linked.getvalue()).notes[0]


LONG = "long words " * 8


@pytest.mark.parametrize(
    "lines",
    [
        [(50, 700, LONG + "one"), (50, 686, "two"), (50, 672, LONG + "three"), (50, 658, "four")],
        [(50, 700, "one"), (50, 686, LONG + "two"), (50, 672, "three"), (50, 658, LONG + "four")],
        [(50, 600, "one"), (50, 500, "two"), (300, 600, "three"), (300, 500, "four")],
    ],
)
def test_a_page_number_that_is_written_first_does_not_shuffle_the_text(lines):
    drawn = text(305, 30, "7") + "".join(text(*line) for line in lines)
    font = f"/FirstChar 0 /Widths [{'500 ' * 128}]"
    words = convert("a.pdf", pdf(drawn, font=font)).markdown.replace(LONG, "").split()
    assert " ".join(words) in ("7 one two three four", "one two three four 7")

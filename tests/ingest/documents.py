"""Builds small documents of each format, with the libraries that read them or by hand."""

import io
import zipfile
from datetime import date

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_EXCEL = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def pdf(*pages, trailer="", font="/BaseFont /Helvetica"):
    """A PDF. Each page is a content stream, such as `text` and `rules` give."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        f"<< /Type /Font /Subtype /Type1 {font} >>",
    ]
    for page in pages:
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents {len(objects) + 2} 0 R"
            " /Resources << /Font << /F 3 0 R >> >> >>",
            f"<< /Length {len(page)} >>\nstream\n{page}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R {trailer} >>\n%%EOF\n".encode()


def text(x, y, words, size=10):
    """Words as TeX writes them: with gaps, and no space characters."""
    return f"BT /F {size} Tf {x} {y} Td [{' -250 '.join(f'({w})' for w in words.split())}] TJ ET\n"


def rules(xs, ys):
    across = (f"{xs[0]} {y} m {xs[-1]} {y} l S\n" for y in ys)
    down = (f"{x} {ys[0]} m {x} {ys[-1]} l S\n" for x in xs)
    return "".join([*across, *down])


PICTURE = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"
_KEYS = f"/O <{'1' * 64}> /U <{'2' * 64}>"
PASSWORD = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 {_KEYS} >>"


def paragraph(*runs, style="Normal"):
    words = "".join(f"<w:r><w:t>{run}</w:t></w:r>" for run in runs)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{words}</w:p>'


def docx(*blocks, comment=None):
    """A Word document from paragraphs, and from lists of rows for tables."""

    def row(cells):
        return "<w:tr>" + "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in cells) + "</w:tr>"

    body = "".join(
        block if isinstance(block, str) else f"<w:tbl>{''.join(map(row, block))}</w:tbl>"
        for block in blocks
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        document = f'<w:document xmlns:w="{_WORD}"><w:body>{body}</w:body></w:document>'
        archive.writestr("word/document.xml", document)
        if comment:
            note = f'<w:comment w:id="1">{comment}</w:comment>'
            archive.writestr(
                "word/comments.xml", f'<w:comments xmlns:w="{_WORD}">{note}</w:comments>'
            )
    return file.getvalue()


def xlsx(rows, formats=None):
    from openpyxl import Workbook

    book = Workbook()
    book.active.title = "Fees"
    for row in rows:
        book.active.append(row)
    for cell, number_format in (formats or {}).items():
        book.active[cell].number_format = number_format
    return _saved(book)


def xlsx_of_runs(*cells):
    """One row of formatted text, in the table of shared strings where Excel keeps it."""
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listing = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    strings = "".join(f"<si>{cell}</si>" for cell in cells)
    plain, file = zipfile.ZipFile(io.BytesIO(xlsx([list(range(len(cells)))]))), io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/sharedStrings.xml", f'<sst xmlns="{_EXCEL}">{strings}</sst>')
        for name in plain.namelist():
            part = plain.read(name).replace(b't="n"', b't="s"')
            archive.writestr(name, part.replace(b"</Types>", listing.encode()))
    return file.getvalue()


def pptx(title, rows, notes):
    from pptx import Presentation

    deck = Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = title
    table = slide.shapes.add_table(len(rows), len(rows[0]), 0, 0, 9000, 9000).table
    for down, row in enumerate(rows):
        for across, value in enumerate(row):
            table.cell(down, across).text = value
    slide.notes_slide.notes_text_frame.text = notes
    return _saved(deck)


def pptx_with_charts(line="lineChart"):
    """One slide with a list of three levels, a link, a chart over time and a scatter chart."""
    from pptx import Presentation
    from pptx.chart.data import CategoryChartData, XyChartData
    from pptx.enum.chart import XL_CHART_TYPE

    deck = Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    frame = slide.placeholders[1].text_frame
    frame.text = "Moor\nTie up\nPay"
    frame.paragraphs[1].level = 2
    frame.paragraphs[2].runs[0].hyperlink.address = "https://example.org/pay"
    shares, points = CategoryChartData(number_format="0%"), XyChartData(number_format="#,##0 USD")
    shares.categories = [date(2025, 1, 1), date(2025, 2, 1)]
    shares.add_series("Full", (None, 0.3))
    points.add_series("Depth").add_data_point(10, 2)
    for kind, data in ((XL_CHART_TYPE.LINE, shares), (XL_CHART_TYPE.XY_SCATTER, points)):
        slide.shapes.add_chart(kind, 0, 9_000_000, 9000, 9000, data)
    for plot in slide.shapes[2].chart._chartSpace.iter("{*}lineChart"):
        plot.tag = plot.tag.replace("lineChart", line)
    return _saved(deck)


def _saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()

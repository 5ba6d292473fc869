"""Web pages, and the HTML that a Word document is first turned into."""

import re
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from moorline.ingest.formats.common import Converted, Refused, as_prose, table
from moorline.ingest.formats.html_marks import mark_up
from moorline.ingest.formats.marks import equation_notes
from moorline.text.decoding import decode_exactly, readable
from moorline.text.strings import code_block, one_line

_FURNITURE = (
    "title, script, style, template, noscript, svg, iframe, nav, button, [role=navigation], "
    ".mw-portlet, .mw-editsection"
)
"""The classes are MediaWiki's, which puts its menus and its links to edit inside the content."""
_BLOCKS = (
    "address, aside, center, details, dialog, fieldset, figure, footer, form, header, hgroup, "
    "legend, main, menu, option, search, summary"
)
"""The library takes these for parts of a line, and would run their words together."""
_GAPS = "br, hr, p, li, div, dt, dd, pre, blockquote, section, article, figcaption, h4, h5, h6"
_LONGEST_SPAN = 1000


def convert(data: bytes) -> Converted:
    """A page's main content, without its menus and scripts."""
    saved = decode_exactly(data)
    unshown = readable(saved.text)
    # The parser follows a page's own `charset`, but cannot find it in UTF-16 that has no mark.
    is_wide = saved.encoding.startswith(("utf_16", "utf_32"))
    if "<\0" in unshown:  # Wide letters that were read as single bytes. A stray zero is harmless.
        raise Refused("it is not text, or its encoding cannot be told. Save it as UTF-8.")
    soup = BeautifulSoup(unshown if is_wide else data, "lxml")
    named = soup.select_one("title:not(svg title)")
    title = one_line(named.get_text()) if named else ""
    markdown = as_markdown(soup)
    return Converted(markdown, title, unshown, equation_notes(markdown))


def as_markdown(soup: BeautifulSoup) -> str:
    """Parsed HTML as Markdown. A picture leaves its description, and a local link its words."""
    for tag in soup.select(":is(h1, h2, h3, h4, h5, h6) button"):  # It unfolds its section.
        tag.unwrap()
    for tag in soup.select(_FURNITURE):
        tag.extract()
    for tag in soup.select("img"):
        tag.replace_with(str(tag.get("alt") or ""))
    for tag in soup.select("a"):
        address = str(tag.get("href") or "").strip()
        if re.match(r"(?i)https?://|mailto:", address):
            tag["href"] = re.sub(r"[\s()<>]", lambda mark: quote(mark[0]), address)
        else:
            tag.unwrap()
    _without_layout_tables(soup)
    for tag in soup.select("ol[type=a i]"):
        _with_letters(tag)
    mark_up(soup)
    mains = soup.select("main, [role=main]")
    for tag in soup.select(_BLOCKS):
        tag.name = "div"
    converter = _Converter(heading_style="ATX", bullets="-")
    markdown = converter.convert_soup(mains[0] if len(mains) == 1 else soup)
    return re.sub(r"\n{3,}", "\n\n", markdown).strip()


def _without_layout_tables(soup: BeautifulSoup) -> None:
    """A table around headings, or around other tables and with no header, only lays a page out.
    A table inside one that holds data becomes the text of its cell."""
    for tag in soup.select("table:has(table, h1, h2, h3), table table"):
        own = [part for part in tag.select("tr, td, th") if part.find_parent("table") is tag]
        has_header = any(part.name == "th" for part in own)
        is_layout = tag.select_one("h1, h2, h3") or (tag.table and not has_header)
        for part in (tag, *own) if is_layout or tag.find_parent("table") else ():
            part.name = "div"


def _with_letters(items: Tag) -> None:
    """Markdown counts only in numbers, and the text may say "see (b)"."""
    letters = ascii_uppercase if items["type"] == "A" else ascii_lowercase
    number = _given(items, "start", 1)
    for item in items.find_all("li", recursive=False):
        number = _given(item, "value", number)
        item.insert(0, f"({letters[number - 1 : number] or number}) ")
        number += 1
    items.name = "ul"


def _given(tag: Tag, attribute: str, otherwise: int) -> int:
    written = str(tag.get(attribute) or "")
    return int(written) if written.isdecimal() else otherwise


class _Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: Any) -> str:
        return as_prose(text)

    def convert_pre(self, el: Tag, text: str, parent_tags: Any) -> str:
        """The library's fence is always three backticks, which the code itself may hold."""
        code = text.lstrip("\n").rstrip()
        return f"\n\n{code_block(code)}\n\n" if code else ""

    def convert_table(self, el: Tag, text: str, parent_tags: Any) -> str:
        """The library's own table shifts the cells beside a merged one, and splits at a `|`."""
        caption = as_prose(one_line(el.caption.get_text())) if el.caption else ""
        return f"\n\n{caption}\n\n{table(_rows(el))}\n\n"


def _rows(element: Tag) -> Iterator[list[str]]:
    """A table's rows. A cell that spans several rows is repeated in each."""
    above: dict[int, tuple[str, int]] = {}
    for row in element.select("tr"):
        cells = {at: text for at, (text, _) in above.items()}
        above = {at: (text, left - 1) for at, (text, left) in above.items() if left > 1}
        at = 0
        for cell in row.select("td, th"):
            for gap in cell.select(_GAPS):
                gap.insert_before(" ")
                gap.insert_after(" ")
            for text in [cell.get_text(), *[""] * (_span(cell, "colspan") - 1)]:
                while at in cells:
                    at += 1
                cells[at] = text
                if (height := _span(cell, "rowspan")) > 1:
                    above[at] = text, height - 1
        yield [cells.get(at, "") for at in range(max(cells, default=-1) + 1)]


def _span(cell: Tag, name: str) -> int:
    written = str(cell.get(name) or "").strip()
    return min(int(written), _LONGEST_SPAN) if written.isdecimal() else 1

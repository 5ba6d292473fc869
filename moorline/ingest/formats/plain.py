"""Text, Markdown and CSV, which need no extra."""

import csv
import re

from moorline.core.errors import FormatError
from moorline.ingest.formats.common import Converted, Refused, as_prose, table
from moorline.ingest.formats.separators import rows, separator_of
from moorline.kinds.wiki.concept import parse_concept
from moorline.text.decoding import MAX_FILE_BYTES, decode, encoding_of
from moorline.text.frontmatter import opens_with_rule
from moorline.text.links import is_local, rewrite_links
from moorline.text.markdown import code_blocks


def convert_text(data: bytes) -> Converted:
    """Plain text."""
    text, notes = decoded(data)
    written, markdown = text.replace("\v", "\n").split("\n"), as_prose(text)
    lines = markdown.split("\n")
    for block in code_blocks(markdown):  # Indented lines are code, which would show a backslash.
        lines[block.start : block.end] = written[block.start : block.end]
    return Converted("\n".join(lines), unshown=text, notes=notes)


def convert_markdown(data: bytes) -> Converted:
    """Markdown. A link to a file beside it would lead nowhere, so only its words are kept."""
    text, notes = decoded(data)
    try:
        page = parse_concept(text)
    except FormatError:
        if not opens_with_rule(text):
            raise
        below = text.lstrip().partition("\n")[2].lstrip("\n")  # The rule separates nothing.
        return Converted(without_local_links(below), unshown=text, notes=notes)
    meta = {
        "description": page.meta.text("description"),
        "tags": list(page.meta.words("tags")),
        "entity_refs": list(page.meta.texts("entity_refs")),
    }
    return Converted(without_local_links(page.body), page.meta.text("title"), text, notes, meta)


def without_local_links(markdown: str) -> str:
    """Markdown in which a link to a neighbouring file leaves only its words."""
    return rewrite_links(
        markdown, lambda link: "" if link.style != "wiki" and is_local(link.target) else None
    )


def convert_csv(data: bytes) -> Converted:
    """One table. Its values may be separated by commas, semicolons, tabs or bars."""
    text, notes = decoded(data)
    csv.field_size_limit(MAX_FILE_BYTES)
    if declared := re.match(r"(?i)sep=(.)\n", text):  # Excel's way to name the separator.
        separator, text = declared[1], text[declared.end() :]
    else:
        separator, doubts = separator_of(text)
        notes += doubts
    return Converted(table(rows(text, separator)), unshown=text, notes=notes)


def decoded(data: bytes) -> tuple[str, tuple[str, ...]]:
    """A file's text, with a note if its encoding is a guess."""
    text = decode(data)
    if "\0" in text:
        raise Refused("it is not a text file. Give it the extension of its format.")
    if (encoding := encoding_of(data)) is None:
        raise Refused("it is neither Unicode nor Windows-1252. Save it as UTF-8.")
    guess = (
        "It is not Unicode, and was read as Windows-1252. If letters are wrong, save it as UTF-8."
    )
    return text, () if encoding.startswith("utf") else (guess,)

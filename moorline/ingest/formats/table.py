"""The formats that can be taken in, by file extension."""

import os
from importlib import import_module

from moorline.core.errors import FormatError
from moorline.core.installation import install_command
from moorline.ingest.formats.common import Converted, Refused
from moorline.ingest.formats.marks import STRIKE

_CONVERTERS = {
    ".pdf": "pdf.convert",
    ".docx": "office.convert_document",
    ".pptx": "office.convert_slides",
    ".xlsx": "office.convert_workbook",
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html.convert"),
    **dict.fromkeys((".rst", ".rest"), "rst.convert"),
    ".ipynb": "notebook.convert",
    **dict.fromkeys((".csv", ".tsv"), "plain.convert_csv"),
    **dict.fromkeys((".md", ".markdown"), "plain.convert_markdown"),
    **dict.fromkeys((".txt", ".text", ""), "plain.convert_text"),
}


def convert(name: str, data: bytes) -> Converted:
    """A document as Markdown. Every way in which that can fail is a `Refused`."""
    extension = os.path.splitext(name)[1].lower()
    if extension not in _CONVERTERS:
        raise Refused(
            f"Moorline does not read {extension} files. "
            "Save it as PDF, DOCX, PPTX, XLSX, HTML, CSV, Markdown, reStructuredText or text."
        )
    module, _, function = _CONVERTERS[extension].partition(".")
    try:
        converter = getattr(import_module(f"moorline.ingest.formats.{module}"), function)
        converted: Converted = converter(data)
    except ImportError:
        raise Refused(
            f"a {extension} file needs the `ingest` extra. Run: {install_command('ingest')}"
        ) from None
    except FormatError as error:
        raise Refused(f"line {error.line}: {error.message}. {error.fix}") from None
    except Refused:
        raise
    except Exception as error:  # A damaged file can make a parser fail in any way at all.
        raise Refused(
            f"it is damaged, or is not a {extension} file ({type(error).__name__}). "
            "Open it, and save or export it again."
        ) from error
    if not converted.markdown.strip():
        raise Refused("it holds no text.")
    markdown = converted.markdown.replace(STRIKE * 2, "").replace(STRIKE, "~~")
    return converted._replace(markdown=markdown, title=converted.title.replace(STRIKE, "~~"))

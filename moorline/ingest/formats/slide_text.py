"""The text of a slide, with the marks and the equations that python-pptx leaves out."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from moorline.ingest.formats.common import as_prose
from moorline.ingest.formats.marks import EQUATION, styled
from moorline.text.strings import one_line


def reveal_equations(slide: Any) -> None:
    """A box with an equation is stored as a choice of two shapes, and the library reads neither."""
    for choices in list(slide.element.iter("{*}AlternateContent")):
        shape = choices.find("{*}Choice/{*}sp")
        if shape is not None and shape.find(".//{*}oMath") is not None:
            choices.getparent().replace(choices, shape)


def text_in(frame: Any) -> str:
    """The paragraphs of a text frame, which may be None."""
    paragraphs = () if frame is None else frame.paragraphs
    return "\n".join(filter(None, (_paragraph(each._p) for each in paragraphs)))


def outline_in(frame: Any) -> str:
    """A text frame as Markdown, with its links' addresses. If it has levels, it is a list."""
    filled = [(each, text) for each in frame.paragraphs if (text := _paragraph(each._p))]
    is_list, depth, parts = any(each.level for each, _ in filled), -1, []
    for each, text in filled:
        addresses = dict.fromkeys(run.hyperlink.address or "" for run in each.runs)
        unseen = (a for a in addresses if re.fullmatch(r"https?://[^\s<>]+", a) and a not in text)
        words = " ".join([as_prose(text), *(f"(<{address}>)" for address in unseen)])
        depth = min(each.level, depth + 1)  # Markdown cannot skip a level.
        parts.append("  " * depth + "- " + one_line(words) if is_list else words)
    return ("\n" if is_list else "\n\n").join(parts)


def _paragraph(element: Any) -> str:
    runs = groupby(_runs(element), key=lambda run: run[1:])
    return "".join(styled("".join(run[0] for run in same), *style) for style, same in runs).strip()


def _runs(paragraph: Any) -> Iterator[tuple[str, int, bool]]:
    for child in paragraph:
        if child.find(".//{*}oMath") is not None:
            yield EQUATION, 0, False
        elif child.tag.endswith("}br"):
            yield "\n", 0, False
        elif text := child.findtext("{*}t"):
            style: Any = next((each.attrib for each in child.iterfind("{*}rPr")), {})
            shift = round(float(style.get("baseline", "0").rstrip("%")))
            yield text, shift, style.get("strike", "noStrike") != "noStrike"

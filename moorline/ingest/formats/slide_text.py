"""The text of a slide, with the marks and the equations that python-pptx leaves out."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from moorline.ingest.formats.marks import EQUATION, styled


def reveal_equations(slide: Any) -> None:
    """A box with an equation is stored as a choice of two shapes, and the library reads neither."""
    for choices in list(slide.element.iter("{*}AlternateContent")):
        shape = choices.find("{*}Choice/{*}sp")
        if shape is not None and shape.find(".//{*}oMath") is not None:
            choices.getparent().replace(choices, shape)


def text_in(frame: Any, between: str = "\n") -> str:
    """The paragraphs of a text frame, which may be None."""
    paragraphs = () if frame is None else frame.paragraphs
    return between.join(filter(None, (_paragraph(each._p) for each in paragraphs)))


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

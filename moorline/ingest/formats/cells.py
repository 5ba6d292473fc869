"""The cells of a workbook, as a person sees them."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from moorline.ingest.formats.marks import styled

_LABEL = r'"([^"]*)"|\\(.)'
"""Text in a number's format, as in `0" kg"`."""
_PLAIN = (
    rf"(?P<before>(?:{_LABEL})*)(?P<whole>[#,0]*[#0]|General)(?:\.(?P<decimals>0*)#*)?"
    rf"(?P<after>(?:{_LABEL}| )*)"
)
"""A comma at the end of the digits would divide by a thousand, so the label would be wrong."""
_MERGED = rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"'


def rows_of(results: Any, formulas: Any) -> Iterator[list[str]]:
    """The rows of one sheet, which is given twice. A cell that spans rows is repeated in each."""
    spans, above = _merged(results), dict[int, tuple[str, int]]()
    for sheet in (results, formulas):
        sheet.reset_dimensions()  # Some programs record a wrong size.
    for number, pair in enumerate(zip(results, formulas, strict=True), 1):
        cells = dict(enumerate(map(_marked, *pair), 1))
        above = {at: held for at, held in above.items() if number <= held[1]}
        if any(cells.values()):
            cells |= {at: text for at, (text, _) in above.items()}
        above |= {at: (cells.get(at, ""), last) for at, last in spans.get(number, ())}
        yield [cells.get(at, "") for at in range(1, max(cells, default=0) + 1)]


def _merged(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """The column and the last row of each merged cell, by its first row.

    The library reads these only if it holds the whole sheet in memory.
    """
    from openpyxl.utils import range_boundaries

    spans: dict[int, list[tuple[int, int]]] = {}
    with sheet._get_source() as source:
        for area in re.findall(_MERGED, source.read()):
            column, first, _, last = range_boundaries(area.decode())
            spans.setdefault(first, []).append((column, last))
    return spans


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
    if isinstance(value, timedelta):  # A sum of hours is not shown in days.
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        sign = "-" * (value < timedelta())
        return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _in_format(value, result.number_format)
    return "" if value is None else str(value)


def _in_format(value: float, number_format: str) -> str:
    """A number with its unit and its zeros. It is never rounded."""
    if "%" in number_format:
        # In quotes or after a backslash, the sign is only a label and scales nothing.
        return _number(value * 100 if "%" in re.sub(_LABEL, "", number_format) else value) + "%"
    # `[$€-407]` gives a sign and a country, and `[$-409]` only the country.
    if currency := re.search(r"\[\$([^-\]]+)|(?<!\[)([$€£¥₹₩₽])", number_format):
        return f"{currency[1] or currency[2]} {_number(value)}"
    plain = re.fullmatch(_PLAIN, number_format.partition(";")[0])
    if plain is None:
        return _number(value)
    whole, _, decimals = _number(value).partition(".")
    decimals = decimals if "e" in whole else decimals.ljust(len(plain["decimals"] or ""), "0")
    before, after = (re.sub(_LABEL, r"\1\2", plain[side]) for side in ("before", "after"))
    whole = whole.zfill(len(plain["whole"]) * (set(plain["whole"]) == {"0"}))
    return f"{before}{whole}{'.' * bool(decimals)}{decimals}{after}".strip()


def _number(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.15g}"

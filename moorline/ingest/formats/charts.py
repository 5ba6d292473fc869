"""The numbers behind a slide's chart, as a table."""

import re
from collections.abc import Iterator
from typing import Any

from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel

from moorline.ingest.formats.common import table

_LAST_DAY = 2_958_466
"""Excel counts days up to the end of the year 9999."""


def chart_tables(chart: Any) -> Iterator[str]:
    """A table for each plot. The library cannot read 3D, stock or surface plots, so XML is read."""
    for plot in chart._chartSpace.iterfind(".//{*}plotArea/*"):
        if series := plot.findall("{*}ser"):
            yield _plot_table(sorted(series, key=_order))


def _order(series: Any) -> int:
    return next((int(each.get("val", 0)) for each in series.iterfind("{*}order")), 0)


def _plot_table(series: list[Any]) -> str:
    """A row for each series or, where points have two coordinates, for each point."""
    all_series = [(each.findtext("{*}tx//{*}v") or "", each) for each in series]
    if any(element.find("{*}xVal") is not None for _, element in all_series):
        axes = ((name, _points(each, "xVal"), _points(each, "yVal")) for name, each in all_series)
        rows = [[name, xs.get(at, ""), y] for name, xs, ys in axes for at, y in ys.items()]
        return table([["Series", "x", "y"], *rows])
    first = _points(series[0], "cat")
    labels = [first.get(at, "") for at in range(max(first, default=-1) + 1)]
    values = [(name, _points(element, "val")) for name, element in all_series]
    width = max([len(labels), *(at + 1 for _, points in values for at in points)])
    rows = [[name, *(points.get(at, "") for at in range(width))] for name, points in values]
    return table([["Series", *(labels or map(str, range(1, width + 1)))], *rows])


def _points(series: Any, axis: str) -> dict[int, str]:
    """The values on one axis by their places, as its format shows them."""
    holder = series.find("{*}" + axis)
    if holder is None:
        return {}
    is_numeric = holder.find(".//{*}formatCode") is not None or axis.endswith(("val", "yVal"))
    code = holder.findtext(".//{*}formatCode") or ""
    # Where categories are nested, the first level has the innermost ones.
    points = next(holder.iter("{*}lvl"), holder).iter("{*}pt")
    written = {int(point.get("idx")): point.findtext("{*}v") for point in points}
    return {at: _shown(text, code) if is_numeric else text for at, text in written.items()}


def _shown(text: str, code: str) -> str:
    try:
        value = float(text)
    except ValueError:
        return text  # Such as #N/A.
    # The library also takes `#,##0 USD` and the duration `[h]:mm` for dates.
    is_amount = re.search(r"[#0]|\[[hms]+\]", re.sub(r"\[\$[^\]]*\]", "", code))
    if is_date_format(code) and not is_amount and 0 <= value < _LAST_DAY:
        return str(from_excel(value)).removesuffix(" 00:00:00")
    return f"{value * 100:.15g}%" if code.endswith("0%") else f"{value:.15g}"

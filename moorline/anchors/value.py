"""Whether anchored code holds an aspect's literal `value`."""

from __future__ import annotations

import re
from collections.abc import Iterable

from moorline.anchors.sources import Source

_NUMBER = (
    r"(?<![\w.])(-?)(0[xX][0-9a-fA-F_]+|0[bBoO][0-7_]+|(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)"
)


def code_at(source: Source, spans: Iterable[tuple[int, int]]) -> list[str]:
    """Some stretches of a file, without their comments."""
    return [line for start, end in spans for line in source.code_lines[start - 1 : end]]


def holds(lines: Iterable[str], value: str) -> bool:
    """A number counts in any spelling. `30 days` is held by `30`."""
    code = "\n".join(lines)
    quantity = re.fullmatch(r"([-+]?[\d.][\d._,]*(?:[eE][-+]?\d+)?|0[xX]\w+) ?[^\d.]{0,20}", value)
    wanted = _numbers(quantity[1].replace(",", "")) if quantity else []
    if len(wanted) == 1:
        return wanted[0] in _numbers(code)
    flags = re.IGNORECASE if value.lower() in ("true", "false") else re.NOFLAG
    return re.search(rf"(?<![\w-]){re.escape(value)}(?![\w-]|\.\d)", code, flags) is not None


def _numbers(text: str) -> list[float]:
    found: list[float] = []
    for sign, digits in re.findall(_NUMBER, text):
        plain = sign + digits.replace("_", "")
        try:
            found.append(int(plain, 0) if digits[1:2].lower() in ("x", "b", "o") else float(plain))
        except ValueError:
            continue
    return found

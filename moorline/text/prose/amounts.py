"""Numbers as code and prose write them: `30 * time.Second`, `"30s"`, `30_000` or "30 seconds"."""

import re
from fractions import Fraction
from math import prod
from typing import NamedTuple

_SECONDS = {
    "ms|msecs?|millis(?:econds?)?": Fraction(1, 1000),
    "s|secs?|seconds?": Fraction(1),
    "m|mins?|minutes?": Fraction(60),
    "h|hrs?|hours?": Fraction(3600),
    "d|days?": Fraction(86400),
    "w|weeks?": Fraction(604800),
}
_BYTES = ("bytes?", "ki?b|kilobytes?", "mi?b|megabytes?", "gi?b|gigabytes?")
"""By their power. People write "MB" for a thousand squared and for 1024 squared alike."""
_UNIT = "(?i:" + "|".join([*_SECONDS, *_BYTES]) + ")"
_DIGITS = (
    r"0x[0-9a-fA-F]{1,16}|0o[0-7]{1,16}"
    r"|\d{1,20}(?:(?:_|,(?=\d{3}\b))\d{1,20}){0,6}(?:\.\d{1,20})?(?:e\d\d?)?"
)
_TYPE = r"_?[iuf](?:\d+|size)|[Lfn]"
_FACTOR = rf"(?P<digits>{_DIGITS})\.?(?:{_TYPE}|[ .]?(?P<unit>{_UNIT}))?"
_DURATION = rf"(?:\w+[.:]+)*(?:timedelta\((\w+) ?=|(?:from_|of)({_UNIT})\() ?([^(),=]+)\)"
IN_PROSE = (
    rf"(?<![\w.,/-])-?(?:(?:\d+[hms]){{2,3}}|time\.{_UNIT}\b|(?:{_DIGITS})"
    rf"(?: ?(?:\*\*?|<<) ?(?:{_DIGITS}|time\.{_UNIT}\b)){{0,4}}(?:`? ?{_UNIT}\b)?)(?![\d_]|[.,]\d)"
)


class Amount(NamedTuple):
    """A number, and what its unit makes of it."""

    written: Fraction
    scaled: frozenset[Fraction] = frozenset()
    """In seconds and in milliseconds, or in bytes. It is empty if there is no unit."""
    unit: str = ""
    """"s" for any unit of time, and "B" for any of size."""

    def may_equal(self, other: "Amount") -> bool:
        """Whether two can be the same. A bare 30,000 may be "30 seconds", and so may a bare 30."""
        if self.unit == other.unit == "s":
            return min(self.scaled) == min(other.scaled)
        if self.unit and other.unit:
            return self.unit == other.unit and not self.scaled.isdisjoint(other.scaled)
        return not (self.scaled | {self.written}).isdisjoint(other.scaled | {other.written})


def amount_of(text: str) -> Amount | None:
    """What a text comes to, if it is a product of numbers with at most one unit."""
    text = text.replace("`", "").strip("() ")
    if call := re.fullmatch(_DURATION, text + ")"):
        text = f"{call[3]} * {call[1] or call[2]}"
    if re.fullmatch(r"(?:\d{1,9}[hms]){2,3}", text):  # Go prints five minutes as `5m0s`.
        parts = re.findall(r"(\d+)(\w)", text)
        text = f"{sum(int(number) * _in_seconds(unit) for number, unit in parts)}s"
    numbers, units = [Fraction(-1 if text[:1] == "-" else 1)], list[str]()
    for factor in re.split(r"(?<!\*)\*(?!\*)", text.removeprefix("-")):
        factor = factor.strip("() ")
        if power := re.fullmatch(r"(\d{1,9}) ?(\*\*|<<) ?(\d\d?)", factor):
            base, exponent = int(power[1]), int(power[3])
            numbers.append(Fraction(base << exponent if power[2] == "<<" else base**exponent))
        elif found := re.fullmatch(_FACTOR, factor):
            digits = re.sub("[_,]", "", found["digits"])
            numbers.append(Fraction(int(digits, 0) if digits[1:2] in ("x", "o") else digits))
            units += filter(None, [found["unit"]])
        elif named := re.fullmatch(rf"(?:\w+\.)?(?=\w\w)({_UNIT})", factor):
            units.append(named[1])
        else:
            return None
    return None if units[1:] else _with_unit(Fraction(prod(numbers)), "".join(units).lower())


def _in_seconds(unit: str) -> Fraction:
    return next((n for names, n in _SECONDS.items() if re.fullmatch(names, unit)), Fraction(0))


def _with_unit(number: Fraction, unit: str) -> Amount:
    if seconds := _in_seconds(unit):
        return Amount(number, frozenset({number * seconds, number * seconds * 1000}), "s")
    for power, names in enumerate(_BYTES):
        if re.fullmatch(names, unit):
            return Amount(number, frozenset(number * base**power for base in (1000, 1024)), "B")
    return Amount(number)

"""Splits a sentence into what it is about and the value that it gives."""

import re
from decimal import Decimal
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from moorline.lifecycle.unspaced import set_apart
from moorline.text.dates import iso_date
from moorline.text.words import keywords

_SPELT = {
    **dict(zip("two three four five six seven eight nine ten eleven twelve".split(), count(2))),
    **dict(zip("twenty thirty forty fifty sixty seventy eighty ninety".split(), count(20, 10))),
    "fourteen": 14,
    "fifteen": 15,
}
_SIZES = {
    "seconds": {
        "ms millisecond": "0.001",
        "s sec second": "1",
        "min minute": "60",
        "h hr hour": "3600",
        "day": "86400",
        "week": "604800",
    },
    "months": {"month": "1", "year": "12"},
    "bytes": {"byte": "1", "kb kib": "1024", "mb mib": "1048576", "gb gib": "1073741824"},
    "percent": {"% percent": "1"},
    "": {"k thousand": "1e3", "million": "1e6", "bn billion": "1e9"},
    "o'clock": {"am": "1", "pm": "1"},
}
_UNITS = {
    name: (base, Decimal(size))
    for base, sizes in _SIZES.items()
    for names, size in sizes.items()
    for name in names.split()
}
_NUMBER = re.compile(
    r"(?i)(?=[-\dtfseno])"  # Trying the first letter alone is quicker.
    rf"(?<![\w.#/-])(?P<number>-?\d+(?:[.,:/-]\d+)*+|(?:{'|'.join(_SPELT)}|one)\b)"
    rf"(?:[ -]?(?P<unit>{'|'.join(_UNITS)})s?(?!\w))?"
)
_NUMBER_WORDS = frozenset(word.encode() for word in (*_SPELT, "one"))
_ONLY_WORDS = bytes(c if chr(c).isalnum() else 32 for c in range(256)).lower()
_DAY_IN_WORDS = re.compile(
    r"\b(?:is|on|by) (?:(?P<weekday>(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)s?"
    r"|(?P<date>(?:\d{1,2} [A-Z][a-z]{2,8}|[A-Z][a-z]{2,8} \d{1,2}),? \d{4}))(?=[.;]?$)"
)
_CURRENCIES = frozenset("$€£¥₹₩₽")
_CODES = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
_BEFORE_VERSION = re.compile(
    r"(?:\b(?:[Vv]ersion|[Rr]elease)(?: (?:of|for) \S+)?(?::| is| must be)?(?: at least)?"
    r"| [A-Z][a-z][\w.]*|版本[号为是： ]*) $"
)
_FILLERS = {"each", "everi", "per"}  # As stems.
_NAME = re.compile(
    r"(?:\b(?:is|are|is in|are in|by)|:) (`[^` ]+`|[A-Z][\w+#.-]*(?: [A-Z][\w+#.-]*){0,3}?)[.;]?$"
)
_LETTER = re.compile(r" ([A-Z])\b")
_QUALIFIERS = re.compile(
    r"(?i)(?=[nmloubawh])(?:\b(?:not|no|never|most|least|more|less|over|under|before|after|was|were|had)\b"
    r"|n't)"
)


class Claim(NamedTuple):
    """The stems of a sentence's other words, and its value in a form that can be compared."""

    subject: frozenset[str]
    value: tuple[str, ...]
    details: tuple[str, ...] = ()
    """What tells equal amounts apart: a currency, or the digits of a version such as 3.10."""

    def agrees_with(self, other: "Claim") -> bool:
        """A detail that only one of them gives is no difference."""
        is_comparable = len(self.details) == len(other.details)
        return self.value == other.value and (self.details == other.details or not is_comparable)


def claim_in(sentence: str) -> Claim | None:
    """What a sentence claims, if it gives numbers or ends in a name, as in "… is PostgreSQL"."""
    values, details = [], []
    sentence, labels = (sentence, set()) if sentence.isascii() else set_apart(sentence)
    if ("day" in sentence or sentence.rstrip(".;")[-1:].isdigit()) and (
        day := _DAY_IN_WORDS.search(sentence)
    ):
        values.append(day["weekday"] or iso_date(day["date"]) or day["date"])
        sentence = sentence[: day.start()]
    rest = sentence = _with_plain_money(sentence)
    for found in reversed(list(_NUMBER.finditer(sentence))):
        if _is_label(sentence, found):
            labels.add(found["number"].lower())
        elif found["number"].lower() != "one" or found["unit"]:  # "One" is mostly a pronoun.
            values.append(_amount(found["number"].lower(), (found["unit"] or "").lower()))
            details += _details(sentence, found)
            rest = f"{rest[: found.start()]} {rest[found.end() :]}"
    if not values and (named := _NAME.search(sentence)):
        values, rest = [named[1].strip("`.").casefold()], sentence[: named.start(1)]
    if not values:
        return None
    # Words that a search passes over can still tell one fact from another, as in "plan B".
    labels.update(map(str.lower, _QUALIFIERS.findall(rest) + _LETTER.findall(rest)))
    subject = keywords(rest) - _FILLERS | labels
    return Claim(subject, tuple(sorted(values)), tuple(sorted(details))) if subject else None


def may_give_a_value(sentence: str) -> bool:
    """A quick test before `claim_in`. Most sentences have no number, and do not end in a name."""
    last = sentence.rpartition(" ")[2]
    if not (sentence.isascii() and last.islower()) or "`" in last:
        return True
    found = sentence.encode().translate(_ONLY_WORDS).split()
    return not (b"".join(found).isalpha() and _NUMBER_WORDS.isdisjoint(found))


def _with_plain_money(sentence: str) -> str:
    """A sentence with a sign for a currency's code, and with `$5 million` for `$5M`."""
    for code, sign in _CODES.items():
        sentence = re.sub(rf"\b{code}\b", sign, sentence) if code in sentence else sentence
    if _CURRENCIES.isdisjoint(sentence):
        return sentence
    return re.sub(rf"([{''.join(_CURRENCIES)}] ?[\d.,]+)[Mm]\b", r"\1 million", sentence)


def _is_label(sentence: str, found: re.Match[str]) -> bool:
    """Whether a number says which thing is meant, as in "Berth 4" or "in 2024", and is no value."""
    if found["unit"]:
        return False
    before, after = sentence[: found.start()], sentence[found.end() :]
    is_year = re.fullmatch(r"(?:19|20)\d\d", found["number"]) and re.search(r"\d", before + after)
    is_subject = re.match(r",? (?:is|are|has|have|was|were)\b|[^:]*: ", after)
    is_last = not re.search(r"\w", after) and not re.search(r"\d", before)
    return bool(is_year or is_subject or (re.search(r"\b[A-Z]\w* $", before) and not is_last))


def _details(sentence: str, found: re.Match[str]) -> list[str]:
    start, end = found.span()
    beside = sentence[max(start - 2, 0) : start].rstrip()[-1:], sentence[end : end + 2].lstrip()[:1]
    if not _CURRENCIES.isdisjoint(beside):
        return [beside[0] if beside[0] in _CURRENCIES else beside[1]]
    is_version = "." in found["number"] and not found["unit"]
    if is_version and _BEFORE_VERSION.search(sentence, max(start - 60, 0), start):
        return [re.sub(r"(?:\.0+)+$", "", found["number"])]
    return []


@lru_cache(maxsize=4096)
def _amount(number: str, unit: str) -> str:
    if number.isalpha():
        number = str(_SPELT.get(number, 1))
    if unit in ("am", "pm") and (time := re.fullmatch(r"(\d\d?)(?:[:.](\d\d))?", number)):
        return f"{int(time[1]) % 12 + 12 * (unit == 'pm')}:{time[2] or '00'}"
    if re.fullmatch(r"0\d:\d\d", number):
        return number[1:]
    if not re.fullmatch(r"-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?", number):
        return number + unit  # A date, a time, a range or a version.
    base, size = _UNITS.get(unit, ("", Decimal(1)))
    return f"{(Decimal(number.replace(',', '')) * size).normalize():f} {base}"

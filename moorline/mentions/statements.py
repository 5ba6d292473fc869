"""The ways in which a page states the value of a constant or a default."""

import re
from bisect import bisect_right
from itertools import accumulate, takewhile

from moorline.code.names.records import Symbol
from moorline.text.prose.records import Mention, Passage
from moorline.text.strings import indentation

NOTHING = ("none", "null", "nil")
WORD_VALUES = ("true", "false", *NOTHING)
_NEW_BLOCK = r"\s*(?:$|[-*+] |\d+[.)] |\||#|```|\.\. )"
_SAYS_DEFAULT = r"default(?:s|ing)?(?: value)?(?: (?:is|to|of|are|it is|it's|this is|set to))*"
_SWITCHED = {
    "true": r"(?i:\bis (?:turned )?(?:enabled|on) by default)",
    "false": r"(?i:\bis (?:turned )?(?:disabled|off) by default)",
}
_IN_THE_SENTENCE = r"(?:[^.;]|\.(?=\w))"


def may_state(page: str, value: str) -> bool:
    """A quick way to tell that a page has a value nowhere."""
    return bool(re.search(f"{spelled(value)}|{_SWITCHED.get(value.lower(), '(?!)')}", page))


def spelled(value: str) -> str:
    """A pattern for a value as prose may write it: 1000 also as `1,000`, `1000.0` or `1000ms`."""
    if value.isdigit():
        grouped = "[,_]?".join(f"{int(value):,}".split(","))
        if value.endswith("000"):  # It may be milliseconds.
            grouped = rf"(?:{grouped}|{value[:-3]}(?= ?s(?:ec(?:ond)?s?)?\b))"
        return rf"(?<![\w.,/-]){grouped}(?:\.0+)?(?![\d_]|[.,]\d)"
    flags = "(?i:" if value.lower() in WORD_VALUES else "(?:"
    return rf"(?<![\w.-]){flags}{re.escape(value)})(?![\w-]|\.\w)"


def stating_line(passage: Passage, mention: Mention, symbol: Symbol, old: str, new: str) -> int:
    """The line on which a passage gives the old value as this name's, or 0."""
    first, wrapped = _about(passage, mention)
    lines = [line.strip() + " " for line in wrapped.split("\n")]
    text = "".join(lines).rstrip()
    value, name = spelled(old), re.escape(mention.name)
    if re.search(rf"(?i)\b(?:if|when|unless) +`*(?:\w+\.)*{name} ?==? ?{value}", text):
        return 0  # It says what a value does, and not which one is set.
    if re.search(rf"\b(?:was|were|used to be)\W+{value}", text):
        return 0
    marks = r"[\s*_`'\":=|(\[]*"
    patterns = [
        rf"(?i:{_SAYS_DEFAULT}){marks}({value})",
        rf"(?i:default)[\w\s]{{0,20}}?`*{name}`*(?: (?:of|for|in) \S+)?"
        rf"(?: (?:is|of|to)|:){marks}({value})",
        rf"(?i:by default),? +(?:the )?`*{name}`*(?: \w+)? (?:is|are)(?: set to)?{marks}({value})",
        rf"({value})[\w `*'\"]{{0,14}}?(?i:\((?:the )?default\)|by default)",
    ]
    if mention.form != "example" and not re.search(spelled(new), text):
        is_row = text.lstrip().startswith("|") and re.search(r"(?im)^\|.*default", passage.text)
        if is_row:
            patterns.append(rf"\|[\s`'\"]*({value})[\w\s`'\"]{{0,10}} *\|")
        if mention.is_term and _is_among_defaults(passage, mention):
            patterns.append(rf"^\W*{name}`*[ :=-]+`*['\"]?({value})[`'\"]*$")
        if mention.owner and old[0].isdigit():
            patterns.append(rf"^\W*[\w.]*{name}`* is{marks}({value})")
        is_constant = symbol.kind == "variable" or (
            symbol.name.isupper() and symbol.kind == "member"
        )
        if is_constant and not _is_of_another_number(passage, text, name, value):
            patterns += (
                rf"{name}{_IN_THE_SENTENCE}{{0,60}}?({value})",
                rf"{name}{_IN_THE_SENTENCE}*?\bis set to{marks}({value})",
                rf"({value}){_IN_THE_SENTENCE}{{0,40}}?{name}",
            )
        if old.isdigit() and int(old) > 1 and len(re.findall(r"\b\d[\d.,_]*", text)) == 1:
            # Nothing else in the sentence could be the value.
            patterns.append(rf"({value})\W*(?:\w+ ){{0,2}}unless\b[^.;]{{0,30}}{name}")
            patterns.append(rf"(?i:^\W*by default)[^.]*?({value})[^.]*\b(?:it|this) with `*{name}")
        if switched := _SWITCHED.get(old.lower()):
            patterns.append(rf"{name}`*(?: (?:option|flag|setting))? ({switched})")
    if mention.kind == "argument" and (mention.is_term or re.match(r"\s*(?:def|class) ", text)):
        patterns.append(rf"\b{name}(?::[^=,]+)? ?= ?['\"]?({value})")
    for found in filter(None, (re.search(pattern, text) for pattern in patterns)):
        return first + bisect_right(
            [*accumulate(map(len, lines))], found.start(found.lastindex or 0)
        )
    return 0


def _is_of_another_number(passage: Passage, text: str, name: str, value: str) -> bool:
    """Whether a number near a constant is a share, a bound, an example or something else's."""
    if text.startswith("|"):
        return bool(
            re.search(r"(?im)^\|.*\|\W*(?:recommend|example|suggest).*\n\W*--", passage.text)
        )
    others = (
        rf"#{value}|{value} ?% of|\b(?:at least|takes|took)\W+{value}"
        rf"|\b(?:for example|e\.g\.|if|when)\b[^.]*{name}[^.,]*{value}"
        rf"|\bset \W*{name}\W* to|{name}[^.]*, and the [^.]*{value}"
    )
    return bool(re.search(others, text, re.IGNORECASE))


def _is_among_defaults(passage: Passage, mention: Mention) -> bool:
    """Whether a mention opens an item of a list that a line such as "Default:" introduces."""
    above = passage.text.split("\n")[: mention.line - passage.start]
    lead = next((line for line in reversed(above) if not re.match(_NEW_BLOCK, line)), "")
    return bool(re.search(r"(?i)\bdefaults?\b[\w *]*:\W*$", lead))


def _about(passage: Passage, mention: Mention) -> tuple[int, str]:
    """The text that speaks of a mention, and its first line: a section, an item or a sentence."""
    lines = [line.rstrip() for line in passage.text.split("\n")]
    at = start = end = mention.line - passage.start
    if mention.form == "example" and mention.kind == "flag" and mention.is_term:
        # A program's help goes on below the flag, further in.
        below = takewhile(lambda text: re.match(r"\s+[^\s-]", text), lines[at + 1 :])
        deeper = takewhile(lambda text: indentation(text) > indentation(lines[at]), below)
        return mention.line, "\n".join([*lines[at : at + 1], *deeper])
    if mention.form == "example" or not 0 <= at < len(lines):
        return mention.line, "".join(lines[at : at + 1])
    if mention.is_term and at == 0:
        others = (m.line for m in passage.mentions if m.is_term and m.line > mention.line)
        return passage.start, "\n".join(
            lines[: min(others, default=passage.end + 1) - passage.start]
        )
    while start and not re.match(_NEW_BLOCK, lines[start]) and lines[start - 1].strip():
        start -= 1
    while end + 1 < len(lines) and not re.match(_NEW_BLOCK, lines[end + 1]):
        end += 1
    if mention.is_term:  # A directive or an item goes on in the paragraphs that stand further in.
        terms = {m.line - passage.start for m in passage.mentions if m.is_term}
        for later in takewhile(lambda n: n not in terms, range(end + 1, len(lines))):
            if lines[later] and indentation(lines[later]) <= indentation(lines[start]):
                break
            end = later
    text = "\n".join(lines[start : end + 1]).rstrip()
    if not mention.is_term:
        # Its own sentence, and the next if that names nothing else.
        here = text.find(mention.name, len("\n".join(lines[start:at])))
        stops = [
            0,
            *(stop.end() for stop in re.finditer(r"(?:\.|;(?! \w+ (?:it|this) with))(?=\s)", text)),
            len(text),
            len(text),
        ]
        after = next((n for n, stop in enumerate(stops) if stop > here), 1)
        goes_on = re.match(
            r"\s*(?:It|Its|This|The default|Default|By default)\b", text[stops[after] :]
        )
        start += text.count("\n", 0, stops[after - 1])
        text = text[stops[after - 1] : stops[after + bool(goes_on)]]
    return passage.start + start, text

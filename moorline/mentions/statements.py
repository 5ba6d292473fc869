"""The ways in which a page states the value of a constant or a default."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain

from moorline.mentions.places import Place
from moorline.text.markdown import blank_code
from moorline.text.prose.values import Value

_SAYS_DEFAULT = (
    r"(?i:\b_*default(?:s|ing)?(?: value)?(?:,? (?:is|to|of|are|being|it is|it's|this is|set to))*)"
)
_MARKS = r"(?>```\w* |[\s*_'\":=|(\[`]|</?\w+>|#!\w+ )*?"
_SWITCHED = {"true": "enabled|on|yes", "false": "disabled|off|no"}
_IN_THE_SENTENCE = r"(?:[^.;]|\.(?=[\w\x00\x01]))"
_OLD = "(?P<value>\0+)"
"""The patterns are tried on a text in which each spelling of the old value is blotted out."""
_NAME = "\1+"
"""So is the name."""
_DEFAULTS = (
    # In "`other` defaults to 5", the value is another name's.
    rf"(?:{_NAME}\W*|(?!(?<=` )defaults)){_SAYS_DEFAULT}{_MARKS}{_OLD}",
    rf"\b(?i:the default) (?:\w+ ){{1,2}}is{_MARKS}{_OLD}",
    rf"(?i:default)[\w\s]{{0,20}}?`*{_NAME}`*(?: (?:of|for|in) \S+)?"
    rf"(?: (?:is|of|to)|:){_MARKS}{_OLD}",
    rf"(?i:by default),? +(?:the )?`*[\w.]*{_NAME}`*(?: \w+)? (?:is|are)(?: set to)?{_MARKS}{_OLD}",
    rf"{_OLD}[\w `*'\"]{{0,14}}?(?i:\((?:the )?default\)|by default)",
)
"""The wordings that leave no doubt, even if the new value stands nearby."""
_AFTER_ITS_KEY = rf"{_NAME}[`*\"'? ]*[:=-]{_MARKS}{_OLD}"
_OF_A_CONSTANT = (
    rf"{_NAME}{_IN_THE_SENTENCE}{{0,60}}?"
    rf"(?:\b(?:is|of|at|(?<!set )to|currently)|[-—:=(|,]){_MARKS}{_OLD}",
    rf"{_NAME}{_IN_THE_SENTENCE}{{0,400}}?\bis set to{_MARKS}{_OLD}",
    rf"{_OLD}{_IN_THE_SENTENCE}{{0,40}}?(?:\(|\b(?:from|by|see|in) )[\w.` ]{{0,40}}{_NAME}",
)
_NEAR_A_CONSTANT = (
    rf"{_NAME}{_IN_THE_SENTENCE}{{0,60}}?{_OLD}",
    rf"{_OLD}{_IN_THE_SENTENCE}{{0,40}}?{_NAME}",
)
_OF_ANOTHER_NUMBER = (
    r"(?i)#\0|\0-\w|\0 ?% of|\b(?:at least|takes|took)\W+\0"
    rf"|\b(?:for example|e\.g\.|if|when)\b[^.]*{_NAME}[^.,]*\0"
    rf"|\bset(?:ting)? \W*{_NAME}\W* (?:back )?to|{_NAME}[^.]*, and the [^.]*\0"
)
"""A value near a constant may be a share, a bound, an example or something else's."""
_OF_ADVICE = r"(?im)^\|.*\|\W*(?:recommend|example|suggest).*\n\W*--"
_CONDITION = rf"(?i:\b(?:if|when|unless)) +`*(?:\w+\.)*{_NAME} ?==? ?\0"
_NOT_DENIED = r"(?<!not)(?<!n't)(?<!longer)(?<!never)(?<!turned)(?<!was)(?<!be)"
_HAS_WORDS = r"#|//|\[default|\(default"
"""A line of an example tells of a default only in a comment or in a program's help."""
_ANNOUNCES_DEFAULTS = (
    r"(?i)(?<![a-z`])(?:defaults\b(?! to \w)|default(?: [\w-]+)? (?:settings|value|config|options)"
    r"|default(?: is)?[\W_]*$)[^.]*$"
)
_PROSE_OR_LABEL = r"(?![-*+#] |##|\.\. )\S|[-*+] \W*(?i:default)\W*$"
_OVERRIDES = r"(?i)\b(?:overrid|chang|keep|customi|replac|instead)"
_BY_DEFAULT = r"(?i:^\W*by default)"
_SIGNATURE = r"\s*(?:def|class|\W*Signature\W*) "
_TABLE_OF_TOML = r"\s*\[+[\w.-]+\]+"
_FORMERLY = r"\b(?:was|were|used to be)\W*\0"


def statement_of(
    place: Place, old: Value, new: Value, needs_no_words: bool
) -> tuple[int, str] | None:
    """The line on which a page gives the old value as a name's, and how it spells the value.

    `needs_no_words` is for a constant, or a key in a copy of the defaults: to give a value for one
    of those is to state it.
    """
    if re.fullmatch(_TABLE_OF_TOML, place.lines[place.at]):
        return None  # The keys below it are its own, even one that is called `default`.
    cell = place.cell() or place.marked_choice()
    first, wrapped = cell or place.about()
    lines = [line.strip() + " " for line in wrapped.split("\n")]
    text = "".join(lines).rstrip()
    newer = new.spans_in(text)
    # The new value may hold the old one, as "gas|wood" holds "gas".
    older = {(a, b) for a, b in old.spans_in(text) if not any(c <= a and b <= d for c, d in newer)}
    # Or the old value holds the new one, which is then not stated in its own right.
    newer = {(c, d) for c, d in newer if not any(a <= c and d <= b for a, b in older)}
    blotted = _blotted(place, text, older)
    if cell:
        patterns = [rf"^{_MARKS}{_OLD}", *(rf"^\W*{words}\W*$" for words in _switched(old))]
        found = None if newer else _first(patterns, blotted)
    elif newer and _first(_DEFAULTS, _blotted(place, text, newer)):
        found = None  # It gives the new value as the default.
    elif needs_no_words and place.role == "key" and place.is_in_an_example:
        found = re.search(_AFTER_ITS_KEY, blotted)
    else:
        found = _in_words(place, blotted, old, needs_no_words, bool(newer))
    if found is None:
        return None
    start, end = found.span("value")
    below = bisect_right([*accumulate(map(len, lines))], start)
    return place.passage.start + first + below, text[start:end].replace("`", "")


def _blotted(place: Place, text: str, spans: set[tuple[int, int]]) -> str:
    for start, end in spans:
        text = text[:start] + "\0" * (end - start) + text[end:]
    name = place.mention.name
    return re.sub(rf"(?<![\w-]){re.escape(name)}(?![\w-])", "\1" * len(name), text)


def _first(patterns: Iterable[str], text: str) -> re.Match[str] | None:
    return next(filter(None, (re.search(pattern, text) for pattern in patterns)), None)


def _in_words(
    place: Place, text: str, old: Value, is_constant: bool, has_new: bool
) -> re.Match[str] | None:
    if re.search(_FORMERLY, text) or (place.role == "sentence" and re.search(_CONDITION, text)):
        return None
    is_example = place.is_in_an_example
    is_call = is_example and place.role == "sentence" and not re.search(_HAS_WORDS, text)
    looser = () if is_example or has_new else _in_other_words(place, text, old, is_constant)
    return _first(chain(() if is_call else _DEFAULTS, _in_a_listing(place, text), looser), text)


def _switched(old: Value) -> Iterator[str]:
    """A pattern for the other words that a page has for true or false."""
    if words := _SWITCHED.get(old.shown.lower()):
        yield f"(?P<value>(?i:{words}))"


def _in_a_listing(place: Place, text: str) -> Iterator[str]:
    """A list of defaults, a signature and a term with brackets give a value with no other word."""
    is_alternative = re.match(r"\s*//", place.lines[place.at]) or "default:" in text.lower()
    may_be_listed = place.role in ("key", "entry") and "\0" in text and not is_alternative
    if may_be_listed and _is_among_defaults(place):
        yield _AFTER_ITS_KEY
    if place.role == "entry":
        yield rf"^\W*[\w.]*{_NAME}[`* ]+\([=`'\"]*{_OLD}[`'\"]*\)"
    if place.role == "key":
        yield rf"^{_NAME}\??: [\w |]+ = ['\"]?{_OLD}"
    is_signature = place.mention.is_term or re.match(_SIGNATURE, place.lines[place.at])
    if place.mention.kind == "argument" and is_signature:
        yield rf"{_NAME}(?::[^=,]+)? ?= ?['\"]?{_OLD}"


def _in_other_words(place: Place, text: str, old: Value, is_constant: bool) -> Iterator[str]:
    if place.mention.owner and old.amount:
        yield rf"^\W*[\w.]*{_NAME}`* is{_MARKS}{_OLD}"
    if place.role == "row":
        is_constant = is_constant and not re.search(_OF_ADVICE, place.passage.text)
    if is_constant and not re.search(_OF_ANOTHER_NUMBER, text):
        yield from (*_OF_A_CONSTANT, *(_NEAR_A_CONSTANT if old.is_telling else ()))
    if old.kind == "text":
        yield rf"{_BY_DEFAULT},? {_MARKS}{_OLD}\W* is used\b[^.]*{_NAME}"
    if old.amount and old.amount.written > 1 and not re.search(r"\b\d", text):
        # Nothing else in the sentence could be the value.
        yield rf"{_OLD}\W*(?:\w+ ){{0,2}}unless\b[^.;]{{0,30}}{_NAME}"
        yield rf"{_BY_DEFAULT}[^.]*?{_OLD}[^.]*\b(?:it|this) with `*{_NAME}"
    if old.is_telling:
        yield rf"{_BY_DEFAULT}[^.]*?{_OLD}[^.\d]*\.\s+(?:This|It|You can|To) [^`]*`+[\w.]*{_NAME}"
    subject = rf"{_NAME}`*(?: (?:option|flag|setting))? is" if place.role == "sentence" else ""
    yield from (
        rf"{subject}{_NOT_DENIED} (?:turned )?{words} by default" for words in _switched(old)
    )


def _is_among_defaults(place: Place) -> bool:
    """Whether a list or an example comes with words such as "The defaults are:"."""
    lines = blank_code(place.passage.text).split("\n")
    prose = {at: line for at, line in enumerate(lines) if re.match(_PROSE_OR_LABEL, line)}
    above = next((prose[at] for at in reversed(prose) if at < place.at), "")
    below = next((prose[at] for at in prose if at > place.at), "")
    leads = above.rstrip(".: "), place.passage.heading, below.partition(".")[0] * ("bove" in below)
    return any(re.search(_ANNOUNCES_DEFAULTS, t) and not re.search(_OVERRIDES, t) for t in leads)

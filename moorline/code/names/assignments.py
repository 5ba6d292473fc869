"""The places where code gives a name a value, in any language. They are found by text alone.

That is more than the definitions which a parser finds: a key of a literal, a fallback such as
`options.port ?? 3000`, and a default in a call, an attribute or a tag all count.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moorline.code.languages.table import row_of, with_ending
from moorline.code.names.expressions import EXPRESSION, OR_ELSE, STRING, default_of, unwrapped
from moorline.code.names.interface import flag_defaults
from moorline.code.names.plain import plain_names
from moorline.text.source import line_offsets
from moorline.text.strings import find_cued, one_line

_HASHED = rf"(?P<gone>#.*|\"\"\"[\s\S]*?\"\"\"|'''[\s\S]*?''')|{STRING}"
_SLASHED = (
    r"(?P<gone>//.*|(?<![\w\\])/\*[\s\S]*?\*/|#\[cfg\(test\)\]\s*mod \w+ \{[\s\S]*?\n\})"
    rf"|{STRING}"
)
_TYPE = r"\??: *(?:\[[^\]\n]*\]|<[^=\n]*>|\"[^\"\n]*\"|[^=,;(){}\[\n\"])++"
_TYPE_IN_GO = r" +[A-Za-z][\w.]*"
_SETS = r":?=(?![=>~])"
_NO_SETTING = r"var|const|default|default_value_t|help|description"
_GIVEN = (
    rf"(?:\b(?!(?:{_NO_SETTING})\b)(?P<name>[A-Za-z_]\w*+)(?:(?:TYPE)?(?= *:?=))?"
    r"|(?P<quote>[\"'])(?P<key>[A-Za-z_][\w-]*+(?:\.[\w-]++)*)(?P=quote))"
    rf"(?:\]? *(?:{_SETS}|:(?![:=]))|(?P<or_else>(?:, *10)?[\])]*+\s*+(?:{OR_ELSE}))"
    rf"|(?(quote)(?: *=>|(?P<comma>,))|(?!)))\s*+|{STRING}"
)
"""A name or a quoted key, and the sign after it. Any other string is matched to be passed over."""
_READS_A_SETTING = (
    r"(?i)(?:(?:get|default|conf|setting|option|pop|fetch)\w*|env[\w.]*)\(\s*(?:[\w.]+,\s*)?$"
)
_RETURNING = (
    r"\b(?:fn|func|def|function) (\w*[Dd]efault\w*)\(\)[^{\n]*[{:]\s*(?:return )?"
    rf"({EXPRESSION});?\s*(?:\}}|\n\n|\Z)"
)
_LITERAL = rf"(?P<value>{STRING}|[\w.-]++(?: \* [\w.]++)*+)"
_NOTHING = r"[\"']?(?:null|undefined)[\"']?\)?"
_CONDITIONALS = (
    (rf"\b(?P<name>\w++) ===? {_NOTHING}\s+\? {_LITERAL}\s+:", "== "),
    (rf"\b(?P<name>\w++) !==? {_NOTHING}\s+\? [\w.]+\s+: {_LITERAL}", "!="),
    (rf"(?<=[=(,] ){_LITERAL} if (?:\w+\.)*(?P<name>\w+) is None else", " is None else"),
    (rf"\b(?P<name>\w++) is not None else {_LITERAL}", " is not None else"),
)
_ATTRIBUTED = (
    rf"(?P<rest>(?:#\[(?:{STRING}|[^\]\"])*+\]\s*)++)(?:pub\S* +)?(?P<field>\w+):"
    r"|(?m:^[ \t]++(?P<tagged>[A-Z]\w*) +\S+ +`(?P<tags>[^`\n]*)`)"
)
_OTHER_NAME = (
    r"\b(?:env|long|rename|json|yaml|toml|mapstructure|envconfig)(?: *= *|:)\"([A-Za-z][\w.-]*)"
)
_DEFAULT_TAG = r"\b(?:env-?)?[dD]efault:\"?([^\"]+)\""
_IN_USAGE = (
    r"(?m)^[ \t]+(?:-\w,? +)?(--[a-z][\w-]*+)(?:.|\n(?!\s*-)){0,600}?\[default: ([^\]\n]+)\]"
)
_DEFAULT_VARIANT = r"\benum (\w+) \{[^{}]*?#\[default\]\s*(?:#\[.*\]\s*)*(\w+)"
_OF_ONE_DEPLOYMENT = r"[/._-](?:prod(?:uction)?|dev(?:elopment)?|staging|test|local|ci)\.\w+$"
_MINIFIED = r"(?m)^.{1000,}"
_LONGEST = 600


class Assignment(NamedTuple):
    """One place where a name is given a value."""

    name: str
    expression: str
    offset: int
    is_default: bool = False
    """Its form says that it is what applies when nothing else is given."""


class Assignments(NamedTuple):
    """Those of one file."""

    code: str
    """The file's text, with spaces in place of its comments."""
    found: list[Assignment]


def assignments_in(path: str, text: str) -> Assignments:
    """The assignments in a file of code or of settings."""
    family, text = row_of(with_ending(path, text)).family, re.sub(_MINIFIED, "", text)
    if not family:
        return Assignments(text, list(_of_settings(path, text)))
    code = re.sub(_HASHED if family in ("python", "ruby") else _SLASHED, _blanked, text)
    flags = (Assignment(*flag, True) for flag in flag_defaults(code))
    usage = find_cued(_IN_USAGE, text, "[default: ")  # For docopt, it is all that sets one.
    stated = (Assignment(row[1], _quoted(row[2]), row.start(1), True) for row in usage)
    # Where two read the same place, the one that knows it for a default comes first.
    defaults = (*_returned(code), *_chosen(code), *_of_fields(code), *_of_variants(code))
    return Assignments(code, [*defaults, *flags, *stated, *_plain(code, family)])


def _blanked(found: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", found[0]) if found["gone"] else found[0]


def _quoted(text: str) -> str:
    return '"' + text.strip("\"'") + '"'


def _of_settings(path: str, text: str) -> Iterator[Assignment]:
    lines = text.split("\n")
    starts = line_offsets(lines)
    for _, name, _, line, _, value, *_ in plain_names(path, text).symbols:
        if value and not re.search(_OF_ONE_DEPLOYMENT, path):
            offset = starts[line - 1] + max(lines[line - 1].find(name), 0)
            is_word = re.fullmatch(r"[\w./:-]+", value)
            yield Assignment(name, _quoted(value) if is_word else value, offset, True)


def _plain(code: str, family: str) -> Iterator[Assignment]:
    pattern = _GIVEN.replace("TYPE", _TYPE_IN_GO if family == "go" else _TYPE)
    expression = re.compile(EXPRESSION)
    for found in re.finditer(pattern, code):
        name, start, end = found["name"] or found["key"], found.start(), found.end()
        if not name or (
            found["comma"] and not re.search(_READS_A_SETTING, code[max(start - 60, 0) : start])
        ):
            continue
        if given := expression.match(code, end, end + _LONGEST):
            written = one_line(given[0])
            default = default_of(written)
            is_default = default or found["or_else"] or found["comma"]
            yield Assignment(name, unwrapped(default or written), start, bool(is_default))


def _chosen(code: str) -> Iterator[Assignment]:
    """`port == null ? 80 : port`, and the other ways to choose a value for what is not given."""
    for pattern, cue in _CONDITIONALS:
        for found in find_cued(pattern, code, cue):
            yield Assignment(found["name"], found["value"].strip(), found.start("name"), True)


def _returned(code: str) -> Iterator[Assignment]:
    """`fn default_port() -> u16 { 8080 }`, which serde needs in place of a constant."""
    for found in find_cued(_RETURNING, code, "efault"):
        yield Assignment(found[1], unwrapped(found[2].strip()), found.start(1), True)


def _of_fields(code: str) -> Iterator[Assignment]:
    """The defaults in Rust's attributes and Go's tags, under each name that the field goes by."""
    for found in find_cued(_ATTRIBUTED, code, "#[", "efault:"):
        marks = found["rest"] or found["tags"]
        if tag := re.search(_DEFAULT_TAG, found["tags"] or ""):
            default = _quoted(tag[1])
        elif function := re.search(r"\bserde\(.*\bdefault = \"([\w:]+)\"", marks):
            default = function[1]
        else:
            default = unwrapped(default_of(one_line(marks).replace("#[", "").replace("]", "")))
        field = "field" if found["field"] else "tagged"
        for name in (found[field], *re.findall(_OTHER_NAME, marks)) if default else ():
            yield Assignment(name, default, found.start(field), True)


def _of_variants(code: str) -> Iterator[Assignment]:
    """Rust's `#[default]`. A setting is mostly named as its enumeration is."""
    for found in find_cued(_DEFAULT_VARIANT, code, "#[default]"):
        yield Assignment(found[1], f"{found[1]}::{found[2]}", found.start(1), True)

"""What a line of code may declare, as far as its text and indentation tell. Nothing is parsed."""

import re

from moorline.repo.words import words_of
from moorline.text.prose.shapes import is_distinctive, setting_name, with_derived
from moorline.text.strings import indentation

VALUE = (
    r"-?\b\d[\w.]*|\"[^\"\n]*\"|'[^'\n]*'|\b(?:[Tt]rue|[Ff]alse|None|null)\b"
    r"|[.:=] *[A-Z]\w+|(?m:: [a-z]\w*$)"
)
_QUOTED_NAME = r"[\"'`]-*([A-Za-z][\w.:-]*)(?=[\"'`=,]| [<\[])"
KEYWORDS = frozenset(
    "def fn func function class struct enum type interface const let var pub export async static "
    "public readonly self this int str string bool None true false True False".split()
)
_COMMENT = r"\s*(?:#(?![\w\[])|//|/?\*)"
_IMPORT = r"(?:import|from|use) "
_LOGIC = r"\s*(?:return|if|elif|else|for|while|raise|throw|assert|print)\b"
_OPENS_A_BODY = (
    r"\s*(?!(?:\w+ )*class |pub\(\w+\) (?:enum|struct|trait|mod) )(?:.*\).*[:{]|.*=> ?[({]?)\s*$"
)
_DECLARES_IN_A_BODY = (
    r"\s*(?:(?:self|this|cls|[\w.]*(?:exports|prototype))\.\w+(?:[:,][^=]+)? =|(?:async )?function"
    r"|(?:(?:async|get|set) )?(?!catch)[\w$]+\([^()]*\) ?\{"
    r"|(?:class|def) |[\"']?[\w-]+[\"']?: |(?:case )?[\"'][\w-]+[\"'].*(?::|=>))"
    r"|.*(?:[\"'`]--?\w|(?:[aA]rgument|[oO]ption|[fF]lag|[cC]ommand|add_parser|long)\w*[.({])"
)
"""A field, a method, a key, a case, a flag or a subcommand."""
_NAME = r"[\w$]+(?=\??(?:[(<,]| ?[=:{]|$))"
_ABOVE, _BELOW = 4, 6


def is_declaration(lines: list[str], at: int) -> bool:
    """Whether a line may declare a name. Most lines in the body of a function only use some."""
    line = lines[at]
    if not line.strip() or is_comment(line) or is_import(line):
        return False
    if re.match(_DECLARES_IN_A_BODY, line) or any(
        map(is_distinctive, re.findall(_QUOTED_NAME, line))
    ):
        return True
    depth = indentation(line)
    while depth and (at := at - 1) >= 0:
        if lines[at].strip() and indentation(lines[at]) < depth:
            if re.match(_OPENS_A_BODY, lines[at]):
                return False
            depth = indentation(lines[at])
    return True


def is_comment(line: str) -> bool:
    """Whether a line is only a comment, so that it keeps no name alive."""
    return bool(re.match(_COMMENT, line))


def is_import(line: str) -> bool:
    """Whether a line opens an import, by which a module may also offer a name."""
    return bool(re.match(_IMPORT, line))


def names_in(line: str) -> set[str]:
    """The names that a declaration may give: its first word, the first that is followed as a
    definition is, and those in quotation marks."""
    bare = re.sub(r"^func \(.*?\)|\"[^\"]*\"|'[^']*'", "", line[:400])
    first, defined = (
        next((word for word in re.findall(pattern, bare) if word not in KEYWORDS), "")
        for pattern in (r"[\w$]+", _NAME)
    )
    return {first, defined, *re.findall(_QUOTED_NAME, line[:400])} - {""}


def names_around(lines: list[str], at: int) -> set[str]:
    """The words of a line, and of the lines that may name what it describes or sets."""
    line = lines[at]
    is_alone = re.match(rf"\s*(?:return )?(?:{VALUE})", line)
    above = _ABOVE if is_alone or "default" in line.lower() else 0
    below = _BELOW if is_attribute(line) else 0
    names = set[str]()
    for text in lines[max(0, at - above) : at + 1 + below]:
        words = [] if is_comment(text) else words_of(text)
        names.update(filter(is_distinctive, words) if re.match(_LOGIC, text) else words)
        names.update(re.findall(rf"{_QUOTED_NAME}[\"'`], *(?:{VALUE})", text[:400]))
    return names - KEYWORDS


def is_attribute(line: str) -> bool:
    """Whether a line describes the definition below it."""
    return bool(re.search(r"default_value|^\s*(?:#\[|@)", line))


def phrases_for(names: set[str]) -> set[str]:
    """What to look for in the pages: some names, and the settings that may be called after them."""
    settings = (setting_name(name).title() for name in names if is_distinctive(name))
    return with_derived(names | {setting.replace(" ", "") for setting in settings})

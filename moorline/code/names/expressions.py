"""Expressions in any language, as far as their text shows which value they give."""

import re

STRING = r"\"(?:[^\"\\\n]|\\.)*+\"|'(?:[^'\\\n]|\\.)*+'|`[^`]*+`"
QUOTE = r"[\"'`]"
ARGUMENTS = (
    r"(?:[^()\"']|\"(?:[^\"\\]|\\[\s\S])*\"|'(?:[^'\\\n]|\\.)*'|\((?:[^()]|\([^()]*\))*\))*+"
)
"""All that stands between the brackets of a call."""


def _bracketed(depth: int) -> str:
    inner = f"|{_bracketed(depth - 1)}" if depth else ""
    return rf"[(\[{{](?:{STRING}|[^()\[\]{{}}]{inner})*+[)\]}}]"


EXPRESSION = rf"(?:{STRING}|{_bracketed(2)}|[^,;\n()\[\]{{}}])++"
_NAMED_DEFAULT = (
    r"(?:\b[Dd]efault(?:_?[vV]alue(?:_t)?)?[\"']?|\bValue(?= *:))\s*(?:=(?!=)|:(?!:)|\()\s*"
)
OR_ELSE = r"\?\?=?|\|\|=?|\bor\b|\.(?:unwrap_or(?:_else)?|orElse|getOrElse)\((?:\|\w*\|)?"
_FALLBACK = rf"(?:{OR_ELSE}|\b(?i:get\w*|\w*env\w*)\((?:[\w.]+, )?(?:\"[^\"]+\"|'[^']+'),)\s*"
_WRAPPED = (
    r"(?:Some|Field|[\w.:]*(?:[Ii]nt\d*|[Ff]loat\d*|[Pp]tr|Number|Duration|Bool|Path|::from)|str"
    rf"|list|tuple|(?:frozen)?set|Object\.freeze)\(\s*({EXPRESSION})(?:,.*)?\)"
    r"|(.+?)(?:\.(?:to_string|to_owned|into|to_vec)\(\)| as \w+)|(?:vec!|&)(\[.*\])"
)
_MOST_WRAPPERS = 3


def default_of(expression: str) -> str:
    """The part that applies when nothing is given, as 30 in `Field(default=30)`, or ""."""
    # In a literal, a fallback belongs to one of its parts.
    for pattern in (_NAMED_DEFAULT, _FALLBACK)[: 1 if expression[:1] in "{[" else 2]:
        has_any = re.search(pattern, expression)
        marks = re.finditer(f"(?:{STRING})(?!:)|({pattern})", expression) if has_any else ()
        ends = [m.end() for m in marks if m[1] and _depth(expression[: m.start()]) < 2]
        if ends and (found := re.compile(EXPRESSION).match(expression, ends[-1])):
            return found[0].strip()
    return ""


def _depth(text: str) -> int:
    brackets = re.sub(STRING, "", text)
    return sum(map(brackets.count, "([{")) - sum(map(brackets.count, ")]}"))


def unwrapped(expression: str) -> str:
    """An expression without what only gives it a type, as `Some(30)` and `"a".into()` do."""
    for _ in range(_MOST_WRAPPERS):
        if found := re.fullmatch(_WRAPPED, expression):
            expression = (found[1] or found[2] or found[3]).strip()
    return expression

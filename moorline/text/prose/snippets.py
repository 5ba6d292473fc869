"""What a piece of code mentions: dotted names, the keywords of calls, and keys."""

import re
from collections.abc import Iterator

from moorline.text.prose.records import Mention
from moorline.text.prose.shapes import ADDRESS, IDENTIFIER, has_extension, is_distinctive, is_path
from moorline.text.strings import find_cued

_QUOTED = r'"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"' + r"|'''[\s\S]*?'''|(?<!\w')'(?:[^'\\\n]|\\.)*'"
_DOT_THEN_BREAK = r"(?<=\))\. *+\n[ \t]++(?=[A-Za-z]\w*\()"
"""Go ends a line of a chain of calls with the dot, where other languages open the next with it."""
_TOKEN = re.compile(
    r"(?! )(?:"  # A space opens no token, and this spares trying each kind there.
    rf"(?P<skip>{ADDRESS}|(?:(?<=\s)|^)(?:#(?![\[!])|//).*|/\*[\s\S]*?\*/|\d\w*)"
    rf"|(?P<string>{_QUOTED}|`[^`]*`)(?P<key>[ \t]*:(?!:))?"
    rf"|(?P<dot>{_DOT_THEN_BREAK}|(?<!\.)\.)?"
    rf"(?P<chain>{IDENTIFIER}(?:(?:\??\.|::|->|#){IDENTIFIER})*)"
    r"(?P<after>!?\(|\{|(?<=[a-z]) \{(?=\s*\w+:)|\s*=(?![=>])|\??:(?![:=]))?"
    r"|(?P<bracket>[(\[{}\])]))"
)
_COMPONENT = re.compile(r"(?<!\w)<[A-Z]\w*(?: +\w+=| */>)")
"""In JSX, a function is called by its tag."""
_GIVEN = r'"[^"]*"|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}'
_ELEMENT = rf"(?<![\w.])<([A-Z]\w*+)((?:\s++[\w-]++(?:=(?:{_GIVEN}))?)++)\s*/?>"
_PROPERTY = rf"{_GIVEN}|\s([a-z]\w*+)(?!-)"
_TYPED = r"\b(?:const|let|var) \w+: ([A-Z]\w*) = \{"
"""An object of TypeScript whose keys are the fields of a type."""
_RECEIVER = r"(?:\bfunc \(\w* ?\*?|\(\*)([A-Z]\w*)\)[ .](?=[A-Z])"
"""Go's ways to write a method: `(*Oven).Close` and `func (o *Oven) Close`."""
_LONGEST_CHAIN = 50
"""Each part holds all those before it, so the work grows with the square of their number."""
_DEEPEST_INDENT, _LONGEST_OWNER = 40, 400
_KEYWORDS = frozenset(
    "and as async await break case catch class const continue def default defer del elif else "
    "enum except export extends false False finally fn for from func function if impl import in "
    "interface is lambda let match mod mut new nil None not null or package pass pub raise range "
    "return self static struct switch this throw true True try type typeof undefined use var "
    "void while with yield".split()
)


def code_mentions(code: str, first: int, form: str) -> Iterator[Mention]:
    """The mentions of some code in any language, whose first line has the number `first`."""
    opened: list[tuple[str, str]] = []  # Each open bracket, and the name that it belongs to.
    line, counted, closed = first, 0, ""
    code = re.sub(_RECEIVER, r"\1.", code) if "func (" in code or "(*" in code else code
    typed = {found.end(): found[1] for found in find_cued(_TYPED, code, " = {")}
    yield from _properties(code, first, form)
    for token in _TOKEN.finditer(code):
        start = token.end("dot") if token["dot"] else token.start()
        line, counted = line + code.count("\n", counted, start), start
        bracket, holder = opened[-1] if opened else ("", "")
        if token["string"]:
            yield from _in_fields(code, token, line, form) if "{" in token["string"] else ()
            yield from _of_string(token["string"][1:-1], line, form, bool(token["key"]))
        elif token["bracket"] in ("(", "[", "{"):
            holder = typed.get(token.end(), holder)
            opened.append((token["bracket"], holder if token["bracket"] == "{" else ""))
        elif token["bracket"]:
            closed = opened.pop()[1] if opened else ""
        elif token["chain"]:
            chain = token["chain"]
            parts = [chain] if chain.isidentifier() else re.findall(IDENTIFIER, chain)
            after = (token["after"] or "").strip("!? \t\n")
            is_bare = len(parts) == 1 and not token["dot"]
            if is_bare and (after, bracket) in (("=", "("), (":", "{")):
                yield Mention("argument", parts[0], line, form, holder)
            elif after == "(" or not _is_in_path(code, token):
                # `Client().get` is a member of `Client`, if `Client` is a class.
                follows_call = 0 < len(closed) < _LONGEST_OWNER and _follows_a_call(code, token)
                owner = (f"{closed}()" if follows_call else ".") if token["dot"] else ""
                is_call = after == "(" or bool(_COMPONENT.match(code, max(token.start() - 1, 0)))
                yield from chain_mentions(parts, line, form, owner, is_call)
                parts = [owner.rstrip("."), *parts] if owner else parts
            if after in ("(", "{"):
                opened.append((after, "" if parts[0] in _KEYWORDS else ".".join(parts)))


def _follows_a_call(code: str, token: re.Match[str]) -> bool:
    """Whether a dot stands after a closing bracket, or opens the line below one.

    Go's chains are not followed over a line's end: `o.Open()` looks like a dependency's class.
    """
    before = code[max(token.start() - _DEEPEST_INDENT, 0) : token.start()]
    return token["dot"] == "." and before.rstrip().endswith(")")


def _properties(code: str, first: int, form: str) -> Iterator[Mention]:
    """What JSX gives to a component, which takes it as a call's keywords."""
    for element in find_cued(_ELEMENT, code, "/>", "</"):
        for given in (each for each in re.finditer(_PROPERTY, element[2]) if each[1]):
            line = first + code.count("\n", 0, element.start(2) + given.start(1))
            yield Mention("argument", given[1], line, form, element[1])


def _in_fields(code: str, string: re.Match[str], line: int, form: str) -> Iterator[Mention]:
    """The members in Python's `f"{oven.heat}"`, and in JavaScript's `${oven.heat}`."""
    text = string["string"]
    is_formatted = text[0] != "`" and code.endswith("f", 0, string.start())
    opening = r"(?<!\{)\{" if is_formatted else r"(?<!\\)\$\{" if text[0] == "`" else "(?!)"
    for field in re.finditer(rf"{opening}({IDENTIFIER}(?:\.{IDENTIFIER})+)(\()?", text):
        at = line + text.count("\n", 0, field.start())
        yield from chain_mentions(field[1].split("."), at, form, is_call=bool(field[2]))


def _is_in_path(code: str, token: re.Match[str]) -> bool:
    return has_extension(token["chain"]) or code[token.start() - 1 : token.start()] == "/"


def chain_mentions(
    parts: list[str], line: int, form: str, owner: str = "", is_call: bool = False
) -> Iterator[Mention]:
    """One mention for each part of a dotted name."""
    for at, part in enumerate(parts[:_LONGEST_CHAIN]):
        if part in _KEYWORDS and not owner:
            owner = "." if part in ("self", "this") else ""
            continue
        yield Mention("name", part, line, form, owner, is_call=is_call and at == len(parts) - 1)
        owner = f"{owner.rstrip('.')}.{part}" if owner else part


def go_package(path: str, line: int) -> Iterator[Mention]:
    """The last part of an import path of Go's, as a name in what stands before it."""
    above, _, package = path.rpartition("/")
    if "." in above.partition("/")[0].strip(".") and not has_extension(package):
        yield Mention("name", package, line, "reference", above, path)


def _of_string(text: str, line: int, form: str, is_key: bool) -> Iterator[Mention]:
    form = "string" if form == "example" else form
    if re.fullmatch(r"--[a-z][\w-]*", text):
        yield Mention("flag", text, line, form)
    elif is_path(text):
        yield Mention("path", text, line, form)
    elif re.fullmatch(r"[a-z_]\w*(?:\.\w+)+", text) and is_distinctive(text):
        yield from chain_mentions(text.split("."), line, form)
    elif re.fullmatch(r"[A-Za-z_][\w-]*", text) and (is_distinctive(text) or form == "span"):
        yield Mention("key" if is_key else "name", text, line, form)


def key_mentions(code: str, first: int) -> Iterator[Mention]:
    """The keys of a YAML, TOML, INI or JSON example, each with the keys above it as its owner."""
    table: list[str] = []
    above: list[tuple[int, str]] = []
    for line, text in enumerate(code.split("\n"), first):
        if header := re.match(r"\s*\[+([\w.:\"-]+)\]+\s*(?:#.*)?$", text):
            table, above = re.findall(r"[\w-]+", header[1]), []
            for at, name in enumerate(table):
                yield Mention("key", name, line, "example", ".".join(table[:at]))
        elif found := re.match(
            r"([\s{-]*)[\"']?([A-Za-z_][\w.-]*)[\"']?\s*(?::(?!\S)|=|(?<=\"):)", text
        ):
            above = [(indent, key) for indent, key in above if indent < len(found[1])]
            keys = [*table, *(key for _, key in above)]
            for name in filter(None, found[2].split(".")):
                yield Mention("key", name, line, "example", ".".join(keys))
                keys.append(name)
            above.append((len(found[1]), found[2]))

"""The names of any file, through the cache."""

import re
from collections.abc import Iterator
from typing import Any

from moorline.code.languages.table import language_of, with_ending
from moorline.code.names.generated import generated_symbols
from moorline.code.names.interface import interface_symbols
from moorline.code.names.plain import plain_names, script_symbols
from moorline.code.names.records import Names, Symbol
from moorline.code.names.settings import default_keys, setting_symbols
from moorline.code.names.subcommands import file_command
from moorline.code.view import View
from moorline.repo.words import content_if_held
from moorline.text.prose.imports import imports_in
from moorline.text.prose.shapes import is_distinctive
from moorline.text.source import decode, parseable
from moorline.text.strings import find_cued

_STRING = r"(?s)[A-Za-z@#]*(\"\"\"|'''|[\"'`])(.*)\1#*"
_FROM_ENVIRONMENT = r"\benv\??\.([A-Z][A-Z0-9_]+)\b(?! *=[^=])"
_READS_A_VARIABLE = r"(?i)(?:getenv|lookupenv|environ(?:\.get)?|env::var(?:_os)?)[(\[]$"
_FROM_OPTIONS = r"\b(?:opts|options|(?<!\.)config)\??\.([a-z]+[A-Z]\w*)\b(?! *=[^=]|\()"
_FROM_OPTIONS_IN_JAVASCRIPT = (
    r"(?:(?:\b|_)(?:opts|options)|\b(?<!\.)conf(?:ig)?)\??\.([a-z]+[A-Z_]\w*)\b(?! *=[^=]|\()"
)
"""In another language, `config.hidden_size` is a field of some type, maybe a library's."""
_TAKEN_APART = r"\b(?:const|let|var) \{((?:[^{};]|\{\})*)\} *= *(?:this\.)?(?:opts|options|props)\b"
# What follows a setting's name when it is read with a default, or is a key with its value.
_FALLBACK = (
    r"(?:[\])]? *(?:\|\||\?\?|or|\.unwrap_or\w*\((?:\|_?\w*\|)?)|, *default *=|[,:]) *"
    r"(-?\d[\w.]*|\"[^\"\n]*\"|'[^'\n]*'"
    r"|[Tt]rue|[Ff]alse)"
)


def names_of(view: View, path: str) -> Names:
    """The names of one file in a snapshot. A file that is not there has none."""
    blob = view.snapshot.blob(path)
    if blob is None:
        return Names()

    def read() -> tuple[Any, ...]:
        symbols, *rest = read_names(path, content_if_held(view.snapshot, path))
        return [tuple(symbol) for symbol in symbols], *rest

    rows, *rest = view.cache.memo(f"names:{blob}:{path}", read)
    return Names(tuple(map(Symbol._make, rows)), *rest)


def read_names(path: str, data: bytes) -> Names:
    """The names of a file. What cannot be parsed is read for its words, so this never fails."""
    path = with_ending(path, decode(data[:100]))
    language = language_of(path)
    source = parseable(path, data) if language else None
    scanned = None
    if language and source is not None:
        from moorline.code.names.syntax import scan
        from moorline.code.worker import run_on_text

        scanned = run_on_text(scan, language, source, source)
    text = source or decode(data)
    if scanned:
        names = _of_code(path, *scanned)
        known = {symbol.name for symbol in names.symbols}
        defaults = (key for key in default_keys(path, scanned[1]) if key.name not in known)
        names = names._replace(symbols=(*names.symbols, *defaults))
    else:
        names = plain_names(path, text)._replace(is_damaged=bool(language))
    return names._replace(symbols=(*names.symbols, *script_symbols(path, text)))


def _of_code(
    path: str,
    rows: list[tuple[Any, ...]],
    code: str,
    strings: list[tuple[int, int]],
    is_damaged: bool,
) -> Names:
    symbols = list(map(Symbol._make, rows))
    derivers = interface_symbols, setting_symbols, generated_symbols
    symbols += [derived for derive in derivers for derived in derive(code, symbols)]
    symbols += file_command(path, code)
    imports = {}
    for found in imports_in(code):
        imports[found.local] = found.module
        line = code.count("\n", 0, found.offset) + 1
        symbols.append(Symbol("import", found.local, "", line, line, found.name))
    outside, quoted, at, line = [], [], 0, 1
    for start, end in strings:
        line += code.count("\n", at, start)
        outside.append(code[at:start])
        text = inside[2] if (inside := re.fullmatch(_STRING, code[start:end])) else ""
        is_own_file = text.startswith(("./", "../")) and text in imports.values()
        quoted.append("" if is_own_file else _without_message(text))
        if text not in imports.values():
            symbols += _literals(text, line, code[max(0, start - 60) : start], code[end : end + 80])
        line += code.count("\n", start, end)
        at = end
    for read in find_cued(_FROM_ENVIRONMENT, code, "env.", "env?."):
        line = code.count("\n", 0, read.start()) + 1
        symbols.append(
            Symbol("literal", read[1], "", line, line, _fallback(code[read.end() :][:80]))
        )
    for name, offset in _options_read(path, code):
        line = code.count("\n", 0, offset) + 1
        symbols.append(Symbol("literal", name, "", line, line, is_public=True))
    # A tag of Go's that holds a text of help is taken for a message, but its keys are code.
    joined = " ".join([*quoted, *(s.name for s in symbols if s.kind == "tag" and "." in s.name)])
    in_strings = frozenset(re.findall(r"\w+", joined) + re.findall(r"-*\w+(?:-\w+)+|--\w+", joined))
    rest = " ".join([*outside, code[at:]])
    words = in_strings.union(re.findall(r"\w+", rest), re.findall(r"\$\w+", rest))
    return Names(tuple(symbols), words, in_strings, imports, is_damaged)


def _options_read(path: str, code: str) -> Iterator[tuple[str, int]]:
    """The keys that JavaScript takes from an object of options, which nothing declares."""
    pattern = _FROM_OPTIONS_IN_JAVASCRIPT if re.search(r"\.[cm]?[jt]sx?$", path) else _FROM_OPTIONS
    for read in find_cued(pattern, code, "opts", "options", "conf"):
        yield read[1], read.start()
    for taken in find_cued(_TAKEN_APART, code, "const {", "let {", "var {"):
        keys = "" if "..." in taken[1] else taken[1]  # The rest goes on, and a key may join it.
        for key in re.finditer(r"(?:^|,)\s*([a-z]+[A-Z]\w*)", keys):
            yield key[1], taken.start(1) + key.start(1)


def _without_message(text: str) -> str:
    """A string, unless it is a sentence for people. Code that is put into one still counts."""
    is_message = "\n" not in text and re.search(r"[A-Za-z]{2} [a-z]+[ .,:]|^[A-Z][a-z]+ ", text)
    return " ".join(re.findall(r"\{[^{}]*\}", text)) if is_message else text


def _literals(text: str, line: int, before: str, after: str) -> Iterator[Symbol]:
    """A string that is a name: an environment variable, an error code, a setting or its value."""
    holder = re.search(r"\b(?:get|has|set)attr\(([^,]*),\s*$", before)
    if holder and not (text.isupper() and re.search(r"(?i)settings|conf", holder[1])):
        return  # It names an attribute of some object, which is defined elsewhere.
    if assigned := re.fullmatch(r"([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)=(?:%.*|\{.*|\$\{.*)?", text):
        text = assigned[1]  # A variable that is set for a child process.
    is_nested_key = "." in text and re.search(
        r"(?i)(?:viper|conf\w*|cfg|settings)\.get\w*\($", before
    )
    is_variable = re.fullmatch("[A-Z]{4,}", text) and re.search(_READS_A_VARIABLE, before)
    is_name = is_distinctive(text) or is_nested_key or is_variable
    if is_name and re.fullmatch(r"[A-Za-z_][\w-]*(?:\.[\w-]+)*", text):
        is_key = re.search(r"(?:[\w)\]]\[|(?i:get\w*|env\w*|var|rename *=)[( ]\s*)$", before)
        is_setting = bool(holder or is_key or after[:1] == ":")
        value = _fallback(after) if is_setting else ""
        yield Symbol("literal", text, "", line, line, value, is_public=is_setting)


def _fallback(after: str) -> str:
    found = re.match(_FALLBACK, after)
    return found[1] if found else ""

"""The names in files that no grammar reads: shell scripts, schemas and other languages."""

import re
from collections.abc import Iterator

from moorline.code.languages.table import extension_of
from moorline.code.names.manifests import scripts_in, tool_of
from moorline.code.names.records import Names, Symbol
from moorline.core.paths import basename
from moorline.text.prose.shapes import FLAG, is_distinctive
from moorline.text.prose.snippets import key_mentions

_OTHER_CODE = frozenset(
    "vue svelte astro scala groovy dart ex exs lua pl pm r jl zig nim sol cr elm pyx proto graphql "
    "clj hs ml m mm fs".split()
)
_DEFINITION = (
    r"\b(?:(?P<type>class|struct|enum|trait|interface|message|service|object|defmodule)"
    r"|def|defp|fn|fun|func|function|sub|proc|rpc) +(?:[\w.]+[.:])?(?P<name>[A-Za-z_]\w*)"
)
# The settings that a program ships with. Those of other tools start with a dot or the tool's name.
_SETTINGS = (
    r"^(?!\.)(?:.*/)?(?:config/[\w.-]+|(?:config|settings|defaults?)(?:[._-]\w+)?)"
    r"\.(?:toml|ya?ml|json|ini)$|(?:^|/)(?:charts?|helm[\w-]*)/(?:[\w-]+/)?values\.yaml$"
)
_DEFAULT_OF_INPUT = r"(?:(?:\n    .*)*?\n    default: *(?P<value>(?:(?! #).)+))?"
_SHELL_READ = r"\$\{?([A-Z][A-Z0-9]*_[A-Z0-9_]+)(?![\w=-]|:[-=])"
_SHELL_WRITE = r"(?<![\w${])([A-Z]\w+)(?:\+?=| +in\b)"
"""A variable that a script reads and never sets is one of its settings."""
_COMMENT = r"(?m)^[ \t]*(?:#|//|/?\*|-- |;).*"


def plain_names(path: str, text: str) -> Names:
    """The names of such a file. Any word outside a line of comment counts as in use."""
    code = text if extension_of(path) == "json" else re.sub(_COMMENT, "", text)
    joined = re.findall(r"\b\w+(?:-\w+)+|--\w[\w-]*", code)
    words = frozenset([*re.findall(r"\w+", code), *joined])
    is_script = bool(re.match(r"#!.*sh\b", text))
    return Names(tuple(_symbols(path, code, is_script)), words, words)


def script_symbols(path: str, text: str) -> list[Symbol]:
    """The scripts or targets of a manifest."""
    tool = tool_of(path)
    found = scripts_in(tool, text) if tool else ()
    return [Symbol("script", name, tool, line, line, command) for name, line, command in found]


def _symbols(path: str, code: str, is_script: bool) -> Iterator[Symbol]:
    extension, file = extension_of(path), basename(path)

    def each(kind: str, pattern: str) -> Iterator[Symbol]:
        for found in re.finditer(pattern, code):
            line = code.count("\n", 0, found.start("name")) + 1
            is_type = found.groupdict().get("type")
            value = (found.groupdict().get("value") or "").strip()
            yield Symbol("class" if is_type else kind, found["name"], "", line, line, value)

    if extension in _OTHER_CODE:
        yield from each("function", _DEFINITION)
    elif extension in ("sh", "bash", "zsh") or is_script:
        yield from shell_symbols(code)
    elif re.fullmatch(r"\.?env\.(?:example|sample|template|dist|defaults)", file):
        yield from each("literal", r"(?m)^(?:export )?(?P<name>[A-Z]\w+)=(?P<value>.*)")
    elif tool_of(path) == "make":
        # The value is left out, since a page gives the program's default and not the developers'.
        offered = each("literal", r"(?m)^(?P<name>[A-Z]+_\w+) *\?=")
        # One that the file never reads is meant for a program that it runs.
        yield from (s for s in offered if re.search(rf"\$[({{]{s.name}\b", code))
    elif extension == "css":  # A page writes a custom property as it does a flag.
        yield from each("flag", r"(?m)^[ \t]*(?P<name>--[a-z]\w*-[\w-]+):")
    elif "Dockerfile" in file:
        yield from each("literal", r"(?m)^ARG +(?P<name>[A-Z]+_\w+)(?:=(?P<value>.*))?")
    elif extension == "json" and "schema" in path.lower():
        keys = each("key", r"\"(?P<name>[A-Za-z][\w-]*)\": *\{")
        yield from (key for key in keys if is_distinctive(key.name) and key.name not in _OF_SCHEMAS)
    elif re.search(_SETTINGS, path):
        lines = code.split("\n")
        for key in key_mentions(code, 1):
            value = re.search(r"[:=] *([^#]*?)[\s,]*(?:#.*)?$", lines[key.line - 1])
            written = re.sub(r"^(?!true$|false$)[A-Za-z].*", r'"\g<0>"', value[1]) if value else ""
            yield Symbol("key", key.name, key.owner, key.line, key.line, written[:160])
    elif path in ("action.yml", "action.yaml"):
        yield from each("key", r"(?m)^  (?P<name>[a-z][\w-]*):[ \t]*$" + _DEFAULT_OF_INPUT)
    elif extension:  # A project may have a language of its own.
        yield from each("function", r"(?m)^(?:fn|def|func) (?P<name>[a-z]\w*_\w+)[(<]")


_OF_SCHEMAS = ("additionalProperties", "patternProperties", "propertyNames")


def shell_symbols(code: str) -> Iterator[Symbol]:
    """A shell script's functions, the flags of its `case` arms, and the variables that it reads."""
    assigned = set(re.findall(_SHELL_WRITE, code))
    for line, text in enumerate(code.split("\n"), 1):
        if function := re.match(r"\s*(?:function +)?([\w-]+) *\(\) *\{?\s*$", text):
            yield Symbol("function", function[1], "", line, line)
        if arm := re.match(r"\s*\(?(-[\w|=*\"' -]+)\)", text):
            yield from (Symbol("flag", flag, "", line, line) for flag in re.findall(FLAG, arm[1]))
        for name, default in re.findall(r"\$\{([A-Z]\w+):?[-=]([^}]*)\}", text):
            yield Symbol("literal", name, "", line, line, default)
        for name in re.findall(_SHELL_READ, text):
            yield from () if name in assigned else [Symbol("literal", name, "", line, line)]

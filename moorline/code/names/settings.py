"""Settings that a library reads for a program, under a name that no definition has."""

import re
from collections.abc import Iterator

from moorline.code.names.records import Symbol
from moorline.text.prose.shapes import words_in

_TAGS = "json|yaml|toml|mapstructure|koanf|env|envconfig|hcl|config|cfg|ini"
_TAG = rf"\b(?:{_TAGS}):\"([A-Za-z][\w.-]*)"
_PREFIX = r"\benv_prefix[\"']?\s*[=:]\s*[\"'](\w*)"
_RENAME_ALL = r"rename_all *= *\"(?P<style>[\w-]+)\"[^{;]*?\b(?:struct|enum) (?P<owner>\w+)"
_OF_DEFAULTS = r"/(?:config|defaults?|options|settings)\.[cm]?[jt]s$"
_PLAIN_KEY = (
    r"(?m)^ +([a-z]+[A-Z]\w*): (-?\d[\d.]*|true|false|null|\[\]|\{\}|'[^']*'|\"[^\"]*\"),?$"
)


def setting_symbols(code: str, definitions: list[Symbol]) -> Iterator[Symbol]:
    """The keys of Go's tags and of serde, and pydantic's variables."""
    lines = code.split("\n")
    styles = {found["owner"]: found["style"] for found in re.finditer(_RENAME_ALL, code)}
    prefixes = {
        d.name: "".join(re.findall(_PREFIX, "\n".join(lines[d.line - 1 : d.end]))[:1])
        for d in definitions
        if d.kind == "class" and "BaseSettings" in d.bases
    }
    fields = {max(d.end, 1) for d in definitions if d.kind == "member"}
    for line, text in enumerate(lines, 1) if ':"' in code else ():
        if ':"' in text and line not in fields:  # A struct inside a function is no definition.
            yield from (Symbol("tag", tag, "", line, line) for tag in re.findall(_TAG, text))
    for definition in definitions:
        if definition.kind == "member":
            last_line = lines[max(definition.end, 1) - 1]
            for tag in dict.fromkeys(re.findall(_TAG, last_line)):
                yield definition._replace(kind="tag", name=tag)
            if _is_split_into_words(last_line):
                yield definition._replace(
                    kind="tag", name="_".join(words_in(definition.name)).upper()
                )
            if key := _renamed(definition.name, styles.get(definition.owner, "")):
                yield definition._replace(kind="tag", name=key, is_public=True)
            if definition.owner in prefixes and definition.name != "model_config":
                variable = (prefixes[definition.owner] + definition.name).upper()
                yield definition._replace(kind="literal", name=variable, owner="")


def default_keys(path: str, code: str) -> Iterator[Symbol]:
    """The keys with plain values in a script of defaults. Its object need not have a name."""
    for found in re.finditer(_PLAIN_KEY, code) if re.search(_OF_DEFAULTS, path) else ():
        line = code.count("\n", 0, found.start(1)) + 1
        yield Symbol("literal", found[1], "", line, line, found[2])


def _is_split_into_words(field: str) -> bool:
    """Whether envconfig names a variable after a field of Go's, and not after its tag."""
    return 'split_words:"true"' in field and 'envconfig:"' not in field


def _renamed(name: str, style: str) -> str:
    """The key that serde's `rename_all` makes of a name, or "" if it is no other."""
    words = words_in(name) if style else []
    key = {
        "snake_case": "_".join(words),
        "kebab-case": "-".join(words),
        "camelCase": "".join([*words[:1], *map(str.capitalize, words[1:])]),
        "SCREAMING_SNAKE_CASE": "_".join(words).upper(),
    }.get(style, name)
    return key if key != name and words[1:] else ""

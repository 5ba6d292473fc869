"""The paths and definitions that prose names."""

import re
from collections.abc import Iterator

from moorline.model import Entry

_PATH = re.compile(r"`([^`\n]+)`|[^\s`\"',;:<>]+")
_CODE_NAME = re.compile(
    r"`(?:\w+\.)*(\w+)(?:\(\))?`"  # `name`, `Class.name()`
    r"|\b([A-Za-z_]\w*)\(\)"  # name()
    r"|(?<![\w./#$^!~-])([A-Za-z][a-z0-9]+(?:[A-Z][a-z0-9]+)+|[A-Za-z]+(?:_[A-Za-z0-9]+)+)"
    r"(?![\w/-]|\.\w)"  # camelCase, PascalCase, snake_case
)


def named_paths(text: str) -> list[str]:
    """The words that could be a path: with a slash or a file ending, or in backticks."""
    found = []
    for word in _PATH.finditer(text):
        written = word[1] or word[0].lstrip("([").rstrip(".)]!?")
        written = written.partition("#")[0].partition(":")[0]
        looks_like_path = word[1] or "/" in written or re.search(r"\w\.[A-Za-z]\w{0,9}$", written)
        if looks_like_path and re.search(r"\w", written) and not written.startswith("//"):
            found.append(written)
    return list(dict.fromkeys(found))


def code_names(entry: Entry) -> Iterator[str]:
    """The identifiers in an entry's text, and its own name if that is spelt like a class."""
    if entry.kind == "component" and re.fullmatch(r"[A-Z]\w*[a-z]\w*", entry.name):
        yield entry.name
    texts = [entry.description]
    if entry.kind == "purpose":
        texts += [*entry.fields["context"], *entry.fields["rules"]]
    for text in texts:
        yield from (found[1] or found[2] or found[3] for found in _CODE_NAME.finditer(text))

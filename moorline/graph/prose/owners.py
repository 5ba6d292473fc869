"""Whose name a mention is: the type or module that it is written as a part of."""

import re

from moorline.graph.prose.codebase import Codebase
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import IDENTIFIER

_PART_OF_ENTRY = r"(?i)(?:options|flags|arguments|usage|examples?|synopsis):?"


def owner_parts(mention: Mention) -> list[str]:
    """The names before a mention: `httpx.Client().get` gives httpx and Client."""
    return re.findall(r"[\w$-]+", mention.owner.removesuffix(".prototype"))


def is_of_others(code: Codebase, mention: Mention) -> bool:
    """Whether the page imports or qualifies a mention as a dependency's."""
    if mention.origin:
        is_readers = mention.origin.startswith(("./", "@/", "~")) or re.match(
            r"\.\w|crate\b", mention.origin
        )
        return bool(is_readers) or not code.is_own_module(mention.origin)
    parts = owner_parts(mention)
    if not parts or mention.owner.startswith(".") or mention.kind == "key":
        return False
    # `requests.Request` is the class of a module, and the project has no module of that name.
    is_in_module = re.match(r"(?:[a-z]\w*\.)+[A-Z]\w*[a-z]", f"{mention.owner}.{mention.name}")
    is_setting = parts[0] == "c"  # Jupyter's programs are set up by `c.Class.option = value`.
    if is_in_module and len(parts) > 1 and not (is_setting or code.has_module(parts[0])):
        return True
    return code.is_foreign(parts[0]) and not code.lineage(parts[0]).names


def type_written(passage: Passage, mention: Mention) -> str:
    """The type that a mention is written as a member of, or "".

    That is its qualifier or, for `.close()` in a list, the name in the heading above the list.
    """
    if parts := owner_parts(mention):
        return "" if mention.owner.endswith("()()") else parts[-1]
    if mention.is_term and mention.owner == "." and mention.line != passage.start:
        return subject_of(passage)
    return ""


def subject_of(passage: Passage) -> str:
    """The name that a passage is about, when its heading is that name and nothing more."""
    return name_in(passage.heading)


def entry_title(passage: Passage) -> str:
    """The nearest heading that says what a passage is about. "Options" or "Example" does not."""
    titles = (passage.heading, *reversed(passage.trail))
    return next((title for title in titles if not re.fullmatch(_PART_OF_ENTRY, title)), "")


def name_in(heading: str) -> str:
    """The name that a heading consists of, or ""."""
    kind = r"(?i:(?:class|struct|interface|enum|type):? )?"
    found = re.fullmatch(rf"{kind}(?:\w+\.)*({IDENTIFIER})(?:\(.*\))?", heading)
    return found[1] if found else ""

"""Finding the links in Markdown, and changing one without touching any other byte.

`markdown.py` says which lines are code. The rest is scanned here, because markdown-it-py does not
report the column at which a link stands, and an edit needs it.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote

from moorline.core.paths import normalise, parent
from moorline.text.markdown import LITERAL, blank_code

_TITLE = r"""(?:"(?:[^"\\]|\\.){0,999}"|'(?:[^'\\]|\\.){0,999}'|\([^()]{0,999}\))"""
_TOKEN = re.compile(
    LITERAL + r"|\n {0,3}\[(?P<name>[^\]\n^][^\]\n]{0,999})\]:[ \t]*(?P<definition><[^<>\n]*>|\S+)"
    rf"(?:[ \t]+{_TITLE})?[ \t]*(?=\n|\Z)"
    r"|\n(?P<blank>[ \t]*+)(?=\n)"
    r"|<(?:a|img)\s[^<>]{0,999}?\b(?:href|src)=(?P<mark>[\"'])(?P<html>[^\"'<>\n]*)(?P=mark)"
    r"|\[\[(?P<wiki>[^\[\]\n]{1,999})\]\](?!\()"
    r"|\[(?P<label>[^\[\]`\\<\n]*+\])?|\]"
)
_DESTINATION = re.compile(
    r"\(\s*+(<[^<>\n]*>|(?:[^\s()\\]++|\\.|\((?:[^\s()]|\([^\s()]*+\))*+\))*+)"
    rf"(?:\s+{_TITLE})?\s*\)"
)
_PLAIN_LINK = re.compile(r"\[([^\[\]\n]*+)\]\([^\s()\[\]]*+\)")
_MAY_CHANGE_A_LINK = re.compile(r"[`\\<~\t]|!\[|    ")
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")


class Link(NamedTuple):
    """One link. `start`, `label_end`, `target_start` and `end` are offsets into the text."""

    style: str
    """`inline`, `image`, `definition`, `html` or `wiki`."""
    written: str
    """The destination, or all between a wikilink's brackets."""
    start: int
    label_end: int
    target_start: int
    end: int

    @property
    def target(self) -> str:
        """The destination without Markdown's brackets and escapes."""
        target = self.written[1:-1] if self.written[:1] == "<" else self.written
        return re.sub(r"\\([^\w\s]|_)", r"\1", target) if "\\" in target else target


class Replacement(NamedTuple):
    """Markdown that takes a whole link's place."""

    markdown: str


Rewrite = Callable[[Link], str | Replacement | None]
"""Gives a link's new destination, "" to leave only its words, or None to keep it."""


def find_links(markdown: str) -> Iterator[Link]:
    """Every link outside code and comments."""
    return iter(_remembered(markdown) if "[" in markdown or "<" in markdown else ())


def links_by_line(markdown: str, first: int) -> list[tuple[int, Link]]:
    """Every link after the line on which it starts, where the text's first line is `first`."""
    found, at = [], 0
    for link in find_links(markdown):
        # A link comes after an image inside it, and so may start further back.
        first += markdown.count("\n", at, link.start) - markdown.count("\n", link.start, at)
        at = link.start
        found.append((first, link))
    return found


@lru_cache(32)
def _remembered(markdown: str) -> list[Link]:
    """Several readers ask for the links of one page, soon after each other."""
    return list(_scan(markdown))


def _scan(markdown: str) -> Iterator[Link]:
    # The line feed lets a definition on the first line match. It puts every offset one too far.
    text = "\n" + blank_code(markdown)
    opened: list[int] = []  # The offset of each `[` that is not closed yet.
    at = 0
    while token := _TOKEN.search(text, at):
        at, group = token.end(), token.lastgroup
        if group == "blank":
            opened.clear()
        elif group in ("definition", "html", "wiki"):
            is_embed = group == "wiki" and text[token.start() - 1] == "!"
            start = token.start() + (group == "definition") - is_embed
            yield Link(group, token[group], start - 1, start - 1, token.start(group) - 1, at - 1)
        elif token[0] == "[":
            opened.append(token.start())
        elif group == "label" or (token[0] == "]" and opened):
            start = token.start() if group else opened.pop()
            if found := _DESTINATION.match(text, at):
                is_image = text[start - 1] == "!" and text[start - 2] != "\\"
                places = start - is_image - 1, at - 2, found.start(1) - 1, found.end() - 1
                yield Link("image" if is_image else "inline", found[1], *places)
                at = found.end()


def rewrite_links(markdown: str, rewrite: Rewrite, links: Iterable[Link] | None = None) -> str:
    """The text with each link as `rewrite` wants it. Pass `links` if they were found already."""
    edits = []
    for link in find_links(markdown) if links is None else links:
        new = rewrite(link)
        if isinstance(new, Replacement):
            edits.append((link.start, link.end, new.markdown))
        elif new == "" and link.style in ("inline", "image"):
            edits.append((link.start, link.start + 1 + (link.style == "image"), ""))
            edits.append((link.label_end, link.end, ""))
        elif new == "" and link.style == "definition":
            edits.append((link.start, link.end, ""))
        elif new is not None:
            edits.append((link.target_start, link.target_start + len(link.written), new))
    parts: list[str] = []
    at = 0
    for start, end, replacement in sorted(edits):
        parts += markdown[at:start], replacement
        at = end
    return "".join(parts) + markdown[at:]


def without_plain_links(markdown: str) -> str | None:
    """A text with only the words of its links, or None if it takes `rewrite_links` to tell."""
    if _MAY_CHANGE_A_LINK.search(markdown):
        return None
    words = _PLAIN_LINK.sub(lambda link: link[1], markdown)
    return None if "[" in words else words


def is_local(target: str) -> bool:
    """Whether a destination names a file, and not a URL or a place on the same page."""
    return target[:1] not in ("", "#", "?") and not _SCHEME.match(target)


def split_target(target: str) -> tuple[str, str]:
    """A destination's path, decoded, and its query or fragment as written."""
    if not ("#" in target or "?" in target or "%" in target):
        return target, ""
    path = target.partition("#")[0].partition("?")[0]
    return unquote(path), target[len(path) :].replace(" ", "%20")


def resolve(target: str, holder: str, root: str = "") -> str | None:
    """The path that a destination in the file `holder` names. A leading `/` means `root`."""
    return _resolved(target, parent(holder), root)


@lru_cache(4096)
def _resolved(target: str, folder: str, root: str) -> str | None:
    if not is_local(target):
        return None
    path = split_target(target)[0]
    return normalise("." + path, root) if path[:1] in "/\\" else normalise(path, folder)


def relative_link(holder: str, path: str) -> str:
    """The destination that leads from the file `holder` to a path."""
    here, there = holder.split("/")[:-1], path.split("/") if path else []
    while here and there and here[0] == there[0]:
        del here[0], there[0]
    relative = "/".join([".."] * len(here) + there) or "."
    return _quoted(relative)


@lru_cache(4096)
def _quoted(path: str) -> str:
    return quote(path, safe="/", errors="surrogateescape")


def markdown_link(label: str, destination: str) -> str:
    """A link whose label is plain text."""
    return f"[{escape(label)}]({destination})"


def escape(text: str) -> str:
    """Plain text on one line, as Markdown that shows exactly that text."""
    return re.sub(r"[\\`*\[\]<|]|(?<!\w)_|_(?!\w)|(?<=\])\(", r"\\\g<0>", " ".join(text.split()))

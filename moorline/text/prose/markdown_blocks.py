"""The blocks of a Markdown or MDX page, with the extensions of the common site generators."""

import re
from collections.abc import Iterator

from moorline.text.markdown import blank_code
from moorline.text.prose.markdown_leaves import Leaf, leaves
from moorline.text.prose.records import Block

# MkDocs and MDX indent ordinary Markdown below these, where CommonMark sees a code block.
_CONTAINER = re.compile(r"\s*(?:!!!|\?\?\?|===|:::|:\s|///|<[A-Za-z])")
_HOLDS_ITS_TEXT = re.compile(r"(?m)^(?:!!!|\?\?\?|===[+!]? +\"|:  ).*\n(?= {4}|\t)")
"""With no empty line between them, CommonMark joins a container and the start of its text."""
_OPENS_A_BLOCK = r"```|~~~|!!!|\?\?\?|===|:::|///|[|<>]|(?:[-*+]|\d+[.)]|#+)\s"
_BODY = re.compile(
    rf"(?:[ \t]++(?!{_OPENS_A_BLOCK})\S.*\n?)*+(?P<rest>(?:(?: {{4}}|\t).*\n?|[ \t]*\n)*+)"
)
"""Its first paragraph stays joined, since that may finish a sentence or say that a name is gone."""
_CODE_DIRECTIVES = "code code-block code-cell sourcecode doctest testcode mermaid math raw".split()
_MAX_DEPTH = 6


def markdown_blocks(text: str, first: int = 1, depth: int = 0) -> Iterator[Block]:
    """The blocks of a text without front matter, whose first line has the number `first`."""
    at = 0
    has_any = depth < _MAX_DEPTH and _HOLDS_ITS_TEXT.search(text)
    for container in _HOLDS_ITS_TEXT.finditer(blank_code(text)) if has_any else ():
        body = _BODY.match(text, container.end()) if container.start() >= at else None
        if body and (rest := body["rest"]).strip():
            yield from _blocks(text[at : body.start("rest")], first, depth)
            first += text.count("\n", at, body.start("rest"))
            yield from markdown_blocks(re.sub(r"(?m)^(?: {4}|\t)", "", rest), first, depth + 1)
            at, first = body.end(), first + rest.count("\n")
    yield from _blocks(text[at:], first, depth)


def _blocks(text: str, first: int, depth: int) -> Iterator[Block]:
    is_contained = False
    for leaf in leaves(text):
        kind, line = leaf.kind, first + leaf.line
        if kind == "html":
            is_contained = True
            yield from _html(line, leaf.text, depth)
        elif kind == "fence":
            yield from _fence(line, leaf.info.strip(), leaf.text, depth)
        elif kind == "indented" and is_contained and depth < _MAX_DEPTH:
            yield from markdown_blocks(leaf.text, line, depth + 1)
        elif kind == "indented":
            yield Block("code", line, leaf.text)
        else:
            last = leaf.info if kind == "row" else leaf.text.rpartition("\n")[2]
            is_contained = bool(_CONTAINER.match(last))
            yield from _words(leaf, line, depth)


def _words(leaf: Leaf, line: int, depth: int) -> Iterator[Block]:
    if leaf.kind == "row":
        yield Block("item", line, leaf.text)
    elif leaf.kind == "heading" and not depth:
        yield Block("heading", line, leaf.text, level=leaf.level)
    else:
        yield from _paragraph("text" if leaf.kind == "paragraph" else "item", line, leaf.text)
        if leaf.level:
            yield Block("target", line, leaf.text)


def _paragraph(kind: str, line: int, text: str) -> Iterator[Block]:
    if not text.startswith(("(", ":::")):
        yield Block(kind, line, text)
    elif label := re.match(r"\(([\w./-]+)\)=", text):
        yield Block("label", line, label[1])
        yield Block(kind, line, text[label.end() :])
    elif included := re.match(r":::+\{((?:literal)?include)\} +(\S+)", text):
        yield Block("directive", line, included[2], included[1])
    elif generated := re.match(r"::: +(\w+(?:\.\w+)+)", text):
        yield Block("directive", line, generated[1], "autoobject")
    else:
        yield Block(kind, line, text)


def _html(line: int, text: str, depth: int) -> Iterator[Block]:
    """A component or tag may hold Markdown without an empty line before it."""
    tag, _, rest = text.partition("\n")
    if "```" in rest and depth < _MAX_DEPTH and not tag.lstrip().startswith("<!--"):
        yield Block("text", line, tag)
        yield from markdown_blocks(rest, line + 1, depth + 1)
    elif not re.match(r"(?i)\s*<(?:script|style)\b", tag):
        yield Block("code" if re.match(r"\s*<pre\b", tag) else "text", line, text)


def _fence(line: int, info: str, code: str, depth: int) -> Iterator[Block]:
    directive = re.match(r"\{([a-z][\w:-]*)\}\s*(.*)", info)
    if directive is None or directive[1] in _CODE_DIRECTIVES:
        language = re.match(
            r"[{. ]*([\w+#-]*)", directive[2] or directive[1] if directive else info
        )
        yield Block("code", line + 1, code, language[1].lower() if language else "")
    elif directive[1] == "eval-rst":
        from moorline.text.prose.rst_blocks import rst_blocks

        yield from (b._replace(line=b.line + line) for b in rst_blocks(code) if b.kind != "heading")
    elif directive[1] == "toctree":
        yield Block("directive", line + 1, code, "toctree")
    else:
        yield Block("directive", line, directive[2], directive[1])
        if depth < _MAX_DEPTH and not directive[1].startswith("version"):
            yield from markdown_blocks(code, line + 1, depth + 1)

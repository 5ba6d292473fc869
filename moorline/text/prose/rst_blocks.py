"""The blocks of a reStructuredText page.

docutils finds the sections, paragraphs, lists, tables and literal blocks. Directives are taken out
first: most are Sphinx's or an extension's, which docutils does not know, and none may run.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, takewhile
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser, states

from moorline.text.prose.excuses import heads_former_names
from moorline.text.prose.records import Block
from moorline.text.source import end_of_indented
from moorline.text.strings import indentation

_DIRECTIVE = r"\s*\.\. +(?:\|[^|]+\| +)?([\w:.+-]+?) ?::(?: +(.*)|$)"
CODE_DIRECTIVES = (
    "code code-block sourcecode testcode doctest ipython parsed-literal jupyter-execute "
    "code-tab click:example click:run"
).split()
_ADMONITIONS = "attention caution danger error hint important note seealso tip warning".split()
_LISTS = ("toctree", "autosummary")
_UNREAD = "raw math graphviz mermaid versionadded versionchanged versionremoved deprecated".split()
_IN_ITS_PLACE = "directive"
"""The name of a field that ends the block above. An example would take the body in."""
_NEARBY = (0, -1, 1, -2, 2, -3, 3)


def _verbatim(text: str, lineno: int, memo: Any, parent: Any) -> Any:
    """Leave inline markup as it is written, and note the line that it starts on."""
    return [nodes.inline(text, text, first=lineno)], []


def rst_blocks(text: str) -> list[Block]:
    """The blocks of a page, in order."""
    lines = rst_lines(text)
    blocks = list(_take_directives(lines))
    blocks += _blocks_of(parse_rst("\n".join(lines)), lines)
    return sorted(blocks, key=lambda block: block.line)


def rst_lines(text: str) -> list[str]:
    """The lines of a page, divided so that docutils counts them as git does."""
    return re.sub(r"[\v\f\x1c-\x1e\x85\u2028\u2029]", " ", text).expandtabs().split("\n")


def parse_rst(text: str) -> nodes.document:
    """The tree of a text that has no directives. Inline markup stays as it is written."""
    document = utils.new_document("", _settings())
    inliner: Any = states.Inliner()  # It builds its patterns in a way that forbids a subclass.
    inliner.parse = _verbatim
    Parser(inliner=inliner).parse(text, document)
    return document


@cache
def _settings() -> Any:
    settings = frontend.get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.line_length_limit = 1 << 30
    return settings


def _take_directives(lines: list[str]) -> Iterator[Block]:
    """Blank each directive in `lines`. A body of prose stays, and is then read as a field's."""
    comment_end, class_name, class_end = 0, "", 0
    for at, line in enumerate(lines):
        if re.fullmatch(r" *\.\. *", line) and "".join(lines[at + 1 : at + 2]).strip():
            comment_end = max(comment_end, end_of_indented(lines, at))
        if at < comment_end:
            continue
        if label := re.match(r"\s*\.\. _`?([^:`]+)`?:\s*$", line):
            yield Block("label", at + 1, label[1])
        found = re.match(_DIRECTIVE, line)
        if found is None:
            continue
        name, argument = found[1].lower(), found[2] or ""
        start, end = at + 1, end_of_indented(lines, at)
        lines[at] = " " * indentation(line) + f":{_IN_ITS_PLACE}:"
        while start < end and re.match(r"\s*:[\w-]+:(?: |$)", lines[start]):
            if name.startswith("auto") and (members := re.match(r"\s*:members:(.*)", lines[start])):
                for member in re.findall(r"\w+", members[1]):
                    yield Block("directive", start + 1, f"{argument}.{member}", "autosummary")
            elif flags := re.match(r"\s*:(?:switch|flag|option|cli)\w*: +(--\w.*)", lines[start]):
                yield Block("directive", start + 1, flags[1], "option")
            lines[start] = ""
            start += 1
        body = "\n".join(lines[start:end])
        if name in CODE_DIRECTIVES:
            yield Block("code", start + 1, body, argument.strip().lower())
        elif name in _ADMONITIONS and argument:  # Its text starts on the directive's own line.
            lines[at] += " " + argument
            _align_first_paragraph(lines, start, end)
            yield Block("directive", at + 1, "", name)
        elif name in _LISTS:
            yield Block("directive", start + 1, body, name)
        else:
            kind = name.rpartition(":")[2].removeprefix("auto")
            is_member = kind in ("method", "attribute") and re.match(r"\w+(?:\(|$)", argument)
            owner = f"{class_name}." if is_member and at < class_end else ""
            yield Block("directive", at + 1, owner + argument, name)
            if kind == "class":
                class_name, class_end = argument.partition("(")[0].strip(), end
        if name in (*CODE_DIRECTIVES, *_LISTS, *_UNREAD):
            lines[start:end] = [""] * (end - start)


def _align_first_paragraph(lines: list[str], start: int, end: int) -> None:
    """Lines that hang further in than the rest of a body would be cut off as a definition."""
    margin = min((indentation(line) for line in lines[start:end] if line.strip()), default=0)
    for at in takewhile(lambda at: lines[at].strip(), range(start, end)):
        lines[at] = " " * margin + lines[at].lstrip()


def _blocks_of(document: nodes.document, lines: list[str]) -> Iterator[Block]:
    line = 1
    for node in document.findall(nodes.TextElement):
        if not (text := node.astext()):
            continue
        if isinstance(node.parent, nodes.system_message):
            if isinstance(node, nodes.literal_block) and text.startswith("+-"):
                yield from _ragged_rows(text, node.parent.get("line", line), lines)
            continue
        if isinstance(node.parent, nodes.field_name) and text == _IN_ITS_PLACE:
            continue
        if isinstance(node, nodes.inline) and "first" in node:
            line = _line_of(text, node["first"], lines)
            if options := _options_before(node.parent):
                yield _option_item(options, line, text, lines)
            else:
                yield _prose(node.parent, line, text)
        elif isinstance(node, (nodes.literal_block, nodes.doctest_block)):
            line = _line_of(text, node.line or line, lines)
            yield Block("code", line, text)
        elif isinstance(node, nodes.comment):
            yield Block("comment", line, text)


def _options_before(paragraph: nodes.Element) -> list[str]:
    """The flags whose description a paragraph opens, in a list of options."""
    description = paragraph.parent
    if not (isinstance(description, nodes.description) and description[0] is paragraph):
        return []
    return [flag.astext() for flag in description.parent[0].findall(nodes.option_string)]


def _option_item(options: list[str], line: int, text: str, lines: list[str]) -> Block:
    """Flags and their description as one item, since that may say that they are gone."""
    listed = rf"(?:^|\|) *{re.escape(options[0])}(?![\w-])"
    above = range(line, max(line + min(_NEARBY), 0), -1)
    first = next((n for n in above if re.search(listed, "".join(lines[n - 1 : n]))), line)
    return Block("item", first, f"``{', '.join(options)}`` " + "\n" * (line - first) + text)


def _ragged_rows(table: str, near: int, lines: list[str]) -> Iterator[Block]:
    """The rows of a grid that docutils refuses, as it does when one of them is too long.

    It reports the line `near`, which may be any of the table's.
    """
    written = [line.strip() for line in table.split("\n")]
    tried = range(min(near, len(lines) - len(written)), max(near - len(written) - 2, -1), -1)
    found = (n for n in tried if all(w == lines[at].strip() for at, w in enumerate(written, n)))
    if (above := next(found, None)) is None:
        return  # It is inside a cell of another table.
    for is_row, group in groupby(enumerate(written, above + 1), lambda line: line[1][:1] == "|"):
        numbers, texts = zip(*group, strict=True)
        cells = (filter(None, map(str.strip, text.split("|"))) for text in texts)
        if is_row:
            yield Block("item", numbers[0], "\n".join(map(" | ".join, cells)))


def _prose(holder: nodes.Element, line: int, text: str) -> Block:
    above = holder.parent
    if isinstance(holder, nodes.title) and isinstance(above, nodes.section):
        level, section = 0, above
        while isinstance(section, nodes.section):
            level, section = level + 1, section.parent  # type: ignore[assignment]
        return Block("heading", line, text, level=level)
    opens_row = isinstance(above, nodes.entry) and above.parent[0] is above
    if opens_row and heads_former_names(_first_header(above)):
        text = "old " + text  # Each cell is a block of its own, and must say this itself.
    opens_item = (isinstance(above, nodes.list_item) or opens_row) and above[0] is holder
    return Block("item" if opens_item or isinstance(holder, nodes.term) else "text", line, text)


def _first_header(cell: nodes.Element) -> str:
    """The text of the first cell in a cell's table."""
    table = cell.parent.parent.parent
    return next(table.findall(nodes.entry)).astext()


def _line_of(text: str, near: int, lines: list[str]) -> int:
    """The line on which a text starts. docutils can be a few lines out, mostly in tables."""
    opening = text.partition("\n")[0].strip().rstrip(":")
    tried = (*(near + step for step in _NEARBY), *range(near, near + 200))
    return next((n for n in tried if 0 < n <= len(lines) and opening in lines[n - 1]), near)

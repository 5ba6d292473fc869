"""A reStructuredText page as GitHub's Markdown.

No directive may run, and most are Sphinx's, which docutils does not know. So each is disguised as a
comment, which keeps its place in a list or a table, and is then rewritten here.
"""

import ast
import csv
import re
import warnings
from collections.abc import Iterable
from textwrap import dedent, indent

from docutils import nodes

from moorline.text.prose.rst_blocks import CODE_DIRECTIVES, parse_rst, rst_lines
from moorline.text.strings import code_block, one_line

from .callouts import KINDS, callout, quoted
from .references import anchor, included, naming, with_bare_words
from .rst_words import Words, image

_MARK = "\ue000"
"""It stands for a directive's second colon. One letter for another keeps a table's columns."""
_DIRECTIVE = r"(?m)((?:^|(?<=\s))\.\. +(?:\|[^|\n]+\| +)?[\w:.+-]+?:):(?=\s|$)"
_PARTS = re.compile(
    rf"(?P<name>[\w:.+-]+):{_MARK} *(?P<argument>.*)"
    r"(?P<options>(?:\n *:[\w-]+:(?: .*)?$)*)(?P<body>(?s:.*))",
    re.MULTILINE,
)
_UNSHOWN = "contents index meta highlight role default-role testsetup testcleanup todo".split()
_WRAPPERS = "only container rst-class module currentmodule grid tabs tab-set glossary table".split()
_TITLED = "topic sidebar rubric tab group-tab tab-item dropdown card grid-item-card".split()
_AS_WRITTEN = ("math", "mermaid", "graphviz", "testoutput")
DIRECTIVES = frozenset(
    (*KINDS, *CODE_DIRECTIVES, *_UNSHOWN, *_WRAPPERS, *_TITLED, *_AS_WRITTEN, "image", "figure")
) | {"include", "literalinclude", "raw", "toctree", "list-table", "csv-table"}
"""The directives that are known by name. Any other is shown as its first line and its body."""


def rst_as_markdown(text: str, shared: str) -> str:
    """A whole page. Links to other pages' labels and titles are left for `References`."""
    disguised = re.sub(_DIRECTIVE, rf"\1{_MARK}", "\n".join(rst_lines(text)))
    try:
        return RstPage(Words(f"{shared}\n{text}")).of_text(disguised).replace(_MARK, ":")
    except RecursionError:
        return code_block(text, "rst")


class RstPage:
    """Rewrites the blocks of one page."""

    def __init__(self, words: Words) -> None:
        self._words = words

    def of_text(self, text: str) -> str:
        """A page or a directive's body as Markdown."""
        return self._inside(parse_rst(text))

    def _inside(self, holder: nodes.Element, depth: int = 0) -> str:
        return _joined(self._block(child, depth) for child in _parts(holder))

    def _block(self, node: nodes.Element, depth: int) -> str:
        match node:
            case nodes.section():
                return self._inside(node, depth + 1)
            case nodes.title():
                words = with_bare_words(self._words.line(node.astext()))
                return f"{'#' * min(depth, 6)} {words}"
            case nodes.literal_block() | nodes.doctest_block():
                return code_block(node.astext(), "python")  # As Sphinx takes it.
            case nodes.comment():
                found = _PARTS.match(node.astext())
                return self.directive(**found.groupdict()) if found else ""
            case nodes.target():
                return "" if "refuri" in node else _joined(map(anchor, node["names"]))
            case nodes.bullet_list() | nodes.enumerated_list():
                marker = "- " if isinstance(node, nodes.bullet_list) else "1. "
                return "\n".join(_item(marker, self._inside(item)) for item in _parts(node))
            case nodes.definition_list_item() | nodes.field() | nodes.option_list_item():
                term, *_, meaning = _parts(node)
                return _item("- ", _joined([self._term(term), self._inside(meaning)]))
            case nodes.footnote() | nodes.citation():
                return _item("- ", self._inside(node))
            case nodes.table():
                return self._table(map(_parts, node.findall(nodes.row)), _heads(node))
            case nodes.block_quote():
                is_prose = any(isinstance(child, nodes.paragraph) for child in node)
                return quoted(self._inside(node)) if is_prose else self._inside(node)
            case nodes.line_block():
                lines = node.findall(nodes.line)
                return "<br>".join(self._words.line(line.astext()) for line in lines)
            case nodes.transition():
                return "***"
            case nodes.system_message():
                is_lost = node[0].astext().startswith("Malformed table")
                return code_block(node[-1].astext()) if is_lost else ""
            case nodes.TextElement():
                return self._words.line(node.astext())
        return self._inside(node, depth)

    def _term(self, term: nodes.Element) -> str:
        if isinstance(term, nodes.option_group):
            return f"`{term.astext()}`"
        return f"**{self._words.line(term.astext())}**"

    def _table(self, rows: Iterable[list[nodes.Element]], heads: int) -> str:
        """As HTML, since a cell may span others and hold lists or code."""
        parts = []
        for number, row in enumerate(rows):
            tag = "th" if number < heads else "td"
            parts.append("<tr>")
            for cell in row:
                spans = (("colspan", cell.get("morecols")), ("rowspan", cell.get("morerows")))
                wide = "".join(f' {name}="{more + 1}"' for name, more in spans if more)
                parts.append(f"<{tag}{wide}>\n\n{self._inside(cell)}\n\n</{tag}>")
            parts.append("</tr>")
        return f"<table>{''.join(parts)}</table>"

    def directive(self, name: str, argument: str, options: str, body: str) -> str:
        """A directive as Markdown. Its `options` and its `body` each start with a line break."""
        name, argument = name.rpartition(":")[2].lower(), argument.strip()
        settings = dict(re.findall(r":([\w-]+): *(.*)", options))
        body = dedent(body)
        if name in (*CODE_DIRECTIVES, *_AS_WRITTEN):
            is_code = name in CODE_DIRECTIVES
            code = body if is_code else argument + body
            return code_block(code.strip("\n"), (argument or "python") if is_code else name)
        if name in ("include", "literalinclude"):
            return "" if argument.startswith("<") else included(argument)
        if name == "raw":
            # In Markdown, an empty line ends HTML. In a `pre` it does not.
            html = body if body.lstrip().startswith("<pre") else re.sub(r"\n\s*\n", "\n", body)
            return html.strip() if argument == "html" else ""
        if name == "toctree":
            return _contents(body, settings)
        if name in ("list-table", "csv-table"):
            return _joined([self._title(argument), self._listed_table(name, body, settings)])
        if name in KINDS and name not in ("admonition", "deprecated"):
            is_example = argument.endswith("::") and body.startswith("\n\n")
            return callout(name, None, self.of_text(argument + indent(body, " " * is_example)))
        if name in _UNSHOWN:
            return ""
        if name not in DIRECTIVES and not argument and _is_python(body):
            return code_block(body.strip("\n"), "python")  # An extension would run it.
        return self._with_heading(name, argument, settings, self.of_text(body))

    def _with_heading(self, name: str, argument: str, settings: dict[str, str], text: str) -> str:
        """A directive whose body is ordinary text, under what its first line gives."""
        if name == "admonition":
            return callout(name, self._words.line(argument), text)
        if name in ("image", "figure"):
            heading = image(argument, settings)
        elif name.startswith(("version", "deprecated")):
            what = name.removeprefix("version").capitalize()
            heading = f"**{what} in version** {self._words.line(argument)}"
        elif name in _TITLED:
            heading = self._title(argument)
        elif name.startswith("auto") and argument:
            heading = naming(f"`{argument}`", argument.partition("(")[0])
        else:
            heading = f"`{argument}`" if argument and name not in _WRAPPERS else ""
        return _joined([heading, text])

    def _title(self, text: str) -> str:
        return f"**{self._words.line(text)}**" if text else ""

    def _listed_table(self, name: str, body: str, settings: dict[str, str]) -> str:
        heads = int(count) if (count := settings.get("header-rows", "")).isdecimal() else 0
        if name == "csv-table":
            lines = filter(str.strip, [settings.get("header", ""), *body.split("\n")])
            texts = csv.reader((line + "\n" for line in lines), skipinitialspace=True)
            cells = ([nodes.entry("", nodes.paragraph(text=t)) for t in row] for row in texts)
            return self._table(map(list, cells), heads + ("header" in settings))
        items = (item for outer in _lists_in(parse_rst(body)) for item in _parts(outer))
        rows = (row for item in items for row in _lists_in(item))
        return self._table(map(_parts, rows), heads)


def _is_python(text: str) -> bool:
    """Whether a text is code with a call in it. A word or two of prose can parse as well."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return any(isinstance(node, ast.Call) for node in ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError, MemoryError):
        return False


def _contents(body: str, settings: dict[str, str]) -> str:
    """A toctree as a list of links. A hidden one stays as a comment, as it orders the pages."""
    entries = re.findall(r"(?m)^(?:(.*?) *<)?([\w./:-]+)>? *$", body)
    links = "\n".join(f"- [{title}](<{page}>)" for title, page in entries if page != "self")
    if "hidden" in settings:
        return f"<!-- {one_line(' '.join(f'({page})' for _, page in entries))} -->"
    return _joined([f"**{settings['caption']}**" if settings.get("caption") else "", links])


def _parts(node: nodes.Element) -> list[nodes.Element]:
    return [child for child in node if isinstance(child, nodes.Element)]


def _lists_in(node: nodes.Element) -> list[nodes.Element]:
    return [child for child in node if isinstance(child, nodes.bullet_list)]


def _heads(table: nodes.Element) -> int:
    return sum(len(head) for head in table.findall(nodes.thead))


def _item(marker: str, text: str) -> str:
    return marker + indent(text, " " * len(marker)).lstrip()


def _joined(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks))

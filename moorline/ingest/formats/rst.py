"""reStructuredText, by way of the HTML that docutils makes of it.

docutils drops what it does not know, and most pages are written for Sphinx. So each directive and
role that is not plain markup gets a stand-in that keeps its words. None reads a file or an address.
"""

import re
from typing import Any

from bs4 import BeautifulSoup
from docutils import nodes
from docutils.core import publish_doctree, publish_from_doctree
from docutils.parsers.rst import Directive, directives, roles
from docutils.utils import unescape
from docutils.writers.html5_polyglot import Writer

from moorline.ingest.formats.common import Converted
from moorline.ingest.formats.html import as_markdown
from moorline.ingest.formats.plain import decoded
from moorline.text.prose.rst_blocks import CODE_DIRECTIVES

_DIRECTIVE = r"\.\. +(?:\|[^|\n]+\|\s+)?([\w:.+-]{1,60}?) ?::"
_ROLE = r":([\w:.+-]{1,60}):`"
_OPTION = r"(?m)^:caption:(?P<caption>.*)|^:[\w-]+:.*"
_PLAIN_DIRECTIVES = (
    "admonition attention caution danger error hint important note tip warning contents csv-table "
    "list-table table figure image replace unicode rubric sidebar topic"
).split()
_PLAIN_ROLES = "emphasis strong literal sub subscript sup superscript pep rfc".split()
_LITERAL_ROLES = "code command file kbd math samp".split()
_VERBATIM = (*CODE_DIRECTIVES, "raw", "math", "graphviz", "mermaid", "toctree", "autosummary")
_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "report_level": 5,
    "halt_level": 5,
    "doctitle_xform": False,
    "docinfo_xform": False,
    "initial_header_level": 1,
    "embed_stylesheet": False,
    "line_length_limit": 1 << 30,
}


def convert(data: bytes) -> Converted:
    """A page with its headings, lists, tables and examples."""
    text, notes = decoded(data)
    for name in {*re.findall(_DIRECTIVE, text.lower())}.difference(_PLAIN_DIRECTIVES):
        directives.register_directive(name, _StandIn)
    for name in {*re.findall(_ROLE, text.lower())}.difference(_PLAIN_ROLES):
        roles.register_local_role(name, _stand_in_role)
    tree = publish_doctree(text, settings_overrides=_SETTINGS)
    _keep_all_words(tree)
    html = publish_from_doctree(tree, writer=Writer(), settings_overrides=_SETTINGS)
    soup = BeautifulSoup(html, "lxml")
    for literal in soup.select("span.literal"):
        literal.name = "code"
    return Converted(as_markdown(soup), unshown=text, notes=notes)


def _keep_all_words(tree: nodes.document) -> None:
    """A block that docutils refused, such as a ragged table or one that is in another file, stays
    as it is written."""
    for message in list(tree.findall(nodes.system_message)):
        if message["level"] >= tree.reporter.ERROR_LEVEL or "deactivated" in message.astext():
            message.replace_self(list(message.findall(nodes.literal_block)))
    for image in list(tree.findall(nodes.image)):  # The writer may open a picture to embed it.
        image.replace_self(nodes.inline("", image.get("alt", "")))


class _StandIn(Directive):
    """Shows a directive's name, its argument with any options, and its body."""

    has_content = final_argument_whitespace = True
    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        name, argument, body = self.name.lower(), "".join(self.arguments), "\n".join(self.content)
        shown = nodes.container()
        if name in CODE_DIRECTIVES:
            argument = re.sub(_OPTION, lambda option: option["caption"] or "", argument)
        if name not in CODE_DIRECTIVES or len(argument.split()) > 1:  # One word is the language.
            words, _ = self.state.inline_text(argument.replace("*", r"\*"), self.lineno)
            shown += nodes.paragraph("", "", nodes.strong("", name + ":"), nodes.Text(" "), *words)
        if name in _VERBATIM:
            shown += nodes.literal_block(body, body)
        else:
            self.state.nested_parse(self.content, self.content_offset, shown)
        return [shown]


def _stand_in_role(name: str, raw: str, text: str, *_: Any, **__: Any) -> Any:
    """A reference shows its title if it has one, and anything else is shown as code."""
    if name not in _LITERAL_ROLES:
        if titled := re.fullmatch(r"(?s)(.+?)\s+<[^<>]+>", text):
            return [nodes.Text(titled[1])], []
        text = text.lstrip("~!")  # These only tell Sphinx how to link.
    return [nodes.literal(raw, unescape(text, True))], []

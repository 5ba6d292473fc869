"""What a page of Markdown has its site's generator insert: a file, or a definition's docs."""

import re
from collections.abc import Iterator

from moorline.text.markdown import LITERAL
from moorline.text.prose.records import Block, Mention
from moorline.text.prose.snippets import chain_mentions
from moorline.text.strings import find_cued

_FILE = r"(?P<file>(?:@(?:site)?/)?[\w./-]*\w\.\w+(?:#[\w-]*\w)?)(?![\w/.]|-\w)"
_INCLUDES = (
    (r"(?<!\\)\{\{ ?#(?:(?:rustdoc_)?include|playground) +", "{{#", "{{ #"),  # mdBook
    (r"(?<![;-])-+8<-+ +[\"']", "8<-"),  # PyMdown's snippets
    (r"\{[!*][>+]? *", "{!", "{*"),  # markdown-include and its kin
    (r"(?m)(?:^ *<<< +|<!-- ?@include: *)", "<<<", "@include"),  # VitePress
    (r"\{%-?\s*include(?:-markdown|_relative)? +[\"']?", "{%"),  # MkDocs' plugins, and Jekyll
    (r"(?m)^ *```[^\n]{0,80}? file=(?=\.\.?/)", " file="),  # remark; without a dot, it is a title
    (r"(?:\{\{[<%]|<[A-Z])[^\n]{0,80}? file=[\"'](?=[^\"'\n]*/)", " file="),  # Hugo and MDX
    (r"(?m)^import \w+ from [\"']!!raw-loader!", "raw-loader"),  # Docusaurus
)
"""What stands before the path of an included file, with the cues that each match holds."""
_DOTTED = r"[A-Za-z_]\w*(?:\.\w+)+"
_REFERENCE = rf"{LITERAL}|(?<![\w\]])\[(?:[^\[\]]*\]\[(?P<id>{_DOTTED})|(?P<own>{_DOTTED})\]\[)\]"
_MEMBERS = rf"(?m)^::: +({_DOTTED}) *(?:\n +\S.*)*?\n +members: *((?:\[.*\]|(?:\n +- .*)+))"


def included_files(markdown: str) -> Iterator[Mention]:
    """The files whose text a page shows. Most such lines stand inside a block of code."""
    for opening, *cues in _INCLUDES:
        for found in find_cued(opening + _FILE, markdown, *cues):
            line = markdown.count("\n", 0, found.start("file")) + 1
            is_quoted = markdown.endswith("`", 0, found.start())  # It only shows the syntax.
            yield from () if is_quoted else [Mention("link", found["file"], line, "included")]


def cross_references(block: Block, markdown: str) -> Iterator[Mention]:
    """The definitions that mkdocstrings links to, as in `[the oven][kiln.Oven]`.

    A label that the page defines is an ordinary link.
    """
    for found in re.finditer(_REFERENCE, block.text) if "][" in block.text else ():
        dotted = found["id"] or found["own"]
        if dotted and not re.search(rf"(?i)\[{re.escape(dotted)}\]:", markdown):
            line = block.line + block.text.count("\n", 0, found.end())
            yield from chain_mentions(dotted.split("."), line, "reference")


def chosen_members(markdown: str) -> Iterator[Mention]:
    """The members that mkdocstrings is told to show of a module or a class."""
    for found in re.finditer(_MEMBERS, markdown) if "members:" in markdown else ():
        for member in re.finditer(r"[-\[,] *[\"']?(\w+)", found[2]):
            line = markdown.count("\n", 0, found.start(2) + member.start(1)) + 1
            yield Mention("name", member[1], line, "reference", found[1])

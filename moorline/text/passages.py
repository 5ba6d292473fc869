"""A file of prose as passages, each with what it mentions. Reading one is a pure function."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import unquote

from moorline.core.errors import FormatError
from moorline.text.decoding import decode
from moorline.text.frontmatter import blank_frontmatter, split_body
from moorline.text.links import Link, find_links, is_local
from moorline.text.markdown import shown_text
from moorline.text.prose import roles
from moorline.text.prose.bindings import Bindings
from moorline.text.prose.examples import example_mentions
from moorline.text.prose.excuses import says_gone, silenced, successors
from moorline.text.prose.generators import chosen_members, cross_references, included_files
from moorline.text.prose.inline import directive_mentions, inline_mentions
from moorline.text.prose.markdown_blocks import markdown_blocks
from moorline.text.prose.records import Block, Mention, Page, Passage
from moorline.text.prose.shapes import HUGO_LINK, fragment_key
from moorline.text.prose.surroundings import Surroundings
from moorline.text.source import end_of_indented
from moorline.text.strings import find_cued

_EXPLICIT_ID = r"\{:? ?(?:\.[\w-]+ +)*#([^\s}]+)[^}]*\}|<\w[^<>]*?\b(?:id|name)=[\"']?([^\"'\s>]+)"
_SCOPE = r"(?m)^(?:globs|paths|applyTo|fileMatchPattern):(.*(?:\n[ \t]*- .*)*)"
_AS_AN_OPTION = r"`(\w+)`(?:\]\([^()]*\))? option\b"
_OF_A_TEMPLATE = frozenset("{}<>$")
_LONGEST_BLOCK = 50_000
"""A longer paragraph or example is data that a program wrote."""


def read_page(path: str, data: bytes, links: Iterable[tuple[Any, ...]] | None = None) -> Page:
    """Read Markdown, MDX, reStructuredText, or the sentences in a YAML knowledge file.

    `links` are the fields of each `Link` below the front matter, if they were found already.
    """
    try:
        text = decode(data)
        blocks, linked = _blocks(path, text, None if links is None else map(Link._make, links))
    except FormatError as error:
        return Page(path, problem=str(error))
    except RecursionError:
        return Page(path, problem="its blocks are nested too deeply")
    blocks = [block for block in blocks if len(block.text) <= _LONGEST_BLOCK]
    passages = list(_split(path, text, blocks))
    starts = [passage.start for passage in passages]
    held: list[list[Mention]] = [[] for _ in passages]
    for mention in sorted(
        _mentions(path, text, blocks, linked, starts), key=lambda mention: mention.line
    ):
        held[max(bisect_right(starts, mention.line) - 1, 0)].append(mention)
    labels = [block.text for block in blocks if block.kind == "label"]
    ids = [*labels, *(p.heading for p in passages)]
    ids += (found[1] or found[2] for found in find_cued(_EXPLICIT_ID, text, "{", "id=", "name="))
    ids += (shown_text(block.text) for block in blocks if block.kind == "target")
    # The brackets of `send(data[, options][, callback])` look like a link, and are none.
    ids += (block.text for block in blocks if block.kind == "heading" and "][" in block.text)
    return Page(
        path,
        tuple(p._replace(mentions=tuple(m)) for p, m in zip(passages, held, strict=True)),
        tuple(map(fragment_key, ids)),
        tuple(label.lower() for label in labels),
        silenced=tuple(silenced(blocks)),
    )


def _blocks(
    path: str, text: str, known: Iterable[Link] | None
) -> tuple[list[Block], list[Mention]]:
    """A page's blocks, and the mentions that stand outside them, such as links and globs."""
    if path.lower().endswith((".rst", ".rest")):
        from moorline.text.prose.rst_blocks import rst_blocks

        return rst_blocks(text), []
    if not roles.is_prose(path.rpartition("/")[2]):
        return list(_sentences(text)), []
    (head, below), body = split_body(text), blank_frontmatter(text)
    blocks = list(markdown_blocks(body))
    first = head.count("\n") + 1
    is_all_below = len(body) - len(below) == first - 1  # No title stands above the front matter.
    found = _links(below, first, known) if is_all_below else _links(body)
    links = [*found, *_indented_links(body, blocks), *_shortcode_links(body)]
    links += [*included_files(body), *chosen_members(body)]
    if not roles.is_instructions(path):
        return blocks, links
    return [*_sentences(head), *blocks], [*_scopes(head), *links]


def _sentences(yaml: str) -> Iterator[Block]:
    for line, text in enumerate(yaml.split("\n"), 1):
        value = re.sub(r"^[\s-]*(?:\S+: )?", "", text)
        if "`" in value or (len(value.split()) > 3 - ("_" in value) and value[0] not in "[{#"):
            yield Block("text", line, value)


def _scopes(frontmatter: str) -> Iterator[Mention]:
    """Cursor writes `globs: *.ts, src/**`, which is no YAML, so the lines are read as text."""
    for found in re.finditer(_SCOPE, frontmatter):
        for glob in re.finditer(r"(?:\{[^{}]*\}|[^\s,\[\]\"'])+", found[1]):
            if re.search(r"[/*.]", glob[0]) and glob[0][0] != "!":
                line = frontmatter.count("\n", 0, found.start(1) + glob.start()) + 1
                yield Mention("path", glob[0], line, "scope")


def _links(markdown: str, line: int = 1, known: Iterable[Link] | None = None) -> Iterator[Mention]:
    counted, labels = 0, Counter[str]()
    links = find_links(markdown) if known is None else known
    for link in sorted(links, key=lambda link: link.target_start):
        line += markdown.count("\n", counted, link.target_start)
        counted = link.target_start
        target = link.target
        if target.startswith("mdc:"):  # Cursor's rules link to a file so, from the root.
            yield Mention("path", target.removeprefix("mdc:").partition("#")[0], line)
        is_inside = is_local(target) or re.match(r"#\w", target)
        if link.style == "definition":  # No reader sees one whose label the page never uses.
            labels = labels or Counter(map(_label_key, re.findall(r"\[([^\[\]]+)\]", markdown)))
            if labels[_label_key(markdown[link.start : link.target_start])] < 2:
                continue
        if link.style != "wiki" and is_inside and _OF_A_TEMPLATE.isdisjoint(target):
            yield Mention("link", unquote(target), line)


def _indented_links(markdown: str, blocks: list[Block]) -> Iterator[Mention]:
    """The links in a call-out, a tab or a component, where CommonMark sees a block of code."""
    lines = markdown.split("\n") if "\n    " in markdown or "\n\t" in markdown else []
    for block in blocks if lines else ():
        is_prose = block.kind in ("text", "item") and "](" in block.text
        if is_prose and lines[block.line - 1].startswith(("    ", "\t")):
            for link in _links(re.sub(r"(?m)^[ \t]+", "", block.text)):
                yield link._replace(line=block.line + link.line - 1)


def _shortcode_links(markdown: str) -> Iterator[Mention]:
    for line, text in enumerate(markdown.split("\n"), 1) if "({{" in markdown else ():
        yield from (Mention("link", to, line, "shortcode") for to in re.findall(HUGO_LINK, text))


def _label_key(label: str) -> str:
    return " ".join(label.strip().strip("[]:").replace(">", " ").lower().split())


def _split(path: str, text: str, blocks: list[Block]) -> Iterator[Passage]:
    lines = text.removesuffix("\n").split("\n")
    headings = [Block("heading", 1, ""), *(block for block in blocks if block.kind == "heading")]
    above: list[tuple[int, str]] = []
    # An entry has front matter, and is kept true on purpose.
    is_paper = path.endswith(".md") and text[:3] != "---" and roles.is_working_paper(path, text)
    is_history = roles.is_past(path) or is_paper or roles.calls_itself_history(*split_body(text))
    # A heading such as "Guide | Changelog", made of links, is a menu.
    menus = {_title(heading.text) for heading in headings if ") | [" in heading.text}
    for heading, following in zip(headings, [*headings[1:], None], strict=True):
        end = following.line - 1 if following else len(lines)
        while end > heading.line and not lines[end - 1].strip(" \t=-~^#*"):
            end -= 1
        title = _title(heading.text)
        above = [(level, name) for level, name in above if level < heading.level]
        trail = tuple(name for _, name in above)
        written = "\n".join(lines[heading.line - 1 : end])
        is_told = any(map(roles.is_history_heading, {*trail, title} - menus))
        is_past = is_history or (is_told and not roles.is_of_a_subcommand(path))
        if heading.level or written.strip() or not following:
            yield Passage(path, title, heading.line, end, written, (), trail, is_past)
        above += [(heading.level, title)] if heading.level else []


def _title(heading: str) -> str:
    if "{" in heading or ":" in heading:
        heading = re.sub(r"\s*\{[:#][^}]*\}\s*$|:[\w:]+:(?=`)", "", heading)
    return shown_text(heading).strip()


def _in_call_outs_of_removal(text: str, blocks: list[Block]) -> set[int]:
    """The lines of each call-out with a title such as "Removed in 2.0"."""
    call_outs = (b for b in blocks if b.kind == "text" and b.text.startswith(("!!!", "???")))
    titles = [block.line for block in call_outs if says_gone(block.text.partition("\n")[0])]
    lines = text.expandtabs(4).split("\n") if titles else []
    return {n for line in titles for n in range(line, end_of_indented(lines, line - 1) + 1)}


def _mentions(
    path: str, text: str, blocks: list[Block], linked: list[Mention], starts: list[int]
) -> list[Mention]:
    bindings, surroundings = Bindings(), Surroundings()
    found: list[Mention] = []
    excused_lines: set[int] = set()
    renamed_to: set[str] = set()
    introduced: tuple[str, ...] = ()  # The kinds of block that a line such as "Removed:" excuses.
    called_out = _in_call_outs_of_removal(text, blocks)
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        count = len(found)
        if block.kind == "code":
            found += example_mentions(block, bindings)
        elif block.kind == "directive":
            found += directive_mentions(block)
        elif block.kind in ("heading", "text", "item"):
            found += map(bindings.qualified, inline_mentions(block))
            found += cross_references(block, text)
        found[count:] = surroundings.read(block, following.text if following else "", found[count:])
        is_opener = block.text.rstrip().endswith(":")
        # Most paragraphs mention nothing, and so have nothing to excuse.
        is_gone = (
            (len(found) > count or is_opener) and block.kind != "code" and says_gone(block.text)
        )
        if is_gone or block.kind in introduced or block.line in called_out:
            excused_lines.update(range(block.line, block.line + block.text.count("\n") + 1))
            renamed_to.update(successors(block.text))
        if block.kind in ("heading", "text"):
            introduced = ("item", "code") if is_gone and is_opener else ()
    found = list(map(bindings.with_origin, found))
    # A passage that says once that a name is gone may use it throughout.
    said_gone = (m for m in found if m.is_excused or m.line in excused_lines)
    retired = {
        (bisect_right(starts, m.line), m.name) for m in said_gone if m.name not in renamed_to
    }
    # An example that shows the definition of a term which the page documents is no invention.
    bindings.forget({m.name for m in found if m.is_term or m.form == "reference"})
    # Nor is a variable that it passes as `{stopSignal}`, if the page calls that an option.
    bindings.forget({option[1] for option in find_cued(_AS_AN_OPTION, text, " option")})

    if roles.is_for_contributors(path) and not roles.is_instructions(path):
        bindings.forget_types()  # There, an example mostly quotes the project's own code.

    def is_excused(mention: Mention) -> bool:
        if mention.kind in ("link", "label"):
            return False  # A broken link helps nobody, whatever the sentence around it says.
        return (
            (bool(retired) and (bisect_right(starts, mention.line), mention.name) in retired)
            or mention.is_excused
            or mention.line in excused_lines
            or bindings.is_invented(mention)
        )

    distinct = dict.fromkeys([*found, *linked])
    return [
        m if m.is_excused == is_excused(m) else m._replace(is_excused=not m.is_excused)
        for m in distinct
    ]

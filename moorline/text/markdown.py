"""The one reading of Markdown: headings, sections, code and comments, as CommonMark defines them.

markdown-it-py finds the blocks. Its parse of the text inside a block costs several times more, so
that is run on headings alone. The library is imported on first use, because hooks import this
module and rarely read Markdown.

Every function takes a text without front matter (see `frontmatter.blank_frontmatter`). Lines are
indices into `text.split("\\n")`: they count from 0, and an `end` is the first line past the range.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from moorline.text.strings import one_line

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

MAX_NESTING = 64
"""The parser drops blocks that are nested deeper than this."""

LITERAL = (
    r"\\[^\n]"
    r"|`(?P<ticks>`*+)(?:(?P<code>(?:[^`\n]++|`++|\n(?![ \t]*\n))+?)`(?P=ticks)(?!`))?"
    r"|<!--(?P<comment>(?:[^\n<]|<(?!!--)|\n(?![ \t]*\n))*?)-->"
)
"""A pattern for inline text that holds no markup: an escape, a code span or a comment.

Each alternative opens with a fixed character, which lets `re` skip quickly to the next candidate.
"""

CLOSED_FENCE = (
    r"(?P<fence>```++)(?P<info>[^`|\n]*+)\n"
    r"(?P<code>(?:.*+\n)*?) {0,3}(?P=fence)`*+[ \t]*+(?=\n|\Z)"
)
"""A pattern for a closed fence at the margin. With a `|`, its first line may head a table."""

_INDENT = re.compile(r"\n[ >*+\-\d.)]*?(?: {4}|\t)")
# A fence, HTML that may span empty lines, or an indentation of four columns.
_MAY_HOLD_CODE = re.compile(rf"```|~~~|<[!?]|<(?i:pre|script|style|texta)|{_INDENT.pattern}")
# At the margin after an empty line, these end every paragraph, quote and list above them.
_FRESH_START = re.compile(r"\n\n(?=[#`|]|[^\W\d_])")
_PLAIN_FENCE = re.compile(rf"(?<=\n\n){CLOSED_FENCE}")
_COMMENT_FENCE = "-->"
"""Stands for the fence of a comment block, as it is what closes one."""
_FOOTNOTE = re.compile(r"(?m)^\[\^[^\]\s]+\]:.*(?:\n(?:[ \t].*)?$)*")
_NOT_PROSE = re.compile(r"\[?!\[|[<|]|\.\. |:::|\[[^\]]*\]:|(?s:.*)\n[-=~^*_]{3,}$")
_OPENING_LINES = 8
_GLANCE = 8000
"""How far `_next_mark` looks for a fence, so that many marks do not take quadratic time."""
# Unicode's letters, marks, digits, letter-like numbers and connectors such as `_`.
_WORD_CATEGORIES = ("L", "M", "Nd", "Nl", "Pc")


class Section(NamedTuple):
    """A heading and the lines below it, subsections included. `title` is Markdown, as written."""

    title: str
    level: int
    heading: int
    start: int
    end: int


class CodeBlock(NamedTuple):
    """A fenced or indented code block. `start` and `end` include the fences."""

    language: str
    code: str
    start: int
    end: int
    fence: str  # Such as "```". Empty for an indented block.


class Snippet(NamedTuple):
    """The text inside a code span or an HTML comment, and the line on which it opens."""

    text: str
    line: int


@cache
def parser() -> MarkdownIt:
    """CommonMark with GitHub's tables. Pins of sections depend on these options."""
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable("table")


@lru_cache(8)
def block_tokens(text: str) -> list[Token]:
    """The block tokens of a text. They are cached, as callers ask several things about one text."""
    tokens: list[Token] = []
    parser().block.parse(text.replace("\r", " "), parser(), {}, tokens)
    if "\n[^" in text:
        # The parser knows no footnotes, so it takes their indented paragraphs for code.
        lines = _FOOTNOTE.sub(lambda note: "\n" * note[0].count("\n"), text).split("\n")
        for token in tokens:
            if token.type == "code_block" and not lines[line_range(token)[0]]:
                token.type = "inline"
    return tokens


def parse_stretch(text: str, start: int, least: int) -> tuple[list[Token], int]:
    """The tokens from `start` to some offset past `least`, and that offset.

    No block may be open at `start`, and none is at the end.
    """
    reach = least
    while fresh := _FRESH_START.search(text, reach):
        stretch = text[start : fresh.end()]
        tokens = block_tokens(stretch)
        may_go_on = tokens and tokens[-1].type in ("fence", "html_block")
        if not (may_go_on and line_range(tokens[-1])[1] >= stretch.count("\n")):
            return tokens, fresh.end()
        reach = fresh.end() + len(stretch)  # Doubling keeps the time linear.
    return block_tokens(text[start:]), len(text)


def line_range(token: Token) -> tuple[int, int]:
    """The first line of a block, and the line after its last."""
    start, end = token.map or (0, 0)
    return start, end


def sections(text: str) -> list[Section]:
    """Every section, in order. A heading inside a quote or a list item starts none."""
    return sections_in(block_tokens(text), text.count("\n") + 1)


def sections_in(tokens: list[Token], line_count: int) -> list[Section]:
    """The sections of a text that is parsed already."""
    found: list[Section] = []
    unclosed: list[int] = []
    for at, token in enumerate(tokens):
        if token.type != "heading_open" or token.level:
            continue
        level, (heading, start) = int(token.tag[1]), line_range(token)
        while unclosed and found[unclosed[-1]].level >= level:
            last = unclosed.pop()
            found[last] = found[last]._replace(end=heading)
        unclosed.append(len(found))
        found.append(Section(one_line(tokens[at + 1].content), level, heading, start, line_count))
    return found


def section_named(text: str, *titles: str) -> Section | None:
    """The first section with one of these lower-case titles, ignoring its number and emphasis."""
    return next(
        (s for s in sections(text) if s.title.lower().strip("*_:0123456789. ") in titles), None
    )


def shown_text(markdown: str) -> str:
    """The words that a reader sees of one line: "Use [`x`](x.md)" shows "Use x"."""
    if not re.search(r"[\\`*_\[<&]", markdown):
        return markdown
    # The definition behind `[words][label]` is elsewhere on the page, so it is taken to exist.
    labels = re.findall(r"\]\[([^\[\]]+)", markdown)
    references = {one_line(label).upper(): {"href": "", "title": ""} for label in labels}
    children = parser().parseInline(markdown, {"references": references})[0].children or ()
    return "".join(child.content for child in children if child.type in ("text", "code_inline"))


def heading_ids(titles: Iterable[str]) -> list[str]:
    """The fragment that GitHub gives each heading of a page, from the text that it shows.

    "Set up, fast" becomes `set-up-fast`, and a second heading with that text `set-up-fast-1`.
    """
    from unicodedata import category

    def kept(character: re.Match[str]) -> str:
        return character[0] if category(character[0]).startswith(_WORD_CATEGORIES) else ""

    repeats: dict[str, int] = {}
    for title in titles:
        name = slug = re.sub(r"[^a-z0-9 -]", kept, title.lower()).replace(" ", "-")
        while name in repeats:
            repeats[slug] += 1
            name = f"{slug}-{repeats[slug]}"
        repeats[name] = 0
    return list(repeats)


def has_heading(text: str) -> bool:
    """Whether a text has a heading of any level."""
    return bool(_first(text, lambda block, _: block.type == "heading_open") or sections(text))


def first_heading(text: str) -> str:
    """The text of the first level-one heading, or ""."""
    return _first(text, lambda block, _: block.tag == "h1")


def first_paragraph(text: str) -> str:
    """The first paragraph of prose on one line, or "". Badges, lists and quotes are passed over."""
    return _first(text, lambda block, words: block.tag == "p" and not _NOT_PROSE.match(words))


def _first(text: str, is_wanted: Callable[[Token, str], bool]) -> str:
    """The text of the first wanted block. Most are near the top, so the top is parsed first."""
    text = without_private_comments(text)
    top = "\n".join(text.split("\n", _OPENING_LINES)[:_OPENING_LINES])
    for part in (top, text):
        tokens = block_tokens(part)
        for block, inline in pairwise(tokens):
            is_whole = part == text or line_range(block)[1] < _OPENING_LINES
            if is_whole and block.nesting > block.level and is_wanted(block, inline.content):
                return one_line(inline.content)
    return ""


def code_blocks(text: str) -> list[CodeBlock]:
    """Every code block, those in quotes and lists included. The language is in lower case."""
    return [block for block in _literal_blocks(text) if block.fence != _COMMENT_FENCE]


def _language(info: str) -> str:
    return re.split(r"[\s,{}]", info.strip().lstrip("{."))[0].lower()


def code_spans(text: str) -> Iterator[Snippet]:
    """Every `code span`, on one line and without the spaces around it."""
    for token in block_tokens(text) if "`" in text else ():
        if token.type == "inline" and "`" in token.content:
            for code, line in _snippets(token, LITERAL, "code"):
                yield Snippet(one_line(code), line)


def comments(text: str) -> Iterator[Snippet]:
    """Every HTML comment outside code."""
    for token in block_tokens(text) if "<!--" in text else ():
        if token.type == "inline":
            yield from _snippets(token, LITERAL, "comment")
        elif token.type == "html_block":
            yield from _snippets(token, r"(?s)<!--(?P<comment>.*?)(?:-->|\Z)", "comment")


def _snippets(token: Token, pattern: str, group: str) -> Iterator[Snippet]:
    line, counted = line_range(token)[0], 0
    for found in re.finditer(pattern, token.content):
        if found[group]:
            line += token.content.count("\n", counted, found.start())
            counted = found.start()
            yield Snippet(found[group].strip(), line)


def without_private_comments(text: str) -> str:
    """A text without Obsidian's `%%comments%%`, which their authors expect no reader to see.

    A `%%` in code, as in a Mermaid diagram, is no comment.
    """
    parts, at = [], 0
    for start, end in _private_comments(text) if "%%" in text else ():
        parts.append(text[at:start])
        at = end
    return "".join(parts) + text[at:]


def _private_comments(text: str) -> list[tuple[int, int]]:
    prose = blank_code(text)
    marks = [found.start() for found in re.finditer(f"{LITERAL}|%%", prose) if found[0] == "%%"]
    spans, at = [], 0
    while at < len(marks):
        start, is_last = marks[at], at + 1 == len(marks)
        end = len(text) if is_last else marks[at + 1] + 2
        before = prose[start - 1 : start] if start else "\n"
        if is_last:
            # Obsidian hides everything below a comment block that is never closed.
            is_comment = before == "\n" and prose[start + 2 : start + 3].isspace()
        else:
            # In "100%%" the mark is an escaped percent sign, unless it closes on the same line.
            is_comment = not before.isdigit() or (
                prose.find("\n", start, end) < 0 and not prose[end - 3].isdigit()
            )
        if is_comment:
            spans.append((start, end))
        at += 2 if is_comment else 1
    return spans


def prose_lines(text: str) -> list[str]:
    """The lines of a text, with those of code blocks and comment blocks left empty."""
    lines = text.split("\n")
    for _, _, start, end, fence in _literal_blocks(text):
        after_comment = lines[end - 1].partition(fence)[2] if fence == _COMMENT_FENCE else ""
        lines[start:end] = [*[""] * (end - start - 1), after_comment]
    return lines


def blank_code(text: str) -> str:
    """A text with spaces in place of its code blocks and comment blocks. No character moves."""
    if not _literal_blocks(text):
        return text
    return "\n".join(map(str.rjust, prose_lines(text), map(len, text.split("\n"))))


def closed(text: str) -> str:
    """A text that more can be added to: a code fence or comment that it leaves open is closed."""
    probe = f"{text}\n\n."
    for block in _literal_blocks(probe)[-1:]:
        if block.end > probe.count("\n"):
            return f"{text.rstrip()}\n{block.fence}\n"
    return text


@lru_cache(8)
def _literal_blocks(text: str) -> list[CodeBlock]:
    """The code blocks and comment blocks. The parser is given only the lines that need it.

    Most are closed fences at the margin, and these mean the same wherever they stand.
    """
    padded = "\n\n" + text
    blocks: list[CodeBlock] = []
    line, at, has_returns = -2, 0, "\r" in text
    while mark := _next_mark(padded, at):
        fence = None if has_returns else _PLAIN_FENCE.match(padded, mark.start())
        start = mark.start() if fence else _fresh_start_before(padded, at, mark.start())
        line += padded.count("\n", at, start)
        if fence:
            at, end = fence.end(), line + fence[0].count("\n") + 1
            language = _language(fence["info"])
            blocks.append(CodeBlock(language, fence["code"], line, end, fence["fence"]))
        else:
            tokens, at = parse_stretch(padded, start, mark.end())
            blocks += _literal_blocks_in(tokens, line)
        line += padded.count("\n", start, at)
    return blocks


def _next_mark(text: str, at: int) -> re.Match[str] | None:
    """As `_MAY_HOLD_CODE.search`, which is slow to pass over the prose above a fence."""
    fence = text.find("```", at, at + _GLANCE)
    end = at + _GLANCE - 2 if fence < 0 else fence
    above = text[at:end]
    is_prose = not ("~" in above or "<" in above or _INDENT.search(above))
    return _MAY_HOLD_CODE.search(text, max(at, text.rfind("\n", at, end)) if is_prose else at)


def _fresh_start_before(text: str, least: int, at: int) -> int:
    return max((found.end() for found in _FRESH_START.finditer(text, least, at + 1)), default=least)


def _literal_blocks_in(tokens: list[Token], first: int) -> Iterator[CodeBlock]:
    for token in tokens:
        is_comment = token.type == "html_block" and token.content.lstrip().startswith("<!--")
        if is_comment or token.type in ("fence", "code_block"):
            start, end = line_range(token)
            fence = _COMMENT_FENCE if is_comment else token.markup
            yield CodeBlock(_language(token.info), token.content, first + start, first + end, fence)

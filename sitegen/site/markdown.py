"""Markdown as GitHub renders it, cleaned of anything active.

The result depends on the text alone, so it can be cached. Links, images and the symbols named in
prose are left for `prose.py` to resolve against one snapshot.
"""

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from moorline.learnings.secrets import redact
from moorline.readers.references import SYMBOL_IN_PROSE, is_symbol

from .highlight import TOKEN_CLASSES, highlight_fence

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_TAGS = {
    *_HEADINGS,
    *"a abbr b blockquote br code dd del details div dl dt em hr i img ins kbd li mark ol".split(),
    *"p pre s section small span strong sub summary sup table tbody td tfoot th thead tr".split(),
    *("picture", "source", "center", "ul", "var"),
}
"""What an author may write. Any other tag is shown as the text that it is, as in `List<T>`."""
_ALERTS = [f"markdown-alert-{name}" for name in "note tip important warning caution".split()]
_CLASSES = {
    "div": {"markdown-alert", *_ALERTS},
    "p": {"markdown-alert-title"},
    "li": {"task-list-item"},
    "pre": {"ml-code"},
    "section": {"footnotes"},
    "span": {"ml-symbol", *TOKEN_CLASSES},
}
_TAG = re.compile(r"<!--.*?-->|<(?:/?([a-zA-Z][a-zA-Z0-9]*)(?=[\s/>]))?", re.S)
_IN_TEXT = re.compile(
    rf"(?P<symbol>{SYMBOL_IN_PROSE.pattern})"
    r"|(?<![^\s(])(?P<site>www\.[\w-]+\.[^\s<]*[^\s<?!.,:*_~)])"
    r"|(?<![^\s(])(?P<mail>[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[a-zA-Z]{2,})"
)


def render(text: str) -> str:
    """Blocks. A leading title is left out and no heading is above `h2`: the page has the `h1`."""
    parser = _parser()
    state: dict[str, Any] = {}
    tokens = parser.parse(redact(text), state)
    _name_headings(tokens)
    if tokens and tokens[0].tag == "h1":
        del tokens[:3]
    if any(token.tag == "h1" for token in tokens):
        for token in (token for token in tokens if token.tag in _HEADINGS[:-1]):
            token.tag = f"h{int(token.tag[1]) + 1}"
    return _clean(parser.renderer.render(tokens, parser.options, state))


def render_inline(text: str) -> str:
    """One line of prose, with no paragraph around it."""
    return _clean(_parser().renderInline(redact(text)))


def _clean(html: str) -> str:
    # Whatever scrolls must be reachable from the keyboard.
    return (
        _cleaner()
        .clean(html)
        .replace("<table>", '<div class="ml-scroll" tabindex="0"><table class="ml-table">')
        .replace("</table>", "</table></div>")
        .replace("<pre", '<pre tabindex="0"')
        .replace("<input ", '<input disabled aria-label="Done" ')
        .replace("<h1", "<h2")
        .replace("</h1>", "</h2>")
        .strip()
    )


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("gfm-like2").use(footnote_plugin)
    # Its guesses take `setup.py` for a host. GitHub links only what `_IN_TEXT` and a scheme mark.
    parser.core.ruler.disable("linkify")
    for name, rule in (
        ("text", _text),
        ("code_inline", _code),
        ("fence", _fence),
        ("code_block", _fence),
        ("html_inline", _html),
        ("html_block", _html),
    ):
        parser.add_render_rule(name, rule)
    return parser


@cache
def _cleaner() -> nh3.Cleaner:
    attributes = {
        **{heading: {"id"} for heading in _HEADINGS},
        "a": {"href", "title", "id", "name"},
        "abbr": {"title"},
        "details": {"open"},
        "img": {"src", "alt", "width"},
        "input": {"checked"},
        "li": {"id"},
        "ol": {"start"},
        "td": {"style", "colspan", "rowspan"},
        "th": {"style", "colspan", "rowspan"},
        "*": set(),
    }
    return nh3.Cleaner(
        tags=(_TAGS - {"source", "picture", "center"}) | {"input"},
        attributes=attributes,
        attribute_filter=_attribute,
        allowed_classes=_CLASSES,
        set_tag_attribute_values={"input": {"type": "checkbox"}},
        filter_style_properties={"text-align"},
        url_schemes={"http", "https", "mailto"},
        link_rel=None,
    )


def _attribute(_tag: str, name: str, value: str) -> str | None:
    if name in ("id", "name"):
        return value if re.fullmatch(r"(?!ml-|__)[\w:.-]+", value) else None
    # With no angle bracket inside a tag, the later passes can find tags by pattern.
    return value.replace("<", "‹").replace(">", "›")


def _name_headings(tokens: Sequence[Token]) -> None:
    """GitHub's ids, so that links to a heading that work there work here."""
    seen: dict[str, int] = {}
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            parts = tokens[at + 1].children or ()
            text = "".join(p.content for p in parts if p.type in ("text", "code_inline"))
            slug = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-") or "section"
            seen[slug] = seen.get(slug, -1) + 1
            token.attrSet("id", f"{slug}-{seen[slug]}" if seen[slug] else slug)


def _text(_renderer: object, tokens: Sequence[Token], at: int, *_: object) -> str:
    text = tokens[at].content
    if not re.search(r"[#$^!~@]|www\.", text):
        return escape(text)
    parts, done = [], 0
    for found in _IN_TEXT.finditer(text):
        word = escape(found[0])
        scheme = "http://" if found["site"] else "mailto:"
        marked = _symbol(word) if found["symbol"] else f'<a href="{scheme}{word}">{word}</a>'
        if found["symbol"] or not _in_link(tokens, at):
            parts += [escape(text[done : found.start()]), marked]
            done = found.end()
    return "".join(parts) + escape(text[done:])


def _in_link(tokens: Sequence[Token], at: int) -> bool:
    return sum(token.nesting for token in tokens[:at] if token.tag == "a") > 0


def _symbol(html: str) -> str:
    return f'<span class="ml-symbol">{html}</span>'


def _code(_renderer: object, tokens: Sequence[Token], at: int, *_: object) -> str:
    text = tokens[at].content
    is_id = is_symbol(text) or re.fullmatch(r"[a-z]+:[\w./-]+", text)
    return f"<code>{_symbol(escape(text)) if is_id else escape(text)}</code>"


def _fence(_renderer: object, tokens: Sequence[Token], at: int, *_: object) -> str:
    language = re.split(r"[\s,{]", tokens[at].info.strip())[0]
    code = highlight_fence(tokens[at].content, language)
    return f'<pre class="ml-code"><code>{code}</code></pre>\n'


def _html(_renderer: object, tokens: Sequence[Token], at: int, *_: object) -> str:
    def keep_or_show(found: re.Match[str]) -> str:
        if found[0].startswith("<!--"):
            return ""
        return found[0] if (found[1] or "").lower() in _TAGS else escape(found[0])

    return _TAG.sub(keep_or_show, tokens[at].content)

"""Markdown through GitHub's own parser, cleaned of anything active.

The result depends on the text alone, so it can be cached. Links, images and the symbols named in
prose are left for `prose.py` to resolve against one snapshot. After cleaning, `<` and `>` stand
only at the ends of tags, so the later passes can find tags by pattern.
"""

import re
from functools import cache
from html import escape, unescape

import nh3
from multimark import Options, markdown_to_html

from moorline.core.model import SIGILS
from moorline.kinds.common.references import AFTER_THE_SIGIL, is_symbol
from moorline.text.markdown import heading_ids

from . import verbatim
from .highlight import highlight_fence

MERMAID = '<pre tabindex="0" class="ml-code ml-mermaid">'
"""Starts the source of a diagram, which diagram.js draws."""
_EXTENSIONS = ["autolink", "strikethrough", "table", "tasklist"]
_OPTIONS = Options.UNSAFE | Options.FOOTNOTES | Options.GITHUB_PRE_LANG
_KEPT = tuple(
    "a abbr b blockquote br caption cite code dd del details dfn div dl dt em figcaption figure h1 "
    "h2 h3 h4 h5 h6 hr i img input ins kbd li mark ol p pre q rp rt ruby s samp section small span "
    "strike strong sub summary sup table tbody td tfoot th thead tr tt ul var wbr".split()
)
_INLINE = tuple("a b br code del em i img kbd s small strong sub sup".split())
_DROPPED = ("aside", "center", "font", "nobr", "picture", "source")
_DEEP = re.compile(r"(\n(?: {0,4}(?:>|[-+*] |\d{1,9}[.)] )){64})")
_ALERT = re.compile(
    r"(?i)<blockquote>\n<p>\[!(note|tip|important|warning|caution)\](?:\n|(?=</p>))"
)
_HEADING = re.compile(r"(?s)<h([1-6])>(.*?)</h\1>")
_BEFORE_THE_TITLE = re.compile(r'(?:\s|</?p>|<a (?:id|name)="[^"]*"></a>)*+(?=<h1>)')
_CODE_BLOCK = re.compile(r'<pre(?: lang="([^"]*)")?>(?:<code>([^<]*)</code></pre>)?')
# Where every alternative opens with a fixed character, `re` skips quickly to the next candidate.
_EACH_SIGIL = "|".join(f"{re.escape(sigil)}{AFTER_THE_SIGIL}(?![^<>]*>)" for sigil in SIGILS)
_SYMBOL = re.compile(rf"(?s)<pre.*?</pre>|<code>([^<]*)</code>|{_EACH_SIGIL}")
_SHORTCODE = re.compile(
    r"(?s)<pre.*?</pre>|<code>.*?</code>|<[^>]*>|(?<![\w:]):[a-z0-9_+-]+:(?!\w)"
)


def render(text: str, title: str = "", is_field: bool = False) -> str:
    """Blocks, with no heading above `h2`: the page has the `h1`.

    An `h1` at the start is left out, unless it says something other than a `title` that is given.
    `is_field` marks the text of a description or a question, where `2*3*4` stays as written.
    """
    html = _named_headings(_cleaned(verbatim.hidden(text, is_field)), title)
    html = _with_emoji(verbatim.with_formulas(html))
    return (
        _CODE_BLOCK.sub(_highlighted, html)
        # Whatever scrolls must be reachable from the keyboard.
        .replace("<table>", '<div class="ml-scroll" tabindex="0"><table class="ml-table">')
        .replace("</table>", "</table></div>")
        .replace("<li><input", '<li class="task-list-item"><input')
        .strip()
    )


def render_inline(text: str) -> str:
    """One line of prose, with no paragraph around it."""
    # The dummy first word keeps the text from starting a list, a heading or a quote.
    line = verbatim.hidden("x " + " ".join(text.split()), is_field=True)
    return _with_emoji(verbatim.with_formulas(_cleaned(line, _INLINE)))


def _cleaned(text: str, tags: tuple[str, ...] = _KEPT) -> str:
    # Nesting is cut off: the time to clean it grows with the square of its depth.
    source = _DEEP.sub(r"\1 \\", "\n" + text)[1:].encode("utf-8", "replace").decode()
    html = verbatim.shown(markdown_to_html(source, options=_OPTIONS, extensions=_EXTENSIONS))
    html = re.sub(r"(?s)<!--(?:(?!<!--).)*?-->", "", html)
    if tags is _INLINE:
        html = html.strip().removeprefix("<p>x ").removesuffix("</p>")
    # Any other tag is shown as the text that it is, as in `List<T>`.
    if "<" in source or tags is _INLINE:  # The parser itself writes only tags that are kept.
        html = re.sub(rf"(?i)<(?!/?(?:{'|'.join([*tags, *_DROPPED])})[\s/>])", "&lt;", html)
    html = _cleaner(tags).clean(html).replace("<input ", '<input disabled aria-label="Done" ')
    html = _ALERT.sub(_alert, html) if "[!" in html else html
    return _SYMBOL.sub(_symbol, html)


@cache
def _cleaner(tags: tuple[str, ...]) -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=set(tags),
        attributes={
            "a": {"href", "title", "id", "name"},
            "abbr": {"title"},
            "details": {"open"},
            "img": {"src", "alt", "width"},
            "input": {"checked"},
            "li": {"id"},
            "ol": {"start"},
            "pre": {"lang"},
            "span": {"title"},
            "td": {"align", "colspan", "rowspan"},
            "th": {"align", "colspan", "rowspan"},
            "*": set(),
        },
        attribute_filter=_attribute,
        allowed_classes={"section": {"footnotes"}},
        set_tag_attribute_values={"input": {"type": "checkbox"}},
        url_schemes={"http", "https", "mailto"},
        link_rel=None,
    )


def _attribute(_tag: str, name: str, value: str) -> str | None:
    if name in ("id", "name"):
        return value if re.fullmatch(r"(?!ml-|__)[\w%:.-]+", value) else None
    return value.replace("<", "‹").replace(">", "›")


def _symbol(found: re.Match[str]) -> str:
    code, word = found[1], found[0]
    if code and (is_symbol(code) or re.fullmatch(r"[a-z]+:[\w./-]+", code)):
        return f'<code><span class="ml-symbol">{code}</span></code>'
    return f'<span class="ml-symbol">{word}</span>' if word[0] in SIGILS else word


def _with_emoji(html: str) -> str:
    return _SHORTCODE.sub(_emoji, html) if re.search(r":[a-z0-9_+-]+:", html) else html


def _emoji(found: re.Match[str]) -> str:
    """`:tada:` as its character. Code and tags are matched only to be passed over."""
    from pymdownx.gemoji_db import aliases, emoji

    known = emoji.get(aliases.get(found[0], found[0]), {})
    points = known.get("unicode_alt") or known.get("unicode")
    return "".join(chr(int(point, 16)) for point in points.split("-")) if points else found[0]


def _alert(found: re.Match[str]) -> str:
    kind = found[1].lower()
    title = f'<p class="markdown-alert-title">{kind.capitalize()}</p>'
    return f'<blockquote class="markdown-alert markdown-alert-{kind}">{title}<p>'


def _named_headings(html: str, title: str) -> str:
    """Give each heading GitHub's id, so that a link to it that works there works here."""
    opening = _BEFORE_THE_TITLE.match(html)
    first = _HEADING.match(html, opening.end()) if opening else None
    titled = first is not None and _letters(title) in _letters(_text_of(_with_emoji(first[2])))
    shift = int(html.count("<h1>") > titled)
    headings = [inner for _, inner in _HEADING.findall(html)]
    ids = heading_ids(_text_of(inner).strip() for inner in headings)
    names = zip(ids, _released_ids(headings), strict=True)
    taken = set(ids)

    def named(found: re.Match[str]) -> str:
        name, released = next(names)
        if titled and first and found.start() == first.start():
            return ""
        level = min(6, int(found[1]) + shift)
        alias = f'<span id="{escape(released)}"></span>' if name and released not in taken else ""
        return f'<h{level} id="{escape(name or released)}">{alias}{found[2]}</h{level}>'

    return _HEADING.sub(named, html).replace("<h1>", "<h2>").replace("</h1>", "</h2>")


def _released_ids(headings: list[str]) -> list[str]:
    """The ids that the first release gave, such as `-tools` for ":wrench: Tools".

    People have linked to them, so a heading answers to this id too where GitHub's differs.
    """
    texts = (_text_of(_with_emoji(inner)).strip().lower() for inner in headings)
    return heading_ids(re.sub(r"[^\w\- ]", "", text) or "section" for text in texts)


def _text_of(html: str) -> str:
    return unescape(re.sub(r"<[^<>]*>", "", html))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _highlighted(found: re.Match[str]) -> str:
    start = '<pre tabindex="0" class="ml-code">'
    if found[2] is None:
        return start
    language = re.split(r"[\s,{]", found[1] or "")[0]
    if language.lower() == "mermaid":
        return f"{MERMAID}<code>{found[2]}</code></pre>"
    formula = language.lower() == "math" and verbatim.mathml(unescape(found[2]), is_block=True)
    return formula or f"{start}<code>{highlight_fence(unescape(found[2]), language)}</code></pre>"

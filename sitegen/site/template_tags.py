"""The tags of Jinja and Liquid, and Hugo's shortcodes inside a line. None is run.

A tag around some words is left out, and one that stands for a value shows the value's name.
"""

import re
from html import escape

from moorline.text.markdown import blank_code

from .callouts import CODE_SPAN
from .components import settings_in

_CUES = ("{{", "{%", "{# ")
_RAW = r"\{%-? *raw *-?%\}(?s:.*?)(?:endraw|\Z)"
_ADDRESS = r"\]\([^()\n]*\)|^ {0,3}\[[^\]\n]+\]:.*|<[A-Za-z][^<>]*>|\bhttps?://\S*"
_LITERAL = r"`[^`\n]+\n[^`\n]+`|<code>[^<]*</code>|\$\$[^$]+\$\$|\$[^\s${][^$\n]*\$|!\[[^\]\n]*\]"
"""Code that `CODE_SPAN` leaves out, formulas, and the words of a picture."""
_COMPUTED_LINK = (
    r"(?:(?<!!)\[(?P<words>[^\[\]]{1,300})\]\(|^(?P<defined>\[[^\]\n^]+\]: +)(?=\{))"
    r"(?=[^()\n]*\{(?:%|\{(?![<%] *(?:rel)?ref )))"
    r"(?P<address>(?(words)[^()]{1,300}|.*))(?(words)\))"
)
_PLAIN_ADDRESS = (
    r"\{\{ *site\.baseurl *\}\}|\{% *(?:link|post_url)\s+(?P<file>[\w./-]+) *%\}"
    r"""|\{\{ *["'](?P<page>[\w./#-]+)["'] *\| *(?:relative_url|absolute_url|url) *\}\}"""
)
"""The ways of Jekyll and Eleventy to write the address of one of the site's own pages."""
_COMMENT = (
    r"(?P<comment>\{# [^{}]* #\}"
    r"|\{%-? *comment *-?%\}(?s:(?!\{%-? *comment).)*?endcomment *-?%\})"
)
_SHORTCODE = r"\{\{[<%] *(?:/ *)?(?P<shortcode>\w[\w/.-]*+)(?P<settings>[^{}]{0,500}?)/? *[>%]\}\}"
_STATEMENT = r"\{%-? *(?P<statement>\w++)[^{}]{0,500}?%\}"
_PARTIAL = (
    r"\{%-? *(?:include\w*|render) +(?P<partial>[\"']?[\w./-]++[\"']?|\{\{[^{}]*\}\})"
    r"(?P<given>(?:[^%]|%(?!\})){0,2000}+)%\}"
)
_NESTING = r"\{%[^%\n]{0,500}%\}"
"""A statement with a value inside it, such as a macro's call, stays whole."""
_VALUE = (
    r"(?<![${\\])\{\{-? *(?P<value>(?!end\b|else\b)[A-Za-z_](?:[\w.]|-(?=\w))*+)"
    r" *(?:\|[^{}\n]*|-)?\}\}"
)
_TAG = re.compile(
    "(?m)"
    + "|".join((CODE_SPAN, _LITERAL, _RAW, _COMPUTED_LINK, _ADDRESS, _COMMENT, _SHORTCODE))
    + f"|{_PARTIAL}|{_STATEMENT}|{_NESTING}|{_VALUE}"
)
_QUOTED_SHORTCODE = r"(\{\{[<%])/\*([^{}]*?)\*/([>%]\}\})"
"""How a page about Hugo shows a shortcode, even in an example."""
_BLOCKS = {
    **{name: name for name in ("if", "unless", "for", "with", "block", "filter")},
    **dict.fromkeys(("elif", "elsif"), "if"),
}
"""The block that each statement belongs to."""
_SILENT = ("set", "assign")
_LEFT_OUT = "\0"
"""Marks where a tag was. A line of such marks goes whole, as an empty one would end a table."""


def without_template_tags(text: str) -> str:
    """A page without the tags outside its code and its `raw` blocks."""
    if not any(cue in text for cue in _CUES):
        return text
    prose = blank_code(text)
    ended = set(re.findall(r"\{%-? *end(\w+)", re.sub(CODE_SPAN, "", prose)))
    closed = set(re.findall(r"\{\{[<%] */ *([\w/.-]+)", prose))

    def rewritten(tag: re.Match[str]) -> str:
        if prose[tag.start()] == " ":
            return tag[0]
        if tag["address"]:
            return _of_link(tag)
        if name := tag["shortcode"]:
            return tag[0] if name in ("ref", "relref") else _of_shortcode(tag, name in closed)
        if tag["partial"]:
            return _of_partial(tag)
        if tag["statement"]:
            return _LEFT_OUT if _shows_nothing(tag, ended) else tag[0]
        return _variable(tag["value"]) if tag["value"] else _LEFT_OUT if tag["comment"] else tag[0]

    marked = _TAG.sub(rewritten, text)
    return re.sub(rf"(?m)^(?:[ \t]*{_LEFT_OUT})++[ \t]*\n|{_LEFT_OUT}", "", marked)


def with_shortcodes_unquoted(text: str) -> str:
    """A page with `{{< a >}}` for `{{</* a */>}}`."""
    return re.sub(_QUOTED_SHORTCODE, r"\1\2\3", text)


def _of_link(link: re.Match[str]) -> str:
    address = re.sub(_PLAIN_ADDRESS, r"\g<file>\g<page>", link["address"])
    if link["defined"]:  # With a space in it, an address needs these brackets.
        return link["defined"] + (f"<{address}>" if "{" in address else address)
    words = without_template_tags(link["words"])
    return words if "{" in address else f"[{words}]({address})"


def _of_shortcode(tag: re.Match[str], holds_words: bool) -> str:
    settings = settings_in(tag["settings"])
    words = settings.get("text") or settings.get("header") or settings.get("title")
    if words or holds_words:
        return escape(words or "") + " " * bool(words and holds_words)
    return _variable(settings.get("") or tag["shortcode"])


def _of_partial(tag: re.Match[str]) -> str:
    """A template that is taken in shows the words that it is given, or else its name."""
    settings = settings_in(tag["given"])
    words = settings.get("content") or settings.get("text")
    return escape(words, quote=False) if words else _variable(tag["partial"].strip("\"'{} "))


def _shows_nothing(tag: re.Match[str], ended: set[str]) -> bool:
    """A block that never ends, or an assignment inside a sentence, is only being talked about."""
    statement = tag["statement"]
    if statement in _SILENT:
        return not re.search(r"\w $", tag.string[max(tag.start() - 2, 0) : tag.start()])
    if statement == "else":
        return not ended.isdisjoint(_BLOCKS)
    return _BLOCKS.get(statement.removeprefix("end")) in ended


def _variable(name: str) -> str:
    return f"<var>{escape(name).replace('_', '&#95;')}</var>"

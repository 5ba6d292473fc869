"""What other site generators understand inside a line, as GitHub's Markdown."""

import re
from html import escape, unescape

from moorline.text.markdown import blank_code

from .callouts import CODE_SPAN
from .components import settings_in
from .references import label_link

_REFERENCE = (
    r"(?<![\w\])!\\])\[(?P<words>(?:`[^`\n]+`|[^\[\]`\n])+)\]"
    r"\[(?P<label>(?=[^\]]*?[a-z]{3})\w+[. -][\w. -]+|)\](?![(\[])"
)
"""A label has a word in it, which tells a reference from a pattern such as `[a-z][0-9]`."""
_HIDDEN = (
    r"(?P<hidden>\{%-? *(?:end)?raw *-?%\}"
    r"|:(?:octicons|material|fontawesome|simple)-[a-z0-9-]+:(?:\{[^{}\n]*\})? ?)"
)
"""The marks that keep MkDocs' macros out of a text, and the icons of its Material theme."""
_HUGO_PAGE = r"""\{\{[<%] *(?:rel)?ref "(?P<page>[\w./#-]+)" *[>%]\}\}"""
_KEYS = r"(?<![\w+])\+\+(?P<keys>[\w-]+(?:\+[\w-]+)*)\+\+(?![\w+])"
_MEDIA = (
    r"<(?P<media>video|audio|iframe)(?P<sources>\s[^<>]*/(?=>)"
    r"|\s(?:(?!```|<(?P=media))(?:.|\n(?! *\n))){0,2000}?</(?P=media))>"
)
_COMPONENT = r"<(?P<tag>[A-Z][a-z]\w*)(?: [^<>\n]*)?>(?P<inside>.{0,500}?)</(?P=tag)>"
_EMPTY_COMPONENT = r"<[A-Z][a-z]\w* (?P<settings>[^<>\n=]*=[^<>\n]*)/>"
_MARKS = re.compile(
    "|".join((_REFERENCE, CODE_SPAN, _HIDDEN, _HUGO_PAGE, _KEYS, _MEDIA))
    + f"|{_EMPTY_COMPONENT}|{_COMPONENT}"
)
_ICONS = (":octicons-", ":material-", ":fontawesome-", ":simple-")
_CUES = ("][", "%}", *_ICONS, "ref ", "++", "</", "/>")


def without_inline_marks(text: str, has_components: bool) -> str:
    """A page with Markdown in place of each mark outside its code."""
    if not any(cue in text for cue in _CUES):
        return text
    prose = blank_code(text)
    defined = set(map(str.lower, re.findall(r"\[([^\[\]]+)\]:", prose)))

    def rewritten(found: re.Match[str]) -> str:
        if prose[found.start()] == " " or (found["tag"] and not has_components):
            return found[0]
        if words := found["words"]:
            label = found["label"] or words
            return found[0] if label.lower() in defined else _reference(words, label)
        if found["settings"]:
            is_badge = has_components or found[0].startswith("<Badge ")
            badge = is_badge and settings_in(found["settings"]).get("text")
            return f"<small>{escape(badge)}</small>" if badge else found[0] * (not has_components)
        if found["keys"]:
            return "+".join(f"<kbd>{key.title()}</kbd>" for key in found["keys"].split("+"))
        if found["media"]:
            return _link_to_media(found["media"], found["sources"])
        return "" if found["hidden"] else found["page"] or found["inside"] or found[0]

    return _MARKS.sub(rewritten, text)


def _reference(words: str, label: str) -> str:
    """For mkdocs-autorefs, a label that the page does not define is a heading or a name."""
    is_name = re.fullmatch(r"\w+(?:\.\w+)+", words)
    return label_link(f"`{words}`" if is_name else words, re.sub("[`<>]", "", label))


def _link_to_media(tag: str, sources: str) -> str:
    source = re.search(r"""\bsrc=["']([^"'<>]+)""", sources)
    words = "Embedded page" if tag == "iframe" else tag.capitalize()
    return f'<a href="{escape(unescape(source[1]))}">{words}</a>' if source else ""

"""The components of MDX and Vue, and Hugo's shortcodes as GitHub's Markdown. None is run.

One that holds text becomes a call-out, or that text under its title. One that is empty is left out,
unless it names a file or a picture.
"""

import re
from textwrap import dedent, indent

from moorline.text.markdown import blank_code
from moorline.text.strings import code_block

from .callouts import FENCE, KINDS, callout
from .references import included

_SETTINGS = r"""(?:"[^"]*"|\{(?:[^{}]|\{[^{}]*\})*\}|[^"{}<>%])*?"""
_HIGHLIGHT = (
    rf"(?m){FENCE}|^(?P<margin> *)\{{\{{?[<%] *highlight +\W?(?P<language>[\w+-]*+)"
    r"(?>.*?[%}]\}+)"
    r"(?P<code>(?s:(?!\{\{?[<%] *highlight).)*?)\{\{?[<%] *(?:/ *|end)highlight *[>%]\}+"
)
"""An example, as Hugo and Jekyll mark it."""
_TAG = re.compile(
    rf"(?m){FENCE}"
    r"|^(?P<margin> *)(?:<(?P<component>[A-Z][\w.]*+|template(?= +[#v]))"
    r"|\{\{[<%] *(?P<shortcode>\w[\w/-]*+))"
    rf"(?P<settings>{_SETTINGS})(?P<empty>/?) *(?(component)>|[>%]\}}\}})"
    r"|(?:</|\{\{[<%] */ *)(?P<closed>[\w./-]+)(?:>| *[>%]\}\})(?= *$)"
)
_SETTING = r"""(?:(?<![\w-])([\w-]++)=)?(?:"([^"]*)"|'([^']*)'|(?<![^\s"'=])([^\s"'=]++)(?!\S))"""
_COMPUTED = r'''(?<![\w-])[\w-]++=\{(?s:.*)\}|(?<!\S)(?:[:@]|v-)[\w:.-]+="[^"]*"'''
_BOXES = ("admonition", "alert", "aside", "callout", "hint", "notice")
_MOST_OPEN = 50
"""A shortcode need not be closed, so a page can leave any number open."""


def without_components(text: str, has_components: bool) -> str:
    """A page with Markdown in place of each component or shortcode that opens a line."""
    text = re.sub(_HIGHLIGHT, _of_highlight, text) if "highlight" in text else text
    prose, at = blank_code(text), 0
    parts: list[str] = []
    opened: list[tuple[re.Match[str], int]] = []  # Each with its place among the parts.
    for tag in _TAG.finditer(text):
        parts.append(text[at : tag.start()])
        at = tag.end()
        closes = [n for n, (other, _) in enumerate(opened) if _name(other) == tag["closed"]]
        # Inside a component, an indented line is no example.
        is_inside = any(other["component"] for other, _ in opened)
        is_text = tag["fence"] or (tag["component"] and not has_components)
        if closes:
            (opener, place), opened = opened[closes[-1]], opened[: closes[-1]]
            parts[place:] = [_of_filled(opener, "".join(parts[place + 1 :]))]
        elif is_text or not (is_inside or prose[tag.start() : at].strip()):
            parts.append(tag[0])
        else:
            if _name(tag) and not tag["empty"]:
                opened = [*opened[-_MOST_OPEN:], (tag, len(parts))]
            is_alone = text[at : at + 1] in ("\n", "")
            is_markup = tag["empty"] or tag[0].endswith("}")  # `<Name>` may be a placeholder.
            parts.append(_of_empty(tag) if is_alone and is_markup else tag[0])
    return "".join(parts) + text[at:]


def _of_highlight(found: re.Match[str]) -> str:
    if found["fence"]:
        return found[0]
    code = re.sub(r"\{%-? *(?:end)?raw *-?%\}", "", found["code"])
    example = code_block(dedent(code).strip("\n").rstrip(), found["language"])
    return f"\n{indent(example, found['margin'])}\n"


def _name(tag: re.Match[str]) -> str:
    return tag["component"] or tag["shortcode"] or ""


def _of_filled(tag: re.Match[str], inside: str) -> str:
    name, settings = _name(tag).lower(), settings_in(tag["settings"])
    text = dedent(inside.expandtabs(4)).strip("\n").rstrip()
    title = _first(settings, "title", "label", "header", "name", "value", "tabID")
    title = title or (settings.get("", "") if tag["shortcode"] else "")
    if name == "comment":
        return ""
    if name in _BOXES:
        kind = _first(settings, "type", "context", "color", "kind", "")
        shown = callout(kind or "note", settings.get("title"), text)
    else:
        shown = callout(name if name in KINDS else None, title, text)
    return f"\n{indent(shown, tag['margin'])}\n"


def _of_empty(tag: re.Match[str]) -> str:
    settings = settings_in(tag["settings"] or "")
    path = _first(settings, "src", "file", "path", "")
    if not re.fullmatch(r"[\w./-]+\.\w+", path):
        return ""
    if _name(tag).lower() in ("figure", "image", "img"):
        return f"{tag['margin']}![{_first(settings, 'alt', 'caption', 'title')}](<{path}>)"
    return f"\n{tag['margin']}{included(path, is_whole=len(settings) == 1)}\n"


def settings_in(written: str) -> dict[str, str]:
    """A tag's settings by name. The first that has no name is under the empty one."""
    found = re.findall(_SETTING, re.sub(_COMPUTED, "", written))
    return {name: "".join(values) for name, *values in reversed(found)}


def _first(settings: dict[str, str], *names: str) -> str:
    return next((settings[name] for name in names if name in settings), "")

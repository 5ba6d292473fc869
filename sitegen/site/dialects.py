"""Rewrites pages that were written for other site generators as GitHub's Markdown."""

import re
from collections.abc import Iterator
from textwrap import dedent, indent

from moorline.text.markdown import LITERAL, blank_code, code_blocks, prose_lines
from moorline.text.source import end_of_indented, indent_of

from .callouts import FENCE, KINDS, callout
from .components import without_components
from .inline_marks import without_inline_marks
from .references import included
from .template_tags import with_shortcodes_unquoted, without_template_tags

_BOXES = "|".join((*KINDS, r"(?<=callout )\w+"))
_INDENTED_BOX = re.compile(r'(?:(?:!!!|\?\?\?\+?) *([\w-]+)[\w -]*|===\+?) *(?:"(.*)")?\s*')
_FENCED_BOX = re.compile(rf"(?i):::+ *(?:callout )?\{{?({_BOXES})\b\}}?\[? *(.*?)\]?\s*")
_REFERENCE = re.compile(r"(?:(#+ )|(?=.*\.))::: +([\w.]*\w)\s*")
_HEADING_ID = re.compile(r"(#+ .*?)(?: #++)?(?:(?<! ) ++)?\{:? ?#([\w.:-]+)[^{}]*\}\s*")
_MODULE_LINE = re.compile(
    r"""import (?:(?:\w+|.*[{*].*) from )?["']\S+["'];?\s*| *:::+(?: *[\w-]+)?\s*"""
)
_ATTRIBUTES = re.compile(
    rf"{LITERAL}|(?:\[\]\(\)\{{:?|^\{{:) ?#(?P<id>[\w.:-]+) ?\}}"
    r"""|(?<=\))\{:? ?(?P<classes>(?:\.[\w-]++|\w++=["'\w%]++) ?)+\}"""
)
_OF_MDX = rf"""(?m){FENCE}|^import \{{[\w\s,]*\}} from ["']\S+$"""
"""Imports over several lines."""
_OF_MYST = rf"(?m)(?P<myst>^ *(?:```+|:::+)\{{[a-z]|\{{[a-z][\w:-]*\}}`|^\(\S.*\)= *$)|{LITERAL}"
"""A directive, a role or a label. Code such as `/users/{id}` is matched to pass over it."""
_SIGN_OF_MDX = r"""(?m)^import [\w{].* from ["']|^ *<Tab(?:s|Item)\b"""
"""Docusaurus reads a `.md` file as MDX too. Elsewhere, a tag with a capital is just text."""
_SIGN_OF_VUE = (
    r"(?m)^<script setup|^ *<(?=[A-Z]\w*[a-z])(\w++)"
    r"(?:[^<>]*/> *$|(?:\s[^<>]*)?> *$(?=(?s:.{0,5000}?)^ *</\1>))"
)
"""A tag with a capital on lines of its own, which is closed, is a component and no placeholder."""
_LABELLED_FENCE = (
    r"(?m)^(?P<margin>[ >]*)(?:```++(?!.*`)|~~~).*?(?<!=) "
    r"(?:\[(?P<label>(?![\d,| -]*\])(?:[^\[\]\n]|\[[^\[\]\n]*\])++)\]"
    r"""|title=(?P<quote>["'])(?P<title>.+?)(?P=quote))"""
)
"""A label may hold brackets, as `pages/[id].vue` does. Numbers alone are the lines to mark."""
_FOR_A_LAYOUT = (
    rf"(?m){FENCE}|^(?:\[\[_?(?i:toc)_?\]\]|\[TOC\]|\{{:? ?(?:\.[\w-]++ ?)+\}}"
    r"|\{:(?! ?#)(?:toc|no_toc|:[^{}\n]*|(?=[^{}\n]*=| ?\.)[^{}\n]*)\}"
    r"|# \{\{ *\$frontmatter\.title *\}\}) *$"
)
"""A table of contents and a title, which the site makes by itself, and a class for a block."""
_ACTIVE = rf"(?m){FENCE}|^<(?P<tag>script|style|svg)\b(?s:(?!^<(?P=tag)).)*?</(?P=tag)>"
_INCLUDE = (
    r"""(?:\{\{#(?:rustdoc_)?include +|--8<-- +["']|<<< +(?:@(?=/))?"""
    r"""|\{%-? *include(?:-markdown)? +["'](?![\w./-]+\.(?:html?|j2|jinja2?|liquid|njk|twig)\b)"""
    r"""|\{!+>? *|\{\* +)(?P<path>[\w./-]+\.\w+)"""
    r"(?:(?P<part>[:#]|[\"' !].*\b(?:(?!hl)\w+ *=|ln\[))[^\n]*|[{ !\"'][^\n]*|\}\}) *"
)
_CUES_OF_INCLUDE = ("{{#", "--8<--", "<<< ", "{%", "{!", "{* ")
_CODE_INCLUDE = r"<!-- ?codeinclude ?-->(?P<links>(?s:.*?))<!-- ?/codeinclude ?-->"
_BEFORE_MARKDOWN = (
    rf"(?m){FENCE}|(?:</summary>|<div [^<>]*>) *$(?=\n *```)"
    r"|<\w+ [^<>]*(?<![\w-])markdown\b[^<>]*> *$(?=\n.)"
)
"""A tag with Markdown in it, where GitHub needs an empty line between the two."""
_INCLUDING = (
    rf"(?m)^(?P<margin> *)(?P<open>```+.*\n *)?{_INCLUDE}(?(open)\n *```+ *)$|{FENCE}"
    r"|\{%-? *raw *-?%\}(?s:.*?)(?:endraw|\Z)"
)
"""How mdBook, MkDocs and VitePress take a file in, on a line or as the whole of an example."""
_FOR_THE_THEME = (
    r"(?m)^ *// ---cut-start---\n(?s:.*?)// ---cut-end---\n"
    r"| *(?://|#) \[!code (?P<mark>[^\]\n]*)\] *$"
)
"""In VitePress' examples, the lines that are hidden and the marks that colour a line."""


def as_github_markdown(path: str, text: str, shared: str = "") -> str:
    """A page of any format that Moorline reads. Nothing is included or run.

    `shared` is a text with the substitutions that Sphinx adds to every page.
    """
    if path.lower().endswith((".rst", ".rest")):
        from .rst_page import rst_as_markdown

        return _without(_ACTIVE, rst_as_markdown(text, shared))
    is_mdx = path.lower().endswith(".mdx") or _has_sign(_SIGN_OF_MDX, text)
    has_components = is_mdx or _has_sign(_SIGN_OF_VUE, text)
    text = _without(_OF_MDX, text) if is_mdx else text
    text = _without(_ACTIVE, text) if re.search("<(?:script|style|svg)", text) else text
    if any(found["myst"] for found in re.finditer(_OF_MYST, text)):
        from .myst import myst_as_markdown

        text = myst_as_markdown(text, shared)
    if "[!code " in text or "---cut-start---" in text:
        text = re.sub(_FOR_THE_THEME, _of_mark, text)
    if any(cue in text for cue in _CUES_OF_INCLUDE):
        text = re.sub(_INCLUDING, _of_include, text)
    if has_components or any(cue in text for cue in ("{{<", "{{%", "endhighlight")):
        text = without_components(text, has_components)
    text = _without(_FOR_A_LAYOUT, text)
    if "codeinclude" in text:
        text = re.sub(f"(?m){FENCE}|{_CODE_INCLUDE}", _of_code_include, text)
    text = re.sub(_BEFORE_MARKDOWN, lambda found: found["fence"] or found[0] + "\n", text)
    if re.search(r"(?m)^(?: *(?:!!!|\?\?\?|===|:::)|import |#+ :::)|\{:? ?#|\)\{", text):
        text = "\n".join(_of_markdown(text))
    if re.search(_LABELLED_FENCE, text):
        text = _with_labels(text)
    text = without_inline_marks(text if is_mdx else without_template_tags(text), has_components)
    return with_shortcodes_unquoted(text)


def _has_sign(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text) and re.search(pattern, blank_code(text)))


def _with_labels(text: str) -> str:
    """Each example under the name of its tab or its file.

    Tabs and call-outs must be rewritten first. Only then is an indented fence surely a quoted one.
    """
    lines = text.split("\n")
    for block in code_blocks(text):
        if block.fence and (found := re.match(_LABELLED_FENCE, lines[block.start])):
            label = re.sub(r"[^\w\s./-]|_", r"\\\g<0>", (found["label"] or found["title"]).strip())
            margin = found["margin"]
            lines[block.start] = f"{margin.rstrip()}\n{margin}**{label}**\n{lines[block.start]}"
    return "\n".join(lines)


def _without(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda found: found["fence"] or "", text)


def _of_mark(found: re.Match[str]) -> str:
    meaning = {"--": "removed", "++": "added"}.get(found["mark"])
    return found[0].partition("[")[0] + meaning if meaning else ""


def _of_include(found: re.Match[str]) -> str:
    if not found["path"]:
        return found[0]
    return f"\n{found['margin']}{included(found['path'], not found['part'])}\n"


def _of_code_include(found: re.Match[str]) -> str:
    links = re.findall(r"\]\(([\w./-]+)\)(\s+\w+:)?", found["links"] or "")
    return found["fence"] or "".join(f"\n{included(path, not part)}\n" for path, part in links)


def _of_markdown(text: str) -> Iterator[str]:
    """The call-outs, tabs, references and heading ids of MkDocs, VitePress and Docusaurus."""
    lines, prose = text.split("\n"), prose_lines(text)
    at, ends = 0, _ends_of_fenced(prose)
    while at < len(lines):
        line, end = prose[at], at + 1
        if (box := _INDENTED_BOX.fullmatch(line.lstrip())) and any(box.groups()):
            end = end_of_indented(lines, at)
            yield _box(box[1], box[2], lines[at + 1 : end], line)
        elif box := _FENCED_BOX.fullmatch(line.lstrip()):
            end = ends.get(at, at + 1)
            yield _box(box[1], box[2], lines[at + 1 : end - 1], line)
        elif reference := _REFERENCE.fullmatch(line):
            end = end_of_indented(lines, at)
            yield f"\n{reference[1] or ''}`{reference[2]}`\n"
        elif heading := _HEADING_ID.fullmatch(line):
            yield f'{heading[1]}<a id="{heading[2]}"></a>'
        else:
            shown = _ATTRIBUTES.sub(_of_attributes, lines[at]) if line else lines[at]
            yield "" if _MODULE_LINE.fullmatch(line) else shown
        at = end


def _of_attributes(found: re.Match[str]) -> str:
    """`[](){#name}` and `{: #name}` are anchors, and `{.button}` after a link only styles it."""
    return f'<a id="{found["id"]}"></a>' if found["id"] else "" if found["classes"] else found[0]


def _ends_of_fenced(lines: list[str]) -> dict[int, int]:
    """For each line that opens a box, the line after the `:::` that closes it, if one does."""
    ends, opened = {}, []
    for at, line in enumerate(map(str.strip, lines)):
        if not line.startswith(":::") or _REFERENCE.fullmatch(line):
            continue
        if line.strip(":"):
            opened.append(at)
        elif opened:
            ends[opened.pop()] = at + 1
    return ends


def _box(kind: str | None, title: str | None, body: list[str], opening: str) -> str:
    """A call-out, as far in as its opening line stood."""
    text = "\n".join(_of_markdown(dedent("\n".join(body).expandtabs(4)).strip("\n")))
    return indent(f"\n{callout(kind, title, text)}\n", " " * indent_of(opening))

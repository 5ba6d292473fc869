"""The directives, roles and labels of MyST, which is Sphinx's Markdown, as GitHub's Markdown."""

import re
from textwrap import dedent, indent

from moorline.text.markdown import LITERAL

from .callouts import PRE
from .references import anchor
from .rst_page import DIRECTIVES, RstPage, rst_as_markdown
from .rst_words import Words

_MARKUP = re.compile(
    r"(?m)^(?P<margin> *)(?P<fence>```++|~~~++|:::++(?=\{))"
    r"(?:\{(?P<name>[\w:-]+)\})?(?P<argument>(?(name).*|[^`\n]*))"
    r"(?:\n *---(?P<yaml>(?:\n *[\w-]+:.*)+)\n *---$)?"
    r"(?P<options>(?:\n *:[\w-]+:(?: .*)?$)*+)(?P<body>(?s:.*?))(?:\n *(?P=fence) *$|\Z)"
    r"|^\((?P<label>[\w./ -]+)\)= *$|(?P<remark>^% .*\n)"
    rf"|{PRE}"
    rf"|(?:\{{(?P<role>[a-z][\w:-]*)\}}(?=`))?(?:{LITERAL})"
)
_OBJECTS = r"version\w+|auto\w+|(?:\w+:)?(?:function|class|method|attribute|data|exception|option)"


def myst_as_markdown(text: str, shared: str) -> str:
    """A whole page. `shared` has the substitutions that its reStructuredText may use."""
    try:
        return _MystPage(shared).of_text(text)
    except RecursionError:
        return text


def _of_role(found: re.Match[str]) -> str:
    return Words("").line(f":{found['role']}:`{found['code']}`")


class _MarkdownWords(Words):
    """A title or a table's cell, which is Markdown already but for its roles."""

    def line(self, text: str) -> str:
        return _MARKUP.sub(lambda m: _of_role(m) if m["role"] and m["code"] else m[0], text)


class _MystPage(RstPage):
    """MyST has the directives of reStructuredText, with Markdown inside them."""

    def __init__(self, shared: str) -> None:
        super().__init__(_MarkdownWords(shared))
        self._shared = shared

    def of_text(self, text: str) -> str:
        return _MARKUP.sub(self._of_markup, text).strip("\n")

    def _of_markup(self, found: re.Match[str]) -> str:
        name = found["name"] or ""
        if found["remark"]:
            return ""
        if found["label"]:
            return f"{anchor(found['label'])}\n"
        if found["role"] and found["code"]:
            return _of_role(found)
        if name == "eval-rst":
            shown = rst_as_markdown(dedent(found["options"] + found["body"]), self._shared)
        elif name in DIRECTIVES or re.fullmatch(_OBJECTS, name) or (name and ":" in found["fence"]):
            options = re.sub(r"\n *", "\n:", found["yaml"] or "") + found["options"]
            shown = self.directive(name, found["argument"], options, found["body"])
        else:
            return found[0]  # R Markdown and Quarto name an example's language in this way.
        return f"\n{indent(shown, found['margin'])}\n"

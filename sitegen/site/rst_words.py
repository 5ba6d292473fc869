"""The running text of a reStructuredText page as Markdown: roles, links and substitutions."""

import re
from html.entities import html5

from moorline.text.markdown import LITERAL
from moorline.text.strings import one_line

from .references import DOTTED_NAME, label_link, naming

_SPAN = re.compile(rf"(?::(?P<role>[\w:+-]+):)?(?:{LITERAL})(?P<link>__?(?!\w))?")
_WORD = re.compile(
    r"\|(?P<replaced>[^|\s](?:[^|]*[^|\s])?)\|(?P<linked>__?(?!\w))?"
    r"|(?<![\w.-])(?P<named>\w+(?:[.-]\w+)*?)_(?![\w/-])"
    r"|<(?=[/A-Za-z!])(?!https?:)|\](?=\()"
)
# An indented definition may stand in a comment or an example.
_TARGET = r"(?m)^\.\. _`?([^:`]+)`?:(?: +|\n +)(\S+)$"
_SUBSTITUTION = r"(?m)^\.\. \|([^|]+)\| +([\w-]+)::(.*(?:\n+ .*)*)"
_CHARACTER = r"(?i)^(?:0x|u\+|\\[xu]|&#x)([0-9a-f]+);?$"
_PLAIN_ROLES = ("term", "abbr", "dfn", "guilabel", "menuselection", "emphasis", "strong")
_OBJECT_ROLES = ("any", "attr", "class", "const", "data", "exc", "func", "meth", "mod", "obj")
_DEFAULT_ROLE = r"(?m)^\.\. default-role:: *(?:py:)?(any|obj|autolink) *$"
_SHORTENED = rf"`~\w*\.{DOTTED_NAME}`"
"""Whatever the default role is, this form can only be a reference to an object."""


class Words:
    """Rewrites the lines of one page, knowing the targets and substitutions that it defines."""

    def __init__(self, page: str) -> None:
        self._targets = {name.lower(): address for name, address in re.findall(_TARGET, page)}
        roles = re.findall(_DEFAULT_ROLE, page)
        self._default_role = roles[-1].replace("autolink", "obj") if roles else ""
        self._replacements: dict[str, str] = {}
        for name, directive, rest in re.findall(_SUBSTITUTION, page):
            self._replacements[name] = self._replacement(directive, rest)

    def line(self, text: str) -> str:
        """Outside its spans, `Python_` is a link, and what Markdown takes for a tag is text."""
        text, parts, at = one_line(text), [], 0
        for span in _SPAN.finditer(text):
            parts += [_WORD.sub(self._of_word, text[at : span.start()]), self._of_span(span)]
            at = span.end()
        return "".join([*parts, _WORD.sub(self._of_word, text[at:])])

    def _replacement(self, directive: str, rest: str) -> str:
        options = dict(re.findall(r"(?m)^ +:([\w-]+): *(.*)", rest))
        argument = re.sub(r"(?m)^ +:[\w-]+:(?: .*|$)", "", rest)
        if directive == "image":
            return image("".join(argument.split()), options)
        if directive == "unicode":
            parts = argument.partition(" .. ")[0].split()
            return "".join(
                re.sub(_CHARACTER, r"&#x\1;", part.replace("<", "&lt;")) for part in parts
            )
        if directive == "raw":
            return one_line(argument.strip().removeprefix("html")) if " html" in rest[:6] else ""
        return self.line(argument) if directive == "replace" else ""

    def _of_word(self, found: re.Match[str]) -> str:
        if name := found["replaced"]:
            # The files of symbols that come with docutils, such as isonum.txt, use HTML's names.
            text = self._replacements.get(name, html5.get(name + ";", f"|{name}|"))
            return self._linked(text, name) if found["linked"] else text
        if name := found["named"]:
            return self._linked(name, name) if name.lower() in self._targets else found[0]
        return "\\" + found[0]

    def _linked(self, text: str, name: str) -> str:
        address = self._targets.get(name.lower())
        return f"[{text}](<{address}>)" if address else text

    def _implied_role(self, span: str) -> str:
        """Unless the default role makes references, `git add <file>` is just what it says."""
        if re.fullmatch(_SHORTENED, span):
            return "obj"
        return self._default_role if re.fullmatch(r"`(?:~[^`]+|[^`]+ <[^`<>]+>)`", span) else ""

    def _of_span(self, span: re.Match[str]) -> str:
        domain, _, role = (span["role"] or self._implied_role(span[0])).rpartition(":")
        if not span["code"] or not (role or span["link"]):
            return "" if span[0] == "\\ " else span[0]
        titled = re.fullmatch(r"(.*?) *<([^<>]+)>", span["code"])
        label, target = titled.groups() if titled else ("", span["code"])
        if role == "ref" or (role == "any" and label):
            return label_link(label, target.lstrip("~."))
        if role in ("doc", "download"):
            return f"[{label}](<{target}>)"
        if span["link"] and titled and not target.endswith("_"):
            return f"[{label or target}](<{target}>)"
        if span["link"]:
            return self._linked(label or target, target.removesuffix("_"))
        shown = label or span["code"]
        if role in _PLAIN_ROLES or not (domain or role in _OBJECT_ROLES):
            return shown if role in _PLAIN_ROLES else f"`{shown.lstrip('!')}`"
        code = f"`{shown.lstrip('~.!')}`"
        return naming(code, target.lstrip("~.").removesuffix("()")) if label else code


def image(address: str, options: dict[str, str]) -> str:
    """An image, inside a link if it has a target."""
    shown = f"![{options.get('alt', '')}](<{address}>)"
    return f"[{shown}](<{options['target']}>)" if options.get("target") else shown

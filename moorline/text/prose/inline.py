"""What running text mentions, in code spans, Sphinx roles, links and words that look like code."""

import re
import sys
from collections.abc import Iterator
from urllib.parse import unquote

from moorline.text.markdown import LITERAL
from moorline.text.prose.bindings import Bindings
from moorline.text.prose.commands import PROMPT, command_mentions
from moorline.text.prose.excuses import is_superseded
from moorline.text.prose.records import Block, Mention
from moorline.text.prose.shapes import (
    ADDRESS,
    FLAG,
    HOSTED,
    IDENTIFIER,
    LETTER,
    ONE_DASH,
    TITLED_LINK,
    from_the_root,
    has_extension,
    is_distinctive,
    is_path,
    known_part,
)
from moorline.text.prose.snippets import chain_mentions, code_mentions, go_package
from moorline.text.strings import one_line

_EMPHASIS = r"</?(?:strong|b|em|i|var)>"
_SPAN = re.compile(
    rf"(?:(?<!\w):(?P<role>[\w:+-]+):|\{{(?P<myst>[\w:-]+)\}})?(?:{LITERAL})(?P<link>__?(?!\w))?"
    rf"|<code>(?P<tagged>(?:[^<]++|{_EMPHASIS})++)</code>"
    r"|(?s:<!--.*?-->|\{/\*\s.*?\*/\})"
)
_CODE_ROLES = frozenset("func meth class attr data exc mod obj const member type var any".split())
_CODE_DIRECTIVES = frozenset(
    "function method class attribute data exception module currentmodule property decorator "
    "classmethod staticmethod object".split()
)
# Any other role, such as a project's own `:setting:`, marks its text as code.
_WORDY_ROLES = frozenset(
    "ref doc download term abbr dfn emphasis strong math kbd guilabel menuselection pep rfc issue "
    "pr user pypi mimetype mailheader manpage".split()
)
_TITLED_NAME = r"(?:\w+\.)*(\w+)(?:\(\))?\s+<~?[\w.]*\.\1>"
"""Sphinx's default role, as in `load <Schema.load>`. A command's placeholder repeats no word."""
_FILE_DIRECTIVES = ("include", "literalinclude", "image", "figure")
_MARKUP = r"\]\([^)]*\)|\]\[[^\]]*\]|</?[A-Za-z][^<>]*>|\{[{%#].*?\}|&\w+;"
# The words of a link to a platform's manual, or to an old commit, are not about today's project.
_FOREIGN_LINK = (
    r"\[[^\[\]]*\]\(https?://(?:(?:developer\.mozilla|nodejs|docs\.python|doc\.rust-lang)\."
    r"|docs\.rs/[\w-]+/\d|[^)\s]*/(?:blob|tree|commit)/(?:[0-9a-f]{7,40}|v?\d[\w.]*)\b)[^)]*\)"
)
_WORD = rf"{FLAG}|(?<![\w/.-])@?[\w.][\w./-]*\w(?:::\w+)*(?:\(\))?"
_AFTER_A_FOLDER = r"(/)(?![^\s).,:;]|\.\S)| (?:directory|folder)\b"
_SIGN_OF_CODE = r"_|/|@|::|--|\(\)|" + "|".join(rf"{digit}\d\d" for digit in range(10))
_SIGN_OF_TERM = r"[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[a-z]\.[a-z]{3}"
"""Each word that `_words` takes has one of these signs, and most paragraphs have none.

`re` skips quickly to the next candidate where every alternative opens with a fixed character.
"""
_WHOSE = (
    r"(?i)(\b(?:the|an?|y?our|each|this|that|its) +(?:[\w-]+ )?)?"
    r"`*(?<![\w-])(?!(?:t?here|it|that|what|let)\b)([\w-]+)`*['’]s +$"
)
_GIVEN_TO = (
    r"(?: flag| option)? to (?:`+([a-z][\w-]*(?: [a-z][\w-]*)*)`"
    r"|(npm|pnpm|yarn|node|pip|pytest|cargo|rustc|git|docker|curl|ssh|kubectl)\b)"
)
_CODE_GIVEN = r"[=, ]([A-Z]+\d{3,})\b"
"""An error code as the value of a flag."""
_COMMAND_LINE = (
    r"""(?:[A-Z_]+=\S* +)*[a-z./][\w./-]* +(?=[\w"'<\[./-])(?:[^("']|"[^"]*"|'[^']*')*+[^(]*"""
)
_LEADING = r"[\s*_\[|>]*(?:`-\w`[\s,/|]*(?:or )?)?"


def inline_mentions(block: Block) -> Iterator[Mention]:
    """The mentions of a heading, a paragraph, a list item or a table's row."""
    text = block.text
    if "](http" in text:
        text = re.sub(_FOREIGN_LINK, lambda link: "\n" * link[0].count("\n"), text)
    text = text.replace("\\--", "--").replace("\\_", "_")  # As converters write names.
    spans = list(_SPAN.finditer(text)) if "`" in text or "<" in text or "\\" in text else []
    for span in spans:
        code = span["code"] or (span["tagged"] and re.sub(_EMPHASIS, "", span["tagged"]))
        if not code:
            continue
        line = block.line + text.count("\n", 0, span.start())
        is_term = block.kind != "text" and bool(re.fullmatch(_LEADING, text[: span.start()]))
        if span["link"]:
            found = _rst_link(code, line)
        elif role := span["role"] or span["myst"]:
            found = _role(role.rpartition(":")[2], one_line(code), line)
        elif code.endswith(">") and re.fullmatch(_TITLED_NAME, code):
            found = _role("obj", one_line(code), line)
        else:
            found = span_mentions(one_line(code), line)
        is_former = is_superseded(text[: span.start()])
        for mention in found:
            if mention.kind == "flag" and not mention.owner:
                mention = mention._replace(owner=_program_beside(text, span))
            wraps = code.count("\n", 0, max(code.find(mention.name), 0))
            yield mention._replace(line=line + wraps, is_term=is_term, is_excused=is_former)
    words = _without(spans, text)
    if "](http" in words:
        words = re.sub(TITLED_LINK, lambda link: "\n" * link[0].count("\n"), words)
    may_hold_address = "://" in words or "www." in words or "@" in words
    not_words = f"{ADDRESS}|{_MARKUP}" if may_hold_address else _MARKUP
    words = re.sub(not_words, lambda other: " " + "\n" * other[0].count("\n"), words)
    yield from _words(block, words)


def _without(spans: list[re.Match[str]], text: str) -> str:
    """A text with one backtick in place of each span, and all of its line breaks."""
    parts: list[str] = []
    at = 0
    for span in spans:
        parts += text[at : span.start()], "`" + "\n" * span[0].count("\n")
        at = span.end()
    return "".join(parts) + text[at:]


def _program_beside(text: str, flag: re.Match[str]) -> str:
    """The program that a sentence gives a flag to, as in "cargo's `--frozen`", or ""."""
    if named := re.search(_WHOSE, text[max(flag.start() - 40, 0) : flag.start()]):
        return "" if named[1] else named[2].lower()
    given = re.match(_GIVEN_TO, text[flag.end() : flag.end() + 60])
    return (
        given[given.lastindex or 0]
        if given and "pass" in text[: flag.start()][-20:].lower()
        else ""
    )


def span_mentions(code: str, line: int, form: str = "span") -> Iterator[Mention]:
    """The mentions of one code span."""
    code = re.sub(f"^{PROMPT}", "", code).replace("[].", ".")  # A key of each item of a list.
    code = known_part(from_the_root(code))
    path = re.sub(r"(?::\d+(?:[-:]\d+)?|#L\d.*)$", "", code.replace("\\", "/"))
    file, _, symbol = re.sub(r"::|#", ":", path).partition(":")
    if re.match(ADDRESS, code):
        return
    if variable := re.match(r"(?:\$\{?|%)([A-Z][A-Z0-9_]+)\b", code):
        yield Mention("name", variable[1], line, form)
        return
    if is_path(file) and (not symbol or has_extension(file)) and " " not in code:
        yield Mention("path", file.removeprefix("@") if has_extension(file) else file, line, form)
        yield from chain_mentions(re.findall(IDENTIFIER, symbol), line, form)
        yield from go_package(file, line) if re.match(HOSTED, file) else ()
    elif re.match(r"\[?--?[A-Za-z\[]", code):
        flags = re.findall(f"{FLAG}|{ONE_DASH}", code)
        yield from (Mention("flag", flag, line, form) for flag in flags)
        yield from (Mention("letter", letter, line, form) for letter in re.findall(LETTER, code))
        yield from (Mention("name", name, line, form) for name in re.findall(_CODE_GIVEN, code))
    elif imported := Bindings().read(code, line) if re.match(r"(?:from|import|use) ", code) else ():
        yield from imported
    elif key := re.fullmatch(r"\[*([A-Za-z][\w.]*[-:][\w.:-]*\w)\]*(?: ?[=:] ?\S.*)?", code):
        yield from (
            _key(key[1], line, form) if "::" not in key[1] else code_mentions(code, line, form)
        )
    elif re.fullmatch(_COMMAND_LINE, code):
        yield from (parts := list(command_mentions(code, line, form)))
        scripts = {part.name for part in parts if part.kind == "script"}
        names = code_mentions(code, line, "example")
        yield from (m for m in names if is_distinctive(m.name) and m.name not in scripts)
    else:
        yield from code_mentions(code, line, form)


def _key(written: str, line: int, form: str) -> Iterator[Mention]:
    parts = written.split(".")
    for at, part in enumerate(parts):
        yield Mention("key", part, line, form, ".".join(parts[:at]))


def _role(role: str, text: str, line: int) -> Iterator[Mention]:
    target = text.rpartition("<")[2].rstrip(">") if text.endswith(">") else text
    if role in _CODE_ROLES and not target.startswith("!"):
        names = re.findall(IDENTIFIER, target.partition("(")[0])
        if re.match(r"~?\.\w+\.", target) and sys.stdlib_module_names & {*names[:1]}:
            del names[0]  # After a dot, `abc` is a module of the project's.
        yield from chain_mentions(names, line, "reference", is_call=role in ("func", "meth"))
    elif role in ("doc", "download") and ":" not in target:
        yield Mention("link", target, line, "reference")
    elif role == "ref" and ":" not in target:
        yield Mention("label", target.lower(), line, "reference")
    elif role not in _WORDY_ROLES and not target.startswith("!"):
        yield from span_mentions(target, line)


def _rst_link(text: str, line: int) -> Iterator[Mention]:
    if found := re.search(r"<([^<>:\s]+[^<>:\s_])>$", text):
        yield Mention("link", unquote(found[1]), line)


def directive_mentions(block: Block) -> Iterator[Mention]:
    """The mentions of a Sphinx or MyST directive."""
    name = block.language.rpartition(":")[2]
    if name in ("toctree", "autosummary"):
        for line, entry in enumerate(block.text.split("\n"), block.line):
            if re.fullmatch(r"[\w./~-]+|.*<[\w./-]+>", entry := entry.strip()) and entry != "self":
                yield from _role("doc" if name == "toctree" else "obj", entry, line)
    elif re.sub("^auto(?:api)?", "", name) in _CODE_DIRECTIVES:
        found = _role("obj", block.text, block.line)
        yield from (mention._replace(is_term=True) for mention in (*found, *_parameters(block)))
    elif name in _FILE_DIRECTIVES and re.fullmatch(r"[\w./-]+", block.text):
        yield Mention("link", block.text, block.line, "reference")
    elif name in ("option", "cmdoption") or re.fullmatch(r"\w+_\w+|[A-Z]{3,}", block.text):
        found = span_mentions(block.text, block.line)
        yield from (mention._replace(is_term=True) for mention in found)
    elif not name.startswith(("version", "deprecated", "index")):
        yield from inline_mentions(block._replace(kind="text"))


def _parameters(directive: Block) -> Iterator[Mention]:
    """The parameters in a signature such as `fire(load, heat: int = 900)`."""
    function, _, rest = directive.text.partition("(")
    for name in re.findall(r"(?:^|,) *([a-z_]\w*)", re.sub(r"\w\[.*?\]|\(.*?\)|\).*", "", rest)):
        yield Mention("argument", name, directive.line, "reference", function.strip())


def _words(block: Block, text: str) -> Iterator[Mention]:
    """Words outside code spans that can only be code. In a heading, `maxSize` is one too."""
    may_be_term = block.kind != "text" and re.search(_SIGN_OF_TERM, text)
    if not (may_be_term or re.search(_SIGN_OF_CODE, text)):
        return
    for found in re.finditer(_WORD, text):
        word = found[0].strip("_") if found[0][0] == found[0][-1] == "_" else found[0]
        if word.isalpha() and (block.kind == "text" or not is_distinctive(word)):
            continue
        is_term = block.kind != "text" and bool(re.fullmatch(_LEADING, text[: found.start()]))
        if "/" in word and (folder := re.match(_AFTER_A_FOLDER, text[found.end() :])):
            word += folder[1] or ""
            is_code = is_path(word)
        elif is_path(word):
            is_code = has_extension(word) and ("/" in word or word[0] == "@")
        else:
            is_code = bool(
                re.search(r"^--|[a-z]::[A-Za-z]|[^\W_]_+[^\W_]|\(\)$|^[A-Z]+\d{3,}$", word)
            )
        is_title = is_term and (block.kind == "heading" or text[: found.start()].endswith("*"))
        is_cell = is_term and text[found.end() :].startswith(" | ")
        is_title = is_title or bool(is_cell and re.search(r"(?:^|\.)[a-z]{2,}[A-Z][a-z]", word))
        if is_code or (is_title and re.search(_SIGN_OF_TERM, word)):
            line = block.line + text.count("\n", 0, found.start())
            form = "title" if is_title and word[0].isupper() and word.isalpha() else "span"
            mentions = span_mentions(word, line, form if is_title else "prose")
            is_former = is_superseded(text[: found.start()])
            yield from (m._replace(is_term=is_term, is_excused=is_former) for m in mentions)

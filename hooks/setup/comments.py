"""What source files already say about themselves and their package."""

import ast
import re
import warnings

from moorline.code.languages.table import row_of
from moorline.core.paths import basename
from moorline.text.markdown import first_paragraph
from moorline.text.strings import one_line, shorten

_LICENCE = re.compile(r"(?i)copyright|\(c\) \d|spdx-|licen[sc]ed? (?:under|to)|all rights reserved")
_PACKAGE_FILES = ("doc", "__init__", "index", "lib", "mod", "main", "package-info")


def package_rank(path: str) -> int | None:
    """How likely a file's comment speaks for its whole folder, 0 the most. None: it does not."""
    stem = basename(path).partition(".")[0]
    if stem in _PACKAGE_FILES and (stem != "main" or path.endswith((".rs", ".go"))):
        return _PACKAGE_FILES.index(stem)
    return len(_PACKAGE_FILES) if path.endswith(".go") else None


def module_comment(path: str, text: str) -> str:
    """The opening words of a file's own documentation, or ""."""
    if path.endswith(".py"):
        comment = ast.get_docstring(_parse_python(text)) or ""
    elif path.endswith(".go"):
        comment = _go_package(text)
    elif path.endswith(".rs"):
        comment = _rust_module(text)
    elif row_of(path).family == "javascript":
        comment = _jsdoc_module(text)
    elif path.endswith("package-info.java"):
        found = re.search(r"(?s)/\*\*(.*?)\*/\s*(?:@|package)", text)
        comment = re.sub(r"</?\w+>|(?m:^@.*)", "", _unstarred(found[1])) if found else ""
    else:
        comment = ""
    return _opening(comment)


def main_class_comment(path: str, text: str) -> str:
    """For a Python module with no docstring: that of the class that it is named after."""
    if not path.endswith(".py"):
        return ""
    classes = [
        node
        for node in _parse_python(text).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    ]
    stem = basename(path).removesuffix(".py").replace("_", "").lower()
    named = [node for node in classes if node.name.lower() in (stem, stem.removesuffix("s"))]
    chosen = named or (classes if len(classes) == 1 else [])
    said = _opening(ast.get_docstring(chosen[0]) or "") if chosen else ""
    return said and f"{chosen[0].name}: {said}"


def go_commands(text: str) -> list[str]:
    """The help line of each Cobra command in a Go file, or "" for one that is not written out."""
    said = []
    for body in text.split("cobra.Command{")[1:]:
        name = re.search(r'\bUse: +["`](\w[\w-]*)', body[:400])
        short = re.search(r'\bShort: +"([^"\\\n]+)",', body[:800])
        said.append(f"The `{name[1]}` command: {short[1]}" if name and short else "")
    return said


def _parse_python(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def _go_package(text: str) -> str:
    before = re.split(r"(?m)^package \w", text, maxsplit=1)[0]
    if before.endswith("*/\n"):
        comment = before[before.rfind("/*") + 2 : -3]
    else:
        block = before.rpartition("\n\n")[2].split("\n")
        comment = "\n".join(line[3:] for line in block if re.match(r"//(?: |$)", line))
    comment = "\n".join(map(str.strip, comment.strip().split("\n")))
    return comment if re.match(r"(?:Package|Command) \w", comment) else ""


def _rust_module(text: str) -> str:
    block = re.search(r"(?ms)^/\*!(.*?)\*/", text[:20_000])
    return _unstarred(block[1]) if block else "\n".join(re.findall(r"(?m)^//! ?(.*)", text))


def _jsdoc_module(text: str) -> str:
    for block in re.findall(r"(?ms)^/\*\*(.*?)\*/", text[:4000])[:3]:
        comment = _unstarred(block)
        if re.search(r"@(?:module|packageDocumentation|file|fileoverview|overview)\b", comment):
            comment = re.sub(  # A tag starts a paragraph, even with no blank line before it.
                r"(?m)^@(?:file|fileoverview|overview|description|summary)\b *", "\n", comment
            )
            comment = re.sub(r"@(?:module\b(?: +\S+ +- |.*)|packageDocumentation)", "", comment)
            return re.split(r"(?m)^@\w", comment, maxsplit=1)[0]
    # With no tag, only a comment that opens the file and belongs to no definition.
    opening, _, after = text.lstrip().partition("*/")
    if opening.startswith("/**") and re.match(r"\s*(?:import\b|export [*{]|['\"]use )", after):
        return re.split(r"(?m)^@\w", _unstarred(opening[3:]), maxsplit=1)[0]
    return ""


def _unstarred(block: str) -> str:
    return re.sub(r"(?m)^[ \t]*\*? ?", "", block).strip()


def _opening(comment: str) -> str:
    """The first paragraph as plain sentences, cut where one ends."""
    comment = re.sub(r"(?m)^.*\n[=~^-]{3,}$", "", comment)
    comment = re.sub(r"\A\s*\w+(?:\.\w+)*\n\n", "", comment)  # The module's name as a title.
    text = first_paragraph(re.sub(r"(?m)^[ \t]+", "", comment))
    if _LICENCE.search(text) or text.startswith(":"):
        return ""
    text = re.sub(r":[a-z:]+:`[~.]*([^`<]+?)(?: ?<[^`]*)?`", r"`\1`", text).replace("``", "`")
    text = re.sub(r"\{@(?:link|code) ([^}]*)\}", r"\1", text)
    text = one_line(re.sub(r"\[([^\]]+)\](?:\([^)]*\)|\[[^\]]*\])", r"\1", text))
    text = re.sub(r"\[(`[^`]+`)\]", r"\1", text)  # Rust links a name with brackets alone.
    ends = [found.end() for found in re.finditer(r"(?<!e\.g)(?<!i\.e)[.!?](?= [A-Z`]|$)", text)]
    fitting = [end for end in ends if end <= 240]
    return text[: fitting[-1]] if fitting else shorten(text, 300).rstrip(":")

"""Code as HTML, coloured by Pygments' lexers with a few classes that the stylesheet knows."""

from functools import cache
from html import escape
from threading import Lock
from typing import Any

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, Generic, Keyword, Name, Number, Operator, String
from pygments.util import ClassNotFound

from .lexing import narrowed

_CLASSES = {
    Comment: "ml-c",
    Generic.Prompt: "ml-c",
    Keyword: "ml-k",
    Operator.Word: "ml-k",
    String: "ml-s",
    Number: "ml-n",
    Keyword.Constant: "ml-n",
    Name.Builtin: "ml-n",
    Name.Constant: "ml-n",
    Name.Function: "ml-f",
    Name.Class: "ml-f",
    Name.Decorator: "ml-f",
    Name.Tag: "ml-f",
    Generic.Inserted: "ml-add",
    Generic.Deleted: "ml-del",
}
_LONGEST_COLOURED = 100_000
"""Some lexers take quadratic time, and nobody reads this much code in a page."""
_LEXING = Lock()


def highlight_fence(code: str, language: str) -> str:
    """A fenced block in the language that it names."""
    return "\n".join(_lines(code, _lexer(language.lower(), by_file=False))).rstrip("\n")


def highlight_file(code: str, path: str) -> list[str]:
    """Each line of a file, with its own closed tags."""
    return _lines(code, _lexer(path.rpartition("/")[2], by_file=True))


def _lines(code: str, lexer: Lexer | None) -> list[str]:
    if lexer is None or len(code) > _LONGEST_COLOURED:
        return escape(code, quote=False).split("\n")
    parts = []
    for name, run in _runs(code, lexer):
        text = escape(run, quote=False)
        if name:
            start = f'<span class="{name}">'
            text = start + text.replace("\n", f"</span>\n{start}") + "</span>"
            text = text.replace(start + "</span>", "")
        parts.append(text)
    return "".join(parts).split("\n")


def _runs(code: str, lexer: Lexer) -> list[tuple[str, str]]:
    """Each stretch of the code that has one class, after that class."""
    runs, current, text = [], "", ""
    with _LEXING:
        for token, value in lexer.get_tokens(code):
            if (name := _class_of(token)) != current:
                runs.append((current, text))
                current, text = name, ""
            text += value
    return [*runs, (current, text)]


@cache
def _class_of(token: Any) -> str:
    return _CLASSES.get(token) or (_class_of(token.parent) if token.parent else "")


@cache
def _lexer(name: str, by_file: bool) -> Lexer | None:
    find = get_lexer_for_filename if by_file else get_lexer_by_name
    try:
        return narrowed(find(name, stripnl=False, startinline=True)) if name else None
    except ClassNotFound:
        return None

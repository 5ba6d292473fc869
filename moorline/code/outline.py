"""What a file defines, and fingerprints of it that only a change of meaning alters."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from moorline.code.languages.table import language_of
from moorline.code.syntax.stream import Stream, digest
from moorline.text.source import decode, encode, parseable, split_lines

#: The version of the fingerprints. Raise it with any change to a rule or to the grammars that
#: alters one; a test of the samples fails until then.
SCHEME = 1

NO_PIECES = Stream(b"", b"", b"", b"")


class Parameter(NamedTuple):
    """One parameter. Its kind is `positional`, `keyword`, `variadic` or `keywords`."""

    name: str
    required: bool
    kind: str


class Definition(NamedTuple):
    """A named part of a file. Lines count from 1, and include decorators and modifiers."""

    name: str
    kind: str
    start: int
    end: int
    fingerprint: str
    public: bool = False
    parameters: tuple[Parameter, ...] | None = None
    head: int = 0  # The line that names it.
    first_piece: int = 0
    stop_piece: int = 0

    @property
    def pieces(self) -> range:
        """The indexes of its pieces in `Outline.code`."""
        return range(self.first_piece, self.stop_piece)


class Outline(NamedTuple):
    """A parsed file: its definitions, and its code and comments as hashed pieces."""

    definitions: tuple[Definition, ...]
    fingerprint: str
    code: Stream = NO_PIECES
    comments: Stream = NO_PIECES
    prose: tuple[int, ...] = ()  # Lines that hold nothing but comments.
    damage: tuple[tuple[int, int], ...] = ()  # Lines that did not parse.
    parsed: bool = False

    def named(self, symbol: str) -> list[Definition]:
        """The definitions of a qualified name, or of the only name that ends that way."""
        # As Go and Java write them: `(*T).Method`, `method(int)`.
        name = re.sub(r"^\(\*?(\w+)\)|(?<=\w)\(.*\)$", r"\1", symbol) if "(" in symbol else symbol
        for separator in ("::", "\\", "->"):
            name = name.replace(separator, ".")
        found = [d for d in self.definitions if d.name in (symbol, name)]
        if not found:
            tails = ("." + name, "." + name.replace("#", ".").replace(".$", "."))
            found = [d for d in self.definitions if ("." + d.name).endswith(tails)]
            # A class in a namespace is meant before its constructor.
            names = {d.name for d in found}
            found = [d for d in found if d.name.rpartition(".")[0] not in names]
        if not found and ".Companion." in name:
            return self.named(name.replace(".Companion.", ".", 1))
        if len({d.name for d in found}) > 1:
            return []
        return [d for d in found if d.kind != "extension"] or found

    def is_damaged(self, start: int, end: int) -> bool:
        """Whether any of these lines must be compared as text."""
        return not self.parsed or any(a <= end and start <= b for a, b in self.damage)

    def pack(self) -> tuple[Any, ...]:
        """Plain data for a cache; `unpack` is the inverse."""
        rows = [
            (*d[:6], None if d.parameters is None else tuple(p[:] for p in d.parameters), *d[7:])
            for d in self.definitions
        ]
        return rows, self.fingerprint, tuple(self.code), tuple(self.comments), *self[4:]

    @classmethod
    def unpack(cls, packed: tuple[Any, ...]) -> Outline:
        """An outline from plain data."""
        rows, fingerprint, code, comments, *rest = packed
        definitions = tuple(
            Definition._make((*r[:6], r[6] and tuple(map(Parameter._make, r[6])), *r[7:]))
            for r in rows
        )
        return cls(definitions, fingerprint, Stream(*code), Stream(*comments), *rest)


def outline(path: str, data: bytes) -> Outline:
    """Outline a file. What cannot be parsed is fingerprinted as text, so this never fails."""
    text = decode(data)
    result = _parse(path, data)
    if result is None:
        return Outline((), text_fingerprint(split_lines(text)))
    lines = split_lines(text)
    if not text.isascii():
        # The parser saw a stand-in for each byte that is not UTF-8.
        undecoded = [(n, n) for n, line in enumerate(lines, 1) if not _is_unicode(line)]
        result = result._replace(damage=(*result.damage, *undecoded))
    if not result.damage:
        return result._replace(fingerprint=result.fingerprint or _comments_only(result))
    definitions = tuple(
        d._replace(fingerprint=text_fingerprint(lines[d.start - 1 : d.end]))
        if result.is_damaged(d.start, d.end)
        else d
        for d in result.definitions
    )
    return result._replace(definitions=definitions, fingerprint=text_fingerprint(lines))


def code_text(path: str, data: bytes) -> str:
    """A file's text with spaces for its comments and docstrings, where it can be parsed."""
    source = parseable(path, data) if (language := language_of(path)) else None
    if language is None or source is None:
        return decode(data)
    from moorline.code.analysis import without_comments
    from moorline.code.worker import run_on_text

    return run_on_text(without_comments, language, source, source) or source


def extents_of(path: str, data: bytes) -> dict[str, tuple[int, int]]:
    """The first and last line of most definitions, by name. It is far quicker than an outline."""
    source = parseable(path, data) if (language := language_of(path)) else None
    if language is None or source is None:
        return {}
    if language == "python":
        from moorline.code import indentation

        return indentation.extents(source)
    from moorline.code.analysis import extents
    from moorline.code.worker import run_on_text

    return run_on_text(extents, language, source, source) or {}


def text_fingerprint(lines: list[str]) -> str:
    """The fingerprint of lines that are compared as text. No grammar has a part in it."""
    return digest(encode("\n".join(lines)))


def _parse(path: str, data: bytes) -> Outline | None:
    language = language_of(path)
    source = parseable(path, data) if language else None
    if language is None or source is None:
        return None
    from moorline.code.analysis import analyse
    from moorline.code.worker import run_on_text

    packed = run_on_text(analyse, language, source, source)
    return Outline.unpack((*packed, True)) if packed else None


def _comments_only(result: Outline) -> str:
    return result.comments.fingerprint(range(result.comments.size))


def _is_unicode(line: str) -> bool:
    return line.isascii() or not any("\ud800" <= character <= "\udfff" for character in line)

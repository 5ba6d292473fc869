"""A file of a snapshot, which is read and parsed only when something asks for the result."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from weakref import WeakKeyDictionary

from moorline.code.languages.table import document_format, extension_of, language_of
from moorline.code.outline import Definition, Outline, code_text, extents_of, outline
from moorline.code.syntax.stream import Stream
from moorline.code.view import View
from moorline.repo.filters import checked_out, filter_of, stored_id
from moorline.repo.snapshot import blob_id
from moorline.text.source import decode, split_lines

_KEPT = 32
_recent: WeakKeyDictionary[View, dict[tuple[str, str], Source]] = WeakKeyDictionary()


class Source:
    """One version of one file."""

    def __init__(self, view: View, path: str, blob: str) -> None:
        self.path = path
        self._is_filtered = bool(filter_of(view.snapshot, path))
        self.blob = stored_id(view.snapshot, path, blob) if self._is_filtered else blob
        self._snapshot = view.snapshot
        self._cache = view.cache
        self._sketches: dict[tuple[int, int], str] = {}

    @cached_property
    def data(self) -> bytes:
        """Its bytes. Behind a git filter they are the same on disk, staged and committed."""
        if self._is_filtered:
            return checked_out(self._snapshot, self.path, self.blob)
        return self._snapshot.content(self.blob)

    @cached_property
    def lines(self) -> list[str]:
        """Its lines, without their endings."""
        return split_lines(decode(self.data))

    @cached_property
    def text(self) -> Stream:
        """Its lines as a stream."""
        return Stream.of_lines(self.lines)

    @cached_property
    def outline(self) -> Outline:
        """Its parsed code. For a file in no known language, the outline is empty."""
        return self._outlined("outline", outline)

    @cached_property
    def names(self) -> Outline:
        """All that `#name` can mean in it: definitions, sections or keys."""
        if document_format(self.path) is None:
            return self.outline
        from moorline.code.documents import document_outline

        return self._outlined("document", document_outline)

    @cached_property
    def code_lines(self) -> list[str]:
        """Its lines, without comments."""
        if language_of(self.path) is None:
            return self.lines
        text = self._cache.memo(self._key("code"), lambda: code_text(self.path, self.data))
        return text.split("\n")

    @cached_property
    def titled_tests(self) -> tuple[Definition, ...]:
        """In a test file, the tests that have a title in place of a name."""
        from moorline.code.sources import is_test

        if not (is_test(self.path) and self.outline.parsed):
            return ()
        from moorline.code.testing import titled_tests

        return self._outlined("tests", partial(titled_tests, outline=self.outline)).definitions

    @cached_property
    def is_outlined(self) -> bool:
        """Whether its outline was in the cache, when this was first asked."""
        return not self._cache.lacking([self._key("outline")])

    @cached_property
    def extents(self) -> dict[str, tuple[int, int]]:
        """The lines of most definitions, by name, found without an outline."""
        return self._cache.memo(self._key("extents"), lambda: extents_of(self.path, self.data))

    def named(self, symbol: str) -> list[Definition]:
        """What an anchor's `#symbol` means here."""
        if document_format(self.path) is None:
            return self.outline.named(symbol) or self._titled(symbol)
        from moorline.code.documents import parts_named

        return parts_named(self.names, symbol)

    def exactly(self, name: str) -> list[Definition]:
        """The definitions with a full name."""
        return [found for found in self.names.definitions if found.name == name]

    def owner_at(self, line: int) -> str:
        """The name of the innermost definition that holds a line; empty outside all."""
        owners = [d.name for d in self.outline.definitions if d.start <= line <= d.end]
        return owners[-1] if owners else ""

    def text_key(self, start: int, end: int) -> str:
        """The key with which `Stream.find` recognises these lines, compared as text."""
        lines = Stream.of_lines(self.lines[start - 1 : end])
        return lines.key(range(lines.size))

    def sketch(self, start: int = 1, end: int = 1 << 30) -> str:
        """A `Stream.sketch` of some lines: of their code, or of their text if it is not parsed."""
        if (start, end) not in self._sketches:
            stream = self.outline.code if self.outline.code.size else self.text
            self._sketches[start, end] = stream.sketch(stream.within(start, end))
        return self._sketches[start, end]

    def _titled(self, title: str) -> list[Definition]:
        return [found for found in self.titled_tests if found.name == title]

    def _outlined(self, what: str, read: Callable[[str, bytes], Outline]) -> Outline:
        packed = self._cache.memo(self._key(what), lambda: read(self.path, self.data).pack())
        return Outline.unpack(packed)

    def _key(self, what: str) -> str:
        # What a filter gives depends on the clone's keys and downloads, which can change.
        content = blob_id(self.data) if self._is_filtered else self.blob
        return f"{what}:{content}:{extension_of(self.path)}:{'.min.' in self.path}"


def source_of(view: View, path: str | None) -> Source | None:
    """The regular file at a path."""
    blob = view.snapshot.blob(path) if path else None
    if path is None or blob is None:
        return None
    recent = _recent.setdefault(view, {})
    source = recent.pop((path, blob), None) or Source(view, path, blob)
    recent[path, blob] = source
    if len(recent) > _KEPT:
        del recent[next(iter(recent))]
    return source


def outline_of(view: View, path: str) -> Outline | None:
    """A file's outline, through the cache."""
    source = source_of(view, path)
    return source.outline if source else None

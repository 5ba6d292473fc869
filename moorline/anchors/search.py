"""Searching a snapshot for the files that code may have moved to."""

from __future__ import annotations

from weakref import WeakKeyDictionary

from moorline.anchors.pins import FOLDER, Pin
from moorline.anchors.sources import Source, source_of
from moorline.knowledge import Knowledge
from moorline.paths import is_under
from moorline.snapshot import Snapshot
from moorline.syntax.languages import extension_of, related_extensions

_ASKED_OF_GIT = 6
_MOST_BYTES = 32 << 20


class _Searches:
    """The searches among one kind of file. A large refactoring asks hundreds of them.

    Git answers the first few. After that it is cheaper to read the files once, if they fit.
    """

    def __init__(self, extensions: tuple[str, ...]) -> None:
        self._extensions = extensions
        self._answers: dict[tuple[str, ...], list[str]] = {}
        self._contents: dict[str, bytes] | None = None

    def paths(self, snapshot: Snapshot, needles: tuple[str, ...]) -> list[str]:
        for needle in needles:
            snapshot.note("grep:" + needle)
        if needles not in self._answers:
            if len(self._answers) == _ASKED_OF_GIT:
                self._contents = self._read(snapshot.with_contents({}))  # A copy is not traced.
            self._answers[needles] = self._search(snapshot, needles)
        return self._answers[needles]

    def _search(self, snapshot: Snapshot, needles: tuple[str, ...]) -> list[str]:
        if self._contents is None:
            return list(filter(self._is_related, snapshot.grep(*needles)))
        wanted = [needle.encode() for needle in needles]
        return [path for path, data in self._contents.items() if any(n in data for n in wanted)]

    def _read(self, snapshot: Snapshot) -> dict[str, bytes] | None:
        contents, size = {}, 0
        for path in sorted(filter(self._is_related, snapshot.files())):
            data = snapshot.read(path) or b""
            size += len(data)
            if size > _MOST_BYTES:
                return None
            if b"\0" not in data[:8000]:
                contents[path] = data
        return contents

    def _is_related(self, path: str) -> bool:
        return extension_of(path) in self._extensions and not is_under(path, FOLDER)


_searches: WeakKeyDictionary[Knowledge, dict[tuple[str, ...], _Searches]] = WeakKeyDictionary()


def searched(knowledge: Knowledge, pin: Pin, words: list[str]) -> list[Source]:
    """The files of a pin's own kind that hold any of some words."""
    needles = tuple(sorted({word for word in words if word and word.isprintable()}))
    extensions = tuple(related_extensions(pin.path))
    searches = _searches.setdefault(knowledge, {}).setdefault(extensions, _Searches(extensions))
    paths = searches.paths(knowledge.snapshot, needles) if needles else []
    return [source for path in paths if (source := source_of(knowledge, path))]

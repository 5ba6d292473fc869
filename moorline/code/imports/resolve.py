"""Which file imports which, in Python, JavaScript, TypeScript, Go and Rust.

Imports are scanned with patterns that step over comments and strings. A parse would find the
same ones, and make the first ripple in a large repository take minutes.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from importlib import import_module
from types import ModuleType
from typing import Protocol

from moorline.code.imports.index import CodeIndex, Scanned, Scanner
from moorline.code.languages.table import row_of
from moorline.code.view import View
from moorline.core.paths import FOREIGN_FOLDERS, basename

_MANIFESTS = {
    "go.mod": "go",
    "Cargo.toml": "rust",
    "package.json": "javascript",
    "jsconfig.json": "javascript",
}
_MAX_SCANNED_BYTES = 1 << 20


class Resolver(Protocol):
    """One language's rules. Its module also has `scan(path, text)`."""

    def keys_for(self, path: str) -> Iterable[str]:
        """Every key under which this file could be imported."""

    def resolve(self, scanned: Scanned) -> Iterable[str]:
        """The files that one import really reaches."""


class Imports:
    """The imports between the files of one snapshot."""

    def __init__(self, view: View) -> None:
        self._config = view.config
        self._index = CodeIndex(view, _scanner_of)
        self._resolver = cache(self._new_resolver)

    def importers(self, paths: Iterable[str]) -> dict[str, list[str]]:
        """For each of these files that is imported, the files that import it."""
        wanted = set(paths)
        keys = {
            key
            for path in wanted
            if (language := row_of(path).scanner)
            for key in self._resolver(language).keys_for(path)
        }
        found: dict[str, list[str]] = {}
        for importer, imported in sorted(set(self._resolved(self._index.with_keys(keys)))):
            if imported in wanted:
                found.setdefault(imported, []).append(importer)
        return found

    def pairs(self) -> set[tuple[str, str]]:
        """Every importer with each file that it imports."""
        return set(self._resolved(self._index.everything()))

    def _resolved(self, statements: list[Scanned]) -> Iterator[tuple[str, str]]:
        for scanned in statements:
            language = row_of(scanned.path).scanner
            if language and not self._config.excludes(scanned.path):
                reached = self._resolver(language).resolve(scanned)
                yield from ((scanned.path, path) for path in reached if path != scanned.path)

    def _new_resolver(self, language: str) -> Resolver:
        resolver: Resolver = _module(language).Resolver(self._index)
        return resolver


def _module(language: str) -> ModuleType:
    return import_module(f"moorline.code.imports.{language}")


def _scanner_of(path: str) -> Scanner | None:
    name = basename(path)
    if name.startswith("tsconfig") and name.endswith(".json"):
        name = "jsconfig.json"
    language = row_of(name).scanner or _MANIFESTS.get(name)
    if language is None or ".min." in name or not FOREIGN_FOLDERS.isdisjoint(path.split("/")):
        return None
    return partial(_scan, language)


def _scan(language: str, path: str, data: bytes) -> Mapping[str, str]:
    from moorline.text.source import decode

    found: Mapping[str, str] = _module(language).scan(path, decode(data[:_MAX_SCANNED_BYTES]))
    return found

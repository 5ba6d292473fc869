"""Chooses the reader for a file from its path alone, without opening it."""

from collections.abc import Callable
from typing import NamedTuple

from moorline.core.config import Config
from moorline.core.kinds import READERS, SOURCES
from moorline.core.model import Document
from moorline.core.paths import FOREIGN_FOLDERS, ancestors, basename, normalise

EXPORT_MARK = "# Exported by Moorline."
ORIGINALS = "raw"
_PINS = ".moorline/pins"
_FILES = {path: reader.name for _, reader in READERS.values() for path in reader.files}
_DOCS = (".md", ".markdown", ".mdx")
_ANY_SUFFIX = (".purpose", *_DOCS, *{s for reader in SOURCES.values() for s in reader.suffixes})


class Place(NamedTuple):
    """The reader for a file, and the source folder in which the file was found."""

    reader: str
    root: str = ""


Read = Callable[[Place, str, bytes], Document]
"""Reads a file, given its place, path and bytes. It is passed in: `kinds` is a higher layer."""


def is_exported(data: bytes) -> bool:
    """Whether Moorline exported this page. Such a page copies an entry, so it is not read again."""
    return data[:64].replace(b"\r", b"").startswith(f"---\n{EXPORT_MARK}".encode())


def is_original(path: str, bundle: str) -> bool:
    """Whether a file lies in the `raw/` folder of a wiki, where it is never read or changed."""
    # An import puts a whole bundle, with its `raw/`, in a subfolder of Moorline's own wiki.
    depth = 2 if bundle == SOURCES["wiki"].folders[0] else 1
    return ORIGINALS in path[len(bundle) :].lstrip("/").lower().split("/")[:-1][:depth]


def source_folders(config: Config, source: str) -> list[str]:
    """The folders of one source: Moorline's own first, then the usual ones, then the configured."""
    usual = SOURCES[source].folders
    configured = (normalise(folder) for folder in config.section("sources").get(source, ()))
    return list(dict.fromkeys([*usual, *(f for f in configured if f is not None)]))


class Places:
    """The readers of a repository's files, under one configuration."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._folders = {
            folder: reader
            for source, reader in SOURCES.items()
            for folder in source_folders(config, source)
        }
        names = {folder: reader.name for folder, reader in self._folders.items()}
        self.identity = ascii((names, config.settings.get("exclude")))
        self._last: tuple[str, Place | None] = "", None

    def of(self, path: str) -> Place | None:
        """A file's reader, or None if it holds no knowledge."""
        last = self._last
        if last[0] != path:  # A check often asks again for each link of a page.
            self._last = last = path, self._place_of(path)
        return last[1]

    def _place_of(self, path: str) -> Place | None:
        if path.startswith(_PINS + "/"):
            return None if basename(path).startswith(".") else Place("pin", _PINS)
        if not path.lower().endswith(_ANY_SUFFIX):
            return None
        place, below = self._find(path)
        if place is None or self._config.excludes(path) or self.is_original(path):
            return None
        is_foreign = not FOREIGN_FOLDERS.isdisjoint(below.split("/")[:-1])
        return None if is_foreign or path.startswith(".claude/worktrees/") else place

    def is_original(self, path: str) -> bool:
        """Whether a file is an original of any wiki."""
        return ORIGINALS in path.lower() and any(
            is_original(path, folder)
            for folder in ancestors(path)
            if self._folders.get(folder) is SOURCES["wiki"]
        )

    def _find(self, path: str) -> tuple[Place | None, str]:
        """The file's place, and the part of its path to check for third-party folders."""
        name = basename(path).lower()
        if name.startswith(".") and name.endswith(".purpose"):  # Also `.timeout.purpose`.
            return Place("purpose"), path
        if path in _FILES:
            return Place(_FILES[path], path.partition("/")[0]), ""
        for folder in ancestors(path):
            reader = self._folders.get(folder)
            if reader and name.endswith(reader.suffixes):
                return Place(reader.name, folder), ""
        if name in ("portal.yaml", "portal.yml"):
            return Place("portal"), path
        return (Place("doc") if name.endswith(_DOCS) else None), path

"""Tells today's manual from its copies: those for earlier versions, and translations."""

import re
from collections.abc import Iterator
from itertools import islice

from moorline.core.paths import basename, join, parent
from moorline.repo.snapshot import Snapshot
from moorline.text.prose.roles import is_past, is_prose, is_translation, original_of, version_folder

_FEWEST_PAGES = 10
_MOST_BESIDE = 3
_OF_ANY_VERSION = r"[A-Z_]+\.|index\."


def is_old_copy(snapshot: Snapshot, path: str) -> bool:
    """Whether a page is in a folder such as `docs/v1/`, and today's docs are elsewhere."""
    folder = version_folder(path)
    return bool(folder) and (is_past(path) or not _is_the_manual(snapshot, folder))


def _is_the_manual(snapshot: Snapshot, folder: str) -> bool:
    """Whether it has the highest version in a folder of docs that has little but versions."""
    docs = parent(folder)
    if not re.search(r"(?i)(?:^|/)doc", docs):
        return False
    entries = {join(docs, name): is_folder for name, is_folder in snapshot.listdir(docs).items()}
    versions = [path for path in entries if entries[path] and version_folder(path + "/")]
    if folder != max(versions, key=_number, default=""):
        return False
    others = (path for path in entries if path not in versions)
    beside = (page for path in others for page in (path, *snapshot.walk(path)))
    strays = (page for page in beside if not re.match(_OF_ANY_VERSION, basename(page)))
    return _has(snapshot.walk(folder), _FEWEST_PAGES) and not _has(strays, _MOST_BESIDE + 1)


def _has(paths: Iterator[str], count: int) -> bool:
    """Whether there are at least so many pages about the present."""
    pages = (path for path in paths if is_prose(path) and not is_past(path))
    return any(islice(pages, count - 1, None))


def _number(folder: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", basename(folder))]


def may_be_translated(snapshot: Snapshot, path: str) -> bool:
    """Whether a page looks like a translation: by its path, or as `a-id.md` beside `a.md` does."""
    original = original_of(path)
    return is_translation(path) or bool(original and snapshot.blob(original))


def is_translated(snapshot: Snapshot, path: str) -> bool:
    """Whether it surely is one. `user-id.md` is only if `user.md` is in a third language too."""
    if is_translation(path) or not may_be_translated(snapshot, path):
        return is_translation(path)
    beside = (join(parent(path), name) for name in snapshot.listdir(parent(path)))
    return any(original_of(other, is_sure=True) == original_of(path) for other in beside)

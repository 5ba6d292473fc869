"""Which files hold a word: an FTS5 index in the cache, brought up to date by difference.

A row is one version of one file, so rows never go stale. A search keeps the rows whose version the
snapshot has. The index ignores letter case and only narrows a search: callers read what it finds.
"""

import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from moorline.core.errors import MoorlineError
from moorline.repo.cache import Cache, from_key, to_key
from moorline.repo.git import Node
from moorline.repo.snapshot import Snapshot

_TABLES = (
    """CREATE TABLE IF NOT EXISTS {0}_files (
        id INTEGER PRIMARY KEY, path BLOB, blob TEXT, UNIQUE (path, blob))""",
    """CREATE VIRTUAL TABLE IF NOT EXISTS {0}_words USING fts5(
        text, content = '', columnsize = 0, detail = none, tokenize = "ascii tokenchars '_'")""",
)
_SEARCH = """SELECT path, blob FROM {0}_words JOIN {0}_files ON id = {0}_words.rowid
    WHERE {0}_words MATCH ? ORDER BY {0}_words.rowid DESC LIMIT ?"""
_BATCH = 500
"""Files written at once. A hook that runs out of time keeps the batches that it finished."""
_MOST_BYTES = 4 << 20
_ASKED_AT_ONCE = 200
_GLANCE = 20
_ASCII_ONLY = bytes(range(128)) + b" " * 128


class WordIndex:
    """The words of the files in a snapshot that `is_wanted` accepts.

    `name` names the tables. `is_wanted` must depend on the path alone, and never on a setting.
    """

    def __init__(
        self, snapshot: Snapshot, cache: Cache, name: str, is_wanted: Callable[[str], bool]
    ) -> None:
        self._snapshot = snapshot
        self._cache = cache
        self._name = name
        self._is_wanted = is_wanted
        self._is_current = False

    def holding(self, phrases: Iterable[str]) -> Iterator[str]:
        """The files that have all the words of any one phrase, sorted. `dry-run` is two words."""
        rows = {row for query in self._queries(phrases) for row in self._search(query, -1)}
        return self._current(sorted(rows))

    def ever_holding(self, phrases: Iterable[str]) -> set[str]:
        """As `holding`, for any version of a file. It is quick, since it asks git nothing."""
        rows = (row for query in self._queries(phrases) for row in self._search(query, -1))
        return {from_key(path) for path, _ in rows}

    def has(self, phrases: Iterable[str]) -> bool:
        """Whether `holding` would find any file. A common word costs no more than a rare one."""
        return any(map(self._finds, self._queries(phrases)))

    def has_together(self, groups: Iterable[Iterable[str]]) -> bool:
        """Whether one file has a phrase from each of some groups."""
        parts = [" OR ".join(self._queries(phrases)) for phrases in groups]
        return all(parts) and self._finds(" AND ".join(map("({})".format, parts)))

    def _finds(self, query: str) -> bool:
        newest = self._search(query, _GLANCE)
        if any(self._current(newest)):
            return True
        return len(newest) == _GLANCE and any(self._current(self._search(query, -1)))

    def _queries(self, phrases: Iterable[str]) -> Iterator[str]:
        self.update()
        groups = sorted({" ".join(map('"{}"'.format, words_of(p))) for p in phrases} - {""})
        for at in range(0, len(groups), _ASKED_AT_ONCE):
            yield " OR ".join(f"({group})" for group in groups[at : at + _ASKED_AT_ONCE])

    def _search(self, query: str, most: int) -> list[tuple[bytes, str]]:
        return self._cache.query(_SEARCH.format(self._name), query, most)

    def _current(self, rows: Iterable[tuple[bytes, str]]) -> Iterator[str]:
        found = ((from_key(path), blob) for path, blob in rows)
        return (path for path, blob in found if self._snapshot.blob(path) == blob)

    def update(self) -> None:
        """Index what the snapshot has and the index lacks."""
        if self._is_current:
            return
        cache, git, tree = self._cache, self._snapshot.git, self._snapshot.tree
        last = cache.get(f"words:{self._name}")
        if last is None:
            cache.write(lambda db: [db.execute(table.format(self._name)) for table in _TABLES])
        if last != tree:
            earlier = Snapshot(git, last if last and git and git.has(last) else "")
            differing = earlier.differences(Snapshot(git, tree))
            self._add(Snapshot(git, tree), {path: node for path, (_, node) in differing.items()})
            cache.put(f"words:{self._name}", tree)
            cache.flush()
        self._add(self._snapshot, self._snapshot.overlay)
        self._is_current = True

    def _add(self, snapshot: Snapshot, nodes: Mapping[str, Node | None]) -> None:
        files = {p: n.oid for p, n in nodes.items() if n and n.is_file and self._is_wanted(p)}
        sql = f"SELECT path, blob FROM {self._name}_files WHERE path IN ({{}})"
        known = {(from_key(p), blob) for p, blob in self._cache.query_each(sql, map(to_key, files))}
        missing = [file for file in files.items() if file not in known]
        for at in range(0, len(missing), _BATCH):
            batch = missing[at : at + _BATCH]
            snapshot.read_ahead(oid for _, oid in batch)
            rows = [
                (path, oid, _searchable(content_if_held(snapshot, path))) for path, oid in batch
            ]
            self._cache.write(partial(self._insert, rows))

    def _insert(self, rows: list[tuple[str, str, str]], db: sqlite3.Connection) -> None:
        for path, oid, text in rows:
            sql = f"INSERT OR IGNORE INTO {self._name}_files VALUES (NULL, ?, ?)"
            added = db.execute(sql, (to_key(path), oid))
            if added.rowcount:
                sql = f"INSERT INTO {self._name}_words (rowid, text) VALUES (?, ?)"
                db.execute(sql, (added.lastrowid, text))


def content_if_held(snapshot: Snapshot, path: str) -> bytes:
    """A file's content. It is empty if there is no such file, or a mirror left it out as large."""
    try:
        return snapshot.read(path) or b""
    except MoorlineError:
        return b""


def words_of(text: str) -> list[str]:
    """The words of a text, as the index divides it."""
    return re.findall(r"[A-Za-z0-9_]+", text)


def _searchable(data: bytes) -> str:
    """The ASCII of a file, without UTF-16's zero bytes and Markdown's escaped underscores.

    A variable such as `KILN_MAX_HEAT` is also found by what follows its prefix.
    """
    if len(data) > _MOST_BYTES:
        return ""
    text = data.translate(_ASCII_ONLY, b"\0").replace(b"\\_", b"_").decode()
    return " ".join([text, *re.findall(r"_(?<=[A-Z]_)([A-Z0-9]+_\w+)", text)])

"""The disposable cache: one SQLite file in the git directory.

A row's key names all that its value was computed from, so a row never goes stale and processes can
share the file freely. If the file cannot be opened or written, the run uses a cache in memory.
"""

import marshal
import os
import sqlite3
import sys
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from typing import Any, TypeVar

from moorline.core.errors import MoorlineError

T = TypeVar("T")

_SCHEMA = """
BEGIN;
CREATE TABLE IF NOT EXISTS memo (key BLOB PRIMARY KEY, value BLOB);
CREATE TABLE IF NOT EXISTS documents (
    id INTEGER PRIMARY KEY, path BLOB, read_key BLOB, value BLOB, UNIQUE (path, read_key));
CREATE TABLE IF NOT EXISTS keys (key BLOB, document INTEGER, PRIMARY KEY (key, document))
    WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS reads (dependency BLOB, path BLOB, PRIMARY KEY (dependency, path))
    WITHOUT ROWID;
PRAGMA user_version = 1;
COMMIT;
"""
_MAX_BYTES = 512 << 20
_KEPT_BUILDS = 3
_FLUSH_AT = 200
_WAIT_SECONDS = 3


class CacheDamagedError(MoorlineError):
    """The cache proved damaged in the middle of a run, and has been removed."""


def to_key(text: str) -> bytes:
    """Text as the cache stores it. SQLite's own text cannot hold a path that is not UTF-8."""
    return text.encode("utf-8", "surrogatepass")


def from_key(key: bytes) -> str:
    """The reverse of `to_key`."""
    return key.decode("utf-8", "surrogatepass")


def pack(value: Any) -> bytes:
    """Plain data as bytes, with a checksum: SQLite does not notice a damaged value."""
    data = marshal.dumps(value)
    return zlib.crc32(data).to_bytes(4) + data


class Cache:
    """Remembers the results of pure functions. `folder` is None for one that lives in memory.

    Each build of Moorline starts afresh. A cache with a `name` is for results that outlive a build.
    """

    def __init__(self, folder: str | None, name: str = "") -> None:
        self._path = folder and os.path.join(folder, f"{name or build_stamp()}.db")
        self._pending: dict[bytes, bytes] = {}
        self._absent: set[bytes] = set()
        try:
            self._db = _open(self._path) if self._path else _connect(":memory:")
        except (OSError, sqlite3.Error):
            self._path = None
            self._db = _connect(":memory:")

    def get(self, key: str) -> Any:
        """What was put under a key, or None."""
        stored = to_key(key)
        if stored in self._pending:
            return self.unpack(self._pending[stored])
        if stored in self._absent:
            self._absent.remove(stored)
            return None
        rows = self.query("SELECT value FROM memo WHERE key = ?", stored)
        return self.unpack(rows[0][0]) if rows else None

    def get_each(self, keys: Iterable[str]) -> dict[str, Any]:
        """What was put under each of many keys. Those that have nothing are left out."""
        self.flush()
        rows = self.query_each("SELECT key, value FROM memo WHERE key IN ({})", map(to_key, keys))
        return {from_key(key): self.unpack(value) for key, value in rows}

    def lacking(self, keys: Iterable[str]) -> list[str]:
        """The keys under which nothing was put."""
        wanted = [key for key in map(to_key, keys) if key not in self._pending]
        held = set(self.query_each("SELECT key FROM memo WHERE key IN ({})", wanted))
        return [from_key(key) for key in wanted if (key,) not in held]

    def expect(self, keys: Iterable[str]) -> list[str]:
        """As `lacking`, for keys that are about to be computed. `get` need not ask again."""
        absent = self.lacking(keys)
        self._absent.update(map(to_key, absent))
        return absent

    def put(self, key: str, value: Any) -> None:
        """Keep plain data: tuples, lists, sets, dicts, text, bytes and numbers, no subclasses."""
        stored = to_key(key)
        self._pending[stored] = pack(value)
        self._absent.discard(stored)
        if len(self._pending) >= _FLUSH_AT:
            self.flush()

    def memo(self, key: str, compute: Callable[[], T]) -> T:
        """A result, computed once. The key must name everything that it depends on."""
        found: tuple[T] | None = self.get(key)
        if found is None:
            found = (compute(),)
            self.put(key, found)
        return found[0]

    def flush(self) -> None:
        """Write what `put` has gathered."""
        rows, self._pending = list(self._pending.items()), {}
        if rows:
            self.write(lambda db: db.executemany("REPLACE INTO memo VALUES (?, ?)", rows))

    def query(self, sql: str, *values: object) -> list[Any]:
        """The rows of a read."""
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.DatabaseError as error:
            if self._path is None:
                raise
            raise self._damaged() from error

    def query_each(self, sql: str, values: Iterable[object]) -> list[Any]:
        """The rows of a read whose `IN ({})` takes any number of values."""
        wanted: Sequence[object] = list(values)
        batches = (wanted[at : at + 500] for at in range(0, len(wanted), 500))
        return [
            row
            for batch in batches
            for row in self.query(sql.format(",".join("?" * len(batch))), *batch)
        ]

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """Run `change` in one transaction. It may be run a second time, on a copy in memory."""
        try:
            return self._transact(change)
        except sqlite3.DatabaseError as error:
            if self._path is None:
                raise
            if not isinstance(error, sqlite3.OperationalError):
                raise self._damaged() from error
        self._move_to_memory()  # Read-only, full, or locked for too long.
        return self._transact(change)

    def unpack(self, stored: bytes) -> Any:
        """The reverse of `pack`."""
        if not isinstance(stored, bytes) or zlib.crc32(stored[4:]).to_bytes(4) != stored[:4]:
            raise self._damaged()
        return marshal.loads(stored[4:])

    def close(self) -> None:
        """Write what is pending and let go of the file."""
        with suppress(CacheDamagedError):
            self.flush()
        self._db.close()

    def _transact(self, change: Callable[[sqlite3.Connection], T]) -> T:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            return change(self._db)

    def _move_to_memory(self) -> None:
        memory = _connect(":memory:")
        # A read first: `backup` alone would wait for a lock without end.
        self.query("BEGIN")
        self.query("SELECT 1 FROM memo LIMIT 1")
        self._db.backup(memory)
        self._db.close()
        self._db, self._path = memory, None

    def _damaged(self) -> CacheDamagedError:
        self._pending = {}
        if self._path:
            _remove(self._path)
            _unusable.add(self._path)
        return CacheDamagedError("the cache was damaged and has been removed; try again")


_unusable: set[str] = set()
"""Caches that failed this process. One that could not be removed must not be opened again."""


def retrying(run: Callable[[], T]) -> T:
    """Run something that opens its own project, once more if the cache proves damaged."""
    try:
        return run()
    except CacheDamagedError:
        return run()


def _connect(path: str) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
    db.execute("PRAGMA synchronous = OFF")
    if not db.execute("PRAGMA user_version").fetchone()[0]:
        db.executescript(_SCHEMA)
    return db


def _open(path: str) -> sqlite3.Connection:
    if not os.path.exists(path):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        _remove_old_builds(os.path.dirname(path))
    elif path in _unusable:
        raise OSError(path)
    elif os.path.getsize(path) > _MAX_BYTES:
        _remove(path)
    try:
        return _connect(path)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        _remove(path)
        return _connect(path)


def _remove(path: str) -> None:
    for name in (path + "-journal", path):
        with suppress(OSError):
            os.remove(name)


def _remove_old_builds(folder: str) -> None:
    # A few are kept: pre-commit's copy of Moorline and an agent's may be different builds.
    files = [file for file in os.scandir(folder) if file.name.endswith(".db")]
    for file in sorted(files, key=lambda file: -file.stat().st_mtime)[_KEPT_BUILDS - 1 :]:
        _remove(file.path)


@cache
def build_stamp() -> str:
    """A name for the cache file that changes whenever Moorline's code or the grammars do."""
    home = os.path.dirname(os.path.dirname(__file__))
    grammars = PathFinder.find_spec("ast_grep_py")
    files = [grammars.origin] if grammars and grammars.origin else []
    if os.path.dirname(home).endswith("-packages"):
        files.append(__file__)  # An installer rewrites every file, so one stands for all.
    else:
        for folder, folders, names in os.walk(home):
            folders[:] = [name for name in folders if name != "__pycache__"]
            files += [os.path.join(folder, name) for name in names if name.endswith(".py")]
    marks = [(status.st_ino, status.st_size, status.st_mtime_ns) for status in map(os.stat, files)]
    return f"{zlib.crc32(ascii((sys.version, sorted(marks))).encode()):08x}"

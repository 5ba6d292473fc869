"""Keeps parsed documents in the cache, one row for each version of a file.

A snapshot's knowledge is a set of row numbers. The set is saved for each git tree, and the set for
a new tree is worked out from the last one by reading only the files that differ.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from moorline.core.model import ERROR, Anchor, Document, Edge, Entry, Finding, bare_name
from moorline.core.paths import candidates, fixed_prefix
from moorline.repo.cache import Cache, from_key, pack, to_key
from moorline.repo.git import Node
from moorline.repo.snapshot import Snapshot
from moorline.store.places import Place, Places, Read

_BATCH = 250
"""Documents written at once. A hook that runs out of time keeps the batches that it finished."""
_SCALARS = frozenset([str, int, float, bool, type(None)])


class _File(NamedTuple):
    path: str
    place: Place
    oid: str

    @property
    def key(self) -> tuple[str, bytes]:
        """All that a document depends on: its path, the content, the reader and its folder."""
        return self.path, to_key(f"{self.oid} {self.place.reader} {self.place.root}")


def keys_of(document: Document) -> set[str]:
    """Everything by which a document can be looked up."""
    keys = {*document.keys, "reader:" + document.reader}
    if not document.entries and any(problem.severity == ERROR for problem in document.problems):
        keys.add("unreadable")
    for entry in document.entries:
        keys |= {"id:" + entry.id, "name:" + bare_name(entry.id).lower(), "kind:" + entry.kind}
        keys.update("to:" + edge.target for edge in entry.edges)
        keys.update("supersedes:" + e.target for e in entry.edges if e.relation == "supersedes")
        for written in (*entry.files, *(anchor.path for anchor in entry.anchors)):
            keys.update("path:" + path for path in candidates(written, document.path))
        for glob in entry.globs:
            keys.add("glob:" + fixed_prefix(glob.removeprefix("./")))
    return keys


def live_rows(
    cache: Cache, snapshot: Snapshot, places: Places, read: Read
) -> tuple[set[int], set[int]]:
    """The rows of the documents in a snapshot's git tree, and in the snapshot itself."""
    rows = _rows_of_tree(cache, Snapshot(snapshot.git, snapshot.tree), places, read)
    return rows, _lay_over(cache, rows, snapshot, snapshot.overlay, places, read)


def read_from_the_end(cache: Cache, snapshot: Snapshot, places: Places, read: Read) -> None:
    """Help another process to fill an empty cache. That one starts from the first file."""
    if cache.get(_rows_key(places) + "last") is None:
        last_first = sorted(snapshot.files().items(), reverse=True)
        files = [_File(path, place, oid) for path, oid in last_first if (place := places.of(path))]
        _read_all(cache, snapshot, files, read)


def load_rows(cache: Cache, rows: Iterable[int]) -> Iterator[tuple[int, Document]]:
    """The documents in these rows."""
    for row, value in cache.query_each("SELECT id, value FROM documents WHERE id IN ({})", rows):
        yield row, _from_plain(cache.unpack(value))


def store_variant(cache: Cache, row: int, label: str, document: Document) -> set[int]:
    """The row of an altered copy of a row's document. `label` stands for the alteration."""
    read_key = to_key(f"{row} {label}")
    sql = "SELECT id FROM documents WHERE path = ? AND read_key = ?"
    stored = {found for (found,) in cache.query(sql, to_key(document.path), read_key)}
    return stored or cache.write(partial(_insert, [(read_key, document)]))


def _rows_key(places: Places) -> str:
    return f"rows:{places.identity}:"


def _rows_of_tree(cache: Cache, tree: Snapshot, places: Places, read: Read) -> set[int]:
    if not tree.tree or tree.git is None:
        return set()
    key = _rows_key(places)
    known = cache.get(key + tree.tree)
    if known is not None:
        return set(known)
    last = cache.get(key + "last")
    start = cache.get(key + last) if last and tree.git.has(last) else None
    earlier = Snapshot(tree.git, "" if start is None else last)
    changed = {path: new for path, (_, new) in earlier.differences(tree).items()}
    rows = _lay_over(cache, set(start or ()), tree, changed, places, read)
    cache.put(key + tree.tree, list(rows))
    cache.put(key + "last", tree.tree)
    cache.flush()
    return rows


def _lay_over(
    cache: Cache,
    rows: set[int],
    snapshot: Snapshot,
    changed: Mapping[str, Node | None],
    places: Places,
    read: Read,
) -> set[int]:
    placed = {path: place for path in changed if (place := places.of(path))}
    if not placed:
        return rows
    stored = _stored(cache, placed)
    rows = rows - set(stored.values())
    nodes = ((path, place, changed[path]) for path, place in placed.items())
    files = [_File(path, place, node.oid) for path, place, node in nodes if node and node.is_file]
    rows |= {row for file in files if (row := stored.get(file.key))}
    return rows | _read_all(cache, snapshot, [f for f in files if f.key not in stored], read)


def _stored(cache: Cache, paths: Iterable[str]) -> dict[tuple[str, bytes], int]:
    """The row of each version of some files, by `_File.key`. It is 0 for one that holds nothing."""
    sql = "SELECT path, read_key, id * (value IS NOT NULL) FROM documents WHERE path IN ({})"
    rows = cache.query_each(sql, map(to_key, paths))
    return {(from_key(path), read_key): row for path, read_key, row in rows}


def _read_all(cache: Cache, snapshot: Snapshot, files: list[_File], read: Read) -> set[int]:
    """Read and store files, apart from those that another process stores in the meantime."""
    rows: set[int] = set()
    for at in range(0, len(files), _BATCH):
        batch = files[at : at + _BATCH]
        stored = _stored(cache, (file.path for file in batch))
        rows.update(row for file in batch if (row := stored.get(file.key)))
        if unread := [file for file in batch if file.key not in stored]:
            snapshot.read_ahead(file.oid for file in unread)
            documents = [(f.key[1], read(f.place, f.path, snapshot.content(f.oid))) for f in unread]
            rows |= cache.write(partial(_insert, documents))
    return rows


def _insert(batch: list[tuple[bytes, Document]], db: sqlite3.Connection) -> set[int]:
    rows, keys = set(), []
    for read_key, document in batch:
        has_content = document.entries or document.problems or document.keys or document.data
        where = to_key(document.path), read_key
        value = pack(_to_plain(document)) if has_content else None
        db.execute("INSERT OR IGNORE INTO documents VALUES (NULL, ?, ?, ?)", (*where, value))
        if has_content:
            found = db.execute("SELECT id FROM documents WHERE path = ? AND read_key = ?", where)
            row = found.fetchone()[0]
            keys += [(to_key(key), row) for key in keys_of(document)]
            rows.add(row)
    db.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?)", keys)
    return rows


def _to_plain(value: Any) -> Any:
    """Convert named tuples and YAML containers to the built-in types that the cache can store."""
    if isinstance(value, tuple):
        return tuple([item if type(item) in _SCALARS else _to_plain(item) for item in value])
    if type(value) in _SCALARS:
        return value
    if isinstance(value, list):
        return list(map(_to_plain, value))
    if isinstance(value, Mapping):
        return {key: _to_plain(item) for key, item in value.items()}
    return value


def _from_plain(value: tuple[Any, ...]) -> Document:
    path, entries, problems, *rest = value
    return Document(path, tuple(map(_entry, entries)), tuple(map(Finding._make, problems)), *rest)


def _entry(value: tuple[Any, ...]) -> Entry:
    *head, anchors, globs, files, edges, tags, status, fields = value
    anchors, edges = tuple(map(Anchor._make, anchors)), tuple(map(Edge._make, edges))
    return Entry._make((*head, anchors, globs, files, edges, tags, status, fields))

"""Keeps parsed documents in the cache, one row for each version of a file.

A snapshot's knowledge is a set of row numbers. The set is saved for each git tree, and the set for
a new tree is worked out from the last one by reading only the files that differ.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from moorline.core.model import ERROR, Anchor, Document, Edge, Entry, Finding, bare_name
from moorline.core.paths import candidates, fixed_prefix
from moorline.repo.cache import Cache, from_key, pack, to_key
from moorline.repo.git import Node
from moorline.repo.snapshot import Snapshot
from moorline.store.places import Place, Places, Read

_BATCH = 250
"""Documents written at once. A hook that runs out of time keeps the batches that it finished."""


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


def _rows_of_tree(cache: Cache, tree: Snapshot, places: Places, read: Read) -> set[int]:
    if not tree.tree or tree.git is None:
        return set()
    key = f"rows:{places.identity}:"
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
    sql = "SELECT path, read_key, id, value IS NOT NULL FROM documents WHERE path IN ({})"
    stored = {
        (from_key(path), read_key): (row, has_content)
        for path, read_key, row, has_content in cache.query_each(sql, map(to_key, placed))
    }
    rows = rows - {row for row, _ in stored.values()}
    unread = []
    for path, place in placed.items():
        node = changed[path]
        if node is None or not node.is_file:
            continue
        found = stored.get((path, _read_key(place, node.oid)))
        if found is None:
            unread.append((path, place, node.oid))
        elif found[1]:
            rows.add(found[0])
    for at in range(0, len(unread), _BATCH):
        files = unread[at : at + _BATCH]
        snapshot.read_ahead(oid for _, _, oid in files)
        batch = [
            (_read_key(place, oid), read(place, path, snapshot.content(oid)))
            for path, place, oid in files
        ]
        rows |= cache.write(partial(_insert, batch))
    return rows


def _read_key(place: Place, oid: str) -> bytes:
    """All that a document depends on besides its path: the content, the reader and its folder."""
    return to_key(f"{oid} {place.reader} {place.root}")


def _insert(batch: list[tuple[bytes, Document]], db: sqlite3.Connection) -> set[int]:
    rows = set()
    for read_key, document in batch:
        has_content = document.entries or document.problems or document.keys or document.data
        where = to_key(document.path), read_key
        value = pack(_to_plain(document)) if has_content else None
        db.execute("INSERT OR IGNORE INTO documents VALUES (NULL, ?, ?, ?)", (*where, value))
        if has_content:
            found = db.execute("SELECT id FROM documents WHERE path = ? AND read_key = ?", where)
            row = found.fetchone()[0]
            keys = [(to_key(key), row) for key in keys_of(document)]
            db.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?)", keys)
            rows.add(row)
    return rows


def _to_plain(value: Any) -> Any:
    """Convert named tuples and YAML containers to the built-in types that the cache can store."""
    if isinstance(value, tuple):
        return tuple(map(_to_plain, value))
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

"""The index of chunks: an FTS5 table in the cache, and a tally of each whole file's words.

Each version of a file is cut up and stemmed once, and its rows never change. BM25 weighs a word by
how rare it is, so the FTS5 table is brought to exactly one snapshot, by difference, in the same
transaction that queries it.
"""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

from moorline.graph.prose.pages import Pages
from moorline.repo.cache import Cache, from_key, pack, to_key
from moorline.repo.snapshot import Snapshot, blob_id
from moorline.search.passages.chunks import Chunk, chunks_of, is_searched
from moorline.store.knowledge import Knowledge
from moorline.text.words import stem, words

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
"""Is told what is being done, how many files are finished, and how many there are."""

_TABLES = (
    """CREATE TABLE IF NOT EXISTS chunk_files (id INTEGER PRIMARY KEY, path BLOB, version BLOB,
        digest TEXT, tally BLOB, UNIQUE (path, version))""",
    """CREATE TABLE IF NOT EXISTS chunks (
        id INTEGER PRIMARY KEY, heading TEXT, above TEXT, body TEXT, chunk BLOB)""",
    """CREATE TABLE IF NOT EXISTS live_files (path BLOB PRIMARY KEY, file INTEGER, digest TEXT)
        WITHOUT ROWID""",
    "CREATE TABLE IF NOT EXISTS stems (word TEXT PRIMARY KEY, stem TEXT) WITHOUT ROWID",
    "CREATE TABLE IF NOT EXISTS live_state (id INTEGER PRIMARY KEY, value BLOB)",
    """CREATE VIRTUAL TABLE IF NOT EXISTS chunk_words USING fts5(
        heading, above, body, content = '', tokenize = 'ascii')""",
    "CREATE VIRTUAL TABLE IF NOT EXISTS chunk_terms USING fts5vocab(chunk_words, row)",
)
_SWITCH = """INSERT INTO chunk_words (chunk_words, rowid, heading, above, body)
    SELECT :command, id, heading, above, body FROM chunks WHERE id >= :first AND id < :after"""
"""Adds a file's rows or, with the command `delete`, takes them out."""
CHUNK_BITS = 20
"""A chunk's number is its file's number, followed by this many bits for its place in the file."""
_BATCH = 100
_IN_A_TITLE = 3
"""What a file's tally adds for a word that is in any of its headings."""


class Stemmed(NamedTuple):
    """A chunk with the stems of its heading, of what is above it, and of its text."""

    chunk: Chunk
    heading: str
    above: str
    body: str


class Frequency(NamedTuple):
    """How often a stem occurs."""

    chunks: int = 0
    times: int = 0


class State(NamedTuple):
    """What the FTS5 table holds."""

    places: str = ""
    identity: str = ""
    tree: str = ""
    overlay: tuple[str, ...] = ()
    chunks: int = 0
    words: int = 0
    files: int = 0


class Index:
    """The queries that `reading` offers."""

    def __init__(self, knowledge: Knowledge, state: State) -> None:
        self._cache = knowledge.cache
        self._frequencies: dict[str, Frequency] = {}
        self.size = state.chunks
        self.mean_length = state.words / max(state.chunks, 1)
        self.mean_file_length = state.words / max(state.files, 1)

    def stems(self, asked: list[str]) -> dict[str, str]:
        """The stem of each word. The stemmer is slow to load, so most are looked up."""
        known = self.known_stems(asked)
        return {word: known.get(word) or stem(word) for word in asked}

    def known_stems(self, asked: Iterable[str]) -> dict[str, str]:
        """The stem of each of these words that some page has had."""
        return dict(self._cache.query_each("SELECT * FROM stems WHERE word IN ({})", asked))

    def frequencies(self, stems: Iterable[str]) -> dict[str, Frequency]:
        """How often each stem occurs. FTS5 counts them anew each time, so they are remembered."""
        sql = "SELECT doc, cnt FROM chunk_terms WHERE term = ?"
        known, asked = self._frequencies, list(stems)
        for word in set(asked) - known.keys():
            known[word] = Frequency(*(self._cache.query(sql, word) or [()])[0])
        return {word: known[word] for word in asked}

    def best_chunks(self, stems: Iterable[str], limit: int) -> list[int]:
        """The chunks that have some of these stems, best first by BM25."""
        sql = """SELECT rowid FROM chunk_words WHERE chunk_words MATCH ?
            ORDER BY bm25(chunk_words, 3, 1, 1) LIMIT ?"""
        return [number for (number,) in self._cache.query(sql, _any_of(stems), limit)]

    def tallies(self, files: Iterable[int]) -> dict[int, tuple[dict[str, int], int]]:
        """How often each stem occurs in some whole files, and their number of words."""
        rows = self._cache.query_each("SELECT id, tally FROM chunk_files WHERE id IN ({})", files)
        return {file: self._cache.unpack(tally) for file, tally in rows}

    def chunks(self, numbers: Iterable[int]) -> dict[int, Stemmed]:
        """Chunks by their numbers."""
        rows = self._cache.query_each("SELECT * FROM chunks WHERE id IN ({})", numbers)
        return {row[0]: Stemmed(Chunk(*self._cache.unpack(row[4])), *row[1:4]) for row in rows}

    def files(self) -> dict[int, str]:
        """Each file's number, with a digest that changes only when its chunks' words do."""
        return dict(self._cache.query("SELECT file, digest FROM live_files ORDER BY path"))

    def without_chunks(self) -> list[str]:
        """The files that gave nothing to search: they are empty, or could not be read."""
        rows = self._cache.query("SELECT path FROM live_files WHERE digest = '' ORDER BY path")
        return [from_key(path) for (path,) in rows]


def chunks_in(cache: Cache, file: int) -> list[Chunk]:
    """All the chunks of one version of a file, in order."""
    sql = "SELECT chunk FROM chunks WHERE id >= ? AND id < ? ORDER BY id"
    rows = cache.query(sql, file << CHUNK_BITS, (file + 1) << CHUNK_BITS)
    return [Chunk(*cache.unpack(chunk)) for (chunk,) in rows]


def reading(knowledge: Knowledge, use: Callable[[Index], T], progress: Progress | None = None) -> T:
    """Call `use` with the index of a snapshot. It runs in a transaction, so it must not write."""
    cache, snapshot = knowledge.cache, knowledge.snapshot
    wanted = State(
        knowledge.places.identity, snapshot.identity, snapshot.tree, (*snapshot.overlay,)
    )

    def attempt(db: sqlite3.Connection) -> State | list[T]:
        state = _state(knowledge, db)
        if state[:2] != wanted[:2] and state == earlier:
            state = _switch(db, state, wanted, files)
        return [use(Index(knowledge, state))] if state[:2] == wanted[:2] else state

    earlier, files = None, dict[str, int | None]()
    # Files are read between transactions. If another process moves the index meanwhile, go again.
    while isinstance(found := cache.write(attempt), State):
        earlier, files = found, _prepared(knowledge, _changed(knowledge, found), progress)
    return found[0]


def _state(knowledge: Knowledge, db: sqlite3.Connection) -> State:
    for table in _TABLES:
        db.execute(table)
    row = db.execute("SELECT value FROM live_state").fetchone()
    return State(*knowledge.cache.unpack(row[0])) if row else State()


def _changed(knowledge: Knowledge, state: State) -> set[str]:
    """The paths at which the index may differ from the snapshot."""
    snapshot, git = knowledge.snapshot, knowledge.snapshot.git
    if state.places == knowledge.places.identity and git and state.tree and git.has(state.tree):
        committed = Snapshot(git, state.tree).differences(Snapshot(git, snapshot.tree))
        return {*committed, *state.overlay, *snapshot.overlay}
    indexed = knowledge.cache.query("SELECT path FROM live_files")
    return {*snapshot.files(), *(from_key(path) for (path,) in indexed)}


def _prepared(
    knowledge: Knowledge, paths: set[str], progress: Progress | None
) -> dict[str, int | None]:
    """The number of the file at each path, or None. Versions that are new are read first."""
    pages, cache = Pages(knowledge), knowledge.cache
    versions = {
        path: to_key(f"{blob} {knowledge.places.of(path)}")
        for path in sorted(paths)
        if is_searched(pages, path) and (blob := knowledge.snapshot.blob(path))
    }
    sql = "SELECT path, version, id FROM chunk_files WHERE path IN ({})"
    rows = cache.query_each(sql, map(to_key, versions))
    known = {from_key(p): file for p, version, file in rows if versions[from_key(p)] == version}
    missing = [path for path in versions if path not in known]
    for at in range(0, len(missing), _BATCH):
        if progress:
            progress("Indexing", at, len(missing))
        seen: set[str] = set()
        batch = {p: _stemmed(chunks_of(pages, p), seen) for p in missing[at : at + _BATCH]}
        known |= cache.write(partial(_insert, batch, versions, seen))
    return {path: known.get(path) for path in paths}


def _stemmed(chunks: list[Chunk], seen: set[str]) -> list[Stemmed]:
    """Each word that is stemmed is added to `seen`."""

    def column(text: str) -> str:
        seen.update(found := words(text))
        return " ".join(map(stem, found))

    return [
        Stemmed(
            chunk,
            column(chunk.heading),
            column(f"{chunk.page_name}\n{chunk.above}"),
            column(chunk.wording),
        )
        for chunk in chunks[: 1 << CHUNK_BITS]
    ]


def _insert(
    batch: Mapping[str, list[Stemmed]],
    versions: Mapping[str, bytes],
    seen: set[str],
    db: sqlite3.Connection,
) -> dict[str, int]:
    db.executemany("INSERT OR IGNORE INTO stems VALUES (?, ?)", [(w, stem(w)) for w in seen])
    files = {}
    for path, chunks in batch.items():
        digest = (
            blob_id(ascii([each.chunk.in_context for each in chunks]).encode()) if chunks else ""
        )
        where = to_key(path), versions[path]
        sql = "INSERT OR IGNORE INTO chunk_files VALUES (NULL, ?, ?, ?, ?)"
        db.execute(sql, (*where, digest, pack(_tally(chunks))))
        found = db.execute("SELECT id FROM chunk_files WHERE path = ? AND version = ?", where)
        files[path] = file = found.fetchone()[0]
        rows = [
            ((file << CHUNK_BITS) + at, *each[1:], pack(each.chunk[:]))
            for at, each in enumerate(chunks)
        ]
        db.executemany("INSERT OR IGNORE INTO chunks VALUES (?, ?, ?, ?, ?)", rows)
    return files


def _tally(chunks: list[Stemmed]) -> tuple[dict[str, int], int]:
    body = " ".join(each.body for each in chunks).split()
    titles = set(" ".join(f"{each.heading} {each.above}" for each in chunks).split())
    return dict(Counter([*body, *[*titles] * _IN_A_TITLE])), len(body)


def _switch(
    db: sqlite3.Connection, state: State, wanted: State, files: Mapping[str, int | None]
) -> State:
    """Replace the rows of the files that differ."""
    chunks, length, held = state.chunks, state.words, state.files
    for path, new in files.items():
        row = db.execute("SELECT file FROM live_files WHERE path = ?", (to_key(path),)).fetchone()
        old = row[0] if row else None
        for file, sign in ((old, -1), (new, 1)) if old != new else ():
            if file is not None:
                counted, words_in = _toggle(db, file, sign)
                chunks, length = chunks + sign * counted, length + sign * words_in
                held += sign * bool(counted)
    state = wanted._replace(chunks=chunks, words=length, files=held)
    db.execute("REPLACE INTO live_state VALUES (1, ?)", (pack(state[:]),))
    return state


def _toggle(db: sqlite3.Connection, file: int, sign: int) -> tuple[int, int]:
    """Add a file or take it out. Gives the number of its chunks and of their words."""
    where: dict[str, Any] = {"file": file, "command": "delete" if sign < 0 else None}
    where |= {"first": file << CHUNK_BITS, "after": (file + 1) << CHUNK_BITS}
    db.execute(_SWITCH, where)
    listing = "INSERT INTO live_files SELECT path, id, digest FROM chunk_files WHERE id = :file"
    unlisting = (
        "DELETE FROM live_files WHERE path = (SELECT path FROM chunk_files WHERE id = :file)"
    )
    db.execute(listing if sign > 0 else unlisting, where)
    bodies = db.execute("SELECT body FROM chunks WHERE id >= :first AND id < :after", where)
    lengths = [body.count(" ") + 1 for (body,) in bodies]
    return len(lengths), sum(lengths)


def _any_of(stems: Iterable[str]) -> str:
    """An FTS5 expression. Stems hold only letters and digits, so none can be an operator."""
    return " OR ".join(f'"{word}"' for word in stems) or '""'

"""Everything that one snapshot knows. Documents are loaded only when a question needs them."""

from collections.abc import Iterable

from moorline.core.config import Config
from moorline.core.errors import MoorlineError
from moorline.core.model import ERROR, SIGILS, Document, Entry, Finding, bare_name
from moorline.core.paths import ancestors, candidates, is_under, matches
from moorline.repo.cache import Cache, from_key, to_key
from moorline.repo.snapshot import Snapshot
from moorline.store.documents import live_rows, load_rows
from moorline.store.namesakes import renamed, shared_names, with_full_ids
from moorline.store.places import Places, Read

_FEW_QUESTIONS = 100


class Knowledge:
    """The entries of a snapshot, under a configuration."""

    def __init__(self, snapshot: Snapshot, config: Config, cache: Cache, read: Read) -> None:
        self.snapshot = snapshot
        self.config = config
        self.cache = cache
        self.places = Places(config)
        self._read = read
        if "repositories" in config.settings:
            from moorline.store.repositories import others_of

            snapshot.others = others_of(snapshot, cache)
        committed, rows = live_rows(cache, snapshot, self.places, read)
        self._new_ids = shared_names(cache, snapshot, self.places, committed, rows)
        self.rows = with_full_ids(cache, rows, self._new_ids) if self._new_ids else rows
        """The cache's rows for this snapshot's documents. A row's content never changes."""
        self._loaded: dict[int, Document] = {}
        self._row_at: dict[str, int] = {}
        """For each path, the row that was last loaded."""
        self._without_document: set[str] = set()
        self._found: dict[str, list[int]] = {}
        self._questions = 0
        self._ids: list[str] | None = None

    def of(self, snapshot: Snapshot) -> "Knowledge":
        """What another snapshot knows, under the same configuration."""
        other = Knowledge(snapshot, self.config, self.cache, self._read)
        other._loaded, other._row_at = self._loaded, self._row_at  # Most rows are in both.
        return other

    def parse(self, path: str, text: str) -> Document:
        """What a file would hold with this text, so that a command can check before it writes."""
        place = self.places.of(path)
        if place is None:
            raise MoorlineError(
                f"nothing was written: Moorline does not read {path}, "
                "or the configuration excludes it"
            )
        document = self._read(place, path, text.encode("utf-8", "surrogateescape"))
        return renamed(document, self._new_ids)

    def documents(self) -> list[Document]:
        """Every document that holds something, by path."""
        self.snapshot.note("everything")
        return self.load(self.rows)

    def document(self, path: str) -> Document | None:
        """The parsed form of one file, or None if the file holds no knowledge."""
        self.snapshot.note("file:" + path)
        if self._row_at.get(path) in self.rows:
            return self._loaded[self._row_at[path]]
        if path in self._without_document:
            return None
        rows = self.cache.query("SELECT id FROM documents WHERE path = ?", to_key(path))
        found = self.load(row for (row,) in rows if row in self.rows)
        if not found:
            self._without_document.add(path)
        return found[0] if found else None

    def lookup(self, *keys: str) -> list[Document]:
        """The documents with any of these keys, by path. `documents.keys_of` lists the keys."""
        if unknown := {key for key in keys if key not in self._found}:
            self._look_up(unknown)
        for key in keys:
            self.snapshot.note("key:" + key)
        return self.load({row for key in keys for row in self._found[key]})

    def _look_up(self, keys: set[str]) -> None:
        """Fill `_found`. After many questions, reading all the keys is quicker than asking on."""
        self._found.update((key, []) for key in keys)
        self._questions += 1
        limit = _FEW_QUESTIONS + len(self.rows) // 8
        if self._questions > limit:
            return
        if self._questions == limit:
            self._found = {key: [] for key in self._found}
            pairs = self.cache.query("SELECT key, document FROM keys")
        else:
            sql = "SELECT key, document FROM keys WHERE key IN ({})"
            pairs = self.cache.query_each(sql, map(to_key, keys))
        for key, row in pairs:
            if row in self.rows:
                self._found.setdefault(from_key(key), []).append(row)

    def unreadable(self) -> list[Finding]:
        """The first error of each file that gives no entries because of its errors."""
        # A damaged pin hides no entry, and shows in the status of its anchor.
        documents = (each for each in self.lookup("unreadable") if each.reader != "pin")
        return [next(p for p in each.problems if p.severity == ERROR) for each in documents]

    def lookup_entries(self, *keys: str) -> list[Entry]:
        """All the entries of the documents that `lookup` finds."""
        return [entry for document in self.lookup(*keys) for entry in document.entries]

    def load(self, rows: Iterable[int]) -> list[Document]:
        """The documents in some of `rows`, by path."""
        wanted = list(rows)
        missing = {row for row in wanted if row not in self._loaded}
        for row, document in load_rows(self.cache, missing) if missing else ():
            self._loaded[row], self._row_at[document.path] = document, row
        return sorted((self._loaded[row] for row in wanted), key=lambda document: document.path)

    def entries(self, *kinds: str) -> list[Entry]:
        """Every entry, or those of some kinds, by path. An id is listed once."""
        documents = self.lookup(*("kind:" + kind for kind in kinds)) if kinds else self.documents()
        found = [e for d in documents for e in d.entries if not kinds or e.kind in kinds]
        winners = {entry.id: entry for entry in sorted(found, key=_precedence, reverse=True)}
        return [entry for entry in found if winners[entry.id] is entry]

    def declarations(self, entry_id: str) -> list[Entry]:
        """Every entry with this id. If there are several, the first is the one in effect."""
        found = self.lookup_entries("id:" + entry_id)
        return sorted((entry for entry in found if entry.id == entry_id), key=_precedence)

    def entry(self, entry_id: str) -> Entry | None:
        """The entry with exactly this id."""
        return next(iter(self.declarations(entry_id)), None)

    def ids(self) -> list[str]:
        """Every id, sorted."""
        self.snapshot.note("ids")
        if self._ids is None:
            sql = "SELECT key, document FROM keys WHERE key >= ? AND key < ?"
            rows = self.cache.query(sql, b"id:", b"id;")
            self._ids = sorted({from_key(key[3:]) for key, row in rows if row in self.rows})
        return self._ids

    def named(self, typed: str) -> list[Entry]:
        """The entries that a typed id, bare name or path of a knowledge file may mean."""
        exact = self.entry(typed)
        if exact:
            return [exact]
        lower = typed.lower()
        ids = {
            entry.id
            for entry in self.lookup_entries("name:" + lower, "name:" + bare_name(lower))
            if lower in (entry.id.lower(), entry.name.lower(), f"{entry.kind}:{entry.name}".lower())
            or (entry.kind == "aspect" and entry.id.lower().endswith("/" + lower.lstrip("~")))
        }
        document = None if ids else self.document(typed)
        if document and document.entries:
            return [document.entries[0]]
        return [self.declarations(entry_id)[0] for entry_id in sorted(ids)]

    def find(self, typed: str) -> Entry:
        """The one entry that a user means, or an error that helps them choose."""
        found = self.named(typed)
        if len(found) == 1:
            return found[0]
        if found:
            choices = " or ".join(f"'{entry.id}'" for entry in found)
            raise MoorlineError(f"'{typed}' is ambiguous: say {choices}")
        near = self.nearest(typed)
        hint = f"Did you mean '{near}'?" if near else "`moorline list` shows what there is."
        if self.snapshot.blob(typed):
            hint = "That is a file: `moorline context` lists the entries that bear on it."
        raise MoorlineError(f"no entry is called '{typed}'. {hint}")

    def nearest(self, typed: str) -> str | None:
        """The id that a misspelt one most likely meant."""
        from rapidfuzz import fuzz, process

        ids = self.ids()
        if typed[:1] in SIGILS:
            ids = sorted(ids, key=lambda entry_id: entry_id[0] != typed[0])
        names = [bare_name(entry_id).lower() for entry_id in ids]
        best = process.extractOne(
            bare_name(typed).lower(), names, scorer=fuzz.ratio, score_cutoff=75
        )
        return ids[best[2]] if best else None

    def locate(self, written: str, holder: str) -> str | None:
        """What a path written in the file `holder` names, if it exists."""
        return next(filter(self.snapshot.exists, candidates(written, holder)), None)

    def bound_to(self, path: str) -> list[Entry]:
        """The entries with an anchor in a file, or that name it, its folder or a matching glob."""
        around = (path, *ancestors(path))
        documents = self.lookup(*(kind + place for kind in ("path:", "glob:") for place in around))
        return [e for document in documents for e in document.entries if self._binds(e, path)]

    def _binds(self, entry: Entry, path: str) -> bool:
        for written in (*entry.files, *(anchor.path for anchor in entry.anchors)):
            meant = [place for place in candidates(written, entry.path) if is_under(path, place)]
            if any(meant) and self.locate(written, entry.path) in (None, *meant):
                return True
        return matches(entry.globs, path)


def _precedence(entry: Entry) -> tuple[bool, bool, int, str, int]:
    """Rank entries that share an id: unarchived first, then in `portal.yaml`, then the deepest."""
    in_portal = entry.path.endswith(("portal.yaml", "portal.yml"))
    return entry.status == "archived", not in_portal, -entry.path.count("/"), entry.path, entry.line

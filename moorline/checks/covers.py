"""What covers a source file: its folder's `.purpose` or README, or an ancestor that names it."""

from collections.abc import Iterator
from typing import NamedTuple

from moorline.checks.substance import readme_says_something, says_something
from moorline.errors import FormatError
from moorline.formats.text import decode
from moorline.knowledge import Knowledge
from moorline.model import Document, Entry
from moorline.paths import (
    ancestors,
    basename,
    fixed_prefix,
    is_under,
    join,
    matches,
    normalise,
    parent,
)


class Reach(NamedTuple):
    """What one `.purpose` or README covers."""

    own_folder: bool = False
    places: frozenset[str] = frozenset()
    """Files, and folders with all below them."""
    globs: frozenset[str] = frozenset()


def is_cover_file(path: str) -> bool:
    """Whether a file, by its name, can cover others."""
    stem, _, suffix = basename(path).lower().partition(".")
    is_readme = stem == "readme" and suffix in ("", "md", "rst", "txt", "adoc", "markdown", "mdx")
    return is_readme or (stem, suffix) == ("", "purpose")


class Covers:
    """Answers for one snapshot."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._reach: dict[str, Reach] = {}
        self._own: dict[str, str | None] = {}

    def cover_of(self, path: str) -> str | None:
        """The file that says what this one is for."""
        folder = parent(path)
        if folder not in self._own:
            found = self.cover_files(folder)
            self._own[folder] = next((file for file in found if self.reach(file).own_folder), None)
        if self._own[folder]:
            return self._own[folder]
        around = (path, *ancestors(path))
        for above in ancestors(folder):
            reach = self.reach(join(above, ".purpose"))
            if not reach.places.isdisjoint(around) or matches(reach.globs, path):
                return join(above, ".purpose")
        return None

    def cover_files(self, folder: str) -> list[str]:
        """A folder's `.purpose` and READMEs, whether or not they say anything."""
        names = self._knowledge.snapshot.listdir(folder)
        return [join(folder, name) for name in names if not names[name] and is_cover_file(name)]

    def reach(self, path: str) -> Reach:
        """What the `.purpose` or README at a path covers."""
        if path not in self._reach:
            self._reach[path] = self._find_reach(path)
        return self._reach[path]

    def _find_reach(self, path: str) -> Reach:
        snapshot = self._knowledge.snapshot
        if snapshot.blob(path) is None:
            return Reach()
        folder = parent(path)
        names = {name.partition(".")[0].lower() for name in snapshot.listdir(folder)}
        names.add(basename(folder).lower())
        if not path.lower().endswith(".purpose"):
            try:
                return Reach(readme_says_something(decode(snapshot.read(path) or b""), names))
            except FormatError:
                return Reach()
        document = self._knowledge.document(path)
        return self._reach_of_purpose(document, names) if document else Reach()

    def _reach_of_purpose(self, document: Document, names: set[str]) -> Reach:
        folder = parent(document.path)
        described = [entry for entry in document.entries if _is_described(entry, names)]
        written = [path for entry in described for path in self._named_by(entry, folder)]
        written += [
            path
            for _, _, path, said in document.data.get("mentions", ())
            if says_something(said, names)
        ]
        places = {place for path in written for place in self._meanings(path, document.path)}
        globs = {glob for entry in described for glob in entry.globs}
        globs.update(filter(None, (normalise(path, folder) for path in written if "*" in path)))
        return Reach(
            bool(described),
            frozenset(place for place in places if _is_below(place, folder)),
            # A glob must name a subfolder: `**` and `**/*.py` say nothing about any one file.
            frozenset(glob for glob in globs if _is_below(fixed_prefix(glob), folder)),
        )

    def _named_by(self, entry: Entry, folder: str) -> Iterator[str]:
        if entry.kind == "purpose":
            return
        yield from entry.files
        yield from (anchor.path for anchor in entry.anchors)
        if entry.kind == "component" and not (entry.files or entry.globs or entry.anchors):
            yield "./" + entry.name

    def _meanings(self, written: str, holder: str) -> Iterator[str]:
        yield from filter(None, (normalise(written), normalise(written, parent(holder))))


def _is_below(path: str, folder: str) -> bool:
    return path != folder and is_under(path, folder)


def _is_described(entry: Entry, names: set[str]) -> bool:
    if entry.kind != "purpose":
        return says_something(entry.description, {*names, entry.name.lower()}, least=1)
    texts = (entry.description, *entry.fields["context"], *entry.fields["rules"])
    return any(says_something(text, names) for text in (*texts, *entry.fields["notes"]))

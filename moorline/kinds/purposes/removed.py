"""Reports `purpose-stale` when a change removes a path or definition that a `.purpose` names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moorline.code.languages.table import language_of
from moorline.core.model import ERROR, Document, Finding
from moorline.core.paths import ancestors, is_under, join, parent
from moorline.repo.change import Change
from moorline.store.knowledge import Knowledge
from moorline.store.run import Run
from moorline.text.decoding import decode


class LostPath(NamedTuple):
    """A vanished path: as it is `written`, where it `was`, and where it is `now` if renamed."""

    document: Document
    entry: str
    line: int
    written: str
    was: str
    now: str | None


def check_change(run: Run) -> Iterator[Finding]:
    """Report removed paths and definitions. Anchors are left to the drift check."""
    if run.base and run.change:
        yield from map(_finding, lost_paths(run.base, run.head, run.change))
        yield from _definitions(run, run.base, run.change)


def lost_paths(base: Knowledge, head: Knowledge, change: Change) -> Iterator[LostPath]:
    """Each path that a `.purpose` names and that this change removed or renamed."""
    removed = [path for path in change.paths if change.head.node(path) is None]
    around = {place for path in removed for place in (path, *ancestors(path))}
    gone = sorted(place for place in around if place and not change.head.exists(place))
    old_paths = {new: old for old, new in change.renames.items()} if gone else {}
    for document in head.lookup(*(kind + path for kind in ("path:", "mention:") for path in gone)):
        for entry, line, written in _named_paths(document):
            was = base.locate(written, old_paths.get(document.path, document.path))
            if was and head.locate(written, document.path) is None:
                line = _line_of(written, head, document, line)
                yield LostPath(document, entry, line, written, was, _new_place(was, change))


def _finding(lost: LostPath) -> Finding:
    path, what = lost.document.path, f"renamed to {lost.now}" if lost.now else "removed"
    message = f"{lost.entry} names {lost.written}, which this change {what}"
    fix = f"Write {lost.now} there; before the commit, `moorline fix` does it."
    fix = fix if lost.now else f"Take it out of {path}."
    return Finding("purpose-stale", ERROR, path, lost.line, message, fix, lost.entry, lost.written)


def _named_paths(document: Document) -> list[tuple[str, int, str]]:
    if document.reader != "purpose":
        return []
    declared = [(entry.id, entry.line, path) for entry in document.entries for path in entry.files]
    # A bare word in backticks, such as `cache`, may mean a folder or anything else.
    mentioned = [row[:3] for row in document.data.get("mentions", ()) if re.search("[./]", row[2])]
    return list(dict.fromkeys([*declared, *mentioned]))


def _line_of(word: str, head: Knowledge, document: Document, start: int) -> int:
    """The first line from `start` on that holds the word, or else the first in the file."""
    lines = decode(head.snapshot.read(document.path) or b"").split("\n")
    holding = [number for number, line in enumerate(lines, 1) if word in line]
    return next((number for number in holding if number >= start), [*holding, start][0])


def _new_place(path: str, change: Change) -> str | None:
    """Where a file went, or a folder whose files all went to one place."""
    if path in change.renames:
        return change.renames[path]
    moves = [(old[len(path) :], new) for old, new in change.renames.items() if is_under(old, path)]
    places = {new.removesuffix(tail) if new.endswith(tail) else None for tail, new in moves}
    return places.pop() if len(places) == 1 else None


def _definitions(run: Run, base: Knowledge, change: Change) -> Iterator[Finding]:
    reported = set()
    for old, new in change.files:
        if old is None or language_of(old) is None:
            continue
        above = (run.head.document(join(folder, ".purpose")) for folder in ancestors(old))
        for document in (*filter(None, above), *run.head.lookup("path:" + old)):
            names = document.data.get("names", {}) if document.reader == "purpose" else {}
            for name in _lost(set(names), base, old, run.head, new):
                if (document.path, name) in reported or not run.sources.is_source(old):
                    continue
                reported.add((document.path, name))
                if not _lives_on(name, parent(document.path), base, run.head, change):
                    message = (
                        f"{document.path} names `{name}`, which this change removed from {old}"
                    )
                    fix = f"Give its new name in {document.path}, or take it out."
                    at = _line_of(name, run.head, document, names[name])
                    yield Finding("purpose-stale", ERROR, document.path, at, message, fix, "", name)


def _lost(
    names: set[str], base: Knowledge, old: str, head: Knowledge, new: str | None
) -> list[str]:
    before = (base.snapshot.read(old) if names else None) or b""
    names = {name for name in names if name.encode() in before}
    names = names and names & (_defined(base, old) or set())
    after = _defined(head, new) if names and new else set()
    # A file that does not parse has lost nothing that we know of.
    return [] if after is None else sorted(names - after)


def _defined(knowledge: Knowledge, path: str) -> set[str] | None:
    from moorline.code.files import outline_of

    found = outline_of(knowledge, path)
    if found is None or not found.parsed:
        return None
    return {item.name.rpartition(".")[2] for item in found.definitions}


def _lives_on(name: str, folder: str, base: Knowledge, head: Knowledge, change: Change) -> bool:
    """Whether this change moved a definition, or the folder has another of that name."""
    if any(f"/{path}".endswith((f"/{name}.rs", f"/{name}/mod.rs")) for path in change.renames):
        return True  # `mod oven;` went with its file, and an entry that names the file follows it.
    changed = set(change.paths)
    holders = (
        path
        for path in head.snapshot.grep(name)
        if is_under(path, folder) or (path in changed and name not in (_defined(base, path) or ()))
    )
    return any(name in (_defined(head, path) or ()) for path in holders)

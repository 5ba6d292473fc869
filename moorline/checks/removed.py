"""`purpose-stale`, for a path or a definition that a `.purpose` names and this change removed."""

import re
from collections.abc import Iterator

from moorline.change import Change
from moorline.checks.run import Run
from moorline.knowledge import Knowledge
from moorline.model import ERROR, Document, Finding
from moorline.paths import ancestors, is_under, join, parent
from moorline.snapshot import Snapshot


def check_change(run: Run) -> Iterator[Finding]:
    """Anchors are left to the drift check, which follows code that has moved."""
    if run.base and run.change:
        yield from _paths(run.base, run.head, run.change)
        yield from _definitions(run, run.change)


def _paths(base: Knowledge, head: Knowledge, change: Change) -> Iterator[Finding]:
    removed = [path for path in change.paths if change.head.node(path) is None]
    around = {place for path in removed for place in (path, *ancestors(path))}
    gone = sorted(place for place in around if place and not change.head.exists(place))
    origins = {new: old for old, new in change.renames.items()} if gone else {}
    for document in head.lookup(*(kind + path for kind in ("path:", "mention:") for path in gone)):
        for entry, line, written in _named_paths(document):
            was = base.locate(written, origins.get(document.path, document.path))
            if was and head.locate(written, document.path) is None:
                now = _new_place(was, change)
                what = f"renamed to {now}" if now else "removed"
                fix = f"Write {now} there." if now else f"Take it out of {document.path}."
                message = f"{entry} names {written}, which this change {what}"
                yield Finding(
                    "purpose-stale", ERROR, document.path, line, message, fix, entry, written
                )


def _named_paths(document: Document) -> list[tuple[str, int, str]]:
    if document.reader != "purpose":
        return []
    declared = [(entry.id, entry.line, path) for entry in document.entries for path in entry.files]
    # A bare word in backticks, such as `cache`, may mean a folder or anything else.
    mentioned = [row[:3] for row in document.data.get("mentions", ()) if re.search("[./]", row[2])]
    return list(dict.fromkeys([*declared, *mentioned]))


def _new_place(path: str, change: Change) -> str | None:
    """Where a file went, or a folder whose files all went to one place."""
    if path in change.renames:
        return change.renames[path]
    moves = [(old[len(path) :], new) for old, new in change.renames.items() if is_under(old, path)]
    places = {new.removesuffix(tail) if new.endswith(tail) else None for tail, new in moves}
    return places.pop() if len(places) == 1 else None


def _definitions(run: Run, change: Change) -> Iterator[Finding]:
    reported = set()
    for old, new in change.files:
        if old is None or not run.sources.is_source(old):
            continue
        above = (run.head.document(join(folder, ".purpose")) for folder in ancestors(old))
        documents = [*filter(None, above), *run.head.lookup("path:" + old)]
        for document in documents:
            names = document.data.get("names", {}) if document.reader == "purpose" else {}
            for name in _lost(set(names), change, old, new) if names else ():
                if (document.path, name) in reported or _is_defined(name, document, change):
                    continue
                reported.add((document.path, name))
                message = f"{document.path} names `{name}`, which this change removed from {old}"
                fix = f"Give its new name in {document.path}, or take it out."
                yield Finding(
                    "purpose-stale", ERROR, document.path, names[name], message, fix, "", name
                )


def _lost(names: set[str], change: Change, old: str, new: str | None) -> list[str]:
    before = change.base.read(old) or b""
    names = {name for name in names if name.encode() in before}
    if not names:
        return []
    after = _defined(change.head, new) if new else set()
    # A file that does not parse in mid-edit has lost nothing yet.
    return [] if after is None else sorted(names & (_defined(change.base, old) or set()) - after)


def _defined(snapshot: Snapshot, path: str) -> set[str] | None:
    from moorline.syntax.outline import outline

    found = outline(path, snapshot.read(path) or b"")
    return {item.name.rpartition(".")[2] for item in found.definitions} if found.parsed else None


def _is_defined(name: str, document: Document, change: Change) -> bool:
    """Whether a name lives on: moved by this change, or defined elsewhere in the same folder."""
    folder = parent(document.path)
    holders = (
        path for path in change.head.grep(name) if is_under(path, folder) or path in change.paths
    )
    return any(name in (_defined(change.head, path) or ()) for path in holders)

"""Leaving a note, and listing the notes."""

import os
import re
import time
from datetime import UTC, datetime
from typing import Any

from moorline.core.errors import MoorlineError
from moorline.core.paths import is_pattern
from moorline.kinds.common.writing import author, refuse_secrets
from moorline.repo.branches import branch_of
from moorline.search.screening import cautioned
from moorline.store.project import Project
from moorline.team.notes import store
from moorline.team.notes.store import LIFETIME_SECONDS, MAX_BYTES, Note
from moorline.team.notes.sync import Synced, sync_notes
from moorline.text.strings import one_line
from moorline.text.unsafe import find_unsafe


def leave_note(project: Project, title: str, body: str = "", to: str = "") -> Note:
    """Write a note. `to` is an agent, a path or a glob, or the id of the note that this answers."""
    git = project.need_git("a note")
    if not title.strip():
        raise MoorlineError("a note needs a title: moorline new note 'TITLE' --body 'TEXT'")
    note = _addressed(project, to.strip())._replace(
        title=one_line(title),
        body=body.strip(),
        author=author(project),
        branch=branch_of(git),
        created=time.time(),
    )
    if len(note.encoded()) > MAX_BYTES:
        limit = f"{MAX_BYTES >> 10} KiB"
        raise MoorlineError(f"a note holds at most {limit}. Put the rest in a file, and name that.")
    if store.parse_note(store.file_name(note.encoded()), note.encoded()) is None:
        raise MoorlineError("nothing was written: the text is not UTF-8")
    refuse_secrets(f"{title}\n{body}")
    for case in find_unsafe(f"{title}\n{body}"):
        if case.blocks:
            raise MoorlineError(f"nothing was written: the text {case.reason}. State the facts.")
    return note._replace(id=store.save(git, note.encoded()))


def inbox(project: Project, sync: bool = False) -> dict[str, Any]:
    """The JSON of `moorline inbox`. The notes of a thread stand together, oldest first."""
    git = project.need_git("`moorline inbox`")
    synced = sync_notes(git) if sync else Synced()
    notes = store.read_notes(git)
    threads: dict[str, list[Note]] = {}
    for note in notes:
        threads.setdefault(note.thread or note.id, []).append(note)
    damaged = set(store.note_files(git)) - {note.id + ".json" for note in notes}
    unreadable = [os.path.join(store.notes_folder(git), name) for name in sorted(damaged)]
    rows = [_as_json(project, note) for thread in threads.values() for note in thread]
    return {"notes": rows, **synced._asdict(), "unreadable": [*synced.unreadable, *unreadable]}


def _addressed(project: Project, to: str) -> Note:
    """An empty note for what was typed. A word is an agent's name unless a file has that name."""
    if to.lower() in ("", "everyone", "all"):
        return Note()
    if named := re.fullmatch(r"note:(.*)|([0-9a-f]{12})", to):
        for note in store.read_notes(project.need_git("a note")):
            if note.id == (named[1] or named[2]):
                return Note(agent=note.agent, path=note.path, thread=note.thread or note.id)
        raise MoorlineError(f"there is no note {to}; `moorline inbox` lists them")
    name = to.removeprefix("agent:").lstrip("@").lower()
    if to.startswith(("agent:", "@")) or project.knowledge().entry("agent:" + name):
        return Note(agent=name)
    path = project.file_of(to)
    is_path = re.search(r"[/\\.]", to) or is_pattern(to)
    if is_path or os.path.lexists(os.path.join(project.root, path)):
        return Note(path=path or "**")
    return Note(agent=name)


def _as_json(project: Project, note: Note) -> dict[str, str]:
    said = {"title": note.title, "body": note.body, "to": note.to, "author": note.author}
    said |= {"branch": note.branch, "thread": "note:" + (note.thread or note.id)}
    return {
        "id": "note:" + note.id,
        **{key: cautioned(project.cache, text) for key, text in said.items()},
        "created": _instant(note.created),
        "expires": _instant(note.created + LIFETIME_SECONDS),
    }


def _instant(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")

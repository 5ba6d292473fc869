"""From an event to its repository, its session and its handler."""

import os
import sqlite3
from contextlib import closing, suppress
from importlib import import_module

from moorline.cache import retrying, to_key
from moorline.errors import MoorlineError
from moorline.git import discover
from moorline.project import Project

from ..payload import Event
from ..replies import Reply
from .database import Database, set_aside_if_damaged
from .state import TOLD, Session

_HANDLERS = {
    "session-start": ("start", "session_start"),
    "pre-edit": ("edit", "pre_edit"),
    "post-edit": ("edit", "post_edit"),
    "pre-compact": ("start", "pre_compact"),
    "stop": ("stop", "stop"),
}
"""By name, because an edit hook has no time to load the others."""


def dispatch(event: Event) -> Reply:
    """The reply to an event. Outside a repository there is nothing to say."""
    git = next(filter(None, map(discover, filter(os.path.isdir, event.folders))), None)
    if git is None:
        return Reply()
    project = Project(git.root, git)
    folder = project.state_dir or ""
    try:
        return _in_session(project, event, Database(folder))
    except sqlite3.OperationalError:
        # Read-only or full. What needs no memory is still said, and a stop does not block.
        return _in_session(project, event, Database(None))
    except sqlite3.DatabaseError:
        if not set_aside_if_damaged(folder):
            raise
        return _in_session(project, event, Database(folder))


def _in_session(project: Project, event: Event, db: Database) -> Reply:
    module, name = _HANDLERS[event.name]
    handler = getattr(import_module(f"{__package__}.{module}"), name)
    session = Session(db, to_key(event.session))
    is_edit = event.name.endswith("-edit")

    def handle() -> Reply:
        with project:
            reply: Reply = handler(project, session, event)
        return reply

    with closing(db):
        if not is_edit and session.is_echo(event.name, event.entry):
            return Reply()
        try:
            return retrying(handle)
        except (MoorlineError, OSError) as error:
            # One broken setting need not be announced at every edit.
            with suppress(sqlite3.Error):
                if is_edit and not session.mark(TOLD, [f"failure {error}"]):
                    return Reply()
            raise

"""Remembers a refused commit, because git forgets what it would have held once the hook fails."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from typing import NamedTuple

from moorline.core.model import Finding
from moorline.impact.claims import as_committed
from moorline.impact.committing import (
    NAMED,
    STAGED,
    TRACKED,
    files_taken,
    parent_of_commit,
    typed_message,
)
from moorline.impact.findings import of_change
from moorline.repo.files import write_atomic
from moorline.repo.git import split_z
from moorline.repo.snapshot import Snapshot
from moorline.repo.worktree import from_disk
from moorline.store.project import Project
from moorline.store.run import Run, Scope


class Attempt(NamedTuple):
    """A commit that someone is trying to make."""

    head: str
    takes: str
    """`staged`, `tracked` for `git commit -a`, or `named` for `git commit PATH`."""
    parent: str | None
    """What its impact is judged against: "" for no files, None if it needs no statement."""
    message: str = ""
    paths: tuple[str, ...] = ()

    def snapshot(self, project: Project) -> Snapshot:
        """What the commit would hold if it were tried again now."""
        if self.takes == NAMED:
            return from_disk(project.head(), project.root, self.paths)
        index = project.index()
        return from_disk(index, project.root, unstaged(project)) if self.takes == TRACKED else index

    def run(self, project: Project, head: Snapshot) -> Run | None:
        """The change whose impact the commit must state, if it must."""
        if self.parent is None:
            return None
        base = project.commit(self.parent) if self.parent else project.empty()
        return Run(project, Scope("attempt", head, base, self.message))

    def shortfalls(self, project: Project, head: Snapshot) -> list[Finding]:
        """What the commit-msg hook will say of the commit's impact statement."""
        run = self.run(project, head)
        return list(of_change(run)) if run else []


def note_refusal(run: Run) -> Attempt:
    """The commit that a check of the index has just refused. In a git hook, it is also saved."""
    project, git = run.project, run.project.need_git("a commit")
    message = typed_message(git) if run.scope.message is None else run.scope.message
    is_judged = as_committed(Run(project, run.scope._replace(message=message)))
    takes = files_taken()
    attempt = Attempt(
        git.resolve("HEAD") or "",
        takes,
        parent_of_commit(git) if is_judged else None,
        message,
        tuple(run.scope.head.overlay) if takes == NAMED else (),
    )
    if os.environ.get("GIT_INDEX_FILE"):
        with suppress(OSError):
            write_atomic(_file(project), json.dumps(attempt).encode())
    return attempt


def last_attempt(project: Project) -> Attempt:
    """The commit that was refused last, or else the one that is likeliest to come."""
    git = project.need_git("resolving a commit")
    head = git.resolve("HEAD") or ""
    is_staged = bool(project.index().overlay)
    with suppress(OSError, ValueError, TypeError), open(_file(project), "rb") as file:
        saved = Attempt(*json.load(file))
        if saved.head == head and (is_staged or saved.takes != STAGED or saved.parent != head):
            return saved
    return Attempt(head, STAGED if is_staged else TRACKED, parent_of_commit(git))


def unstaged(project: Project) -> list[str]:
    """The tracked files that differ from the index."""
    options = ("--name-only", "-z", "--no-renames", "--ignore-submodules=all")
    return split_z(project.need_git("resolving a commit").run("diff", *options))


def _file(project: Project) -> str:
    return os.path.join(project.state_dir or "", "refused.json")

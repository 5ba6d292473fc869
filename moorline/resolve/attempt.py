"""Remembers a refused commit, because git forgets what it would have held once the hook fails."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from moorline.code.languages.table import language_of
from moorline.core.errors import MoorlineError
from moorline.core.model import Finding
from moorline.impact.claims import as_committed
from moorline.impact.committing import (
    NAMED,
    STAGED,
    TRACKED,
    files_taken,
    is_replay,
    parent_of_commit,
    replayed_message,
    typed_message,
)
from moorline.impact.declared import pending
from moorline.impact.findings import of_change
from moorline.repo.branches import fork_of
from moorline.repo.files import write_atomic
from moorline.repo.git import split_z
from moorline.repo.snapshot import Snapshot, parse_raw_diff
from moorline.repo.worktree import from_disk
from moorline.store.project import Project
from moorline.store.run import Run, Scope
from moorline.store.scopes import staged as staged_scope
from moorline.store.scopes import uncommitted


class Attempt(NamedTuple):
    """A commit that someone is trying to make."""

    head: str
    takes: str
    """`staged`, `tracked` for `git commit -a`, or `named` for `git commit PATH`."""
    parent: str | None
    """What its impact is judged against: "" for no files, None if it needs no statement."""
    message: str = ""
    paths: tuple[str, ...] = ()
    staged: Mapping[str, str] = {}
    """The edits that the index had, by which a later `git add` is noticed."""
    awaited: tuple[str, ...] = ()
    """The files that `resolve` left to be edited. Staging one of them starts no other commit."""
    fork: str = ""
    """Where the branch began, if its commits are being settled too, as after a rebase."""
    is_refused: bool = True
    """False where nobody has tried it, so that `takes` is a guess."""

    def snapshot(self, project: Project) -> Snapshot:
        """What the commit would hold if it were tried again now."""
        if self.takes == NAMED:
            return from_disk(project.head(), project.root, self.paths)
        index = project.index()
        return from_disk(index, project.root, unstaged(project)) if self.takes == TRACKED else index

    def scope(self, project: Project) -> Scope:
        """The work tree against HEAD, or against the start of the branch."""
        scope = uncommitted(project)
        return scope._replace(base=project.commit(self.fork)) if self.fork else scope

    def run(self, project: Project, head: Snapshot) -> Run | None:
        """The change whose impact the commit must state, if it must."""
        if self.fork:
            # A range has only its commits' statements, and the next commit will bring this one.
            message = declared.text() if (declared := pending(project)) else self.message or None
            ends = self.fork, self.head
            return Run(project, Scope("range", head, project.commit(self.fork), message, ends))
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
        remember(project, attempt)
    return attempt


def remember(project: Project, attempt: Attempt) -> None:
    """Save an attempt for the next `resolve`, with what is staged now."""
    with suppress(OSError, MoorlineError):
        attempt = attempt._replace(staged=_staged_edits(project, attempt))
        write_atomic(_file(project), json.dumps(attempt).encode())


def last_attempt(project: Project) -> Attempt:
    """The commit that was refused last, or else the one that is likeliest to come.

    With nothing to commit, it is one that would mend the branch: git runs no hook for the commits
    of a rebase or a cherry-pick, so they can fail in CI without ever having been refused.
    """
    git = project.need_git("resolving a commit")
    head = git.resolve("HEAD") or ""
    takes = STAGED if project.index().overlay else TRACKED
    attempt = _saved(project, head, takes) or _likeliest(project, head, takes)
    is_empty = attempt.parent == head and not attempt.snapshot(project).overlay
    # Where code is edited or a commit is replayed, a reason is about that, not about the branch.
    is_idle = is_empty and not (is_replay(git) or any(map(language_of, project.worktree().overlay)))
    fork = start_of_branch(project, head) if is_idle else ""
    return Attempt(head, takes, head, fork=fork, is_refused=False) if fork else attempt


def _likeliest(project: Project, head: str, takes: str) -> Attempt:
    """A commit that nobody has tried yet. One that git is replaying has its message already."""
    git = project.need_git("resolving a commit")
    message = replayed_message(git)
    is_judged = not message or as_committed(
        Run(project, staged_scope(project)._replace(message=message))
    )
    parent = parent_of_commit(git) if is_judged else None
    return Attempt(head, takes, parent, message, is_refused=False)


def start_of_branch(project: Project, head: str) -> str:
    """Where the branch began, or "" if it has no commits of its own or those files are missing."""
    git = project.need_git("resolving a commit")
    fork = fork_of(git)
    return fork if fork not in ("", head) and git.fill(project.commit(fork).tree) else ""


def _saved(project: Project, head: str, likeliest: str) -> Attempt | None:
    with suppress(OSError, ValueError, TypeError), open(_file(project), "rb") as file:
        saved = Attempt(*json.load(file))
        if saved.head != head or (saved.takes, saved.parent, likeliest) == (STAGED, head, TRACKED):
            return None
        if saved.fork and not set(unstaged(project)).issubset(saved.awaited):
            return None  # New work has begun, and a reason for it must not settle the branch.
        since = _staged_edits(project, saved).items() - dict(saved.staged).items()
        # Whoever stages an edit after `commit -a` or `commit PATH` has chosen anew what to commit.
        has_chosen = any(path not in saved.awaited for path, _ in since)
        return saved._replace(takes=STAGED, paths=(), fork="") if has_chosen else saved
    return None


def _staged_edits(project: Project, attempt: Attempt) -> dict[str, str]:
    """The blob of each file whose staging says what someone means to commit."""
    # A new file must be added even for `commit -a`, so it does not end one that was refused.
    wanted = "--diff-filter=" + ("M" if attempt.is_refused else "AMD")
    options = ("--cached", "--raw", "-z", "--no-abbrev", "--no-renames", wanted)
    of_hook = os.environ.pop("GIT_INDEX_FILE", None)  # Git throws that index away on a refusal.
    try:
        rows = parse_raw_diff(split_z(project.need_git("a commit").run("diff", *options)))
    finally:
        if of_hook:
            os.environ["GIT_INDEX_FILE"] = of_hook
    return {path: after.oid if after else "" for path, _, _, after in rows}


def unstaged(project: Project) -> list[str]:
    """The tracked files that differ from the index."""
    options = ("--name-only", "-z", "--no-renames", "--ignore-submodules=all")
    return split_z(project.need_git("resolving a commit").run("diff", *options))


def _file(project: Project) -> str:
    return os.path.join(project.state_dir or "", "refused.json")

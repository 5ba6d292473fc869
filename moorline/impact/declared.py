"""Stores the statement that `impact declare` makes before a commit exists, one per branch."""

from __future__ import annotations

import os
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from moorline.core.errors import MoorlineError
from moorline.core.paths import normalise

if TYPE_CHECKING:  # The edit hook loads this module, and seldom needs these imports.
    from moorline.repo.git import Git
    from moorline.store.project import Project
    from moorline.store.run import Run
    from moorline.text.statement import Statement

_COMMITTED = r"commit(?: \((?:amend|initial)\))?: (?!(?:fixup|squash|amend)! )"


def declare(
    project: Project,
    level: str,
    reason: str,
    affects: Iterable[str] = (),
    alternatives: str = "",
    scope: Iterable[str] = (),
    about: Iterable[str] = (),
) -> Statement:
    """Record a statement for the next commit on this branch, in place of an earlier one.

    If the change exists already, `about` has the subjects of the reasons why it is high. A commit
    with none of them is another change, and does not carry it.
    """
    from moorline.repo.files import write_atomic
    from moorline.text.statement import Statement, split_ids, split_paths
    from moorline.text.strings import one_line

    git = project.need_git("declaring impact")
    statement = Statement(
        level.strip().lower(),
        one_line(reason),
        _with_sigils(project, split_ids(",".join(affects))),
        one_line(alternatives),
        split_paths(",".join(scope)),
    )
    _refuse_unfinished(statement)
    text = f"{git.resolve('HEAD') or ''}\n{statement.text()}\n# moves: {_count_moves(git)}\n"
    text += "".join(f"# about: {_digest(subject)}\n" for subject in sorted(set(about)))
    write_atomic(_file(project), os.fsencode(text))
    return statement


def withdraw(project: Project) -> None:
    """Forget this branch's declaration."""
    with suppress(FileNotFoundError):
        os.remove(_file(project))


def pending(project: Project) -> Statement | None:
    """This branch's declaration, unless a commit has used it up."""
    found = last_declaration(project)
    if found is None or project.git is None or _has_committed(project.git, found[1]):
        return None
    return None if _was_taken_back(project.git, _text(project)) else found[0]


def is_about(run: Run) -> bool:
    """Whether this branch's declaration may have been made for a change."""
    about = set(re.findall(r"(?m)^# about: (\w+)$", _text(run.project)))
    if not about:
        return True
    from moorline.impact.analysis import assess
    from moorline.impact.committing import commit_options

    if "--amend" in commit_options():
        return True  # It is judged with the commit before it, and so for other reasons.

    subjects = (subject for reason in assess(run).reasons for subject in reason.subjects())
    return not about.isdisjoint(map(_digest, subjects))


def last_declaration(project: Project) -> tuple[Statement, str] | None:
    """This branch's declaration, even if used up, and the commit that was HEAD at the time."""
    if not os.path.isdir(_folder(project)):
        return None
    after, _, text = _text(project).partition("\n")
    if not text:
        return None
    from moorline.text.statement import read_statement

    statement = read_statement(text)
    is_sound = statement.level and not after.strip("0123456789abcdef")
    return (statement, after) if is_sound else None


def _text(project: Project) -> str:
    try:
        with open(_file(project), "rb") as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""


def _was_taken_back(git: Git, stored: str) -> bool:
    """Whether a commit used a declaration up, although a reset has since returned to before it."""
    noted = re.search(r"(?m)^# moves: (\d+)$", stored)
    since = _count_moves(git) - int(noted[1]) if noted else 0
    if since <= 0:
        return False
    from moorline.repo.history import reflog

    return any(re.match(_COMMITTED, move.action) for move in reflog(git, since, _branch(git)))


def _count_moves(git: Git) -> int:
    """The length of the branch's reflog."""
    return int(git.ask("rev-list", "--walk-reflogs", "--count", _branch(git), "--") or 0)


def _has_committed(git: Git, after: str) -> bool:
    """Whether the reflog shows a new commit since `after`. Pulls and rebases do not count."""
    if (git.resolve("HEAD") or "") == after:
        return False
    from moorline.repo.history import reflog

    for move in reflog(git, 200, _branch(git)):
        if move.commit == after:
            return not after
        if re.match(_COMMITTED, move.action):
            break
    return True


def _refuse_unfinished(statement: Statement) -> None:
    from moorline.text.placeholders import is_placeholder
    from moorline.text.statement import HIGH, LOW

    if statement.level not in (LOW, HIGH):
        raise MoorlineError(f"the level is `{statement.level}`; say low or high")
    if is_placeholder(statement.reason):
        raise MoorlineError("the statement has no reason; say what changes, and for whom")
    if statement.level == HIGH and is_placeholder(statement.alternatives):
        raise MoorlineError("a high statement needs alternatives: what else was considered")
    for path in statement.scope:
        if normalise(path) is None:
            raise MoorlineError(f"{path} is outside the repository; give a path from its root")


def _with_sigils(project: Project, names: tuple[str, ...]) -> tuple[str, ...]:
    """Turn bare names into ids. An unknown name is kept, as the change may add or remove it."""
    if not names:
        return ()
    knowledge = project.knowledge()
    found = ((name, knowledge.named(name)) for name in names)
    return tuple(entries[0].id if len(entries) == 1 else name for name, entries in found)


def _branch(git: Git) -> str:
    return git.ask("symbolic-ref", "-q", "HEAD") or "HEAD"


def _folder(project: Project) -> str:
    return os.path.join(project.state_dir, "declared") if project.state_dir else ""


def _file(project: Project) -> str:
    return os.path.join(_folder(project), _digest(_branch(project.need_git("declaring impact"))))


def _digest(name: str) -> str:
    return f"{zlib.crc32(os.fsencode(name)):08x}"

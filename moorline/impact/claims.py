"""Gathers the impact statements for a change: from its message, its commits or a declaration."""

from collections.abc import Iterable
from typing import NamedTuple

from moorline.impact.committing import (
    is_fixup,
    is_replay,
    is_revert,
    messages_between,
    parent_of_commit,
    touched_by,
)
from moorline.impact.declared import is_about, last_declaration, pending
from moorline.impact.marks import MAJOR, Mark, marks_in_changesets, marks_in_message
from moorline.store.run import Run
from moorline.text.statement import HIGH, Statement, combine, read_statement


class Claims(NamedTuple):
    """Everything that the author stated about a change, combined into one statement."""

    statement: Statement
    scoped: tuple[str, ...] | None = None
    """The commits that the `Scope` line applies to, or None if it applies to the whole change."""
    marks: tuple[Mark, ...] = ()

    @property
    def is_marked_breaking(self) -> bool:
        """Whether it is announced as `feat!:` does, which leaves only `Affects` to ask for."""
        return any(mark.bump == MAJOR for mark in self.marks)


def as_committed(run: Run) -> Run | None:
    """The run for the commit being made, or None for a merge, a fixup or a revert."""
    git = run.project.need_git("judging impact")
    message = run.scope.message or ""
    parent = parent_of_commit(git)
    if parent is None or is_fixup(message):
        return None
    base = run.project.commit(parent) if parent else run.project.empty()
    # Offline, a partial clone may lack the files before an amend. HEAD's then stand in.
    if run.scope.base is None or (base.identity != run.scope.base.identity and git.fill(base.tree)):
        run = Run(run.project, run.scope._replace(base=base))
    # Git runs no commit-msg hook for a clean revert, so a revert with conflicts is exempt too.
    return None if run.change and is_revert(git, message, run.change.paths) else run


def claims_for(run: Run) -> Claims:
    """Combine every statement about the change, keeping the highest level and all of `Affects`."""
    git = run.project.need_git("judging impact")
    scope = run.scope
    messages = messages_between(git, *scope.commits) if scope.commits else {}
    of_commits = {commit: read_statement(message) for commit, message in messages.items()}
    marked = {commit: marks_in_message(message) for commit, message in messages.items()}
    if scope.name == "session":  # Leave out pulled commits that are about other files.
        of_commits = {
            c: s for c, s in of_commits.items() if (s.level or marked[c]) and _bears_on(run, c)
        }
    marks = (
        *marks_in_message(scope.message or ""),
        *(mark for commit in of_commits for mark in marked[commit]),
        *(marks_in_changesets(run.change) if run.change else ()),
    )
    of_whole = [read_statement(scope.message or "")]
    # The declaration is not written into a replayed commit's message, so it does not count there.
    if scope.name == "session" or (scope.name != "range" and not is_replay(git)):
        of_whole += _declared(run, messages)
    announced = (Statement(HIGH, mark.text or mark.label) for mark in marks if mark.bump == MAJOR)
    statement = combine([*of_whole, *of_commits.values(), *announced])
    if any(part.scope for part in of_whole):
        return Claims(statement, None, marks)
    return Claims(statement, tuple(c for c, part in of_commits.items() if part.scope), marks)


def out_of_scope(run: Run, claims: Claims) -> list[str]:
    """The changed source files that the stated scope leaves out."""
    if not claims.statement.scope or run.change is None:
        return []
    paths = [path for path in run.change.paths if not claims.statement.covers(path)]
    if claims.scoped is not None and paths:
        touched = touched_by(run.project.need_git("judging impact"), claims.scoped)
        paths = [path for path in paths if path in touched]
    return list(filter(run.sources.is_source, paths))


def _bears_on(run: Run, commit: str) -> bool:
    touched = touched_by(run.project.need_git("judging impact"), [commit])
    return not touched or not touched.isdisjoint(run.change.paths if run.change else ())


def _declared(run: Run, commits: Iterable[str]) -> list[Statement]:
    waiting = pending(run.project)
    if waiting:
        return [waiting] if is_about(run) else []
    # A commit made without hooks uses the declaration up, yet its message lacks the statement.
    last = last_declaration(run.project) if run.scope.commits else None
    if last and run.scope.commits and last[1] in (run.scope.commits[0], *commits):
        return [last[0]._replace(scope=())]
    return []

"""The steps of `moorline resolve`: certain repairs, then rules and pages, then the statement."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import moorline.graph.owner_block as owners
import moorline.kinds.purposes.renamed as purposes
import moorline.mentions.repair as mentions
from moorline.anchors.accept import Outcome, accept, accept_harmless
from moorline.anchors.editing import move_anchor, remove_anchor
from moorline.anchors.pairing import pins_under
from moorline.anchors.status import INTACT, AnchorStatus, statuses
from moorline.checks.verdict import judge
from moorline.code.languages.table import language_of
from moorline.core.errors import MoorlineError
from moorline.core.model import ERROR, Finding, Repair
from moorline.core.paths import join
from moorline.impact.analysis import assess
from moorline.impact.committing import NAMED, is_replay
from moorline.impact.declared import declare, pending
from moorline.repo.files import edit_file
from moorline.repo.lock import locked
from moorline.resolve.attempt import Attempt, last_attempt, remember, start_of_branch
from moorline.resolve.draft import Draft
from moorline.resolve.heirs import heir_of
from moorline.resolve.reviewer import EDIT, HOLDS, REMOVE, SKIP, Reviewer, StopError
from moorline.store.project import Project
from moorline.store.run import Run
from moorline.store.severity import has_errors
from moorline.text.report import finding_json
from moorline.text.statement import HIGH, Statement
from moorline.text.yamledit import set_key

_OF_ANCHORS = ("anchor-drifted", "anchor-missing", "anchor-unpinned")
_OF_STATEMENTS = ("impact-missing", "impact-understated")


class Resolution(NamedTuple):
    """What `resolve` did, and what would still refuse the commit."""

    takes: str
    anchors: list[Outcome]
    changes: list[Repair]
    staged: list[str]
    statement: Statement | None
    left: list[Finding]
    fork: str
    """The commit against which the whole branch was judged, or ""."""
    branch: list[Finding]
    """The errors that earlier commits of the branch still have, once this one can be made."""

    def as_json(self) -> dict[str, Any]:
        """As `schemas/output/resolve.json` describes it."""
        return {
            "anchors": [outcome._asdict() for outcome in self.anchors],
            "changes": [change._asdict() for change in self.changes],
            "staged": self.staged,
            "statement": self.statement and self.statement._asdict(),
            "findings": list(map(finding_json, self.left)),
            "branch": list(map(finding_json, self.branch)),
        }


def resolve(project: Project, names: Sequence[str], reviewer: Reviewer) -> Resolution:
    """Settle what refuses the commit being made. With `names`, review only those entries."""
    if project.need_git("resolving a commit").ask("ls-files", "--unmerged"):
        raise MoorlineError("settle git's conflicts first; `moorline fix` settles those in pins")
    with locked(project.root):
        attempt = last_attempt(project)
        steps = _Steps(Draft(project, attempt.snapshot(project)), attempt, reviewer)
        ids = [steps.draft.knowledge().find(name).id for name in names]
        try:
            with suppress(StopError):
                steps.take(ids)
            findings = _verdict(steps.draft, attempt)
            branch = [] if has_errors(findings) else _errors_of_branch(steps.draft, attempt)
        finally:  # Whatever goes wrong, an edit that the person made is kept.
            staged, clashes = steps.draft.stage()
    clash = "has this edit only in the index, because your unstaged edits are in its way"
    changes = [*steps.changes, *(Repair(path, clash) for path in clashes)]
    left = [f for f in findings if f.severity == ERROR or f.rule == "anchor-value"]
    if staged or has_errors(left):  # A second run must go on with the same commit.
        # Staging code is new work, even where a finding points at it.
        awaited = tuple(f.path for f in left if not language_of(f.path))
        remember(project, attempt._replace(awaited=awaited))
    takes = attempt.takes if staged or attempt.takes != NAMED else ""
    return Resolution(
        takes, steps.outcomes, changes, staged, steps.statement, left, attempt.fork, branch
    )


def _findings(draft: Draft, attempt: Attempt) -> list[Finding]:
    """The findings of the commit as it now stands, apart from those on its statement."""
    return judge(Run(draft, attempt.scope(draft)))


def _verdict(draft: Draft, attempt: Attempt) -> list[Finding]:
    return [*_findings(draft, attempt), *attempt.shortfalls(draft, draft.worktree())]


def _errors_of_branch(draft: Draft, attempt: Attempt) -> list[Finding]:
    """What CI will refuse after this commit. A reason given for new work must not settle it."""
    # Halfway through a merge or a rebase, it is too early to say what the branch will hold.
    if attempt.fork or is_replay(draft.need_git("resolving a commit")):
        return []
    fork = start_of_branch(draft, attempt.head)
    found = _verdict(draft, attempt._replace(fork=fork)) if fork else []
    return [finding for finding in found if finding.severity == ERROR]


class _Steps:
    def __init__(self, draft: Draft, attempt: Attempt, reviewer: Reviewer) -> None:
        self.draft, self.attempt, self.reviewer = draft, attempt, reviewer
        self.outcomes: list[Outcome] = []
        self.changes: list[Repair] = []
        self.statement: Statement | None = None
        self._reasons: list[str] = []

    def take(self, ids: Sequence[str]) -> None:
        errors = [finding for finding in self.findings() if finding.severity == ERROR]
        drifted = dict.fromkeys(ids or [f.entry for f in errors if f.rule in _OF_ANCHORS])
        self._repair([] if ids else errors, list(drifted))
        for entry_id in drifted:
            while self._review(entry_id, is_named=bool(ids)):
                pass
        for page in () if ids else dict.fromkeys(f.path for f in errors if _is_mention(f)):
            while self._review_page(page):
                pass
        for finding in () if ids else (f for f in errors if f.rule == "purpose-missing"):
            self._describe(finding)
        self.draft.lend([owners.owners_file(self.draft.knowledge())])
        self.changes += owners.repairs(self.draft)
        self._state_impact()

    def findings(self) -> list[Finding]:
        return _findings(self.draft, self.attempt)

    def _repair(self, errors: list[Finding], ids: list[str]) -> None:
        """Follow the renames that are certain. That takes nobody's judgement."""
        draft, knowledge = self.draft, self.draft.knowledge()
        entries = [entry for each in ids for entry in knowledge.declarations(each)]
        pins = [s.pin for s in statuses(knowledge, entries) if s.pin]
        pins += pins_under(knowledge, *("pin:" + each for each in ids))
        draft.lend([*(entry.path for entry in entries), *(pin.file for pin in pins)])
        if ids:
            self._record(accept_harmless(draft, ids, unpinned=False, moved=True))
        if any(finding.rule == "purpose-stale" or _is_mention(finding) for finding in errors):
            stale = (f for f in self.findings() if f.rule == "purpose-stale" or _is_mention(f))
            draft.lend(finding.path for finding in stale)
            base = self.attempt.scope(draft).base or draft.head()
            self.changes += [*purposes.repairs(draft), *mentions.repairs(draft, [base])]

    def _review(self, entry_id: str, is_named: bool) -> bool:
        """Take one decision about an entry. Says whether to look at it again."""
        found = [f for f in self.findings() if f.entry == entry_id and f.rule.startswith("anchor-")]
        knowledge = self.draft.knowledge()
        anchors = statuses(knowledge, knowledge.declarations(entry_id))
        changed = [status for status in anchors if status.status not in INTACT]
        if not any(f.rule in _OF_ANCHORS and (is_named or f.severity == ERROR) for f in found):
            if changed:  # It was rewritten, so its pins can be brought up to date.
                self._record(accept(self.draft, [entry_id], widen=True))
            return False
        run, entry = Run(self.draft, self.attempt.scope(self.draft)), knowledge.find(entry_id)
        missing = (status for status in changed if status.status == "missing")
        gone = [status._replace(current=heir_of(run, entry, status)) for status in missing]
        heirs = {status.anchor: status.current for status in gone}
        can_hold = all(heirs.values()) and len(set(heirs.values())) == len(heirs)
        shown = [_with_heir(f, heirs.get(f.subject, "")) if can_hold else f for f in found]
        choice = self.reviewer.choose(shown, [*[HOLDS] * can_hold, EDIT, *[REMOVE] * bool(gone)])
        if choice == HOLDS:
            self._vouch(entry_id, found, gone)
        elif choice == REMOVE:
            self._record([remove_anchor(self.draft, entry_id, status.anchor) for status in gone])
        elif choice == EDIT:
            self.reviewer.edit(os.path.join(self.draft.root, entry.path), entry.line)
            if self.draft.knowledge().declarations(entry_id)[:1] and not gone:
                self._record(accept(self.draft, [entry_id], widen=True))
        return choice in (EDIT, REMOVE)

    def _vouch(self, entry_id: str, found: list[Finding], gone: list[AnchorStatus]) -> None:
        is_new = all(finding.rule == "anchor-unpinned" for finding in found)
        reason = self.reviewer.reason if is_new else self.reviewer.reason_for(entry_id)
        self._reasons += filter(None, [reason])
        for status in gone:
            self._record([move_anchor(self.draft, entry_id, status.anchor, status.current, reason)])
        outcomes = accept(self.draft, [entry_id], reason, widen=True)
        self._record(outcomes)
        self.outcomes += [outcome for outcome in outcomes if outcome.action == "refused"]

    def _review_page(self, page: str) -> bool:
        found = [f for f in self.findings() if f.path == page and _is_mention(f)]
        if not has_errors(found) or self.reviewer.choose(found, [EDIT]) == SKIP:
            return False
        self.reviewer.edit(os.path.join(self.draft.root, page), found[0].line)
        return True

    def _describe(self, finding: Finding) -> None:
        path = join(finding.subject, ".purpose")
        if description := self.reviewer.purpose(finding):
            self.draft.lend([path])
            describe = partial(set_key, key="description", value=description)
            edit_file(self.draft.root, path, describe, missing="")
            self.changes.append(Repair(path, "says what the folder is for"))

    def _state_impact(self) -> None:
        if is_replay(self.draft.need_git("declaring impact")):
            return  # Such a commit keeps its own message, and would not carry a declaration.
        head = self.draft.worktree()
        run = self.attempt.run(self.draft, head)
        found = [f for f in self.attempt.shortfalls(self.draft, head) if f.rule in _OF_STATEMENTS]
        impact = assess(run) if run else None
        # With both options given, declare even if the refused message had a statement of its own.
        is_offered = (
            impact and impact.reasons and self.reviewer.reason and self.reviewer.alternatives
        )
        if impact is None or not (has_errors(found) or (is_offered and not self.attempt.fork)):
            return
        reason, alternatives = self.reviewer.statement(
            found, "; ".join(dict.fromkeys(self._reasons))
        )
        if reason and (alternatives or impact.level != HIGH):
            earlier = pending(self.draft) or Statement()
            affects = dict.fromkeys((*earlier.affects, *impact.affects))
            # The commit that mends a branch has other reasons than the branch, or none.
            reasons = () if self.attempt.fork else impact.reasons
            about = {subject for each in reasons for subject in each.subjects()}
            self.statement = declare(
                self.draft, impact.level, reason, affects, alternatives, earlier.scope, about
            )

    def _record(self, outcomes: list[Outcome]) -> None:
        self.outcomes += [o for o in outcomes if o.action not in ("unchanged", "left", "refused")]


def _with_heir(finding: Finding, heir: str) -> Finding:
    more = f"\nIf it still holds, the anchor moves to {heir}." if heir else ""
    return finding._replace(message=finding.message + more)


def _is_mention(finding: Finding) -> bool:
    return finding.rule.startswith("mention-")

"""`moorline resolve`."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Sequence

import click

from moorline.commands import current_project, format_option
from moorline.core.errors import MoorlineError
from moorline.core.model import Finding
from moorline.core.terminal import clean, quote, runnable, say, say_json
from moorline.impact.committing import NAMED, TRACKED, is_replay, replayed_message
from moorline.resolve.attempt import unstaged
from moorline.resolve.reviewer import EDIT, HOLDS, REMOVE, SKIP, STOP, Reviewer, StopError
from moorline.resolve.steps import Resolution, resolve
from moorline.store.project import Project
from moorline.store.severity import has_errors
from moorline.text.placeholders import is_placeholder
from moorline.text.report import say_findings
from moorline.text.strings import counted

_CHOICES = {
    HOLDS: ("h", "it still holds"),
    EDIT: ("e", "edit the text"),
    REMOVE: ("r", "remove the anchor"),
    SKIP: ("l", "leave it for now"),
    STOP: ("s", "stop"),
}
_SYNONYMS = {"y": HOLDS, "yes": HOLDS, "q": STOP, "quit": STOP}
_STYLES = {"+": "good", "-": "error", "@": "faint"}
_LINE_AWARE = ("vi", "vim", "nvim", "nano", "emacs", "micro")


@click.command("resolve")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--reason", metavar="TEXT", help="Why the rules still hold, and what changes.")
@click.option("--alternatives", metavar="TEXT", help="What else was considered, if impact is high.")
@format_option()
def resolve_command(
    ids: tuple[str, ...], reason: str | None, alternatives: str | None, output: str
) -> int:
    """Settle a refused commit, so that the same `git commit` passes.

    It re-pins the staged code, follows renames in the docs, stages those edits and declares the
    impact. At a terminal it shows each rule with its diff, and asks. With --reason and
    --alternatives it asks nothing.
    """
    project = current_project()
    can_ask = output == "text" and sys.stdin.isatty() and sys.stdout.isatty()
    reviewer = _Person(project, reason, alternatives) if can_ask else Reviewer(reason, alternatives)
    done = resolve(project, ids, reviewer)
    if output == "json":
        say_json(done.as_json())
    else:
        _report(project, done, reviewer)
    return int(has_errors(done.left))


class _Person(Reviewer):
    """Asks at the terminal for whatever the options do not say."""

    def __init__(self, project: Project, reason: str | None, alternatives: str | None) -> None:
        super().__init__(reason, alternatives)
        self._project = project

    def choose(self, findings: Sequence[Finding], choices: Sequence[str]) -> str:
        if self.reason:
            return super().choose(findings, choices)
        _show(findings)
        offered = [*choices, SKIP, STOP]
        menu = ", ".join(f"[{_CHOICES[each][0]}] {_CHOICES[each][1]}" for each in offered)
        answers = {word: each for each in offered for word in (each, _CHOICES[each][0])}
        while True:
            typed = _ask(menu).lower()
            choice = answers.get(_SYNONYMS.get(typed, typed))
            if choice == STOP:
                raise StopError
            if choice:
                return choice

    def reason_for(self, entry_id: str) -> str:
        return self.reason or _ask_for_words(f"Why does {entry_id} still hold?")

    def edit(self, file: str, line: int) -> None:
        editor = self._project.need_git("editing").ask("var", "GIT_EDITOR")
        if not editor:
            raise MoorlineError("git knows no editor; set EDITOR, or edit the file and stage it")
        at = f" +{line}" if os.path.basename(editor) in _LINE_AWARE else ""
        # As git does, let the shell read the setting, and give it the file as an argument.
        subprocess.run(["sh", "-c", f'{editor}{at} "$@"', editor, file], check=False)

    def purpose(self, finding: Finding) -> str:
        if self.reason:
            return ""
        _show([finding])
        return _ask_for_words("What is this folder for?")

    def statement(self, findings: Sequence[Finding], reason: str) -> tuple[str, str]:
        if not (self.reason and self.alternatives):
            _show(findings)
        return (
            self.reason or _ask_for_words("What changes, and for whom?", reason),
            self.alternatives or _ask_for_words("What else did you consider, and why not?"),
        )


def _show(findings: Sequence[Finding]) -> None:
    for finding in findings:
        say(f"\n{finding.path}:{finding.line}: {finding.rule}", "strong")
        say("  " + finding.message.replace("\n", "\n  "))
        for row in finding.detail.splitlines():
            say("    " + row, _STYLES.get(row[:1], "") if finding.entry else "")
    say()


def _ask(question: str, default: str = "") -> str:
    try:
        suffix = " " if question.endswith("?") else ": "
        return str(
            click.prompt(clean(question), clean(default) or None, prompt_suffix=suffix)
        ).strip()
    except click.Abort:
        say()
        raise StopError from None


def _ask_for_words(question: str, default: str = "") -> str:
    while is_placeholder(answer := _ask(question, default)):
        say("Say it in a few words; reviewers will read them.", "warning")
    return answer


def _report(project: Project, done: Resolution, reviewer: Reviewer) -> None:
    if done.fork:
        say(f"Nothing was waiting to be committed, so this is the branch since {done.fork[:9]}.")
    for entry, anchor, action, note in done.anchors:
        say(f"{action} {entry}  {anchor}" + (f"  ({runnable(note)})" if note else ""))
    for change in done.changes:
        say(f"{change.path}: {change.message}")
    if done.statement:
        say("Declared for the next commit:\n  " + done.statement.text().replace("\n", "\n  "))
    if done.left:
        say("\nStill to settle:\n" if has_errors(done.left) else "", "strong")
        say_findings(done.left, changed=())
    if has_errors(done.left):
        _advise(project, done, reviewer)
    elif done.fork and (done.staged or done.statement):
        options = " -a" if done.takes == TRACKED else ""
        say(f"Settled. Record it with `git commit{options} --allow-empty`.", "good")
    elif done.takes == NAMED:
        paths = " ".join(map(quote, done.staged))
        say(f"Settled. Your `git commit` named its files, so name these too: {paths}", "good")
    elif done.staged and replayed_message(project.need_git("resolving a commit")):
        say("Settled. Let git go on, with `--continue` or the same `git commit`.", "good")
    elif done.staged or done.statement:
        say(f"Settled. Run the same `git commit{' -a' * (done.takes == TRACKED)}` again.", "good")
    else:
        say(f"Nothing stands in the way of this {'branch' if done.fork else 'commit'}.", "good")
    if done.branch:
        _warn_of_branch(done.branch)


def _warn_of_branch(errors: Sequence[Finding]) -> None:
    say(f"\nThe branch's earlier commits leave {counted(len(errors), 'error')} for CI:", "warning")
    for finding in errors:
        say(f"  {finding.path}:{finding.line}: {finding.rule}")
    say(runnable("Commit or stash your edits. Then `moorline resolve` reviews the whole branch."))


def _advise(project: Project, done: Resolution, reviewer: Reviewer) -> None:
    edited = {finding.path for finding in done.left} & set(unstaged(project))
    for path in sorted(edited) if done.takes != TRACKED else ():
        say(f"{path} has edits that are not staged. If they settle this, `git add {quote(path)}`.")
    rules = {finding.rule for finding in done.left}
    may_declare = not (reviewer.alternatives or is_replay(project.need_git("resolving a commit")))
    needs_statement = rules & {"impact-missing", "impact-understated"} and may_declare
    needs_reason = rules & {"anchor-drifted", "anchor-unpinned"} and not reviewer.reason
    if (needs_statement or needs_reason) and not isinstance(reviewer, _Person):
        more = ' --alternatives "…"' if needs_statement else ""
        say(runnable(f'If the rules still hold, run `moorline resolve --reason "…"{more}`.'))

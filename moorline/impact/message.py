"""Adds a statement to the message of the commit being made, and saves a refused message."""

import os
import re
from collections.abc import Callable

from moorline.core.terminal import clean, quote, say
from moorline.impact.committing import (
    NAMED,
    TRACKED,
    commit_options,
    files_taken,
    is_fixup,
    is_replay,
)
from moorline.impact.declared import is_about, pending
from moorline.repo.files import edit_file, write_atomic
from moorline.repo.git import Git
from moorline.store.project import Project
from moorline.store.run import Run
from moorline.store.scopes import staged
from moorline.text.statement import SCISSORS, Statement, combine, read_statement, visible_text

_TRAILERS = r"(?:\n[\w-]+: [^\n]*)+"
_REASONS_SHOWN = 10


def offer_draft(project: Project, file: str) -> None:
    """For prepare-commit-msg: add the declared statement, or else a draft for the editor."""
    git = project.need_git("drafting a statement")
    mark = _comment_mark(git)
    _edit(file, lambda text: _with_declared(project, text, mark))
    source = os.environ.get("PRE_COMMIT_COMMIT_MSG_SOURCE", "")
    # Git sets the editor to ":" for its hooks when none will open.
    is_edited = os.environ.get("GIT_EDITOR") != ":" and "GIT_INDEX_FILE" in os.environ
    if source in ("", "template") or (is_edited and source != "merge"):
        _edit(file, lambda text: _with_draft(project, text, mark))


def carry_declared(project: Project, file: str) -> None:
    """For commit-msg: add the declared statement, unless an earlier hook already did."""
    statement = pending(project)
    if statement is None or project.git is None:
        return
    if os.path.realpath(file) != os.path.realpath(
        os.path.join(project.git.git_dir, "COMMIT_EDITMSG")
    ):
        return
    mark = _comment_mark(project.git)

    def carried(text: str) -> str:
        written = _split(text, mark)[0].strip()
        # Quitting the editor without writing should abort, and git aborts on an empty message.
        return "" if written in ("", statement.text()) else _with_declared(project, text, mark)

    _edit(file, carried)


def keep_refused(project: Project, message: str | None) -> None:
    """Save a refused commit's message. Git overwrites its own copy at the next attempt."""
    if project.git is None or not message or not visible_text(message).strip():
        return
    file = os.path.join(project.git.git_dir, "MOORLINE_EDITMSG")
    try:
        write_atomic(file, re.split(SCISSORS, message, maxsplit=1)[0].encode(errors="replace"))
    except OSError:
        say(f"Your message was:\n{visible_text(message).strip()}", error=True)
        return
    takes = files_taken()
    options = " --amend" * ("--amend" in commit_options()) + " -a" * (takes == TRACKED)
    say(f"Your message is saved. Go on with: git commit{options} -e -F {quote(file)}", error=True)
    if takes == NAMED:
        say("Add the same paths to that command as before.", error=True)


def _with_declared(project: Project, text: str, mark: str) -> str:
    declared = pending(project)
    if declared is None or project.git is None or is_replay(project.git):
        return text
    written = read_statement(text)
    both = combine([written, declared])
    is_said = both._replace(affects=written.affects) == written
    if is_said and all(map(written.names, declared.affects)):
        return text
    if is_fixup(text) or "\nThis reverts commit " in text:
        return text
    run = _commit_in_hand(project, text)
    if run and not is_about(run):
        return text
    return _inserted(text, declared.text(), "", mark)


def _commit_in_hand(project: Project, message: str) -> Run | None:
    from moorline.impact.claims import as_committed

    return as_committed(Run(project, staged(project)._replace(message=message)))


def _with_draft(project: Project, text: str, mark: str) -> str:
    from moorline.impact.analysis import assess, governing_config
    from moorline.impact.claims import claims_for
    from moorline.impact.settings import settings_of

    run = _commit_in_hand(project, text)
    if run is None or run.change is None or read_statement(text).level:
        return text
    impact, config = assess(run), governing_config(run)
    if impact.reasons and not impact.affects and claims_for(run).is_marked_breaking:
        return text
    levels = {config.level(path) for path in [r.path for r in impact.reasons] or run.change.paths}
    rules = config.section("rules")
    if (not impact.reasons and "strict" not in levels) or rules.get("impact-missing") == "off":
        return text
    notes = [f"This change {reason.text()}." for reason in impact.reasons[:_REASONS_SHOWN]]
    is_enforced = (
        levels != {"advisory"}
        and settings_of(config).enforce == "commit"
        and not {rules.get("impact-missing"), rules.get("impact-understated")} & {"off", "warning"}
        and "--no-verify" not in commit_options()
    )
    draft = impact.draft().text()
    if is_enforced:
        notes.append("Complete the impact statement above: say what changes, and for whom.")
        return _inserted(text, draft, "\n".join(notes), mark)
    # No check would refuse a blank draft here, so it is offered only as a comment.
    return _inserted(text, "", "\n".join([*notes, "To state its impact, complete:", draft]), mark)


def _inserted(text: str, statement: str, notes: str, mark: str) -> str:
    """Put the statement above trailers such as `Signed-off-by`, which must stay last."""
    written, comments = _split(text, mark)
    body, gap, last = written.rstrip().rpartition("\n\n")
    if not gap or not re.fullmatch(_TRAILERS, "\n" + last) or read_statement(last) != Statement():
        body, last = written.rstrip(), ""
    paragraphs = "\n\n".join([body, *filter(None, (statement, last))])
    remarks = "".join(f"{mark} {line}\n" for line in clean(notes).split("\n")) if notes else ""
    if re.match(SCISSORS, comments):  # With `--cleanup=scissors`, comments above the line are kept.
        return f"{paragraphs}\n{comments}{remarks}"
    return f"{paragraphs}\n" + (f"\n{remarks}{comments}" if remarks or comments else "")


def _split(text: str, mark: str) -> tuple[str, str]:
    """Split a message into the author's text and git's closing comments, with any diff."""
    scissors = re.search(SCISSORS, text)
    end = scissors.start() if scissors else len(text)
    lines = text[:end].split("\n")
    # Keep the first line even if it looks like a comment, as with `-m "#12 Fix it"`.
    while len(lines) > 1 and (not lines[-1] or lines[-1].startswith(mark)):
        lines.pop()
    written = "\n".join(lines)
    return written, text[len(written) :].lstrip("\n")


def _comment_mark(git: Git) -> str:
    mark = git.ask("config", "core.commentString") or git.ask("config", "core.commentChar")
    return mark if mark and mark != "auto" else "#"


def _edit(file: str, change: Callable[[str], str]) -> None:
    edit_file(*os.path.split(os.path.realpath(file)), change)

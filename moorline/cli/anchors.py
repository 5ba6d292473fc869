"""`moorline anchors`."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

import click

from moorline.anchors.hidden_drift import as_vouched
from moorline.anchors.pins import FOLDER
from moorline.anchors.status import AnchorStatus, statuses
from moorline.commands import format_option, project_to_change, project_to_consult
from moorline.core.terminal import runnable, say, say_json, say_table
from moorline.store.knowledge import Knowledge
from moorline.text.strings import counted

if TYPE_CHECKING:
    from moorline.anchors.accept import Outcome

_ADVICE = {
    "moved": "`moorline anchors accept --moved` rewrites the stale locations.",
    "unpinned": "`moorline anchors accept --all` pins what was never pinned.",
    "drifted": "`moorline anchors diff` shows what changed.",
}
_STYLES = {"+": "good", "-": "error", "@": "faint"}
_DONE = ("pinned", "repinned", "moved", "removed")
_LISTED = 40


@click.group("anchors")
def anchors_command() -> None:
    """See which anchored code changed, and vouch for it."""


@anchors_command.command("status")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@format_option()
def status_command(ids: tuple[str, ...], output: str) -> None:
    """List the anchors, each with its verdict and where its code is now."""
    found = _statuses(ids)[1]
    if output == "json":
        say_json({"anchors": [_status_json(status) for status in found]})
    elif not found:
        say(runnable("No anchors yet. `moorline anchors add ID FILE#NAME` writes one."))
    else:
        say_table(("status", "entry", "anchor", ""), map(_row, found))
        counts = Counter(status.status for status in found)
        say("\n" + ", ".join(f"{count:,} {name}" for name, count in counts.most_common()) + ".")
        for name in filter(counts.get, _ADVICE):
            say(runnable(_ADVICE[name]), "faint")


@anchors_command.command("diff")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@format_option()
def diff_command(ids: tuple[str, ...], output: str) -> None:
    """Show the pinned code against today's."""
    from moorline.anchors.diff import diff_text

    knowledge, found = _statuses(ids)
    changed = [s for s in found if s.pin and s.status in ("drifted", "missing")]
    diffs = [(status, diff_text(knowledge, status)) for status in changed]
    if output == "json":
        say_json({"anchors": [_status_json(status) | {"diff": diff} for status, diff in diffs]})
        return
    for status, diff in diffs:
        say(f"{status.entry}  {status.anchor}  {status.status}", "strong")
        for row in (diff or _without_diff(status)).split("\n"):
            say(row, _STYLES.get(row[:1], ""))
        say()
    if not diffs:
        say("No anchored code has changed since it was pinned.")


@anchors_command.command("accept")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--reason", metavar="TEXT", help="Why the entry still holds. Kept in the pin.")
@click.option("--moved", is_flag=True, help="Only rewrite the locations of code that moved.")
@click.option("--all", "unpinned", is_flag=True, help="Only pin what was never pinned.")
@format_option()
def accept_command(
    ids: tuple[str, ...], reason: str | None, moved: bool, unpinned: bool, output: str
) -> int:
    """Vouch that entries are true of their code as it is now.

    Drift is accepted by id only, and needs --reason unless the entry's text changed too.
    """
    from moorline.anchors.accept import accept, accept_harmless

    if not (ids or moved or unpinned):
        raise click.UsageError("name the entries to accept, or give --all or --moved")
    if reason is not None and (moved or unpinned):
        raise click.UsageError("--all and --moved accept no drift, so they take no --reason")
    if moved or unpinned:
        outcomes = accept_harmless(project_to_change(), ids, unpinned=unpinned, moved=moved)
    else:
        outcomes = accept(project_to_change(), ids, reason)
    return _report(outcomes, output)


@anchors_command.command("add")
@click.argument("entry_id", metavar="ID")
@click.argument("anchor")
@click.option("--reason", metavar="TEXT", help="Needed where it replaces a drifted anchor.")
@format_option()
def add_command(entry_id: str, anchor: str, reason: str | None, output: str) -> int:
    """Write an anchor into an entry, or into any Markdown file, and pin it.

    ANCHOR is a.py, a.py:7-12, a.py#Class.method, guide.md#Heading or config.yaml#key.path.
    """
    from moorline.anchors.accept import add_anchor

    return _report([add_anchor(project_to_change(), entry_id, anchor, reason)], output)


@anchors_command.command("move")
@click.argument("entry_id", metavar="ID")
@click.argument("old")
@click.argument("new")
@click.option("--reason", metavar="TEXT", help="Needed where NEW is not the code that was pinned.")
@format_option()
def move_command(entry_id: str, old: str, new: str, reason: str | None, output: str) -> int:
    """Point one of an entry's anchors at another place, and pin it there."""
    from moorline.anchors.editing import move_anchor

    return _report([move_anchor(project_to_change(), entry_id, old, new, reason)], output)


@anchors_command.command("remove")
@click.argument("entry_id", metavar="ID")
@click.argument("anchor")
@format_option()
def remove_command(entry_id: str, anchor: str, output: str) -> int:
    """Take an anchor or a proof out of an entry, and delete its pin."""
    from moorline.anchors.editing import remove_anchor

    return _report([remove_anchor(project_to_change(), entry_id, anchor)], output)


def _statuses(ids: tuple[str, ...]) -> tuple[Knowledge, list[AnchorStatus]]:
    knowledge, former = as_vouched(project_to_consult())
    entries = [e for typed in ids for e in knowledge.declarations(knowledge.find(typed).id)]
    return knowledge, statuses(knowledge, entries if ids else None, former)


def _status_json(status: AnchorStatus) -> dict[str, Any]:
    keys = ("entry", "anchor", "status", "path", "start", "end", "note")
    return {key: getattr(status, key) for key in keys} | {
        "reason": status.pin.reason if status.pin else "",
        "successor": status.current if status.status == "missing" else "",
    }


def _row(status: AnchorStatus) -> tuple[str, str, str, str]:
    remark = status.note
    if status.current not in ("", status.anchor) and all(spot.exact for spot in status.spots):
        lead = "perhaps" if status.status == "missing" else "now"
        remark = "; ".join(filter(None, (remark, f"{lead} {status.current}")))
    return status.status, status.entry, status.anchor, remark


def _without_diff(status: AnchorStatus) -> str:
    if status.pin and status.pin.contested:
        return f"{status.note.capitalize()}. Their reasons: {status.pin.reason or 'none given'}"
    return "This clone does not have the pinned code. `git fetch --unshallow` may bring it."


def _report(outcomes: list[Outcome], output: str) -> int:
    refused = [outcome for outcome in outcomes if outcome.action == "refused"]
    if output == "json":
        say_json({"anchors": [outcome._asdict() for outcome in outcomes]})
        return int(bool(refused))
    done = [o for o in outcomes if o.action in _DONE or (o.action == "unchanged" and o.note)]
    for entry, anchor, action, note in done[:_LISTED]:
        say(f"{action} {entry}  {anchor}" + (f"  ({runnable(note)})" if note else ""))
    if len(done) > _LISTED:
        say(f"… and {len(done) - _LISTED:,} more.")
    for entry, anchor, _, note in refused:
        say(runnable(f"refused {entry}  {anchor}: {note}"), "error", error=True)
    left = [outcome for outcome in outcomes if outcome.action == "left"]
    for entry, anchor, _, note in left[:_LISTED]:
        say(f"left {entry}  {anchor}  ({note})", "warning")
    if done:
        say(f"Commit {FOLDER} with the change.", "faint")
    if left:
        text = f"{counted(len(left), 'anchor')} to review, then accept by id"
        say(runnable(f"{text}: `moorline anchors diff` shows what changed."))
    elif not done and not refused:
        say("Nothing to do.")
    return int(bool(refused))

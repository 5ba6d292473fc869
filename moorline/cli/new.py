"""`moorline new`."""

import sys
from typing import Any

import click

from moorline.commands import choice, current_project, format_option, say_changes
from moorline.core.aspects import SEVERITIES
from moorline.core.model import Repair
from moorline.core.terminal import say
from moorline.graph.outdated import unmatched
from moorline.kinds.common.fields import glob_of
from moorline.kinds.common.writing import Draft
from moorline.kinds.learnings.schema import CONFIDENCES
from moorline.lifecycle.capture import CREATABLE, capture
from moorline.repo.lock import locked
from moorline.repo.undo import undoable
from moorline.store.project import Project
from moorline.text.decoding import decode
from moorline.text.strings import one_line


@click.command("new")
@click.argument("kind", type=choice([*CREATABLE, "note"]))
@click.argument("title", nargs=-1)
@click.option("--body", default="", metavar="TEXT", help="What it says; `-` reads standard input.")
@click.option("--applies-to", multiple=True, metavar="GLOB", help="Paths that it is about.")
@click.option("--tag", multiple=True, metavar="TAG", help="A word to find it by.")
@click.option("--confidence", type=choice(CONFIDENCES), help="A learning's. Default: medium.")
@click.option(
    "--supersedes", multiple=True, metavar="ID", help="A learning that this one replaces."
)
@click.option("--type", default="", metavar="TYPE", help="The sort of idea, lore entry or page.")
@click.option("--project", default="", metavar="TAG", help="The project of an insight or an idea.")
@click.option("--symbol", multiple=True, metavar="ID", help="A symbol that it is about.")
@click.option("--anchor", multiple=True, metavar="ANCHOR", help="An aspect's code: FILE#NAME.")
@click.option("--severity", type=choice(SEVERITIES), help="An aspect's. It drives impact.")
@click.option("--error", multiple=True, metavar="TEXT", help="An error that a learning explains.")
@click.option(
    "--from",
    "suggestion",
    metavar="ID|FILE",
    help="Make an aspect of what `suggest` found, or learnings of Sentinel's patterns.",
)
@click.option(
    "--to", default="", metavar="WHO", help="A note's agent or path, or the note that it answers."
)
@format_option()
def new_command(
    kind: str, title: tuple[str, ...], body: str, to: str, output: str, **given: Any
) -> None:
    """Write a new entry, and never overwrite one. An option that names things can be repeated."""
    text = decode(sys.stdin.buffer.read()) if body == "-" else body
    draft = Draft(one_line(" ".join(title)), text.strip(), **{k: v for k, v in given.items() if v})
    if kind == "note":
        _new_note(draft, to, output)
        return
    if to:
        raise click.UsageError("only a note takes --to")
    project = current_project()
    draft = draft._replace(applies_to=project.patterns(draft.applies_to))
    if kind == "learning" and given["suggestion"]:
        if draft != Draft(suggestion=given["suggestion"]):
            raise click.UsageError("with --from, all comes from the file: give no title or option")
        _import_patterns(project, given["suggestion"], output)
        return
    with locked(project.root), undoable(project.git, kind, draft):
        if kind == "aspect" and given["suggestion"]:
            from moorline.suggest.rules import find_suggestion

            found = find_suggestion(project.knowledge(), given["suggestion"])
            draft = draft._replace(suggestion=(found.id, found.fields()))
        entry = capture(project, kind, draft)
    say_changes([Repair(entry.path, f"created {entry.id}")], output, id=entry.id, path=entry.path)
    globs = entry.globs or filter(None, map(glob_of, draft.applies_to))
    for glob in unmatched(project.knowledge(), globs) if draft.applies_to else ():
        say(f"warning: {glob} matches no file; check it in {entry.path}", "warning", error=True)
    if kind == "learning" and not draft.applies_to and output == "text":
        say("It applies to every path. Narrow its `applies-to`, or it will be in every briefing.")


def _new_note(draft: Draft, to: str, output: str) -> None:
    """A note is no entry: it is kept in the git directory, and expires."""
    from moorline.team.notes.inbox import leave_note
    from moorline.team.notes.store import notes_folder

    if draft != Draft(draft.title, draft.body):
        raise click.UsageError("a note takes only --body and --to; --to also takes a path")
    project = current_project()
    note = leave_note(project, draft.title, draft.body, to)
    path = f"{notes_folder(project.need_git('a note'))}/{note.id}.json"
    change = Repair(path, f"created note:{note.id} for {note.to}")
    say_changes([change], output, id="note:" + note.id, path=path)


def _import_patterns(project: Project, file: str, output: str) -> None:
    from moorline.kinds.learnings.sentinel import import_patterns

    with locked(project.root):
        written, left_out = import_patterns(project, file)
    say_changes(written, output)
    for reason in left_out or ([] if written else [f"{file} has no patterns"]):
        say(f"warning: {reason}", "warning", error=True)

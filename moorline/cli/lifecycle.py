"""`moorline promote` and `moorline mark`, which change an entry's place or state."""

import click

from moorline.commands import choice, format_option, project_to_consult, say_changes
from moorline.core.model import Entry, Repair
from moorline.core.paths import basename
from moorline.kinds.decisions.adr import number_of
from moorline.lifecycle.mark import STATES, Marking, mark
from moorline.lifecycle.promote import HOMES, ROUTES, promote
from moorline.lifecycle.wanted import DRAFTS, draft
from moorline.repo.lock import locked
from moorline.repo.undo import undoable
from moorline.store.knowledge import Knowledge
from moorline.text.strings import one_line


@click.command("promote")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option(
    "--to",
    "target",
    type=choice((*HOMES, *ROUTES, *DRAFTS)),
    required=True,
    help=f"An idea goes to one of {', '.join(ROUTES)}; a question that `audit` lists to page or "
    "procedure; other entries to the rest. An overview lists its entries, and leaves them alone.",
)
@click.option("--title", default="", help="Default: the first entry's.")
@click.option("--applies-to", multiple=True, metavar="GLOB", help="Paths that it is about.")
@format_option()
def promote_command(
    ids: tuple[str, ...], target: str, title: str, applies_to: tuple[str, ...], output: str
) -> None:
    """Move an entry, or several as one, to a lasting place that records where it came from."""
    project = project_to_consult()
    applies_to = project.patterns(applies_to)
    with locked(project.root), undoable(project.git, ids, target, title, applies_to):
        knowledge = project.knowledge()
        if target in DRAFTS:
            page = draft(project, knowledge, ids, target, one_line(title))
            drafted = Repair(page.path, f"drafted {page.id}, which waits in review")
            say_changes([drafted], output, id=page.id, path=page.path)
            return
        entries = {entry.id: entry for entry in (_find(knowledge, typed) for typed in ids)}
        done = promote(project, knowledge, [*entries.values()], target, one_line(title), applies_to)
    if done.entry:
        say_changes(done.changes, output, id=done.entry.id, path=done.entry.path)
    else:
        say_changes(done.changes, output, **({"text": done.text} if done.text else {}))


@click.command("mark")
@click.argument("entry_id", metavar="ID")
@click.argument("state", type=choice(STATES))
@click.option("--by", metavar="ID", help="For superseded: the entry that replaces it.")
@click.option("--reason", default="", metavar="TEXT", help="Why; for a dispute, the evidence.")
@format_option()
def mark_command(entry_id: str, state: str, by: str | None, reason: str, output: str) -> None:
    """Change an entry's state. Nothing is deleted, and `active` undoes the others."""
    project = project_to_consult()
    with locked(project.root), undoable(project.git, entry_id, state, by, reason):
        knowledge = project.knowledge()
        entry = _find(knowledge, entry_id, restoring=state == "active")
        successor = _find(knowledge, by) if by else None
        changes = mark(Marking(project, knowledge, entry, state, successor, one_line(reason)))
    say_changes(changes, output)


def _find(knowledge: Knowledge, typed: str, restoring: bool = False) -> Entry:
    """Like `Knowledge.find`, but also accept a file name or the number of a decision."""
    named = knowledge.named(typed)
    # A promoted entry often shares its name with its source in the archive.
    if len(live := [entry for entry in named if entry.status != "archived"]) == 1 and not restoring:
        return live[0]
    if not named:
        number = number_of(typed) if typed[-1:].isdigit() else ""
        found = [
            entry
            for entry in knowledge.entries("decision", "doc", "idea", "learning")
            if typed in (basename(entry.path), basename(entry.path).rpartition(".")[0])
            or (entry.kind == "decision" and number and number == number_of(entry.path))
        ]
        if len(found) == 1:
            return found[0]
    return knowledge.find(typed)

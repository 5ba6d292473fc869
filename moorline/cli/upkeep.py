"""`moorline audit`, `stats` and `fix`: the commands that look after existing knowledge."""

from datetime import date

import click

from moorline.commands import current_project, format_option, project_to_consult, say_changes
from moorline.core.model import Repair
from moorline.core.paths import basename
from moorline.core.terminal import runnable, say, say_json
from moorline.kinds.intake.due import audits_due
from moorline.repo.files import is_half_written, passing_over_read_only, remove_file
from moorline.repo.lock import locked
from moorline.repo.undo import undoable
from moorline.text.strings import counted, one_line


@click.command("audit")
@click.option("--done", is_flag=True, help="Record that the audit was held today.")
@format_option()
def audit_command(done: bool, output: str) -> None:
    """List what needs a decision, stalest first, each with the command that settles it."""
    from moorline.checks.ahead import would_drift
    from moorline.lifecycle.audit import audit, record_audit
    from moorline.mentions.listing import dead_references

    project, today = project_to_consult(), date.today()
    if done:
        with locked(project.root):
            changes = list(record_audit(project, project.knowledge(), today))
        say_changes(changes, output)
        return
    knowledge = project.knowledge()
    items = [*audit(project, knowledge, today), *dead_references(knowledge)]
    items += would_drift(project, knowledge)
    due = audits_due(knowledge, today)
    if output == "json":
        rows = [item._replace(command=runnable(item.command))._asdict() for item in items]
        say_json({"items": rows, "due": due})
        return
    for item in items:
        since = f"  (since {item.since})" if item.since else ""
        say(f"{item.topic}  {item.id or item.path}{since}", "strong")
        say(f"  {one_line(item.message)}\n  {runnable(item.command)}\n")
    say(f"{counted(len(items), 'thing')} to decide." if items else "Nothing needs a decision.")
    if due:
        say(runnable("An audit is due. When you are through, run `moorline audit --done`."))


@click.command("stats")
@format_option()
def stats_command(output: str) -> None:
    """Show coverage, anchor health, and which aspects need a second look."""
    from moorline.lifecycle.stats import stat_lines, stats

    project = project_to_consult()
    found = stats(project, project.knowledge())
    if output == "json":
        say_json(found)
    else:
        say("\n".join(stat_lines(found)))


@click.command("fix")
@format_option()
def fix_command(output: str) -> None:
    """Make the repairs that need no judgement: hashes, legacy keys, indexes, renamed code."""
    import moorline.anchors.repair as anchors
    import moorline.graph.owner_block as owners
    import moorline.kinds.learnings.repair as learnings
    import moorline.kinds.purposes.renamed as purposes
    import moorline.kinds.wiki.upkeep as wiki
    import moorline.mentions.repair as mentions
    import moorline.team.subagents.compiling as subagents

    project = current_project()
    with locked(project.root), passing_over_read_only() as read_only:
        for path in project.worktree().overlay:
            if is_half_written(basename(path)):
                remove_file(project.root, path)
        changes = [
            *anchors.repairs(project),
            *purposes.repairs(project),
            *owners.repairs(project),
            *mentions.repairs(project),
            *learnings.repairs(project),
            *subagents.repairs(project),
        ]
        with undoable(project.git, "fix"):  # An import's ledger is written after the pages.
            changes += wiki.repairs(project)
    changes = [change for change in changes if change.path not in read_only]
    changes += [
        Repair(path, "not repaired, because it is read-only") for path in dict.fromkeys(read_only)
    ]
    say_changes(changes, output)
    if not changes and output == "text":
        say("Nothing to repair.")

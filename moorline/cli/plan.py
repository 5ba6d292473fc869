"""`moorline plan`."""

import sys

import click

from moorline.commands import format_option, project_to_consult
from moorline.core.terminal import say, say_json


@click.command("plan")
@click.argument("ticket", metavar="TEXT|-", nargs=-1)
@click.option("--take", is_flag=True, help="Have the agent hooks remember this plan.")
@click.option("--drop", is_flag=True, help="Forget the plan that was taken.")
@format_option()
def plan_command(ticket: tuple[str, ...], take: bool, drop: bool, output: str) -> None:
    """Turn a ticket into a task that cites the likely files, their rules and their tests."""
    from moorline.impact.foresight import foresee
    from moorline.team.plan import taken
    from moorline.team.plan.task import plan
    from moorline.team.plan.wording import task_lines
    from moorline.text.decoding import decode

    if drop:
        if ticket or take or output == "json":
            raise click.UsageError("--drop stands alone")
        say("The plan is dropped." if taken.drop(project_to_consult()) else "No plan was taken.")
        return
    text = decode(sys.stdin.buffer.read()) if ticket == ("-",) else " ".join(ticket)
    task = plan(project_to_consult(), text, foresee, take)
    if output == "json":
        say_json(task)
    else:
        say("\n".join(task_lines(task)))

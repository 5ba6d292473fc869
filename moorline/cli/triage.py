"""`moorline triage`."""

import io

import click

from moorline.commands import format_option, project_to_consult
from moorline.core.terminal import say, say_json


@click.command("triage")
@click.argument("log", metavar="FILE|-", type=click.File("rb"))
@format_option()
def triage_command(log: io.BufferedIOBase, output: str) -> None:
    """Place a traceback or a CI log in this repository, and find any recorded fix."""
    from moorline.team.triage.report import triage
    from moorline.team.triage.wording import report_lines

    report = triage(project_to_consult(), log)
    if output == "json":
        say_json(report)
        return
    for line, style in report_lines(report):
        say(line, style)

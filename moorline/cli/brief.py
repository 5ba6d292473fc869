"""`moorline brief`."""

import click

from moorline.commands import format_option, project_to_consult
from moorline.core.terminal import runnable, say, say_json
from moorline.search.briefing.brief import brief


@click.command("brief")
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option("--topic", default="", metavar="WORDS", help="What the task is about.")
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    metavar="N",
    help="Show up to N learnings, whatever their size. Default: 8, within 25 KB.",
)
@format_option()
def brief_command(paths: tuple[str, ...], topic: str, limit: int | None, output: str) -> None:
    """Show the learnings that bear on the work at hand.

    Without a path or a topic, that is what the work tree and the branch have changed.
    """
    project = project_to_consult()
    briefing = brief(project, project.knowledge(), [*map(project.relative, paths)], topic, limit)
    if output == "json":
        say_json(briefing.data)
    else:
        say(runnable(briefing.text))

"""`moorline context` and `moorline ripple`."""

from collections.abc import Sequence

import click

from moorline.commands import format_option, project_to_consult
from moorline.core.terminal import runnable, say, say_json
from moorline.graph import ripple
from moorline.graph.context import facts_of
from moorline.graph.prose.lookup import Mentioning
from moorline.graph.ripple_text import ripple_lines
from moorline.search.answers import answer_context, answer_ripple
from moorline.text.strings import counted, shorten
from moorline.text.values import as_text

_PASSAGES_SHOWN = 15


@click.command("context")
@click.argument("place", metavar="PATH[:LINE|#NAME]|TAG")
@format_option()
def context_command(place: str, output: str) -> None:
    """Show what governs a folder, a file, a line or a definition, or what has a tag."""
    found = answer_context(project_to_consult(), place)
    if output == "json":
        say_json(found.as_json())
        return
    if found.note:
        say(found.note, "warning")
        if found.entries:
            say("A new file there would be governed by:")
    for entry in found.entries:
        say(f"{entry.id}  ({found.reasons[entry.id]}; {entry.path}:{entry.line})", "strong")
        if about := shorten(entry.description or entry.title, 400):
            say("  " + about)
        for name, value in facts_of(entry).items():
            for item in value if isinstance(value, list) else [value]:
                say(f"  {name}: {shorten(as_text(item), 400)}")
    _say_passages(found.passages)
    if not (found.entries or found.note or found.passages):
        say(runnable(f"Nothing is written about {place}. `moorline suggest` finds what could be."))
    if found.owners:
        say("Owners: " + ", ".join(found.owners))


@click.command("ripple")
@click.argument("start", metavar="ID|PATH[:LINE|#NAME]")
@click.option(
    "--depth",
    type=click.IntRange(0, ripple.MAX_DEPTH),
    default=ripple.DEPTH,
    show_default=True,
    help="The most edges to follow.",
)
@click.option(
    "--min-weight",
    type=click.FloatRange(0, 1),
    default=ripple.MIN_WEIGHT,
    show_default=True,
    help="Stop where the weights multiply to less.",
)
@click.option(
    "--relation",
    "relations",
    type=click.Choice(ripple.FILTERS, case_sensitive=False),
    multiple=True,
    help="Follow only this relation. May be repeated.",
)
@format_option()
def ripple_command(
    start: str, depth: int, min_weight: float, relations: tuple[str, ...], output: str
) -> None:
    """Show what is affected if an entry, a file or a folder changes."""
    found = answer_ripple(project_to_consult(), start, depth, min_weight, relations)
    if output == "json":
        say_json(found.as_json())
        return
    if found.note:
        say(found.note, "warning")
    for line in ripple_lines(found.affected):
        say(line)
    if found.dropped:
        limit = f"the limit of {ripple.MAX_RESULTS:,}"
        say(f"{counted(found.dropped, 'weaker result')} dropped at {limit}.", "faint")
    _say_passages(found.passages)
    if not (found.affected or found.passages):
        say(f"Nothing that is known is affected by {start}.")


def _say_passages(found: Sequence[Mentioning]) -> None:
    if found:
        say("Mentioned in the docs:", "strong")
    for item in found[:_PASSAGES_SHOWN]:
        heading = f" ({shorten(item.passage.heading, 40)})" if item.passage.heading else ""
        names = shorten(", ".join(item.names), 60)
        say(f"  {item.passage.path}:{item.mentions[0].line}{heading}: {names}")
    if rest := found[_PASSAGES_SHOWN:]:
        say(f"  and {counted(len(rest), 'more passage')}: `--format json` lists them.", "faint")

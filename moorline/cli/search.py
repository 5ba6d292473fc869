"""`moorline search`."""

import click

from moorline.commands import format_option, project_to_consult
from moorline.core.model import Entry
from moorline.core.terminal import quote, runnable, say, say_json
from moorline.search.answers import answer_search
from moorline.search.entries import LIMIT
from moorline.search.screening import cautioned, cautioned_entry
from moorline.text.secrets import redact
from moorline.text.strings import shorten


@click.command(
    "search", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
@click.argument("words", metavar="QUERY", nargs=-1, required=True)
@click.option("--confirm", metavar="ID", help="Learn that this entry answers the query.")
@click.option(
    "--limit",
    type=click.IntRange(1, 10_000),
    default=LIMIT,
    show_default=True,
    help="The most results.",
)
@format_option()
def search_command(words: tuple[str, ...], confirm: str | None, limit: int, output: str) -> None:
    """Search everything that the repository knows."""
    project, query = project_to_consult(), " ".join(words)
    hits = answer_search(project, query, limit, confirm)
    if output == "json":
        hits = [hit._replace(entry=cautioned_entry(project.cache, hit.entry)) for hit in hits]
        say_json({"results": [hit.as_json() for hit in hits]})
        return
    for entry, score, tier, _ in hits:
        status = "" if entry.status in ("active", "stable") else f", {entry.status}"
        say(f"{entry.id}  ({tier} {score:.3g}{status}; {entry.path}:{entry.line})", "strong")
        say("  " + shorten(cautioned(project.cache, _matching_text(entry, query))))
    if not hits:
        say("Nothing matches among the entries.")
        say(runnable(f"`moorline ask {quote(query)}` also reads the docs that are not entries."))
        say(runnable("`moorline list` shows what there is."))


def _matching_text(entry: Entry, query: str) -> str:
    """The description, unless a line of the body shows better why the entry was found."""
    texts = [entry.description or entry.title, *redact(entry.body).split("\n")]
    return max(texts, key=lambda text: sum(word in text.lower() for word in query.lower().split()))

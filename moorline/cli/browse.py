"""`moorline list` and `moorline show`."""

from typing import Any

import click

from moorline.commands import format_option, project_to_consult
from moorline.core.kinds import KINDS
from moorline.core.model import Edge, Entry
from moorline.core.terminal import runnable, say, say_json, say_table
from moorline.graph.links import Graph
from moorline.kinds.listing import find_entry, listed
from moorline.search.screening import cautioned, cautioned_entry
from moorline.store.knowledge import Knowledge
from moorline.store.usage import record_access
from moorline.text.report import entry_json
from moorline.text.secrets import redact_data
from moorline.text.strings import shorten
from moorline.text.values import as_text


@click.command("list")
@click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), help="Only this kind.")
@format_option()
def list_command(kind: str | None, output: str) -> None:
    """List what the repository knows."""
    entries = listed(project_to_consult().knowledge(), kind)
    if output == "json":
        say_json({"entries": [entry_json(entry) for entry in entries]})
    elif entries:
        say_table(("id", "about", "where"), map(_row, entries))
    else:
        say(runnable("Nothing yet. `moorline init` drafts purposes; `moorline new` adds the rest."))


@click.command("show")
@click.argument("entry_id", metavar="ID")
@format_option()
def show_command(entry_id: str, output: str) -> None:
    """Show one entry. The sigil or kind may be left out."""
    project = project_to_consult()
    knowledge = project.knowledge()
    entry = find_entry(knowledge, entry_id)
    entry = cautioned_entry(project.cache, entry)._replace(
        body=cautioned(project.cache, entry.body), fields=redact_data(entry.fields)
    )
    edges = _shown_edges(knowledge, entry)
    record_access(project, [entry.id], "direct")
    if output == "json":
        say_json({"entries": [_whole_json(entry, edges)]})
    else:
        _say_entry(knowledge, entry, edges)


def _row(entry: Entry) -> tuple[str, str, str]:
    status = "" if entry.status in ("active", "stable") else f"[{entry.status}] "
    about = shorten(entry.description or entry.title, 90)
    return entry.id, status + about, f"{entry.path}:{entry.line}"


def _shown_edges(knowledge: Knowledge, entry: Entry) -> list[Edge]:
    """An entry's edges, with the id of each target that a link names by its title or path."""
    graph = Graph(knowledge)
    shown: dict[tuple[str, str], Edge] = {}
    for edge in entry.edges:
        target = graph.target(entry, edge)
        if target or edge.origin != "prose":
            name = target.id if target else edge.target
            shown.setdefault((name, edge.relation), edge._replace(target=name))
    return list(shown.values())


def _said(edge: Edge) -> str:
    if edge.target.startswith("page:[["):
        return f"{edge.target.removeprefix('page:')} (no such page yet)"
    return f"{edge.target} ({edge.relation})"


def _whole_json(entry: Entry, edges: list[Edge]) -> dict[str, Any]:
    return entry_json(entry) | {
        "body": entry.body,
        "anchors": [anchor.text for anchor in entry.anchors],
        "edges": [{"target": edge.target, "relation": edge.relation} for edge in edges],
        "fields": entry.fields,
    }


def _say_entry(knowledge: Knowledge, entry: Entry, edges: list[Edge]) -> None:
    say(f"{entry.id}  ({entry.kind}, {entry.path}:{entry.line})", "strong")
    if entry.title != entry.name:
        say(entry.title)
    say(f"\n{(entry.body or entry.description).strip()}\n")
    facts = {
        "status": entry.status,
        "tags": list(entry.tags),
        **entry.fields,
        "anchors": [anchor.text for anchor in entry.anchors],
        "paths": [*entry.files, *entry.globs],
        "links to": [_said(edge) for edge in edges],
        "linked from": Graph(knowledge).sources_of(entry),
    }
    for name, value in facts.items():
        if as_text(value):
            say(f"{name}: {shorten(as_text(value), 400)}")

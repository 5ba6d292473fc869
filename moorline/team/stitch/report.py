"""The answer of `moorline stitch`."""

from collections.abc import Iterable
from typing import Any

from moorline.code.routes.records import Route, Unresolved, reaches, takes
from moorline.search.screening import cautioned
from moorline.store.knowledge import Knowledge
from moorline.team.stitch.table import Table


def stitch(knowledge: Knowledge) -> dict[str, Any]:
    """The JSON of `moorline stitch`."""
    table = Table(knowledge)
    declared = {route for found in table.declared for route in table.serving(found)}
    gone = [found.route for found in table.gone()]
    # With no code to serve them, as in a client's own repository, the declarations stand in.
    offered = table.served or [
        found.route._replace(path=base + found.route.path)
        for found in table.declared
        for base in ("", *found.bases)
    ]
    called, unmatched = set(), []
    for call, is_whole in table.called:
        reached = [r for r in offered if takes(r, call.method) and _leads(call, is_whole, r)]
        if any(_start(call) == _start(r) for r in offered):
            # An application in the browser has one route for every page, which serves no API.
            reached = [r for r in reached if not (r.method == "GET" and _start(r).endswith("*}"))]
        called.update(reached)
        if not reached and any(is_whole or _start(call) in r.path.split("/") for r in offered):
            unmatched.append(call)
        elif not reached:
            reason = f"{call} may be a call to another service"
            table.unresolved.append(Unresolved(call.file, call.line, reason))
    for path in knowledge.snapshot.grep("fetch(", "axios"):
        if path.endswith((".vue", ".svelte")):
            table.unresolved.append(Unresolved(path, 1, "the calls in a component are not read"))
    routes = sorted(table.served, key=lambda route: (route.path, route.method))
    report = {
        "routes": [
            r._asdict() | {"declared": r in declared, "called": r in called} for r in routes
        ],
        "unmatched_calls": _rows(unmatched),
        "undeclared": _rows(r for r in routes if table.declared and r not in declared),
        "gone": _rows(gone),
        "unresolved": _rows(sorted({*table.unresolved, *table.unparsed()})),
        "absent": knowledge.snapshot.others.absent() if knowledge.snapshot.others else [],
    }
    return dict(cautioned(knowledge.cache, report))  # A webhook's path often holds its token.


def _leads(call: Route, is_whole: bool, route: Route) -> bool:
    """After a base address that is unknown, a call may give only the end of a route's path."""
    parts = route.path.split("/")
    tails = ("/" + "/".join(parts[at:]) for at in range(2, len(parts)) if parts[at] == _start(call))
    return any(reaches(call.path, path) for path in (route.path, *(() if is_whole else tails)))


def _start(call: Route) -> str:
    return call.path.split("/")[1]


def _rows(records: Iterable[Route | Unresolved]) -> list[dict[str, Any]]:
    return [record._asdict() for record in records]

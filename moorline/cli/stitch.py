"""`moorline stitch`."""

import click

from moorline.commands import format_option, project_to_consult
from moorline.core.terminal import say, say_json
from moorline.text.strings import counted

_SHOWN = 15
_SECTIONS = {
    "unmatched_calls": "Calls with no route",
    "gone": "Declared routes that are gone",
    "undeclared": "Routes that nothing declares",
    "unresolved": "Not resolved",
}


@click.command("stitch")
@format_option()
def stitch_command(output: str) -> None:
    """Compare the HTTP routes that the code serves with those that are declared and called."""
    from moorline.team.stitch.report import stitch

    found = stitch(project_to_consult().knowledge())
    if output == "json":
        say_json(found)
        return
    for name in found["absent"]:
        say(f"warning: the repository `{name}` is not here, so its routes are missing", "warning")
    for key, title in _SECTIONS.items():
        if rows := found[key]:
            say(f"{title}: {len(rows):,}", "strong")
            for row in rows[:_SHOWN]:
                what = row.get("reason") or f"{row['method']} {row['path']}"
                say(f"  {what}  ({row['file']}:{row['line']})")
            say(f"  and {len(rows) - _SHOWN:,} more\n" if rows[_SHOWN:] else "")
    routes = found["routes"]
    declared, called = (sum(route[key] for route in routes) for key in ("declared", "called"))
    say(f"The code serves {counted(len(routes), 'route')}: {declared} declared, {called} called.")
    if routes:
        say("`--format json` lists them all.")

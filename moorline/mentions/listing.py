"""The list of what is dead already, as `init` and `audit` show it."""

from collections.abc import Iterator, Sequence
from typing import Any

from moorline.core.model import AuditItem
from moorline.core.terminal import editing, runnable, say
from moorline.mentions.findings import GONE
from moorline.mentions.history import dead_already
from moorline.mentions.records import DeadAlready
from moorline.store.knowledge import Knowledge
from moorline.text.strings import counted

_NAMES_SHOWN = 10
_PLACES_SHOWN = 3


def listed(knowledge: Knowledge) -> list[DeadAlready]:
    """What is dead already, unless the rule is off."""
    is_off = knowledge.config.section("rules").get(GONE) == "off"
    return [] if is_off else dead_already(knowledge)


def dead_references(knowledge: Knowledge) -> Iterator[AuditItem]:
    """An audit's items, one for each mention."""
    for dead in listed(knowledge):
        message, command = f"line {dead.line}: {dead.message}", editing(dead.page, dead.line)
        yield AuditItem("dead-reference", "", dead.page, message, command, dead.day)


def dead_json(dead: DeadAlready) -> dict[str, Any]:
    """One mention, as `init --format json` gives it."""
    place = {"path": dead.page, "line": dead.line, "name": dead.name}
    return place | {"message": dead.message, "commit": dead.commit, "date": dead.day}


def say_dead(found: Sequence[DeadAlready]) -> None:
    """Print the most certain names, each with its places."""
    by_name: dict[str, list[DeadAlready]] = {}
    for dead in found:
        by_name.setdefault(dead.name, []).append(dead)
    if not by_name:
        return
    say(f"\nThe docs mention {counted(len(by_name), 'thing')} that the project lacks:", "strong")
    for mentions in list(by_name.values())[:_NAMES_SHOWN]:
        places = [f"{dead.page}:{dead.line}" for dead in mentions[:_PLACES_SHOWN]]
        more = f" and {len(mentions) - len(places)} more" if mentions[_PLACES_SHOWN:] else ""
        say(f"  {', '.join(places)}{more}\n    {mentions[0].message}")
    rest = "lists them all" if len(by_name) > _NAMES_SHOWN else "lists them again"
    say(runnable(f"None of these blocks a commit. `moorline audit` {rest}."))

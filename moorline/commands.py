"""What the commands of `cli`, `hooks` and `sitegen` share.

A command returns its exit status, or None for 0.
"""

import os
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from moorline.core.model import Repair
from moorline.core.terminal import runnable, say, say_json
from moorline.opening import project_around, project_at
from moorline.repo.lock import locked
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project

F = TypeVar("F", bound=Callable[..., Any])
_MOST_NAMED = 3


def current_project() -> Project:
    """The project of the running command. It is closed when the command ends."""
    context = click.get_current_context()
    return context.with_resource(project_of(context))


def project_to_consult() -> Project:
    """The same, for a command that runs no check, and would pass over a broken file in silence."""
    project = current_project()

    def warn(knowledge: Knowledge) -> None:
        project.on_reading = lambda _: None
        broken = knowledge.unreadable()
        for found in broken[:_MOST_NAMED]:
            said = f"{found.path}:{found.line} is left out: {found.message}. {found.fix}"
            say(f"moorline: {runnable(said)}", "warning", error=True)
        if rest := len(broken[_MOST_NAMED:]):
            said = f"{rest:,} more cannot be read either; `moorline check --all` lists them."
            say(f"moorline: {runnable(said)}", "warning", error=True)

    project.on_reading = warn
    return project


def project_to_change() -> Project:
    """The same, for a command that writes. Other writers wait until the command ends."""
    project = project_to_consult()
    click.get_current_context().with_resource(locked(project.root))
    return project


def project_of(context: click.Context) -> Project:
    """The project that `--root` names, or else the one around the working folder."""
    root = context.find_root().params.get("root")
    return project_at(root) if root else project_around(os.getcwd())


def format_option(*more: str) -> Callable[[F], F]:
    """`--format text|json`, passed to the command as `output`."""
    choices = choice(["text", "json", *more])
    return click.option("--format", "output", type=choices, default="text", help="Default: text.")


def choice(options: Iterable[str]) -> click.Choice[str]:
    """A choice that may be typed in any letter case."""
    return click.Choice(list(options), case_sensitive=False)


def say_changes(changes: list[Repair], output: str, **more: str) -> None:
    """Report the files that a command changed. `more` holds further keys for the JSON."""
    if output == "json":
        say_json({"changes": [change._asdict() for change in changes], **more})
        return
    # A tracker's text stands alone on standard output, so that it can be piped.
    for change in changes:
        say(f"{change.path}: {change.message}", error="text" in more)
    if "text" in more:
        say(more["text"])

"""The list of commands, and what they share. Each lives beside its feature and loads when used.

A command returns its exit status, or None for 0.
"""

import os
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

import click

from moorline import __version__
from moorline.errors import MoorlineError
from moorline.model import bare_name
from moorline.project import Project

F = TypeVar("F", bound=Callable[..., Any])

COMMANDS = {
    "init": "moorline.hooks.setup.command",
    "check": "moorline.checks.command",
    "anchors": "moorline.anchors.command",
    "impact": "moorline.impact.command",
    "list": "moorline.browse",
    "show": "moorline.browse",
    "context": "moorline.graph.command",
    "ripple": "moorline.graph.command",
    "search": "moorline.graph.command",
    "suggest": "moorline.graph.command",
    "stats": "moorline.graph.command",
    "brief": "moorline.learnings.command",
    "new": "moorline.lifecycle.command",
    "audit": "moorline.lifecycle.command",
    "promote": "moorline.lifecycle.command",
    "mark": "moorline.lifecycle.command",
    "fix": "moorline.lifecycle.command",
    "wiki": "moorline.wiki.command",
    "build": "moorline.sitegen.command",
    "serve": "moorline.sitegen.command",
    "doctor": "moorline.hooks.command",
    "hook": "moorline.hooks.command",
    "mcp": "moorline.hooks.command",
}
"""The module that has `NAME_command`."""


class _EntryId(click.types.StringParamType):
    """Text that a shell completes with the names of entries."""

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> Any:
        from click.shell_completion import CompletionItem

        try:
            with _project_of(ctx) as project:
                ids = project.knowledge().ids()
        except MoorlineError:
            ids = []
        names = sorted({name for name in map(bare_name, ids) if name.startswith(incomplete)})
        return list(map(CompletionItem, names)) or [CompletionItem(incomplete, type="file")]


_ENTRY_ID = _EntryId()


class _Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(COMMANDS[cmd_name]), f"{cmd_name}_command")
        for each in (command, *getattr(command, "commands", {}).values()):
            for parameter in each.params:
                if (parameter.metavar or "").strip("[.").startswith("ID"):
                    parameter.type = _ENTRY_ID
        return command


@click.group(cls=_Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--root",
    metavar="DIR",
    help="Treat DIR as the project. Unless it is the top of a repository, it is read without git.",
)
@click.version_option(__version__, message="moorline %(version)s")
def program(root: str | None) -> None:
    """Moorline ties what a repository knows to its code."""


def current_project() -> Project:
    """The project of the running command. It is closed when the command ends."""
    context = click.get_current_context()
    return context.with_resource(_project_of(context))


def _project_of(context: click.Context) -> Project:
    root = context.find_root().params.get("root")
    return Project.at(root) if root else Project.around(os.getcwd())


def format_option(*more: str) -> Callable[[F], F]:
    """`--format text|json`, passed to the command as `output`."""
    choices = click.Choice(["text", "json", *more], case_sensitive=False)
    return click.option("--format", "output", type=choices, default="text", help="Default: text.")

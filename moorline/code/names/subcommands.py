"""A program's subcommands, by the ways in which the common libraries declare them."""

import re
from collections.abc import Iterator

from moorline.code.names.expressions import ARGUMENTS, QUOTE
from moorline.code.names.records import Symbol
from moorline.text.prose.shapes import words_in
from moorline.text.strings import find_cued

_COMMANDS = (
    (
        r"(?:\badd_parser|\.command|@[\w.]+\.group|\bSubCommand::with_name|new Command)"
        rf"\(\s*(?:name=)?{QUOTE}(?P<name>[a-z][\w:-]*)",
        *("add_parser(", ".command(", ".group(", "with_name(", "new Command("),
    ),
    (
        r"(?<![\w:])Command::new\(\"(?P<name>[a-z][\w-]*)\"\)\s*"
        r"\.(?:about|version|alias|arg\(\s*(?:arg!|Arg))",
        "Command::new(",
    ),
    (r"\b(?:App\(|add_typer\([\w.]+,)\s*name=[\"'](?P<name>[a-z][\w-]*)", "App(", "add_typer("),
    (r"\.subcommand\(\s*Command::new\(\"(?P<name>[a-z][\w-]*)\"\)\)", ".subcommand("),
    (r"(?m)^Usage:\n +[\w-]+ (?P<name>[a-z][\w-]*) [\[<]", "static USAGE"),
    (r"\bUse:\s*\"(?P<name>[a-z][\w:-]*)", "Use:"),
    (r"Command\{\s*(?:\{\s*)?Name:\s*\"(?P<name>[a-z][\w:-]*)", "Command{"),
    (
        r"(?m)^class \w+\([\w, ]*Command\):\s+name(?:: str)? = \"(?P<name>[a-z][\w :-]*)\"",
        "Command):",
    ),
    # A list of urfave/cli's leaves the type out of its elements, where a flag always has one.
    (
        r'(?m)^[ \t]*(?:\}, )?\{\s*Name:\s*"(?P<name>[a-z][\w:-]*)",'
        r"\s*(?:Aliases|Usage|Action|Category)",
        "cli.Command",
    ),
    (r'(?<!exec)\.Command\(\s*"(?P<name>[a-z][\w-]*)",', "kingpin"),
    (r'\bclap::Command::new\("(?P<name>[a-z][\w-]*)"', "clap::Command::new("),
    (
        rf"(?:\bcommand: |(?:exports\.|export const )command = )\[?{QUOTE}(?P<name>[a-z][\w:-]*)"
        r".*\s*(?:exports\.|export const )?(?:desc|describe|description|aliases|builder)\b",
        *("builder", "handler"),
    ),
    (rf"defineCommand\(\{{\s*meta: \{{\s*name: {QUOTE}(?P<name>[a-z][\w:-]*)", "defineCommand("),
)
"""Each pattern stands with the cues that its matches hold."""
_KONG_FIELD = (
    r"(?m)^[ \t]*(?P<field>[A-Z]\w*) +\S+ +`(?P<rest>[^`\n]*\b(?:help[:=][\"']|cmd:\"\")[^`\n]*)`"
)
_DECORATED = rf"@(\w+)\.(?:command|group)\b(?!\(\s*(?:name=)?[\"'])(?:\(({ARGUMENTS}))?"
_REGISTERED = rf"(?m)^(\w+)\.command\((?![\"'])(?!name=)({ARGUMENTS})\)\((?:\w+\.)*(\w+)\)"
_OF_CLAP = r"derive\([^)]*\b(?:Subcommand|Parser|StructOpt|Clap)\b[^{]*?\benum (\w+)"
_OF_DJANGO = (
    "runserver migrate makemigrations createsuperuser changepassword collectstatic test shell "
    "dbshell check flush loaddata dumpdata makemessages compilemessages startapp"
).split()
"""A project's command of such a name only overrides Django's, which stays."""


def subcommands_in(code: str, definitions: list[Symbol]) -> Iterator[Symbol]:
    """The subcommands in code without comments. One that a function makes ends where that does."""
    for name, offset, _ in kong_fields(code, "cmd"):
        line = code.count("\n", 0, offset) + 1
        yield Symbol("command", name, "", line, line)
    for pattern, *cues in _COMMANDS:
        for found in find_cued(pattern, code, *cues):
            line = code.count("\n", 0, found.start("name")) + 1
            group = re.search(r"(\w+)\.?$", code[max(found.start() - 40, 0) : found.start()])
            owner = group[1] if group and found[0].startswith((".command", "add_parser")) else ""
            is_decorator = code.startswith("@", code.rfind("\n", 0, found.start()) + 1)
            function = _function_below(definitions, line) if is_decorator else None
            yield Symbol("command", found["name"], owner, line, function.end if function else 0)
    yield from _of_functions(code, definitions)
    for enum in find_cued(_OF_CLAP, code, "Subcommand", "Parser", "StructOpt", "Clap"):
        yield from _of_variants(code, definitions, enum[1])


def _of_functions(code: str, definitions: list[Symbol]) -> Iterator[Symbol]:
    """Click and Typer name a subcommand after its function, unless they are given a name."""
    for found in find_cued(_DECORATED, code, ".command", ".group"):
        line = code.count("\n", 0, found.start()) + 1
        if function := _function_below(definitions, line):
            name = _named_after(function.name, found[2] or "")
            yield Symbol("command", name, found[1], line, function.end)
    for found in find_cued(_REGISTERED, code, ".command("):
        line = code.count("\n", 0, found.start()) + 1
        yield Symbol("command", _named_after(found[3], found[2]), found[1], line, line)


def _named_after(function: str, arguments: str) -> str:
    if given := re.search(r"\bname=[\"']([\w-]+)", arguments):
        return given[1]
    return re.sub(r"_(?:command|cmd|group)$", "", function).replace("_", "-")


def _function_below(definitions: list[Symbol], line: int) -> Symbol | None:
    return next((d for d in definitions if d.line > line and d.kind == "function"), None)


def _of_variants(code: str, definitions: list[Symbol], enum: str) -> Iterator[Symbol]:
    """Clap names a subcommand after its variant, unless an attribute gives it a name."""
    lines = code.split("\n")
    end = next((d.line for d in definitions if d[:2] == ("class", enum)), 0)
    for variant in (d for d in definitions if d.owner == enum and d.kind == "member"):
        above = "\n".join(lines[end : variant.line - 1]) + "\n"
        end = max(variant.end, variant.line)
        if not re.search(r"[(,]\s*(?:flatten|external_subcommand|skip)\s*[,)]", above):
            given = re.search(r'\bname *= *"([\w:-]+)"', above)
            name = given[1] if given else "-".join(words_in(variant.name))
            yield Symbol("command", name, enum, variant.line, variant.end)


def file_command(path: str, code: str) -> Iterator[Symbol]:
    """The subcommand that Django, Scrapy and oclif name after the file that has its class."""
    if named := re.search(r"(?:^|/)commands/([a-z]\w*)\.py$", path):
        found = None if named[1] in _OF_DJANGO else re.search(r"(?m)^class Command\(", code)
    elif named := re.search(r"(?:^|/)commands/([a-z][\w-]*)(?:/index)?\.[jt]s$", path):
        found = re.search(r"(?m)^export default class \w+ extends \w*Command\b", code)
    else:
        return
    if found:
        yield Symbol("command", named[1], "", code.count("\n", 0, found.start()) + 1)


def kong_fields(code: str, wanted: str) -> Iterator[tuple[str, int, str]]:
    """Kong makes a flag of each field that has a text of help, or a `cmd` where the tag says so."""
    for field in find_cued(_KONG_FIELD, code, 'help:"', "help='", 'cmd:"'):
        tag = field["rest"].removeprefix('kong:"')  # All keys may stand in one: `kong:"cmd,…"`.
        keys = re.findall(r"\w+", re.sub(r"([\"'])(?:\\.|.)*?\1", "", tag))
        if next((key for key in keys if key in ("cmd", "arg", "embed")), "flag") == wanted:
            named = re.search(r"\bname[:=][\"']?([\w.-]+)", tag)
            name = named[1] if named else "-".join(words_in(field["field"]))
            yield name, field.start("field"), field["rest"]

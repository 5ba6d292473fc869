"""What a command line mentions: its flags, subcommands, scripts, variables and paths."""

import re
from collections.abc import Iterator
from itertools import takewhile

from moorline.text.prose.records import Mention
from moorline.text.prose.shapes import (
    ADDRESS,
    FLAG,
    HOSTED,
    LETTER,
    ONE_DASH,
    from_the_root,
    is_path,
    known_part,
)
from moorline.text.prose.snippets import chain_mentions, go_package

PROMPT = r"\s*(?:\(\S+\) ?)?(?:[\w@:~/.-]*[$%❯]|PS[^>]*>|[A-Z]:\\\S*>|>) +"

# What stands before the program that a line is really about.
_LAUNCHER = (
    r"(?:sudo|time|env|exec|export|set|npx|bunx|uvx|pnpx|node|tsx|bash|sh"
    r"|(?:bun|deno)(?: run)?(?= \S+\.[jt]s\b)"
    r"|(?:uv|poetry|pipx|pipenv|pdm|hatch|rye) run|(?:pnpm|npm|yarn|bundle) (?:exec|dlx)"
    r"|py(?:thon[\d.]*)?(?: -m)?) +(?=[\w./])"
)
BEFORE_PROGRAM = rf"""^{PROMPT}|^\s*|(?<!\w)[`"'(]|[|;&] +|\w=\S+ +|\b{_LAUNCHER}"""
_OWN_PROGRAM = r"(?:cargo run\b.*? --|go run (?:\.\S*|main\.go))(?= |$)"
HANDS_OVER = (
    r"\s(?:--exec(?:-batch)?|-exec(?:dir)?)\s+(?=[a-z])"
    r"|\s-[xX]\s+(?=(?:ls|rm|cp|mv|cat|wc|echo|grep|rg|sed|git|cargo|npm)\s)"
)
"""What follows is another program's command line."""
_QUOTED_COMMAND = r"""(["'])([a-z][\w./-]*(?: [^"']*?)? --[a-z][^"']*)\1"""
_STRING = r"\"[^\"]*\"|(?<!\w)'[^']*'"
_RUN_BY_ANOTHER = r"""(?:["']| -- )((?:npm|pnpm|yarn|bun) run [^"';&|]+)"""
_PLACEHOLDER = r" \[(?:global[ -])?(?:flags|options|opts|args|arguments|(?:sub)?command)\.*\]"
_LABEL = (
    r"^(?=[A-Z]|usage)(?i:(?:cli |command[ -]line )?"
    r"(?:usage|example|command|argument|flag|option)s?): +"
)
"""As in `Usage: kiln fire`. Another label, such as "Before" or "Docker", changes the meaning."""
_SUBSTITUTION = r"[$<]\(([^()]*)\)"
_WORD = r"[a-z][a-z0-9]*(?:[-:_][a-z0-9]+)*"
_LEADING_OPTIONS = rf"^(?:-\S+=\S+ |-\S+ (?!-|{_WORD} )\S+ )+"
"""Options with a value that is no word. After `-v build`, `build` could be either."""
_SETTING = r"(?:^\.set | config (?:(?:un)?set |get )?)(?:-\S+ )*+([a-z][\w.]*+)(?![^ =])"
"""The key in `kiln config set oven.max_heat 900`, or in a console's `.set max_heat 900`."""
_CLASS_IN_A_MODULE = r"[a-z]\w*(?:\.[a-z]\w*)+[.:][A-Z][A-Z\d_]*+[a-z]\w*+"
"""As in `gunicorn -k kiln.workers.GasWorker`."""
_SCRIPT = r"\w[\w:./-]*(?<![:./-])"
PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
_BUILT_IN = frozenset(
    "add audit bin build cache ci config create dedupe deploy dlx doctor env exec explain fetch "
    "global help i import info init install licenses link list login ls outdated pack patch pm "
    "prune publish rebuild remove rm root set setup store unlink up update upgrade version why "
    "workspace workspaces x".split()
) - {"build"}
_ELSEWHERE = r"\s(?:-C|-w|-F|-f|-r|--(?:filter|prefix|workspaces?|cwd|dir|directory|justfile))\b"
_NO_SCRIPT = rf"\s--set \S+ \S+|{_ELSEWHERE}[ =]\S+|\s-\S*|\s\S+=\S*"
"""Options and variables. The `--set` of just takes a name and a value."""


def command_mentions(text: str, line: int, form: str) -> Iterator[Mention]:
    """The mentions of one line of a shell, without its prompt."""
    text = re.sub(r"(?:^|\s)#.*", "", re.sub(ADDRESS, "URL", from_the_root(text)))
    for found in re.finditer(r"(?:\$\{?|\$env:|%)([A-Z][A-Z0-9_]+)|\b([A-Z][A-Z0-9_]+)=", text):
        yield Mention("name", found[1] or found[2], line, form)
    for _, quoted in re.findall(_QUOTED_COMMAND, text) if "--" in text else ():
        yield from (m for m in _command(quoted, line, form) if m.kind == "flag")
    for run in re.findall(_RUN_BY_ANOTHER, text):
        yield from _command(run, line, form)
    text = re.sub(rf'"({_SUBSTITUTION})"', r"\1", text)
    text = re.sub(_STRING, lambda string: "TEXT" if " " in string[0] else string[0], text)
    inner = re.findall(_SUBSTITUTION, text)
    commands = ";".join([re.sub(_SUBSTITUTION, "TEXT", text), *inner])
    for command in re.split(rf"&&|\|\|?|;|{HANDS_OVER}", commands):
        yield from _command(command.strip(), line, form)


def _command(text: str, line: int, form: str) -> Iterator[Mention]:
    while prefix := re.match(rf"\w+=\S*\s*|{_LAUNCHER}", text):
        if len(launcher := prefix[0].split()) == 2 and launcher[1] == "run":
            yield Mention("command", "run", line, form, launcher[0])
        text = text[prefix.end() :]
        if prefix[0].endswith("-m ") and (module := re.match(r"\w+(?:\.\w+)+(?!\S)", text)):
            yield from chain_mentions(module[0].split("."), line, form)
    text = re.sub(_PLACEHOLDER, "", re.sub(_LABEL, "", text))
    if built := re.match(r"go run (\./[\w./-]*\w)/?(?!\S)", text):
        yield Mention("path", built[1], line, form)
    if fetched := re.match(rf"go (?:install|get|run) (?:-\S+ )*({HOSTED})(?:@latest)?(?!\S)", text):
        yield from go_package(fetched[1], line)
    words = [word.strip("\"'[]()") for word in re.sub(f"^{_OWN_PROGRAM}", ".", text).split()]
    if not words:
        return
    installs = not {"install", "add", "i", "get"}.isdisjoint(words[1:2]) and "-r" not in words
    for word in words:
        path = known_part(word.rpartition("=")[2].partition("::")[0])
        if is_path(path) and (path.startswith(".") or not installs):  # Otherwise it is a package.
            yield Mention("path", path, line, form)
        elif re.fullmatch(_CLASS_IN_A_MODULE, path):
            yield from chain_mentions(re.split("[.:]", path), line, form)
    program, *rest = ["", *words] if words[0].startswith("-") else words
    program = re.sub(r"(?<=\w)@[\w.^~-]+$", "", program)  # As in `npx kiln@latest`.
    rest = list(takewhile(lambda word: word != "--", rest))
    after_options = re.sub(_LEADING_OPTIONS, "", " ".join(rest)).split()
    subcommands = list(takewhile(lambda word: re.fullmatch(_WORD, word), after_options))[:3]
    for at, word in enumerate(subcommands):
        yield Mention("command", word, line, form, " ".join([program, *subcommands[:at]]))
    sets = "config" in subcommands or program == ".set"
    setting = re.search(_SETTING, " ".join(words)) if sets else None
    if setting and re.search(r"[_A-Z]\w", setting[1].rpartition(".")[2]):
        yield from chain_mentions(setting[1].split("."), line, form)
    given = " ".join(word.partition("=")[0] for word in rest)
    for flag in re.findall(f"{FLAG}|{ONE_DASH}", given):
        yield Mention("flag", flag, line, form, " ".join([program, *subcommands]))
    # What follows a script may be for that script.
    for letter in re.findall(LETTER, re.split(r"\.(?:py|[jt]s|sh) ", given)[0]) if program else ():
        yield Mention("letter", letter, line, form, " ".join([program, *subcommands]))
    for tool, script in _scripts(program, rest):
        if re.fullmatch(_SCRIPT, script):
            is_named = "run" in takewhile(script.__ne__, rest)  # Not as in `pnpm vitest run`.
            origin = "elsewhere" if re.search(_ELSEWHERE, text) else ""
            yield Mention("script", script, line, form, tool, origin, is_call=is_named)


def _scripts(program: str, words: list[str]) -> Iterator[tuple[str, str]]:
    """The tool and the name of each script or target that a command runs."""
    joined = " ".join(words)
    plain = re.sub(_NO_SCRIPT, "", " " + joined).split()
    if program in PACKAGE_MANAGERS and plain:
        if plain[0] in ("run", "run-script"):
            yield from (("npm", script) for script in plain[1:2])
        elif plain[0] in ("test", "start") if program == "npm" else plain[0] not in _BUILT_IN:
            yield "npm", plain[0]
    elif program == "make":
        yield from (("make", target) for target in plain if not target.isdigit())
    elif program in ("just", "task"):
        yield from ((program, target) for target in plain[:1])
    elif program in ("tox", "nox") and (chosen := re.search(r"(?:^| )-[es][ =]?(\S+)", joined)):
        yield from ((program, name) for name in chosen[1].split(","))

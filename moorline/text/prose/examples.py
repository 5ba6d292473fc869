"""What a code block mentions, by what kind of block it is."""

import re
from collections.abc import Iterator
from textwrap import dedent

from moorline.text.prose.bindings import Bindings
from moorline.text.prose.commands import PROMPT, command_mentions
from moorline.text.prose.excuses import says_gone
from moorline.text.prose.imports import without_imports
from moorline.text.prose.records import Block, Mention
from moorline.text.prose.sessions import is_help, session_mentions
from moorline.text.prose.shapes import FRAME, is_distinctive, is_path
from moorline.text.prose.snippets import chain_mentions, code_mentions, key_mentions

_SHELLS = frozenset(
    "sh bash zsh fish shell console shell-session shellsession sh-session terminal powershell "
    "pwsh ps1 bat cmd doscon env dotenv".split()
)
_SETTINGS = frozenset("yaml yml toml ini cfg json jsonc json5 properties".split())
_PLAIN = frozenset({"", "text", "txt", "none", "plain", "plaintext", "tree"})
_UNLABELLED_SETTINGS = _PLAIN | {"hcl", "js", "conf"}
_SHAPES_OF_SETTINGS = (
    (
        " = ",
        r'\[+[\w.-]+\]+|[a-z_]+(?: "[^"]*")* \{',
        r"""[a-z][\w-]* += (?:["\[\d{]|true|false)[^;]*|["\]}].*""",
    ),
    (":\n", r"(?:- )?(?!usage)[a-z][\w.-]*:", r"(?:- )?(?!usage)[a-z][\w.-]*: .*|- \S+"),
)
"""A cue, a line that opens a table, and a line in one."""
_UNREAD = frozenset("diff patch math md markdown rst css scss html xml svg csv http sql".split())
_DIAGRAMS = frozenset({"mermaid", "plantuml", "puml", "dot", "graphviz", "d2"})
_LOOKS_LIKE_CODE = r"(?m)^[ \t]*(?:>>> |import |from \S+ import|@\w)|\w\(|[\w\]] +:?= "
_NAMED_VALUE = r"[:=] *[\"']?([a-z]+(?:_[a-z]+)+|\w+(?:::\w+)+)[\"']?,? *$"
_COMMAND_VALUE = r"[\s-]*(?:[\w\"'.:-]+ *[:=] +)?[\"']?([a-z][\w./-]*(?: [^\"']*?)? --[a-z][^\"']*)"
"""A setting that holds a command line, as an npm script or a step of a workflow does."""
_RUN = r"(?m)^(?:RUN|CMD) ++(?:--\S++ *+|\\\n\s*+)*+((?:.*\\\n)*.*)"
"""The flags before the program are Docker's."""
_CONTINUED = r"(?m)(?<!\\\n)^ +([a-z.][\w./-]* (?:.*\\\n)+.*)"
"""A command that goes on over several lines, as in a workflow's step."""
_OPENS_WITH_A_COMMAND = r"\s*\$ [a-z.]"
_PROMPTED = rf"\A(?={_OPENS_WITH_A_COMMAND})\s*((?:.*\\\n)*.*)"
_SHOWS_CODE = r"(?m)^[ \t]*(?:>>> |\$ cat |import |from \S+ import)"
"""What follows the command is then no mere output."""
_SUBCLASSES = (
    r"class \w+\((?P<base>[\w.]+)\):",
    r"(?:export )?(?:default )?class \w+ (?:extends|implements) (?P<base>[\w.]+).*\{",
    r"impl\S* (?:\w+::)*(?P<base>\w++)\S*+ for .*\{",
)
_BODY = r"\n+(?=(?P<margin>[ \t]+))(?P<body>(?:[ \t].*\n?|\n)+)"
_MEMBER = r"(?:(?:async )?(?:def |fn )?(\w+) ?[(<]|(\w+) = )"
_HIDDEN_LINE = r"(?m)^# (?=use )"
"""mdBook and rustdoc compile such a line of Rust, and do not show it."""
_BRANCH = r"[│| \t\xa0]*(?:[├└]─+|[|+]--+|`--+(?= )) *"


def example_mentions(block: Block, bindings: Bindings) -> Iterator[Mention]:
    """The mentions of a code block."""
    code, language = dedent(block.text), block.language
    if language in _UNREAD or re.search(r"(?m)^--- .*\n\+\+\+ ", code):
        return
    code = re.sub(FRAME, lambda frame: "\n" * frame[0].count("\n"), code)
    if re.search(rf"(?m)^{_BRANCH}\w", code) and language in _PLAIN | _SHELLS:
        commands = re.findall(rf"(?m)^{PROMPT}(.*)", code)
        yield from session_mentions(code, block.line) if commands else ()
        # What a program other than `tree` draws is a sample of its output.
        if all(re.match(r"(?:tree|cd|ls|eza|exa)\b", command) for command in commands):
            yield from _tree(code, block.line)
    elif language in _UNLABELLED_SETTINGS and _is_settings(code):
        yield from key_mentions(code, block.line)
        yield from _values(code, block.line)
    elif _is_session(code, language):
        yield from session_mentions(code, block.line)
    elif language in _DIAGRAMS:  # A box such as `setup(Set up)` only looks like a call.
        yield from (m for m in code_mentions(code, block.line, "example") if is_distinctive(m.name))
    elif language in _SETTINGS:
        yield from _commands(_PROMPTED, code, block.line)
        bindings.read_scripts(code)
        yield from key_mentions(code, block.line)
        yield from _values(code, block.line)
    else:
        yield from _commands(_RUN if language.startswith("docker") else _PROMPTED, code, block.line)
        code = re.sub(_HIDDEN_LINE, "", code) if language in ("rust", "rs") else code
        code = _without_output(code)
        yield from bindings.read(code, block.line)
        found = code_mentions(without_imports(code), block.line, "example")
        overrides = {(m.name, m.line): m for m in _overrides(code, block.line)}
        used = (m for m in found if m.owner or (m.name, m.line) not in overrides)
        yield from map(bindings.qualified, (*used, *overrides.values(), *_cited(code, block.line)))


def _values(settings: str, first: int) -> Iterator[Mention]:
    """The commands and names among the values of some settings."""
    for line, text in enumerate(settings.split("\n"), first):
        if step := re.match(r"[\s-]*run: +(\w.*)", text):
            yield from command_mentions(step[1], line, "example")
        elif command := re.match(_COMMAND_VALUE, text):
            parts = command_mentions(command[1], line, "example")
            yield from (m for m in parts if m.kind in ("flag", "command"))
        elif value := re.search(_NAMED_VALUE, text):
            yield from chain_mentions(value[1].split("::"), line, "string")
    yield from _commands(_CONTINUED, settings, first) if "\\\n" in settings else ()


def _commands(pattern: str, code: str, first: int) -> Iterator[Mention]:
    """The flags and subcommands of the commands that stand inside a file of another sort."""
    for command in re.finditer(pattern, code):
        parts = session_mentions(command[1], first + code.count("\n", 0, command.start(1)))
        yield from (m for m in parts if m.kind in ("flag", "command"))


def _cited(code: str, first: int) -> Iterator[Mention]:
    """The names that an example's comments put in backticks."""
    for comment in re.finditer(r"(?:^|\s)(?:#|//).*", code) if "`" in code else ():
        line = first + code.count("\n", 0, comment.end())
        for span in () if says_gone(comment[0]) else re.findall(r"`([\w.:()]+)`", comment[0]):
            yield from (m for m in code_mentions(span, line, "example") if is_distinctive(m.name))


def _overrides(code: str, first: int) -> Iterator[Mention]:
    """The members that an example gives to a subclass, as members of its base or trait."""
    heads = _SUBCLASSES if "class " in code or "impl" in code else ()
    for found in (found for head in heads for found in re.finditer(f"(?m)^{head}{_BODY}", code)):
        for member in re.finditer(rf"(?m)^{found['margin']}{_MEMBER}", found["body"]):
            line = first + code.count("\n", 0, found.start("body") + member.start())
            yield Mention("name", member[1] or member[2], line, "override", found["base"])


def _is_settings(code: str) -> bool:
    """Whether a block is TOML, HCL or YAML, whatever it is marked as."""
    lines = [line.strip() for line in code.split("\n")]
    return any(
        any(re.fullmatch(opening, line) for line in lines)
        and all(re.fullmatch(rf"{opening}|{entry}|(?:#|//).*|\.\.\.|", line) for line in lines)
        for cue, opening, entry in _SHAPES_OF_SETTINGS
        if cue in code
    )


def _is_session(code: str, language: str) -> bool:
    """Whether a block holds commands. One is often marked with the language of their output."""
    if language in _SHELLS or is_help(code, language in _PLAIN):
        return True
    if language not in _PLAIN and re.match(_OPENS_WITH_A_COMMAND, code):
        return not (language in _SETTINGS or re.search(_SHOWS_CODE, code))
    has_usage = re.search(r"\A\s*(?:\$ |usage:)|(?m:^Usage:)", code)
    return language in _PLAIN and bool(has_usage or not re.search(_LOOKS_LIKE_CODE, code))


def _without_output(code: str) -> str:
    """An interpreter session's input without its prompts, after any code that stands above it.
    Of the output, exceptions stay."""
    if not (first := re.search(r"(?m)^[ \t]*>>> ", code)):
        return code
    above, session = code[: first.start()], code[first.start() :]
    kept = r"\s*(?:>>>|\.\.\.) (.*)|\s*(?:raise )?([\w.]+(?:Error|Exception))\b"
    found = (re.match(kept, line) for line in session.split("\n"))
    return above + "\n".join(line[1] or line[2] or "" if line else "" for line in found)


def _tree(code: str, first: int) -> Iterator[Mention]:
    """The paths in a drawing of folders, each from the drawing's root."""
    above: list[tuple[int, str]] = []
    for line, text in enumerate(code.split("\n"), first):
        found = re.match(rf"({_BRANCH}|\s*)([\w.@\[][^\s#]*)", text)
        if found:
            above = [(indent, name) for indent, name in above if indent < len(found[1])]
            above.append((len(found[1]), found[2].rstrip("/")))
            path = "/".join(name for _, name in above).removeprefix("./")
            if is_path(path):
                yield Mention("path", path, line, "tree")

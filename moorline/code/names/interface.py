"""A program's flags, by the ways in which the common libraries declare them."""

import re
from collections.abc import Iterator

from moorline.code.names.expressions import ARGUMENTS, QUOTE, default_of, unwrapped
from moorline.code.names.letters import letter_symbols
from moorline.code.names.records import Symbol
from moorline.code.names.subcommands import kong_fields, subcommands_in
from moorline.text.prose.shapes import FLAG, words_in
from moorline.text.strings import find_cued, one_line

_NAME = r"(?P<name>[A-Za-z][\w.-]+)"
# It only looks at the arguments, as they may hold the call that declares: `addOption(new Option(`.
_DECLARING_CALL = (
    r"(?:add_?[aA]rgument|[oO]ption|opts?\.on|[fF]lag)\(\s*\[?"
    rf"(?={QUOTE}|\.\.\.)(?=(?P<rest>{ARGUMENTS}))"
)
_LISTED_NAMES = (
    rf"\b(?:names?|cli|option_strings){QUOTE}? *[:=] *"
    rf"[\[(](?P<rest>(?:\s*{QUOTE}-[\w-]+{QUOTE},?){{1,3}})\s*[\])]"
)
# Click also takes the name of the parameter, in front of the flags.
_DASHED_NAMES = rf"(?:{QUOTE}[a-z_]+{QUOTE})?(?:[\s,]*(?:\.\.\.,\s*)?{QUOTE}-[^\"'`]*{QUOTE}\]?)*"
_SHORT_AND_LONG = rf"\(\s*\[\s*{QUOTE}-\w{QUOTE},\s*{QUOTE}({FLAG}){QUOTE}\](?P<rest>{ARGUMENTS})"
# Several subcommands may share an option that is kept in a table.
_KEPT_FOR_LATER = rf"[:=] {QUOTE}-\w, ({FLAG})(?: [<\[][^\"'`]*)?{QUOTE}"
# A project's own wrapper of argparse takes the flags as a list, beside their help.
_LIST_WITH_HELP = (
    rf"[(,]\s*\[(?:{QUOTE}-\w{QUOTE}, *)?{QUOTE}({FLAG}){QUOTE}(?:, *{QUOTE}-\w{QUOTE})?\]"
    rf"(?=(?P<rest>,\s*\w+={ARGUMENTS}))"
)
# Whatever the function is called, a flag with such a keyword after it is being declared.
_BEFORE_A_KEYWORD = (
    rf"[(,]\s*{QUOTE}({FLAG}){QUOTE},\s*(?:{QUOTE}-\w{QUOTE},\s*)?"
    rf"(?=(?P<rest>(?:help|action|dest|metavar|nargs)={ARGUMENTS}))"
)
_OF_CLIPANION = rf"\bOption\.(?:String|Boolean|Counter|Array)\(\s*{QUOTE}(?:-\w,)?({FLAG})"
_COMPARED = (
    rf"(?:\bcase |== ?|\.(?:includes|startsWith|indexOf|contains|has)\(){QUOTE}({FLAG})=?{QUOTE}"
    rf"|{QUOTE}({FLAG}){QUOTE}(?: *(?:=>|==|\| )|: | in )"
    rf"|\bargv\.(?:remove|index)\({QUOTE}({FLAG}){QUOTE}"
)
_GO_CALLS = ".Bool .String .Int .Uint .Float .Duration .Count .Var .Func .Text".split()
_GO_FLAG = (
    rf"(?:{'|'.join(map(re.escape, _GO_CALLS))})\w*"
    r"\(\s*(?:[^\"(),]+(?:\([^\"(),]+\))?,\s*)?(?:\"\w{0,2}\",\s*(?=\"))?"
    rf"\"{_NAME}\"(?:,\s*\"\w?\"(?=,.*,))?(?P<rest>{ARGUMENTS})"
)
_GO_FLAG_SET = (
    r"\b(?!(?i:\w*flag|fs? ))(\w+) (?::?= [\w.]*(?:Flags\(\)\n|NewFlagSet\()|\*p?flag\.FlagSet)"
)
"""A variable for a set of flags whose name does not say so, as in `pf := root.Flags()`."""
# Each pattern stands with the cues that its matches hold.
_UNDASHED = (
    (
        rf"(?:\.option|(?<![\w.])option|\.long|\.(?:visible_)?alias)\(\s*{QUOTE}{_NAME}{QUOTE}"
        rf"(?P<rest>{ARGUMENTS})",
        *("option(", ".long(", "alias("),
    ),
    (rf"(?i:\b\w*flag\w*(?:\(\))?|\bfs?){_GO_FLAG}", *_GO_CALLS),
    (rf"\.long\(\"{_NAME}\"(?=(?P<rest>(?:\)\s*\.(?!arg\()\w+\({ARGUMENTS}){{1,8}}))", ".long("),
    (r"\barg!\(\s*(?:\w+: +)?(?:-\S+ +)?--\"?(?P<name>[A-Za-z][\w-]+)(?P<rest>.*)", "arg!("),
    (rf"\blong: ?{QUOTE}{_NAME}{QUOTE}(?P<rest>.*)", "long:"),
    (rf"\bfn (?:name_long|long_name)\(.*\{{\s*\"{_NAME}\"(?P<rest>)", "name_long(", "long_name("),
    # A class of oclif's has a table of its flags.
    (r"(?m)^[ \t]+['\"]?(?P<name>[a-z][\w-]+)['\"]?: Flags\.\w+\((?P<rest>.*)", ": Flags."),
    # Go's programs often keep a flag's name in a constant.
    (
        rf"\b(?:\w+Flag(?:Name)?|flag[A-Z]\w*) += \"{_NAME}\"(?P<rest>)\n",
        *("cobra", "urfave", "pflag"),
    ),
    (rf"\.Flag\(\s*\"{_NAME}\",(?P<rest>.*)", ".Flag("),
)
_URFAVE_FLAG = r"\w+Flag\{\s*Name:\s*\"(?P<names>[^\"]+)\"(?P<rest>(?:[^{}]|\{[^{}]*\})*+)"
_ALIASES = r"\bAliases:\s*\[\]string\{([^{}]*)"
_CLAP_FIELD = (
    rf"#\[(?:cfg_attr\((?:[^(),]|\({ARGUMENTS}\))++,\s*)?"
    rf"(?P<library>arg|clap|structopt|bpaf|argh|options)\((?P<rest>{ARGUMENTS})\)[\s,)]*\]\s*"
    rf"(?>#\[[\w:]++(?:\({ARGUMENTS}\)|[^\]\n]*|(?:[^\[\]]|\[[^\[\]]*\])*+)\]\s*)*+"
    rf"(?:pub\S* +)?(?:r#)?(?P<field>\w+):"
)
_NO_FLAG = ("positional", "subcommand", "free", "command", "no_long")
_PARAMETER = rf"(?P<name>\w+)(?P<rest>(?:[^,(\[]|\({ARGUMENTS}\)|\[(?:[^\[\]]|\[[^\]]*\])*\])*+)"
# A table of options, as `parseArgs`, meow, yargs and citty take it.
_TABLE_ROW = (
    rf"{QUOTE}?\b(?P<name>[a-z][\w-]+){QUOTE}?: *\{{(?P<rest>[^{{}}]*?\b"
    rf"(?:type: *{QUOTE}(?:boolean|string|number)|describe: )[^{{}}]*"
    rf"|\s*description: [^{{}}]*(?=\}}))"
)
_TAKE_TABLES = ("parseArgs", "meow", "yargs", "defineCommand")
_TAKES_ANY_FLAG = r"[\"'](?:meow|minimist|mri|yargs-parser)[\"']|\bdocopt\(|\bstatic USAGE\b"
"""With these parsers, the text of usage may be all that declares a flag."""
_ROW_OF_USAGE = rf"(?m)^[ \t]+(?:-\w,? +)?({FLAG})\S*(?: \S+)?(?:  |\t| \()"
_CLAP_USAGE = rf"(?m)(?:^|\")[ \t]*(?:[\[<]\w+[\]>]\.* +)?(?:-\w,? +)?((?>{FLAG}))[^'\"\n]* '"


def interface_symbols(code: str, definitions: list[Symbol]) -> list[Symbol]:
    """The subcommands and flags in code without comments. A flag's owner is its subcommand."""
    commands = sorted(subcommands_in(code, definitions), key=lambda command: command.line)
    classes = [definition for definition in definitions if definition.kind == "class"]
    flags = []
    assigned = _assigned(code, commands)
    for name, offset, rest in (*_flags(code), *_typer_flags(code, commands)):
        line = code.count("\n", 0, offset) + 1
        before = [c.name for c in commands if c.line <= line <= (c.end or line)]
        receiver = re.match(r"\s*(\w+)\.", code[code.rfind("\n", 0, offset) + 1 : offset + 40])
        held = assigned.get(receiver[1], []) if receiver else []
        before = [c.name for c in held if c.line <= line] or [c.name for c in held] or before
        around = [d.name for d in classes if d.line <= line <= d.end]
        held_by = re.fullmatch(
            r"(?!Global)(\w+?)(?:Args|Options|Opts)", around[-1] if around else ""
        )
        is_global = re.search(r"Persistent|global *[=(] *true", code[offset : offset + 20] + rest)
        owner = "-".join(words_in(held_by[1])) if held_by else "".join(before[-1:])
        owner = "" if is_global else owner
        is_hidden = bool(re.search(r"(?i)\bhid(?:e|den)\b *[=:(] *true|SUPPRESS", rest))
        flags.append(Symbol("flag", name, owner, line, line, is_public=not is_hidden))
    return [*commands, *flags, *letter_symbols(code, flags)]


def _assigned(code: str, commands: list[Symbol]) -> dict[str, list[Symbol]]:
    """The subcommands by the variable that holds each, on which its flags are declared."""
    lines = code.split("\n") if commands else []
    found: dict[str, list[Symbol]] = {}
    for command in commands:
        text = "\n".join(lines[max(0, command.line - 2) : command.line])
        for variable in re.findall(r"(\w+) *:?= *[&\w.]*(?:Command|add_parser|\.command)", text)[
            -1:
        ]:
            found.setdefault(variable, []).append(command)
    return found


def _typer_flags(code: str, commands: list[Symbol]) -> Iterator[tuple[str, int, str]]:
    """Typer makes a flag of each parameter that is an `Option`, or has a default in a command."""
    functions = re.finditer(rf"\bdef \w+\(({ARGUMENTS})", code) if "typer" in code else ()
    for function in functions:
        line = code.count("\n", 0, function.start()) + 1
        is_command = any(command.line < line <= command.line + 4 for command in commands)
        for found in re.finditer(_PARAMETER, function[1]):
            rest, offset = found["rest"], function.start(1) + found.start()
            is_option = "Option(" in rest or (
                is_command and "=" in rest and "Argument(" not in rest
            )
            if after_default := re.search(
                rf"Option\(\s*[\w-][^,]*,\s*{QUOTE}({FLAG}){QUOTE}", rest
            ):
                yield after_default[1], offset, rest
            elif is_option and not re.search(f"{QUOTE}--", rest):
                given = re.search(r"Option\((-?\d[\w.]*|True|False|\"\w+\")|= *([^=()]+)$", rest)
                default = f"default={given[1] or given[2]}, " if given else ""
                yield "--" + found["name"].replace("_", "-"), offset, default + rest


def _flags(code: str) -> Iterator[tuple[str, int, str]]:
    """Each flag with its offset, and the rest of its declaration."""
    if re.search(r"--[A-Za-z\[]", code):
        declared: set[str] = set()
        for call in (*re.finditer(_DECLARING_CALL, code), *re.finditer(_LISTED_NAMES, code)):
            names = re.match(_DASHED_NAMES, call["rest"])
            for flag in re.findall(FLAG, names[0] if names else ""):
                declared.add(flag)
                yield flag, call.start(), call["rest"][len(names[0]) if names else 0 :]
        yield from ((kept[1], kept.start(), "") for kept in re.finditer(_KEPT_FOR_LATER, code))
        for pair in re.finditer(_SHORT_AND_LONG, code):
            yield pair[1], pair.start(), pair["rest"]
        for listed in find_cued(_LIST_WITH_HELP, code, "help="):
            yield from [(listed[1], listed.start(1), listed["rest"])] * ("help=" in listed["rest"])
        for given in find_cued(_BEFORE_A_KEYWORD, code, "help=", "action="):
            yield from () if given[1] in declared else [(given[1], given.start(1), given["rest"])]
        yield from ((of[1], of.start(), "") for of in find_cued(_OF_CLIPANION, code, "Option."))
        for compared in find_cued(_COMPARED, code, '"--', "'--", "`--"):
            yield compared[1] or compared[2] or compared[3], compared.start(), ""
    if any(find_cued(rf"\b(?:{'|'.join(_TAKE_TABLES)})\b", code, *_TAKE_TABLES)):
        for row in re.finditer(_TABLE_ROW, code):
            yield "--" + "-".join(words_in(row["name"])), row.start(), row["rest"]
    if any(
        find_cued(
            _TAKES_ANY_FLAG, code, "meow", "minimist", "mri", "yargs-parser", "docopt", "USAGE"
        )
    ):
        yield from ((row[1], row.start(1), "") for row in re.finditer(_ROW_OF_USAGE, code))
    if "from_usage(" in code:
        yield from ((row[1], row.start(1), "") for row in re.finditer(_CLAP_USAGE, code))
    yield from (("--" + name, at, rest) for name, at, rest in kong_fields(code, "flag"))
    if not any(cue in code for cue in ("flag", "Flag", "option(", "long", "arg!", "#[")):
        return
    for pattern, *cues in _UNDASHED:
        for found in find_cued(pattern, code, *cues):
            yield "--" + found["name"], found.start(), found["rest"]
    for holder in sorted({each[1] for each in find_cued(_GO_FLAG_SET, code, "Flags()", "FlagSet")}):
        for found in re.finditer(rf"\b{holder}{_GO_FLAG}", code):
            yield "--" + found["name"], found.start(), found["rest"]
    for found in find_cued(_URFAVE_FLAG, code, "Flag{"):
        written = " ".join([found["names"], *re.findall(_ALIASES, found["rest"])])
        for name in re.findall(_NAME, written):
            yield "--" + name, found.start(), found["rest"]
    yield from _rust_fields(code)


def _rust_fields(code: str) -> Iterator[tuple[str, int, str]]:
    """Clap makes a flag of a field that is marked `long`. Argh and gumdrop need no such mark."""
    for field in re.finditer(_CLAP_FIELD, code):
        named = re.search(r"\blong\b(?: *[=(] *\"-*([\w.-]+)\")?", field["rest"])
        keys = set(re.findall(r"\w+", re.sub(r'"[^"]*"', "", field["rest"])))
        is_implied = field["library"] in ("argh", "options") and keys.isdisjoint(_NO_FLAG)
        if named or is_implied:
            name = (named and named[1]) or field["field"].replace("_", "-")
            yield "--" + name, field.start(), field["rest"]


def flag_defaults(code: str) -> Iterator[tuple[str, str, int]]:
    """Each flag that has a default, with that and the flag's offset."""
    lines = (
        code.count("\n", 0, at.start()) + 1 for at in find_cued(r"@\w+\.command", code, "typer")
    )
    commands = [Symbol("command", "", line=line) for line in lines]
    for name, offset, rest in (*_flags(code), *_typer_flags(code, commands)):
        if default := _default(one_line(rest)):
            yield name, unwrapped(default), offset


def _default(rest: str) -> str:
    """A default that is named so, or that Go and commander take by position."""
    literal = r"(-?\d[\w.* ]*|true|false|\"[^\"\s]+\"|'[^'\s]+')"
    found = (
        re.match(rf",\s*{literal},\s*[\"`]", rest)
        or re.search(rf"= *typer\.Option\(\s*(?![\"']-){literal}", rest)
        or re.match(r",\s*([A-Za-z][\w.]*),\s*[\"`]", rest)
        or re.fullmatch(rf",\s*{QUOTE}[^\"'`]{{3,}}{QUOTE},(?:\s*\w+,)?\s*{literal}[\s,]*", rest)
    )
    return default_of(rest) or (found[1] if found else "")

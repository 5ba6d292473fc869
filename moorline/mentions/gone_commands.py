"""Whether a mention is of a flag, a subcommand or a script that a change removed."""

import re
import sys
from itertools import filterfalse

from moorline.code.languages.table import language_of
from moorline.code.names.records import Names, Symbol
from moorline.core.paths import basename, file_stem, parent
from moorline.graph.prose.codebase import Codebase, is_aside
from moorline.graph.prose.owners import entry_title
from moorline.graph.prose.pages import is_readme
from moorline.graph.prose.scripts import (
    defines_script,
    is_usual,
    manifests,
    runs_here,
    takes_any_script,
)
from moorline.mentions.edits import Placed
from moorline.mentions.survival import Loss, spellings
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import folded, words_in

BUILT_IN = ("--help", "--version")
PYTEST_PLUGIN = "conftest.py"
"""It is among the tests, and gives pytest flags of the project's own."""
_NEGATING = "allowNegative negatable BooleanOptionalAction typer cyclopts absl kingpin".split()
_KONG_HELP = r"\bhelp[:=][\"']"
_NAMED_BY_A_CONSTANT = r"(?:\b(?:Use|Name): *|Command::(?:new|with_name)\()[A-Za-z]"
_STRINGS = ("flag", "literal", "key", "tag")
_COMPLETES = (
    r"#compdef|\b(?:COMPREPLY|compgen|compadd|_arguments|_filedir)\b|(?m:^[ \t]*complete +-)"
    r"|Register-ArgumentCompleter|\bexport extern\b"
)
_FEWEST_SIBLINGS = 3
_NEAR = 2


def flag_certainty(loss: Loss, passage: Passage, mention: Mention) -> int:
    """How surely a flag in a page is the lost one and no longer works: from 0 to 3."""
    is_offered = not is_aside(loss.path) or basename(loss.path) == PYTEST_PLUGIN
    may_be_meant = is_offered or (loss.symbol.kind == "flag" and loss.is_explained_by(passage.path))
    if mention.name in BUILT_IN or not may_be_meant:
        return 0
    quoted = rf"[\"']{re.escape(mention.name)}[\"']"
    if is_aside(loss.path) and any(loss.now.holding([mention.name], quoted, aside=True)):
        return 0  # Another file of the tests declares it now.
    if not is_offered and _is_spelled_in_the_change(loss, mention.name):
        return 0
    program, *subcommands = loss.now.as_run(mention.owner)
    if not _is_ours(loss, passage, mention, program):
        return 0
    if loss.symbol.kind != "flag":  # A field or a key, from which a library made the flag.
        is_cli = re.search(r"(?i)cli|args|flags|option|main", loss.path)
        is_listed = mention.is_term and mention.name == "--" + loss.symbol.name
        is_of_program = program or is_listed or is_cli
        is_gone = (
            is_of_program and loss.is_word_gone and not any(loss.other_spellings(mention.name[2:]))
        )
        is_telling = bool(is_gone) and len(words_in(mention.name)) > 1
        return int(is_telling and not _declarations(loss, mention.name))
    may_stay = not loss.is_now_a_subcommand  # Otherwise that explains each new use of the word.
    if may_stay and (loss.has_moved or _is_declared_unreadably(loss)):
        return 0
    left = _declarations(loss, mention.name)
    if not left:
        return 0 if may_stay and _is_made_otherwise(loss, mention.name) else 3 if program else 2
    # Other subcommands keep a flag of this name. The page must be speaking of the one that lost it.
    spoken_of = subcommands if program else re.findall(r"[\w-]+", entry_title(passage).lower())
    if not _is_among(loss.symbol.owner, spoken_of):
        return 0
    return 0 if any(not s.owner or _is_among(s.owner, spoken_of) for s in left) else 2


def _is_spelled_in_the_change(loss: Loss, flag: str) -> bool:
    """Whether a changed example has a flag's name in any style. It may now declare it that way."""
    styles = spellings(flag.removeprefix("--"))
    examples = filter(is_aside, loss.edits.paths)
    return any(not loss.edits.after.names(path).words.isdisjoint(styles) for path in examples)


def _is_ours(loss: Loss, passage: Passage, mention: Mention, program: str) -> bool:
    """A flag without a program belongs to whichever program the page passes it to."""
    if program:  # A page may leave the program out, and start with the subcommand.
        is_subcommand = program == loss.symbol.owner and mention.form == "span"
        return (is_subcommand and not loss.now.is_dependency(program)) or _is_own_program(
            loss, program
        )
    given_to = {
        loss.now.as_run(other.owner)[0]
        for other in passage.mentions
        if other.kind == "flag" and other.name == mention.name and other.owner
    }
    return not given_to or any(_is_own_program(loss, other) for other in given_to)


def _is_own_program(loss: Loss, program: str) -> bool:
    if basename(program) == basename(loss.path):
        return True
    if program == "pytest" and "addoption" in loss.edits.before.names(loss.path).words:
        return True
    if "management/commands/" in loss.path and basename(program) in ("manage.py", "django-admin"):
        return True
    is_script = "." in basename(program).strip(".") and not loss.now.python_files(program)
    return not (is_script or loss.is_in_a_helper) and loss.now.is_own_program(program)


def _is_among(command: str, words: list[str]) -> bool:
    return bool(command) and set(words_in(command)) <= {w for word in words for w in words_in(word)}


def is_completion(code: Codebase, path: str) -> bool:
    """Whether a file tells a shell of the program's flags, and makes none of them work."""
    if language_of(path) or not re.search(r"(?i)complet|\.(?:zsh|fish|nu)$", path):
        return False
    return bool(
        re.search(r"(?i)(?:^|/)completions?/", path) or re.search(_COMPLETES, code.text(path))
    )


def _declarations(loss: Loss, flag: str) -> list[Symbol]:
    """The flags that make this one work. Many parsers add `--no-x` to `--x`, or the reverse."""
    code, stem = loss.now, flag.removeprefix("--").removeprefix("no-")
    styles = spellings(stem)
    phrases = [*styles, *(f"no_{style}" for style in styles)]
    pattern = rf"(?:[\"'`]|--)(?:no-)?{re.escape(stem)}\b|{re.escape(stem.replace('-', '_'))}:"
    pattern += rf"|(?i:\n\s+(?:no)?{folded(stem)} .*`)"  # A field with a tag.
    was_a_completion = is_completion(loss.edits.before, loss.path)
    return [
        symbol
        for path in code.holding([*phrases, f"no{folded(stem)}"], pattern)
        if was_a_completion or not is_completion(code, path)
        for symbol in code.names(path).symbols
        if symbol.kind == "flag" and symbol.name in (flag, *_implying(code, path, stem))
    ]


def _implying(code: Codebase, path: str, stem: str) -> tuple[str, ...]:
    """The flags from which the parser in a file makes both `--stem` and `--no-stem`."""
    if path.endswith(("js", "ts")):
        return "--" + stem, "--no-" + stem
    is_told = path.endswith((".py", ".go", ".rs"))  # There, a parser negates only when it is told.
    return ("--" + stem,) if _negates(code.names(path)) or not is_told else ()


def _is_made_otherwise(loss: Loss, flag: str) -> bool:
    """Whether the code now spells a flag in a way that no known library does."""
    edits, stem = loss.edits, flag.removeprefix("--")
    paths = _may_declare_flags(loss)
    is_renamed = _is_respelled(loss, flag) or (loss.successor and loss.successor.is_certain)
    # While the flags around it are read as before, no unknown library makes one of a new field.
    kept = _flags(edits.before.names(loss.path)) & _flags(edits.after.names(loss.path))
    may_be_new = len(kept) < _FEWEST_SIBLINGS or len(words_in(flag)) == 1
    for path, gained in () if is_renamed else edits.gained:
        is_named = folded(gained.name) == folded(stem) and gained.kind != "import"
        is_placed = path == loss.path or gained.kind in _STRINGS or _is_cli(loss, path)
        if is_named and is_placed and path in paths and (gained.kind in _STRINGS or may_be_new):
            return True
    if loss.is_dropped_by_the_tests:
        return False  # The signs below are only strings, which may as well be values.
    for path in paths:
        old, new = edits.sides(path)
        had = path != loss.path and not old.quoted.isdisjoint((flag, stem))
        still = flag in loss.now.names(path).quoted or (path != loss.path and stem in new.quoted)
        still = still or (stem.removeprefix("no-") in new.quoted and _negates(new))
        if still and not had and not is_aside(path):
            return True
    old_lines = set(edits.before.text(loss.path).split("\n"))
    new_lines = (line for line in edits.after.text(loss.path).split("\n") if line not in old_lines)
    tail = re.escape(stem.partition("-")[2] or stem)
    written = rf"[\"'`](?:(?:--)?{re.escape(stem)}|--\$?\{{[\w.]*\}}-{tail})[\"'`]"
    if any(re.search(written, line) for line in new_lines):
        return True  # As an alias, or with a variable for its first word.
    if loss.now is edits.after:
        return False
    # Years later, the flag may be declared by another library in any file that has flags.
    for path in loss.other_spellings(stem):
        names = loss.now.names(path)
        if "-" in stem or _flags(names) or flag in names.quoted:
            return True
    return False


def _may_declare_flags(loss: Loss) -> list[str]:
    """The changed files in which a lost flag could have been declared anew.

    While the flags around it are still read, a plain word such as `env` in another part of the
    program is no declaration.
    """
    edits = loss.edits
    siblings = _flags(edits.before.names(loss.path)) - {loss.symbol.name}
    if len(words_in(loss.symbol.name)) > 1 or len(siblings) < _FEWEST_SIBLINGS:
        return edits.paths
    declaring = [path for path in edits.paths if siblings & _flags(edits.after.names(path))]
    is_written = any(re.search(rf"{loss.symbol.name}\b", edits.after.text(p)) for p in declaring)
    return declaring if declaring and not is_written else edits.paths


def _negates(names: Names) -> bool:
    """Whether a file has its parser add `--no-x` to a flag `--x`."""
    return not names.words.isdisjoint(_NEGATING)


def _is_respelled(loss: Loss, flag: str) -> bool:
    """Whether `--dryrun` became `--dry-run`. Parsers in JavaScript and Go may take one name in
    several styles, but not with other words."""
    return any(
        new.kind == "flag"
        and folded(new.name) == folded(flag)
        and not (words_in(new.name) == words_in(flag) and path.endswith(("js", "ts", ".go")))
        for path, new in loss.edits.gained
    )


def _is_cli(loss: Loss, path: str) -> bool:
    """Whether a library may make flags from the fields and parameters of a file."""
    is_named_so = re.search(r"(?i)cli|cmd|command|args|flags|option|config", path)
    return bool(is_named_so or _flags(loss.edits.after.names(path)))


def _flags(names: Names) -> set[str]:
    return {symbol.name for symbol in names.symbols if symbol.kind == "flag"}


def command_certainty(loss: Loss, passage: Passage, mention: Mention) -> int:
    """How surely a command line runs a subcommand that is lost."""
    program, *above = loss.now.as_run(mention.owner)
    name = mention.name
    if name in ("help", "completion") and loss.path.endswith(".go"):
        return 0  # Cobra adds these by itself.
    is_ours = _is_own_program(loss, program) if program else _may_be_ours(loss, passage, name)
    if is_aside(loss.path) or loss.has_moved or not is_ours:
        return 0
    if _is_kept_as_a_string(loss) or not set(loss.symbol.name.split()[:-1]) <= set(above):
        return 0  # It is an alias now, or a subcommand of something else.
    if _is_declared_anew(loss, name) or _is_declared_unreadably(loss) or _has_its_module(loss):
        return 0
    if program and not above and _has_a_namesake_at_the_top(loss, program, name):
        return 0
    takes_constants = re.search(_NAMED_BY_A_CONSTANT, loss.now.text(loss.path))
    if takes_constants and any(loss.now.holding([name], f'= *"{re.escape(name)}"')):
        return 0  # A constant names it now.
    styles = spellings(name)
    defines = rf"(?:def |\n[ \t]+)(?:{'|'.join(map(re.escape, styles))})"
    declares = rf"[\"'`](?:\w+ )?{re.escape(name)}[\"'` ]|{defines}"
    for path in loss.now.holding([*styles, f"{name}_command"], declares):
        names = loss.now.names(path)
        declared = (s for s in names.symbols if s.kind == "command")
        commands = [
            s.name.split()
            for s in declared
            if not _is_of_another_group(loss, Placed(path, s), above)
        ]
        if any(
            name in words and set(words[: words.index(name)]) <= set(above) for words in commands
        ):
            return 0
        if re.search(rf"(?i)alias.*[\"']{re.escape(name)}[\"']", loss.now.text(path)):
            return 0
    return 3 if program else 1


def _has_its_module(loss: Loss) -> bool:
    """Whether a subcommand's script stays, and declares no other. Its file or a key may name it."""
    is_named = re.search(rf"(?:^|/){re.escape(loss.symbol.name)}(?:/index)?\.[jt]s$", loss.path)
    others = (s for _, s in loss.edits.gained_by(loss.path) if s.kind == "command")
    text = loss.now.text(loss.path)
    is_kept = (is_named and text.strip()) or "default defineCommand(" in text
    return bool(is_kept) and not any(others)


def _has_a_namesake_at_the_top(loss: Loss, program: str, name: str) -> bool:
    """Whether it was `kiln keys list`, and other code that quotes the word may make `kiln list`."""
    group = file_stem(loss.path)
    commands = {s.name for s in loss.now.names(loss.path).symbols if s.kind == "command"}
    quoting = loss.now.holding([name], rf"[\"']{re.escape(name)}[\"']")
    return group in commands - {program} and any(quoting)


def _is_of_another_group(loss: Loss, twin: Placed, above: list[str]) -> bool:
    """Whether `kiln keys list` ran the lost subcommand, and cannot run `kiln logs list`.

    Each group is known by the variable or the type that holds it, or by its file or folder.
    """
    lost, kept = (
        set(words_in(f"{symbol.owner} {basename(parent(path))} {file_stem(path)}"))
        for path, symbol in (Placed(loss.path, loss.symbol), twin)
    )
    group = set(words_in("".join(above[-1:])))
    # A shared subcommand is declared once, under no group's name, and added to several.
    is_grouped = bool(twin.symbol.owner) or len(kept - lost) == len(lost - kept)
    return bool(group) and group <= lost and not group <= kept and is_grouped


def _may_be_ours(loss: Loss, passage: Passage, name: str) -> bool:
    """Whether a subcommand without its program is the project's. Most programs have a `build`."""
    commands = [mention for mention in passage.mentions if mention.kind == "command"]
    programs = {loss.now.as_run(m.owner)[0] for m in commands if m.owner and m.name == name}
    if not all(_is_own_program(loss, program) for program in programs):
        return False
    siblings = {s.name for s in loss.edits.before.names(loss.path).symbols if s.kind == "command"}
    is_among_ours = any(m.name in siblings and not is_usual(m.name) for m in commands)
    return bool(programs) or is_among_ours or not is_usual(name)


def _is_kept_as_a_string(loss: Loss) -> bool:
    """Whether a string in its file may stand in for a subcommand's declaration.

    The file must quote it as often as it did, since its help may quote it too. Where a function or
    a variant gave it its name, the string must be new.
    """
    name = loss.symbol.name.rpartition(" ")[2]
    alone = rf"[\"'](?:[\w-]+[,| ] *)?{re.escape(name)}(?:[,|] *[\w-]+| [<\[].*)?[\"']"
    old, new = (
        len(re.findall(alone, side.text(loss.path))) for side in (loss.edits.before, loss.now)
    )
    lines, at = loss.edits.before.text(loss.path).split("\n"), loss.symbol.line
    was_a_string = re.search(alone, "\n".join(lines[max(at - _NEAR, 0) : at + _NEAR]))
    return name in loss.now.names(loss.path).quoted and new >= (old if was_a_string else old + 1)


def _is_declared_unreadably(loss: Loss) -> bool:
    """Whether a file has kept the field or function that a flag or a subcommand was made from,
    and may still make it: with a new library in place of the known one, or with other tags."""
    (old, new), kind = loss.edits.sides(loss.path), loss.symbol.kind
    if _is_written_as_before(loss):
        return True
    if not any(folded(s.name) == folded(loss.symbol.name) for s in new.symbols):
        return False
    removed, added = loss.edits.differing_text(loss.path)
    if loss.path.endswith(".go") and re.search(_KONG_HELP, loss.edits.before.text(loss.path)):
        return all(gained.kind != kind for _, gained in loss.edits.gained_by(loss.path))
    modules = set(new.imports.values()) - set(old.imports.values())
    libraries = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    has_other_attributes = loss.path.endswith(".rs") and added.count("#[") >= removed.count("#[")
    return bool(libraries or has_other_attributes) and all(s.kind != kind for s in new.symbols)


def _is_written_as_before(loss: Loss) -> bool:
    """Whether its line stays, and is no longer read only because the library has another name."""
    symbol, word = loss.symbol, loss.symbol.name.lstrip("-")
    old, new = (side.text(loss.path).split("\n") for side in (loss.edits.before, loss.now))
    line, names = old[symbol.line - 1], loss.now.names(loss.path)
    is_kept = f'"{word}"' in line and word in names.quoted and new.count(line) == old.count(line)
    return is_kept and all(s.kind != symbol.kind for s in names.symbols)


def _is_declared_anew(loss: Loss, name: str) -> bool:
    """Whether the change may have given a subcommand to a library that is not known here."""
    for path in filterfalse(is_aside, loss.edits.paths):
        old, new = loss.edits.sides(path)
        libraries = set(new.imports.values()) - set(old.imports.values())
        is_mentioned = name in new.quoted - old.quoted or (
            name in new.imports and name not in old.imports
        )
        if is_mentioned and any(map(loss.now.is_dependency, libraries)):
            return True
    return False


def script_certainty(loss: Loss, passage: Passage, mention: Mention, for_contributors: bool) -> int:
    """How surely a command line runs a script or a target that is lost."""
    if mention.owner != loss.symbol.owner:
        return 0
    if mention.owner == "npm" and loss.now.is_dependency(mention.name):
        return 0
    is_bare = mention.owner == "npm" and not mention.is_call
    if is_bare and mention.name in loss.now.package.programs:
        return 0  # `yarn kiln` also runs a program of that name.
    if mention.owner == "tox" and re.fullmatch(r"(?:py(?:py)?)?[\d.]*", mention.name):
        return 0  # tox has an environment for each version of Python.
    is_here = runs_here(passage, mention, loss.path)
    goes_there = re.search(rf"(?:-C|cd) +(?:\./)?{re.escape(parent(loss.path))}/? ", passage.text)
    if is_aside(loss.path) and not (is_here or (goes_there and for_contributors)):
        return 0
    if not for_contributors and loss.now.is_own_program(mention.owner):
        return 0  # The manual of `just` itself runs recipes that it makes up.
    if is_usual(mention.name) and not (is_here and (for_contributors or is_readme(passage.path))):
        return 0
    left = [
        m for m in manifests(loss.now, mention.owner) if defines_script(loss.now, m, mention.name)
    ]
    gained = (new.name for _, new in loss.edits.gained_by(loss.path) if new.kind == "script")
    beside = (m for m in manifests(loss.now, mention.owner) if parent(m) == parent(loss.path))
    if any(takes_any_script(loss.now, m) for m in beside) or any(
        name.startswith("$") for name in gained
    ):
        return 0  # A variable that cannot be read may hold it.
    if is_here and mention.owner == "npm":
        left = [manifest for manifest in left if runs_here(passage, mention, manifest)]
    return 0 if left else 3

"""Whether a mention is of a flag that a change removed."""

import re

from moorline.code.names.records import Names, Symbol
from moorline.core.paths import basename
from moorline.graph.prose.codebase import Codebase, is_aside
from moorline.graph.prose.owners import entry_title
from moorline.mentions.derived import spellings
from moorline.mentions.parsers import is_completion, is_declared_unreadably, is_own_program
from moorline.mentions.survival import Loss
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import folded, words_in

BUILT_IN = ("--help", "--version")
PYTEST_PLUGIN = "conftest.py"
"""It is among the tests, and gives pytest flags of the project's own."""
_NEGATING = (
    *("allowNegative", "negatable", "BooleanOptionalAction", "BoolWithInverseFlag"),
    *("typer", "cyclopts", "absl", "kingpin"),
)
_STRINGS = ("flag", "literal", "key", "tag")
_NAME_OF_ITS_VALUE = r"\b(?:value_name|metavar|dest) ?[=(] ?[\"'][\w-]+[\"']"
_FEWEST_SIBLINGS = 3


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
        if mention.name in _flags(loss.edits.before.names(loss.path)):
            return 0  # Its declaration is judged as a flag.
        is_cli = re.search(r"(?i)cli|args|flags|option|main", loss.path)
        is_listed = mention.is_term and mention.name == "--" + loss.symbol.name
        is_of_program = program or is_listed or is_cli
        is_gone = (
            is_of_program and loss.is_word_gone and not any(loss.other_spellings(mention.name[2:]))
        )
        is_telling = bool(is_gone) and len(words_in(mention.name)) > 1
        return int(is_telling and not _declarations(loss, mention.name))
    may_stay = not loss.is_now_a_subcommand  # Otherwise that explains each new use of the word.
    if may_stay and (loss.has_moved or is_declared_unreadably(loss)):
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
        return (is_subcommand and not loss.now.is_dependency(program)) or is_own_program(
            loss, program
        )
    given_to = {
        loss.now.as_run(other.owner)[0]
        for other in passage.mentions
        if other.kind == "flag" and other.name == mention.name and other.owner
    }
    return not given_to or any(is_own_program(loss, other) for other in given_to)


def _is_among(command: str, words: list[str]) -> bool:
    return bool(command) and set(words_in(command)) <= {w for word in words for w in words_in(word)}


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
    is_renamed = _is_respelled(loss, flag) or loss.is_renamed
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
    if any(re.search(written, re.sub(_NAME_OF_ITS_VALUE, "", line)) for line in new_lines):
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

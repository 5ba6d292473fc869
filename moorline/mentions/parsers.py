"""What the rules for flags and for subcommands both ask about a program's command line."""

import re
import sys

from moorline.code.languages.table import language_of
from moorline.core.paths import basename
from moorline.graph.prose.codebase import Codebase
from moorline.mentions.edits import is_source
from moorline.mentions.survival import Loss
from moorline.text.prose.shapes import folded
from moorline.text.strings import one_line

_KONG_HELP = r"\bhelp[:=][\"']"
_COMPLETES = (
    r"#compdef|\b(?:COMPREPLY|compgen|compadd|_arguments|_filedir)\b|(?m:^[ \t]*complete +-)"
    r"|Register-ArgumentCompleter|\bexport extern\b"
)


def is_own_program(loss: Loss, program: str) -> bool:
    """Whether a command line runs the program that had a lost flag or subcommand."""
    if basename(program) == basename(loss.path):
        return True
    if program == "pytest" and "addoption" in loss.edits.before.names(loss.path).words:
        return True
    if "management/commands/" in loss.path and basename(program) in ("manage.py", "django-admin"):
        return True
    is_script = "." in basename(program).strip(".") and not loss.now.python_files(program)
    return not (is_script or loss.is_in_a_helper) and loss.now.is_own_program(program)


def is_completion(code: Codebase, path: str) -> bool:
    """Whether a file tells a shell of the program's flags, and makes none of them work."""
    if language_of(path) or not re.search(r"(?i)complet|\.(?:zsh|fish|nu)$", path):
        return False
    return bool(
        re.search(r"(?i)(?:^|/)completions?/", path) or re.search(_COMPLETES, code.text(path))
    )


def is_declared_unreadably(loss: Loss) -> bool:
    """Whether a file has kept the field or function that a flag or a subcommand was made from,
    and may still make it: with a new library in place of the known one, or with other tags."""
    (old, new), kind = loss.edits.sides(loss.path), loss.symbol.kind
    if _is_written_as_before(loss) or _has_moved_out_of_sight(loss):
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


def _has_moved_out_of_sight(loss: Loss) -> bool:
    """Whether its declaration went word for word to a file that does not name the library."""
    edits, at = loss.edits, loss.symbol.line - 1
    line, *below = edits.before.text(loss.path).split("\n")[at : at + 2]
    # A line such as `slow: {` says too little by itself.
    is_quoted = f'"{loss.symbol.name.lstrip("-")}"' in line
    declaration = one_line(line if is_quoted else " ".join([line, *below]))
    others = (path for path in edits.paths if path != loss.path and is_source(path))
    sides = (map(one_line, edits.differing_text(path)) for path in others)
    is_named = folded(loss.symbol.name) in folded(declaration)
    return is_named and any(declaration in new and declaration not in old for old, new in sides)

"""The functions and constructors of some name, and whether they take a keyword."""

import re

from moorline.code.languages.table import language_of
from moorline.code.names.records import Symbol
from moorline.graph.prose.codebase import Codebase
from moorline.mentions.survival import Loss

CONSTRUCTORS = ("__init__", "__new__", "constructor", "initialize", "new")


def functions_named(code: Codebase, name: str) -> list[tuple[str, Symbol]]:
    """The functions and methods with a name, and their files."""
    word = re.escape(name)
    declared = rf"\b(?:def|fu?n\w*\*?|\)) {word}\b|\b{word} *[=(<].*(?:[{{(}}]|\): [^=\n]*)\n"
    paths = code.holding([name], declared)
    found = ((path, s) for path in paths for s in code.names(path).symbols if s.name == name)
    return [(path, s) for path, s in found if s.kind in ("function", "method")]


def constructors_of(code: Codebase, owner: str) -> list[tuple[str, Symbol]]:
    """A class's own constructors, or else those that it inherits."""
    lineage = code.lineage(owner)
    found = ((path, s) for path in sorted(lineage.paths) for s in code.names(path).symbols)
    inherited = [(p, s) for p, s in found if s.name in CONSTRUCTORS and s.owner in lineage.names]
    return [(path, s) for path, s in inherited if s.owner == owner] or inherited


def may_take(loss: Loss, functions: list[tuple[str, Symbol]], is_unknown: bool) -> bool:
    """Whether one of some functions may take the lost keyword. `is_unknown` answers for none."""
    name = loss.symbol.name
    for path, function in functions:
        symbols = loss.now.names(path).symbols
        given = [s for s in symbols if s.kind == "parameter" and s.owner == function.full_name]
        if any(s.name == name for s in given) or (function.is_open and not loss.cannot_be_caught):
            return True
        above = loss.now.text(path).split("\n")[max(function.line - 4, 0) : function.line - 1]
        if any(re.match(rf"\s*@.*(?<![^\W_]){re.escape(name)}(?![^\W_])", line) for line in above):
            return True  # A decorator takes the old keyword.
        if loss.symbol.kind == "parameter" and language_of(path) != "python":
            # JavaScript may now read the keyword from an object of options.
            head = loss.now.text(path).split("\n", function.line - 1)[-1].partition(")")[0]
            if "..." in head and loss.path.endswith(".d.ts"):
                return True  # Only the types ever had a name for the argument.
            if "..." in head and not loss.cannot_be_caught:
                return True
            if not (loss.is_word_gone or re.search(r"[(,]\s*\{", head)):
                return True
    return is_unknown and not functions

"""Whether a command line runs a subcommand that a change removed."""

import re
from itertools import filterfalse

from moorline.core.paths import basename, file_stem, parent
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.scripts import (
    is_usual,
)
from moorline.mentions.derived import spellings
from moorline.mentions.edits import Placed
from moorline.mentions.parsers import is_declared_unreadably, is_own_program
from moorline.mentions.survival import Loss
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import words_in

_NAMED_BY_A_CONSTANT = r"(?:\b(?:Use|Name): *|Command::(?:new|with_name)\()[A-Za-z]"
_NEAR = 2


def command_certainty(loss: Loss, passage: Passage, mention: Mention) -> int:
    """How surely a command line runs a subcommand that is lost."""
    program, *above = loss.now.as_run(mention.owner)
    name = mention.name
    if name in ("help", "completion") and loss.path.endswith(".go"):
        return 0  # Cobra adds these by itself.
    is_ours = is_own_program(loss, program) if program else _may_be_ours(loss, passage, name)
    if is_aside(loss.path) or loss.has_moved or not is_ours:
        return 0
    if _is_kept_as_a_string(loss) or not set(loss.symbol.name.split()[:-1]) <= set(above):
        return 0  # It is an alias now, or a subcommand of something else.
    if _is_declared_anew(loss, name) or is_declared_unreadably(loss) or _has_its_module(loss):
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
    if not all(is_own_program(loss, program) for program in programs):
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

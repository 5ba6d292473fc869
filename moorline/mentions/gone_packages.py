"""Imports of a package, and command lines of a program, that a change renamed or removed."""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from moorline.code.names.manifests import PACKAGE_FILES, Package, names_its_library, package_in
from moorline.core.paths import basename, is_under, join, parent
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import Pages
from moorline.mentions.edits import Edits
from moorline.mentions.records import Gone, Successor
from moorline.text.prose.commands import BEFORE_PROGRAM, PROMPT
from moorline.text.prose.excuses import says_gone
from moorline.text.prose.records import Mention, Passage

_BEFORE_PACKAGE = {
    "python": r"^\W*(?:from|import) +|(?:^:::|\w::) +|[:}]`~?|\w <",
    "rust": r"\buse +",
    "javascript": r"""(?:\bfrom +|\bimport +|\b(?:require|import)\()["']""",
    "go": r"""^\s*(?:import +)?(?:\w+ +)?"|\bgo +(?:install|run|get)(?: +-\S+)* +""",
}
_AFTER_PACKAGE = {
    "python": r"(?=\.\w| import\b| as\b|`|\s*$)",
    "rust": r"(?=::)",
    "javascript": r"""(?=["'/])""",
    "go": r"""(?=["@]|/(?!v\d+\b)|\s*$)""",
}


class _Rename(NamedTuple):
    language: str
    """Empty for a program."""
    old: str
    new: str
    """Empty for a program that nothing replaces."""
    source: str


def renamed_packages(edits: Edits, pages: Pages) -> Iterator[Gone]:
    """The places that import a package, or run a program, by the name that it had."""
    code = edits.after
    for language, old, new, source in dict.fromkeys(_renames(edits)):
        is_kept = old in (code.package.names if language else code.package.programs)
        if code.is_dependency(old) or (is_kept and basename(source) in PACKAGE_FILES):
            continue
        if not (new or _is_withdrawn(edits, old)):
            continue
        noun = "package" if language else "program"
        successor = Successor(new, True) if new else None
        for page in filter(pages.is_checked, pages.holding([old])):
            for passage in (p for p in pages.page(page).passages if old in p.text):
                lines = _imports(passage, old, language) if language else _runs(passage, old)
                found = tuple(Mention(noun, old, line, "reference", language) for line in lines)
                if found and not says_gone(passage.text):
                    for mention in pages.claims_of(passage._replace(mentions=found)):
                        yield Gone(page, mention, f"the {noun} `{old}`", source, successor, 3)


def _is_withdrawn(edits: Edits, program: str) -> bool:
    """Whether nothing else may install a program: a file of its name, or a package split off."""
    code = edits.after
    is_named = any(code.holding([program], rf"(?<![\w-]){re.escape(program)}(?![\w-])"))
    is_handed_over = edits.empties_the_product or program in edits.offshoots.values()
    return not (is_named or is_handed_over or code.is_own_program(program))


def with_new_name(mention: Mention, new: str, line: str) -> str:
    """A line in which a `package` or a `program` has its new name. Words and strings stay."""
    old = re.escape(mention.name)
    if mention.kind == "program":
        start = "`(?:[^`]*(?:\\||&&) +)?" if "`" in line else BEFORE_PROGRAM
        return re.sub(rf"({start}){old}(?= +\S)", lambda found: found[1] + new, line)
    line = re.sub(_imported(old, mention.owner), lambda found: found[1] + new, line)
    if mention.owner not in ("python", "rust"):
        return line
    used = rf"""(?P<kept>"[^"]*"|'[^']*'|(?:#|//) .*)|(?<![\w/.@-]){old}(?=\.\w|::)"""
    return re.sub(used, lambda found: found["kept"] or new, line)


def _imported(package: str, language: str) -> str:
    return f"({_BEFORE_PACKAGE[language]}){package}{_AFTER_PACKAGE[language]}"


def _renames(edits: Edits) -> Iterator[_Rename]:
    renames, head = edits.change.renames, edits.change.head
    for path in (path for path in edits.paths if not is_aside(path)):
        if basename(path) in PACKAGE_FILES and (
            head.blob(path) or _moved_with_its_code(edits, path)
        ):
            yield from _in_manifest(edits, path, renames.get(path, path))
        old, new = parent(path), parent(renames.get(path, path))
        if old == new or not old or head.is_folder(old):
            continue
        if edits.change.base.is_folder(new):
            continue  # It was merged into something else.
        name = basename(old)
        if parent(old) == parent(new) and path in edits.before.python_files(name):
            if name not in sys.stdlib_module_names and not edits.after.python_files(name):
                yield _Rename("python", name, basename(new), path)
        elif path.endswith(".go") and (name == basename(new) or basename(path) == "main.go"):
            # Under another name, its users would have to change more than their imports.
            modules = edits.after.packages.get("go.mod", Package()).names
            for module in modules if "internal" not in new.split("/") else ():
                yield _Rename("go", join(module, old), join(module, new), path)


def _moved_with_its_code(edits: Edits, manifest: str) -> bool:
    """Any two manifests are alike, so one that goes and one that comes can look like a move."""
    renames, base = edits.change.renames, edits.change.base
    if manifest not in renames or is_aside(renames[manifest]):
        return False
    folder, new_folder = parent(manifest), parent(renames[manifest])
    others = [p for p in edits.paths if p != manifest and is_under(p, folder) and base.blob(p)]
    moved = [path for path in others if path in renames and is_under(renames[path], new_folder)]
    return 2 * len(moved) >= len(others)


def _in_manifest(edits: Edits, was_at: str, path: str) -> Iterator[_Rename]:
    """A name that gave way to exactly one other, or a program that left a package which stays."""
    file, text = basename(path), edits.after.text(path)
    old, new = package_in(path, edits.before.text(was_at)), package_in(path, text)
    sides = [("", old.programs, new.programs)] if file != "go.mod" else []
    if file == "Cargo.toml":  # Its package is listed as a program, and a library may have a name.
        if "[[bin]]" in text or not edits.change.head.blob(join(parent(path), "src/main.rs")):
            sides = [("", old.programs[1:], new.programs[1:])]
        crates = [tuple(name.replace("-", "_") for name in side.names) for side in (old, new)]
        sides += [] if names_its_library(text) else [("rust", crates[0], crates[1])]
    elif file == "go.mod":
        sides.append(("go", old.names, new.names))
    elif file == "package.json" and not re.search(r'"private" *: *true', text):
        sides.append(("javascript", old.names, new.names))
    for language, before, after in sides:
        lost, gained = set(before) - set(after), set(after) - set(before)
        if len(lost) == len(gained) == 1:
            yield _Rename(language, lost.pop(), gained.pop(), path)
        elif not language and after and not gained:
            yield from (_Rename("", program, "", path) for program in sorted(lost))


def _runs(passage: Passage, program: str) -> Iterator[int]:
    """The lines that run a program. `python -m kiln` and `npx kiln` name a package."""
    given = (m for m in passage.mentions if m.kind in ("flag", "command") and not m.is_excused)
    read = {m.line for m in given if m.owner.split(" ")[0] == program}
    name = re.escape(program)
    for line, text in enumerate(passage.text.split("\n"), passage.start):
        is_run = re.search(rf"(?:^{PROMPT}|(?<!\S)`){name} +(?!<\w+://)\S", text)
        if (is_run or line in read) and re.search(rf"(?:{BEFORE_PROGRAM}){name} +\S", text):
            yield from () if re.search(rf"(?:-m|npx|bunx|uvx|dlx) +{name}", text) else [line]


def _imports(passage: Passage, package: str, language: str) -> Iterator[int]:
    """The lines that import from a package, or name something in it by its whole path."""
    name = re.escape(package)
    joint = {"python": r"\.\w", "rust": "::"}.get(language, "(?!)")
    users = {m.line for m in passage.mentions if m.origin.partition(".")[0] == package}
    for line, text in enumerate(passage.text.split("\n"), passage.start):
        is_used = line in users and re.search(rf"(?<![\w/.@\"'-]){name}{joint}", text)
        if is_used or re.search(_imported(name, language), text):
            yield line

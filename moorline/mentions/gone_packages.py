"""Imports of a package, and command lines of a program, that a change gave another name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moorline.code.names.manifests import PACKAGE_FILES, Package, package_in
from moorline.core.paths import basename, is_under, join, parent
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import Pages
from moorline.mentions.edits import Edits
from moorline.mentions.records import Gone, Successor
from moorline.text.prose.commands import BEFORE_PROGRAM, PROMPT
from moorline.text.prose.excuses import says_gone
from moorline.text.prose.imports import imports_in
from moorline.text.prose.records import Mention, Passage


class _Rename(NamedTuple):
    noun: str
    old: str
    new: str
    source: str


def renamed_packages(edits: Edits, pages: Pages) -> Iterator[Gone]:
    """The places that import a package, or run a program, by the name that it had."""
    code = edits.after
    for noun, old, new, source in dict.fromkeys(_renames(edits)):
        is_kept = old in (code.package.programs if noun == "program" else code.package.names)
        if code.is_dependency(old) or (is_kept and basename(source) in PACKAGE_FILES):
            continue
        find, successor = _runs if noun == "program" else _imports, Successor(new, True)
        for page in filter(pages.is_checked, pages.holding([old])):
            for passage in pages.page(page).passages:
                lines = sorted(set(find(passage, old))) if old in passage.text else []
                found = tuple(Mention(noun, old, line, "reference") for line in lines)
                if found and not says_gone(passage.text):
                    for mention in pages.claims_of(passage._replace(mentions=found)):
                        yield Gone(page, mention, f"the {noun} `{old}`", source, successor, 3)


def _renames(edits: Edits) -> Iterator[_Rename]:
    renames, head = edits.change.renames, edits.change.head
    for path in edits.paths:
        if is_aside(path):
            continue
        if basename(path) in PACKAGE_FILES and head.blob(path):
            yield from _in_manifest(edits, path)
        old, new = parent(path), parent(renames.get(path, path))
        if old == new or parent(old) != parent(new) or head.is_folder(old):
            continue
        if edits.change.base.is_folder(new):
            continue  # It was merged into something else.
        names = basename(old), basename(new)
        if path in edits.before.python_files(names[0]) and not edits.after.python_files(names[0]):
            yield _Rename("package", *names, path)
        elif basename(parent(old)) == "cmd" and basename(path) == "main.go":
            built_as = rf"(?:-o +\S*|binary: *){re.escape(names[0])}\b"
            if not any(edits.after.holding(names[:1], built_as)):
                yield _Rename("program", *names, path)
            for module in edits.after.packages.get("go.mod", Package()).names:
                yield _Rename("package", join(module, old), join(module, new), path)


def _in_manifest(edits: Edits, path: str) -> Iterator[_Rename]:
    """A name that gave way to exactly one other. One that only left may be provided otherwise."""
    old, new = (package_in(path, side.text(path)) for side in (edits.before, edits.after))
    file = basename(path)
    sides = [("program", old.programs, new.programs)] if file != "go.mod" else []
    if file == "Cargo.toml":  # Its package is listed as a program, and a library may have a name.
        text = edits.after.text(path)
        if "[[bin]]" in text or not edits.change.head.blob(join(parent(path), "src/main.rs")):
            sides = [("program", old.programs[1:], new.programs[1:])]
        crates = [tuple(name.replace("-", "_") for name in side.names) for side in (old, new)]
        sides += [] if "[lib]" in text else [("package", crates[0], crates[1])]
    elif file in ("package.json", "go.mod"):
        sides.append(("package", old.names, new.names))
    for noun, before, after in sides:
        lost, gained = set(before) - set(after), set(after) - set(before)
        if len(lost) == len(gained) == 1:
            yield _Rename(noun, lost.pop(), gained.pop(), path)


def _runs(passage: Passage, program: str) -> Iterator[int]:
    """The lines that run a program. `python -m kiln` and `npx kiln` name a package."""
    given = (m for m in passage.mentions if m.kind in ("flag", "command") and not m.is_excused)
    read = {m.line for m in given if m.owner.split(" ")[0] == program}
    name = re.escape(program)
    for line, text in enumerate(passage.text.split("\n"), passage.start):
        is_run = re.search(rf"(?:^{PROMPT}|(?<!\S)`){name} +\S", text)
        if (is_run or line in read) and re.search(rf"(?:{BEFORE_PROGRAM}){name} +\S", text):
            yield from () if re.search(rf"(?:-m|npx|bunx|uvx|dlx) +{name}", text) else [line]


def _imports(passage: Passage, package: str) -> Iterator[int]:
    """The lines that import from a package, or name something in it by its whole path."""

    def is_inside(module: str) -> bool:
        is_other_version = re.match(rf"{re.escape(package)}/v\d+\b", module)
        return not is_other_version and (
            is_under(module, package) or module.startswith(package + ".")
        )

    modules = {found.module for found in imports_in(passage.text) if is_inside(found.module)}
    cited = {
        m.line
        for m in passage.mentions
        if m.kind == "name" and not m.is_excused and (m.origin or m.form == "reference")
        if is_inside(m.origin or m.owner)
    }
    for line, text in enumerate(passage.text.split("\n"), passage.start):
        quotes_one = any(re.search(rf"[\"']{re.escape(module)}[\"']", text) for module in modules)
        states_one = modules and re.match(rf"\W*(?:from|import|use) +{re.escape(package)}\b", text)
        if package in text and (line in cited or quotes_one or states_one):
            yield line

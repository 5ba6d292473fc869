"""Imports and qualified names that worked before a change, and no longer do.

The name itself may live on: in another module, or as a definition that is no longer exported.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from moorline.core.paths import ancestors, basename, file_stem, parent
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import Pages
from moorline.mentions.edits import Edits, is_source
from moorline.mentions.records import Gone, Successor
from moorline.mentions.successors import successor_of
from moorline.text.prose.records import Mention, Passage

if TYPE_CHECKING:
    from moorline.graph.prose.importable import Importable


def lost_imports(edits: Edits, pages: Pages) -> Iterator[Gone]:
    """The mentions of a module's name that the module no longer offers."""
    withdrawn = [(name, path) for path in edits.paths for name in _withdrawn(edits, pages, path)]
    names = {name for name, _ in withdrawn}
    found = [
        (passage, mention)
        for page in pages.holding(names)
        for passage, mention in pages.claims(page)
        if mention.kind == "name" and mention.name in names
        if _module_written(mention) or _is_documented_call(pages, passage, mention)
    ]
    if not found:
        return
    from moorline.graph.prose.importable import Importable

    mentioned = {mention.name for _, mention in found}
    at_stake = (each for each in withdrawn if each[0] in mentioned)
    sources = dict(sorted(at_stake, key=lambda each: _is_home(edits, *each)))
    before, after = Importable(edits.before), Importable(edits.after)
    for passage, mention in found:
        modules = [m for m in _modules(before, mention) if before.offers(m, mention.name)]
        if mention.form != "reference" and mention.owner and any(map(after.has_default, modules)):
            continue
        if modules and (
            all(after.offers(module, mention.name) is False for module in modules)
            or _is_lost_module(edits, passage, mention)
        ):
            yield _gone(edits, passage, mention, modules[0], sources[mention.name])


def _is_home(edits: Edits, name: str, path: str) -> bool:
    """A name's own file explains its loss better than another that had imported it."""
    symbols = edits.before.names(path).symbols if is_source(path) else ()
    return file_stem(path) == name or any(s.name == name and s.kind != "import" for s in symbols)


def _is_lost_module(edits: Edits, passage: Passage, mention: Mention) -> bool:
    """Whether a page means a module of Python that is gone, though its package still has a
    function of that name: it takes something from the module, or documents it as one."""
    module = f"{mention.owner}.{mention.name}"
    files, code = edits.before.python_files(module), edits.after
    if not files or code.python_files(module) or not code.python_files(mention.owner):
        return False
    line = passage.text.split("\n")[mention.line - passage.start]
    written = re.escape(module)
    is_module = re.search(rf"(?:module::|:mod:`|:::|from|import) *~?{written}\b", line)
    members = {s.name for s in edits.before.names(files[0]).symbols if not s.owner}
    is_renamed = files[0] in edits.change.renames
    return is_renamed and bool(is_module or members & {*re.findall(rf"{written}\.(\w+)", line)})


def _withdrawn(edits: Edits, pages: Pages, path: str) -> set[str]:
    """The names that a file may have stopped offering: its own, if it is gone, and its exports."""
    if is_aside(path):
        return set()
    is_removed = not edits.change.head.blob(path)
    names = {file_stem(path), *map(basename, ancestors(path))} - {""} if is_removed else set()
    if pages.may_hold(edits.words_at_stake(path)):
        old, new = (
            {s[:2] for s in side.symbols if s.is_public and not s.owner and s.kind != "literal"}
            for side in edits.sides(path)
        )
        names |= {name for _, name in old - new}
    return names


def _is_documented_call(pages: Pages, passage: Passage, mention: Mention) -> bool:
    """Whether a page for users has a function's signature as a heading, as a reference does."""
    is_entry = mention.line == passage.start and mention.is_term and mention.is_call
    return is_entry and not mention.owner and not pages.is_for_contributors(passage.path)


def _module_written(mention: Mention) -> str:
    """The module that a page takes a name from: by an import, or by writing it before the name."""
    if mention.form == "string" or "(" in mention.owner:
        return ""
    if (
        not mention.owner
        and mention.form != "reference"
        and basename(mention.origin) == mention.name
    ):
        return ""  # It is the module itself.
    if not mention.owner or ("/" in mention.origin and mention.form == "reference"):
        return mention.owner or mention.origin
    is_whole_module = "/" in mention.origin and "." not in mention.owner
    return mention.origin if is_whole_module and mention.origin[0] not in ".@" else mention.owner


def _modules(importable: "Importable", mention: Mention) -> list[str]:
    """Go writes a package by the last part of its path, and a page may leave the import out."""
    written = _module_written(mention)
    if not written:
        return importable.script_packages()
    is_go = not mention.origin and re.fullmatch(r"[a-z]+\.[A-Z]\w*", f"{written}.{mention.name}")
    return [written, *(importable.go_packages(written) if is_go else ())]


def _gone(edits: Edits, passage: Passage, mention: Mention, module: str, path: str) -> Gone:
    page = passage.path
    is_module = file_stem(path) == mention.name and not edits.change.head.blob(path)
    if not is_module and any(s.name == mention.name for s in edits.before.names(path).symbols):
        lost = (each for each in edits.lost_from(path) if each.symbol[1:3] == (mention.name, ""))
        defined = (each for each in lost if each.symbol.kind != "import")
        heir = next((successor_of(edits, each) for each in defined), None)
        return Gone(page, mention, f"the export `{mention.name}` of `{module}`", path, heir, 2)
    moved = edits.change.renames.get(path, "")
    whole, line = mention.shown, passage.text.split("\n")[mention.line - passage.start]
    if whole in line and (home := _in_another_package(edits, whole, path)):
        dotted = mention._replace(name=whole, owner="")
        return Gone(page, dotted, f"the module `{whole}`", path, Successor(home, True), 2)
    is_renamed = file_stem(path) == mention.name and moved and parent(moved) == parent(path)
    successor = Successor(file_stem(moved), moved.endswith(".py")) if is_renamed else None
    joint = "/" if "/" in module else "."
    return Gone(page, mention, f"the module `{module}{joint}{mention.name}`", path, successor, 2)


def _in_another_package(edits: Edits, module: str, path: str) -> str:
    """The dotted name of a module of Python whose file moved to another folder, or ""."""
    moved, written = edits.change.renames.get(path, ""), module.replace(".", "/") + ".py"
    if not (moved and path.endswith(written)) or parent(moved) == parent(path):
        return ""
    inside = moved.removeprefix(path.removesuffix(written)).removesuffix(".py")
    name = inside.removesuffix("/__init__").replace("/", ".")
    is_still_shipped = name.partition(".")[0] == module.partition(".")[0]
    return name if is_still_shipped and edits.after.python_files(name) == [moved] else ""

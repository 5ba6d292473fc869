"""Command lines of Cargo that choose an example, a program, a test or a package that is gone."""

import re
from collections.abc import Iterator
from functools import partial

from moorline.code.names.manifests import package_in, targets_in
from moorline.core.paths import basename
from moorline.graph.prose.codebase import Codebase
from moorline.graph.prose.pages import Pages, is_readme
from moorline.mentions.edits import Edits
from moorline.mentions.records import Gone, Successor
from moorline.mentions.written import claims_in
from moorline.text.prose.records import Mention

_FOLDERS = {"examples": "example", "src/bin": "bin", "tests": "test", "benches": "bench"}
_BY_ITS_PLACE = rf"(?:^|/)({'|'.join(_FOLDERS)})/([\w-]+)(?:/main)?\.rs$"
_NOUNS = {"bin": "program", "bench": "benchmark"}
BUILDS_HERE = r"\bcargo (?:\+\S+ )?(?:run|r|build|test|bench|check|clippy|doc|nextest run)"
"""The commands of Cargo that build the package in whose folder they are run."""


def lost_targets(edits: Edits, pages: Pages) -> Iterator[Gone]:
    """The places that run `cargo run --example glaze`, once no package has such an example."""
    for path in edits.paths:
        if basename(path) == "Cargo.toml" and targets_in(edits.after.text(path)) is None:
            continue  # It is half written.
        old, new = _targets(edits.before, path), _targets(edits.after, path)
        if moved_to := edits.change.renames.get(path):
            new |= _targets(edits.after, moved_to)
        for option, name in sorted(old - new):
            holders = [p for p in pages.holding([f"cargo {name}"]) if _runs_here(pages, p, option)]
            if not holders or _is_offered(edits.after, option, name):
                continue
            heirs = [heir for kind, heir in new - old if kind == option]
            is_renamed = len(heirs) == 1 == len([1 for kind, _ in old - new if kind == option])
            successor = Successor(heirs[0], bool(moved_to)) if is_renamed else None
            what = f"the {_NOUNS.get(option, option)} `{name}`"
            sought = Mention("target", name, 0, owner=_chooser(option))
            find = partial(_offsets, option, name)
            for page in holders:
                for mention in claims_in(pages, page, sought, find):
                    yield Gone(page, mention, what, path, successor, 3)


def _runs_here(pages: Pages, page: str, option: str) -> bool:
    """A manual runs the project's examples, and otherwise builds its reader's project."""
    return option == "example" or is_readme(page) or pages.is_for_contributors(page)


def _targets(code: Codebase, path: str) -> set[tuple[str, str]]:
    """What a file lets Cargo choose, each as the option that chooses it and its name."""
    if basename(path) == "Cargo.toml":
        names = package_in(path, code.text(path)).names
        return {*(targets_in(code.text(path)) or ()), *(("package", name) for name in names)}
    placed = re.search(_BY_ITS_PLACE, path)
    return {(_FOLDERS[placed[1]], placed[2])} if placed and code.view.snapshot.blob(path) else set()


def _is_offered(code: Codebase, option: str, name: str) -> bool:
    """A package's main program has its name, and `--package` also takes a dependency."""
    files = (
        p for file in ("Cargo.toml", "main.rs", name + ".rs") for p in code.by_name.get(file, ())
    )
    offered = {target for path in files for target in _targets(code, path)}
    is_main = option == "bin" and ("package", name) in offered
    return (
        is_main or (option, name) in offered or (option == "package" and code.is_dependency(name))
    )


def _chooser(option: str) -> str:
    return "--package|-p" if option == "package" else f"--{option}"


def _offsets(option: str, name: str, text: str) -> Iterator[int]:
    words = r"(?: (?!-- )[^\s&|;`]+){0,8}?"
    pattern = rf"{BUILDS_HERE}{words} (?:{_chooser(option)})[ =]{re.escape(name)}(?![\w-])"
    return (found.end() for found in re.finditer(pattern, text))

"""Finds the files in which a project's programs start."""

import re
from collections.abc import Collection, Iterator

from moorline.core.paths import basename, file_stem, is_under, normalise, parent
from moorline.graph.prose.codebase import Codebase, is_aside

from ..site.settings import read_text
from .product import is_of_the_product

_PROGRAMS = ("__main__.py", "main.py", "main.go", "main.rs", "manage.py", "Program.cs", "main.c")
_OF_CARGO = r"(?:^|/)src/bin/[^/]+\.rs$"


def programs(code: Codebase, files: Collection[str]) -> dict[str, bool]:
    """Each program's file, and whether the manifest at the root installs it as a command."""
    of_go = set(code.holding(["func main"], r"(?m)^func main\("))
    found = [p for p in files if basename(p) in _PROGRAMS or p in of_go or re.search(_OF_CARGO, p)]
    declared = [(manifest, path) for manifest, path in _declared(code, files) if path in files]
    installed = {path for manifest, path in declared if not parent(manifest)}
    if installed:  # Then a module of this name is just a module.
        found = [path for path in found if basename(path) != "main.py"]
    own = [*(path for _, path in declared), *filter(is_of_the_product, found)]
    return {path: path in installed for path in own or found}


def _declared(code: Codebase, files: Collection[str]) -> Iterator[tuple[str, str]]:
    for manifest in (p for p in code.by_name.get("pyproject.toml", ()) if not is_aside(p)):
        for table in re.findall(r"(?m)^\[[\w.]*scripts\]([^\[]*)", code.text(manifest)):
            for module in re.findall(r"""= *["']([\w.]+):""", table):
                yield from ((manifest, path) for path in code.python_files(module))
    for manifest in (p for p in code.by_name.get("package.json", ()) if not is_aside(p)):
        text = read_text(code.view.snapshot, manifest)
        for value in re.findall(r'"bin" *: *("[^"]*"|\{[^}]*\})', text):
            yield from ((manifest, _source_of(p, manifest, files)) for p in value.split('"'))


def _source_of(written: str, manifest: str, files: Collection[str]) -> str:
    """The file that a manifest names. For one that a build makes, the only source of that name."""
    path = normalise(written, parent(manifest)) or ""
    if path in files:
        return path
    namesakes = [
        file
        for file in files
        if file_stem(file) == file_stem(path) != "" and is_under(file, parent(manifest))
    ]
    return namesakes[0] if len(namesakes) == 1 else path

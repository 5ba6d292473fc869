"""Python's imports. The keys are `py:a/b` for `a.b`, and `py:/folder/b` for a relative one."""

import re
from collections.abc import Iterator
from functools import cache

from moorline.code.imports.index import CodeIndex, Scanned
from moorline.core.paths import ancestors, basename, join, normalise, parent

_ENDINGS = (".pyi", ".py", "/__init__.pyi", "/__init__.py")
"""The endings that a module's file may have. Python prefers the later ones."""
_SOURCE_FOLDERS = ("src", "lib")
COMMENT_OR_STRING = (
    r"#[^\n]*"
    # Atomic groups, because before Python 3.11.5 a group under `*+` mishandles a lookahead.
    r"|'''(?>(?:[^'\\]++|\\.|'(?!''))*)(?:'''|\Z)"
    r'|"""(?>(?:[^"\\]++|\\.|"(?!""))*)(?:"""|\Z)'
    r"|'(?:[^'\\\n]++|\\.)*+'?|\"(?:[^\"\\\n]++|\\.)*+\"?"
)
_STATEMENTS = (
    COMMENT_OR_STRING
    + r"|[\n;:][ \t]*+(?:from[ \t]*+(?P<origin>[.\w]++)[ \t\\\n]*+)?import\b[ \t]*+"
    r"(?P<names>\((?:[^()#]++|#[^\n]*+)*+\)|(?:[^\n;#\\]++|\\\n)*+)"
)


def scan(path: str, text: str) -> dict[str, str]:
    """Each imported module's key, with the names taken from it, or "" for the whole module."""
    taken: dict[str, set[str]] = {}
    for origin, listed in re.findall(_STATEMENTS, "\n" + text, re.S) if "import" in text else ():
        if not listed:
            continue
        items = re.sub(r"#.*|[()\\]", " ", listed).split(",")
        names = [words[0].replace(".", "/") for words in map(str.split, items) if words]
        module = _module_key(origin, path) if origin else "py:"
        if module is None:
            continue
        if origin:
            taken.setdefault(module, set()).update(names)
        for name in names:
            taken.setdefault(_inside(module, name), set()).add("")
    return {key: "" if "" in names else " ".join(sorted(names)) for key, names in taken.items()}


def _module_key(origin: str, path: str) -> str | None:
    name = origin.lstrip(".")
    dots = len(origin) - len(name)
    if not dots:
        return "py:" + name.replace(".", "/")
    place = normalise("./" + "../" * (dots - 1) + name.replace(".", "/"), parent(path))
    return None if place is None else "py:/" + place


def _inside(module: str, name: str) -> str:
    return module + name if module.endswith((":", "/")) else f"{module}/{name}"


class Resolver:
    """Finds a module from the folders above its importer, as running it there would."""

    def __init__(self, index: CodeIndex) -> None:
        self._index = index
        self._homes = cache(self._find_homes)
        self._installed = cache(self._find_installed)

    def keys_for(self, path: str) -> Iterator[str]:
        """A file's module name as seen from each folder above it that is not itself a package."""
        module = path.rpartition(".")[0]
        module = parent(module) if basename(module) == "__init__" else module
        yield "py:/" + module
        for home in ancestors(module):
            if not self._is_package(home):
                yield "py:" + module[len(home) :].lstrip("/")

    def resolve(self, scanned: Scanned) -> list[str]:
        """`from package import module` reaches the module, and not the package's own file."""
        path, key, names = scanned
        found = self._module(key, path)
        if found is None or (
            names
            and basename(found).startswith("__init__.")
            and all(self._module(_inside(key, name), path) for name in names.split())
        ):
            return []
        return [found]

    def _module(self, key: str, importer: str) -> str | None:
        if key.startswith("py:/"):
            return self._index.first_of(*((key[4:] + end).lstrip("/") for end in _ENDINGS[::-1]))
        homes = self._homes(key[3:])
        for folder in ancestors(importer) if homes else ():
            for home in (folder, *(join(folder, name) for name in _SOURCE_FOLDERS)):
                if home in homes and not self._is_package(home):
                    return homes[home]
        return self._installed(key[3:])

    def _find_homes(self, name: str) -> dict[str, str]:
        """Each file that could be this module, by the folder that would have to be on the path."""
        return {
            path[: -len(name + ending)].rstrip("/"): path
            for ending in _ENDINGS
            for path in self._index.ending_with(name + ending)
        }

    def _find_installed(self, name: str) -> str | None:
        """The module in a sibling project, if just one has a package of that name."""
        top = name.partition("/")[0]
        found = [
            path
            for home, path in self._homes(name).items()
            if {"test", "tests"}.isdisjoint(home.split("/"))
            and (basename(home) == "src" or self._is_package(join(home, top)))
            and not self._is_package(home)
        ]
        return found[0] if len(found) == 1 else None

    def _is_package(self, folder: str) -> bool:
        # A stray `__init__.py` at the root or in `src` does not stop imports from there.
        is_root = folder in ("", "src")
        return not is_root and self._index.first_of(folder + "/__init__.py") is not None

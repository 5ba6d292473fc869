"""Rust's paths, in `use` and in code. A path reaches the file of the last module in it.

The keys are `rs:/src/a/b` for `crate::a::b`, and `rs:name/a/b` for a path into another crate.
"""

import re
from collections.abc import Iterator

from moorline.code.imports.index import CodeIndex, Scanned
from moorline.core.paths import ancestors, basename, join, parent

_NOT_CODE = r"//[^\n]*|/\*.*?(?:\*/|\Z)|\bb?r(#*)\".*?\"\1|'(?:\\.|\")'|\"(?:[^\"\\]++|\\.)*+\"?"
_INLINE_MODULE = r"(?ms)^(#\[cfg\(test\)\]\s*)?(?:pub\S* )?mod \w+ \{\s*?\n.*?^\}"
_USE_OR_PATH = r"\buse\s+([\w\s:{},*]+);|(?<![\w:])(\w++(?:::\w++)+)"
_NAME = r"(?m)^\[(package|lib)\].*(?:\n(?!\[).*)*?\nname *= *[\"']([\w-]+)"
_OF_CRATES = ("bin", "tests", "examples", "benches")
"""Each file in such a folder is the root of a crate."""
_ROOTS = ("lib.rs", "main.rs", "mod.rs")
"""The files that stand for their folder."""
_STANDARD = ("std", "core", "alloc")


def scan(path: str, text: str) -> dict[str, str]:
    """Each module on a path, with the names that follow it, or the name of a manifest's crate."""
    if basename(path) == "Cargo.toml":
        named = dict(re.findall(_NAME, text))
        crate = named.get("lib") or named.get("package")
        return {"rs-crate": crate.replace("-", "_")} if crate else {}
    code = re.sub(_INLINE_MODULE, _as_seen_from_the_file, re.sub(_NOT_CODE, " ", text, flags=re.S))
    children = re.findall(r"\bmod (\w+);", code)
    following: dict[str, set[str]] = {}
    found = set(re.findall(_USE_OR_PATH, code.replace("r#", "")))
    used = {parts[-1] for tree, _ in found for parts in _paths_in(tree) if parts[1:]}
    for tree, written in found:
        for first, *rest in _paths_in(tree or written):
            if first[0].isupper() or first in _STANDARD or (written and first in used - {"self"}):
                continue
            module, names = _start(path, ["self"] * (first in children) + [first, *rest])
            for name in [*names, "self"]:
                following.setdefault(module, set()).add(name)
                module = f"{module.rstrip('/')}/{name}"
                if not name[0].islower():
                    break
    return {key: " ".join(sorted(names)) for key, names in following.items()}


def _as_seen_from_the_file(module: re.Match[str]) -> str:
    """In a module inside a file, `super` is that file. What its tests use, it does not need."""
    return "" if module[1] else re.sub(r"(?<!:)\bsuper::", "self::", module[0])


def _paths_in(tree: str) -> Iterator[list[str]]:
    """The paths in `a::{b, c::{d as e, *}}`, each as its parts."""
    above: list[list[str]] = [[]]
    parts: list[str] = []
    for token in re.findall(r"\w+|[{},*]", re.sub(r"\bas\s+\w+", "", tree) + ","):
        if token == "{":
            above.append(above[-1] + parts)
        elif token not in ",}":
            parts.append(token)
            continue
        elif parts:
            yield above[-1] + parts
        if token == "}" and above[1:]:
            above.pop()
        parts = []


def _start(path: str, parts: list[str]) -> tuple[str, list[str]]:
    """The key of the module at which a path starts, and the rest of the path."""
    sources = next((folder for folder in ancestors(path) if basename(folder) == "src"), "")
    is_apart = not sources or path.startswith(sources + "/bin/")
    if parts[0] == "crate":
        return "rs:/" + (parent(path) if is_apart else sources), parts[1:]
    if parts[0] not in ("self", "super"):
        return "rs:" + parts[0], parts[1:]
    is_root = is_apart and basename(parent(path)) in _OF_CRATES
    module = parent(path) if is_root else _module_of(path)
    while parts and parts[0] in ("self", "super"):
        module, parts = parent(module) if parts[0] == "super" else module, parts[1:]
    return "rs:/" + module, parts


def _module_of(path: str) -> str:
    return parent(path) if basename(path) in _ROOTS else path.removesuffix(".rs")


class Resolver:
    """Finds a module by Cargo's usual layout, and a crate by the repository's `Cargo.toml`s."""

    def __init__(self, index: CodeIndex) -> None:
        self._index = index
        rows = index.with_keys(["rs-crate"])
        self._crates = {row.detail: join(parent(row.path), "src") for row in rows}

    def keys_for(self, path: str) -> Iterator[str]:
        """A file is reached from inside its crate, and by the crate's name."""
        module = _module_of(path)
        yield "rs:/" + module
        for name, root in self._crates.items():
            if f"{module}/".startswith(root + "/"):
                yield f"rs:{name}{module[len(root) :]}"

    def resolve(self, scanned: Scanned) -> list[str]:
        """A module's file, unless every path only passes through it to another's."""
        crate, slash, rest = scanned.key.removeprefix("rs:").partition("/")
        if crate and crate not in self._crates:
            return []
        module = self._crates[crate] + slash + rest if crate else rest
        file = self._file_of(module)
        is_used = file and not all(self._file_of(join(module, n)) for n in scanned.detail.split())
        return [file] if file and is_used else []

    def _file_of(self, module: str) -> str | None:
        return self._index.first_of(module + ".rs", *(join(module, name) for name in _ROOTS))

"""Which files are a package's way in. Code that no package offers has no exports to break."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from moorline.impact.modules import INIT, SCRIPT_EXTENSIONS, Modules, script_places
from moorline.paths import ancestors, basename, join, normalise, parent
from moorline.snapshot import Snapshot
from moorline.syntax.languages import language_of
from moorline.syntax.source import decode

_JVM = (
    r"pom\.xml|build\.gradle(?:\.kts)?",
    r"java-library|maven-publish|android\.library|<distributionManagement|<scm>",
    r"spring-boot-(?:maven|gradle)-plugin|<packaging>war|<mainClass>|android\.application",
)
_LIBRARIES = {
    # language: (the manifest's name, what it says in a library, what it says in a program)
    "python": (
        r"pyproject\.toml|setup\.py",
        r"(?m)^\[(?:project|tool\.poetry|build-system)\]|\bsetup\(",
        r"Private ::|package(?:-mode)? *= *false",
    ),
    "go": (r"go\.mod", "", r"(?!)"),
    "rust": (r"Cargo\.toml", r"\[package\]", r"publish *= *false"),
    "java": _JVM,
    "kotlin": _JVM,
    "csharp": (r".*\.csproj", "", r"<OutputType>\w*Exe|Sdk\.(?:Web|Worker)|<IsPackable>false"),
    "ruby": (r".*\.gemspec", "", r"(?!)"),
    "php": (r"composer\.json", r'"autoload"', r'"type" *: *"project"'),
    "swift": (r"Package\.swift", r"\.library\(", r"(?!)"),
}
_HIDDEN_FOLDERS = frozenset(("internal", "impl", "private", "detail", "bin", "scripts"))
_OUTPUT_FOLDERS = frozenset("dist build lib out esm cjs es umd types typings src".split())


def python_entries(modules: Modules, path: str) -> Iterator[str]:
    """The modules through which users may reach what a Python file defines."""
    packages = modules.package_of(path)
    for folder in packages:
        if basename(folder).startswith("_"):
            return
        yield join(folder, INIT)
    found = modules.bindings(path)
    if found is None or basename(path).startswith("_"):
        return
    if not packages:
        name = re.escape(basename(path).removesuffix(".py")).replace("_", "[-_]")
        manifest = _library(modules.snapshot, path)
        is_named = rf"""(?i)(?:\bname *= *|py.modules *= *\[[^\]]*)["']{name}["']"""
        if found.listed or (manifest and re.search(is_named, manifest[1])):
            yield path
    elif found.listed or _is_bare_library(modules, join(packages[0], INIT)):
        yield path


def _is_bare_library(modules: Modules, top: str) -> bool:
    """A distribution whose top `__init__.py` offers nothing, so that users import its modules."""
    return not modules.exports(top) and _library(modules.snapshot, top) is not None


def script_package(snapshot: Snapshot, path: str) -> str | None:
    """The `package.json` that a file belongs to."""
    manifests = (join(folder, "package.json") for folder in ancestors(path))
    return next(filter(snapshot.blob, manifests), None)


def script_entries(snapshot: Snapshot, manifest: str, among: Iterable[str]) -> dict[str, str]:
    """The source file behind each import path of a package, or "" where none can be found.

    A path with a wildcard is filled in from `among`, because it may stand for any number of files.
    """
    folder = parent(manifest)
    entries: dict[str, str] = {}
    for subpath, targets in offered(snapshot, manifest).items():
        places = [place for target in targets for place in _sources_of(target, folder)]
        if "*" not in subpath:
            entries[subpath] = next(filter(snapshot.blob, places), "")
            continue
        for before, star, after in (place.partition("*") for place in places):
            for path in among if star else ():
                if path.startswith(before) and path.endswith(after) and snapshot.blob(path):
                    middle = path[len(before) : len(path) - len(after)].removesuffix("/index")
                    entries.setdefault(subpath.replace("*", middle), path)
    return entries


def offered(snapshot: Snapshot, manifest: str) -> dict[str, list[str]]:
    """The import paths that a `package.json` publishes, each with the files that it names."""
    try:
        fields = json.loads(decode(snapshot.read(manifest) or b"{}"))
    except (ValueError, RecursionError):
        return {}
    if not isinstance(fields, dict) or not fields or fields.get("private") is True:
        return {}
    exports = fields.get("exports")
    if isinstance(exports, dict) and any(key.startswith(".") for key in exports):
        return {key: targets for key, value in exports.items() if (targets := _scripts(value))}
    main = [exports, *(fields.get(key) for key in ("source", "module", "main", "types"))]
    return {".": _scripts(main) or ["index.js"]}


def _scripts(value: Any) -> list[str]:
    """The paths of code in a value of `exports`, under any conditions."""
    found = []
    pending = [value]
    for item in pending:
        if isinstance(item, dict | list):
            pending += item.values() if isinstance(item, dict) else item
        elif isinstance(item, str) and (
            item.endswith(SCRIPT_EXTENSIONS) or "." not in basename(item)
        ):
            found.append(item)
    return found


def _sources_of(target: str, folder: str) -> Iterator[str]:
    """A manifest names built files, such as `dist/cjs/a.js` for `src/a.ts`."""
    written = normalise(target)
    parts = (written or "").split("/")
    while len(parts) > 1 and parts[0] in _OUTPUT_FOLDERS:
        del parts[0]
    rest = "/".join(parts)
    for place in ("src/" + rest, written or "", "source/" + rest, "lib/" + rest, rest):
        yield from script_places(join(folder, place))
    if (
        len(parts) == 1 and "*" not in rest and rest != written
    ):  # A bundle, named after the package.
        yield from script_places(join(folder, "src/index"))


def is_library_file(snapshot: Snapshot, path: str) -> bool:
    """For the other languages: whether a file's public definitions reach other projects."""
    language, folders = language_of(path), path.lower().split("/")[:-1]
    if not _HIDDEN_FOLDERS.isdisjoint(folders):
        return False
    if language in ("c", "cpp"):
        return "include" in folders
    manifest = _library(snapshot, path)
    if manifest is None:
        return False
    if language == "go":
        return not _is_go_command(snapshot, path) and not _is_go_program(snapshot, manifest[0])
    return language != "rust" or _is_public_rust(snapshot, path, join(manifest[0], "src"))


def _library(snapshot: Snapshot, path: str) -> tuple[str, str] | None:
    """The folder and text of the nearest manifest, if it describes a library."""
    if language_of(path) not in _LIBRARIES:
        return None
    name, library, program = _LIBRARIES[language_of(path) or ""]
    for folder in ancestors(path):
        found = [
            join(folder, file) for file in snapshot.listdir(folder) if re.fullmatch(name, file)
        ]
        if found:
            text = "\n".join(decode(snapshot.read(file) or b"") for file in found)
            is_library = re.search(library, text) and not re.search(program, text)
            return (folder, text) if is_library else None
    return None


def _is_go_command(snapshot: Snapshot, path: str) -> bool:
    return bool(re.search(rb"(?m)^package main\b", snapshot.read(path) or b""))


def _is_go_program(snapshot: Snapshot, root: str) -> bool:
    """A module that is a command at its root, or releases binaries and has no package there.

    Go's capital letters then only share names between the program's own folders.
    """
    names = snapshot.listdir(root)
    code = [name for name in names if name.endswith(".go") and not name.endswith("_test.go")]
    if code:
        return all(_is_go_command(snapshot, join(root, name)) for name in code)
    return "cmd" in names and any("goreleaser" in name or name == "Dockerfile" for name in names)


def _is_public_rust(snapshot: Snapshot, path: str, source: str) -> bool:
    """Whether each module on the way from `lib.rs` is `pub`, or has its items passed on."""
    holders = [join(source, "lib.rs")]
    if not path.startswith(source + "/") or not snapshot.blob(holders[0]):
        return False
    inside = path[len(source) + 1 :].removesuffix(".rs").removesuffix("/mod")
    for name in inside.split("/") if inside != "lib" else ():
        text = b"\n".join(snapshot.read(holder) or b"" for holder in holders)
        passed_on = rf"\bpub\s+(?:mod\s+|use\s+(?:self::|crate::)?){re.escape(name)}\b"
        if not re.search(passed_on, decode(text)):
            return False
        source = join(source, name)
        holders = [source + ".rs", join(source, "mod.rs")]
    return True

"""What manifests name: scripts and targets, packages, programs and dependencies."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from moorline.core.paths import basename

PACKAGE_FILES = ("package.json", "pyproject.toml", "setup.py", "setup.cfg", "Cargo.toml", "go.mod")

_TOOLS = (
    (r"package\.json", "npm"),
    (r"(?:GNU)?[mM]akefile(?:\.\w+)*|.*\.mk", "make"),
    (r"\.?[jJ]ustfile|.*\.just", "just"),
    (r"[tT]askfile(?:\.\w+)?\.ya?ml", "task"),
    (r"tox\.(?:ini|toml)|setup\.cfg|pyproject\.toml", "tox"),
    (r"noxfile\.py", "nox"),
)
_TARGETS = {
    "make": r"(?m)^([\w%$(][^:=#\n]*?)[ \t]*::?(?![:=])",
    "just": r"(?m)^(?:alias +([\w-]+) *:=|mod +([\w-]+)|@?([\w-]+)(?: [^:\n]*)?:(?!=))",
    "task": r"(?m)^  ([\w:.-]+):(?: |$)|^ +aliases: *\[(.*)\]",
    "tox": r"(?m)^\[(?:testenv:|(?:tool\.tox\.)?env\.)(.+)\]|^env_?list *=(.*(?:\n[ \t]+.*)*)",
    "nox": r"@(?:nox\.)?session\b(?:[^@]*?\bname=f?[\"']([^\"'\s]+))?[^@]*?\bdef (\w+)",
}

_REQUIREMENT = r"(?m)(?:^\s*|[\[,] ?)\"([A-Za-z][\w.-]*) ?(?:[\[<>=~!(;]|\",?$)"


class Package(NamedTuple):
    """What one manifest says about the package that it describes."""

    names: tuple[str, ...] = ()
    programs: tuple[str, ...] = ()
    dependencies: tuple[str, ...] = ()


def tool_of(path: str) -> str:
    """The tool that runs the scripts in a file, or "" if it holds none."""
    return next((tool for pattern, tool in _TOOLS if re.fullmatch(pattern, basename(path))), "")


def scripts_in(tool: str, text: str) -> Iterator[tuple[str, int, str]]:
    """Each script's name, line and command. A name with `%`, `$` or `{` stands for several."""
    if tool == "npm":
        start = max(text.find('"scripts"'), 0)
        for name, command in _table(_json(text), "scripts").items():
            yield name, text.count("\n", 0, max(text.find(f'"{name}"', start), 0)) + 1, str(command)
        return
    lists = _lists_in(text) if tool == "make" else {}
    for found in re.finditer(_TARGETS[tool], text):
        recipe = re.match(r".*((?:\n(?:\t| {2,}).*)*)", text[found.end() :])
        names = " ".join(filter(None, found.groups()))
        names = " ".join(lists.get(name, name) for name in names.split(" "))
        names = re.sub(r"^\{([\w, -]+)\}$", r"\1", names)  # One section for several of tox's.
        for name in re.findall(r"(?:\{[^}]*\}|[^\s,\"'\[\]])+", names):
            yield name, text.count("\n", 0, found.start()) + 1, recipe[1].strip() if recipe else ""


def _lists_in(makefile: str) -> dict[str, str]:
    """The words of each variable, under the spelling `$(NAME)`. They may hold other variables."""
    lists: dict[str, str] = {}
    for name, words in re.findall(r"(?m)^(\w+) *[:?+]?=((?:\\\n|[^#\n])*)", makefile):
        variable = f"$({name})"
        plain = re.sub(r"\$[({].*[)}]", variable, words.replace("\\\n", " "))
        lists[variable] = f"{lists.get(variable, '')} {plain}"
    return lists


def exported_paths(package_json: str) -> list[str]:
    """The paths under `exports`, such as `./glazes`. None are listed where any may be imported."""
    manifest = _json(package_json)
    # pnpm and Yarn publish these in place of the manifest's own.
    exports = _table(manifest, "publishConfig").get("exports") or manifest.get("exports")
    keys = list(exports) if isinstance(exports, dict) else []
    paths = [re.sub(r"/$", "/*", key) for key in keys if key.startswith(".")]
    return paths or (["."] if exports else [])


def package_in(path: str, text: str) -> Package:
    """Read one of `PACKAGE_FILES`. One that is malformed names nothing."""
    file = basename(path)
    if file == "package.json":
        data = _json(text)
        names = _texts(data.get("name"))
        programs = [name.rpartition("/")[2] for name in names if isinstance(data.get("bin"), str)]
        needed = [name for key in data if key.endswith("ependencies") for name in _table(data, key)]
        return Package(names, (*programs, *_table(data, "bin")), tuple(needed))
    if file == "go.mod":
        names = tuple(re.findall(r"(?m)^module +(\S+)", text))
        needed = re.findall(r"(?m)^(?:require|\s)\s*(\S+) v", text)
        return Package(names, tuple(map(last_part, names)), tuple(needed))
    if file.startswith("setup."):
        names = tuple(re.findall(r"(?m)^\s*name *= *[\"']?([\w.-]+)", text)[:1])
        return Package(names, tuple(re.findall(r"([\w-]+) *= *[\w.]+:\w+", text)))
    if not (data := _toml(text)):
        return Package()
    if file == "Cargo.toml":
        names = _texts(_table(data, "package").get("name"))
        binaries = re.findall(r"\[\[bin\]\][^\[]*?\bname *= *\"([\w-]+)", text)
        tables = (data, _table(data, "workspace"))
        needed = [
            n for t in tables for key in t if key.endswith("dependencies") for n in _table(t, key)
        ]
        return Package(names, (*names, *binaries), tuple(needed))
    tables = (_table(data, "project"), _table(_table(data, "tool"), "poetry"))
    return Package(
        tuple(name for table in tables for name in _texts(table.get("name"))),
        tuple(name for table in tables for name in _table(table, "scripts")),
        (*re.findall(_REQUIREMENT, text), *_bare_requirements(tables[0])),
    )


def _bare_requirements(project: dict[str, Any]) -> Iterator[str]:
    """Those with no version, which in a list of one line look like any other string."""
    for listed in (project.get("dependencies"), *_table(project, "optional-dependencies").values()):
        names = map(str, listed if isinstance(listed, list) else ())
        yield from (name for name in names if re.fullmatch(r"[\w.-]+", name))


def names_its_library(cargo: str) -> bool:
    """Whether a Cargo.toml gives its library a name apart from the package's."""
    return "name" in _table(_toml(cargo), "lib")


def extras_in(path: str, text: str) -> set[str] | None:
    """The extras of a pyproject.toml or the features of a Cargo.toml. None if it does not tell."""
    data = _toml(text)
    if basename(path) == "Cargo.toml":
        return {*_table(data, "features"), *_implied_features(text, data)} if data else None
    project, poetry = _table(data, "project"), _table(_table(data, "tool"), "poetry")
    if "optional-dependencies" in str(project.get("dynamic")) or not (project or poetry):
        return None
    extras = (*_table(project, "optional-dependencies"), *_table(poetry, "extras"))
    # Installers take `A_b` and `a-b` for the same extra.
    return {re.sub("[-_]", joint, extra.lower()) for extra in extras for joint in "-_"}


def targets_in(cargo: str) -> set[tuple[str, str]] | None:
    """The kind and name of each target that a Cargo.toml declares. None if it cannot be read."""
    data = _toml(cargo)
    lists = ((kind, data.get(kind)) for kind in ("example", "bin", "test", "bench"))
    tables = ((kind, each) for kind, found in lists if isinstance(found, list) for each in found)
    named = {(kind, str(each.get("name"))) for kind, each in tables if isinstance(each, dict)}
    return named if data or not cargo.strip() else None


def _implied_features(text: str, manifest: dict[str, Any]) -> Iterator[str]:
    """An optional dependency is a feature too, unless some feature asks for it with `dep:`."""
    yield "default"
    targets = _table(manifest, "target")
    for holder in (manifest, *(_table(targets, target) for target in targets)):
        for needed in (_table(holder, key) for key in ("dependencies", "build-dependencies")):
            optional = (name for name in needed if _table(needed, name).get("optional"))
            yield from (name for name in optional if f'"dep:{name}"' not in text)


def last_part(package: str) -> str:
    """The word by which code calls a package: `cli` for `github.com/urfave/cli/v3`."""
    return re.sub(r"/v\d+$", "", package).rpartition("/")[2]


def _json(text: str) -> dict[str, Any]:
    import json

    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


def _toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError):
        return {}


def _table(data: dict[str, Any], key: str) -> dict[str, Any]:
    found = data.get(key)
    return found if isinstance(found, dict) else {}


def _texts(value: object) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else ()

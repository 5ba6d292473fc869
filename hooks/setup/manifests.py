"""What package manifests say, and the folders that they say it about."""

import configparser
import html
import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

from moorline.code.languages.table import extension_of
from moorline.core.paths import basename, join, parent
from moorline.repo.snapshot import Snapshot
from moorline.text.decoding import decode_or_empty
from moorline.text.strings import one_line

_EXTENSIONS = {
    ("pyproject.toml", "setup.cfg", "setup.py"): "py pyx",
    ("package.json", "jsr.json", "deno.json"): "js jsx mjs cjs ts tsx mts cts vue svelte astro",
    ("Cargo.toml",): "rs",
    ("composer.json",): "php",
    ("pom.xml",): "java kt scala groovy",
    ("*.csproj",): "cs",
    ("*.gemspec",): "rb",
}
"""Each kind of manifest, with the code that it packages."""
_PACKAGED = {name: code.split() for names, code in _EXTENSIONS.items() for name in names}


def is_manifest(path: str) -> bool:
    """Whether a file, by its name, may describe a package."""
    return bool(_packaged_by(path))


def share_packaged(manifest: str, files: Sequence[str]) -> float:
    """The share of some source files that are in a manifest's own language."""
    own = _packaged_by(manifest)
    return sum(extension_of(path) in own for path in files) / max(len(files), 1)


def _packaged_by(path: str) -> list[str]:
    return _PACKAGED.get(basename(path)) or _PACKAGED.get("*." + extension_of(path), [])


def manifest_descriptions(snapshot: Snapshot, path: str) -> Iterator[tuple[str, str]]:
    """A manifest's description for its own folder, and for the folder with its package's code."""
    text = decode_or_empty(snapshot.read(path))
    try:
        fields = _fields(basename(path), text)
    except (ValueError, AttributeError, RecursionError, configparser.Error):
        return
    name, description = fields.get("name"), fields.get("description")
    if not isinstance(description, str):
        return
    folder = parent(path)
    yield folder, one_line(description)
    homes = ["src", "lib", "source"]
    if basename(path).startswith(("pyproject", "setup")):
        module = re.sub(r"[-.]", "_", str(name)).lower()
        homes = [join(top, module) for top in ("src", "", "lib")]
        inside = ("src/" + child for child in snapshot.listdir(join(folder, "src")))
        packages = [home for home in inside if snapshot.exists(join(folder, home + "/__init__.py"))]
        homes += packages if len(packages) == 1 else []
    elif basename(path) == "pom.xml":
        homes = [_top_package(snapshot, folder)]
    home = next(filter(snapshot.is_folder, (join(folder, home) for home in homes)), None)
    if home:
        yield home, one_line(description)


def _top_package(snapshot: Snapshot, folder: str) -> str:
    """Down from Maven's source folder, for as long as there is only one way to go."""
    home = "src/main/java"
    while len(names := set(snapshot.listdir(join(folder, home))) - {"module-info.java"}) == 1:
        below = join(home, names.pop())
        if not snapshot.is_folder(join(folder, below)):
            break
        home = below
    return home


def _fields(name: str, text: str) -> dict[str, Any]:
    if name.endswith((".xml", ".csproj")):
        # Plugins have descriptions too, and `${…}` or `$(…)` is filled in only by a build.
        text = re.sub(r"(?s)<!--.*?-->", "", text[:100_000])
        own = re.split(r"<(?:build|profiles|reporting)>", text, maxsplit=1)[0]
        said = re.search(r"<[dD]escription>([^<$]+)</", own)
        return {"description": html.unescape(said[1])} if said else {}
    if name.endswith(".gemspec"):
        said = re.search(r"""(?m)\.summary\s*=\s*(["'])([^\n#]+?)\1\s*$""", text)
        return {"description": said[2]} if said else {}
    if name.endswith(".json"):
        return dict(json.loads(text).items())
    if name.endswith(".toml"):
        data = tomllib.loads(text)
        table = data.get("project") or data.get("package") or data.get("tool", {}).get("poetry", {})
        return dict(table.items())
    if name == "setup.cfg":
        parser = configparser.ConfigParser(interpolation=None)
        parser.read_string(text)
        return dict(parser["metadata"]) if "metadata" in parser else {}
    found = re.findall(r"""\b(name|description)\s*=\s*(["'])([^\n]+?)\2\s*[,)]""", text)
    return {key: value for key, _, value in reversed(found)}

"""What package manifests say, and the folders that they say it about."""

import configparser
import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from moorline.formats.text import one_line
from moorline.paths import basename, join, parent
from moorline.snapshot import Snapshot

MANIFESTS = (
    *("pyproject.toml", "setup.cfg", "setup.py"),
    *("package.json", "jsr.json", "deno.json", "Cargo.toml", "composer.json"),
)


def manifest_descriptions(snapshot: Snapshot, path: str) -> Iterator[tuple[str, str]]:
    """A manifest's description for its own folder, and for the folder with its package's code."""
    text = (snapshot.read(path) or b"").decode("utf-8-sig", "replace")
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
    home = next(filter(snapshot.is_folder, (join(folder, home) for home in homes)), None)
    if home:
        yield home, one_line(description)


def _fields(name: str, text: str) -> dict[str, Any]:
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

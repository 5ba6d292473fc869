"""Imports of a path that the project's package no longer offers, by `exports` or as a file."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import partial

from moorline.code.names.manifests import exported_paths, package_in
from moorline.core.paths import ancestors, basename, file_stem, join, parent
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import Pages
from moorline.graph.prose.paths import is_out_of_sight
from moorline.mentions.edits import Edits
from moorline.mentions.records import Gone
from moorline.mentions.written import claims_in
from moorline.text.prose.records import Mention

_SCRIPT = r"\.[cm]?js$"


def lost_entries(edits: Edits, pages: Pages) -> Iterator[Gone]:
    """The places that import or cite `kiln/glazes`, once `exports` has no `./glazes`."""
    for source, entry in (*_withdrawn(edits), *_removed(edits)):
        sought = Mention("package", entry, 0, "reference", "javascript")
        find = partial(_offsets, entry, edits.change.head.exists(entry))
        for page in pages.holding([entry]):
            for mention in claims_in(pages, page, sought, find):
                yield Gone(page, mention, f"the export `{entry}`", source, None, 3)


def _withdrawn(edits: Edits) -> Iterator[tuple[str, str]]:
    """Each manifest with a path that it no longer offers. Without `exports`, it offers any."""
    for path in edits.paths:
        if basename(path) != "package.json" or is_aside(path):
            continue
        texts = edits.before.text(path), edits.after.text(path)
        old, new = map(exported_paths, texts)
        names = set(package_in(path, texts[0]).names) & set(package_in(path, texts[1]).names)
        for key in (key for key in old if new and key != "." and "*" not in key):
            if not any(fnmatchcase(key, pattern) for pattern in new):
                yield from ((path, name + key[1:]) for name in names)


def _removed(edits: Edits) -> Iterator[tuple[str, str]]:
    """Each removed script of a package that has no `exports`, with the paths that imported it."""
    code, head = edits.after, edits.change.head
    for path in (p for p in edits.paths if re.search(_SCRIPT, p) and not head.blob(p)):
        stem = re.sub(_SCRIPT, "", path)
        beside = map(file_stem, head.listdir(parent(path)))
        is_kept = head.is_folder(stem) or basename(stem) in beside
        if is_kept or is_aside(path) or is_out_of_sight(head, path):
            continue  # A build may make it, or a folder has taken its place.
        nearest = (join(folder, "package.json") for folder in ancestors(path))
        manifest = next(filter(code.packages.__contains__, nearest), "")
        if manifest and not exported_paths(code.text(manifest)):
            below = [place.removeprefix(join(parent(manifest), "")) for place in (path, stem)]
            if edits.change.renames.get(path, "").endswith("/" + below[0]):
                continue  # The whole package may have moved into a workspace.
            yield from ((path, f"{n}/{b}") for b in below for n in code.packages[manifest].names)


def _offsets(entry: str, is_also_a_path: bool, text: str) -> Iterator[int]:
    imported = rf"""(?:\b(?:from|import) +|\b(?:require|import)\()["']{re.escape(entry)}["']"""
    cited = "" if is_also_a_path else f"|`{re.escape(entry)}`"
    return (found.start() for found in re.finditer(imported + cited, text))

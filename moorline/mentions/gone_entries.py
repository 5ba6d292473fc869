"""Imports of a path that a change took out of `exports` in the project's package.json."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import partial

from moorline.code.names.manifests import exported_paths, package_in
from moorline.core.paths import basename
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import Pages
from moorline.mentions.edits import Edits
from moorline.mentions.records import Gone
from moorline.mentions.written import claims_in
from moorline.text.prose.records import Mention


def lost_entries(edits: Edits, pages: Pages) -> Iterator[Gone]:
    """The places that import or cite `kiln/glazes`, once `exports` has no `./glazes`."""
    for manifest, entry in _withdrawn(edits):
        sought = Mention("package", entry, 0, "reference", "javascript")
        find = partial(_offsets, entry, edits.change.head.exists(entry))
        for page in pages.holding([entry]):
            for mention in claims_in(pages, page, sought, find):
                yield Gone(page, mention, f"the export `{entry}`", manifest, None, 3)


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


def _offsets(entry: str, is_also_a_path: bool, text: str) -> Iterator[int]:
    imported = rf"""(?:\b(?:from|import) +|\b(?:require|import)\()["']{re.escape(entry)}["']"""
    cited = "" if is_also_a_path else f"|`{re.escape(entry)}`"
    return (found.start() for found in re.finditer(imported + cited, text))

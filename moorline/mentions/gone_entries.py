"""Imports of a path that a change took out of `exports` in the project's package.json."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from moorline.code.names.manifests import exported_paths, package_in
from moorline.core.paths import basename
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import Pages
from moorline.mentions.edits import Edits
from moorline.mentions.records import Gone
from moorline.text.prose.excuses import says_gone
from moorline.text.prose.records import Mention, Passage


def lost_entries(edits: Edits, pages: Pages) -> Iterator[Gone]:
    """The places that import or cite `kiln/glazes`, once `exports` has no `./glazes`."""
    for manifest, entry in _withdrawn(edits):
        for page in filter(pages.is_checked, pages.holding([entry])):
            for passage in pages.page(page).passages:
                found = tuple(_places(passage, entry, edits.change.head.exists(entry)))
                for mention in pages.claims_of(passage._replace(mentions=found)):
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


def _places(passage: Passage, entry: str, is_also_a_path: bool) -> Iterator[Mention]:
    if entry not in passage.text or says_gone(passage.text):
        return
    written = rf"""(?:\b(?:from|import) +|\b(?:require|import)\()["']{re.escape(entry)}["']"""
    for line, text in enumerate(passage.text.split("\n"), passage.start):
        is_cited = f"`{entry}`" in text and not is_also_a_path
        if is_cited or (re.search(written, text) and not text.startswith("-")):
            yield Mention("package", entry, line, "reference", "javascript")

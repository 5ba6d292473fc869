"""Installs of an optional part that a change took out of a manifest.

Python calls such a part an extra, as in `pip install kiln[fast]`, and Cargo calls it a feature.
"""

import re
from collections.abc import Iterator

from moorline.code.names.manifests import extras_in, package_in
from moorline.core.paths import basename, is_under, parent
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import Pages
from moorline.mentions.edits import Edits
from moorline.mentions.records import Gone
from moorline.text.prose.excuses import says_gone
from moorline.text.prose.records import Mention, Passage

_NOUNS = {"pyproject.toml": "extra", "Cargo.toml": "feature"}


def lost_extras(edits: Edits, pages: Pages) -> Iterator[Gone]:
    """The places that ask for the package with an extra or a feature that it no longer has."""
    for path in (p for p in edits.paths if basename(p) in _NOUNS and not is_aside(p)):
        texts = edits.before.text(path), edits.after.text(path)
        old, new = (extras_in(path, text) for text in texts)
        if old is None or new is None:
            continue
        for package in set(package_in(path, texts[0]).names) & set(
            package_in(path, texts[1]).names
        ):
            for extra in sorted(old - new):
                yield from _of_extra(pages, path, package, extra)


def _of_extra(pages: Pages, manifest: str, package: str, extra: str) -> Iterator[Gone]:
    what = f"the {_NOUNS[basename(manifest)]} `{extra}` of `{package}`"
    for page in filter(pages.is_checked, pages.holding([extra])):
        is_here = pages.is_for_contributors(page) and is_under(page, parent(manifest))
        asking = _asking(manifest, package, is_here)
        for passage in pages.page(page).passages:
            found = tuple(_places(passage, asking, extra))
            for mention in pages.claims_of(passage._replace(mentions=found)):
                yield Gone(page, mention, what, manifest, None, 3)


def _asking(manifest: str, package: str, is_here: bool) -> str:
    """A pattern for a list of a package's optional parts. Contributors install it from `.`."""
    name = r"(?<![\w-])" + "[-_.]".join(map(re.escape, re.split("[-_.]", package)))
    if manifest.endswith("Cargo.toml"):
        in_manifest = rf"{name} *= *\{{[^{{}}]*?\bfeatures *= *\[([^\]]*)\]"
        in_command = rf"cargo (?:add|install) .*{name} .*?(?:--features|-F)[ =](\"[^\"]*\"|\S+)"
        return f"{in_manifest}|{in_command}"
    local = r"|(?<=[ \"'])\." if is_here else ""
    return rf"(?i)(?:{name}{local})\\?\[([\w,. -]+)\\?\](?!\()"


def _places(passage: Passage, asking: str, extra: str) -> Iterator[Mention]:
    if extra not in passage.text or says_gone(passage.text):
        return
    for listed in re.finditer(asking, passage.text):
        group = listed.lastindex or 0
        if found := re.search(rf"(?<![\w/-]){re.escape(extra)}(?![\w/-])", listed[group]):
            line = passage.text.count("\n", 0, listed.start(group) + found.start())
            yield Mention("name", extra, passage.start + line, "reference")

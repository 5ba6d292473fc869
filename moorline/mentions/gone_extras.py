"""Installs of an optional part that a change took out of a manifest.

Python calls such a part an extra, as in `pip install kiln[fast]`, and Cargo calls it a feature.
"""

import re
from collections.abc import Iterator
from functools import partial

from moorline.code.names.manifests import extras_in, package_in
from moorline.core.paths import ancestors, basename, join
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import Pages, is_readme
from moorline.mentions.edits import Edits
from moorline.mentions.gone_targets import BUILDS_HERE
from moorline.mentions.records import Gone
from moorline.mentions.written import claims_in
from moorline.text.prose.records import Mention

_NOUNS = {"pyproject.toml": "extra", "Cargo.toml": "feature"}


def lost_extras(edits: Edits, pages: Pages) -> Iterator[Gone]:
    """The places that ask for the package with an extra or a feature that it no longer has."""
    for path in (p for p in edits.paths if basename(p) in _NOUNS and not is_aside(p)):
        texts = edits.before.text(path), edits.after.text(path)
        old, new = (extras_in(path, text) for text in texts)
        if old is None or new is None or old <= new:
            continue
        was, now = (set(package_in(path, text).names) for text in texts)
        for package, extra in sorted((p, extra) for p in was & now for extra in old - new):
            what = f"the {_NOUNS[basename(path)]} `{extra}` of `{package}`"
            for page in pages.holding([extra]):
                asking = _asking(path, package, _is_installed_from(pages, page, path))
                sought, find = Mention("name", extra, 0, "reference"), partial(_in, asking, extra)
                for mention in claims_in(pages, page, sought, find):
                    yield Gone(page, mention, what, path, None, 3)


def _is_installed_from(pages: Pages, page: str, manifest: str) -> bool:
    """Whether a page means this package by `.`: it is about the repository, and none is nearer."""
    names = (basename(manifest), *["setup.py"] * manifest.endswith("pyproject.toml"))
    nearest = (join(folder, name) for folder in ancestors(page) for name in names)
    is_nearest = next(filter(pages.knowledge.snapshot.blob, nearest), None) == manifest
    return is_nearest and (is_readme(page) or pages.is_for_contributors(page))


def _asking(manifest: str, package: str, is_here: bool) -> str:
    """A pattern whose last group is a list of a package's optional parts."""
    name = r"(?<![\w-])" + "[-_.]".join(map(re.escape, re.split("[-_.]", package)))
    if manifest.endswith("Cargo.toml"):
        table = rf"(?:{name} *= *\{{|dependencies\.{name}\])[^{{}}\[]{{0,200}}?"
        words = r"(?: [^\s&|;`]+){0,6}?"
        command = rf"cargo (?:add|install){words} {name}{words} (?:--features|-F)[ =]"
        if is_here:  # It builds the package in whose folder it is run.
            elsewhere = (
                r"(?![^\n`&|;]* (?:-p|--package|--manifest-path|--workspace|--all)(?![\w-]))"
            )
            building = rf"{BUILDS_HERE}{elsewhere}{words}"
            command = rf"(?:{command}|{building} (?:--features|-F)[ =])"
        return rf"{table}\bfeatures *= *\[([^\]]*)\]|{command}(\"[^\"]*\"|'[^']*'|[\w,-]+)"
    here = r"|\." if is_here else ""
    # An older version, which `==` or `<` asks for, still has the extra.
    return rf"(?i)(?<![^\s\"'`])(?:{name}{here})\\?\[([\w,. -]+)\\?\](?!\(| ?(?:==|<))"


def _in(asking: str, extra: str, text: str) -> Iterator[int]:
    """The offsets of an extra. A line that also asks for another tells which replaces it."""
    word = re.compile(rf"(?<![\w/-]){re.escape(extra)}(?![\w/-])")
    lists = [(found, found.lastindex or 0) for found in re.finditer(asking, text)]
    places = [(found, word.search(text, *found.span(group))) for found, group in lists]
    others = {text.count("\n", 0, found.start()) for found, place in places if not place}
    for found, place in places:
        is_built = re.match(BUILDS_HERE, found[0])
        if is_built and re.search(r"\bcd \S*/", text[: found.start()]):
            continue  # Cargo then builds another package.
        if place and text.count("\n", 0, found.start()) not in others:
            yield place.start()

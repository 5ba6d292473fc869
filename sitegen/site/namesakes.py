"""Finds the file that a link names, where only the project's own generator knows the way to it.

GitHub's wiki finds a page by its name in any folder, a versioned manual falls back on another
version, MkDocs takes files in from folders of its settings, and Sphinx picks a picture's format.
"""

import re
from collections.abc import Iterable

from moorline.core.paths import ancestors, basename, is_under

_DOCS_HOME = re.compile(r"(?i)(?:.*?/)??(?:docs?|documentation|website|site|wiki|book|guide)/")
"""The outermost folder of a manual. A generator looks no further, and nor may a guess."""
_ENDINGS = ("", ".md", ".mdx", ".rst", ".markdown")
_OF_A_PICTURE = (".svg", ".png", ".jpg", ".gif")


class Namesakes:
    """The files of a repository by their names."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name: dict[str, list[str]] = {}
        for path in sorted(paths):
            self._by_name.setdefault(_folded(basename(path)), []).append(path)

    def nearest(self, written: str, holder: str) -> str:
        """The nearest file in the manual of `holder` whose path ends as a link does, or ""."""
        home = _DOCS_HOME.match(holder)
        tail = "/" + _folded(re.sub(r"^(?:\.{0,2}/)+", "", written)).rstrip("/")
        if home is None or re.fullmatch(r"/(?:index|readme)(?:\.\w+)?", tail):
            return ""  # Any folder has such a page.
        endings = _OF_A_PICTURE if tail.endswith(".*") else _ENDINGS
        found = [
            path
            for wanted in (tail.removesuffix(".*") + ending for ending in endings)
            for path in self._by_name.get(basename(wanted), ())
            if f"/{_folded(path)}".endswith(wanted) and path != holder and path.startswith(home[0])
        ]
        return next((p for up in ancestors(holder) for p in found if is_under(p, up)), "")


def _folded(path: str) -> str:
    """Jekyll serves `_guides/` as `guides/`."""
    return re.sub(r"(?<![^/])_(?=[^/]+/)", "", path.lower().replace(" ", "-"))

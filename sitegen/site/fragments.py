"""Puts into a reStructuredText page the text of the files that it includes and that are no pages.

As in docutils, this comes before parsing, so a fragment can define links and open sections.
"""

import re
from collections.abc import Callable

from moorline.core.paths import normalise, parent
from moorline.repo.snapshot import Snapshot

from .settings import read_readme

_WHOLE_FILE = r"(?m)^\.\. +include:: +([\w./-]+) *$(?!\n +:)"
"""With an option, only a part may be meant. An indented directive may stand in an example."""
_OF_PROSE = r"(?i)(?:\.(?:inc|txt|rsti|irst)|\.rst\.\w+|(?:^|/)(?-i:[A-Z_]+))$"
_MOST_FRAGMENTS = 100


def with_fragments(
    snapshot: Snapshot, page: str, root: str, may_publish: Callable[[str], bool]
) -> tuple[str, list[str]]:
    """A page's screened text, and the files that it comes from. `root` is Sphinx's folder."""
    sources = [page]

    def text_of(*holders: str) -> str:
        def taken_in(found: re.Match[str]) -> str:
            # Sphinx starts from the page and docutils from the fragment. A guess at any other
            # place could publish a file that only shares its name with a generated one.
            folders = [root] if found[1][0] == "/" else [parent(page), parent(holders[-1])]
            places = (normalise(found[1].lstrip("/"), folder) or "" for folder in folders)
            path = next(filter(snapshot.blob, places), "")
            may_grow = path not in holders and len(sources) <= _MOST_FRAGMENTS
            if not (may_grow and re.search(_OF_PROSE, path) and may_publish(path)):
                return found[0]
            sources.append(path)
            return f"\n{text_of(*holders, path)}\n"

        return re.sub(_WHOLE_FILE, taken_in, read_readme(snapshot, holders[-1]))

    return text_of(page), list(dict.fromkeys(sources))

"""Puts into a reStructuredText page the text of the files that it includes and that are no pages.

As in docutils, this comes before parsing, so a fragment can define links and open sections.
"""

import re
from collections.abc import Callable

from moorline.graph.prose.paths import locate
from moorline.repo.snapshot import Snapshot
from moorline.text.prose.records import Mention

from .settings import read_readme

_WHOLE_FILE = r"(?m)^\.\. +include:: +([\w./-]+) *$(?!\n +:)"
"""With an option, only a part may be meant. An indented directive may stand in an example."""
_OF_PROSE = r"(?i)(?:\.(?:inc|txt|rsti|irst)|\.rst\.\w+|(?:^|/)(?-i:[A-Z_]+))$"
_MOST_FRAGMENTS = 100


def with_fragments(
    snapshot: Snapshot, page: str, may_publish: Callable[[str], bool]
) -> tuple[str, list[str]]:
    """A page's screened text, and the files that it comes from. Each is taken in once."""
    sources = [page]

    def text_of(holder: str) -> str:
        def taken_in(found: re.Match[str]) -> str:
            link = Mention("link", found[1], 0)
            path = locate(snapshot, link, holder) or locate(snapshot, link, page) or ""
            is_new = path not in sources and len(sources) <= _MOST_FRAGMENTS
            if not (is_new and re.search(_OF_PROSE, path) and may_publish(path)):
                return found[0]
            sources.append(path)
            return f"\n{text_of(path)}\n"

        return re.sub(_WHOLE_FILE, taken_in, read_readme(snapshot, holder))

    return text_of(page), sources

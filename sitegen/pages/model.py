"""The records of a publication."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from moorline.anchors.status import AnchorStatus
from moorline.core.model import Entry


class Trust(NamedTuple):
    """How far a page can be relied on, as of the time of the published commit."""

    tier: str
    verified: tuple[Mapping[str, str], ...]
    status: str
    """OKF's word: `draft`, `stable` or `deprecated`."""
    drifted: bool
    stale: bool
    confidence: float | None
    date: str


class Page(NamedTuple):
    """One entry, ready to be shown."""

    path: str
    entry: Entry
    make_text: Callable[[], str]
    trust: Trust
    anchors: tuple[AnchorStatus, ...]
    frontmatter: str = ""
    """A wiki page's original frontmatter, with its `---` lines."""

    @property
    def text(self) -> str:
        """The entry's own Markdown, with links relative to `path`. A rebuild needs few of them."""
        return self.make_text()

"""Why a change is high-impact."""

from collections.abc import Sequence
from typing import NamedTuple


class Reason(NamedTuple):
    """One fact about a change. `trigger` is its switch in the configuration."""

    trigger: str
    message: str
    """A clause that can follow "this change"."""
    path: str
    line: int = 1
    entry: str = ""
    """The gate or aspect that `Affects` must name for it."""

    def text(self) -> str:
        """The clause, with its place unless it names that already."""
        return self.message if self.path in self.message else f"{self.message} ({self.path})"


def listed(names: Sequence[str], limit: int = 5) -> str:
    """The first few of some names, and how many more there are."""
    more = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + more

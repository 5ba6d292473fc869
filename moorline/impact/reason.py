"""Why a change is high-impact."""

import re
from typing import NamedTuple


class Reason(NamedTuple):
    """One reason why a change is high-impact. `trigger` is the setting that turns it off."""

    trigger: str
    message: str
    """A clause that can follow "this change"."""
    path: str
    line: int = 1
    entry: str = ""
    """The gate or aspect that the statement's `Affects` line must name because of this reason."""
    breaks: tuple[str, ...] = ()
    """A clause for each thing that is sure to break downstream. Empty for a mere risk."""

    def subjects(self) -> set[str]:
        """What it is about, in words that outlast further edits to the same change."""
        names = {name for clause in self.breaks for name in re.findall("`[^`]+`", clause)[-1:]}
        return names or {self.entry or self.trigger}

    def text(self) -> str:
        """The message, followed by the path unless the message already includes it."""
        return self.message if self.path in self.message else f"{self.message} ({self.path})"

"""The commit that `--as-of` means."""

import re
from datetime import datetime

from moorline.core.errors import MoorlineError
from moorline.repo.git import Git
from moorline.text.dates import iso_date

_DATE = r"\d{4}-\d\d-\d\d"
_EARLIEST = "1970-01-02"
"""Git counts time from 1970, and some systems cannot count back from there."""


def revision_at(git: Git, typed: str) -> str:
    """A revision as it is typed, or for a date the last commit up to the end of that local day."""
    if git.resolve(typed):
        return typed
    if not (re.fullmatch(_DATE, typed) and iso_date(typed)):
        raise MoorlineError(
            f"git knows no commit '{typed}'; check the name, fetch it, or give a date as YYYY-MM-DD"
        )
    end = int(datetime.fromisoformat(f"{max(typed, _EARLIEST)}T23:59:59").timestamp())
    # A commit of that day on a branch that was merged later was not yet part of this one.
    if commit := git.ask(
        "rev-list", "-1", "--first-parent", f"--before=@{end} +0000", "HEAD", "--"
    ):
        return commit
    advice = "run `git fetch --unshallow`" if git.is_shallow() else "give a later date"
    raise MoorlineError(f"this clone has no commit up to {typed} on this branch; {advice}")

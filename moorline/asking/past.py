"""The commit that `--as-of` means."""

import re

from moorline.core.errors import MoorlineError
from moorline.repo.git import Git
from moorline.repo.history import last_commit
from moorline.text.dates import iso_date

_DATE = r"\d{4}-\d\d-\d\d"


def revision_at(git: Git, typed: str) -> str:
    """A revision as it is typed, or for a date the last commit up to the end of that local day."""
    if git.resolve(typed):
        return typed
    if not (re.fullmatch(_DATE, typed) and iso_date(typed)):
        raise MoorlineError(
            f"git knows no commit '{typed}'; check the name, fetch it, or give a date as YYYY-MM-DD"
        )
    # A commit of that day on a branch that was merged later was not yet part of this one.
    if commit := last_commit(git, revisions=("--first-parent", "HEAD"), until=typed):
        return commit.id
    advice = "run `git fetch --unshallow`" if git.is_shallow() else "give a later date"
    raise MoorlineError(f"this clone has no commit up to {typed} on this branch; {advice}")

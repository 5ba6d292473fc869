"""Which branch is checked out, and whether it is the one that the others are merged into."""

from moorline.repo.git import Git

TRUNKS = ("main", "master", "trunk", "develop")


def branch_of(git: Git | None) -> str:
    """The branch that is checked out, or ""."""
    return (git and git.ask("symbolic-ref", "--quiet", "--short", "HEAD")) or ""


def trunk_of(git: Git) -> str | None:
    """The default branch: the remote's, or else the first usual name that the clone has."""
    if default := git.ask("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"):
        return default.removeprefix("refs/remotes/origin/")
    return next((name for name in TRUNKS if git.resolve("refs/heads/" + name)), None)


def is_on_trunk(git: Git | None) -> bool:
    """Whether the work is on the default branch, and not on one that will be merged into it."""
    if git is None or git.resolve("HEAD") is None:
        return True
    return branch_of(git) == trunk_of(git)


def fork_of(git: Git) -> str:
    """The last commit that HEAD shares with a trunk, or "". On a trunk, only the remote's count."""
    names = {*TRUNKS, *filter(None, [trunk_of(git)])}
    branch = branch_of(git)
    if branch in names:
        refs = [f"refs/remotes/origin/{branch}"]
    else:
        refs = [f"refs/{at}/{name}" for at in ("heads", "remotes/origin") for name in sorted(names)]
    tips = list(filter(None, map(git.resolve, refs)))
    return (git.ask("merge-base", "HEAD", *tips) if tips else "") or ""

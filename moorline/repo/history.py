"""Every question about the commits behind HEAD is asked here.

`commits` is the general one, and runs through GitPython. Importing GitPython takes five times
as long as starting Python, so the three questions that hooks ask (`summaries`, `last_commit` and
`reflog`) run the same `git log` directly, and bound it by a range or a count.
"""

import os
import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import NamedTuple

from moorline.core.errors import MoorlineError
from moorline.repo.git import Git, run_git, split_z

_PLAIN = ("-z", "--no-show-signature", "--no-follow", "--no-color")
"""Overrides the settings with which a user may have changed what `git log` prints."""
_LONGEST_LINE = 500
_MOST_GAPS = 200
_IDENTITY = "%at %ae %s"
_EARLIEST, _LATEST = "1970-01-02", "2999-12-31"
"""Git counts time from 1970. Some systems cannot count back from there, or far beyond 3000."""


class Commit(NamedTuple):
    """One commit, with the files that it changed."""

    id: str
    time: int
    """When it was committed, in seconds since the epoch."""
    author: str
    message: str
    changes: dict[str, str]
    """Git's status letter (`A`, `M`, `D` or `T`) for each path. A merge has none."""


class Summary(NamedTuple):
    """One commit, as far as a hook needs to know it."""

    id: str
    day: date
    identity: str
    """The author's time and address and the subject, which stay the same through a rebase."""


class Patch(NamedTuple):
    """The lines that one commit removed from a file and added to it. `day` is an ISO date."""

    commit: str
    day: str
    path: str
    removed: list[bytes]
    added: list[bytes]


class Move(NamedTuple):
    """One entry of a reflog, git's record of where HEAD or a branch has pointed."""

    commit: str
    when: str
    action: str
    """Such as `commit (amend): Fix the kiln` or `pull: Fast-forward`."""
    identity: str
    """As in `Summary`."""


def commits(
    git: Git,
    paths: Iterable[str] = (),
    most: int = -1,
    *,
    revisions: Iterable[str] = ("HEAD",),
    merges: bool = False,
    changes: bool = True,
    naming: str = "",
) -> list[Commit]:
    """Commits, newest first. A rename is reported as a removal and an addition.

    `paths` keeps the commits that change one of these files or folders, and `naming` those that
    change how often a text occurs in a file. Without `changes`, no files are listed, which is
    quicker.
    """
    from git import GitError, Repo

    if git.resolve("HEAD") is None:
        return []
    options = [*_PLAIN, f"-n{most}", "--full-history", "--no-renames", "--encoding=UTF-8"]
    options += ["--name-status", "--root"] if changes else []
    options += [] if merges else ["--no-merges"]
    options += ["-S" + naming, "--no-textconv"] if naming else []
    arguments = [*options, "--format=%x01%H%n%ct%n%aN%n%B", "--end-of-options", *revisions]
    try:
        with Repo(git.root) as repo:
            log = repo.git(literal_pathspecs=True).log
            output = log(*arguments, "--", *paths, stdout_as_string=False)
    except GitError as error:
        raise MoorlineError(f"git log failed: {error}") from None
    found = []
    fields = iter(split_z(output))
    for field in fields:
        if field.startswith("\x01"):
            commit, time, author, message = field[1:].split("\n", 3)
            found.append(Commit(commit, int(time), author, message, {}))
        else:
            found[-1].changes[next(fields)] = field.strip()
    return found


def has_old_files(git: Git) -> bool:
    """Whether past versions of files are at hand. A partial clone would download each in turn."""
    return not git.is_partial and git.resolve("HEAD") is not None


def patches(git: Git, most: int, without: Iterable[str] = ()) -> Iterator[Patch]:
    """What the latest commits did to each file, newest first and without merges.

    `without` has globs of files to pass over. Ask `has_old_files` first.
    """
    from git import Repo

    options = [*_PLAIN[1:], "--no-merges", "--min-parents=1", "--format=%x01%H %cs"]
    options += ["-p", "-U0", "--no-renames", "--no-prefix", "--no-ext-diff", "--no-textconv"]
    excluded = [f":(exclude,glob)**/{glob}" for glob in without]
    arguments = [*options, "--full-history", "HEAD", "--", ".", *excluded]
    done = 0
    with Repo(git.root) as repo:
        # Git stops at a file that the clone lacks, as a mirror may a large one. Go on behind it.
        for _ in range(_MOST_GAPS):
            log = repo.git(c="core.quotePath=false").log
            process = log(f"--skip={done}", f"-n{most - done}", *arguments, as_process=True)
            seen: list[list[str]] = []
            yield from _patches(process.stdout, seen)
            done += max(len(seen), 1)
            if not process.proc.wait() or done >= most:
                return


def _patches(lines: Iterable[bytes], seen: list[list[str]]) -> Iterator[Patch]:
    """The patches in a log. Each commit's id and day are added to `seen`."""
    patch, in_hunks = None, False
    for line in lines:
        mark = line[:1]
        if patch and in_hunks and mark in (b"-", b"+"):
            (patch.removed if mark == b"-" else patch.added).append(line[1:_LONGEST_LINE])
        elif mark == b"\x01":
            seen.append(line[1:].decode().split())
        elif line.startswith(b"diff --git "):
            yield from [patch] if patch else []
            twice = os.fsdecode(line[len(b"diff --git ") : -1])
            (commit, day), in_hunks = seen[-1], False
            patch = Patch(commit, day, twice[: len(twice) // 2], [], [])
        elif mark == b"@":
            in_hunks = True
    yield from [patch] if patch else []


def blame(git: Git, path: str) -> list[str]:
    """For each line of a file at HEAD, the commit that last wrote it. Empty in a partial clone."""
    if not has_old_files(git):
        return []
    done = run_git(git.root, "blame", "--porcelain", "--no-textconv", "-w", "HEAD", "--", path)
    return [found.decode() for found in re.findall(rb"(?m)^([0-9a-f]{40,64}) \d+ \d+", done.stdout)]


def summaries(git: Git, revisions: Iterable[str], paths: Iterable[str] = ()) -> list[Summary]:
    """The commits of a range, newest first and without merges. `paths` is as in `commits`."""
    return _summaries(git, "--no-merges", *revisions, "--", *paths)


def last_commit(
    git: Git, path: str = "", *, revisions: Iterable[str] = ("HEAD",), until: str = ""
) -> Summary | None:
    """The newest commit: of those that change `path`, and up to the day `until`, where given."""
    limits = ["-1", f"--before={_end_of(until)}"] if until else ["-1"]
    return next(iter(_summaries(git, *limits, *revisions, "--", *filter(None, [path]))), None)


def reflog(git: Git, most: int, name: str = "HEAD") -> list[Move]:
    """The latest moves of HEAD or a branch, newest first."""
    rows = _rows(git, ("%H", "%gd", "%gs", _IDENTITY), "-g", f"-{most}", "--date=unix", name, "--")
    return list(map(Move._make, rows))


def _end_of(day: str) -> str:
    """A local day's last second, as a count. Git misreads a date before 1970 or after 2099."""
    end = datetime.fromisoformat(f"{min(max(day, _EARLIEST), _LATEST)}T23:59:59")
    return f"@{int(end.timestamp())} +0000"


def _summaries(git: Git, *arguments: str) -> list[Summary]:
    rows = _rows(git, ("%H", "%cs", _IDENTITY), *arguments)
    return [Summary(commit, date.fromisoformat(day), identity) for commit, day, identity in rows]


def _rows(git: Git, fields: tuple[str, ...], *arguments: str) -> list[list[str]]:
    """Some fields of each commit. Where git fails, as before the first commit, there are none."""
    done = run_git(git.root, "log", *_PLAIN, "--format=" + "%x1f".join(fields), *arguments)
    return [row.split("\x1f", len(fields) - 1) for row in split_z(done.stdout)]

"""The versions that files went through: for each commit, the blobs before and after it."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from moorline.repo.git import Git, run_git, split_z

_OPTIONS = (
    *("-z", "--no-show-signature", "--no-follow", "--no-color", "--encoding=UTF-8", "--root"),
    *("--raw", "--no-abbrev", "--no-relative"),
)
_AS_REVISIONS = ("--no-renames", "--stdin", "--format=%x01%H%n%P%n%as%n%ct%n%aN%n%B")
_MOST = 5000
"""How many commits `versions_by_path` lists."""


class Edit(NamedTuple):
    """A file's blob in each of a commit's parents and in the commit, or "" where it is absent."""

    before: tuple[str, ...]
    after: str


class Revision(NamedTuple):
    """One commit. A merge has only the files that differ from every parent."""

    id: str
    parents: list[str]
    day: str
    """When it was written, as an ISO date."""
    time: int
    """When it was committed, in seconds since the epoch."""
    author: str
    message: str
    edits: dict[str, Edit]

    @property
    def subject(self) -> str:
        """The first line of its message."""
        return self.message.strip().partition("\n")[0].strip()


def revisions_of(git: Git, path: str, tips: Iterable[str] = ("HEAD",)) -> list[Revision]:
    """The commits behind `tips` that changed a file or folder, each before its parents."""
    if git.resolve("HEAD") is None:
        return []
    found = _log(git, tips, "--full-history", "--date-order", "-c", "--", *filter(None, [path]))
    return [revision for revision in found if revision.edits]


def whole_revisions(git: Git, commits: Sequence[str]) -> list[Revision]:
    """These commits, each with all that it changed. A merge is compared with its first parent."""
    return _log(git, commits, "--no-walk=unsorted", "--diff-merges=first-parent") if commits else []


def versions_by_path(
    git: Git, commit: str, endings: Iterable[str]
) -> dict[str, list[tuple[str, str]]]:
    """For each file with one of some endings, the tree and the blob of its versions, newest first.

    Renames are followed.
    """
    options = (*_OPTIONS, "--format=%x01%T", "-M", "--no-merges", f"-n{_MOST}")
    globs = (f":(glob)**/*.{ending}" for ending in endings)
    done = run_git(git.root, "--no-literal-pathspecs", "log", *options, commit, "--", *globs)
    found: dict[str, list[tuple[str, str]]] = {}
    called_now: dict[str, str] = {}
    fields, tree = iter(split_z(done.stdout)), ""
    for field in fields:
        if field.startswith("\x01"):
            tree = field[1:]
            continue
        *_, blob, status = field.split()
        old = next(fields)
        new = next(fields) if status[0] == "R" else old
        called_now[old] = called_now.get(new, new)
        found.setdefault(called_now[old], []).append((tree, blob))
    return found


def shallow_ends(git: Git) -> list[str]:
    """The commits at which a shallow clone's history is cut off."""
    with suppress(OSError), open(os.path.join(git.common_dir, "shallow"), encoding="ascii") as ends:
        return ends.read().split()
    return []


def _log(git: Git, tips: Iterable[str], *arguments: str) -> list[Revision]:
    stdin = "\n".join([*tips, ""]).encode()
    output = git.run("log", *_OPTIONS, *_AS_REVISIONS, *arguments, stdin=stdin)
    found = []
    fields = iter(split_z(output))
    for field in fields:
        if field.startswith("\x01"):
            commit, parents, day, time, author, message = field[1:].split("\n", 5)
            found.append(Revision(commit, parents.split(), day, int(time), author, message, {}))
        elif columns := field.split()[:-1]:
            half = len(columns) // 2
            blobs = [
                oid if mode.lstrip(":").startswith("100") else ""
                for mode, oid in zip(columns[:half], columns[half:], strict=True)
            ]
            found[-1].edits[next(fields)] = Edit(tuple(blobs[:-1]), blobs[-1])
    return found

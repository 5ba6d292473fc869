"""Git's plumbing. Nothing here writes to the repository."""

import os
import subprocess
from typing import NamedTuple

from moorline.errors import MoorlineError

FOLDER = "40000"


class Node(NamedTuple):
    """What a tree holds under one name."""

    mode: str
    oid: str

    @property
    def is_file(self) -> bool:
        """A regular file: no folder, symbolic link or submodule."""
        return self.mode.startswith("100")


def run_git(folder: str, *args: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    """Run git in a folder, whatever its exit status."""
    try:
        return subprocess.run(_argv(args), cwd=folder, input=stdin, capture_output=True)
    except FileNotFoundError as error:
        if error.filename == folder:
            raise MoorlineError(f"there is no folder {folder}") from None
        raise MoorlineError("git is not on the PATH; install it and try again") from None


def _argv(args: tuple[str, ...]) -> list[str]:
    return ["git", "--no-optional-locks", "--literal-pathspecs", *args]


def split_z(output: bytes) -> list[str]:
    """The fields of `-z` output."""
    return os.fsdecode(output).split("\0")[:-1]


class Git:
    """One repository, or one of its linked work trees."""

    def __init__(self, root: str, git_dir: str) -> None:
        self.root = root
        self.git_dir = git_dir
        self._batch: subprocess.Popen[bytes] | None = None
        self._trees: dict[str, dict[str, Node]] = {}

    def run(self, *args: str, stdin: bytes = b"") -> bytes:
        """Git's output. A failure is an error."""
        done = run_git(self.root, *args, stdin=stdin)
        if done.returncode:
            raise MoorlineError(f"git {args[0]} failed: {os.fsdecode(done.stderr).strip()}")
        return done.stdout

    def ask(self, *args: str) -> str | None:
        """Git's short answer, or None when it has none."""
        done = run_git(self.root, *args)
        return None if done.returncode else os.fsdecode(done.stdout).strip()

    def resolve(self, revision: str) -> str | None:
        """The object id that a revision such as `HEAD^{tree}` names."""
        found = None if "\n" in revision else self._object(revision)
        return found and found[0]

    def read(self, oid: str) -> bytes:
        """An object's content."""
        found = self._object(oid)
        if found is None:
            raise MoorlineError(f"git no longer has the object {oid}; run `git fetch`")
        return found[1]

    def has(self, oid: str) -> bool:
        """Whether this clone has an object."""
        return self.resolve(oid) is not None

    def tree(self, oid: str) -> dict[str, Node]:
        """The names in one tree object."""
        if oid not in self._trees:
            self._trees[oid] = _parse_tree(self.read(oid), len(oid) // 2)
        return self._trees[oid]

    def is_shallow(self) -> bool:
        """Whether history is cut off."""
        return self.ask("rev-parse", "--is-shallow-repository") == "true"

    def close(self) -> None:
        """End the helper process. It starts again when it is needed."""
        if self._batch:
            self._batch.kill()
            self._batch.communicate()
            self._batch = None

    def __del__(self) -> None:
        self.close()

    def _object(self, name: str) -> tuple[str, bytes] | None:
        if self._batch is None:
            self._batch = subprocess.Popen(
                _argv(("cat-file", "--batch")),
                cwd=self.root,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        requests, replies = self._batch.stdin, self._batch.stdout
        assert requests and replies
        requests.write(os.fsencode(name) + b"\n")
        requests.flush()
        header = replies.readline().split()
        if not header:  # Git gives up on some names, such as `@{upstream}` without one.
            self.close()
        if len(header) != 3 or not header[2].isdigit():
            return None
        content = replies.read(int(header[2]))
        replies.read(1)
        return header[0].decode(), content


def _parse_tree(data: bytes, oid_size: int) -> dict[str, Node]:
    names = {}
    at = 0
    while at < len(data):
        end = data.index(b"\0", at)
        mode, _, name = os.fsdecode(data[at:end]).partition(" ")
        at = end + 1 + oid_size
        names[name] = Node(mode, data[end + 1 : at].hex())
    return names


def discover(folder: str) -> Git | None:
    """The repository that holds a folder."""
    done = run_git(folder, "rev-parse", "--show-toplevel", "--absolute-git-dir")
    if b"dubious ownership" in done.stderr:
        raise MoorlineError(os.fsdecode(done.stderr).strip())
    lines = os.fsdecode(done.stdout).splitlines()
    if done.returncode or len(lines) != 2:
        return None
    return Git(os.path.normpath(lines[0]), os.path.normpath(lines[1]))

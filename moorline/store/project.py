"""A repository on disk, which gives access to its snapshots, knowledge and local state."""

import os
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Self

from moorline.core.config import CONFIG_PATH, Config
from moorline.core.errors import MoorlineError
from moorline.core.paths import normalise
from moorline.repo import worktree
from moorline.repo.cache import Cache
from moorline.repo.git import Git
from moorline.repo.snapshot import Snapshot
from moorline.store.documents import read_from_the_end
from moorline.store.knowledge import Knowledge
from moorline.store.places import Places, Read


class Project:
    """An open repository. Use it in a `with` block, so that its cache is saved at the end."""

    def __init__(self, root: str, git: Git | None, read: Read) -> None:
        self._read = read
        self.root = root
        self.git = git
        """None for a plain folder, which has no history, cache or local state."""
        self.on_reading: Callable[[Knowledge], None] = lambda _: None
        """Is shown the knowledge of each snapshot that is read."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Write the cache and end git's helper process."""
        if "cache" in self.__dict__:
            self.__dict__.pop("cache").close()
        if self.git:
            self.git.close()

    def need_git(self, purpose: str) -> Git:
        """The git repository. In a plain folder, raise an error that says `purpose` needs one."""
        if self.git is None:
            raise MoorlineError(f"{purpose} needs a git repository, and {self.root} is not one")
        return self.git

    @cached_property
    def cache(self) -> Cache:
        """Results saved from earlier runs. The cache is safe to delete at any time."""
        return Cache(os.path.join(self.git.git_dir, "moorline", "cache") if self.git else None)

    @property
    def state_dir(self) -> str | None:
        """Where this work tree's local state is kept. The folder may not exist yet."""
        return os.path.join(self.git.git_dir, "moorline", "state") if self.git else None

    def empty(self) -> Snapshot:
        """A snapshot with no files, which stands for the parent of a first commit."""
        return Snapshot(self.git)

    def head(self) -> Snapshot:
        """The last commit, or no files before the first."""
        return Snapshot(self.git, (self.git and self.git.resolve("HEAD^{tree}")) or "")

    def commit(self, revision: str) -> Snapshot:
        """The files of any commit."""
        git = self.need_git("reading a commit")
        tree = git.resolve(revision + "^{tree}")
        if tree is None:
            raise MoorlineError(f"git knows no commit '{revision}'; check the name, or fetch it")
        git.fill(tree)
        return Snapshot(self.git, tree)

    def index(self) -> Snapshot:
        """What is staged."""
        return worktree.of_index(self.need_git("reading staged files"), self.head())

    def worktree(self) -> Snapshot:
        """The files on disk as they are now."""
        if self.git is None:
            return worktree.of_folder(self.root)
        return worktree.of_worktree(self.git, self.head())

    def config(self, snapshot: Snapshot) -> Config:
        """A snapshot's own configuration."""
        return load_config(snapshot, self.cache)

    def knowledge(
        self, snapshot: Snapshot | None = None, config: Config | None = None
    ) -> Knowledge:
        """What a snapshot knows: by default the work tree, under its own configuration."""
        snapshot = snapshot or self.worktree()
        knowledge = Knowledge(snapshot, config or self.config(snapshot), self.cache, self._read)
        self.on_reading(knowledge)
        return knowledge

    def help_to_read(self, snapshot: Snapshot) -> None:
        """Take a share of the work, while another process asks for a snapshot's `knowledge`."""
        read_from_the_end(self.cache, snapshot, Places(self.config(snapshot)), self._read)

    def relative(self, typed: str) -> str:
        """The repository path for one that a user typed: absolute, or from the working folder."""
        full = os.path.abspath(typed.replace("\\", "/"))
        full = os.path.join(os.path.realpath(os.path.dirname(full)), os.path.basename(full))
        path = normalise(os.path.relpath(full, os.path.realpath(self.root)))
        from_root = None if os.path.isabs(typed) else normalise(typed)
        if from_root is not None and (
            path is None
            or (not os.path.lexists(full) and os.path.lexists(os.path.join(self.root, from_root)))
        ):
            return from_root
        if path is None:
            raise MoorlineError(f"{typed} is outside the repository {self.root}")
        return path

    def file_of(self, place: str) -> str:
        """As `relative`, for a path that may go on with lines or a name: `a.py:3-5`, `a.md#top`."""
        whole = self.relative(place)
        if os.path.lexists(os.path.join(self.root, whole)):
            return whole
        return self.relative(re.sub(r"(?<=[^/\\])(?::\d[\d:-]*|#[\w.-]+)$", "", place))

    def patterns(self, typed: Sequence[str]) -> tuple[str, ...]:
        """Globs from the root. A file or folder that only the working folder has is completed."""
        from_here = {t for t in typed if os.path.lexists(t) and not os.path.isabs(t)}
        from_root = {t for t in from_here if os.path.lexists(os.path.join(self.root, t))}
        return tuple(self.relative(t) if t in from_here - from_root else t for t in typed)


def load_config(snapshot: Snapshot, cache: Cache) -> Config:
    """A snapshot's own configuration. One that is not valid is an error."""
    oid = snapshot.blob(CONFIG_PATH)
    if oid is None:
        return Config()

    def parse() -> dict[str, Any]:
        from moorline.store.settings import read_settings

        return read_settings(CONFIG_PATH, snapshot.content(oid))

    return Config(cache.memo("config:" + oid, parse), oid)

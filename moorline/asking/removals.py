"""Finds the commit that took a name out of a file, to ask of it the proof that `audit` asks."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property, partial

from moorline.core.errors import MoorlineError
from moorline.graph.prose.codebase import Codebase
from moorline.mentions.bygone import can_be_meant
from moorline.mentions.edits import Edits, Placed, is_source
from moorline.mentions.gone import could_mean
from moorline.mentions.history import edits_of_commit, recent_commits
from moorline.mentions.records import Gone
from moorline.mentions.survival import Loss
from moorline.repo import history
from moorline.repo.git import Git
from moorline.repo.snapshot import Snapshot
from moorline.repo.versions import shallow_ends
from moorline.store.knowledge import Knowledge
from moorline.text.prose.records import Passage

_MOST_COMMITS = 6
"""How many of the commits that changed a word in one file are read."""
_MOST_MOVES = 4


class Removals:
    """The history that ends at `commit`, seen from today's `code`."""

    def __init__(self, git: Git, knowledge: Knowledge, code: Codebase, commit: str) -> None:
        self._git, self._knowledge, self._code, self._commit = git, knowledge, code, commit
        # An example repeats a name many times, and one commit often removed several.
        self._edits = cache(partial(edits_of_commit, git, knowledge))
        self._new_home = cache(self._find_new_home)

    @cached_property
    def _recent(self) -> set[str]:
        return recent_commits(self._git, self._commit)

    def proven(self, step: Edits, passage: Passage, gone: Gone) -> Gone | None:
        """A name that a `step` over many commits has lost, if a passage means it.

        Its successor is that of the commit which removed it: over years, much looks like one.
        """
        if gone.mention.kind in ("path", "link"):
            return gone
        names = [lost.symbol.name for lost in _meant(step, gone.source, gone)]
        word = (names or [gone.mention.name])[0].rpartition(" ")[2].rpartition(".")[2].lstrip("-")
        if removal := self._last_removal(gone, word):
            commit, losses = removal
            meant = (x for x in losses if can_be_meant(x, passage, gone, commit in self._recent))
            loss = next(meant, None)
            return gone._replace(successor=loss.successor) if loss else None
        # What is no symbol, such as an extra or a choice, has no further proof but its age.
        return None if self._recent.isdisjoint(self._changing(gone.source, word)[:1]) else gone

    def _last_removal(self, gone: Gone, word: str) -> tuple[str, list[Loss]] | None:
        """A name that moved died later, in another file."""
        path, last = gone.source, None
        for _ in range(_MOST_MOVES):
            found = next(self._removals(path, gone, word), None)
            last = found or last
            if not (found and (path := self._new_home(found[1][0].edits, word))):
                break
        return last

    def _removals(self, path: str, gone: Gone, word: str) -> Iterator[tuple[str, list[Loss]]]:
        for commit in self._changing(path, word):
            edits = self._edits(commit)
            if lost := _meant(edits, path, gone):
                yield commit, [Loss(edits, each, self._code) for each in lost]

    def _changing(self, path: str, word: str) -> list[str]:
        """The commits that changed how often a file has a word, newest first."""

        def search() -> list[str]:
            with suppress(MoorlineError):  # Git stops at a version that a mirror has dropped.
                tips = [self._commit]
                found = history.commits(
                    self._git, [path], _MOST_COMMITS, revisions=tips, changes=False, naming=word
                )
                return [commit.id for commit in found]
            return []

        key = f"changing:{self._commit}:{shallow_ends(self._git)}:{word}:{path}"
        return self._knowledge.cache.memo(key, search) if path and word else []

    def _find_new_home(self, edits: Edits, word: str) -> str:
        """A file of the product that took up a word in a change, or ""."""

        def has_word(side: Snapshot, path: str) -> bool:
            blob = side.blob(path)
            return bool(blob and self._git.has(blob) and word.encode() in self._git.read(blob))

        base, head = edits.change.base, edits.change.head
        paths = filter(is_source, edits.paths)
        return next((p for p in paths if has_word(head, p) and not has_word(base, p)), "")


def _meant(edits: Edits, path: str, gone: Gone) -> list[Placed]:
    lost = edits.lost_from(path) if path else ()
    return [each for each in lost if could_mean(gone.mention, each.symbol.kind, each.symbol.name)]

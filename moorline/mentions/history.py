"""What the docs mention that is dead already, with the commit that removed it.

The history is searched for the commits that took a suspect word or path out of the code. Each such
commit is then judged by the same rules as a new change, but against today's pages and code.
"""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from moorline.core.paths import ancestors, basename, is_pattern, parent
from moorline.graph.prose.codebase import Codebase, is_code
from moorline.graph.prose.dead import Dead
from moorline.graph.prose.owners import type_written
from moorline.graph.prose.pages import Pages
from moorline.graph.prose.paths import locate, places_of
from moorline.mentions.bygone import can_be_meant
from moorline.mentions.edits import Edits, edits_of
from moorline.mentions.findings import what_happened, without_link_texts
from moorline.mentions.gone import judge
from moorline.mentions.gone_paths import PathJudge, search_words
from moorline.mentions.headings import lost_fragments
from moorline.mentions.records import DeadAlready, Gone
from moorline.mentions.standing import dead_everywhere
from moorline.mentions.survival import Loss
from moorline.mentions.suspects import suspects
from moorline.repo import history
from moorline.repo.change import Change
from moorline.repo.git import Git
from moorline.repo.snapshot import Snapshot
from moorline.store.knowledge import Knowledge
from moorline.text.decoding import decode_or_empty
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.roles import is_instructions
from moorline.text.prose.shapes import folded, fragment_key, has_extension, is_distinctive
from moorline.text.source import decode

MOST_COMMITS = 5000
RECENT_COMMITS = 200
_TRIED = 12
"""How many of the commits that removed a word are judged, before it is given up."""
_MOST_LINES = 5000
"""A file that loses more at once is a bundle or data."""
_SAME_LETTERS = 20
"""How much of a line, on each side of a name, must be as it was when the name died."""
_UNREAD = (
    "*.lock",
    "*-lock.*",
    "*.sum",
    "*.svg",
    "*.snap",
    "*.min.*",
    "*.map",
    "*.po",
    "*.md",
    "*.rst",
)
_DEFINES = (
    r"(?:\b(?:def|class|fn|func|function|type|const|let|var|self\.)\W*|\) )",
    r"^\s*(?:pub |async )?",
    r"[\"'-]",
)

_Suspects = dict[str, list[tuple[Passage, Mention]]]


def dead_already(knowledge: Knowledge) -> list[DeadAlready]:
    """Everything dead in a snapshot's pages, most certain first, and grouped by name."""
    git = knowledge.snapshot.git
    head = git and git.resolve("HEAD")
    key = f"dead-already:{knowledge.config.identity}:{knowledge.snapshot.identity}:{head}"
    rows: list[tuple[Any, ...]] = knowledge.cache.memo(
        f"{key}:{git and git.is_shallow()}", lambda: [dead[:] for dead in _listed(knowledge)]
    )
    return list(map(DeadAlready._make, rows))


def _listed(knowledge: Knowledge) -> list[DeadAlready]:
    pages, git = Pages(knowledge), knowledge.snapshot.git
    standing = dead_everywhere(knowledge)
    found = {
        (page, m.line, m.name): DeadAlready(page, m.line, m.name, m.kind, reason, 1)
        for page, m, reason in standing
    }
    if git and history.has_old_files(git) and git.resolve("HEAD^"):  # CI often has one commit.
        search = _Search(git, knowledge, pages)
        for gone, commit, day in (*search.names(), *search.paths(), *search.headings()):
            page, mention = gone.page, gone.mention
            place = page, mention.line, mention.name
            dead = DeadAlready(
                page,
                mention.line,
                gone.name,
                mention.kind,
                what_happened(gone),
                gone.certainty + 1,
                commit,
                day,
            )
            found[place] = found[place] if place in found and found[place].commit else dead
        if search.is_thorough:
            used = (dead for dead in standing if _is_used_as_code(knowledge, dead))
            sure = {(page, m.line, m.name) for page, m, _ in used}
            found = {
                place: dead
                for place, dead in found.items()
                if place in sure or not _is_unproven(knowledge, dead)
            }
    listed = without_link_texts(found.values())
    surest = {dead.name: dead.certainty for dead in sorted(listed, key=lambda d: d.certainty)}
    is_file = ("path", "link")
    return sorted(
        listed, key=lambda d: (-surest[d.name], d.kind in is_file, d.name, d.page, d.line)
    )


def _is_used_as_code(knowledge: Knowledge, dead: Dead) -> bool:
    """Whether a page imports, calls or cites a name, which then fails whatever its history. For
    Sphinx, a page may also declare what only the reader's subclass has."""
    page, mention, _ = dead
    if mention.kind != "name" or mention.form != "reference":
        return mention.kind == "name"
    line = decode_or_empty(knowledge.snapshot.read(page)).split("\n")[mention.line - 1]
    return bool(re.search(r"\bimport ", line))


def _is_unproven(knowledge: Knowledge, dead: DeadAlready) -> bool:
    """What the project never had is mostly an example, another project's or made by a build,
    unless an entry has it, or an agent is sent to a file beside others of its sort."""
    if dead.commit or knowledge.document(dead.page):
        return False
    if not is_instructions(dead.page) or "skills/" in dead.page:
        return True
    if dead.kind != "path":
        return False
    if not has_extension(dead.name):
        return True
    snapshot, ending = knowledge.snapshot, "." + dead.name.rpartition(".")[2]
    folders = map(parent, places_of(Mention("path", dead.name, dead.line), dead.page))
    beside = (name for f in filter(snapshot.is_folder, folders) for name in snapshot.listdir(f))
    return not any(name.endswith(ending) for name in beside)


def recent_commits(git: Git, tip: str) -> set[str]:
    """The commits up to a tip whose removals need less proof than older ones do."""
    return set(git.run("rev-list", f"-n{RECENT_COMMITS}", tip).decode().split())


def edits_of_commit(git: Git, knowledge: Knowledge, commit: str) -> Edits:
    """What one commit did to the code of its first parent."""
    trees = (git.resolve(f"{revision}^{{tree}}") for revision in (commit + "^", commit))
    base, head = (_View(Snapshot(git, tree or ""), knowledge) for tree in trees)
    return edits_of(Change(base.snapshot, head.snapshot), base, head)


class _Search:
    """Looks for the commit that killed each suspect mention."""

    def __init__(self, git: Git, knowledge: Knowledge, pages: Pages) -> None:
        self._git = git
        self._knowledge = knowledge
        self._pages = pages
        self._now = Codebase(knowledge)
        self._edits: dict[str, Edits] = {}
        self._recent = recent_commits(git, "HEAD")
        self.is_thorough = len(self._recent) == RECENT_COMMITS and not git.is_shallow()
        """The history is long and whole, so what it lacks has most likely never been."""
        self._whole: dict[str, bool] = {}
        self._words: _Suspects = {}
        self._paths: _Suspects = {}
        originals = (page for page in pages.paths() if not pages.is_translated(page))
        for passage, mention in suspects(pages, originals, self._now):
            if mention.kind in ("path", "link"):
                written = basename(mention.name.partition("#")[0].rstrip("/"))
                if not is_pattern(written) or "[" in written:
                    self._paths.setdefault(search_words(written)[0], []).append((passage, mention))
            else:
                self._words.setdefault(folded(mention.name), []).append((passage, mention))

    def names(self) -> Iterator[tuple[Gone, str, str]]:
        """The suspect names that a commit removed."""
        waiting, tries = dict(self._words), dict.fromkeys(self._words, 0)
        for patch in history.patches(self._git, MOST_COMMITS, _UNREAD) if waiting else ():
            if not (0 < len(patch.removed) <= _MOST_LINES and is_code(patch.path)):
                continue
            removed, added = (b"".join(side).decode(errors="replace") for side in patch[3:])
            words = _words_in(removed)
            for word in sorted(words.keys() & waiting.keys()):
                if not _drops_definition(words[word], removed, added):
                    continue
                if not (self._has_owner(patch, waiting[word]) and self._is_whole(patch.commit)):
                    continue
                found = list(self._judged(patch, word, waiting[word]))
                yield from ((gone, patch.commit, patch.day) for gone in found)
                settled = {(gone.page, gone.mention) for gone in found}
                waiting[word] = [s for s in waiting[word] if (s[0].path, s[1]) not in settled]
                tries[word] += not found
                if not waiting[word] or tries[word] == _TRIED:
                    del waiting[word]

    def _has_owner(self, patch: history.Patch, mentions: list[tuple[Passage, Mention]]) -> bool:
        """A word that is still in use can be gone only from a file that had its owner."""
        if not all(self._now.used.get(mention.name) for _, mention in mentions):
            return True
        content = self._git.read(self._git.resolve(f"{patch.commit}^:{patch.path}") or patch.commit)
        text = f"{patch.path} {content.decode(errors='replace')}"
        return any(type_written(*suspect) in text for suspect in mentions)

    def _judged(
        self, patch: history.Patch, word: str, mentions: list[tuple[Passage, Mention]]
    ) -> Iterator[Gone]:
        edits = self._edits_of(patch.commit)
        for lost in () if edits.is_vendored(patch.path) else edits.lost_from(patch.path):
            if folded(lost.symbol.name.rpartition(" ")[2]) == word:
                loss = Loss(edits, lost, self._now)
                for passage, mention in mentions:
                    gone = judge(loss, self._pages, passage, mention)
                    if gone and (gone.doubt or (gone.certainty < 3 and loss.has_moved)):
                        continue  # If it moved, it died later, in another place.
                    if (
                        gone
                        and self._was_left_behind(edits.change, gone, patch.commit)
                        and can_be_meant(loss, passage, gone, patch.commit in self._recent)
                    ):
                        yield gone

    def _was_left_behind(self, change: Change, gone: Gone, commit: str) -> bool:
        """Whether the docs had a mention when it died. One that was written later, or by the same
        commit, means something else."""
        mention, then = gone.mention, change.base
        is_own = self._pages.is_for_contributors(gone.page) or gone.page.lower() == "readme.md"
        if mention.kind == "path":
            if gone.certainty < 3 and not self._pages.is_for_contributors(gone.page):
                return False  # A bare name in a page for users may be the reader's file.
            written = mention.name.rstrip("/")
            namesakes = self._now.by_name.get(basename(written), ())
            if any(path.endswith("/" + written) for path in namesakes):
                return False  # It has since come to be written from the folder of its package.
            if mention.form == "example" and not is_instructions(gone.page):
                is_own = is_own and bool(locate(then, mention, gone.page))
            if is_own and locate(then, mention, gone.page):
                if gone.certainty == 3 or is_instructions(gone.page):
                    return True
            elif not (is_own or self._is_in_own_package(mention.name)):
                return False  # Over the years, a project has had files of many ordinary names.
        elif gone.certainty == 3 and not mention.name.startswith("/"):
            return True
        name = mention.name.encode()
        for page in filter(self._pages.is_checked, change.paths):
            old, new = (set((side.read(page) or b"").splitlines()) for side in (then, change.head))
            if old and any(name in line for line in new - old):
                return False
        # Whoever rewrote the line since has kept the name on purpose.
        line = self._now.text(gone.page).split("\n")[mention.line - 1]
        before, _, after = ("" if commit in self._recent else line).partition(mention.name)
        words = (
            folded(before)[-_SAME_LETTERS:] + folded(mention.name) + folded(after)[:_SAME_LETTERS]
        )
        pages = [gone.page] if then.blob(gone.page) else then.grep(mention.name)
        texts = (decode(then.read(page) or b"") for page in filter(self._pages.is_checked, pages))
        return any(words in folded(text) for text in texts)

    def _is_in_own_package(self, written: str) -> bool:
        """Whether a path leads through the project's package or its examples."""
        folders = written.split("/")[:-1]
        own = {folded(basename(name)) for name in self._now.package.names} | {"examples"}
        return any(folded(folder) in own for folder in folders)

    def paths(self) -> Iterator[tuple[Gone, str, str]]:
        """The suspect paths and links whose file a commit removed."""
        waiting = dict(self._paths)
        for commit in history.commits(self._git, most=MOST_COMMITS) if waiting else ():
            deleted = [path for path, status in commit.changes.items() if status == "D"]
            places = {place for path in deleted for place in (path, *ancestors(path)) if place}
            stems = {stem for place in places for stem in search_words(place)} & waiting.keys()
            if stems and self._is_whole(commit.id):
                change = self._edits_of(commit.id).change
                paths = PathJudge(change, self._pages, self._now)
                for stem in stems:
                    judged = [(s, paths.gone(s[0].path, s[1])) for s in waiting[stem]]
                    waiting[stem] = [suspect for suspect, gone in judged if not gone]
                    for _, gone in judged:
                        if gone and self._was_left_behind(change, gone, commit.id):
                            yield gone, commit.id, _day(commit)

    def headings(self) -> Iterator[tuple[Gone, str, str]]:
        """The links to a heading that a commit took out of a page."""
        snapshot = self._knowledge.snapshot
        for page, mention, _ in dead_everywhere(self._knowledge):
            target = locate(snapshot, mention, page) if mention.kind == "link" else None
            fragment = mention.name.partition("#")[2]
            longest = max(re.findall(r"[a-z]{3,}", fragment), key=len, default="")[1:]
            for commit in (
                history.commits(self._git, [target], _TRIED, naming=longest)
                if target and longest
                else ()
            ):
                if target and commit.changes.get(target) == "M":
                    change = self._edits_of(commit.id).change
                    sides = (Pages(self._knowledge.of(side)) for side in (change.base, change.head))
                    if fragment_key(fragment) in dict(
                        lost_fragments(next(sides), next(sides), target)
                    ):
                        what = f"the heading `#{fragment}`"
                        yield Gone(page, mention, what, target, None, 3), commit.id, _day(commit)
                        break

    def _is_whole(self, commit: str) -> bool:
        """Whether the clone has the files that a commit changed. Some mirrors drop large ones."""
        if commit not in self._whole:
            change = self._edits_of(commit).change
            blobs = (
                side.blob(path) for side in (change.base, change.head) for path in change.paths
            )
            asked = "\n".join(filter(None, blobs)).encode() + b"\n"
            self._whole[commit] = b"missing" not in self._git.run(
                "cat-file", "--batch-check", stdin=asked
            )
        return self._whole[commit]

    def _edits_of(self, commit: str) -> Edits:
        if commit not in self._edits:
            self._edits = {commit: edits_of_commit(self._git, self._knowledge, commit)}
        return self._edits[commit]


class _View:
    """An old snapshot under today's configuration. Its knowledge files are never read."""

    def __init__(self, snapshot: Snapshot, today: Knowledge) -> None:
        self.snapshot, self.config, self.cache = snapshot, today.config, today.cache


def _drops_definition(word: str, removed: str, added: str) -> bool:
    """Whether a patch is worth parsing: it drops what looks like a definition of the word."""
    openings = (*_DEFINES, r"[(,.] ?") if is_distinctive(word) else _DEFINES
    removed, added = ("\n".join(t for t in s.split("\n") if word in t) for s in (removed, added))
    patterns = (rf"(?m){opening}{re.escape(word)}\b" for opening in openings)
    return any(len(re.findall(p, removed)) > len(re.findall(p, added)) for p in patterns)


def _words_in(text: str) -> dict[str, str]:
    """The words of some code, and its hyphenated names, by their folded spelling."""
    words = {*re.findall(r"\w{3,}", text), *re.findall(r"\b\w+(?:[-:]\w+)+", text)}
    return {
        word.lower().replace("_", "").replace("-", "").replace(":", ""): word
        for word in sorted(words)
    }


def _day(commit: history.Commit) -> str:
    return datetime.fromtimestamp(commit.time, UTC).date().isoformat()

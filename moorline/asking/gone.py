"""The names in a passage that the code had when they were written, and has lost since.

Searching the whole history, as `audit` does, takes too long for a question. So git is asked when
the page took a missing name up, and which files had the name then. The step from those files to
today's is judged by the rule that guards commits. What that finds needs the further proof that
`audit` asks of an old removal.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from math import ceil

from moorline.core.paths import basename
from moorline.graph.prose.codebase import Codebase, is_aside, is_code
from moorline.graph.prose.owners import is_of_others, type_written
from moorline.graph.prose.pages import Pages
from moorline.graph.prose.paths import locate
from moorline.mentions.suspects import suspects
from moorline.repo.git import Git
from moorline.repo.snapshot import Snapshot
from moorline.repo.versions import shallow_ends, versions_by_path
from moorline.repo.words import words_of
from moorline.store.knowledge import Knowledge
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import is_distinctive

_MOST_FILES = 12
"""The names of a passage are judged by this many of the files that had them."""
_MOST_CHANGED = 2000
"""How many of the files that have changed since are searched."""
_SAMPLES = 16
"""How many of a page's versions are read before the search narrows down."""
_LONGEST_LINE = 500
_FILES = ("path", "link")
_DEFINES = r"(?m)^(?:[a-z]+ )*(?:def|class|fn|func|function|type|const|struct|interface|enum) "


class _Excerpt(Pages):
    """The pages of a snapshot as if they held only some mentions of one passage."""

    def __init__(self, knowledge: Knowledge, passage: Passage, mentions: list[Mention]) -> None:
        super().__init__(knowledge)
        self.passage, self.mentions = passage, mentions
        self._words = set(words_of(" ".join(_spelt(passage, each) for each in mentions).lower()))

    def paths(self) -> list[str]:
        return [self.passage.path]

    def holding(self, phrases: Iterable[str]) -> Iterator[str]:
        if any(self._words.issuperset(words_of(phrase.lower())) for phrase in phrases if phrase):
            yield self.passage.path

    def may_hold(self, phrases: Iterable[str]) -> bool:
        return any(self.holding(phrases))

    def claims(self, path: str) -> Iterator[tuple[Passage, Mention]]:
        return ((self.passage, mention) for mention in self.mentions if path in self.paths())


def _spelt(passage: Passage, mention: Mention) -> str:
    return f"{type_written(passage, mention)} {mention.owner} {mention.name}"


def lost_names(
    code: Codebase, knowledge: Knowledge, commit: str, passage: Passage, mentions: list[Mention]
) -> dict[Mention, str]:
    """What became of some mentions. The history that is read ends at `commit`."""
    git, now = knowledge.snapshot.git, knowledge.snapshot
    if git is None or not commit or git.is_partial:
        return {}
    mentions = [m for m in mentions if _may_be_ours(code, m) and not _is_plainly_defined(code, m)]
    excerpt = _Excerpt(knowledge, passage, mentions)
    missing = [mention for _, mention in suspects(excerpt, [passage.path], code)]
    if not missing:
        return {}
    key = f"had:{commit}:{shallow_ends(git)}:{passage.path}:{[m[:3] for m in missing]}"
    earlier = knowledge.cache.memo(
        key, lambda: _earlier_files(knowledge, git, commit, passage.path, missing)
    )
    # What is not committed yet is one more step that may have removed a name.
    committed = Snapshot(git, now.tree)
    uncommitted = {path: blob for path in now.overlay if (blob := committed.blob(path))}
    lost: dict[Mention, str] = {}
    for blobs, last in ((uncommitted, ""), *((blobs, commit) for blobs in earlier)):
        if left := [mention for mention in missing if mention not in lost]:
            lost |= _judged(git, code, _Excerpt(knowledge, passage, left), blobs, last)
    return lost


def _may_be_ours(code: Codebase, mention: Mention) -> bool:
    """An example is full of ordinary words and other people's names. No rule would report them."""
    if mention.kind not in ("name", "key", "argument"):
        return True
    is_marked = mention.owner or mention.is_call or mention.is_term
    is_class = mention.name[0].isupper() and mention.form != "example"
    is_name = is_distinctive(mention.name) or (mention.kind != "key" and (is_marked or is_class))
    return bool(is_name) and not (mention.origin and is_of_others(code, mention))


def _is_plainly_defined(code: Codebase, mention: Mention) -> bool:
    """This spares parsing a file for most names, which takes longer than the rest of a question."""
    if mention.kind != "name" or mention.owner:
        return False
    pattern = re.compile(rf"{_DEFINES}{re.escape(mention.name)}\b")
    files = islice(code.files_with([mention.name]), _MOST_FILES)
    return any(pattern.search(code.text(path)) for path in files)


def _pattern(mentions: list[Mention]) -> str:
    """Matches the names, and flags in the spelling of a variable too."""
    names = (re.findall(r"[A-Za-z0-9]+", mention.name) for mention in mentions)
    return "|".join(sorted({"[^A-Za-z0-9]*".join(name) for name in names if name})) or "^$"


def _earlier_files(
    knowledge: Knowledge, git: Git, commit: str, page: str, missing: list[Mention]
) -> list[dict[str, str]]:
    """For a few versions of a page that had the names: the files that had them then."""
    endings = sorted({"md", "mdx", "rst", basename(page).rpartition(".")[2]})
    # Walking the history takes as long for one page as for all, so it is done once.
    key = f"versions:{commit}:{shallow_ends(git)}:{endings}"
    by_path = knowledge.cache.memo(key, lambda: versions_by_path(git, commit, endings))
    versions = by_path.get(page, [])
    ages = sorted({_age(git, versions, mention) for mention in missing} - {0})
    # The code may have gained a name, or moved it, while the page had it.
    chosen = [ages[0], ages[-1], ceil(ages[-1] / 4)] if ages else []
    trees = [versions[age - 1][0] for age in sorted(chosen)]
    names = [mention for mention in missing if mention.kind not in _FILES]
    found, last = [], Snapshot(git, git.resolve(f"{commit}^{{tree}}") or "")
    for tree in dict.fromkeys(trees):
        then = Snapshot(git, tree)
        places = [locate(then, mention, page) for mention in missing if mention.kind in _FILES]
        paths = [
            path for place in places if place for path in (place, *islice(then.walk(place), 1))
        ]
        paths += _changed_with(git, then, last, names)[:_MOST_FILES] if names else ()
        found.append({path: blob for path in paths if (blob := then.blob(path))})
    return found


def _age(git: Git, versions: list[tuple[str, str]], mention: Mention) -> int:
    """How many versions ago a page took a name up. It may have been without it in between."""

    def lacks_it(version: tuple[str, str]) -> bool:
        return not (git.has(version[1]) and mention.name.encode() in git.read(version[1]))

    step = len(versions) // _SAMPLES + 1
    oldest_first = reversed(range(0, len(versions), step))
    had = next((at for at in oldest_first if not lacks_it(versions[at])), 0)
    return bisect_left(versions, True, had, min(had + step, len(versions)), key=lacks_it)


def _changed_with(git: Git, then: Snapshot, now: Snapshot, names: list[Mention]) -> list[str]:
    """The product's files in which one of some names occurs more or less often than it did.

    Those with the rarest name come first, or the files with a `foo` would crowd them out.
    Git's own search for this takes seconds, because it runs a pattern over every file.
    """
    changed = [
        (path, was.oid, is_now.oid if is_now else "")
        for path, (was, is_now) in then.differences(now).items()
        if was and was.is_file and is_code(path) and not is_aside(path)
    ][:_MOST_CHANGED]
    pattern = re.compile(rf"(?<!\w)(?:{_pattern(names)})(?!\w)".encode())
    parts = (re.findall(rb"[A-Za-z0-9]+", mention.name.encode()) for mention in names)
    needles = {max(found, key=len) for found in parts if found}

    def count(blob: str) -> Counter[bytes]:
        content = git.read(blob) if blob and git.has(blob) else b""
        starts = {
            content.rfind(b"\n", 0, found.start()) + 1
            for needle in needles
            for found in re.finditer(needle, content)
        }
        lines = (content[start : start + _LONGEST_LINE].partition(b"\n")[0] for start in starts)
        return Counter(pattern.findall(b"\n".join(lines)))

    git.read_ahead([blob for _, blob, _ in changed])
    counts = ((path, had, count(new)) for path, old, new in changed if (had := count(old)))
    differing = {path: [n for n in had if had[n] != has[n]] for path, had, has in counts}
    files_with = Counter(name for found in differing.values() for name in found)
    paths = filter(differing.get, differing)
    return sorted(paths, key=lambda path: min(files_with[name] for name in differing[path]))


def _judged(
    git: Git, code: Codebase, excerpt: _Excerpt, blobs: dict[str, str], commit: str
) -> dict[Mention, str]:
    """What the step from some earlier files to today's leaves behind.

    `commit` ends the history in which the step lies. It is "" for a step that is not committed.
    """
    knowledge, now = excerpt.knowledge, excerpt.knowledge.snapshot
    pattern = _pattern(excerpt.mentions)
    contents = {
        path: git.read(blob)
        for path, blob in blobs.items()
        if git.has(blob)
        and (
            not now.exists(path) or (is_code(path) and re.search(pattern.encode(), git.read(blob)))
        )
    }
    if not contents:
        return {}
    from moorline.asking.removals import Removals
    from moorline.mentions.edits import edits_of
    from moorline.mentions.findings import what_happened
    from moorline.mentions.gone import gone_in
    from moorline.repo.change import Change

    then = knowledge.of(now.with_contents(contents))
    step = edits_of(Change(then.snapshot, now), then, knowledge)
    removals = Removals(git, knowledge, code, commit)
    sure = (gone for gone in gone_in(step, excerpt) if not gone.doubt)
    proven = (removals.proven(step, excerpt.passage, g) if commit else g for g in sure)
    return {
        gone.mention: f"`{gone.mention.name}` is gone: a later change {what_happened(gone)}"
        for gone in filter(None, proven)
    }

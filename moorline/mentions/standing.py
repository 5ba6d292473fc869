"""What is dead in all the pages of a snapshot, at a cost that follows what changed since last time.

With each page's result are kept the words that it hinges on. For the next snapshot, only the pages
that hinge on a word of the difference are judged again.
"""

from collections.abc import Iterator
from typing import Any

from moorline.code.names.manifests import PACKAGE_FILES, tool_of
from moorline.core.model import WARNING, Finding
from moorline.core.paths import ancestors, basename
from moorline.graph.prose.codebase import is_code
from moorline.graph.prose.dead import Dead, DeadMentions, hinge_words
from moorline.mentions.edits import edits_of
from moorline.mentions.findings import GONE, update_or_silence
from moorline.mentions.gone_paths import search_words
from moorline.repo.change import Change
from moorline.repo.snapshot import Snapshot
from moorline.repo.words import words_of
from moorline.store.knowledge import Knowledge
from moorline.text.prose.records import Mention

_Results = dict[str, tuple[list[tuple[Any, ...]], str, str]]
"""For each page: what is dead, the words that this hinges on, and why it is unreadable if it is."""


def dead_everywhere(knowledge: Knowledge) -> list[Dead]:
    """Every mention that is dead as far as the files alone can tell, by page."""
    return _dead(_results(knowledge))


def standing_findings(knowledge: Knowledge) -> Iterator[Finding]:
    """The same as old findings, one for each name in each page, and the unreadable pages."""
    results = _results(knowledge)
    for dead in {(d.page, d.mention.name): d for d in reversed(_dead(results))}.values():
        page, mention, reason = dead
        fix = update_or_silence(page, mention.name)
        yield Finding(GONE, WARNING, page, mention.line, reason, fix, "", mention.name, old=True)
    for page, (_, _, problem) in results.items():
        if problem:
            message = f"its mentions were not checked, because {problem}"
            fix = "Mend the file, or list it under `mentions.exclude` in the configuration."
            yield Finding(GONE, WARNING, page, 1, message, fix, old=True)


def _dead(results: _Results) -> list[Dead]:
    pages = sorted(page for page, result in results.items() if result[0])
    return [Dead(p, Mention._make(m), reason) for p in pages for m, reason in results[p][0]]


def _results(knowledge: Knowledge) -> _Results:
    snapshot = knowledge.snapshot
    if not snapshot.tree or snapshot.git is None:
        return _judged(knowledge, None, {})
    key = f"dead:{knowledge.config.identity}"
    tree, results = knowledge.cache.get(key) or ("", {})
    committed = knowledge.of(Snapshot(snapshot.git, snapshot.tree))
    if tree != snapshot.tree:
        earlier = Snapshot(snapshot.git, tree) if tree and snapshot.git.has(tree) else None
        results = _judged(committed, knowledge.of(earlier) if earlier else None, results)
        knowledge.cache.put(key, (snapshot.tree, results))
    return _judged(knowledge, committed, results) if snapshot.overlay else results


def _judged(knowledge: Knowledge, earlier: Knowledge | None, results: _Results) -> _Results:
    judge = DeadMentions(knowledge)
    change = Change(earlier.snapshot, knowledge.snapshot) if earlier else None
    words = _differing_words(change, earlier, knowledge) if change and earlier else None
    if change is None or words is None:
        results, stale = {}, set(judge.pages.paths())
        judge.pages.read_ahead(stale)
    else:
        hinging = (
            p for p, (_, hinges, _) in results.items() if not words.isdisjoint(hinges.split())
        )
        stale = {*change.paths, *hinging}
        results = {page: result for page, result in results.items() if page not in stale}
    for page in stale:
        if judge.is_judged(page) and knowledge.snapshot.blob(page):
            rows = [(dead.mention[:], dead.reason) for dead in judge.of_page(page)]
            results[page] = rows, " ".join(judge.hinges(page)), judge.pages.page(page).problem
            judge.pages.forget(page)
    return results


def _differing_words(change: Change, base: Knowledge, head: Knowledge) -> set[str] | None:
    """The words that a change touches, or None if it can bear on any page."""
    edits = edits_of(change, base, head)
    names: list[str] = []
    texts: list[str] = []
    for path in change.paths:
        if basename(path) in (".gitignore", *PACKAGE_FILES) or tool_of(path):
            return None
        # A new or a missing file may also bear on a glob such as `step-*`.
        is_edited = change.base.exists(path) and change.head.exists(path)
        (names if is_edited else texts).extend(search_words(path))
        moved = (f for f in ancestors(path) if change.base.exists(f) != change.head.exists(f))
        texts += map(basename, moved)
        if path.endswith("__init__.py"):
            texts += path.split("/")[-2:]
        if is_code(path):
            texts += edits.differing_text(path)
            texts += (
                s.name for side in edits.sides(path) for s in side.symbols if s.kind == "class"
            )
    return hinge_words(" ".join([*names, *texts])).union(words_of(" ".join(texts)))

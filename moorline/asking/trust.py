"""Whether a passage can still be trusted, going by its mentions, its anchors and its entry."""

import time
from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from moorline.core.model import Entry
from moorline.core.status import RETIRED
from moorline.graph import outdated
from moorline.graph.prose.pages import Pages
from moorline.kinds.status import is_withheld, state_of
from moorline.kinds.wiki.blanks import is_unwritten
from moorline.repo.versions import shallow_ends
from moorline.search.passages.chunks import chunks_of, is_searched
from moorline.store.knowledge import Knowledge
from moorline.text.prose.records import Passage

if TYPE_CHECKING:
    from moorline.graph.prose.dead import DeadMentions

_STALE, _RETIRED, _UNSETTLED, _WRITTEN_BY_A_MODEL = 0.6, 0.4, 0.85, 0.85
_NOT_SETTLED = ("review", "proposed")


class Trust(NamedTuple):
    """What is known about some lines of a file."""

    doubts: tuple[str, ...] = ()
    """Why they are stale, each as a clause. There are none if they are not."""
    entry: str = ""
    status: str = ""
    weight: float = 1.0
    """What their score is multiplied by. It is 0 for text that must not be shown."""


def is_synthesis(entry: Entry | None) -> bool:
    """Whether an entry is an answer that was put together from other pages."""
    return bool(entry and entry.kind == "page" and entry.fields.get("synthesis"))


class Assessor:
    """Assesses the passages of one snapshot. `commit` is the last commit that it builds on."""

    def __init__(self, knowledge: Knowledge, commit: str, is_past: bool = False) -> None:
        self._knowledge = knowledge
        self._is_past = is_past
        self._pages = Pages(knowledge)
        self._commit = commit
        git = knowledge.snapshot.git
        self._history = f"{commit}:{git and shallow_ends(git)}"
        self._dead: DeadMentions | None = None
        self._known: dict[tuple[str, int, int], Trust] = {}

    def trust(self, path: str, start: int, end: int) -> Trust:
        """The standing of some lines."""
        if (place := (path, start, end)) not in self._known:
            self._known[place] = Trust()  # Two answers may cite each other.
            self._known[place] = self._assess(path, start, end)
        return self._known[place]

    def doubts_around(self, path: str, start: int, end: int) -> tuple[str, ...]:
        """Why the passages that hold some lines are stale, as `ask` would show them."""
        knowledge, spans = self._knowledge, []
        if is_searched(self._pages, path):
            key = f"spans:{knowledge.places.identity}:{knowledge.snapshot.blob(path)}:{path}"
            spans = knowledge.cache.memo(
                key, lambda: [(chunk.start, chunk.end) for chunk in chunks_of(self._pages, path)]
            )
        around = [span for span in spans if span[0] <= end and start <= span[1]] or [(start, end)]
        return tuple(dict.fromkeys(d for span in around for d in self.trust(path, *span).doubts))

    @property
    def lacks_history(self) -> bool:
        """Whether the clone may hide that a name was removed."""
        git = self._knowledge.snapshot.git
        return bool(git and (shallow_ends(git) or git.is_partial))

    def entry_at(self, path: str, line: int) -> Entry | None:
        """The entry to which a line belongs."""
        document = self._knowledge.document(path)
        entries = sorted(document.entries if document else (), key=lambda entry: entry.line)
        above = [entry for entry in entries if entry.line <= line]
        return above[-1] if above else entries[0] if len(entries) == 1 else None

    def _assess(self, path: str, start: int, end: int) -> Trust:
        knowledge = self._knowledge
        key = f"doubts:{knowledge.config.identity}:{knowledge.snapshot.identity}:{self._history}"
        doubts = knowledge.cache.memo(
            f"{key}:{start}:{end}:{path}", lambda: list(self._of_mentions(path, start, end))
        )
        entry = self.entry_at(path, start)
        if entry is None:
            return Trust(tuple(dict.fromkeys(doubts)), weight=_STALE if doubts else 1.0)
        is_blank_draft = entry.status == "review" and is_unwritten(entry)
        if is_blank_draft or is_withheld(self._knowledge, entry):
            return Trust(weight=0.0)
        status = state_of(self._knowledge, entry)
        if status in (*RETIRED, "disputed"):
            return Trust((f"{entry.id} is {status}",), entry.id, status, _RETIRED)
        doubts += filter(None, self._of_entry(entry))
        weight = _STALE if doubts else _UNSETTLED if status in _NOT_SETTLED else 1.0
        weight *= _WRITTEN_BY_A_MODEL if is_synthesis(entry) else 1.0
        return Trust(tuple(dict.fromkeys(doubts)), entry.id, status, weight)

    def _of_mentions(self, path: str, start: int, end: int) -> Iterator[str]:
        for passage in self._pages.page(path).passages if self._pages.is_page(path) else ():
            if passage.start <= end and start <= passage.end:
                yield from self._of_passage(passage, range(start, end + 1))

    def _of_passage(self, passage: Passage, lines: range) -> list[str]:
        held = [mention for mention in self._pages.claims_of(passage) if mention.line in lines]
        if not held:
            return []
        from moorline.asking.gone import lost_names
        from moorline.graph.prose.dead import DeadMentions

        self._dead = self._dead or DeadMentions(self._knowledge, self._pages)
        reasons = {d.mention: d.reason for d in self._dead.of_passage(passage) if d.mention in held}
        rest = [mention for mention in held if mention not in reasons]
        reasons |= lost_names(self._dead.code, self._knowledge, self._commit, passage, rest)
        return list({mention.name: reason for mention, reason in reasons.items()}.values())

    def _of_entry(self, entry: Entry) -> Iterator[str]:
        yield outdated.why_drifted(self._knowledge, entry)
        if entry.kind == "learning":
            yield outdated.why_gone(self._knowledge, entry._replace(body=""))
            yield "" if self._is_past else outdated.why_aged(entry, date.today())
        if entry.kind == "page" and not self._is_past:
            from moorline.kinds.wiki.freshness import is_stale

            if is_stale(entry, time.time()):
                yield f"it went stale on {entry.fields['stale_after'][:10]}"
        if is_synthesis(entry):
            yield from self._of_sources(entry)
        elif entry.kind == "page":
            from moorline.ingest.versions import live_versions

            newest = [entry, *live_versions(self._knowledge, entry)][-1].id
            yield "" if newest == entry.id else f"{newest} has a newer version of its document"

    def _of_sources(self, answer: Entry) -> Iterator[str]:
        """An answer is no better than the passages that it quotes."""
        from moorline.anchors.status import statuses

        for source in statuses(self._knowledge, [answer]):
            if source.start and source.end:
                doubts = self.doubts_around(source.path, source.start, source.end)
                yield from (f"its source {source.path} is stale: {doubt}" for doubt in doubts[:1])

"""Works out a page's trust from its anchors and from the reviews that it records."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from moorline.anchors.status import INTACT, AnchorStatus
from moorline.core.model import Entry
from moorline.core.status import RETIRED
from moorline.kinds.wiki.fields import page_fields
from moorline.kinds.wiki.freshness import confidence, is_stale, trust_tier
from moorline.store.project import Project
from moorline.text.instants import format_time, parse_time

from .model import Trust

ANCHOR_CHECK = "process:moorline-anchors"
NO_TIME = datetime.fromtimestamp(0, UTC)

_DRAFTS = ("draft", "proposed", "pending", "disputed", "invalid", "deferred", "planned")
_OUT_OF_USE = (*RETIRED, "benched")


def now_of(project: Project, entries: Iterable[Entry]) -> datetime:
    """The time to publish at: HEAD's, or with no commit the newest entry's. Never the clock's."""
    head = project.git and project.git.resolve("HEAD^{commit}")
    if project.git and head:
        committer = project.git.read(head).partition(b"\ncommitter ")[2].partition(b"\n")[0]
        return datetime.fromtimestamp(int(committer.split()[-2]), UTC)
    return max(filter(None, map(written_at, entries)), default=NO_TIME)


def written_at(entry: Entry) -> datetime | None:
    """When an entry says that it was written or last changed."""
    if entry.kind == "page":
        return parse_time(page_fields(entry)["generated"]["at"] or page_fields(entry)["confirmed"])
    written = (entry.fields.get(key) for key in ("updated", "timestamp", "date", "created"))
    return next(filter(None, (parse_time(at) for at in written if isinstance(at, str))), None)


def trust_of(
    entry: Entry, anchors: Sequence[AnchorStatus], now: datetime, quotes_retired: bool
) -> Trust:
    """Trust from what the entry records, from its anchors and from the pages that it quotes."""
    recorded = page_fields(entry)["verified"] if entry.kind == "page" else []
    verified = [event for event in recorded if not (anchors and event["by"] == ANCHOR_CHECK)]
    if anchors and all(anchor.status in INTACT for anchor in anchors) and not quotes_retired:
        verified.append({"by": ANCHOR_CHECK, "at": format_time(now)})
    written = written_at(entry)
    return Trust(
        trust_tier(verified),
        tuple(verified),
        "draft" if _is_draft(entry) else "deprecated" if entry.status in _OUT_OF_USE else "stable",
        any(anchor.status in ("drifted", "missing") for anchor in anchors),
        quotes_retired or is_stale(entry, now.timestamp()),
        confidence(entry, now.timestamp()),
        written.date().isoformat() if written else "",
    )


def _is_draft(entry: Entry) -> bool:
    is_intake = entry.kind in ("idea", "insight") and entry.status not in _OUT_OF_USE
    return is_intake or entry.status in _DRAFTS

"""Works out a page's present confidence, which decays with time and so is never stored."""

import math
from collections.abc import Iterable, Mapping, Sequence

from moorline.core.model import Entry
from moorline.core.status import RETIRED
from moorline.kinds.wiki.fields import page_fields
from moorline.text.instants import parse_time

REVIEW_BELOW = 0.6
"""A page whose stored confidence is below this waits in review for a person."""

_DAY = 86400
_DECAY_DAYS = 90
_FLOOR = 0.05
_READS, _READ_WINDOW_DAYS = 3, 14
_SYNTHESIS_WEIGHT = 0.85


def trust_tier(verified: Iterable[Mapping[str, str]]) -> str:
    """OKF's trust tier for a page with these `verified` events."""
    actors = [event["by"] for event in verified]
    if any(actor.startswith("human:") for actor in actors):
        return "human-reviewed"
    return "machine-confirmed" if actors else "unverified"


def confidence(entry: Entry, now: float, reads: Sequence[float] = ()) -> float | None:
    """A page's stored confidence after decay. Times are seconds since the epoch."""
    stored: float | None = entry.fields.get("confidence") if entry.kind == "page" else None
    if stored is None:
        return None
    confirmed = parse_time(page_fields(entry)["confirmed"])
    starts = [*_reinforcements(reads, now), *([confirmed.timestamp()] if confirmed else [])]
    if not starts:  # Nothing says how old the page is.
        return max(_FLOOR, stored / 2)
    days = max(0.0, now - max(starts)) / _DAY
    return max(_FLOOR, stored * math.exp(-days / _DECAY_DAYS))


def is_stale(entry: Entry, now: float) -> bool:
    """Whether a page's `stale_after` has come."""
    limit = parse_time(page_fields(entry)["stale_after"]) if entry.kind == "page" else None
    return limit is not None and now >= limit.timestamp()


def retired_sources(answer: Entry, pages: Mapping[str, Entry]) -> list[Entry]:
    """The retired pages that a saved answer quotes, out of some pages by path. They keep their
    words, so the answer's anchors do not drift."""
    paths = {anchor.path for anchor in answer.anchors} if page_fields(answer)["synthesis"] else ()
    return [page for page in map(pages.get, sorted(paths)) if page and page.status in RETIRED]


def is_live(page: Entry) -> bool:
    """Whether a page is published: it neither waits in review nor was retired."""
    return page.status in ("stable", "draft")


def rank_factor(entry: Entry, now: float, reads: Sequence[float] = ()) -> float:
    """What a search score is multiplied by."""
    is_synthesis = entry.kind == "page" and page_fields(entry)["synthesis"]
    return (confidence(entry, now, reads) or 1.0) * (_SYNTHESIS_WEIGHT if is_synthesis else 1.0)


def _reinforcements(reads: Sequence[float], now: float) -> list[float]:
    past = sorted(read for read in reads if read <= now)
    spans = zip(past, past[_READS - 1 :], strict=False)
    return [last for first, last in spans if last - first <= _READ_WINDOW_DAYS * _DAY]

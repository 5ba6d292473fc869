"""Instants: the times in an Open Knowledge Format page, such as `2026-05-03T09:30:00Z`."""

import re
from datetime import UTC, datetime


def parse_time(text: str) -> datetime | None:
    """An ISO date or time. One without an offset is taken as UTC."""
    try:
        moment = datetime.fromisoformat(text.strip())
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def is_instant(text: str) -> bool:
    """Whether text is a real time, written in full and with its offset."""
    shape = r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)"
    return bool(re.fullmatch(shape, text)) and parse_time(text) is not None


def format_time(moment: datetime) -> str:
    """An instant as Moorline writes it: in UTC, to the second."""
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def as_instant(text: str) -> str:
    """An ISO date or time written in full, or "" for other text. A full one stays as it is."""
    moment = parse_time(text) if text else None
    return "" if moment is None else text if is_instant(text) else format_time(moment)

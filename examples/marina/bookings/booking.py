"""One booking, and when it keeps a berth from others."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

HOLD_MINUTES = 15


@dataclass
class Booking:
    id: int
    skipper: str
    berth: str
    arrival: date
    departure: date
    price: int
    made: datetime
    state: str = "held"  # held, paid or cancelled

    def is_live(self, now: datetime) -> bool:
        if self.state == "held":
            return now < self.made + timedelta(minutes=HOLD_MINUTES)
        return self.state == "paid"

    def overlaps(self, arrival: date, departure: date) -> bool:
        return arrival < self.departure and self.arrival < departure

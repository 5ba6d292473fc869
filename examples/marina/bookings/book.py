"""The book of all bookings. Every change to one goes through here."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from threading import Lock

from marina.berths.plan import Berth, Boat, best_berth
from marina.billing.refunds import refund
from marina.billing.tariff import stay_price
from marina.bookings.booking import Booking
from marina.errors import Refused

MAX_NIGHTS = 28


class Book:
    def __init__(self, berths: Sequence[Berth], announce: Callable[[str, Booking], None]) -> None:
        self.berths = berths
        self._announce = announce
        self._bookings: dict[int, Booking] = {}
        self._lock = Lock()

    def hold(self, who: str, boat: Boat, arrival: date, departure: date, now: datetime) -> Booking:
        check_stay(arrival, departure, now.date())
        price = stay_price(boat.length_cm, arrival, departure)
        with self._lock:
            berth = best_berth(boat, self._free(arrival, departure, now))
            if berth is None:
                raise Refused(409, "no berth that fits is free on those nights")
            number = len(self._bookings) + 1
            booking = Booking(number, who, berth.name, arrival, departure, price, now)
            self._bookings[number] = booking
        self._announce("berth-held", booking)
        return booking

    def pay(self, booking: Booking, now: datetime) -> None:
        with self._lock:
            if booking.state == "paid":
                return
            if not booking.is_live(now):
                raise Refused(409, "the hold has lapsed; book again")
            booking.state = "paid"
        self._announce("booking-paid", booking)

    def cancel(self, booking: Booking, now: datetime) -> int:
        with self._lock:
            if booking.state == "cancelled":
                return 0
            paid = booking.price if booking.state == "paid" else 0
            booking.state = "cancelled"
        self._announce("booking-cancelled", booking)
        return refund(paid, booking.arrival, now.date())

    def find(self, number: int) -> Booking:
        if number not in self._bookings:
            raise Refused(404, "there is no such booking")
        return self._bookings[number]

    def arrivals(self, day: date) -> list[Booking]:
        with self._lock:
            return [b for b in self._bookings.values() if b.state == "paid" and b.arrival == day]

    def _free(self, arrival: date, departure: date, now: datetime) -> list[Berth]:
        live = (booking for booking in self._bookings.values() if booking.is_live(now))
        taken = {booking.berth for booking in live if booking.overlaps(arrival, departure)}
        return [berth for berth in self.berths if berth.name not in taken]


def check_stay(arrival: date, departure: date, today: date) -> None:
    if arrival < today:
        raise Refused(422, "the arrival is in the past")
    if not 1 <= (departure - arrival).days <= MAX_NIGHTS:
        raise Refused(422, f"a stay lasts from 1 to {MAX_NIGHTS} nights")

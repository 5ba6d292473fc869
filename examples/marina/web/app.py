"""The WSGI application: JSON in, JSON out."""

import json
from collections.abc import Callable
from dataclasses import asdict
from datetime import date, datetime
from http import HTTPStatus
from typing import Any

from marina.access.gates import booking_owner, harbour_office, signed_in
from marina.access.tokens import Caller
from marina.berths.plan import Boat
from marina.bookings.book import Book
from marina.bookings.booking import Booking
from marina.errors import Refused


class App:
    def __init__(self, book: Book, key: bytes, clock: Callable[[], datetime]) -> None:
        self._book = book
        self._key = key
        self._clock = clock

    def __call__(self, environ: dict[str, Any], respond: Callable[..., Any]) -> list[bytes]:
        try:
            status, body = self.route(environ, self._clock())
        except Refused as refusal:
            status, body = refusal.status, {"error": str(refusal)}
        respond(f"{status} {HTTPStatus(status).phrase}", [("Content-Type", "application/json")])
        return [json.dumps(body, default=str).encode()]

    def route(self, environ: dict[str, Any], now: datetime) -> tuple[int, Any]:
        request = [environ["REQUEST_METHOD"], *environ["PATH_INFO"].strip("/").split("/")]
        if request == ["GET", "berths"]:
            return 200, [berth._asdict() for berth in self._book.berths]
        caller = signed_in(environ.get("HTTP_AUTHORIZATION", ""), self._key, now)
        match request:
            case ["POST", "bookings"]:
                return 201, asdict(self._book.hold(caller.name, *read_stay(environ), now))
            case ["POST", "bookings", number, "pay"]:
                booking = self._own_booking(caller, number)
                self._book.pay(booking, now)
                return 200, asdict(booking)
            case ["DELETE", "bookings", number]:
                return 200, {"refund": self._book.cancel(self._own_booking(caller, number), now)}
            case ["GET", "arrivals"]:
                harbour_office(caller)
                return 200, [asdict(booking) for booking in self._book.arrivals(now.date())]
        raise Refused(404, "there is no such route")

    def _own_booking(self, caller: Caller, number: str) -> Booking:
        booking = self._book.find(int(number) if number.isdecimal() and len(number) < 10 else 0)
        booking_owner(caller, booking.skipper)
        return booking


def read_stay(environ: dict[str, Any]) -> tuple[Boat, date, date]:
    try:
        sent = json.loads(environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH") or 0)))
        boat = Boat(sent["length_cm"], sent["draught_cm"])
        dates = date.fromisoformat(sent["arrival"]), date.fromisoformat(sent["departure"])
    except (KeyError, TypeError, ValueError):
        raise Refused(400, "send length_cm, draught_cm, arrival and departure") from None
    if not all(type(size) is int and size > 0 for size in boat):
        raise Refused(400, "sizes are whole centimetres above zero")
    return boat, *dates

"""The checks in front of the routes. Each passes, or raises `Refused`."""

from datetime import datetime

from marina.access.tokens import Caller, verify
from marina.errors import Refused


def signed_in(authorization: str, key: bytes, now: datetime) -> Caller:
    caller = verify(authorization.removeprefix("Bearer "), key, now)
    if caller is None:
        raise Refused(401, "sign in first")
    return caller


def booking_owner(caller: Caller, skipper: str) -> None:
    # Not 403: that would tell a stranger which booking numbers exist.
    if caller.name != skipper and caller.role != "office":
        raise Refused(404, "there is no such booking")


def harbour_office(caller: Caller) -> None:
    if caller.role != "office":
        raise Refused(403, "this is for the harbour office")

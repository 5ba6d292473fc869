"""The berths, and which boats can lie in them. Lengths are in centimetres."""

from collections.abc import Iterable
from typing import NamedTuple

KEEL_CLEARANCE_CM = 50


class Boat(NamedTuple):
    length_cm: int
    draught_cm: int


class Berth(NamedTuple):
    name: str
    length_cm: int
    depth_cm: int  # at the lowest tide


BERTHS = (
    Berth("A1", 800, 180),
    Berth("A2", 800, 200),
    Berth("B1", 1200, 250),
    Berth("B2", 1200, 280),
    Berth("C1", 1800, 400),
)


def fits(boat: Boat, berth: Berth) -> bool:
    deep_enough = boat.draught_cm + KEEL_CLEARANCE_CM <= berth.depth_cm
    return deep_enough and boat.length_cm <= berth.length_cm


def best_berth(boat: Boat, free: Iterable[Berth]) -> Berth | None:
    suitable = [berth for berth in free if fits(boat, berth)]
    return min(suitable, key=lambda berth: (berth.length_cm, berth.depth_cm), default=None)

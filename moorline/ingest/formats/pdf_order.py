"""Mends the order of a page whose parts were not written from the top down, as in a filled form."""

from collections.abc import Sequence

Box = tuple[float, ...]
"""The left, top, right and bottom edge."""

_MOST_BOXES = 1000
"""A page with more is a map or a drawing, and has no order that is worth the time."""


def reading_order(boxes: Sequence[Box]) -> list[int]:
    """The places of the boxes, each moved before the earlier ones that lie below it.

    Sorting by height would interleave two columns, which a PDF writes one after the other.
    """
    if len(boxes) > _MOST_BOXES:
        return list(range(len(boxes)))
    order: list[int] = []
    place = -1
    for number, box in enumerate(boxes):
        place = _place(box, [boxes[other] for other in order], place + 1)
        order.insert(place, number)
    return order


def _place(box: Box, earlier: list[Box], following: int) -> int:
    """Where a box goes. `following` is the place behind the one that was written just before it.

    It passes only boxes that are wholly lower, since many programs write a page's number first.
    """
    if any(_overlap(box, other) for other in earlier):
        return len(earlier)  # A footer that is printed over a long table is no row of it.
    first = max((at + 1 for at, other in enumerate(earlier) if other[1] < box[3]), default=0)
    places = range(first, len(earlier))
    fitting = (at for at in places if at == following or _shares_column(box, earlier[at]))
    return next(fitting, len(earlier))


def _shares_column(box: Box, other: Box) -> bool:
    """A line that only juts into the next column is not in that column."""
    shared = min(box[2], other[2]) - max(box[0], other[0])
    return 2 * shared > min(box[2] - box[0], other[2] - other[0])


def _overlap(box: Box, other: Box) -> bool:
    return all(box[edge] < other[edge + 2] and other[edge] < box[edge + 2] for edge in (0, 1))

"""Mends the order of a page whose parts were not written from the top down, as in a filled form."""

from collections.abc import Sequence

Box = tuple[float, ...]
"""The left, top, right and bottom edge."""

_MOST_BOXES = 1000
"""A page with more is a map or a drawing, and has no order that is worth the time."""


def reading_order(boxes: Sequence[Box]) -> list[int]:
    """The places of the boxes, each moved before the first earlier one that lies below it.

    Sorting by height would interleave two columns, which a PDF writes one after the other.
    """
    if len(boxes) > _MOST_BOXES:
        return list(range(len(boxes)))
    order: list[int] = []
    for number, box in enumerate(boxes):
        below = (at for at, other in enumerate(order) if _is_above(box, boxes[other]))
        # A footer that is printed over a long table is no row of it.
        is_overprinted = any(_overlap(box, boxes[other]) for other in order)
        order.insert(len(order) if is_overprinted else next(below, len(order)), number)
    return order


def _is_above(box: Box, other: Box) -> bool:
    """A line that only juts into the next column is not below that column."""
    shared = min(box[2], other[2]) - max(box[0], other[0])
    return box[3] <= other[1] and 2 * shared > min(box[2] - box[0], other[2] - other[0])


def _overlap(box: Box, other: Box) -> bool:
    return all(box[edge] < other[edge + 2] and other[edge] < box[edge + 2] for edge in (0, 1))

"""Diagrams laid out at build time, as SVG boxes and arrows."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape
from itertools import accumulate
from typing import NamedTuple

from markupsafe import Markup

from moorline.core.model import SIGILS, Entry
from moorline.graph.links import Link
from moorline.kinds.purposes.fields import purpose_fields

from ..pages.publication import Publication
from .arrange import Edge, depths_in, distances_from, in_layers
from .links import link_to

_CHARACTER = 7.2
"""The width of one character in the diagrams' font, in pixels."""
_BOX_WIDTH, _BOX_HEIGHT, _ROW, _GAP = 196, 42, 52, 62
_MOST_A_SIDE = 7
_MOST_PARTS, _MOST_LAYERS = 14, 6
_LAYER, _LANE = 74, 24


class Box(NamedTuple):
    """A node. `x` and `y` are its top left corner."""

    label: str
    caption: str
    kind: str
    href: str
    x: int = 0
    y: int = 0
    width: int = _BOX_WIDTH
    is_centre: bool = False


class Picture(NamedTuple):
    """What goes inside an `svg` element of this size."""

    width: int
    height: int
    boxes: Markup
    arrows: Markup


def label_of(entry: Entry) -> str:
    """What an entry is called where there is little room: a symbol goes by its id."""
    if entry.kind == "purpose":
        folder = purpose_fields(entry)["folder"]
        return f"{folder}/" if folder else "Root folder"
    return entry.id if entry.id[0] in SIGILS else entry.title


def neighbourhood(
    entry: Entry, incoming: Sequence[Link], outgoing: Sequence[Link], publication: Publication
) -> Picture | None:
    """What points at an entry on its left, and what it points at on its right."""

    def box(entry_id: str, relation: str, x: int, y: int) -> Box:
        other, page = publication.entries[entry_id], publication.page_of(entry_id)
        caption = f"{other.kind} · {relation}" if relation else other.kind
        href = link_to(page.path) if page and relation else ""
        return Box(label_of(other), caption, other.kind, href, x, y, is_centre=not relation)

    left = _strongest([(link.source, link.relation) for link in incoming])
    right = _strongest([(link.target, link.relation) for link in outgoing])
    if not (left or right):
        return None
    columns = [column for column in (left, [(entry.id, "")], right) if column]
    height = max(map(len, columns)) * _ROW
    boxes = [
        box(
            *node, 2 + at * (_BOX_WIDTH + _GAP), (height - len(column) * _ROW) // 2 + row * _ROW + 5
        )
        for at, column in enumerate(columns)
        for row, node in enumerate(column)
    ]
    centre = boxes[len(left)]
    arrows = [_across(node, centre) for node in boxes[: len(left)]]
    arrows += [_across(centre, node) for node in boxes[len(left) + 1 :]]
    return _drawn(boxes[-1].x + _BOX_WIDTH + 2, height, boxes, arrows)


def _strongest(ends: list[tuple[str, str]]) -> list[tuple[str, str]]:
    first: dict[str, str] = {}
    for other, relation in ends:
        first.setdefault(other, relation)
    return list(first.items())[:_MOST_A_SIDE]


def _across(start: Box, end: Box) -> str:
    x, y, to_y = start.x + start.width, start.y + _BOX_HEIGHT // 2, end.y + _BOX_HEIGHT // 2
    middle = (x + end.x) // 2 - 6
    return f"M{x} {y}C{middle} {y} {middle} {to_y} {end.x - 9} {to_y}H{end.x - 2}"


def layers(parts: Mapping[str, Box], uses: Mapping[tuple[str, str], int]) -> Picture | None:
    """A diagram of parts above those that they use, without arrows that other arrows imply."""
    names, edges = _skeleton(uses, _MOST_PARTS)
    if not edges:
        return None
    width = int(min(24, max(12, *(len(parts[name].label) for name in names))) * _CHARACTER) + 30
    placed: dict[int, Box] = {}
    lanes: dict[Edge, list[int]] = {edge: [] for edge in edges}
    left = 2
    for rows in in_layers(edges):
        sizes = [[width + 14 if isinstance(item, int) else _LANE for item in row] for row in rows]
        widest = max(map(sum, sizes))
        for depth, (row, room) in enumerate(zip(rows, sizes, strict=True)):
            starts = accumulate(room, initial=left + (widest - sum(room)) // 2)
            for item, x in zip(row, starts, strict=False):
                if isinstance(item, int):
                    y = 2 + depth * _LAYER
                    placed[item] = parts[names[item]]._replace(x=x, y=y, width=width)
                else:
                    lanes[item].append(x + (_LANE - 14) // 2)
        left += widest
    arrows = [_down(placed[user], lanes[user, used], placed[used]) for user, used in edges]
    height = max(box.y for box in placed.values()) + _BOX_HEIGHT + 2
    return _drawn(left - 12, height, [placed[node] for node in sorted(placed)], arrows)


def _skeleton(
    uses: Mapping[tuple[str, str], int], most: int
) -> tuple[list[str], list[tuple[int, int]]]:
    """The busiest parts. Of the imports that form a cycle, the rarest is left out."""
    traffic: dict[str, int] = {}
    for pair, count in uses.items():
        traffic.update((name, traffic.get(name, 0) + count) for name in pair)
    names = sorted(sorted(traffic, key=lambda name: (-traffic[name], name))[:most])
    below: dict[int, list[int]] = {node: [] for node in range(len(names))}
    for pair in sorted(uses, key=lambda pair: (-uses[pair], pair)):
        if pair[0] in names and pair[1] in names:
            user, used = map(names.index, pair)
            if user not in distances_from(used, below):
                below[user].append(used)
    edges = [
        (user, used)
        for user, direct in below.items()
        for used in sorted(direct)
        if not any(distances_from(other, below).get(used) for other in direct)
    ]
    if len(set(depths_in(edges).values())) > _MOST_LAYERS:
        return _skeleton(uses, len(names) - 1)
    return names, edges


def _down(start: Box, lanes: list[int], end: Box) -> str:
    """An arrow that passes each row in between in its own lane, beside the boxes."""
    x, y = start.x + start.width // 2, start.y + _BOX_HEIGHT
    path = f"M{x} {y}"
    for to_x in (*lanes, end.x + end.width // 2):
        top = y + _LAYER - _BOX_HEIGHT
        middle = (y + top) // 2 - 3
        y = top - 2 if top == end.y else top + _BOX_HEIGHT
        path += f"C{x} {middle} {to_x} {middle} {to_x} {top - 8}V{y}"
        x = to_x
    return path


def _drawn(width: int, height: int, boxes: list[Box], arrows: list[str]) -> Picture:
    paths = "".join(f'<path d="{arrow}"></path>' for arrow in arrows)
    return Picture(width, height, Markup("".join(map(_box_svg, boxes))), Markup(paths))


def _box_svg(box: Box) -> str:
    start, end = _around_the_place(
        box.label, box.caption, box.kind, box.href, box.width, box.is_centre
    )
    return f'{start} transform="translate({box.x} {box.y})">{end}'


@lru_cache(8192)
def _around_the_place(
    text: str, caption: str, kind: str, href: str, width: int, is_centre: bool
) -> tuple[str, str]:
    """A box before and after its position. An entry has the same box on each neighbour's page."""
    room = int((width - 26) / _CHARACTER)
    label, title = escape(text), ""
    if len(text) > room:
        label, title = escape(text[: room - 1]) + "…", f"<title>{label}</title>"
    tag, link = ("a", f' href="{escape(href)}"') if href else ("g", "")
    return (
        f'<{tag}{link} class="ml-box{" ml-centre" * is_centre}" data-kind="{kind}"',
        f'{title}<rect width="{width}" height="{_BOX_HEIGHT}" rx="8"></rect>'
        f'<circle cx="13" cy="15" r="4"></circle><text x="23" y="19">{label}</text>'
        f'<text x="23" y="33">{escape(caption)}</text></{tag}>',
    )

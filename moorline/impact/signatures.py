"""A file's definitions by name, and whether the calls that fitted one still do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from moorline.anchors.capture import is_mentioned_in_damage
from moorline.anchors.sources import outline_of, source_of
from moorline.knowledge import Knowledge
from moorline.syntax.languages import language_of
from moorline.syntax.outline import Definition, Parameter

HOLDERS = ("class", "type", "module", "extension")
"""The kinds of definition whose members can be exports."""

_NAMED = ("positional", "keyword")
_CATCHERS = {"positional": "variadic", "keyword": "keywords"}


class Placed(NamedTuple):
    """The overloads of one name."""

    path: str
    definitions: list[Definition]

    @property
    def first(self) -> Definition:
        """The one that stands for them all."""
        return self.definitions[0]


class Break(NamedTuple):
    """What happened to an export. With no `clause`, it is gone."""

    name: str
    path: str
    line: int = 1
    clause: str = ""


def by_name(knowledge: Knowledge, path: str) -> dict[str, list[Definition]]:
    """A file's definitions, or none if it is absent."""
    outline = outline_of(knowledge, path)
    named: dict[str, list[Definition]] = {}
    for definition in outline.definitions if outline else ():
        named.setdefault(definition.name, []).append(definition)
    return named


def is_unreadable(knowledge: Knowledge, path: str, name: str) -> bool:
    """Whether a name occurs in code that does not parse, which proves nothing about it."""
    source = source_of(knowledge, path)
    return source is not None and is_mentioned_in_damage(source, name)


def misfits(name: str, before: Placed, after: Placed) -> Iterator[Break]:
    """The first old signature that none of the new ones serves."""
    then = before.definitions
    if len(then) > 1 and language_of(before.path) in ("typescript", "tsx"):
        then = then[:-1]  # Callers see the overloads, not the implementation.
    now = [(d.parameters, d.head) for d in after.definitions if d.parameters is not None]
    for old in (d.parameters for d in then if d.parameters is not None and now):
        faults = [(abs(len(new) - len(old)), at, _fault(f"`{name}`", old, new)) for new, at in now]
        if all(fault for _, _, fault in faults):
            yield Break(name, after.path, *min(faults)[1:])
            return


def _fault(name: str, old: Sequence[Parameter], new: Sequence[Parameter]) -> str:
    twins = _twins(old, new)
    kinds = {parameter.kind for parameter in new}
    # `(a, b)` may become `(*args)`, and `(*args)` may be spelt out as `(a, b)`.
    spelt_out = {_CATCHERS.get(p.kind) for at, p in enumerate(new) if at not in twins.values()}
    for at, parameter in enumerate(old):
        is_caught = (
            parameter.kind in spelt_out or _CATCHERS.get(parameter.kind, parameter.kind) in kinds
        )
        if at not in twins and not is_caught:
            return f"removes the parameter `{parameter.name}` of {name}"
    for at, parameter in enumerate(new):
        was = next((old[i] for i, twin in twins.items() if twin == at), None)
        is_unpacked = was is None and any(
            p.kind == _CATCHERS.get(parameter.kind) and p.kind not in kinds for p in old
        )
        if parameter.required and not (was and was.required) and not is_unpacked:
            return f"newly requires the parameter `{parameter.name}` of {name}"
    for at, twin in twins.items():
        then, now = old[at], new[twin]
        if _key(then) != _key(now) and _key(then) and _key(now):
            return f"renames the parameter `{then.name}` of {name} to `{now.name}`"
        if then.kind == "positional" != now.kind:
            return f"makes the parameter `{then.name}` of {name} keyword-only"
        if then.kind == "positional" and at != twin:
            return f"reorders the parameters of {name}: `{then.name}` moves"
    return ""


def _twins(old: Sequence[Parameter], new: Sequence[Parameter]) -> dict[int, int]:
    """Each old parameter's new place: that of its name, or else its own if a newcomer has it."""
    places = {_key(p): at for at, p in enumerate(new) if p.kind in _NAMED and _key(p)}
    twins = {
        at: places[_key(p)] for at, p in enumerate(old) if p.kind in _NAMED and _key(p) in places
    }
    for at, (then, now) in enumerate(zip(old, new, strict=False)):
        if at not in twins and at not in twins.values() and then.kind == now.kind in _NAMED:
            twins[at] = at
    return twins


def _key(parameter: Parameter) -> str:
    """Empty for a pattern or a blank. A leading underscore only tells a linter "unused"."""
    name = parameter.name.lstrip("_")
    return name if name.replace("$", "_").isidentifier() else ""

"""Whether calls that fitted a definition still do."""

from collections.abc import Sequence

from moorline.syntax.outline import Definition, Parameter

_NAMED = ("positional", "keyword")


def misfit(name: str, before: Sequence[Definition], after: Sequence[Definition]) -> str:
    """How an old signature is served by none of the new ones, as a clause, or else ""."""
    new = [d.parameters for d in after if d.parameters is not None]
    for old in (d.parameters for d in before if d.parameters is not None and new):
        faults = [_fault(f"`{name}`", old, parameters) for parameters in new]
        if all(faults):
            return min(zip(new, faults, strict=True), key=lambda p: abs(len(p[0]) - len(old)))[1]
    return ""


def _fault(name: str, old: Sequence[Parameter], new: Sequence[Parameter]) -> str:
    twins = _twins(old, new)
    kinds = {parameter.kind for parameter in new}
    for at, parameter in enumerate(old):
        catchers = {"positional": {"variadic"}, "keyword": {"keywords"}}.get(parameter.kind)
        if at not in twins and not (catchers or {parameter.kind}) <= kinds:
            return f"removes the parameter `{parameter.name}` of {name}"
    for at, parameter in enumerate(new):
        was = next((old[i] for i, twin in twins.items() if twin == at), None)
        if parameter.required and not (was and was.required):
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

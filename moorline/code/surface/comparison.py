"""Compares what a library's entry points led to with what they lead to now."""

import builtins
from collections.abc import Callable, Iterator
from typing import NamedTuple

from moorline.code.surface.declarations import (
    ASYNC,
    EXHAUSTIVE,
    GENERIC,
    OVERRIDE,
    PLACEHOLDER,
    PRIVATE,
    REQUIRED,
    TYPE,
    UNLISTED,
    VALUE,
    Module,
)
from moorline.code.surface.modules import Modules, Placed
from moorline.code.surface.readers.rust import IMPL, MODULE
from moorline.code.surface.signatures import broken_call

# The changes of kind that no user survives. A function may become a class, or any value.
_CHANGES_OF_KIND = {
    *(("method", "property"), ("property", "method"), ("attribute", "method")),
    *(("class", "function"), ("struct", "interface"), ("interface", "struct")),
    *(("struct", "enum"), ("enum", "struct")),
}
# For each kind of type that users account for in full: what they do with it, and with what.
_USES = {
    "enum": ("match", "variant"),
    "struct": ("build", "field"),
    "variant": ("build", "field"),
    "class": ("subclass", "abstract member"),
}
_IMPLEMENTED = ("interface", "trait")


class Loss(NamedTuple):
    """An export that a change breaks. `clause` says how; if it is empty, the export is gone."""

    name: str
    path: str
    line: int = 1
    clause: str = ""


class Comparison:
    """Many names can lead to one declaration. It is reported once, under the first."""

    def __init__(self, old: Modules, new: Modules, is_counted: Callable[[str], bool]) -> None:
        self._old, self._new = old, new
        self._is_counted = is_counted
        self._seen: set[object] = set()

    def of_scopes(self, old: str, new: str, prefix: str = "") -> Iterator[Loss]:
        """What the users of a module lose. `prefix` is how they reach it."""
        if self._is_seen(old, new):
            return
        then, now = self._old.module(old) or Module(), self._new.module(new) or Module()
        unlisted = set(then.listed) - set(now.listed) if now.listed else set()
        was_foreign, is_foreign = self._old.starred(old).foreign, self._new.starred(new).foreign
        holder = next((item.path for item in then.items.values()), old.partition("#")[0])
        exported = {name: self._old.resolve(old, name) for name in sorted(self._old.exports(old))}
        # A member is named once, so the type that defines it must come before its heirs.
        depths = {n: len(self._old.lineage(was)) if was else 0 for n, was in exported.items()}
        for name in sorted(exported, key=depths.__getitem__):
            was = exported[name]
            heir = None if name in unlisted else self._new.resolve(new, name)
            if was and (heir or not is_foreign - was_foreign):
                shown = was.name if name == "default" and was.name.isidentifier() else name
                yield from self._of_name(prefix + shown.removeprefix(MODULE), was, heir, holder)
        if not is_foreign - was_foreign and self._new.exports(new) <= self._old.exports(old):
            for star in sorted(filter(None, was_foreign - is_foreign)):
                if not star.startswith("#"):
                    yield Loss(star, holder, 1, f"no longer passes on the exports of `{star}`")

    def _is_seen(self, *key: object) -> bool:
        is_seen = key in self._seen
        self._seen.add(key)
        return is_seen

    def _of_name(self, name: str, old: Placed, new: Placed | None, holder: str) -> Iterator[Loss]:
        if old.is_known and not self._is_counted(old.item.path):
            return
        if self._is_seen(old.key, new and (new.key, new.is_type_only)):
            return
        if new is None:
            yield Loss(name, old.item.path if old.item.path in self._old.changed else holder)
        elif old.is_known and new.is_known:
            if clause := self._lost_meaning(name, old, new):
                yield Loss(name, holder if new.is_type_only else new.item.path, 1, clause)
            elif old.name and new.name:
                yield from self._of_items(name, old, new)
            then, now = self._old.inside(old), self._new.inside(new)
            if then is not None and (now is not None or old.name):
                yield from self.of_scopes(then, now if now is not None else "#", name + ".")

    def _lost_meaning(self, name: str, old: Placed, new: Placed) -> str:
        lost = old.item.traits - new.item.traits
        was_value = not old.is_type_only and (VALUE in old.item.traits or self._old.is_nominal)
        if was_value and (new.is_type_only or (VALUE in lost and new.item.kind != "namespace")):
            return f"exports `{name}` only as a type, so code that uses it when it runs breaks"
        return f"no longer exports `{name}` as a type" if TYPE in lost and new.name else ""

    def _of_items(self, name: str, old: Placed, new: Placed) -> Iterator[Loss]:
        was, now = old.item, new.item
        clause = ""
        if (was.kind, now.kind) in _CHANGES_OF_KIND:
            clause = f"turns the {was.kind} `{name}` into {_with_article(now.kind)}"
        elif (
            GENERIC in was.traits - now.traits
            and now.kind == "class"
            and not (was.bases or now.bases)
        ):
            clause = f"makes `{name}` no longer generic, so `{name}[...]` fails"
        elif was.signatures and now.signatures and "class" not in (was.kind, now.kind):
            clause = broken_call(name, was.signatures, now.signatures, self._old.has_keywords)
            if clause and self._new.is_declared_apart(now.path):
                lax = tuple(tuple(p._replace(required=False) for p in s) for s in now.signatures)
                clause = broken_call(name, was.signatures, lax, self._old.has_keywords)
            if not clause and ASYNC in now.traits - was.traits:
                clause = f"makes `{name}` async, so its callers must await it"
        if clause := clause or self._changed_type(name, old, new):
            yield Loss(name, now.path, now.line, clause)
        # What a value or another package's type has, only running the code would tell.
        elif now.kind not in ("value", "alias") or was.kind == now.kind == "value":
            yield from self._of_members(name, old, new)

    def _changed_type(self, name: str, old: Placed, new: Placed) -> str:
        if old.item.kind != new.item.kind:
            return ""
        for at, (then, now) in enumerate(zip(old.item.types, new.item.types, strict=False)):
            # A parameter that takes anything serves every caller, but not those who implement it.
            is_widened = at and now in ("any", "interface{}") and REQUIRED not in new.item.traits
            if (
                then
                and now
                and not is_widened
                and not self._new.is_same_type(new.scope, then, now, self._old)
            ):
                what = "result" if old.item.signatures else "type"
                what = (
                    f"type of the parameter `{old.item.signatures[0][at - 1].name}`" if at else what
                )
                return f"changes the {what} of `{name}` from `{then}` to `{now}`"
        return ""

    def _of_members(self, name: str, old: Placed, new: Placed) -> Iterator[Loss]:
        if old.item.kind == "value":  # A named type of a field is compared where it is exported.
            old = old._replace(item=old.item._replace(bases=()))
            if not old.item.members:
                return
        then, now = self._old.members(old), self._new.members(new)
        opaque = self._new.opaque_parts(new)
        may_inherit = bool(opaque - self._old.opaque_parts(old) - set(dir(builtins)))
        yield from self._lost_bases(name, old, new, has_grown=bool(now.keys() - then.keys()))
        for member, was in then.items():
            heir = now.get(member)
            is_hidden = was.item.traits & {PRIVATE, UNLISTED} or not self._old.is_offered(member)
            if is_hidden or self._is_seen(was.key, heir and heir.key):
                continue
            if heir and PRIVATE not in heir.item.traits:
                # Each side of a union has a member of that name, and another may now come first.
                if was.key == heir.key or not (old.item.kind == "type" and old.item.bases):
                    yield from self._of_items(f"{name}.{member}", was, heir)
            elif heir or not (
                may_inherit
                or (opaque and (OVERRIDE in was.item.traits or member == self._old.constructor))
                or self._new.may_have(new, member)
            ):
                yield _lost_member(name, member, was)
        if self._is_exhaustive(self._old, old):
            yield from self._imposed(name, old, new, then, now)

    def _lost_bases(self, name: str, old: Placed, new: Placed, has_grown: bool) -> Iterator[Loss]:
        """Only the nearest is named. A base from another package may stand for any other."""
        if self._new.opaque_parts(new) - self._old.opaque_parts(old) - set(dir(builtins)):
            return
        kept = self._new.lineage(new)
        for base, _ in self._old.ancestors(old):
            shown = base.name.rpartition(".")[2]
            renamed = self._new.local(base.scope, base.name) if base.is_known else None
            if shown in kept or (renamed and renamed.name in kept) or not shown.isidentifier():
                continue
            # Without its members in view, a lost base is the only sign that they are gone.
            hides = not base.is_known and not has_grown and old.item.kind in ("class", "interface")
            if (self._old.is_nominal or hides) and not shown.startswith("_"):
                if not self._is_seen("base", base.key, name if shown in _bases_of(old) else ""):
                    noun = "base class" if old.item.kind == "class" else "base type"
                    clause = f"removes the {noun} `{shown}` of `{name}`"
                    yield Loss(name, new.item.path, new.item.line, clause)
                return

    def _is_exhaustive(self, modules: Modules, placed: Placed) -> bool:
        lineage = [placed, *(base for base, _ in modules.ancestors(placed) if base.is_known)]
        return all(EXHAUSTIVE in holder.item.traits for holder in lineage)

    def _imposed(
        self, name: str, old: Placed, new: Placed, then: dict[str, Placed], now: dict[str, Placed]
    ) -> Iterator[Loss]:
        """What is newly asked of those who implement, build or match a type."""
        kind = old.item.kind
        verb, noun = _USES.get(kind, ("implement", "method"))
        path, line = new.item.path, new.item.line
        if kind != new.item.kind:
            return
        if kind != "class" and not self._is_exhaustive(self._new, new):
            yield Loss(
                name, path, line, f"no longer lets other code {verb} the {kind} `{name}` in full"
            )
            return
        is_spelt_out = self._old.opaque_parts(old) - self._new.opaque_parts(new)
        for member, added in () if is_spelt_out and kind in _IMPLEMENTED else now.items():
            was_required = member in then and then[member].item.traits & {REQUIRED, PLACEHOLDER}
            if REQUIRED in added.item.traits and not was_required and not self._is_seen(added.key):
                clause = f"adds the {noun} `{member}` to the {kind} `{name}`, "
                clause += f"which breaks code written to {verb} it"
                yield Loss(name, added.item.path, added.item.line, clause)
        if kind in _IMPLEMENTED and then.keys() <= now.keys() and not is_spelt_out:
            for base in sorted(self._new.opaque_parts(new) - self._old.opaque_parts(old)):
                clause = (
                    f"adds `{base}` to the {kind} `{name}`, which breaks code written to {verb} it"
                )
                yield Loss(name, path, line, clause)


def _lost_member(holder: str, member: str, was: Placed) -> Loss:
    if member.startswith(IMPL):
        clause = f"no longer implements `{member.removeprefix(IMPL)}` for `{holder}`"
    elif was.item.kind == "literal":
        clause = f"removes the value `{member}` from the type `{holder}`"
    else:
        return Loss(f"{holder}.{member}", was.item.path)
    return Loss(holder, was.item.path, 1, clause)


def _bases_of(placed: Placed) -> set[str]:
    return {base.name.rpartition(".")[2] for base in placed.item.bases}


def _with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"

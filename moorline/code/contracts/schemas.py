"""Whether the JSON Schema of a request or a response still fits the clients of an older one."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from moorline.code.contracts.references import Documents, Node
from moorline.text.values import as_flag, as_number, as_text

# Each bound, with the sign of a change that refuses more.
_BOUNDS = {
    **dict.fromkeys(("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"), -1),
    **dict.fromkeys(("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"), 1),
}
_RESTRICTIONS = ("pattern", "multipleOf", "uniqueItems")
_NOT_COMPARED = (
    "$ref not if then else prefixItems patternProperties propertyNames dependentRequired "
    "dependentSchemas contains unevaluatedProperties $dynamicRef".split()
)
_UNIONS = ("oneOf", "anyOf")


class Fault(NamedTuple):
    """One misfit. Its words are `verb`, then the field, then `rest`."""

    verb: str
    rest: str
    place: tuple[str, int]
    trail: str = ""
    """The way from the top of the schema to the field, such as `.items[].total`."""
    is_certain: bool = True

    def clause(self, subject: str) -> str:
        """`subject` is what the whole schema describes, such as "the response of `GET /a`"."""
        field = f"the field `{self.trail.lstrip('.')}` in " if self.trail else ""
        return f"{self.verb} {field}{subject}{self.rest}"


class _Schema:
    """A schema with its `allOf` merged into it."""

    def __init__(self, documents: Documents, nodes: Iterable[Node]) -> None:
        self.documents = documents
        self.parts = list(nodes)
        self._is_optional = False
        for part in self.parts:
            optional = _besides_null(documents, part)
            self._is_optional |= bool(optional)
            for other in (documents.target(part), *documents.items(part, "allOf"), optional):
                if other and all(other.value is not known.value for known in self.parts):
                    self.parts.append(other)
        self.identity = tuple(id(part.value) for part in self.parts)
        self.place = (self.parts[0].path, self.parts[0].line) if self.parts else ("", 1)

    def get(self, key: str) -> Any:
        parts = (p for p in self.parts if key != "$ref" or not self.documents.target(p))
        return next((part.get(key) for part in parts if part.get(key) is not None), None)

    def each(self, key: str) -> list[Any]:
        """What every part says under a key. All of them apply."""
        return [part.get(key) for part in self.parts if part.get(key) is not None]

    def is_closed(self) -> bool:
        return False in map(as_flag, self.each("additionalProperties"))

    def inner(self, *keys: str) -> "_Schema":
        found = (self.documents.at(part, *keys) for part in self.parts)
        return _Schema(self.documents, (node for node in found if isinstance(node.value, dict)))

    def fields(self, hidden: str) -> dict[str, "_Schema"]:
        names = (n for part in self.parts for n in self.documents.at(part, "properties").keys())  # noqa: SIM118
        found = {name: self.inner("properties", name) for name in names}
        return {name: field for name, field in found.items() if not as_flag(field.get(hidden))}

    def required(self) -> set[str]:
        lists = (part.get("required") for part in self.parts)
        return {as_text(name) for names in lists if isinstance(names, list) for name in names}

    def types(self) -> set[str]:
        """Empty where anything goes."""
        written = self.get("type") or ("object" if self.get("properties") else [])
        names = {as_text(name) or "null" for name in _as_list(written)}
        is_nullable = as_flag(self.get("nullable")) or as_flag(self.get("x-nullable"))
        return names | {"null"} if names and (is_nullable or self._is_optional) else names

    def values(self) -> set[str] | None:
        listed = [set(map(as_text, _as_list(v))) for v in self.each("enum") + self.each("const")]
        return set.intersection(*listed) - {""} if listed else None

    def variants(self, with_null: bool = False) -> list["_Schema"]:
        """Its alternatives. A choice between one type and null counts only `with_null`."""
        unions = (p for p in self.parts if with_null or not _besides_null(self.documents, p))
        found = (v for p in unions for key in _UNIONS for v in self.documents.items(p, key))
        return [_Schema(self.documents, [variant]) for variant in found]


def _besides_null(documents: Documents, part: Node) -> Node | None:
    """The type in `anyOf: [{type: integer}, {type: "null"}]`, which only says `nullable`."""
    variants = [variant for key in _UNIONS for variant in documents.items(part, key)]
    others = [variant for variant in variants if variant.get("type") != "null"]
    is_plain = len(variants) == 2 and len(others) == 1 and others[0].get("type")
    return others[0] if is_plain else None


class Schemas:
    """Compares schemas of two snapshots. Each pair is compared once, however often it is used."""

    def __init__(self, old: Documents, new: Documents) -> None:
        self._old, self._new = old, new
        self._known: dict[object, list[Fault]] = {}

    def faults(self, old: Node, new: Node, is_input: bool) -> list[Fault]:
        """An input must accept all that it did. An output must keep all that it promised."""
        return self._compare(_Schema(self._old, [old]), _Schema(self._new, [new]), is_input)

    def _compare(self, old: _Schema, new: _Schema, is_input: bool) -> list[Fault]:
        pair = old.identity, new.identity, is_input
        if pair not in self._known:
            self._known[pair] = []  # A schema may contain itself.
            unique: dict[object, Fault] = {}
            for fault in self._faults(old, new, is_input) if old.parts or new.parts else ():
                place = fault.place if fault.place[0] else old.place
                key = fault.verb, fault.rest, place, fault.trail.rpartition(".")[2]
                unique.setdefault(key, fault._replace(place=place))
            self._known[pair] = list(unique.values())
        return self._known[pair]

    def _faults(self, old: _Schema, new: _Schema, is_input: bool) -> Iterator[Fault]:
        has_variants = bool(old.variants()), bool(new.variants())
        if any(has_variants):
            then, now = old.variants(with_null=True), new.variants(with_null=True)
            yield from self._of_variants(then or [old], now or [new], is_input)
            if not all(has_variants):
                return
        if changed := list(_changed_type(old, new, is_input)):
            yield from changed
            return
        yield from _lost_values(old, new, is_input)
        yield from _tightened(old, new) if is_input else ()
        yield from self._of_fields(old, new, is_input)
        yield from _under("[]", self._compare(old.inner("items"), new.inner("items"), is_input))
        if not (old if is_input else new).is_closed():  # Otherwise no other field is ever sent.
            others = old.inner("additionalProperties"), new.inner("additionalProperties")
            yield from _under(".*", self._compare(*others, is_input))
        for key in (key for key in _NOT_COMPARED if old.get(key) != new.get(key)):
            rest = ", which cannot be judged"
            yield Fault(f"changes `{key}` of", rest, new.place, is_certain=False)

    def _of_fields(self, old: _Schema, new: _Schema, is_input: bool) -> Iterator[Fault]:
        then, now = (side.fields("readOnly" if is_input else "writeOnly") for side in (old, new))
        for name, field in then.items():
            if name in now:
                yield from _under("." + name, self._compare(field, now[name], is_input))
            else:
                yield Fault("removes", "", new.place, "." + name)
        if is_input:
            unsent = new.fields("").keys() - now.keys()
            for name in sorted(new.required() - old.required() - unsent):
                yield Fault("newly requires", "", now.get(name, new).place, "." + name)
        else:
            for name in sorted((old.required() - new.required()) & now.keys()):
                yield Fault("no longer promises", "", now[name].place, "." + name)

    def _of_variants(
        self, then: list[_Schema], now: list[_Schema], is_input: bool
    ) -> Iterator[Fault]:
        """Each old alternative needs a new one that serves it. The closest one is reported."""
        for old in then:
            alike = [new for new in now if new.types() & old.types()] or now
            if is_input or old.types() != {"null"}:
                yield from min((self._compare(old, new, is_input) for new in alike), key=len)
        old_types, new_types = ([side.types() for side in sides] for sides in (then, now))
        if not is_input and all(old_types):
            for name in sorted(set().union(*new_types).difference(*map(_allowed, old_types))):
                yield Fault("changes the type of", f" to allow `{name}`", now[0].place)


def _allowed(types: set[str]) -> set[str]:
    return types | {"integer"} if "number" in types else types


def _changed_type(old: _Schema, new: _Schema, is_input: bool) -> Iterator[Fault]:
    narrow, wide = (old.types(), new.types()) if is_input else (new.types(), old.types())
    formats = [as_text(side.get("format")) for side in ((old, new) if is_input else (new, old))]
    if wide and not (narrow and narrow <= _allowed(wide)):
        then, now = (" or ".join(sorted(side.types())) or "any" for side in (old, new))
        yield Fault("changes the type of", f" from `{then}` to `{now}`", new.place)
    elif formats[1] not in ("", formats[0]) and formats not in (
        ["int32", "int64"],
        ["float", "double"],
    ):
        then, now = (as_text(side.get("format")) or "none" for side in (old, new))
        yield Fault("changes the format of", f" from `{then}` to `{now}`", new.place)


def _lost_values(old: _Schema, new: _Schema, is_input: bool) -> Iterator[Fault]:
    then, now = old.values(), new.values()
    if then is not None and now is not None:
        for value in sorted(then - now):
            yield Fault(f"removes the enum value `{value}` of", "", new.place)
    elif now is not None and is_input:
        yield Fault("restricts", " to the values of an enum", new.place)


def _tightened(old: _Schema, new: _Schema) -> Iterator[Fault]:
    for key in (*_BOUNDS, *_RESTRICTIONS):
        for now in map(as_text, new.each(key)):
            if all(_is_tighter(key, as_text(then), now) for then in old.each(key) or [""]):
                yield Fault("restricts", f" with `{key}: {now}`", new.place)
    if new.is_closed() and not old.is_closed():
        yield Fault("restricts", " with `additionalProperties: false`", new.place)


def _is_tighter(key: str, then: str, now: str) -> bool:
    was, bound = as_number(then), as_number(now)
    if key in _BOUNDS and was is not None and bound is not None:
        return (bound - was) * _BOUNDS[key] > 0
    is_vacuous = now == "false" or (now == "0" and key.startswith(("minL", "minI", "minP")))
    return now not in ("", then) and not is_vacuous


def _under(step: str, faults: list[Fault]) -> Iterator[Fault]:
    return (fault._replace(trail=step + fault.trail) for fault in faults)


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]

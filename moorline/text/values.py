"""YAML values that know their lines, and forgiving ways to read them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

Lookups = dict[int, tuple["YamlMap", dict[str, None]]]
"""Each map that was asked for a key, by its `id`, with the names that it was asked for."""
_lookups: ContextVar[Lookups | None] = ContextVar("lookups", default=None)


@contextmanager
def noting_lookups() -> Iterator[Lookups]:
    """Gather what maps are asked for in this block, so that `slips` can judge their other keys."""
    lookups: Lookups = {}
    token = _lookups.set(lookups)
    try:
        yield lookups
    finally:
        _lookups.reset(token)


@lru_cache(4096)
def fold(key: str) -> str:
    """A key without its case and separators: `appliesTo`, `applies_to` and `Applies-To` agree."""
    return key.lower().replace("-", "").replace("_", "").replace(" ", "")


def as_text(value: Any) -> str:
    """Any value as text. `- Modes: hot or cold` is a map to YAML and a sentence to its author."""
    if isinstance(value, str):
        return value.strip()
    if value is None:
        return ""
    if isinstance(value, Mapping):
        pairs = ((key, as_text(item)) for key, item in value.items())
        return "; ".join(f"{key}: {text}" if text else str(key) for key, text in pairs)
    if isinstance(value, list):
        return ", ".join(filter(None, map(as_text, value)))
    return str(value).strip()


def as_number(value: Any) -> float | None:
    """A finite number, or None."""
    try:
        number = float(as_text(value))
    except ValueError:
        return None
    return number if abs(number) < float("inf") else None


def as_flag(value: Any) -> bool | None:
    """Yes or no in any usual spelling, or None."""
    word = as_text(value).lower()
    if word in ("true", "yes", "on", "1"):
        return True
    return False if word in ("false", "no", "off", "0") else None


class YamlList(list[Any]):
    """A list, with the line of each item."""

    def __init__(self, line: int = 1) -> None:
        super().__init__()
        self.line = line
        self.lines: list[int] = []


class YamlMap(dict[str, Any]):
    """A map, with the line of each key. Its methods take several names, in any spelling."""

    def __init__(self, line: int = 1) -> None:
        super().__init__()
        self.line = line
        self.lines: dict[str, int] = {}
        self._folded: dict[str, str] = {}

    def add(self, key: str, value: Any, line: int) -> None:
        """Add a key that is written on a line."""
        self[key] = value
        self.lines[key] = line
        self._folded.setdefault(fold(key), key)

    def expect(self, *names: str) -> None:
        """Note names as keys that this map may have. A reader that walks its items calls this."""
        if self and (lookups := _lookups.get()) is not None:
            if id(self) not in lookups:
                lookups[id(self)] = self, {}
            asked = lookups[id(self)][1]
            for name in names:
                asked[name] = None

    def key(self, *names: str) -> str | None:
        """The key, as spelt in the file, for the first of these names that is present."""
        if not self:
            return None
        self.expect(*names)
        for name in names:
            found = name if name in self else self._folded.get(fold(name))
            if found is not None:
                return found
        return None

    def value(self, *names: str) -> Any:
        """The value, or None."""
        key = self.key(*names)
        return None if key is None else self[key]

    def line_of(self, *names: str) -> int:
        """The key's line, or the map's own where it is absent."""
        key = self.key(*names)
        return self.line if key is None else self.lines[key]

    def text(self, *names: str) -> str:
        """The value as text, or ""."""
        key = self.key(*names)
        return "" if key is None else as_text(self[key])

    def word(self, *names: str) -> str:
        """An enum value in lower case, without a full stop after it or full-width letters."""
        text = self.text(*names)
        if not text.isascii():
            from unicodedata import normalize

            text = normalize("NFKC", text)
        return text.lower().removesuffix(".")

    def map(self, *names: str) -> "YamlMap":
        """The value if it is a map, else an empty one."""
        found = self.value(*names)
        return found if isinstance(found, YamlMap) else YamlMap(self.line_of(*names))

    def each(self, *names: str) -> Iterator[tuple[Any, int]]:
        """The items of a list with their lines, without nulls. A lone value is a list of one."""
        found = self.value(*names)
        if isinstance(found, YamlList):
            pairs = zip(found, found.lines, strict=True)
            yield from ((item, line) for item, line in pairs if item is not None)
        elif found is not None:
            yield found, self.line_of(*names)

    def maps(self, *names: str) -> list["YamlMap"]:
        """The maps in a list. A lone map is a list of one."""
        return [item for item, _ in self.each(*names) if isinstance(item, YamlMap)]

    def texts(self, *names: str) -> tuple[str, ...]:
        """The items of a list as text."""
        return tuple(filter(None, (as_text(item) for item, _ in self.each(*names))))

    def words(self, *names: str) -> tuple[str, ...]:
        """The items of a list of names. A lone `a, b` is two of them."""
        found = self.value(*names)
        if isinstance(found, str):
            return tuple(filter(None, map(str.strip, found.split(","))))
        return self.texts(*names)

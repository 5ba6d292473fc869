"""Follows a name to its declaration, through imports, re-exports, aliases and base types.

A scope is a place that names are looked up in: a file, a Go package, or a namespace inside a
file, which is written `path#name`. Each language says how its imports find a scope.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from moorline.code.languages.table import language_of
from moorline.code.surface.declarations import Base, Item, Module, unpacked
from moorline.code.surface.readers.nodes import words
from moorline.code.view import View
from moorline.text.source import decode


class Placed(NamedTuple):
    """A declaration and its scope. With no name, it is the scope itself."""

    scope: str
    name: str
    item: Item
    is_type_only: bool = False
    """The way to it leads through an import that only a type checker follows."""

    @property
    def key(self) -> tuple[str, str]:
        """Equal for every way to the same declaration."""
        return self.scope, self.name

    @property
    def is_known(self) -> bool:
        """False for what exists but cannot be followed, such as another package's class."""
        return self.item.kind != "unknown"


class Starred(NamedTuple):
    """What a scope passes on with `*`."""

    names: dict[str, tuple[str, bool]]
    """For each name: the scope that has it, and whether only its type is passed on."""
    foreign: set[str]
    """The modules whose names are not known."""
    unread: set[str]


def unknown(name: str) -> Placed:
    """Something of which only the name is known."""
    return Placed("", name, Item("unknown"))


class Modules(ABC):
    """One language's modules in one snapshot. `changed` are the paths of the change."""

    has_keywords = False
    """Whether callers can pass an argument by the name of its parameter."""
    is_nominal = False
    """Whether a base type matters in itself, apart from the members that it brings."""
    constructor = ""

    def __init__(self, view: View, changed: Collection[str] = ()) -> None:
        self.view = view
        self.snapshot = view.snapshot
        self.changed = changed
        self._files: dict[str, Module | None] = {}
        self._starred: dict[str, Starred] = {}
        self._ancestors: dict[tuple[str, str], list[tuple[Placed, Base]]] = {}
        self._following: set[tuple[str, str]] = set()

    @abstractmethod
    def read(self, path: str) -> Module | None:
        """What a file declares, or None if there is no such file."""

    @abstractmethod
    def locate(self, written: str, scope: str) -> str | None:
        """The scope that an import names, or None if it is not in this library."""

    @abstractmethod
    def entries(self, path: str) -> Iterator[str]:
        """The scopes through which users can import what a file declares."""

    def pairs(self, paths: list[str], new: "Modules") -> Iterator[tuple[str, str]]:
        """Each entry that leads to some changed files, with the scope that takes its place."""
        return ((entry, entry) for path in paths for entry in self.entries(path))

    def scope_of(self, path: str) -> str:
        """The scope of a file's own declarations."""
        return path

    def file(self, path: str) -> Module | None:
        """`read`, once for each file."""
        if path not in self._files:
            self._files[path] = self.read(path)
        return self._files[path]

    def module(self, scope: str) -> Module | None:
        """What a scope declares."""
        path, *names = [scope] if self.snapshot.blob(scope) else scope.split("#")
        found = self.file(path)
        for name in names:
            found = found and found.inner.get(name)
        return found

    def parsed(self, reader: Callable[..., Any], path: str, *options: object) -> Module | None:
        """Run a reader on a file, through the cache."""
        from moorline.code.worker import run_on_tree

        oid = self.snapshot.blob(path)
        if oid is None:
            return None
        row = self.view.cache.memo(
            f"surface:{language_of(path)}:{options}:{oid}",
            lambda: run_on_tree(reader, path, self.snapshot.content(oid), *options),
        )
        return (
            unpacked(row, path) if row else Module(unread=words(decode(self.snapshot.content(oid))))
        )

    def own_names(self, module: Module) -> set[str]:
        """The names that `*` takes from a module, apart from those that it passes on itself."""
        return set(module.exported) - {"default"}

    def exports(self, scope: str) -> set[str]:
        """The names that a scope offers to users."""
        module = self.module(scope)
        return {*module.exported, *self.starred(scope).names} if module else set()

    def is_offered(self, name: str) -> bool:
        """Whether a member's name leaves it public."""
        return True

    def starred(self, scope: str) -> Starred:
        """All that a scope passes on with `*`, at any remove."""
        if scope not in self._starred:
            found = self._starred[scope] = Starred({}, set(), set())
            pending, seen = [(scope, False)], {scope}
            for holder, is_type_only in pending:
                module = self.module(holder) or Module()
                if holder != scope:
                    for name in self.own_names(module):
                        found.names.setdefault(name, (holder, is_type_only))
                    found.unread.update(module.unread)
                for star in () if module.listed and holder != scope else module.stars:
                    if (source := self.locate(star, holder)) is None:
                        found.foreign.add(star)
                    elif source not in seen:
                        seen.add(source)
                        pending.append((source, is_type_only or star in module.type_only))
        return self._starred[scope]

    def resolve(self, scope: str, name: str) -> Placed | None:
        """What importing a name from a scope gives, or None if that fails."""
        module = self.module(scope)
        if module is None:
            return None
        if name in module.exported:
            return self.local(scope, module.exported[name])
        return self.through_stars(scope, name)

    def through_stars(self, scope: str, name: str) -> Placed | None:
        """A name that the scope does not export by itself."""
        starred, module = self.starred(scope), self.module(scope) or Module()
        if name not in starred.names:
            return unknown(name) if name in module.unread or name in starred.unread else None
        source, is_type_only = starred.names[name]
        found = self.resolve(source, name)
        return found._replace(is_type_only=True) if found and is_type_only else found

    def imported(self, scope: str, name: str) -> Placed | None:
        """What another module of the same library gets by importing a name."""
        found = self.resolve(scope, name)
        return found or (unknown(name) if self.starred(scope).foreign else None)

    def local(self, scope: str, name: str) -> Placed | None:
        """What a name means inside a scope. It is None only where an import is broken."""
        if (scope, name) in self._following:
            return None
        self._following.add((scope, name))
        try:
            return self._local(scope, name, self.module(scope) or Module())
        finally:
            self._following.remove((scope, name))

    def _local(self, scope: str, name: str, module: Module) -> Placed | None:
        item = module.items.get(name)
        # `except ImportError: name = None` only stands in for the import.
        if item and not (name in module.imported and item.kind == "value"):
            target = self.named(scope, item.alias) if item.alias else None
            return target if target and target.is_known else Placed(scope, name, item)
        if name not in module.imported:
            return self.undeclared(scope, name)
        written, original = module.imported[name]
        if written == "#":  # This very scope, for `export type { Name }`.
            found = self.local(scope, original)
        elif (source := self.locate(written, scope)) is None:
            found = unknown(original or name)
        elif original:
            found = self.imported(source, original)
        else:
            found = self.whole(source)
        return found._replace(is_type_only=True) if found and name in module.type_only else found

    def whole(self, scope: str) -> Placed | None:
        """A scope as a thing that can be exported."""
        path = scope.partition("#")[0]
        return Placed(scope, "", Item("module", path=path)) if self.module(scope) else None

    def undeclared(self, scope: str, name: str) -> Placed | None:
        """A name that a scope neither declares nor imports one by one."""
        outer = scope.rpartition("#")[0]
        return self.local(outer, name) if outer else unknown(name)

    def named(self, scope: str, written: str) -> Placed:
        """What a name such as `Base` or `models.Base` means inside a scope."""
        first, *rest = written.split(".") if "<" not in written else [written]
        found = self.local(scope, first)
        for name in rest:
            inside = found and self.inside(found)
            found = self.imported(inside, name) if inside is not None else None
        return found or unknown(rest[-1] if rest else first)

    def inside(self, placed: Placed) -> str | None:
        """The scope of a module or a namespace."""
        if not placed.name:
            return placed.scope
        module = self.module(placed.scope) if placed.is_known else None
        return f"{placed.scope}#{placed.name}" if module and placed.name in module.inner else None

    def ancestors(self, placed: Placed) -> list[tuple[Placed, Base]]:
        """All that a type inherits from, nearest first, and which members each one gives."""
        if placed.key not in self._ancestors:
            self._ancestors[placed.key] = []  # Broken code may inherit from itself.
            found: dict[object, tuple[Placed, Base]] = {}
            for base in placed.item.bases:
                direct = self.named(placed.scope, base.name)
                for ancestor, chosen in [(direct, Base("")), *self.ancestors(direct)]:
                    picks = [keys for keys in (base.picked, chosen.picked) if keys is not None]
                    picked = frozenset.intersection(*picks) if picks else None
                    chosen = Base("", base.omitted | chosen.omitted, picked)
                    # A base that two others share comes after both, as in Python.
                    found.pop((ancestor.key, chosen), None)
                    found[ancestor.key, chosen] = ancestor, chosen
            self._ancestors[placed.key] = list(found.values())
        return self._ancestors[placed.key]

    def is_declared_apart(self, path: str) -> bool:
        """Whether another file says which of this file's parameters a caller may leave out."""
        return False

    def lineage(self, placed: Placed) -> set[str]:
        """The names of all that a type inherits from."""
        return {ancestor.name for ancestor, _ in self.ancestors(placed)}

    def opaque_parts(self, placed: Placed) -> set[str]:
        """The names of whatever may give a type members that cannot be listed."""
        return {ancestor.name for ancestor, _ in self.ancestors(placed) if not ancestor.is_known}

    def own_members(self, placed: Placed) -> dict[str, Item]:
        """The members that a type declares itself."""
        return dict(placed.item.members)

    def members(self, placed: Placed) -> dict[str, Placed]:
        """A type's members, inherited ones included."""
        found: dict[str, Placed] = {}
        for holder, chosen in [(placed, Base("")), *self.ancestors(placed)]:
            for name, item in self.own_members(holder).items():
                if name not in chosen.omitted and (chosen.picked is None or name in chosen.picked):
                    found.setdefault(name, Placed(holder.scope, f"{holder.name}.{name}", item))
        if self.constructor and placed.item.kind == "class" and not self.opaque_parts(placed):
            blank = Item("method", placed.item.line, signatures=((),), path=placed.item.path)
            name = f"{placed.name}.{self.constructor}"
            found.setdefault(self.constructor, Placed(placed.scope, name, blank))
        return found

    def may_have(self, placed: Placed, member: str) -> bool:
        """Whether a member that cannot be found may be in code that could not be read."""
        holders = [placed, *(ancestor for ancestor, _ in self.ancestors(placed))]
        files = (self.file(holder.item.path) for holder in holders if holder.is_known)
        return any(member in module.unread for module in files if module)

    def is_same_type(self, scope: str, old: str, new: str, before: "Modules") -> bool:
        """Whether a type as it was written is the one that is written now."""
        return old == new

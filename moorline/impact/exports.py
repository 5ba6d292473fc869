"""Exported definitions that a change removes, or whose parameters no longer fit their callers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from moorline.anchors.sources import outline_of
from moorline.change import FileChange
from moorline.checks.sources import Sources, is_test
from moorline.impact import packages
from moorline.impact.modules import UNKNOWN, Modules, Target
from moorline.impact.reason import Reason, listed
from moorline.impact.settings import Settings, overridden
from moorline.impact.signatures import misfit
from moorline.knowledge import Knowledge
from moorline.paths import basename, join, parent
from moorline.snapshot import Snapshot
from moorline.syntax.languages import language_of
from moorline.syntax.outline import Definition
from moorline.syntax.source import decode

_SCRIPTS = ("javascript", "typescript", "tsx")
_HOLDERS = ("class", "type", "module", "extension")
_CALLED_DUNDERS = ("__init__", "__new__", "__call__")


class _Placed(NamedTuple):
    """The overloads of one name."""

    path: str
    definitions: list[Definition]


class _Break(NamedTuple):
    """With no `clause`, the name is gone."""

    name: str
    path: str
    line: int = 1
    clause: str = ""


def export_reasons(
    before: Knowledge, after: Knowledge, files: Sequence[FileChange], settings: Settings
) -> list[Reason]:
    """One reason for each signature, and one for each file that loses names."""
    sources = Sources(before.snapshot, before.config)
    old = [file.old for file in files if file.old]
    code = [path for path in old if language_of(path) and sources.is_source(path)]
    manifests = [path for path in old if basename(path) == "package.json"]
    modular = [path for path in code if language_of(path) in ("python", *_SCRIPTS)]
    others = [path for path in code if path not in modular]
    breaks = [
        *_Comparison(before, after, files, settings).breaks(modular, manifests),
        *_declared_breaks(before, after, others, files, settings),
    ]
    gone: dict[str, list[str]] = {}
    for found in dict.fromkeys(found for found in breaks if not found.clause):
        gone.setdefault(found.path, []).append(f"`{found.name}`")
    return [
        *(Reason("exports", f"removes the exported {listed(n)}", path) for path, n in gone.items()),
        *dict.fromkeys(Reason("exports", b.clause, b.path, b.line) for b in breaks if b.clause),
    ]


class _Comparison:
    """Python and JavaScript: what the entry points led to before, against what they lead to now."""

    def __init__(
        self, before: Knowledge, after: Knowledge, files: Sequence[FileChange], settings: Settings
    ) -> None:
        self.old, self.new = Modules(before), Modules(after)
        self.changed = {path for file in files for path in file if path}
        self.patterns = settings.public_modules
        self.seen: set[tuple[Target, Target | None]] = set()

    def breaks(self, paths: list[str], manifests: list[str]) -> Iterator[_Break]:
        for old, new in dict.fromkeys(self._entries(paths, manifests)):
            if overridden(True, self.patterns, old):
                yield from self._compare("", Target(old), Target(new), old)

    def _entries(self, paths: list[str], manifests: list[str]) -> Iterator[tuple[str, str]]:
        """Each way in, before and after."""
        scripts = [path for path in paths if language_of(path) != "python"]
        for path in paths:
            if language_of(path) == "python":
                for entry in packages.python_entries(self.old, path):
                    yield entry, self._python_successor(entry)
            if overridden(False, self.patterns, path):
                yield path, path
        owners = {packages.script_package(self.old.snapshot, path) for path in scripts}
        old, new = self.old.snapshot, self.new.snapshot
        recast = {m for m in manifests if packages.offered(old, m) != packages.offered(new, m)}
        for manifest in sorted(filter(None, owners | recast)):
            among = [*self.changed, *(old.walk(parent(manifest)) if manifest in recast else ())]
            among = sorted(path for path in among if not is_test(path))
            then, now = (packages.script_entries(side, manifest, among) for side in (old, new))
            # An entry whose source cannot be found any more is taken to be where it was.
            yield from (
                (was, now.get(key, manifest + "/") or was) for key, was in then.items() if was
            )

    def _python_successor(self, entry: str) -> str:
        """A module may become a package, or move to `src/`, and be imported as before."""
        top = next(iter(self.old.package_of(entry)), entry)
        module = entry[len(parent(top)) :].lstrip("/").removesuffix(".py").removesuffix("/__init__")
        endings = (f"/{module}.py", f"/{module}/__init__.py")
        moved = (path for path in sorted(self.changed) if ("/" + path).endswith(endings))
        return next(filter(self.new.snapshot.blob, (entry, *moved)), entry)

    def _compare(self, name: str, old: Target, new: Target | None, entry: str) -> Iterator[_Break]:
        if old != UNKNOWN and (old, new) in self.seen:
            return
        self.seen.add((old, new))
        if new is None:
            path = old.path if old.path in self.changed else entry
            if not _is_broken(self.new.knowledge, old.path) and not _is_broken(
                self.new.knowledge, entry
            ):
                yield _Break(old.name if name == "default" and old.name else name, path)
        elif UNKNOWN in (old, new) or not overridden(True, self.patterns, old.path):
            return
        elif old.name:
            yield from self._compare_definitions(name, old, new)
        elif not new.name:
            unlisted = _listed(self.old, old.path) - _listed(self.new, new.path)
            unlisted = unlisted if _listed(self.new, new.path) else set()
            for inner in sorted(self.old.exports(old.path)):
                if then := self.old.resolve(old.path, inner):
                    now = None if inner in unlisted else self.new.resolve(new.path, inner)
                    yield from self._compare(f"{name}.{inner}".lstrip("."), then, now, old.path)

    def _compare_definitions(self, name: str, old: Target, new: Target) -> Iterator[_Break]:
        lineage, successors = _lineage(self.old, old), _lineage(self.new, new)
        if lineage == successors and self.changed.isdisjoint(target.path for target in lineage):
            return
        if any(_is_broken(self.new.knowledge, target.path) for target in successors):
            return
        then, now = _members(self.old.knowledge, lineage), _members(self.new.knowledge, successors)
        if "" not in now or now[""].definitions[0].kind == "variable":
            return  # An alias, or a value that only running the code would tell.
        name = old.name if name == "default" else name
        for member, (path, definitions) in then.items():
            if member and not _is_offered(definitions[0]):
                continue
            if member in now:
                yield from _misfit(name + member, _Placed(path, definitions), now[member])
            elif not self._may_remain(member, then[member], lineage, successors):
                yield _Break(name + member, path)

    def _may_remain(
        self, member: str, was: _Placed, lineage: list[Target], successors: list[Target]
    ) -> bool:
        """Whether a member that is no longer written may be inherited, or set on the instance."""
        tail, first = re.escape(member[1:]), was.definitions[0]
        if successors.count(UNKNOWN) > lineage.count(UNKNOWN):
            return True
        lines = _source(self.old.snapshot, was.path).split("\n")[first.start - 1 : first.end]
        overrides = rf"\boverride\b|\bsuper(?:\([^)]*\))?(?:\.{tail}\b|\()"
        if UNKNOWN in successors and re.search(overrides, "\n".join(lines)):
            return True
        assigned = rf"\b(?:self|this)\.{tail}\s*(?::[^=\n]+)?=(?!=)|\b(?:public|readonly) {tail}\b"
        return any(re.search(assigned, _source(self.new.snapshot, t.path)) for t in successors)


def _listed(modules: Modules, path: str) -> set[str]:
    found = modules.bindings(path)
    return set(found.listed if found else ())


def _lineage(modules: Modules, target: Target) -> list[Target]:
    """A definition, and all that it inherits from."""
    lineage = [target]
    for path, name in lineage:
        found = modules.bindings(path)
        for base in found.bases.get(name, ()) if found else ():
            inherited = modules.local(path, base) or UNKNOWN
            if inherited == UNKNOWN or inherited not in lineage:
                lineage.append(inherited)
    return lineage


def _members(knowledge: Knowledge, lineage: Iterable[Target]) -> dict[str, _Placed]:
    """The definition itself under "", and each member under `.name`. The nearest one wins."""
    members: dict[str, _Placed] = {}
    for path, name in lineage:
        named = _by_name(knowledge, path)
        is_holder = any(definition.kind in _HOLDERS for definition in named.get(name, ()))
        for full, definitions in named.items():
            if full == name or (is_holder and full.rpartition(".")[0] == name):
                members.setdefault(full[len(name) :], _Placed(path, definitions))
    return members


def _declared_breaks(
    before: Knowledge,
    after: Knowledge,
    paths: list[str],
    files: Sequence[FileChange],
    settings: Settings,
) -> Iterator[_Break]:
    """Languages in which a definition says by itself that it is public."""
    offered = [
        path
        for path in paths
        if overridden(
            packages.is_library_file(before.snapshot, path), settings.public_modules, path
        )
        and not _is_broken(after, path)
    ]
    kin = {language_of(path) for path in offered}
    now: dict[str, list[_Placed]] = {}
    for path in (file.new for file in files if file.new and language_of(file.new) in kin):
        for name, definitions in _by_name(after, path).items():
            now.setdefault(name, []).append(_Placed(path, definitions))
    for path in offered:
        named = _by_name(before, path)
        gone: list[str] = []
        for name, definitions in named.items():
            if not _is_reachable(name, named, path) or name.startswith(tuple(gone)):
                continue
            twins = [t for t in now.get(name, ()) if _is_successor(before, path, name, t)]
            if twins:
                overloads = [definition for twin in twins for definition in twin.definitions]
                public = [definition for definition in definitions if definition.public]
                yield from _misfit(name, _Placed(path, public), _Placed(twins[0].path, overloads))
            elif not _is_beside(after, path, name):
                gone.append(name + ".")
                yield _Break(name, path)


def _is_reachable(name: str, named: dict[str, list[Definition]], path: str) -> bool:
    owner = name.rpartition(".")[0]
    if language_of(path) == "go" and not all(part[:1].isupper() for part in name.split(".")):
        return False
    return any(d.public and d.kind not in ("extension", "module") for d in named[name]) and all(
        d.kind in _HOLDERS for d in named.get(owner, ())
    )


def _is_successor(before: Knowledge, path: str, name: str, twin: _Placed) -> bool:
    """In its own folder, or newly in another. Go's import path is the folder, so not there."""
    if not any(definition.public for definition in twin.definitions):
        return False
    if parent(twin.path) == parent(path):
        return True
    return language_of(path) != "go" and name not in _by_name(before, twin.path)


def _is_beside(after: Knowledge, path: str, name: str) -> bool:
    """Whether another file of the folder defines it, as one for each platform does."""
    tail = name.rpartition(".")[2].encode()
    siblings = (join(parent(path), file) for file in after.snapshot.listdir(parent(path)))
    return language_of(path) == "go" and any(
        tail in (after.snapshot.read(other) or b"") and name in _by_name(after, other)
        for other in siblings
        if other.endswith(".go") and not other.endswith("_test.go") and other != path
    )


def _misfit(name: str, old: _Placed, new: _Placed) -> Iterator[_Break]:
    then = old.definitions
    if len(then) > 1 and language_of(old.path) in _SCRIPTS:
        then = then[:-1]  # Callers see the overloads, not the implementation.
    if clause := misfit(name, then, new.definitions):
        yield _Break(name, new.path, new.definitions[0].head or 1, clause)


def _is_offered(member: Definition) -> bool:
    tail = member.name.rpartition(".")[2]
    return member.public and (not tail.startswith(("_", "[")) or tail in _CALLED_DUNDERS)


def _by_name(knowledge: Knowledge, path: str) -> dict[str, list[Definition]]:
    outline = outline_of(knowledge, path)
    named: dict[str, list[Definition]] = {}
    for definition in outline.definitions if outline else ():
        named.setdefault(definition.name, []).append(definition)
    return named


def _is_broken(knowledge: Knowledge, path: str) -> bool:
    """A file that does not parse proves nothing about what it defines."""
    outline = outline_of(knowledge, path)
    return outline is not None and (not outline.parsed or bool(outline.damage))


def _source(snapshot: Snapshot, path: str) -> str:
    return decode((path and snapshot.read(path)) or b"")
